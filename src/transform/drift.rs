//! How far numbers may be from a rotation, and the way back to one.

use num_traits::abs;

use crate::scalar::precision::{Precision, is_fixed, with_precision};
use crate::scalar::{largest_magnitude, max};
use crate::{Error, Real, Vector3};

/// The drift that still counts as a rotation. Published pose files drift by up to 3.8e-4.
pub(super) const TOLERANCE: f64 = 1e-3;
/// The same in steps, for fixed point too coarse for the above.
const TOLERANCE_IN_STEPS: f64 = 8.0;
/// The drift that is put down to rounding: twice the bound on lookAt, our least exact source.
const ROUNDING_IN_EPS: f64 = 16.0;
/// The same in fixed point. Rounding a rotation matrix gives up to √3 steps, a quaternion 2.
const ROUNDING_IN_STEPS: f64 = 2.0;
/// How far a last row may be from `(0, …, 0, 1)`: what an inverse taken in `f32` leaves there.
/// It is far below [`TOLERANCE`], so that a transposed pose does not pass for one at the origin.
const LAST_ROW_TOLERANCE: f64 = 1e-5;
/// Each iteration halves a large error and squares a small one; a drift of 1e-3 takes three.
const MOST_ITERATIONS: usize = 40;

/// The columns of a 3x3 matrix.
pub(crate) type Basis<T> = [Vector3<T>; 3];

/// How near a matrix or quaternion is to a rotation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drift {
    /// Only rounding separates them, so it is kept bit for bit.
    Rounding,
    /// It counts as a rotation, and is replaced by the nearest one.
    Tolerable,
    /// It is something else, or not finite.
    Excessive,
}

impl Drift {
    /// Judges the largest entry of `|RᵀR - I|`. It does not tell a mirror from a rotation.
    pub(super) fn of_basis<T: Real>(basis: &Basis<T>) -> Self {
        let entry = |(i, j): (usize, usize)| {
            let identity = if i == j { T::one() } else { T::zero() };
            let [a, b] = [i, j].map(|k| basis[k].extend(identity).to_array());
            T::checked_sum_of_products(&a, &b, 3).unwrap_or_else(T::largest)
        };
        let entries = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)].map(entry);
        with_precision!(T, |p| {
            let worst = largest_magnitude(&entries.map(|entry| p.widen(entry)));
            Self::judge(p, worst, || worst)
        })
    }

    /// Judges the distance of a quaternion's length from one.
    pub(super) fn of_quaternion<T: Real>([x, y, z, w]: [T; 4]) -> Self {
        let terms = [x, y, z, w, T::one()];
        let excess = T::checked_sum_of_products(&terms, &terms, 4).unwrap_or_else(T::largest);
        with_precision!(T, |p| {
            let (excess, one) = (p.widen(excess), p.lit(1.0));
            Self::judge(p, abs(excess), || abs((one + excess).sqrt() - one))
        })
    }

    /// Rounding is judged by a sum of squares, which is at hand; `drift` only if that fails.
    fn judge<P: Precision>(p: P, in_squares: P::Work, drift: impl Fn() -> P::Work) -> Self {
        if in_squares <= rounding(p) {
            Self::Rounding
        } else if drift() <= tolerance(p) {
            Self::Tolerable
        } else {
            Self::Excessive
        }
    }
}

fn rounding<P: Precision>(p: P) -> P::Work {
    let count = if is_fixed::<P::Scalar>() { ROUNDING_IN_STEPS } else { ROUNDING_IN_EPS };
    p.lit(count) * p.widen(Real::eps())
}

pub(super) fn tolerance<P: Precision>(p: P) -> P::Work {
    let coarse = p.lit(TOLERANCE_IN_STEPS) * p.widen(Real::eps());
    max(p.lit(TOLERANCE), max(coarse, rounding(p)))
}

/// Whether the finite last row of a matrix is that of an affine one.
pub(super) fn is_affine<T: Real>(last_row: &[T]) -> bool {
    with_precision!(T, |p| {
        let allowed = max(p.lit(LAST_ROW_TOLERANCE), rounding(p));
        last_row.iter().rev().enumerate().all(|(from_end, &entry)| {
            let expected = p.lit(if from_end == 0 { 1.0 } else { 0.0 });
            abs(p.widen(entry) - expected) <= allowed
        })
    })
}

/// The drift of a finite matrix, or [`Error::NotRigid`] if that is excessive or it mirrors.
pub(super) fn check_rotation<T: Real>(basis: &Basis<T>) -> Result<Drift, Error> {
    let drift = Drift::of_basis(basis);
    let [x, y, z] = *basis;
    let is_rotation = drift != Drift::Excessive && x.cross(y).dot(z) > T::zero();
    if is_rotation { Ok(drift) } else { Err(Error::NotRigid) }
}

/// The columns of the inverse transpose. For a working precision only.
pub(crate) fn reciprocal<W: Real>([x, y, z]: Basis<W>) -> Basis<W> {
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let determinant = x.dot(cofactors[0]);
    cofactors.map(|column| column / determinant)
}

/// The nearest rotation, by Newton's iteration `R ← (R + R⁻ᵀ) / 2`.
pub(super) fn nearest_rotation<P: Precision>(p: P, basis: &Basis<P::Scalar>) -> Basis<P::Work> {
    let mut basis = basis.map(|axis| axis.widen(p));
    for _ in 0..MOST_ITERATIONS {
        let other = reciprocal(basis);
        let steps = [0, 1, 2].map(|i| (other[i] - basis[i]) * p.lit(0.5));
        basis = [0, 1, 2].map(|i| basis[i] + steps[i]);
        // What is left is half the square of the step.
        if steps.iter().all(|step| step.dot(*step) * p.lit(4.0) <= p.widen(Real::eps())) {
            break;
        }
    }
    basis
}
