//! `rq`, `polar`, `singular_values`, and solving with `Qr`.

use laymat::{Error, Matrix, Real, RowMajor, Vector};

use crate::inputs::{Format, Square, Worst, dense, hard_matrices, square};
use crate::support::{assert_within, check, eps, float, for_every_scalar, matrix, vector};
use crate::survey::grid::Grid;

/// The two factors of `rq`, those of `polar`, the stretch's eigenvalues, and the singular values.
fn factors<T: Real, const R: usize, const C: usize>(a: &Grid) -> [Grid; 6] {
    let a = Matrix::<T, R, C, RowMajor>::from_row_major_slice(&a.to_scalars()).unwrap();
    let ((upper, rows), (turn, stretch)) = (a.rq().unwrap(), a.polar().unwrap());
    let values = [stretch.symmetric_eigen().unwrap().values, a.singular_values().unwrap()];
    let [axes, values] = values.map(Grid::of_vector);
    [Grid::of(upper), Grid::of(rows), Grid::of(turn), Grid::of(stretch), axes, values]
}

/// The product and orthogonality errors of `rq` and of `polar`, and the singular values' error.
fn measure(format: Format, a: &Grid, factors: [Grid; 6]) -> [f64; 5] {
    let [upper, orthogonal, turn, stretch, axes, values] = factors;
    assert!(upper.all(|i, j, x| if i == j { x >= 0.0 } else { i < j || x == 0.0 }));
    assert_eq!(stretch.bits(), stretch.transpose().bits());
    let (shift, descending) = (a.shift_to_one(), axes.map(|k, _, _| axes.at(2 - k, 0)));
    [
        format.product_error(a, |shift| upper.shifted(shift).times(&orthogonal)),
        format.orthogonality_error(&orthogonal.transpose()),
        format.product_error(a, |shift| turn.times(&stretch.shifted(shift))),
        format.orthogonality_error(&turn.transpose()),
        values.shifted(shift).gap(&descending.shifted(shift)) / format.unit(a, shift),
    ]
}

type Call = fn(&Grid) -> [Grid; 6];

fn survey(format: Format, calls: [(usize, Call); 2]) {
    let worst = Worst::new();
    for (rows, call) in calls {
        worst.check(2, move |source| {
            let matrices = hard_matrices(source, format, 3).into_iter();
            let inputs =
                matrices.map(|a| format.anywhere(source, &a.first_columns(rows).transpose()));
            inputs.map(|a| measure(format, &a, call(&a))).collect()
        });
    }
    format.assert_bounded("rq, polar, singular_values", &worst, [4.0, 1.0]);
}

fn the_factors_have_their_form_and_multiply_back<T: Real>() {
    survey(Format::of::<T>(), [(3, factors::<T, 3, 3>), (2, factors::<T, 2, 3>)]);
}

fn qr_solves_square_and_tall_systems<T: Real>() {
    let a: Square<T, 3> = matrix([[0.0, 2.0, 1.0], [1.0, 1.0, 0.0], [3.0, 0.0, 1.0]]);
    let (qr, x) = (a.qr().unwrap(), vector::<T, 3>([1.0, -2.0, 0.5]));
    let residual = (a * qr.solve(a * x).unwrap()).distance(a * x);
    assert!(float(residual) <= 3.0 * float(a.norm() * x.length()) * eps::<T>());
    assert_within!(qr.inverse().unwrap() * a, Square::<T, 3>::identity(), 8.0 * eps::<T>());
    assert_eq!(qr.determinant(), T::lit(-5.0));

    let line = matrix::<T, 3, 2, RowMajor>([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]).qr().unwrap();
    assert_within!(line.solve(vector([1.0, 3.0, 2.0])).unwrap(), [1.5, 0.5], 8.0 * eps::<T>());
}

fn qr_refuses_what_is_singular<T: Real>() {
    let a: Square<T, 3> = matrix([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]);
    let (qr, b) = (a.qr().unwrap(), Vector::unit(0));
    assert_eq!([qr.solve(b).err(), qr.inverse().err()], [Some(Error::Singular); 2]);
    let tall = matrix::<T, 3, 2, RowMajor>([[1.0, 3.0], [2.0, 6.0], [5.0, 15.0]]);
    assert_eq!(tall.qr().unwrap().solve(b), Err(Error::Singular));
}

for_every_scalar!(
    the_factors_have_their_form_and_multiply_back,
    qr_solves_square_and_tall_systems,
    qr_refuses_what_is_singular,
);

#[test]
fn they_agree_with_nalgebra() {
    check(10, |source| {
        let a = dense(source, 3, 3);
        let (ours, theirs) =
            (square::<f64, 3>(&a), nalgebra::DMatrix::from_fn(3, 3, |i, j| a.at(i, j)));
        assert_within!(ours.singular_values().unwrap(), theirs.singular_values(), 1e-12);
        assert_within!(ours.polar().unwrap().0, theirs.clone().polar().1.transpose(), 1e-9);
        let (tall, their_tall) = (ours.block::<3, 2>(0, 0), theirs.columns(0, 2).into_owned());
        assert_within!(tall.polar().unwrap().0, their_tall.polar().1.transpose(), 1e-9);
        let x = theirs.qr().solve(&nalgebra::DVector::from_element(3, 1.0)).unwrap();
        assert_within!(ours.qr().unwrap().solve(Vector::splat(1.0)).unwrap(), x, 1e-11 * x.norm());
    });
}

#[test]
fn a_larger_graded_matrix_keeps_its_small_eigenvalues() {
    // The values of `D·B·D` tend to the pivots of `B`, (k + 2)/(k + 1), times the squares in `D`.
    let size = |k: usize| 1e-9_f64.powi(k as i32);
    let entry = |i: usize, j| [2.0, 1.0, 0.0][i.abs_diff(j).min(2)] * size(i) * size(j);
    let a = Square::<f64, 6>::from_fn(|i, j| entry(i * 5 % 6, j * 5 % 6));
    let values = a.symmetric_eigen().unwrap().values;
    for k in 0..6 {
        let truth = (k + 2) as f64 / (k + 1) as f64 * size(k) * size(k);
        assert!((values[5 - k] / truth - 1.0).abs() < 1e-14, "{values:?}");
    }
}

#[cfg(feature = "fixed")]
#[test]
fn the_vectors_of_close_values_are_still_the_nearest_step() {
    use fixed::types::I16F16;
    // The values are 30000 ± √5 steps, and the vectors those of [1 2; 2 -1].
    let step = eps::<I16F16>();
    let a: Square<I16F16, 3> = matrix([
        [30000.0 + step, 2.0 * step, 0.0],
        [2.0 * step, 30000.0 - step, 0.0],
        [0.0, 0.0, 1.0],
    ]);
    let (sin, cos) = (2_f64.atan() / 2.0).sin_cos();
    for vector in [a.svd().unwrap().v.column(0), a.symmetric_eigen().unwrap().vectors.column(2)] {
        assert_within!(vector.abs(), [cos, sin, 0.0], 0.501 * step);
    }
}
