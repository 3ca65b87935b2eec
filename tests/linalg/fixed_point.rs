//! Fixed point rounds once, whether its entries are a few steps or fill the range.

#![cfg(feature = "fixed")]

use fixed::types::{I4F12, I4F60, I16F16, I32F32};
use laymat::{Error, Matrix, Real, RowMajor, Vector};
use num_traits::Signed;

use crate::solve::exact_solution;
use crate::support::exact::{Exact, error, exact, rows};
use crate::support::{Source, assert_within, check, eps, float};

/// Half a step, and a hair for ties.
const ROUNDED_ONCE: f64 = 0.501;

macro_rules! for_every_width {
    ($($law:ident),*) => {$(
        mod $law {
            use super::*;
            crate::support::cases!($law:
                in_i4f12<I4F12>, in_i16f16<I16F16>, in_i32f32<I32F32>, in_i4f60<I4F60>);
        }
    )*};
}

/// A few steps, the whole range, or anything between.
fn limit<T: Real>(source: &mut Source) -> f64 {
    let (few, all) = (6.0 * eps::<T>(), float(T::largest()));
    let between = source.magnitude(few, all);
    source.pick(&[few, all, between])
}

fn assert_rounded<T: Real>(found: Result<Vector<T, 3>, Error>, truth: &[Exact]) {
    if truth.iter().any(|x| x.abs() > exact(T::largest())) {
        return assert_eq!(found, Err(Error::Overflow));
    }
    for k in 0..3 {
        assert!(error(found.unwrap()[k], &truth[k]) <= ROUNDED_ONCE * eps::<T>(), "{found:?}");
    }
}

fn a_square_system_is_solved_to_the_nearest_step<T: Real>() {
    check(40, |source| {
        let limit = limit::<T>(source);
        let (a, b) = (source.matrix::<T, 3, 3, RowMajor>(limit), source.vector::<T, 3>(limit));
        let Some((truth, _)) = exact_solution(rows(&a), &b.to_array().map(exact)) else {
            return assert_eq!(a.solve(b), Err(Error::Singular));
        };
        assert_rounded(a.solve(b), &truth);
        match a.lu() {
            Ok(lu) => assert_rounded(lu.solve(b), &truth),
            // Elimination can at most double an entry, twice.
            Err(error) => assert!(error == Error::Overflow && 4.0 * limit > float(T::largest())),
        }
    });
}

fn a_triangular_system_is_solved_to_the_nearest_step<T: Real>() {
    check(40, |source| {
        let limit = limit::<T>(source);
        let (a, b) = (source.matrix::<T, 3, 3, RowMajor>(limit), source.vector::<T, 3>(limit));
        match exact_solution(rows(&a.lower_triangle()), &b.to_array().map(exact)) {
            Some((truth, _)) => assert_rounded(a.solve_lower_triangular(b), &truth),
            None => assert_eq!(a.solve_lower_triangular(b), Err(Error::Singular)),
        }
    });
}

fn a_positive_definite_system_is_solved_to_the_nearest_step<T: Real>() {
    check(40, |source| {
        let limit = limit::<T>(source);
        let mut a = source.matrix::<T, 3, 3, RowMajor>(0.35 * limit).symmetric_part();
        (0..3).for_each(|k| a[(k, k)] = T::lit(limit * source.between(0.8, 1.0)));
        let b = source.vector::<T, 3>(limit);
        let (truth, _) = exact_solution(rows(&a), &b.to_array().map(exact)).unwrap();
        assert_rounded(a.cholesky().unwrap().solve(b), &truth);
    });
}

fn least_squares_is_solved_to_the_nearest_step<T: Real>() {
    check(30, |source| {
        let limit = limit::<T>(source);
        let (a, b) = (source.matrix::<T, 5, 3, RowMajor>(limit), source.vector::<T, 5>(limit));
        let columns = rows(&a.transpose());
        let overlaps = |v: &[Exact]| -> Vec<Exact> {
            columns.iter().map(|column| column.iter().zip(v).map(|(x, y)| x * y).sum()).collect()
        };
        let normal = columns.iter().map(|column| overlaps(column)).collect();
        if a.rank() == Ok(3) {
            let (truth, _) = exact_solution(normal, &overlaps(&b.to_array().map(exact))).unwrap();
            assert_rounded(a.least_squares(b), &truth);
        }
    });
}

