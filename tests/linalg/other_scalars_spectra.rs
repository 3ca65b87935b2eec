//! Half floats and dual numbers.

use autodiff::F1;
use half::f16;
use laymat::{AnyFloat, LeastSquares, Real};

use crate::inputs::Square;
use crate::support::{assert_within, check, matrix, vector};

fn results<T: Real>(a: Square<T, 3>) -> Vec<T> {
    let (b, eigen) = (vector::<T, 3>([1.0, 2.0, -0.5]), a.eigen().unwrap());
    let fit: LeastSquares<T, 3> =
        [(b, b.y), (a.row(0), b.x), (a.row(1), b.y), (a.row(2), b.z)].into_iter().collect();
    let (upper, turn) = a.rq().unwrap();
    let matrices = [(a * T::lit(0.25)).exp().unwrap(), upper, turn, a.polar().unwrap().1];
    let solution = (a * a.transpose()).ldlt().unwrap().solve(b).unwrap();
    let vectors = [solution, fit.solve().unwrap(), a.singular_values().unwrap()];
    let complex = [a.eigenvalues().unwrap()].into_iter().chain(eigen.vectors()).flatten();
    let mut all: Vec<T> = complex.flat_map(|z| [z.re, z.im]).collect();
    matrices.iter().for_each(|m| all.extend(m.as_slice()));
    vectors.iter().for_each(|v| all.extend(v.as_slice()));
    all
}

const SPIRAL: [[f64; 3]; 3] = [[1.0, -2.0, 0.5], [1.5, 1.25, 0.25], [-0.5, 0.25, 3.0]];
const TRIANGULAR: [[f64; 3]; 3] = [[1.0, 0.5, -0.25], [0.0, 2.0, 0.75], [0.0, 0.0, 3.5]];

#[test]
fn half_floats_agree_with_doubles() {
    // Eight eps, of values up to four.
    let truth = results::<f64>(matrix(SPIRAL));
    assert_within!(results::<AnyFloat<f16>>(matrix(SPIRAL)), truth, 32.0 / 1024.0);
}

#[test]
fn dual_numbers_carry_derivatives_through_entries_that_are_zero() {
    let direction: Square<f64, 3> = matrix([[0.3, 1.0, -2.0], [0.6, 0.5, 0.7], [-1.0, 0.9, 1.0]]);
    for at in [SPIRAL, TRIANGULAR].map(matrix::<f64, 3, 3, _>) {
        let dual = Square::from_fn(|i, j| AnyFloat(F1::new(at[(i, j)], direction[(i, j)])));
        let found: Vec<f64> = results(dual).iter().map(|x| x.0.dx).collect();
        let [ahead, behind] = [1e-6, -1e-6].map(|step| results(at + direction * step));
        let slopes: Vec<f64> = ahead.iter().zip(behind).map(|(a, b)| (a - b) / 2e-6).collect();
        assert_within!(found, slopes, 1e-7);
    }
}

/// The calls that have a derivative where values repeat, or vanish.
fn smooth_results<T: Real>(a: Square<T, 3>) -> Vec<T> {
    let (b, identity) = (vector::<T, 3>([1.0, 2.0, -0.5]), Square::identity());
    let ((turn, stretch), (upper, rows)) = (a.polar().unwrap(), a.rq().unwrap());
    let (change, ldlt) = (a - identity, (a * a.transpose()).ldlt().unwrap());
    let fit: LeastSquares<T, 3> = (0..11).map(|k| (a.row(k % 3), T::lit(k as f64))).collect();
    let wide = a.block::<2, 3>(0, 0);
    let matrices = [
        change.exp().unwrap(),
        (change + Square::from_fn(|i, j| T::lit(f64::from(j == i + 1)))).exp().unwrap(),
        (change * T::lit(40.0) - identity * T::lit(40.0)).exp().unwrap(),
        turn,
        stretch,
        a.nearest_rotation().unwrap(),
        upper,
        rows,
        ldlt.root(),
        a.pseudo_inverse().unwrap(),
        wide.pseudo_inverse().unwrap() * wide.polar().unwrap().0,
        fit.covariance().unwrap(),
    ];
    let vectors = [a.least_squares(b), ldlt.solve(b), fit.solve(), wide.least_squares(wide * b)]
        .map(Result::unwrap);
    let entries = matrices.iter().flat_map(Square::as_slice);
    entries.chain(vectors.iter().flat_map(|v| v.as_slice())).copied().collect()
}

#[test]
fn dual_numbers_carry_derivatives_at_the_identity_and_at_rotations() {
    check(20, |source| {
        let direction: Square<f64, 3> = source.matrix(1.0);
        let stretched = Square::from_diagonal(vector([1.0, 0.5, 1.0]));
        for at in [Square::identity(), stretched, -source.orthogonal::<3, _>()] {
            let dual = Square::from_fn(|i, j| AnyFloat(F1::new(at[(i, j)], direction[(i, j)])));
            let found: Vec<f64> = smooth_results(dual).iter().map(|x| x.0.dx).collect();
            let [ahead, behind] = [1e-6, -1e-6].map(|step| smooth_results(at + direction * step));
            let slopes: Vec<f64> = ahead.iter().zip(behind).map(|(a, b)| (a - b) / 2e-6).collect();
            assert_within!(found, slopes, 1e-6);
        }
    });
}

#[test]
fn a_larger_symmetric_matrix_of_dual_numbers_turns_its_vectors() {
    // Coupling the values 0 and 4 turns each vector toward the other, at a quarter of the rate.
    let entry =
        |i: usize, j: usize| F1::new(f64::from(i == j) * i as f64, f64::from(i.abs_diff(j) == 4));
    let vectors =
        Square::<_, 5>::from_fn(|i, j| AnyFloat(entry(i, j))).symmetric_eigen().unwrap().vectors;
    assert_eq!([vectors[(0, 4)].0.dx, vectors[(4, 0)].0.dx], [0.25, -0.25]);
}
