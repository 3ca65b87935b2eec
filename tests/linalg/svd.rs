//! Singular values and eigenvalues are right, the small ones too.

use laymat::{Layout, Matrix, Matrix2, Matrix3, Real, RowMajor, Vector};

use crate::support::{assert_within, check, eps, for_every_scalar_and_layout, matrix, vector};

/// Each value is within `bound` of its own size.
fn assert_relative<const N: usize>(found: Vector<f32, N>, truth: [f64; N], bound: f64) {
    for k in 0..N {
        let error = (f64::from(found[k]) - truth[k]).abs();
        assert!(error <= bound * truth[k].abs(), "{found:?} should be {truth:?}");
    }
}

fn singular_values<const R: usize, const C: usize>(rows: [[f64; C]; R]) -> Vector<f32, C> {
    matrix::<f32, R, C, RowMajor>(rows).svd().unwrap().singular_values
}

#[test]
fn a_small_singular_value_is_not_lost_beside_a_large_one() {
    for small in [1e-4, 1e-10, 1e-17] {
        let values = singular_values([[1.0, 1.0, 0.0], [small, 0.0, 0.0], [0.0, small, 0.0]]);
        assert_relative(values, [2_f64.sqrt(), small, 0.0], 3e-7);
    }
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
    let wide = Matrix3::<f32, RowMajor>::from_diagonal(vector([1e38, -1e-30, 1.0]));
    assert_relative(wide.symmetric_eigen().unwrap().values, [-1e-30, 1.0, 1e38], 2e-7);
}

#[test]
fn a_small_eigenvalue_of_a_graded_matrix_keeps_its_digits() {
    for (large, small) in [(1.0, 1e-10), (1e15, 1e-15), (1e-5, 1e-15)] {
        let rows = [[large * large, large * small], [large * small, 3.0 * small * small]];
        let values = matrix::<f32, 2, 2, RowMajor>(rows).symmetric_eigen().unwrap().values;
        assert_relative(values, [2.0 * small * small, large * large], 1e-6);
    }
}

fn each_eigenvector_is_paired_with_its_own_value<T: Real, L: Layout>() {
    for (first, second) in [(1.0, 2.0), (2.0, 1.0)] {
        let a: Matrix2<T, L> = matrix([[first, 1e-9], [1e-9, second]]);
        let eigen = a.symmetric_eigen().unwrap();
        assert_within!(eigen.values, vector::<f64, 2>([1.0, 2.0]), eps::<T>());
        for k in 0..2 {
            let v = eigen.vectors.column(k);
            assert_within!(a * v, v * eigen.values[k], 2.0 * eps::<T>());
            assert!(v[usize::from(first > second) ^ k].abs() > T::lit(0.99));
        }
    }
}

fn the_values_are_those_that_the_matrix_was_made_from<T: Real, L: Layout>() {
    check(20, |source| {
        let (u, v) = (source.orthogonal::<4, L>(), source.orthogonal::<4, L>());
        let values = vector::<f64, 4>([-3.0, -0.001, 0.5, 2.0]);
        let made = |v: Matrix<f64, 4, 4, L>| {
            (u * Matrix::from_diagonal(values) * v.transpose()).map(T::lit)
        };
        // Making the matrix in `f64` costs some of this too.
        let bound = 48.0 * eps::<T>();
        assert_within!(made(u).symmetric_part().symmetric_eigen().unwrap().values, values, bound);
        let sizes = vector::<f64, 4>([3.0, 2.0, 0.5, 0.001]);
        assert_within!(made(v).svd().unwrap().singular_values, sizes, bound);
    });
}

for_every_scalar_and_layout!(
    each_eigenvector_is_paired_with_its_own_value,
    the_values_are_those_that_the_matrix_was_made_from,
);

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