fn entries_are_taken_as_exact<T: Real>() {
    // The determinant is one step squared, and the last pivot rounds to zero.
    let steps = |count: f64| T::lit(count * eps::<T>());
    let a =
        Matrix::<T, 2, 2, RowMajor>::from_rows([[89.0, 55.0], [55.0, 34.0]].map(|r| r.map(steps)));
    let (b, x) = (Vector::from([34.0, 21.0].map(steps)), Vector::from([T::one(), -T::one()]));
    assert_eq!(a.solve(b), Ok(x));
    assert_eq!(a.lu().unwrap().solve(b), Ok(x));
    assert_eq!(a.cholesky().unwrap().solve(b), Ok(x));
}

for_every_width!(
    a_square_system_is_solved_to_the_nearest_step,
    a_triangular_system_is_solved_to_the_nearest_step,
    a_positive_definite_system_is_solved_to_the_nearest_step,
    least_squares_is_solved_to_the_nearest_step,
    entries_are_taken_as_exact
);

#[test]
fn every_entry_of_a_factor_is_the_nearest_step() {
    type Square<T> = Matrix<T, 4, 4, RowMajor>;
    /// Vectors have no particular sign.
    fn factors<T: Real>(a: Square<T>, symmetric: Square<T>) -> Vec<T> {
        let (qr, svd) = (a.qr().unwrap(), a.svd().unwrap());
        let (eigen, l) = (symmetric.symmetric_eigen().unwrap(), symmetric.cholesky().unwrap().l());
        let signless = [svd.u, svd.v, eigen.vectors].map(|m| m.map(|x| x.abs()));
        let values = [svd.singular_values, eigen.values].map(Matrix::from_diagonal);
        let all = [qr.q(), qr.r(), l].into_iter().chain(signless).chain(values);
        all.flat_map(|m| m.as_slice().to_vec()).collect()
    }
    check(40, |source| {
        let limit = source.magnitude(30.0 * eps::<I16F16>(), 4000.0);
        let a: Square<I16F16> = source.matrix(limit);
        let symmetric = a.symmetric_part() + Square::identity() * I16F16::from_num(4.0 * limit);
        let truth = factors::<f64>(a.cast().unwrap(), symmetric.cast().unwrap());
        assert_within!(factors(a, symmetric), truth, ROUNDED_ONCE * eps::<I16F16>());
    });
}

/// `I16F16` first tries these in 64 bits. `I32F32` has 128, and holds the same matrices exactly.
#[test]
fn a_quick_result_is_kept_only_where_it_has_the_digits() {
    type Square<T> = Matrix<T, 3, 3, RowMajor>;
    fn results<T: Real>(a: Square<T>, square: Square<T>) -> Vec<Option<Vec<T>>> {
        let entries = |m: Square<T>| m.as_slice().to_vec();
        let (turn, stretch) = a.polar().unwrap();
        let turn = a.inverse().is_ok_and(|x| float(x.max_abs()) < 3e4).then_some(turn);
        let l = square.cholesky().ok().map(|cholesky| cholesky.l());
        vec![turn.map(entries), Some(entries(stretch)), l.map(entries)]
    }
    check(60, |source| {
        // Two columns are nearly equal, down to a step.
        let (limit, gap) = (source.magnitude(0.1, 80.0), source.magnitude(2e-5, 1.0));
        let mut a: Square<I16F16> = source.matrix(limit);
        a.set_column(2, a.column(1) + source.vector(gap));
        let square = a.transpose() * a;
        let truths = results::<I32F32>(a.cast().unwrap(), square.cast().unwrap());
        for (found, truth) in results(a, square).into_iter().zip(truths) {
            assert_eq!(found.is_some(), truth.is_some(), "{a:?}");
            for (found, truth) in found.into_iter().zip(truth) {
                assert_within!(found, truth, ROUNDED_ONCE * eps::<I16F16>());
            }
        }
    });
}
