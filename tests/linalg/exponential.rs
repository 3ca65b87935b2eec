//! The matrix exponential.

use laymat::{Error, Real};

use crate::inputs::{Format, Worst, balancing, companion, dense, in_units, jordan, plants, square};
use crate::support::{check, for_every_scalar};
use crate::survey::grid::Grid;

type Call = fn(&Grid) -> Result<Grid, Error>;

fn exp<T: Real, const N: usize>(a: &Grid) -> Result<Grid, Error> {
    square::<T, N>(a).exp().map(Grid::of)
}

fn grid<const N: usize>(rows: [[f64; N]; N]) -> Grid {
    Grid::from_fn(N, N, |i, j| rows[i][j])
}

/// The exponential from three terms of the series and many squarings, with 106 bits.
fn reference(a: &Grid) -> Grid {
    let (n, squarings) = (a.rows, libm::ilogb(a.norm() + 1.0) + 32);
    // `I + X + X²/2` is the product of the row `[I X X]` and the column `[I; I; X/2]`.
    let x = a.shifted(-squarings);
    let one = |i, j| f64::from(i == j);
    let row = Grid::from_fn(n, 3 * n, |i, j| if j < n { one(i, j) } else { x.at(i, j % n) });
    let column =
        Grid::from_fn(
            3 * n,
            n,
            |i, j| if i < 2 * n { one(i % n, j) } else { x.at(i % n, j) / 2.0 },
        );
    (0..squarings).fold(row.times(&column), |power, _| power.times(&power))
}

/// Asserts that each entry is within `roundings` of its own size, or is the nearest step.
fn assert_entries(format: Format, found: Result<Grid, Error>, truth: &Grid, roundings: f64) {
    let found = found.unwrap();
    let allowed = |x: f64| match format.is_fixed {
        true => 0.501 * format.least + 4.0 * f64::EPSILON * x.abs(),
        false => roundings * format.eps * x.abs() + format.least,
    };
    assert!(truth.all(|i, j, x| (found.at(i, j) - x).abs() <= allowed(x)), "{found:?}\n{truth:?}");
}

fn survey(format: Format, calls: [(usize, Call); 2]) {
    let worst = Worst::new();
    for (n, call) in calls {
        worst.check(12, move |source| {
            let size = source.magnitude(0.01, 60.0) / n as f64;
            let a = dense(source, n, n);
            let spin = a.map(|i, j, x| size * (x - a.at(j, i)));
            let decay = a.map(|i, j, x| size * (x - f64::from(i == j) * n as f64));
            let error = |a: Grid| {
                let a = format.round(&a);
                let (found, truth) = (call(&a).unwrap(), reference(&a));
                let unit = format.eps * (1.0 + a.norm()) * truth.norm();
                [found.gap(&truth) / if format.is_fixed { format.least } else { unit }]
            };
            [a.map(|_, _, x| size.min(2.0) * x), spin, decay].map(error).into()
        });
    }
    format.assert_bounded("exp", &worst, [4.0, 0.501]);
}

fn it_is_the_sum_of_the_series<T: Real>() {
    survey(Format::of::<T>(), [(2, exp::<T, 2>), (6, exp::<T, 6>)]);
}

fn stiff_laws(format: Format, call: Call) {
    assert_entries(format, call(&grid([[0.0; 2]; 2])), &Grid::identity(2), 0.0);
    for fast in [100.0, 16384.0, (format.largest / 2.0).min(1e30)] {
        for slow in [1.0 / 1024.0, 1.0_f64, 8.0] {
            // A fast state that feeds a slow one.
            let a = format.round(&grid([[-fast, 0.0], [fast, -slow]]));
            let fast = a.at(1, 0);
            let fed = fast * ((-slow).exp() - (-fast).exp()) / (fast - slow);
            let mut found = call(&a).unwrap();
            assert!(found.at(0, 0) <= 1e-43, "{found:?}");
            found = found.map(|i, j, x| if i + j == 0 { 0.0 } else { x });
            assert_entries(format, Ok(found), &grid([[0.0, 0.0], [fed, (-slow).exp()]]), 64.0);
        }
    }
    // Moler and Van Loan's example, whose terms cancel.
    let (slow, fast) = ((-1_f64).exp(), (-17_f64).exp());
    let truth = grid([
        [3.0 * fast - 2.0 * slow, 1.5 * (slow - fast)],
        [4.0 * (fast - slow), 3.0 * slow - 2.0 * fast],
    ]);
    assert_entries(format, call(&grid([[-49.0, 24.0], [-64.0, 31.0]])), &truth, 256.0);
    // Everything decays, and keeps its digits.
    let truth = grid([[1.0, 3.0], [0.0, 1.0]]).map(|_, _, x| x * (-60_f64).exp());
    assert_entries(format, call(&grid([[-60.0, 3.0], [0.0, -60.0]])), &truth, 128.0);
}

