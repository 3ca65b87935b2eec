//! `rq`, and solving with `Qr`.

use laymat::{Error, Matrix, Real, RowMajor, Vector};

use crate::inputs::{Format, Square, Worst, dense, hard_matrices, square};
use crate::support::{assert_within, check, eps, float, for_every_scalar, matrix, vector};
use crate::survey::grid::Grid;

/// The errors of the product and of orthogonality.
fn errors<T: Real, const R: usize>(format: Format, a: &Grid) -> [f64; 2] {
    let matrix = Matrix::<T, R, 3, RowMajor>::from_row_major_slice(&a.to_scalars()).unwrap();
    let (upper, orthogonal) = matrix.rq().map(|(r, q)| (Grid::of(r), Grid::of(q))).unwrap();
    assert!(upper.all(|i, j, x| if i == j { x >= 0.0 } else { i < j || x == 0.0 }));
    [
        format.product_error(a, |shift| upper.shifted(shift).times(&orthogonal)),
        format.orthogonality_error(&orthogonal.transpose()),
    ]
}

type Errors<const K: usize> = fn(Format, &Grid) -> [f64; K];

/// Bounds the errors of a call on hard 2x3 and 3x3 matrices.
pub fn survey<const K: usize>(format: Format, name: &str, calls: [Errors<K>; 2]) {
    let worst = Worst::new();
    for (rows, call) in (2..).zip(calls) {
        worst.check(2, move |source| {
            let matrices = hard_matrices(source, format, 3).into_iter();
            let inputs =
                matrices.map(|a| format.anywhere(source, &a.first_columns(rows).transpose()));
            inputs.map(|a| call(format, &a)).collect()
        });
    }
    format.assert_bounded(name, &worst, [4.0, 1.0]);
}

fn the_factors_have_their_form_and_multiply_back<T: Real>() {
    survey(Format::of::<T>(), "rq", [errors::<T, 2>, errors::<T, 3>]);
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
fn it_solves_as_nalgebra_does() {
    check(10, |source| {
        let a = dense(source, 3, 3);
        let (ours, theirs) =
            (square::<f64, 3>(&a), nalgebra::DMatrix::from_fn(3, 3, |i, j| a.at(i, j)));
        let x = theirs.qr().solve(&nalgebra::DVector::from_element(3, 1.0)).unwrap();
        assert_within!(ours.qr().unwrap().solve(Vector::splat(1.0)).unwrap(), x, 1e-11 * x.norm());
    });
}
