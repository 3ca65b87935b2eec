//! `ldlt`, on the covariances that Cholesky refuses.

use laymat::{Error, Real, Vector, Vector2};

use crate::inputs::{Format, Square, Worst, dense, in_units, square};
use crate::support::{check, eps, float, for_every_scalar, matrix, vector};
use crate::survey::grid::Grid;

/// The root, the rank, and the solution for a right-hand side.
type Results = (Grid, usize, Result<Grid, Error>);
type Call = fn(&Grid, &Grid) -> Result<Results, Error>;

fn ldlt<T: Real, const N: usize>(a: &Grid, b: &Grid) -> Result<Results, Error> {
    let ldlt = square::<T, N>(a).ldlt()?;
    let x = ldlt.solve(Vector::from_slice(&b.to_scalars()).unwrap());
    Ok((Grid::of(ldlt.root()), ldlt.rank(), x.map(Grid::of_vector)))
}

fn survey(mut format: Format, calls: [(usize, Call); 2]) {
    // The inputs pass through `f64`, whose own rounding must stay below a fixed-point step.
    let largest = if format.is_fixed { format.least * 2_f64.powi(48) } else { f64::MAX };
    format.largest = format.largest.min(largest);
    let worst = Worst::new();
    for (n, call) in calls {
        worst.check(40, move |source| {
            let rank = source.below(n + 1);
            // The heavy diagonal keeps the rank plain to see.
            let factor = dense(source, n, rank).map(|i, j, x| x + f64::from(i == j) * 4.0);
            let exact = factor.times(&factor.transpose());
            let a = format.round(&exact);
            let b = format.round(&exact.times(&dense(source, n, 1)));
            let (_, found, x) = call(&a, &b).unwrap();
            assert_eq!(found, rank, "{a:?}");
            let x = x.unwrap();
            assert!(a.times(&x).gap(&b) <= 4.0 * format.unit(&a, 0) * (1.0 + x.norm()));

            let factor = dense(source, n, rank);
            let error = |a: Grid| {
                let (root, rank, _) = call(&a, &b).unwrap_or_else(|_| panic!("refused {a:?}"));
                assert!(root.all(|_, j, entry| j < rank || entry == 0.0));
                let product = |shift: i32| {
                    root.shifted(shift / 2).times(&root.shifted(shift / 2).transpose())
                };
                [format.product_error(&a, product)]
            };
            [a, format.anywhere(source, &factor.times(&factor.transpose()))].map(error).into()
        });
    }
    // A pivot that is dropped as rounding is under `3·n` times that of an entry: 4 eps, or a step.
    format.assert_bounded("ldlt product", &worst, [12.0, 3.0]);
}

fn a_rounded_product_keeps_its_rank_and_multiplies_back<T: Real>() {
    survey(Format::of::<T>(), [(2, ldlt::<T, 2>), (6, ldlt::<T, 6>)]);
}

fn constant_velocity_noise_has_one_rank_for_each_axis<T: Real>() {
    let format = Format::of::<T>();
    for interval in [0.05, 0.1, 0.3, 1.0, 7.0] {
        let gains = [interval * interval / 2.0, interval];
        let noise =
            Grid::from_fn(6, 6, |i, j| f64::from(i % 3 == j % 3) * gains[i / 3] * gains[j / 3]);
        let (root, rank, _) = ldlt::<T, 6>(&noise, &noise.first_columns(1)).unwrap();
        assert_eq!(rank, 3);
        assert!(root.times(&root.transpose()).gap(&noise) <= format.unit(&noise, 0));
    }
}

