//! The eigenvalues and eigenvectors of a symmetric matrix, the small ones too.

use laymat::{Matrix3, Real, RowMajor};

use crate::inputs::Square;
use crate::support::{assert_within, eps, for_every_scalar, matrix, vector};
use crate::svd::assert_relative;

#[test]
fn a_small_eigenvalue_of_a_graded_matrix_keeps_its_digits() {
    for (large, small) in [(1.0, 1e-10), (1e15, 1e-15), (1e-5, 1e-15)] {
        let rows = [[large * large, large * small], [large * small, 3.0 * small * small]];
        let values = matrix::<f32, 2, 2, RowMajor>(rows).symmetric_eigen().unwrap().values;
        assert_relative(values, [2.0 * small * small, large * large], 1e-6);
    }
}

fn each_eigenvector_is_paired_with_its_own_value<T: Real>() {
    for (first, second) in [(1.0, 2.0), (2.0, 1.0)] {
        let a: Square<T, 2> = matrix([[first, 1e-9], [1e-9, second]]);
        let eigen = a.symmetric_eigen().unwrap();
        assert_within!(eigen.values, vector::<f64, 2>([1.0, 2.0]), eps::<T>());
        for k in 0..2 {
            let v = eigen.vectors.column(k);
            assert_within!(a * v, v * eigen.values[k], 2.0 * eps::<T>());
            assert!(v[usize::from(first > second) ^ k].abs() > T::lit(0.99));
        }
    }
}

fn what_is_decomposed_is_the_symmetric_part<T: Real>() {
    let gap = 1.0 / 65536.0;
    let [lopsided, even]: [Square<T, 2>; 2] =
        [gap, 0.0].map(|gap| matrix([[2.0, 1.0 + gap], [1.0 - gap, 2.0]]));
    assert_eq!(lopsided.symmetric_eigen().unwrap(), even.symmetric_eigen().unwrap());
}

for_every_scalar!(
    each_eigenvector_is_paired_with_its_own_value,
    what_is_decomposed_is_the_symmetric_part
);

#[test]
fn a_diagonal_wider_than_squares_can_hold_is_kept() {
    let wide = Matrix3::<f32, RowMajor>::from_diagonal(vector([1e38, -1e-30, 1.0]));
    assert_relative(wide.symmetric_eigen().unwrap().values, [-1e-30, 1.0, 1e38], 2e-7);
}

#[test]
fn a_larger_graded_matrix_keeps_its_small_eigenvalues() {
    // The values of `D·B·D` tend to the pivots of `B`, (k + 2)/(k + 1), times the squares in `D`.
    let size = |k: usize| 1e-9_f64.powi(k as i32);
    let entry = |i: usize, j| [2.0, 1.0, 0.0][i.abs_diff(j).min(2)] * size(i) * size(j);
    let a = Square::<f64, 6>::from_fn(|i, j| entry(i * 5 % 6, j * 5 % 6));
    let values = a.symmetric_eigen().unwrap().values;
    for k in 0..6 {
        let truth = (k + 2) as f64 / (k + 1) as f64 * size(k) * size(k);
        assert!((values[5 - k] / truth - 1.0).abs() < 1e-14, "{values:?}");
    }
}

#[cfg(feature = "fixed")]
#[test]
fn the_vectors_of_close_values_are_still_the_nearest_step() {
    use fixed::types::I16F16;
    // The values are 30000 ± √5 steps, and the vectors those of [1 2; 2 -1].
    let step = eps::<I16F16>();
    let a: Square<I16F16, 3> = matrix([
        [30000.0 + step, 2.0 * step, 0.0],
        [2.0 * step, 30000.0 - step, 0.0],
        [0.0, 0.0, 1.0],
    ]);
    let (sin, cos) = (2_f64.atan() / 2.0).sin_cos();
    for vector in [a.svd().unwrap().v.column(0), a.symmetric_eigen().unwrap().vectors.column(2)] {
        assert_within!(vector.abs(), [cos, sin, 0.0], 0.501 * step);
    }
}
