//! `LeastSquares`, over few rows and over very many.

use std::panic::AssertUnwindSafe;

use laymat::{Error, LeastSquares, Real, RowMajor, Vector, Vector3};

use crate::support::exact::{Exact, error, exact, invert, nearest};
use crate::support::{
    assert_within, check, effort, eps, float, for_every_scalar, is_fixed, vector,
};

type Fit<T> = LeastSquares<T, 3>;

fn fit<T: Real>(rows: impl IntoIterator<Item = ([f64; 3], f64)>) -> Fit<T> {
    rows.into_iter().map(|(row, value)| (vector(row), T::lit(value))).collect()
}

/// The solution, the covariance and the residual, from the normal equations in exact arithmetic.
fn exact_results(rows: &[[Exact; 4]]) -> (Vec<Exact>, Vec<Exact>, f64) {
    let sum = |i: usize, j: usize| rows.iter().map(|row| &row[i] * &row[j]).sum::<Exact>();
    let inverse = invert((0..3).map(|i| (0..3).map(|j| sum(i, j)).collect()).collect()).1.unwrap();
    let x: Vec<Exact> =
        inverse.iter().map(|row| (0..3).map(|j| &row[j] * sum(j, 3)).sum()).collect();
    let square = sum(3, 3) - (0..3).map(|j| &x[j] * sum(j, 3)).sum::<Exact>();
    (x, inverse.concat(), nearest(&square).sqrt())
}

fn it_matches_exact_arithmetic_however_the_rows_are_shared<T: Real>() {
    check(6, |source| {
        let rows: Vec<(Vector3<T>, T)> =
            (0..12).map(|_| (source.vector(2.0), source.scalar(2.0))).collect();
        let (first, second) = rows.split_at(source.below(13));
        let mut fit: Fit<T> = first.iter().copied().collect();
        fit.merge(&second.iter().copied().collect());

        let rows: Vec<_> =
            rows.iter().map(|(row, b)| [row.x, row.y, row.z, *b].map(exact)).collect();
        let (x, covariance, residual) = exact_results(&rows);
        let found =
            [fit.solve().unwrap().as_slice(), fit.covariance::<RowMajor>().unwrap().as_slice()]
                .concat();
        let bound = if is_fixed::<T>() { 0.501 } else { 4.0 } * eps::<T>();
        assert!(found.iter().zip(x.iter().chain(&covariance)).all(|(&a, b)| error(a, b) <= bound));
        assert!((float(fit.residual()) - residual).abs() <= bound * residual.max(1.0));
        assert_eq!(fit.rows(), 12);
    });
}

fn the_units_of_a_column_do_not_matter<T: Real>() {
    let unit = libm::scalbn(1.0, libm::ilogb(float(T::largest())) - 4);
    let rows = (0..7).map(f64::from).map(|t| ([t * unit, 1.0, t * t / unit], t * t - t + 3.0));
    let x = fit::<T>(rows).solve().unwrap().to_array().map(float);
    assert_within!([x[0] * unit, x[1], x[2] / unit], [-1.0, 3.0, 1.0], 64.0 * eps::<T>());
}

fn dependent_columns_are_singular_and_have_a_null_vector<T: Real>() {
    let row = |k: i32| [f64::from(k % 7), f64::from(k % 5), f64::from(2 * (k % 7) - 2 * (k % 5))];
    for count in [0, 2, 3, 1000] {
        let fit = fit::<T>((1..=count).map(|k| (row(3 * k), 1.0)));
        assert_eq!(
            [fit.solve().err(), fit.covariance::<RowMajor>().err()],
            [Some(Error::Singular); 2]
        );
        if count > 2 {
            let null = fit.null_vector().unwrap();
            let null = if null.x < T::zero() { -null } else { null };
            assert_within!(null * T::lit(3.0), [2.0, -2.0, -1.0], 64.0 * eps::<T>());
        }
    }
}

fn sums_may_pass_the_range_but_an_answer_may_not<T: Real>() {
    // The length of a column of `f64` must fit.
    let big = float(T::largest()).min(1e300) * 0.75;
    let axes = |size: f64, value: f64| {
        fit::<T>((0..300).map(move |k| ([0, 1, 2].map(|i| f64::from(k % 3 == i) * size), value)))
    };
    assert_within!(axes(big, big).solve().unwrap(), [1.0; 3], 64.0 * eps::<T>());
    assert_eq!(axes(eps::<T>(), big).solve(), Err(Error::Overflow));
    let unexplained = axes(0.0, float(T::largest()));
    let residual = std::panic::catch_unwind(AssertUnwindSafe(|| float(unexplained.residual())));
    assert_eq!(residual.ok(), (!is_fixed::<T>()).then_some(f64::INFINITY));
    assert!(format!("{unexplained:?}").contains("rows: 300"));
}

fn a_covariance_too_small_for_the_scalar_is_not_given_as_zero<T: Real>() {
    let big = float(T::largest()) / 2.0;
    let fit = fit::<T>([[1.0, 0.0, 0.0], [0.0, big, 0.0], [0.0, 0.0, 1.0]].map(|row| (row, 0.0)));
    assert_eq!(fit.solve(), Ok(Vector3::zeros()));
    assert_eq!(fit.covariance::<RowMajor>(), Err(Error::Underflow));
}

