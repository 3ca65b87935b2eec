//! Singular values are right, the small ones too.

use laymat::{Matrix, Matrix3, Real, RowMajor, Vector};

use crate::support::{assert_within, check, eps, for_every_scalar, matrix, vector};

/// Each value is within `bound` of its own size.
pub fn assert_relative<const N: usize>(found: Vector<f32, N>, truth: [f64; N], bound: f64) {
    for k in 0..N {
        let error = (f64::from(found[k]) - truth[k]).abs();
        assert!(error <= bound * truth[k].abs(), "{found:?} should be {truth:?}");
    }
}

fn singular_values<const R: usize, const C: usize>(rows: [[f64; C]; R]) -> Vector<f32, C> {
    matrix::<f32, R, C, RowMajor>(rows).singular_values().unwrap()
}

#[test]
fn a_small_singular_value_is_not_lost_beside_a_large_one() {
    for small in [1e-4, 1e-10, 1e-17] {
        let values = singular_values([[1.0, 1.0, 0.0], [small, 0.0, 0.0], [0.0, small, 0.0]]);
        assert_relative(values, [2_f64.sqrt(), small, 0.0], 3e-7);
    }
}

#[test]
fn the_values_of_a_wide_matrix_end_in_zeros() {
    assert_eq!(singular_values([[0.0, 2.0, 0.0], [3.0, 0.0, 0.0]]), vector([3.0, 2.0, 0.0]));
}

#[test]
fn singular_values_scale_with_the_matrix() {
    for scale in [1e-37, 1e-25, 1e-19, 1e-12, 1e10, 2e18, 1e25, 5e37] {
        let values = singular_values([[3.0 * scale, 0.0], [4.0 * scale, 5.0 * scale]]);
        assert_relative(values, [45_f64.sqrt() * scale, 5_f64.sqrt() * scale], 4e-7);
    }
}

#[test]
fn columns_of_very_different_sizes_keep_their_digits() {
    for (large, small) in [(1.0, 1e-30), (1e30, 1.0), (1e15, 1e-15), (1e-5, 1e-35)] {
        // The product of the values is the determinant, and the first is the long column's length.
        let values = singular_values([[3.0 * large, small], [4.0 * large, 3.0 * small]]);
        assert_relative(values, [5.0 * large, small], 1e-6);
    }
}

#[test]
fn a_diagonal_wider_than_squares_can_hold_is_kept() {
    let a = Matrix3::<f32, RowMajor>::from_diagonal(vector([-1e-20, 1e20, 1.0]));
    let svd = a.svd().unwrap();
    assert_relative(svd.singular_values, [1e20, 1.0, 1e-20], 2e-7);
    assert_eq!(svd.u * Matrix::from_diagonal(svd.singular_values) * svd.v.transpose(), a);
}

fn the_values_are_those_that_the_matrix_was_made_from<T: Real>() {
    check(20, |source| {
        let (u, v) = (source.orthogonal::<4, RowMajor>(), source.orthogonal::<4, RowMajor>());
        let values = vector::<f64, 4>([-3.0, -0.001, 0.5, 2.0]);
        let made = |v: Matrix<f64, 4, 4, RowMajor>| {
            (u * Matrix::from_diagonal(values) * v.transpose()).map(T::lit)
        };
        // Making the matrix in `f64` costs some of this too.
        let bound = 48.0 * eps::<T>();
        assert_within!(made(u).symmetric_part().symmetric_eigen().unwrap().values, values, bound);
        let sizes = vector::<f64, 4>([3.0, 2.0, 0.5, 0.001]);
        assert_within!(made(v).svd().unwrap().singular_values, sizes, bound);
    });
}

for_every_scalar!(the_values_are_those_that_the_matrix_was_made_from,);

#[test]
fn the_factors_agree_with_nalgebra() {
    check(50, |source| {
        let a: Matrix<f64, 5, 5, RowMajor> = source.conditioned(0.5, 4.0);
        let spd = a * a.transpose();
        let theirs = |m: Matrix<f64, 5, 5, RowMajor>| nalgebra::Matrix5::from_fn(|i, j| m[(i, j)]);
        assert_within!(a.svd().unwrap().singular_values, theirs(a).singular_values(), 1e-13);
        assert_within!(a.qr().unwrap().r(), theirs(a).qr().r().transpose(), 1e-13);
        assert_within!(a.lu().unwrap().u(), theirs(a).lu().u().transpose(), 1e-13);
        let l = theirs(spd).cholesky().unwrap().l();
        assert_within!(spd.cholesky().unwrap().l(), l.transpose(), 1e-13);
    });
}
