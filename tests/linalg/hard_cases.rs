//! Inputs on which a plain method returns a wrong answer, and says nothing.

use laymat::{Error, Matrix, Matrix2, Matrix4, RowMajor, Vector};

use crate::judge;
use crate::subject::{Square, to_table};
use crate::support::{assert_within, check, eps, matrix, vector};
use crate::table::table;

type Single<const N: usize> = Matrix<f32, N, N, RowMajor>;

fn tridiagonal<const N: usize>(below: &[f32], diagonal: [f32; N], above: &[f32]) -> Single<N> {
    Matrix::from_fn(|i, j| match i {
        _ if i == j => diagonal[i],
        _ if i == j + 1 => below[j],
        _ if i + 1 == j => above[i],
        _ => 0.0,
    })
}

#[test]
fn a_singular_matrix_with_no_small_pivot_is_refused() {
    let chain = tridiagonal(&[-0.01; 4], [0.01, 1.0, 1.0, 1.0, 0.99], &[-0.99; 4]);
    assert_eq!(chain.inverse(), Err(Error::Singular));
    assert_eq!(chain.solve(Vector::splat(1.0)), Err(Error::Singular));
    assert_eq!(chain.lu(), Err(Error::Singular));
}

#[test]
fn a_semidefinite_matrix_with_no_small_pivot_is_refused() {
    let beside = &[-35.0, -11.0, -26.0, -51.0, -56.0];
    let a = tridiagonal(beside, [49.0, 26.0, 125.0, 178.0, 305.0, 196.0], beside);
    assert_eq!(a.cholesky(), Err(Error::NotPositiveDefinite));
    check(200, |source| {
        let mut root = Single::<6>::zeros();
        for k in 0..5 {
            root[(k, k)] = 1.0 + source.below(17) as f32;
            root[(k, k + 1)] = -1.0 - source.below(17) as f32;
        }
        assert_eq!((root.transpose() * root).cholesky(), Err(Error::NotPositiveDefinite));
    });
}

/// Partial pivoting doubles the last column of this matrix at each step.
#[test]
fn wilkinsons_matrix_is_solved() {
    fn law<const N: usize>() {
        let a =
            Single::<N>::from_fn(|i, j| if i == j || j == N - 1 { 1.0 } else { -f32::from(j < i) });
        // Every entry of `b` is exact, since those of `x` have twelve bits.
        let x = Vector::from_fn(|i| (i * 2719 % 4096) as f32 / 4096.0);
        assert_within!(a.solve(a * x).unwrap(), x, 1e-4);
    }
    law::<64>();
}

#[test]
fn a_sparse_system_in_wild_units_is_solved_entry_by_entry() {
    let a: Single<3> = matrix([[4e8, 0.0, 6e7], [7e8, 6e-8, 0.0], [5e-7, 0.0, 0.0]]);
    assert_eq!(a.solve(Vector::unit(0)), Ok(Vector::from([0.0, 0.0, 1.0 / 6e7])));

    let a: Single<3> = matrix([[-800.0, 3e-10, 70.0], [0.0, -2e-33, 0.0], [0.0, -9e20, 7e-32]]);
    let (x, last) = (a.solve(vector([0.0, 0.0, -3e-8])).unwrap(), -3e-8 / 7e-32);
    assert_within!(x / last, vector::<f64, 3>([70.0 / 800.0, 0.0, 1.0]), 2.0 * eps::<f32>());
}

#[test]
fn cofactors_that_cancel_do_not_spoil_an_inverse() {
    let cases = [
        [[798.0, 0.00529, 839.0], [-508.0, -0.00329, -531.0], [-0.00816, 0.00125, -0.00472]],
        [[-75300.0, 542000.0, 0.0], [6990.0, -50300.0, 0.0], [0.0, 0.0, 4.84e-6]],
    ];
    for subject in Square::all().iter().filter(|subject| subject.n == 3) {
        for rows in cases {
            let a = subject.float.rounded(&table(3, 3, |i, j| rows[i][j]));
            assert!((subject.inverse)(&a).is_ok());
            assert!(judge::inverse(subject, &a).unwrap() * judge::inverse_bound(subject) <= 32.0);
        }
    }
}

