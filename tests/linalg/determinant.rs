//! Determinants, against exact arithmetic.

use std::panic::{AssertUnwindSafe, catch_unwind};

use laymat::{Layout, Matrix, Real, RowMajor, Vector};

use crate::support::exact::{self, Exact};
use crate::support::{check, eps, for_every_scalar_in_one_layout, is_fixed, matrix};

fn determinants_are_within_rounding_of_exact<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>() {
        check(10, |source| {
            let m: Matrix<T, N, N, L> = source.conditioned(0.5, 2.0);
            let (truth, _) = exact::invert(exact::rows(&m));
            // For floats: `n·eps`, times the condition number.
            let steps =
                if is_fixed::<T>() { 0.5 } else { 4.0 * N as f64 * exact::nearest(&truth).abs() };
            assert!(exact::error(m.determinant(), &truth) <= steps * eps::<T>(), "{m:?}");
        });
    }
    law::<T, L, 1>();
    law::<T, L, 2>();
    law::<T, L, 3>();
    law::<T, L, 4>();
    law::<T, L, 6>();
}

fn a_large_singular_matrix_has_determinant_zero<T: Real, L: Layout>() {
    let m: Matrix<T, 6, 6, L> = matrix([[1.0, 2.0, 4.0, 8.0, 0.5, 3.0]; 6]);
    assert_eq!(m.determinant(), T::zero());
}

fn a_determinant_that_does_not_fit_is_none_and_in_fixed_point_a_panic<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>() {
        let mut m = Matrix::<T, N, N, L>::identity();
        (m[(0, 0)], m[(1, 1)]) = (-T::largest(), T::one());
        assert_eq!(m.checked_determinant(), Some(-T::largest()));
        m[(1, 1)] = T::lit(1.5);
        assert_eq!(m.checked_determinant(), None);
        let lu = m.lu().unwrap();
        let calls: [&dyn Fn() -> T; 2] = [&|| m.determinant(), &|| lu.determinant()];
        for call in calls {
            match catch_unwind(AssertUnwindSafe(call)) {
                Ok(value) => assert!(!is_fixed::<T>() && !value.is_finite()),
                Err(panic) => {
                    let message = panic.downcast_ref::<&str>().unwrap();
                    assert!(is_fixed::<T>() && message.contains("checked_determinant"));
                }
            }
        }
    }
    law::<T, L, 3>();
    law::<T, L, 4>();
    law::<T, L, 6>();
}

for_every_scalar_in_one_layout!(
    a_determinant_that_does_not_fit_is_none_and_in_fixed_point_a_panic,
    determinants_are_within_rounding_of_exact,
    a_large_singular_matrix_has_determinant_zero
);

#[test]
fn a_large_float_determinant_overflows_only_if_it_must() {
    let diagonal = |d| Matrix::<f32, 5, 5, RowMajor>::from_diagonal(Vector::from(d)).determinant();
    let big = 2.0_f32.powi(100);
    assert_eq!(diagonal([big, big, 3.0, 1.0 / big, 1.0 / big]), 3.0);
    assert_eq!(diagonal([big; 5]), f32::INFINITY);
    assert!(diagonal([0.0, 1.0, f32::NAN, 1.0, 1.0]).is_nan());
}

#[test]
fn integer_determinants_are_exact_at_any_size() {
    fn law<const N: usize>() {
        check(20, |source| {
            let m = Matrix::<i64, N, N, RowMajor>::from_fn(|_, _| source.below(41) as i64 - 20);
            let (truth, _) = exact::invert(exact::rows(&m.cast::<f64>().unwrap()));
            assert_eq!(Exact::from_integer(m.determinant().into()), truth);
        });
    }
    law::<1>();
    law::<3>();
    law::<4>();
    law::<7>();
    assert_eq!(Matrix::<i32, 2, 2, RowMajor>::from_rows([[2, 1], [7, 4]]).determinant(), 1);
    assert_eq!(Matrix::<u8, 2, 2, RowMajor>::from_rows([[200, 199], [201, 200]]).determinant(), 1);
}

#[test]
fn minors_that_overflow_do_not_spoil_an_integer_determinant() {
    check(10, |source| {
        let mut triangle = || {
            Matrix::<i32, 8, 8, RowMajor>::from_fn(|i, j| {
                if i > j { source.below(9000) as i32 } else { i32::from(i == j) }
            })
        };
        assert_eq!((triangle().transpose() * triangle()).determinant(), 1);
    });
}

#[test]
fn an_integer_determinant_that_overflows_panics_in_a_debug_build() {
    // It is 2^150, which is zero modulo 2^128.
    let outcome =
        catch_unwind(|| (Matrix::<i32, 5, 5, RowMajor>::identity() * (1 << 30)).determinant());
    assert_eq!(outcome.is_err(), cfg!(debug_assertions));
}

#[test]
fn a_checked_integer_determinant_is_exact_or_none() {
    check(200, |source| {
        let m = Matrix::<i8, 3, 3, RowMajor>::from_fn(|_, _| source.below(15) as i8 - 7);
        let truth = exact::nearest(&exact::invert(exact::rows(&m.map(f64::from))).0);
        assert_eq!(m.checked_determinant(), i8::try_from(truth as i64).ok());
    });
    // This is a multiple of 2^128, and of the prime 2^61 - 1.
    let m =
        Matrix::<i64, 4, 4, RowMajor>::from_diagonal([(1 << 61) - 1, 1 << 62, 1 << 62, 16].into());
    assert_eq!(m.checked_determinant(), None);
    let checked = |rows| Matrix::<u128, 2, 2, RowMajor>::from_rows(rows).checked_determinant();
    assert_eq!(checked([[u128::MAX, 0], [0, 1]]), Some(u128::MAX));
    assert_eq!(checked([[0, 1], [1, 0]]), None);
}