fn a_stiff_matrix_keeps_its_slow_states<T: Real>() {
    stiff_laws(Format::of::<T>(), exp::<T, 2>);
}

fn nilpotent_laws(format: Format, call: Call) {
    let chain = jordan(6, 0.0).map(|_, _, x| 6.0 * x);
    // A change of basis in whole numbers, so that the dense matrix is exactly nilpotent too.
    let there = Grid::from_fn(6, 6, |i, j| f64::from(i >= j));
    let back = Grid::from_fn(6, 6, |i, j| f64::from(i == j) - f64::from(i == j + 1));
    let term = |k: usize| 6_f64.powi(k as i32) / (1..=k).product::<usize>() as f64;
    let truth = chain.map(|i, j, _| if j < i { 0.0 } else { term(j - i) });
    assert_entries(format, call(&chain), &truth, 4.0);
    let found = call(&there.times(&chain).times(&back)).unwrap();
    let truth = there.times(&truth).times(&back);
    assert!(found.gap(&truth) <= 4.0 * format.eps * truth.largest(), "{found:?}");
}

fn a_nilpotent_matrix_gives_its_finite_series<T: Real>() {
    nilpotent_laws(Format::of::<T>(), exp::<T, 6>);
    let format = Format::of::<T>();
    let big = libm::scalbn(1.0, libm::ilogb(format.largest) - 2);
    let truth = grid([[1.0 + big, big], [-big, 1.0 - big]]);
    assert_entries(format, exp::<T, 2>(&grid([[big, big], [-big, -big]])), &truth, 1.0);
}

fn a_power_need_not_fit_if_its_term_does<T: Real>() {
    let format = Format::of::<T>();
    let link = libm::scalbn(1.0, libm::ilogb(format.largest) / 5 + 1);
    let chain = jordan(6, 0.0).map(|_, _, x| link * x);
    let truth = chain.map(|i, j, _| if j < i { 0.0 } else { term_of_series(link, j - i) });
    assert_entries(format, exp::<T, 6>(&chain), &truth, 4.0);
}

#[test]
fn a_long_chain_may_pass_the_range_in_its_powers_and_factorials() {
    let chain = jordan(40, 0.0).map(|_, _, x| 8.0 * x);
    let truth = chain.map(|i, j, _| if j < i { 0.0 } else { term_of_series(8.0, j - i) });
    assert_entries(Format::of::<f32>(), exp::<f32, 40>(&chain), &truth, 8.0);
}

fn term_of_series(x: f64, degree: usize) -> f64 {
    (1..=degree).map(|k| x / k as f64).product()
}

fn range_laws(format: Format, call: Call) {
    let edge = format.largest.ln();
    let fits = format.round(&grid([[edge - 0.01, 0.0], [0.0, -1.0]]));
    let truth = fits.map(|i, j, x| if i == j { x.exp() } else { 0.0 });
    assert_entries(format, call(&fits), &truth, 2.0 * edge);
    for beyond in [edge + 0.01, format.largest / 2.0] {
        assert_eq!(call(&grid([[beyond, 1.0], [1.0, -1.0]])).err(), Some(Error::Overflow));
    }
    // Thousands of turns, whose powers are far beyond any fixed-point range.
    let (sin, cos) = 30000_f64.sin_cos();
    let turned = call(&grid([[0.0, -30000.0], [30000.0, 0.0]]));
    assert_entries(format, turned, &grid([[cos, -sin], [sin, cos]]), 30000.0);
}

fn it_succeeds_just_when_the_answer_fits<T: Real>() {
    range_laws(Format::of::<T>(), exp::<T, 2>);
}