fn an_eigenvalue_may_be_negative_by_rounding_and_no_more<T: Real>() {
    let rank = |rows| matrix::<T, 2, 2, laymat::RowMajor>(rows).ldlt().map(|ldlt| ldlt.rank());
    for (excess, outcome) in [(0.0, Ok(1)), (2.0, Ok(1)), (400.0, Err(Error::NotPositiveDefinite))]
    {
        let excess = excess * eps::<T>();
        assert_eq!(rank([[1.0, 1.0], [1.0, 1.0 - excess]]), outcome);
        assert_eq!(rank([[-excess, 0.0], [0.0, 1.0]]), outcome);
    }
    let hair = 8.0 * eps::<T>();
    for indefinite in
        [[[0.0, 1.0], [1.0, 0.0]], [[hair, 1.0], [1.0, hair]], [[-1.0, 0.0], [0.0, -1.0]]]
    {
        assert_eq!(rank(indefinite), Err(Error::NotPositiveDefinite));
    }
    assert_eq!(rank([[1.0, 0.5], [0.0, 1.0]]), Err(Error::NotSymmetric));
}

fn solve_names_what_has_no_answer<T: Real>() {
    let ones: Square<T, 2> = matrix([[1.0, 1.0], [1.0, 1.0]]);
    assert_eq!(ones.ldlt().unwrap().solve(vector([1.0, 1.125])), Err(Error::Singular));
    let small = (Square::<T, 2>::identity() * T::lit(0.25)).ldlt().unwrap();
    assert_eq!(small.solve(Vector2::splat(T::largest())), Err(Error::Overflow));
    let top = (Square::<T, 2>::identity() * T::largest()).ldlt().unwrap();
    let x = top.solve(Vector2::splat(T::largest())).unwrap();
    assert!((float(x.x) - 1.0).abs() <= 2.0 * eps::<T>());
}

fn unit_laws(format: Format, call: Call) {
    check(20, move |source| {
        let reach = if format.is_fixed { 5 } else { libm::ilogb(format.largest) as usize / 3 };
        let units: Vec<i32> = (0..6).map(|_| source.below(reach) as i32).collect();
        let (factor, b) = (dense(source, 6, 12), format.round(&dense(source, 6, 1)));
        let a = format.round(&factor.times(&factor.transpose()));
        let (root, rank, x) = call(&a, &b).unwrap();
        let scaled =
            call(&in_units(&a, |i, j| units[i] + units[j]), &in_units(&b, |i, _| units[i]))
                .unwrap();
        let allowed = if format.is_fixed { format.least } else { 0.0 };
        assert_eq!((rank, scaled.1), (6, 6));
        assert!(in_units(&scaled.0, |i, _| -units[i]).gap(&root) <= allowed);
        assert!(scaled.2.unwrap().gap(&in_units(&x.unwrap(), |i, _| -units[i])) <= allowed);
    });
}

fn the_units_of_a_state_scale_only_its_row<T: Real>() {
    unit_laws(Format::of::<T>(), ldlt::<T, 6>);
}

fn what_is_decomposed_is_the_symmetric_part<T: Real>() {
    let gap = 1.0 / 65536.0;
    let lopsided: Square<T, 2> = matrix([[4.0, 2.0 + gap], [2.0 - gap, 5.0]]);
    assert_eq!(lopsided.ldlt().unwrap().root(), matrix([[2.0, 0.0], [1.0, 2.0]]));
}

for_every_scalar!(
    the_units_of_a_state_scale_only_its_row,
    what_is_decomposed_is_the_symmetric_part,
    a_rounded_product_keeps_its_rank_and_multiplies_back,
    constant_velocity_noise_has_one_rank_for_each_axis,
    an_eigenvalue_may_be_negative_by_rounding_and_no_more,
    solve_names_what_has_no_answer,
);

#[test]
fn at_full_rank_it_solves_as_nalgebra_does() {
    check(10, |source| {
        let (factor, b) = (dense(source, 6, 9), dense(source, 6, 1));
        let a = factor.times(&factor.transpose());
        let theirs = nalgebra::DMatrix::from_fn(6, 6, |i, j| a.at(i, j)).lblt();
        let x = theirs.solve(&nalgebra::DVector::from_fn(6, |i, _| b.at(i, 0))).unwrap();
        let found = ldlt::<f64, 6>(&a, &b).unwrap().2.unwrap();
        assert!(found.gap(&b.map(|i, _, _| x[i])) <= 1e-11 * x.norm());
    });
}

