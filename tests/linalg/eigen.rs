//! Eigenvalues, eigenvectors and the Schur form of any square matrix.

use std::f64::consts::TAU;

use laymat::{Complex, Error, Real};

use crate::inputs::{
    Format, Square, Worst, balancing, companion, cycle, dense, hard_matrices, in_units, jordan,
    plants, square,
};
use crate::support::{check, eps, float, for_every_scalar, matrix};
use crate::survey::grid::Grid;

/// Every result for one matrix. Complex ones are a real and an imaginary part.
#[derive(Debug)]
struct Results {
    q: Grid,
    t: Grid,
    values: [Grid; 2],
    vectors: [Grid; 2],
}

fn parts<T: Real>(entries: &[Complex<T>], columns: usize) -> [Grid; 2] {
    let rows = entries.len() / columns;
    [0, 1].map(|part| {
        let entry = |i: usize, j: usize| [entries[j * rows + i].re, entries[j * rows + i].im][part];
        Grid::from_fn(rows, columns, |i, j| float(entry(i, j)))
    })
}

fn results<T: Real, const N: usize>(a: &Grid) -> Result<Results, Error> {
    let a = square::<T, N>(a);
    let (schur, eigen) = (a.schur()?, a.eigen()?);
    let values = eigen.values();
    assert_eq!(a.eigenvalues(), Ok(values));
    assert!(values.is_sorted_by_key(|value| (value.re, value.im)), "{values:?}");
    assert!(values.iter().all(|value| values.contains(&value.conj())), "{values:?}");
    Ok(Results {
        q: Grid::of(schur.q()),
        t: Grid::of(schur.t()),
        values: parts(&eigen.values(), 1),
        vectors: parts(eigen.vectors().as_flattened(), N),
    })
}

type Call = fn(&Grid) -> Result<Results, Error>;

/// Checks the form of the results, and returns the errors: product, orthogonality and residual.
fn measure(format: Format, a: &Grid, results: &Results) -> [f64; 3] {
    let (Results { q, t, values: [re, im], vectors: [x, y] }, n) = (results, a.rows);
    assert!(t.all(|i, j, entry| i <= j + 1 || entry == 0.0), "{t:?}");
    for k in (1..n).filter(|&k| t.at(k, k - 1) != 0.0) {
        let opposite = t.at(k, k - 1).signum() * t.at(k - 1, k) <= 0.0;
        assert!(opposite && t.at(k, k) == t.at(k - 1, k - 1), "{t:?}");
        assert!(k + 1 == n || t.at(k + 1, k) == 0.0, "{t:?}");
    }
    for k in 0..n {
        let square: f64 = (0..n).map(|i| x.at(i, k).powi(2) + y.at(i, k).powi(2)).sum();
        assert!((square - 1.0).abs() <= 4.0 * n as f64 * format.eps, "{results:?}");
    }

    // Fixed point has the digits for a small residual in any units.
    let balanced = if format.is_fixed { vec![0; n] } else { balancing(a) };
    let residuals = [vec![0; n], balanced].map(|units| {
        let (a, [x, y]) = (
            in_units(a, |i, j| units[j] - units[i]),
            [x, y].map(|part| in_units(part, |i, _| -units[i])),
        );
        let length =
            |k: usize| (0..n).fold(0.0, |sum: f64, i| sum.hypot(x.at(i, k)).hypot(y.at(i, k)));
        let [x, y] = [&x, &y].map(|part| in_units(part, |_, k| -libm::ilogb(1.5 * length(k))));
        let shift = a.shift_to_one();
        let (scaled, re, im) = (a.shifted(shift), re.shifted(shift), im.shifted(shift));
        // The real and the imaginary part of `A·v - λ·v`.
        let residual = |x: &Grid, y: &Grid, sign: f64| {
            let (main, cross) = (x.times_diagonal(&re), y.times_diagonal(&im));
            scaled.times(x).gap(&main.map(|i, j, entry| entry + sign * cross.at(i, j)))
        };
        residual(&x, &y, -1.0).max(residual(&y, &x, 1.0)) / format.unit(&a, shift)
    });
    [
        format.product_error(a, |shift| q.times(&t.shifted(shift)).times(&q.transpose())),
        format.orthogonality_error(q),
        // The balancing here is only like the crate's, which leaves some matrices as they are.
        residuals[0].min(residuals[1]),
    ]
}