/// `S·(a·J - d·I)·S⁻¹`, with a Jordan chain `J` and whole numbers in `S` and its inverse. Changing an
/// entry by `eps` of itself changes the exponential by up to about `eps·aⁿ / n!` of its norm.
fn far_from_normal_laws(format: Format, n: usize, call: Call) {
    let there = Grid::from_fn(n, n, |i, j| f64::from(i >= j));
    let back = Grid::from_fn(n, n, |i, j| f64::from(i == j) - f64::from(i == j + 1));
    let mixed = |a: Grid| there.times(&a).times(&back);
    let eps = if format.is_fixed { 1e-36 } else { format.eps };
    let links = [1e1, 1e2, 1e3, 1e4, 3e4, 1e5, 1e6, 1e7, 1e8, 1e9];
    for (a, decay) in links.into_iter().flat_map(|a| [1_f64, 20.0, 50.0].map(|decay| (a, decay))) {
        let sensitivity = eps * term_of_series(a, n);
        let term = |i, j| if j < i { 0.0 } else { term_of_series(a, j - i) * (-decay).exp() };
        if (4.0 * term(0, n - 1)).max(a + decay) > format.largest || a + decay > 1.0 / eps {
            continue;
        }
        let chain = jordan(n, 0.0).map(|i, j, x| a * x - decay * f64::from(i == j));
        let truth = mixed(Grid::from_fn(n, n, term));
        let (allowed, is_easy) = match format.is_fixed {
            true => (
                0.501 * format.least + 8.0 * f64::EPSILON * truth.largest(),
                sensitivity * truth.largest() < 1e-6 * format.least && sensitivity < 1e-4,
            ),
            false => (
                (4.0 * sensitivity.max(eps * decay)).min(0.1) * truth.largest(),
                sensitivity < 1e-3,
            ),
        };
        match call(&mixed(chain)) {
            Ok(found) => {
                assert!(found.gap(&truth) <= allowed, "{a}, {decay}: {found:?}\n{truth:?}")
            }
            Err(error) => {
                assert!(error == Error::IllConditioned && !is_easy, "{a}, {decay}: {error}")
            }
        }
    }
}

fn a_matrix_far_from_normal_loses_only_what_its_entries_leave_open<T: Real>() {
    far_from_normal_laws(Format::of::<T>(), 2, exp::<T, 2>);
    far_from_normal_laws(Format::of::<T>(), 6, exp::<T, 6>);
}

/// The estimate of the error is itself a rounding error, which now and then is small by chance.
#[test]
fn no_dense_jordan_block_passes_without_a_right_digit() {
    let there = Grid::from_fn(4, 4, |i, j| f64::from(i >= j));
    let back = Grid::from_fn(4, 4, |i, j| f64::from(i == j) - f64::from(i == j + 1));
    let mixed = move |a: Grid| there.times(&a).times(&back);
    check(1500, move |source| {
        let (size, decay) = (source.magnitude(100.0, 5000.0), 1.0 + source.below(40) as f64);
        let links = [(); 3].map(|()| (size * source.between(0.5, 1.0)).round());
        let entry = |i: usize, j| if j == i + 1 { links[i] } else { -decay * f64::from(i == j) };
        let term = |i, j| (i..j).map(|k| links[k] / (k - i + 1) as f64).product::<f64>();
        let truth = mixed(Grid::from_fn(4, 4, |i, j| f64::from(i <= j) * term(i, j) / decay.exp()));
        match exp::<f32, 4>(&mixed(Grid::from_fn(4, 4, entry))) {
            Ok(found) => assert!(found.gap(&truth) <= 0.1 * truth.largest(), "{links:?}, {decay}"),
            Err(error) => assert!(error == Error::IllConditioned && size > 150.0, "{links:?}"),
        }
    });
}

fn unit_laws(format: Format, call: Call) {
    check(20, move |source| {
        for plant in plants(source) {
            // Six states, of which the last two only decay.
            let plant =
                Grid::from_fn(
                    6,
                    6,
                    |i, j| if i.max(j) < 4 { plant.at(i, j) } else { -f64::from(i == j) },
                );
            let (a, units, other) = format.similar_pair(source, &plant);
            let even = balancing(&a);
            let balanced = in_units(&a, |i, j| even[j] - even[i]);
            let (truth, found) = (reference(&balanced), call(&other));
            let shift = |i: usize, j: usize| units[j] - units[i] - even[j] + even[i];
            if !format.is_fixed {
                let error = in_units(&found.unwrap(), |i, j| -shift(i, j)).gap(&truth);
                assert!(
                    error <= 4.0 * format.eps * (1.0 + balanced.norm()) * truth.norm(),
                    "{other:?}"
                );
            } else if found.as_ref().err() != Some(&Error::Overflow)
                || in_units(&truth, shift).largest() < format.largest
            {
                assert_entries(format, found, &in_units(&truth, shift), 0.0);
            }
        }
    });
}

fn the_units_of_the_states_do_not_matter<T: Real>() {
    unit_laws(Format::of::<T>(), exp::<T, 6>);
}