for_every_scalar!(
    a_covariance_too_small_for_the_scalar_is_not_given_as_zero,
    it_matches_exact_arithmetic_however_the_rows_are_shared,
    the_units_of_a_column_do_not_matter,
    dependent_columns_are_singular_and_have_a_null_vector,
    sums_may_pass_the_range_but_an_answer_may_not,
);

#[test]
fn it_agrees_with_nalgebra() {
    check(10, |source| {
        let a = nalgebra::DMatrix::from_fn(20, 3, |_, _| source.between(-1.0, 1.0));
        let b = nalgebra::DVector::from_fn(20, |_, _| source.between(-1.0, 1.0));
        let ours = fit::<f64>((0..20).map(|i| ([0, 1, 2].map(|j| a[(i, j)]), b[i])));
        let svd = a.svd(true, true);
        assert_within!(ours.solve().unwrap(), svd.solve(&b, 0.0).unwrap(), 1e-12);
        let (null, v_t) = (ours.null_vector().unwrap(), svd.v_t.unwrap());
        assert!((null.dot(Vector::from_fn(|j| v_t[(2, j)])).abs() - 1.0).abs() < 1e-12);
    });
}

/// A parabola, each point of which is measured once too high and once too low.
fn parabola<T: Real>(count: u32) -> Fit<T> {
    fit((0..count).map(|k| {
        let (t, noise) = (f64::from(k / 2 * 37 % 256) / 4.0, f64::from(k % 2) - 0.5);
        ([1.0, t, t * t], 100.0 - 3.0 * t + 0.25 * t * t + noise)
    }))
}

#[test]
fn f32_keeps_every_digit_over_a_million_rows() {
    let fit = parabola::<f32>(1_000_000);
    assert_eq!((fit.solve(), fit.residual()), (Ok(Vector3::new(100.0, -3.0, 0.25)), 500.0));
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_keeps_every_step_over_millions_of_rows() {
    let mut fit = parabola::<fixed::types::I16F16>(1024);
    (0..14).for_each(|_| fit.merge(&{ fit }));
    assert_eq!((fit.solve(), float(fit.residual())), (Ok(vector([100.0, -3.0, 0.25])), 2048.0));
}

#[test]
fn columns_that_are_dependent_but_for_rounding_are_singular_at_any_length() {
    let row = |k: u32| [0.1 * f64::from(k % 2 + 1), 0.7, 0.3 * f64::from(k % 2 + 1)];
    for count in [5, 100_000] {
        let rows = || (0..count).map(|k| (row(k), 1.0));
        assert_eq!(fit::<f32>(rows()).solve(), Err(Error::Singular));
        assert_eq!(fit::<f64>(rows()).solve(), Err(Error::Singular));
    }
}

#[test]
fn a_parabola_far_from_the_origin_is_regular_at_any_length() {
    for count in [100, 3600, 200_000] {
        let seconds = (0..count).map(|k| f64::from(k) * 3600.0 / f64::from(count));
        let x = fit::<f64>(seconds.map(|s| ([1.0, 1.7e9 + s, (1.7e9 + s) * (1.7e9 + s)], s * s)))
            .solve();
        // The columns are independent by only 600 eps.
        assert!((x.unwrap().z - 1.0).abs() < 0.01, "{count}: {x:?}");
    }
}

/// Equal rows round alike, so their errors would add up. `LAYMAT_EFFORT=50` takes ten million.
#[test]
fn constant_columns_are_singular_however_their_rows_are_merged() {
    let row = |k: u64| ([0.1, 0.7, (k % 3) as f64], 1.0);
    assert_eq!(fit::<f64>((0..200_000 * effort()).map(row)).solve(), Err(Error::Singular));
    let mut all = Fit::<f64>::new();
    for _ in 0..10_000 {
        let mut few = fit((0..3).map(row));
        few.merge(&all);
        all = few;
    }
    assert_eq!(all.solve(), Err(Error::Singular));
    assert_within!(all.null_vector().unwrap() * 0.5_f64.sqrt(), [0.7, -0.1, 0.0], 1e-15);
}

#[cfg(feature = "fixed")]
#[test]
fn a_covariance_that_rounds_to_an_indefinite_matrix_is_underflow() {
    let line = |step: f64| {
        fit::<fixed::types::I16F16>(
            (0..100).map(|k| ([1.0, step * f64::from(k), f64::from(k % 2)], 0.0)),
        )
    };
    // The slope's variance is 1.2e-5 over the square of the step, and its covariance is not zero.
    assert_eq!(line(3.0).covariance::<RowMajor>(), Err(Error::Underflow));
    assert!(
        line(0.25).covariance::<RowMajor>().is_ok_and(|covariance| covariance
            .cast::<f64>()
            .unwrap()
            .cholesky()
            .is_ok())
    );
}

#[test]
fn a_row_that_is_not_finite_is_remembered_through_a_merge() {
    for bad in [([f64::NAN, 0.0, 0.0], 0.0), ([0.0; 3], f64::INFINITY)] {
        let mut all = parabola::<f32>(10);
        all.merge(&fit([bad]));
        all.add_row(Vector::splat(1.0), 1.0);
        let errors =
            [all.solve().err(), all.covariance::<RowMajor>().err(), all.null_vector().err()];
        assert!(errors == [Some(Error::NotFinite); 3] && all.residual().is_nan());
    }
}
