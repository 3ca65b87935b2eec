//! nalgebra in `f64` as the judge of well-conditioned problems.

use laymat::{Layout, Matrix, Real, Vector};
use nalgebra::DMatrix;

use crate::support::{assert_within, eps, float, is_fixed};

pub fn to_peer<T: Real, const R: usize, const C: usize, L: Layout>(
    m: Matrix<T, R, C, L>,
) -> DMatrix<f64> {
    DMatrix::from_fn(R, C, |i, j| float(m[(i, j)]))
}

pub fn column<T: Real>(v: Vector<T, 3>) -> DMatrix<f64> {
    DMatrix::from_fn(3, 1, |i, _| float(v[i]))
}

/// Asserts the nearest step in fixed point. No matrix here has a condition number above four, so in
/// floats it asserts `16·eps` of the largest entry, or of one. The peer has such an error too.
pub fn assert_agrees<T: Real>(ours: DMatrix<f64>, peer: DMatrix<f64>) {
    let size = 16.0 * peer.amax().max(1.0);
    let bound = if is_fixed::<T>() { 0.501 } else { size } * eps::<T>() + size * f64::EPSILON;
    assert_within!(ours, peer, bound);
}

pub fn number(value: f64) -> DMatrix<f64> {
    DMatrix::from_element(1, 1, value)
}