fn survey(format: Format, calls: Vec<(usize, Call)>) {
    let worst = Worst::new();
    for (n, call) in calls {
        worst.check((48 / (n * n)).clamp(1, 6) as u64, move |source| {
            let errors = |a: &Grid| {
                let results = call(a).unwrap_or_else(|error| panic!("{error} for {a:?}"));
                measure(format, a, &results)
            };
            let matrices = hard_matrices(source, format, n);
            matrices.iter().map(|a| errors(&format.anywhere(source, a))).collect()
        });
    }
    format.assert_bounded("schur product and orthogonality, eigen residual", &worst, [16.0, 1.0]);
}

fn hard_matrices_converge_with_a_small_backward_error<T: Real>() {
    let calls: [(usize, Call); 3] =
        [(2, results::<T, 2>), (4, results::<T, 4>), (8, results::<T, 8>)];
    survey(Format::of::<T>(), calls.into());
}

#[test]
fn so_do_the_smallest_and_larger_ones() {
    survey(
        Format::of::<f64>(),
        vec![(1, results::<f64, 1>), (3, results::<f64, 3>), (17, results::<f64, 17>)],
    );
    assert_eq!(Square::<f64, 0>::zeros().eigenvalues(), Ok([]));
}

/// Asserts that each true value has a computed one of its own within the bound.
fn assert_values(results: Result<Results, Error>, truth: &[(f64, f64)], bound: f64) {
    let [re, im] = results.unwrap().values;
    let mut found: Vec<_> = (0..truth.len()).map(|k| (re.at(k, 0), im.at(k, 0))).collect();
    for (re, im) in truth {
        let near = found.iter().position(|value| (value.0 - re).hypot(value.1 - im) <= bound);
        found.swap_remove(near.unwrap_or_else(|| panic!("{re} + {im}i is not in {found:?}")));
    }
}

fn a_cyclic_permutation_has_the_roots_of_one<T: Real>() {
    let roots = |n| -> Vec<_> {
        (0..n).map(|k| f64::from(k) * TAU / f64::from(n)).map(|x| (x.cos(), x.sin())).collect()
    };
    assert_values(results::<T, 4>(&cycle(4)), &roots(4), 8.0 * eps::<T>());
    assert_values(results::<T, 8>(&cycle(8)), &roots(8), 16.0 * eps::<T>());
}

fn a_companion_matrix_has_the_roots_of_its_polynomial<T: Real>() {
    let roots = [-3.0, -0.5, 1.0, 4.0];
    assert_values(results::<T, 4>(&companion(&roots)), &roots.map(|x| (x, 0.0)), 32.0 * eps::<T>());
}

fn a_reordered_jordan_block_has_its_value_exactly<T: Real>() {
    let block = jordan(8, 0.75);
    for stride in [1, 3, 7] {
        let reordered = block.map(|i, j, _| block.at(i * stride % 8, j * stride % 8));
        assert_values(results::<T, 8>(&reordered), &[(0.75, 0.0); 8], 0.0);
    }
}

fn the_units_of_the_states_do_not_matter<T: Real>() {
    // The values of the matrix with 1 beside a diagonal of 2 are 2 + 2·cos(k·π/5).
    let unit = libm::scalbn(1.0, libm::ilogb(float(T::largest())) - 3);
    let a = Grid::from_fn(4, 4, |i, j| [0.0, 0.0, 1.0 / unit, 2.0, unit, 0.0, 0.0][3 + j - i]);
    let truth = [1.0, 2.0, 3.0, 4.0].map(|k| (2.0 + 2.0 * (k * TAU / 10.0).cos(), 0.0));
    assert_values(results::<T, 4>(&a), &truth, 16.0 * eps::<T>());
    similar_matrices_have_the_same_values(Format::of::<T>(), results::<T, 4>);
}

fn similar_matrices_have_the_same_values(format: Format, call: Call) {
    check(20, move |source| {
        for plant in plants(source) {
            let (a, _, other) = format.similar_pair(source, &plant);
            let [re, im] = call(&a).unwrap().values;
            let truth: Vec<_> = (0..4).map(|k| (re.at(k, 0), im.at(k, 0))).collect();
            let size = if format.is_fixed { 1.5 } else { 64.0 * re.norm().hypot(im.norm()) };
            assert_values(call(&other), &truth, size * format.eps);
        }
    });
}

#[test]
fn a_stable_plant_in_mixed_units_is_stable() {
    let a: Square<f32, 3> =
        matrix([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [-1e7, -10007000.0, -7001.0]]);
    for (value, truth) in a.eigen().unwrap().values().into_iter().zip([-5000.0, -2000.0, -1.0]) {
        assert!((value.re / truth - 1.0).abs() < 1e-3 && value.im == 0.0, "{value}");
    }
}

