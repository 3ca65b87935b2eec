//! `least_squares`: the shortest best fit, in any units.

use laymat::{Error, Matrix, Real, RowMajor, Vector};

use crate::judge::{exact_fit, worst_error};
use crate::subject::Fit;
use crate::support::exact::{Exact, invert};
use crate::support::{
    assert_within, check, eps, float, for_every_scalar, is_fixed, matrix, vector,
};
use crate::table::{exact_product, largest, map, product, table, to_exact, to_nearest, transposed};

fn fit<T: Real>(rows: [[f64; 2]; 3], b: [f64; 3]) -> Result<[f64; 2], Error> {
    Ok(matrix::<T, 3, 2, RowMajor>(rows).least_squares(vector(b))?.to_array().map(float))
}

fn it_fits_a_line<T: Real>() {
    let x = fit::<T>([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]], [6.0, 5.0, 7.0]);
    assert_within!(x.unwrap(), [5.0, 0.5], 32.0 * eps::<T>());
}

fn of_many_solutions_the_shortest_is_chosen<T: Real>() {
    let wide: Matrix<T, 1, 3, RowMajor> = matrix([[1.0, 2.0, -2.0]]);
    assert_within!(
        wide.least_squares(vector([18.0])).unwrap(),
        [2.0, 4.0, -4.0],
        16.0 * eps::<T>()
    );
    let twins = fit::<T>([[1.0, 1.0], [2.0, 2.0], [0.0, 0.0]], [2.0, 4.0, 9.0]);
    assert_within!(twins.unwrap(), [1.0, 1.0], 8.0 * eps::<T>());
    assert_eq!(fit::<T>([[0.0; 2]; 3], [1.0, 2.0, 3.0]), Ok([0.0; 2]));
}

fn the_fit_tells_a_tiny_column_from_rounding<T: Real>() {
    let (tiny, rise) = (eps::<T>(), 0.125);
    let rows = [[1.0, -tiny], [1.0, 0.0], [1.0, tiny]];
    // The second column explains the rise, and nothing explains the bend.
    let fit = |rise: f64, bend: f64| {
        fit::<T>(rows, [2.0 - rise + bend, 2.0 - 2.0 * bend, 2.0 + rise + bend])
    };
    let [offset, slope] = fit(rise, 0.0).unwrap();
    assert_within!([offset, slope * tiny], [2.0, rise], 4.0 * tiny);
    assert_within!(fit(rise, rise).unwrap(), [2.0, 0.0], 4.0 * tiny);
    assert_eq!(fit(rise, rise / 64.0), Err(Error::IllConditioned));
    // Here the residual is only rounding from the start.
    assert_within!(fit(2.0 * tiny, 0.0).unwrap(), [2.0, 0.0], 4.0 * tiny);
}

fn powers_of_two_in_the_columns_scale_only_the_unknowns<T: Real>() {
    check(20, |source| {
        let a: Matrix<T, 3, 2, RowMajor> =
            source.matrix(1.0) + matrix([[4.0, 0.0], [0.0, 4.0], [0.0, 0.0]]);
        let units = Vector::from_fn(|_| T::lit(f64::from(1 << source.below(12))));
        let b = source.vector(100.0);
        let found = (a * Matrix::from_diagonal(units)).least_squares(b).unwrap();
        let x = a.least_squares(b).unwrap();
        let truth = [0, 1].map(|j| float(x[j]) / float(units[j]));
        assert_within!(found, truth, if is_fixed::<T>() { eps::<T>() } else { 0.0 });
    });
}

for_every_scalar!(
    it_fits_a_line,
    of_many_solutions_the_shortest_is_chosen,
    the_fit_tells_a_tiny_column_from_rounding,
    powers_of_two_in_the_columns_scale_only_the_unknowns,
);

#[test]
fn a_column_in_tiny_units_is_kept_if_a_row_is_spare() {
    let [offset, slope] =
        fit::<f32>([[1.0, 1e-7], [1.0, 2e-7], [1.0, 3e-7]], [1.0, 2.0, 3.0]).unwrap();
    assert_within!([offset, slope / 1e7], [0.0, 1.0], 1e-6);
    let square = matrix::<f32, 2, 2, RowMajor>([[1.0, 1e-7], [1.0, 2e-7]]);
    assert_within!(square.least_squares(vector([1.0, 2.0])).unwrap(), [1.5, 0.0], 1e-6);
}

#[test]
fn each_tiny_column_is_judged_alone() {
    let farads = |k: usize| 1e-18 * k as f64;
    let a = Matrix::<f64, 8, 3, RowMajor>::from_fn(|k, j| {
        [1.0, (std::f64::consts::PI * (k % 2) as f64).sin(), farads(k)][j]
    });
    let x =
        a.least_squares(Vector::from_fn(|k| 3.0 + k as f64 + 1e-6 * (k * k % 5) as f64)).unwrap();
    assert!(x.y == 0.0 && (x.x - 3.0).abs() < 1e-5 && (x.z / 1e18 - 1.0).abs() < 1e-5, "{x:?}");
}

#[cfg(feature = "fixed")]
#[test]
fn a_singular_value_of_one_step_is_kept_if_it_explains_the_data() {
    let rows = [[1.0, 1013.0], [1.0, 1013.015625], [1.0, 1013.03125]];
    assert_eq!(fit::<fixed::types::I16F16>(rows, [10.0, 10.25, 10.5]), Ok([-16198.0, 16.0]));
}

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
