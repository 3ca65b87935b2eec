//! The polar decomposition, and the nearest rotation, which is never a mirror.

use laymat::{Matrix, Matrix3, Real, RowMajor, Vector};

use crate::inputs::{Format, dense, square};
use crate::qr::survey;
use crate::support::{assert_within, check, eps, for_every_scalar, matrix, vector};
use crate::survey::grid::Grid;

/// The errors of the product, of orthogonality, and of the stretch's values against the singular ones.
fn errors<T: Real, const R: usize>(format: Format, a: &Grid) -> [f64; 3] {
    let matrix = Matrix::<T, R, 3, RowMajor>::from_row_major_slice(&a.to_scalars()).unwrap();
    let (turn, stretch) = matrix.polar().unwrap();
    assert_eq!(stretch, stretch.transpose());
    let axes = Grid::of_vector(stretch.symmetric_eigen().unwrap().values);
    let values = Grid::of_vector(matrix.singular_values().unwrap());
    let (shift, descending) = (a.shift_to_one(), axes.map(|k, _, _| axes.at(2 - k, 0)));
    [
        format.product_error(a, |shift| Grid::of(turn).times(&Grid::of(stretch).shifted(shift))),
        format.orthogonality_error(&Grid::of(turn).transpose()),
        values.shifted(shift).gap(&descending.shifted(shift)) / format.unit(a, shift),
    ]
}

fn the_factors_have_their_form_and_multiply_back<T: Real>() {
    survey(Format::of::<T>(), "polar", [errors::<T, 2>, errors::<T, 3>]);
}

fn a_stretch_is_removed_and_a_mirror_undone_along_its_shortest_axis<T: Real>() {
    check(20, |source| {
        let (turn, axes) =
            (-source.orthogonal::<3, RowMajor>(), source.orthogonal::<3, RowMajor>());
        let stretch = vector([3.0, 2.0, source.pick(&[1.0, 0.0, -1.0])]);
        let a = (turn * axes * Matrix::from_diagonal(stretch) * axes.transpose()).map(T::lit);
        assert_within!(a.nearest_rotation().unwrap(), turn, 24.0 * eps::<T>());
    });
}

fn assert_proper<T: Real, const N: usize>(a: Matrix<T, N, N, RowMajor>) {
    let rotation = a.nearest_rotation().unwrap().cast::<f64>().unwrap();
    let identity = Matrix::<f64, N, N, RowMajor>::identity();
    assert_within!(rotation.transpose() * rotation, identity, 8.0 * N as f64 * eps::<T>());
    assert!(rotation.determinant() > 0.99, "{a:?}");
}

fn any_matrix_gives_a_proper_rotation<T: Real>() {
    assert_proper(-Matrix3::<T, RowMajor>::identity());
    assert_proper(Matrix3::<T, RowMajor>::zeros());
    check(30, |source| {
        assert_proper(Matrix3::<T, RowMajor>::from_fn(|_, _| {
            T::lit(source.pick(&[-1.0, 0.0, 0.0, 1.0]))
        }));
        let (v, w): (Vector<T, 3>, _) = (source.vector(1.0), source.vector(1.0));
        assert_proper(Matrix3::<T, RowMajor>::from_outer(v, w));
        assert_proper(source.matrix::<T, 5, 5, RowMajor>(1.0));
    });
}

for_every_scalar!(
    the_factors_have_their_form_and_multiply_back,
    a_stretch_is_removed_and_a_mirror_undone_along_its_shortest_axis,
    any_matrix_gives_a_proper_rotation,
);

#[test]
fn the_smallest_mirrors_become_rotations() {
    assert_proper(matrix::<f64, 1, 1, RowMajor>([[-2.0]]));
    assert_proper(matrix::<f64, 2, 2, RowMajor>([[0.0, 1.0], [1.0, 0.0]]));
}

#[test]
fn it_agrees_with_nalgebra() {
    check(10, |source| {
        let a = dense(source, 3, 3);
        let (ours, theirs) =
            (square::<f64, 3>(&a), nalgebra::DMatrix::from_fn(3, 3, |i, j| a.at(i, j)));
        assert_within!(ours.polar().unwrap().0, theirs.clone().polar().1.transpose(), 1e-9);
        let (tall, their_tall) = (ours.block::<3, 2>(0, 0), theirs.columns(0, 2).into_owned());
        assert_within!(tall.polar().unwrap().0, their_tall.polar().1.transpose(), 1e-9);
    });
}