/// The exponential of a companion matrix whose other roots are far below its first is the projection
/// onto that mode. Its last column is the vector of the root's powers, times `e^root / p'(root)`.
#[test]
fn a_stiff_companion_matrix_keeps_its_slow_mode() {
    let roots = [-1.0, -100.0, -3e3, -7e4, -1e6, -2e7];
    let first_row = companion(&roots);
    let a = first_row.map(|i, j, _| first_row.at(5 - i, 5 - j));
    let slope: f64 = roots[1..].iter().map(|root| roots[0] - root).product();
    let found = exp::<f64, 6>(&a).unwrap();
    // The last two rows are below the rounding of the balanced matrix.
    for i in 0..4 {
        let truth = (-1_f64).powi(i as i32) * (-1_f64).exp() / slope;
        assert!((found.at(i, 5) / truth - 1.0).abs() < 1e-9, "{found:?}");
    }
    let last = [50, 50, 37, 20].map(|power| -libm::scalbn(1.0, power));
    let a = Grid::from_fn(4, 4, |i, j| if i == 3 { last[j] } else { f64::from(j == i + 1) });
    // The value is mpmath's. On its way there the entry passes 2³⁰, and keeps one rounding of that.
    let error = exp::<f64, 4>(&a).unwrap().at(3, 0) + 0.368014213;
    assert!(error.abs() < libm::scalbn(f64::EPSILON, 30), "{error}");
}

/// Sizes from 100 to the top of the range, with no short run of digits.
fn sizes(format: Format) -> impl Iterator<Item = f64> {
    let all = (0..).map(move |k| (format.nearest)(100.0 * 3.7_f64.powi(k)));
    all.take_while(move |&size| size < format.largest / 4.0).take(80)
}

fn refusal_laws(format: Format, call: Call) {
    for size in sizes(format) {
        let (sin, cos) = size.sin_cos();
        let slower = (format.nearest)(0.3 * size);
        let share = slower / (size + slower);
        let cases = [
            ([[0.0, size], [-size, 0.0]], [[cos, sin], [-sin, cos]]),
            ([[-size, size], [slower, -slower]], [[share, 1.0 - share]; 2]),
        ];
        for (a, truth) in cases {
            match call(&grid(a)) {
                Ok(found) => assert!(found.gap(&grid(truth)) < 0.02, "{a:?}: {found:?}"),
                Err(error) => {
                    assert!(error == Error::IllConditioned && size > 1e12, "{a:?}: {error}")
                }
            }
        }
        let decay = grid([[0.0, 0.0], [0.0, (-1_f64).exp()]]);
        assert!(call(&grid([[-size, 0.0], [0.0, -1.0]])).unwrap().gap(&decay) <= 16.0 * format.eps);
    }
}

fn a_fast_rotation_or_markov_chain_is_right_or_refused<T: Real>() {
    refusal_laws(Format::of::<T>(), exp::<T, 2>);
}

#[test]
fn a_square_that_only_rounds_to_zero_is_not_taken_for_nilpotent() {
    // The square is the identity, so the exponential is `cosh(1)·I + sinh(1)·A`.
    let a = grid([[1e9 + 1.0, 1e9], [-1e9 - 2.0, -1e9 - 1.0]]);
    assert_eq!(exp::<f64, 2>(&a).err(), Some(Error::IllConditioned));
}

for_every_scalar!(
    the_units_of_the_states_do_not_matter,
    a_fast_rotation_or_markov_chain_is_right_or_refused,
    a_matrix_far_from_normal_loses_only_what_its_entries_leave_open,
    it_is_the_sum_of_the_series,
    a_stiff_matrix_keeps_its_slow_states,
    a_nilpotent_matrix_gives_its_finite_series,
    a_power_need_not_fit_if_its_term_does,
    it_succeeds_just_when_the_answer_fits,
);

#[test]
fn entries_at_both_ends_of_the_range_still_meet() {
    let (sin, cos) = 1_f64.sin_cos();
    let found = exp::<f64, 2>(&grid([[0.0, -1e300], [1e-300, 0.0]]));
    let truth = grid([[cos, -1e300 * sin], [1e-300 * sin, cos]]);
    assert_entries(Format::of::<f64>(), found, &truth, 4.0);
}

#[test]
fn of_a_symmetric_matrix_it_has_nalgebras_vectors_and_the_exponentials_of_its_values() {
    check(10, |source| {
        let a = dense(source, 6, 6);
        let a = a.map(|i, j, _| a.at(i.max(j), i.min(j)));
        let mut eigen = nalgebra::DMatrix::from_fn(6, 6, |i, j| a.at(i, j)).symmetric_eigen();
        eigen.eigenvalues.apply(|value| *value = value.exp());
        let theirs = eigen.recompose();
        assert!(exp::<f64, 6>(&a).unwrap().gap(&a.map(|i, j, _| theirs[(i, j)])) < 1e-12);
    });
}