#[test]
fn an_indefinite_matrix_whose_factor_overflows_is_refused() {
    let a: Square<f32, 2> = matrix([[1e-30, 1e30], [1e30, 1e-30]]);
    assert_eq!(a.ldlt(), Err(Error::NotPositiveDefinite));
}

#[test]
fn the_units_of_a_state_do_not_change_the_rank() {
    let mixed: Square<f32, 2> = matrix([[1e30, 0.5], [0.5, 1e-30]]);
    let (ldlt, b) = (mixed.ldlt().unwrap(), Vector2::new(1.5e15, 1.5e-15));
    let x = ldlt.solve(b).unwrap();
    assert!(ldlt.rank() == 2 && (x.x * 1e15 - 1.0).abs() < 1e-6 && (x.y / 1e15 - 1.0).abs() < 1e-6);
    assert_eq!(ldlt.solve(Vector2::new(f32::NAN, 0.0)), Err(Error::NotFinite));
}

#[test]
fn a_small_row_may_hold_only_the_rounding_of_a_large_one() {
    let updated: Square<f32, 2> = matrix([[1e-18, 3e-8], [3e-8, 1.0]]);
    let root = updated.ldlt().unwrap().root();
    assert!((root * root.transpose() - updated).norm() < 1e-14);
}

#[test]
fn a_row_that_is_only_rounding_is_dropped_alone() {
    let rank = |rows: [[f64; 4]; 4]| {
        matrix::<f32, 4, 4, laymat::RowMajor>(rows).ldlt().map(|ldlt| ldlt.rank())
    };
    let diagonal = [100.0, 1e-4, 1e-8, -1e-12];
    assert_eq!(
        rank(std::array::from_fn(|i| std::array::from_fn(|j| f64::from(i == j) * diagonal[i]))),
        Ok(3)
    );
    // The first row is consistent with each of the next two, but not with both.
    let (e, last) = (0.9e-8, [0.0, 0.0, 0.0, 1e-12]);
    assert_eq!(rank([[1e-16, e, -e, 0.0], [e, 1.0, 0.0, 0.0], [-e, 0.0, 1.0, 0.0], last]), Ok(3));
    assert_eq!(
        rank([[1.0, 0.0, 0.0, 0.0], [0.0, 1e-20, 1e-8, 0.0], [0.0, 1e-8, 0.0, 0.0], last]),
        Ok(2)
    );
}

#[test]
fn an_exact_measurement_leaves_the_other_states_in_any_units() {
    check(200, |source| {
        let sizes: Vec<f64> = (0..6).map(|_| source.magnitude(1e-5, 100.0)).collect();
        let factor = dense(source, 6, 12).map(|i, _, entry| entry * sizes[i]);
        let before = square::<f32, 6>(&factor.times(&factor.transpose()));
        let k = source.below(6);
        let gain = before.column(k) * (1.0 / before[(k, k)]);
        let after = (before - Square::from_outer(gain, before.row(k))).symmetric_part();
        let ldlt = after.ldlt().unwrap();
        let product = Grid::of(ldlt.root()).times(&Grid::of(ldlt.root().transpose()));
        assert!(ldlt.rank() >= 5, "{after:?}");
        let is_near = |i, j, x: f64| (x - float(after[(i, j)])).abs() <= 1e-5 * sizes[i] * sizes[j];
        assert!(product.all(is_near), "{after:?}");
    });
}

#[test]
fn subnormal_entries_are_solved_to_their_own_rounding() {
    check(100, |source| {
        let format = Format::of::<f32>();
        let (rank, shift) = (1 + source.below(6), -128 - source.below(12) as i32);
        let factor = dense(source, 6, rank).map(|i, j, x| x + f64::from(i == j) * 4.0);
        let exact = factor.times(&factor.transpose()).shifted(shift);
        let (a, b) = (format.round(&exact), format.round(&exact.times(&dense(source, 6, 1))));
        let (_, found, x) = ldlt::<f32, 6>(&a, &b).unwrap();
        let x = x.unwrap();
        assert_eq!(found, rank);
        assert!(a.times(&x).gap(&b) <= 4.0 * format.unit(&a, 0) * (1.0 + x.norm()));
    });
}
