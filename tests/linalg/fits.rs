//! The units of a column do not change a fit, and a tolerance chooses the rank.

use laymat::{Error, Layout, Matrix, Real, RowMajor, Vector};
use nalgebra::DMatrix;

use crate::judge::{exact_fit, worst_error};
use crate::subject::{Fit, to_table};
use crate::support::exact::{Exact, invert};
use crate::support::{assert_within, check, eps, for_every_scalar_in_one_layout, is_fixed, vector};
use crate::table::{exact_product, largest, map, product, table, to_exact, to_nearest, transposed};

#[test]
fn a_line_is_fitted_far_from_the_origin() {
    let (single, double) = (Fit::of::<f32, 5, 2>(), Fit::of::<f64, 5, 2>());
    let cases =
        [(single, 2020.0, 1.0), (single, 3e6, 1e5), (double, 1.7e9, 1.0), (double, 1.7e18, 1e9)];
    for (subject, first, step) in cases {
        let a = table(5, 2, |i, j| [1.0, first + step * i as f64][j]);
        let x = (subject.solve)(&a, &table(5, 1, |i, _| 10.0 + 2.0 * i as f64)).unwrap();
        let ratios = [x[0][0] / (10.0 - 2.0 * first / step), x[1][0] / (2.0 / step)];
        assert_within!(ratios, [1.0; 2], subject.float.eps.sqrt() / 100.0);
    }
}

#[test]
fn the_units_of_a_column_scale_only_its_unknown() {
    for subject in Fit::all() {
        check(10, move |source| {
            let Fit { rows, columns, float, solve } = subject;
            let a = float.rounded(&table(rows, columns, |_, _| source.between(-1.0, 1.0)));
            let b = float.rounded(&table(rows, 1, |_, _| source.between(-1.0, 1.0)));
            let units: Vec<f64> =
                (0..columns).map(|_| 2_f64.powi(source.below(100) as i32 - 4)).collect();
            let x = solve(&table(rows, columns, |i, j| a[i][j] * units[j]), &b).unwrap();
            assert_eq!(Ok(table(columns, 1, |j, _| x[j][0] * units[j])), solve(&a, &b));
        });
    }
}

#[test]
fn a_column_of_rounding_noise_counts_as_zero() {
    for subject in [Fit::of::<f32, 5, 2>(), Fit::of::<f64, 5, 2>()] {
        let a = table(5, 2, |i, j| [1.0, subject.float.eps * (i as f64 - 1.5)][j]);
        let x = (subject.solve)(&a, &table(5, 1, |i, _| i as f64)).unwrap();
        assert_eq!(x, [[2.0], [0.0]]);
    }
}

#[test]
fn at_lower_rank_the_fit_is_the_shortest_in_the_callers_units() {
    for subject in Fit::all() {
        check(25, move |source| {
            // Small whole numbers and powers of two, so that `a` has exactly this rank.
            let Fit { rows, columns, float, solve } = subject;
            let rank = 1 + source.below(columns - 1);
            let units: Vec<f64> =
                (0..columns).map(|_| 2_f64.powi(source.below(16) as i32 - 4)).collect();
            let mut whole = || source.below(7) as f64 - 3.0;
            let (left, b) = (table(rows, rank, |_, _| whole()), table(rows, 1, |_, _| whole()));
            let right = table(rank, columns, |_, j| whole() * units[j]);
            let gram = exact_product(&to_exact(&right), &to_exact(&transposed(&right)));
            let (Some((y, _)), Some(inverse)) =
                (exact_fit(&left, &b), invert(map(&gram, Exact::reduced)).1)
            else {
                return;
            };
            let x = exact_product(&to_exact(&transposed(&right)), &exact_product(&inverse, &y));
            let a = product(&left, &right);
            let found = solve(&a, &b).unwrap();
            let (fitted, best) = (product(&a, &found), exact_product(&to_exact(&left), &y));
            // No entry of `x` matters to the fit by more than its largest term.
            let terms = table(columns, 1, |j, _| found[j][0] * units[j]);
            let allowed = 256.0 * float.eps * (1.0 + largest(&terms));
            assert!(worst_error(&fitted, &best) <= allowed, "{a:?} {b:?}: {found:?}");
            let size =
                largest(&to_nearest(&x)) + 1.0 / units.iter().copied().fold(f64::MAX, f64::min);
            assert!(worst_error(&found, &x) <= 256.0 * float.eps * size, "{a:?} {b:?}: {found:?}");
        });
    }
}

fn a_tolerance_drops_the_values_up_to_its_share_of_the_largest<T: Real, L: Layout>() {
    check(3, |source| {
        let values = Matrix::<f64, 4, 3, L>::from_fn(|i, j| f64::from(i == j) * [8.0, 2.0, 0.5][j]);
        let a = (source.orthogonal::<4, L>() * values * source.orthogonal::<3, L>()).map(T::lit);
        let entries = to_table(a);
        for (tolerance, rank) in [(-1.0, 3), (0.0, 3), (0.05, 3), (0.07, 2), (0.3, 1), (1.0, 0)] {
            assert_eq!(a.rank_with(T::lit(tolerance)), Ok(rank));
            let peer = DMatrix::from_fn(4, 3, |i, j| entries[i][j]);
            let peer = peer.pseudo_inverse(f64::max(8.001 * tolerance, 0.0)).unwrap();
            let peer = Matrix::<f64, 3, 4, L>::from_fn(|i, j| peer[(i, j)]);
            // The condition number is 16, and the peer has its own error.
            let bound = if is_fixed::<T>() { 0.51 } else { 64.0 } * eps::<T>() + 1e-13;
            assert_within!(a.pseudo_inverse_with(T::lit(tolerance)).unwrap(), peer, bound);
        }
    });
}

for_every_scalar_in_one_layout!(a_tolerance_drops_the_values_up_to_its_share_of_the_largest);

#[test]
fn a_tolerance_never_counts_a_zero_and_must_be_finite() {
    let a = Matrix::<f32, 4, 3, RowMajor>::from_outer(Vector::unit(1), vector([0.0, 0.0, 2.0]));
    assert_eq!(a.rank_with(-1.0), Ok(1));
    assert_eq!(a.pseudo_inverse_with(0.0), Ok(a.transpose() / 4.0));
    assert_eq!(a.rank_with(f32::NAN), Err(Error::NotFinite));
    assert_eq!(a.pseudo_inverse_with(f32::INFINITY), Err(Error::NotFinite));
}