fn a_value_that_does_not_fit_is_overflow<T: Real>() {
    let big = T::largest() * T::lit(0.75);
    let a = Square::<T, 2>::from_rows([[big, big], [big, big]]);
    assert_eq!(
        [a.eigenvalues().err(), a.eigen().err(), a.schur().err()],
        [Some(Error::Overflow); 3]
    );
    // These values fit, though their squares and the matrix's norm do not.
    let spiral = Square::<T, 2>::from_rows([[big, -big], [big, big]]).eigenvalues().unwrap();
    assert!((float(spiral[1].im) / float(big) - 1.0).abs() <= 2.0 * eps::<T>());
    assert_eq!(spiral[1].re, big);
}

for_every_scalar!(
    hard_matrices_converge_with_a_small_backward_error,
    a_cyclic_permutation_has_the_roots_of_one,
    a_companion_matrix_has_the_roots_of_its_polynomial,
    a_reordered_jordan_block_has_its_value_exactly,
    the_units_of_the_states_do_not_matter,
    a_value_that_does_not_fit_is_overflow,
);

#[test]
fn the_values_agree_with_nalgebra() {
    check(20, |source| {
        let a = dense(source, 8, 8);
        let theirs = nalgebra::DMatrix::from_fn(8, 8, |i, j| a.at(i, j)).complex_eigenvalues();
        let truth: Vec<_> = theirs.iter().map(|value| (value.re, value.im)).collect();
        assert_values(results::<f64, 8>(&a), &truth, 1e-12);
    });
}

#[test]
fn a_repeated_value_with_enough_vectors_gets_independent_ones() {
    let a: Square<f64, 3> = matrix([[2.0, 1.0, 1.0], [1.0, 2.0, 1.0], [1.0, 1.0, 2.0]]);
    let vectors = a.eigen().unwrap().vectors().map(|vector| vector.map(|entry| entry.re));
    assert!(Square::from_rows(vectors).determinant().abs() > 0.1);
}

#[test]
fn a_block_may_hold_a_zero_a_one_and_a_subnormal_number() {
    let (format, small) = (Format::of::<f32>(), 1.8293092e-10);
    let rows = [
        [0.0, small, 1.0, 0.0],
        [0.0, -1.0, 1.0, 0.0],
        [-small * small, 1.0, 0.0, -small * small],
        [-1.0, small, small, 0.0],
    ];
    let a = format.round(&Grid::from_fn(4, 4, |i, j| rows[i][j]));
    let errors = measure(format, &a, &results::<f32, 4>(&a).unwrap());
    assert!(errors.iter().all(|&error| error <= 4.0), "{errors:?}");
}

#[test]
fn the_layouts_give_the_same_bits() {
    fn all<L: laymat::Layout>(a: laymat::Matrix2<f64, L>) -> String {
        let (schur, (upper, turn), polar) =
            (a.schur().unwrap(), a.rq().unwrap(), a.polar().unwrap());
        let root = (a * a.transpose()).ldlt().unwrap().root();
        let (exp, inverse) = (a.exp().unwrap(), a.pseudo_inverse().unwrap());
        let matrices = [
            schur.q(),
            schur.t(),
            upper,
            turn,
            polar.0,
            polar.1,
            root,
            exp,
            inverse,
            a.nearest_rotation().unwrap(),
        ];
        format!(
            "{:?} {:?} {:?}",
            a.eigen(),
            a.least_squares(a.row(0)),
            matrices.map(|m| m.to_rows())
        )
    }
    check(5, |source| {
        let a: Square<f64, 2> = source.matrix(2.0);
        assert_eq!(all(a), all::<laymat::ColumnMajor>(laymat::Matrix::from_rows(a.to_rows())));
    });
}

#[test]
fn nan_or_infinity_is_not_finite() {
    for bad in [f64::NAN, f64::INFINITY] {
        let a = Square::<f64, 2>::from_rows([[1.0, bad], [0.0, 2.0]]);
        let errors = [
            a.eigenvalues().err(),
            a.eigen().err(),
            a.schur().err(),
            a.exp().err(),
            a.ldlt().err(),
            a.rq().err(),
            a.polar().err(),
            a.singular_values().err(),
        ];
        assert_eq!(errors, [Some(Error::NotFinite); 8]);
    }
}

#[test]
fn a_huge_state_apart_does_not_turn_the_vectors_of_the_others() {
    let a: Square<f32, 3> = matrix([[1e15, 0.0, 0.0], [0.0, 1.0, 1.0], [0.0, 0.0, 2.0]]);
    let vector = a.eigen().unwrap().vectors()[1];
    assert!((vector[1].re / vector[2].re - 1.0).abs() < 1e-6, "{vector:?}");
}