/// A search found this matrix, whose permanent is some 250 times its determinant.
#[test]
fn cofactors_that_cancel_just_too_much_are_not_trusted() {
    let rows = [
        [1.4942262, -1.9672883, -2.1552305, -1.1275251e-5],
        [23.596315, -29.663738, -34.744637, 0.0],
        [1.1939589e-7, -2.0496138e-4, 1.029626e-5, -1.0037504e-6],
        [6.5235785e-5, -0.1168844, 5.625693e-3, 0.0],
    ];
    let subject = Square::of::<f32, 4, RowMajor>();
    let a = subject.float.rounded(&table(4, 4, |i, j| rows[i][j]));
    assert!((subject.inverse)(&a).is_ok() && judge::inverse(&subject, &a).unwrap() <= 1.0);
}

#[test]
fn a_determinant_survives_cancellation_and_the_range_of_its_minors() {
    let a: Single<3> = matrix([[3.0, 4.0, 5.0], [7.0, 4.0, 3.0], [9.0, 3.0, 3.0]]);
    assert_eq!((a + Matrix::splat(1e4)).determinant(), -100_042.0);
    for subject in Square::all().iter().filter(|subject| subject.n == 3) {
        let offset = Matrix::splat(0.003 / subject.float.eps);
        let far = subject.float.rounded(&to_table(a.map(f64::from) + offset));
        assert!(judge::determinant(subject, &far, (subject.determinant)(&far)).unwrap() <= 1.0);
    }
    let single = Matrix4::<f32, RowMajor>::from_diagonal([1e-20, 1e-20, 1e20, 1e20].into());
    assert!((single.determinant() - 1.0).abs() <= 4.0 * f32::EPSILON);
    let double = Matrix4::<f64, RowMajor>::from_diagonal([1e-200, 1e-200, 1e200, 1e200].into());
    assert!((double.determinant() - 1.0).abs() <= 4.0 * f64::EPSILON);
}

#[test]
fn zeros_are_the_inverse_of_nothing() {
    let nearly_singular: Matrix2<f32, RowMajor> = matrix([[1.0, 1.0], [1.0, 1.00002]]);
    assert!(nearly_singular.inverse().unwrap().is_inverse_of(&nearly_singular));
    assert!(!Matrix::zeros().is_inverse_of(&nearly_singular));
}

#[cfg(feature = "fixed")]
mod in_fixed_point {
    use fixed::types::{I16F16, I24F8};

    use super::*;

    #[test]
    fn an_inverse_that_rounds_to_zero_is_underflow() {
        fn law<const N: usize>() {
            let identity = Matrix::<I24F8, N, N, RowMajor>::identity();
            let (large, mut one_large) = (identity * I24F8::from_num(1000), identity);
            one_large[(1, 1)] = I24F8::from_num(1000);
            for m in [large, one_large] {
                let by_factors = [m.lu().unwrap().inverse(), m.cholesky().unwrap().inverse()];
                assert_eq!([m.inverse(), m.pseudo_inverse()], [Err(Error::Underflow); 2]);
                assert_eq!(by_factors, [Err(Error::Underflow); 2]);
                assert!(!Matrix::zeros().is_inverse_of(&m));
            }
            // One over 500 rounds to one step.
            assert_eq!((identity * I24F8::from_num(500)).inverse(), Ok(identity * I24F8::DELTA));
        }
        law::<2>();
        law::<5>();
    }

    #[test]
    fn a_large_singular_matrix_has_determinant_zero() {
        check(3, |source| {
            let mut m: Matrix<I16F16, 16, 16, RowMajor> = source.matrix(100.0);
            m.set_row(source.below(13), m.row(13) + m.row(14) - m.row(15));
            assert_eq!(m.determinant(), I16F16::ZERO);
        });
    }
}
