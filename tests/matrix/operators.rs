//! Operators, against exact arithmetic.

use std::panic::catch_unwind;

use laymat::{Layout, Matrix, Matrix2, Real, RowMajor, Scalar, Vector, Vector2, Vector3};
use num_traits::{One, Signed, Zero};

use crate::support::exact::{self, Exact, exact};
use crate::support::{
    bits, check, eps, for_every_scalar, for_every_scalar_in_one_layout, is_fixed, matrix, vector,
};

fn products_are_within_their_rounding_of_exact<T: Real, L: Layout>() {
    check(30, |source| {
        let (a, b): (Matrix<T, 3, 5, L>, Matrix<T, 5, 2, L>) =
            (source.matrix(50.0), source.matrix(50.0));
        for (i, j) in [(0, 0), (1, 1), (2, 0)] {
            let terms = || (0..5).map(|k| exact(a[(i, k)]) * exact(b[(k, j)]));
            let size: Exact = terms().map(|term| term.abs()).sum();
            // Rounded once to nearest; or five times, by half an eps of at most the total.
            let bound =
                if is_fixed::<T>() { 0.5 } else { 2.5 * exact::nearest(&size) } * eps::<T>();
            assert!(exact::error((a * b)[(i, j)], &terms().sum()) <= bound, "{a:?} {b:?}");
            assert_eq!(a.row(i).dot(b.column(j)), (a * b)[(i, j)]);
        }
        assert_eq!(a * b.column(1), (a * b).column(1));
        assert_eq!(a.checked_mul(&b), Some(a * b));
        assert_eq!(-a * b, -(a * b));
    });
}

fn a_product_with_a_transpose_has_the_bits_of_the_operator<T: Real, L: Layout>() {
    check(30, |source| {
        let (a, b): (Matrix<T, 3, 5, L>, Matrix<T, 5, 2, L>) =
            (source.matrix(50.0), source.matrix(50.0));
        assert_eq!(bits(&a.transpose().transpose_mul(&b)), bits(&(a * b)));
        assert_eq!(bits(&a.mul_transpose(&b.transpose())), bits(&(a * b)));
    });
}

fn a_sandwich_is_symmetric_and_within_its_rounding_of_exact<T: Real, L: Layout>() {
    check(10, |source| {
        let (a, half): (Matrix<T, 3, 5, L>, Matrix<T, 5, 5, L>) =
            (source.matrix(5.0), source.matrix(20.0));
        let p = half + half.transpose();
        let ours = a.sandwich(&p);
        assert_eq!(bits(&ours), bits(&ours.transpose()));
        for (i, j) in [(0, 0), (1, 2), (2, 0)] {
            let term =
                |k: usize| exact(a[(i, k / 5)]) * exact(p[(k / 5, k % 5)]) * exact(a[(j, k % 5)]);
            let size: Exact = (0..25).map(|k| term(k).abs()).sum();
            let bound =
                if is_fixed::<T>() { 0.501 } else { 5.0 * exact::nearest(&size) } * eps::<T>();
            assert!(exact::error(ours[(i, j)], &(0..25).map(term).sum()) <= bound, "{a:?} {p:?}");
        }
        if !is_fixed::<T>() {
            assert_eq!(ours.lower_triangle(), (a * p * a.transpose()).lower_triangle());
        }
    });
}

#[allow(clippy::op_ref)]
fn every_form_of_an_operator_agrees<T: Real, L: Layout>() {
    let (a, b): (Matrix2<T, L>, _) =
        (matrix([[1.0, 2.0], [3.0, 4.0]]), matrix([[0.0, 1.0], [-1.0, 2.0]]));
    let (v, two) = (vector::<T, 2>([1.0, -2.0]), T::lit(2.0));
    assert_eq!([a + b, &a + b, a + &b, &a + &b], [matrix([[1.0, 3.0], [2.0, 6.0]]); 4]);
    assert_eq!([a - b, -&b + a], [matrix([[1.0, 1.0], [4.0, 2.0]]); 2]);
    assert_eq!([a * b, &a * b, a * &b, &a * &b], [matrix([[-2.0, 5.0], [-4.0, 11.0]]); 4]);
    assert_eq!((&a * &v, &v * &a), (vector([-3.0, -5.0]), vector([-5.0, -6.0])));
    assert_eq!((a * two, a / two), (a + a, matrix([[0.5, 1.0], [1.5, 2.0]])));

    let (mut m, mut w) = (a, v);
    m += b;
    m *= &b;
    m -= &a;
    m *= two;
    m /= -two;
    assert_eq!(m, a - (a + b) * b);
    w *= a;
    w -= v;
    w /= two;
    assert_eq!(w, vector([-3.0, -2.0]));

    assert_eq!([a, b].iter().sum::<Matrix2<T, L>>(), a + b);
    assert_eq!([v, v].iter().sum::<Vector2<T>>(), v * two);
    assert_eq!([a, b].iter().product::<Matrix2<T, L>>(), a * b);
    assert_eq!([a; 0].into_iter().product::<Matrix2<T, L>>(), Matrix::one());
    assert_eq!((a * Matrix::one(), a + Matrix::zero()), (a, a));
    assert!((a + -a).is_zero() && !b.is_zero());
    assert_eq!((a.trace(), v.component_mul(v)), (T::lit(5.0), vector([1.0, 4.0])));
}

