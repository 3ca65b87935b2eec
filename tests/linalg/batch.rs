//! Each item of a batch has the bits, or the error, of the single call.

use std::fmt::Debug;

use laymat::{ColumnMajor, Error, Layout, Matrix, Matrix2, Real, RowMajor, Vector, Vector2, batch};

use crate::support::{Source, cases, check, eps, float, for_every_scalar_in_one_layout};

for_every_scalar_in_one_layout!(decompositions_of_3x3_match, solutions_of_6x6_match);

mod other_shapes_match {
    use super::*;
    cases!(other_shapes_match: f32_column_major<f32, ColumnMajor>);
}

mod the_largest_in_lanes_match {
    use super::*;
    cases!(the_largest_in_lanes_match: f64_row_major<f64, RowMajor>);
}

/// Every length around one, two and three groups of eight.
const LENGTHS: std::ops::RangeInclusive<usize> = 0..=25;

/// Mostly an easy matrix, and otherwise one that converges at once, slowly, or not on the quick path.
fn any_matrix<T: Real, const R: usize, const C: usize, L: Layout>(
    source: &mut Source,
) -> Matrix<T, R, C, L> {
    let mut m = source.matrix::<f64, R, C, L>(1.0);
    let (largest, eps) = (float(T::largest()), eps::<T>());
    let place = (source.below(R), source.below(C));
    match source.below(24) {
        0 => m = m.map(|entry| (entry * 1.5).round()),
        1 => m = Matrix::from_fn(|i, j| if i == j { m[(i, j)] } else { -0.0 }),
        2 => m = Matrix::from_fn(|i, j| f64::from(i == j) + m[(i, j)] * eps * 4.0),
        3 => m = Matrix::from_fn(|i, j| m[(i, j)] * eps.powf((i + j) as f64 / 2.0)),
        4 => m = Matrix::from_outer(m.column(0), m.row(0)),
        5 => m.set_column(place.1, Vector::zeros()),
        6 => m *= source.pick(&[0.0, largest, 1.0 / largest, 16.0 / largest]),
        7 => m *= largest.powf(source.between(-1.0, 1.0)),
        8 => m[place] = source.pick(&[f64::NAN, f64::INFINITY, largest, 1.0 / largest]),
        9 => m = m.map(|entry| entry * largest.powf(source.between(-0.5, 0.0))),
        _ => {}
    }
    m.map(T::lit)
}

/// Its lower triangle, mirrored. A few are then made lopsided, by rounding or by much more.
fn nearly_symmetric<T: Real, const N: usize, L: Layout>(
    m: Matrix<T, N, N, L>,
    source: &mut Source,
) -> Matrix<T, N, N, L> {
    let skew = source.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, 1.0 - 4.0 * eps::<T>(), 0.99, 0.5]);
    Matrix::from_fn(|i, j| if i >= j { m[(i, j)] } else { T::lit(float(m[(j, i)]) * skew) })
}

/// Mostly positive definite, at any distance from singular and in any units.
fn any_system<T: Real, const N: usize, L: Layout>(
    source: &mut Source,
) -> (Matrix<T, N, N, L>, Vector<T, N>) {
    let root = any_matrix::<T, N, N, L>(source).map(float);
    let margin = source.pick(&[1.0, 1.0, 0.0, eps::<T>() * 100.0]);
    let mut a = root.mul_transpose(&root) + Matrix::identity() * margin;
    a *= source.pick(&[1.0, 1.0, 1.0, 1.0, 1.0, -1.0, 8.0 / float(T::largest())]);
    (nearly_symmetric(a.map(T::lit), source), any_matrix::<T, N, 1, L>(source).column(0))
}

/// Debug text differs whenever the bits do, also between the two zeros.
fn assert_same<I: Debug, A: Debug>(
    items: &[I],
    batch: impl Iterator<Item = Result<A, Error>>,
    single: impl Fn(&I) -> Result<A, Error>,
) {
    let answers = Vec::from_iter(batch);
    assert_eq!(answers.len(), items.len());
    for (item, answer) in items.iter().zip(answers) {
        assert_eq!(format!("{answer:?}"), format!("{:?}", single(item)), "{item:?}");
    }
}

fn at_every_length<I: 'static>(draw: fn(&mut Source) -> I, law: fn(&[I])) {
    check(4, move |source| {
        for length in LENGTHS {
            law(&Vec::from_iter((0..length).map(|_| draw(source))));
        }
    });
}

fn eigen_matches<T: Real, const N: usize, L: Layout>() {
    at_every_length(
        |source| nearly_symmetric(any_matrix::<T, N, N, L>(source), source),
        |all| assert_same(all, batch::symmetric_eigen(all), Matrix::symmetric_eigen),
    );
}

fn svd_and_polar_match<T: Real, const R: usize, const C: usize, L: Layout>() {
    at_every_length(any_matrix::<T, R, C, L>, |all| {
        assert_same(all, batch::svd(all), Matrix::svd);
        assert_same(all, batch::polar(all), Matrix::polar);
    });
}

fn rotations_match<T: Real, const N: usize, L: Layout>() {
    at_every_length(any_matrix::<T, N, N, L>, |all| {
        assert_same(all, batch::nearest_rotation(all), Matrix::nearest_rotation);
    });
}

fn solutions_match<T: Real, const N: usize, L: Layout>() {
    at_every_length(any_system::<T, N, L>, |all| {
        assert_same(all, batch::cholesky_solve(all), |(a, b)| a.cholesky()?.solve(*b));
    });
}

fn decompositions_of_3x3_match<T: Real, L: Layout>() {
    eigen_matches::<T, 3, L>();
    svd_and_polar_match::<T, 3, 3, L>();
    rotations_match::<T, 3, L>();
}

fn solutions_of_6x6_match<T: Real, L: Layout>() {
    solutions_match::<T, 6, L>();
}

fn other_shapes_match<T: Real, L: Layout>() {
    eigen_matches::<T, 1, L>();
    eigen_matches::<T, 5, L>();
    svd_and_polar_match::<T, 2, 3, L>();
    svd_and_polar_match::<T, 4, 2, L>();
    rotations_match::<T, 2, L>();
}

fn the_largest_in_lanes_match<T: Real, L: Layout>() {
    eigen_matches::<T, 4, L>();
    svd_and_polar_match::<T, 4, 4, L>();
    solutions_match::<T, 8, L>();
}

#[test]
fn pairs_and_their_parts_may_be_owned_or_borrowed() {
    let a = [Matrix2::<f32, RowMajor>::from_rows([[4.0, 2.0], [2.0, 5.0]])];
    let (b, x) = ([Vector2::new(6.0, 7.0)], [Ok(Vector2::new(1.0, 1.0))]);
    assert!(batch::cholesky_solve(a.into_iter().zip(b)).eq(x));
    assert!(batch::cholesky_solve(a.iter().zip(&b)).eq(x));
    assert!(batch::cholesky_solve(a.iter().zip(b)).eq(x));
    assert!(batch::cholesky_solve(&[(a[0], b[0])]).eq(x));
}

#[test]
fn a_batch_knows_how_many_are_left_and_ends_where_its_items_first_do() {
    let identity = Matrix2::<f32, RowMajor>::identity();
    let mut rotations = batch::nearest_rotation([identity; 11]);
    for left in (0..=11).rev() {
        assert_eq!(rotations.size_hint(), (left, Some(left)));
        assert_eq!(rotations.next(), (left > 0).then_some(Ok(identity)));
    }
    let with_a_gap = (0..20).map_while(|k| (k != 3).then_some(identity));
    assert_eq!(batch::nearest_rotation(with_a_gap).count(), 3);
}