fn a_product_that_does_not_fit_is_none<T: Real, L: Layout>() {
    let (big, one) = (T::largest(), T::one());
    let row = Matrix::<T, 1, 2, L>::from_rows([[big, big]]);
    assert_eq!(row.checked_mul(&Matrix::from_rows([[one], [one]])), None);
    assert_eq!(row.checked_mul(&Matrix::from_rows([[-big], [-big]])), None);
    assert_eq!(row.checked_mul(&Matrix::from_rows([[one], [-one]])), Some(Matrix::zeros()));
}

fn the_cross_product_is_right_handed_and_antisymmetric<T: Real>() {
    assert_eq!(
        vector::<T, 3>([1.0, 2.0, 3.0]).cross(vector([4.0, 5.0, 7.0])),
        vector([-1.0, 5.0, -3.0])
    );
    check(30, |source| {
        let (a, b) = (source.vector::<T, 3>(50.0), source.vector(50.0));
        assert_eq!(a.cross(b), -b.cross(a));
    });
}

for_every_scalar_in_one_layout!(
    products_are_within_their_rounding_of_exact,
    every_form_of_an_operator_agrees,
    a_product_that_does_not_fit_is_none,
    a_product_with_a_transpose_has_the_bits_of_the_operator,
    a_sandwich_is_symmetric_and_within_its_rounding_of_exact,
);
for_every_scalar!(the_cross_product_is_right_handed_and_antisymmetric);

#[test]
fn built_in_scalars_multiply_from_the_left() {
    let m = Matrix2::<f32, RowMajor>::from_rows([[1.0, 2.0], [3.0, 4.0]]);
    assert_eq!(2.0 * m, m + m);
    assert_eq!(3 * Vector2::new(1_u8, 2), Vector2::new(3, 6));
    #[cfg(feature = "fixed")]
    assert_eq!(
        fixed::types::I16F16::lit("2") * vector::<fixed::types::I16F16, 1>([1.5]),
        vector([3.0])
    );
}

#[test]
fn a_sum_of_negative_zeros_keeps_its_sign() {
    assert!(Vector2::new(-0.0_f32, 0.0).dot(Vector2::new(1.0, -1.0)).is_sign_negative());
}

#[test]
fn integer_sums_overflow_only_if_their_result_does() {
    fn law<T: Scalar>(max: T, min: T) {
        let (zero, one) = (T::zero(), T::one());
        let column = |x, y| Matrix::<T, 2, 1, RowMajor>::from_rows([[x], [y]]);
        let row = |x, y| column(x, y).transpose();
        assert_eq!(Vector3::new(zero, max, max).cross(Vector3::new(zero, max - one, max)).x, max);
        assert_eq!(row(max - one, one).checked_mul(&column(one, one)).unwrap()[(0, 0)], max);
        assert_eq!(row(min, zero).checked_mul(&column(one, max)).unwrap()[(0, 0)], min);
        assert_eq!(row(max, one).checked_mul(&column(one, one)), None);
        assert_eq!(row(max, max).checked_mul(&column(max, max)), None);
    }
    law(i8::MAX, i8::MIN);
    law(i64::MAX, i64::MIN);
    law(i128::MAX, i128::MIN);
    law(u64::MAX, 0);
    law(u128::MAX, 0);
    assert_eq!(
        Vector2::new(i128::MAX, i128::MAX).dot(Vector2::new(i128::MAX, 1 - i128::MAX)),
        i128::MAX
    );
    // The true sum is 2^256, which every narrower accumulator takes for zero.
    let lowest = Matrix::<i128, 1, 4, RowMajor>::from_rows([[i128::MIN; 4]]);
    assert_eq!(lowest.checked_mul(&lowest.transpose()), None);
}

#[test]
fn an_integer_sum_that_overflows_panics_in_a_debug_build() {
    let outcome = catch_unwind(|| Vector::from([100_i8, 100]).dot(Vector::from([1, 1])));
    assert_eq!(outcome.is_err(), cfg!(debug_assertions));
}
