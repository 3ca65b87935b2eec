//! Rank, least squares and the pseudo-inverse.

use laymat::{Error, Layout, Matrix, Matrix2, Real, RowMajor, Vector};

use crate::support::{
    assert_within, check, eps, for_every_scalar_and_layout, is_fixed, matrix, vector,
};

fn least_squares_fits_a_line<T: Real, L: Layout>() {
    let a: Matrix<T, 4, 2, L> = matrix([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 4.0]]);
    let x = a.least_squares(vector([6.0, 5.0, 7.0, 10.0])).unwrap();
    assert_within!(x, vector::<f64, 2>([3.5, 1.4]), 32.0 * eps::<T>());
}

fn of_many_solutions_the_shortest_is_chosen<T: Real, L: Layout>() {
    let wide: Matrix<T, 1, 3, L> = matrix([[1.0, 2.0, -2.0]]);
    let x = wide.least_squares(vector([18.0])).unwrap();
    assert_within!(x, vector::<f64, 3>([2.0, 4.0, -4.0]), 16.0 * eps::<T>());

    let twins: Matrix<T, 3, 2, L> = matrix([[1.0, 1.0], [2.0, 2.0], [0.0, 0.0]]);
    let x = twins.least_squares(vector([2.0, 4.0, 9.0])).unwrap();
    assert_within!(x, vector::<f64, 2>([1.0, 1.0]), 8.0 * eps::<T>());
    assert_eq!(Matrix2::<T, L>::zeros().least_squares(vector([1.0, 2.0])), Ok(Vector::zeros()));
}

fn rank_and_pseudo_inverse_are_those_that_the_matrix_was_made_with<T: Real, L: Layout>() {
    check(20, |source| {
        // Orthonormal columns of halves, so that every product is exact.
        let signs = [[1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -1.0], [1.0, -1.0, -1.0]];
        let u = matrix::<f64, 4, 3, L>(signs) * 0.5;
        let v =
            Matrix::<f64, 5, 3, L>::from_fn(|i, j| if i == 0 { 0.0 } else { u[(i % 4, 2 - j)] });
        let values = Vector::<f64, 3>::from_fn(|_| source.pick(&[0.0, 0.5, 1.0, -1.5, 2.0]));
        let inverted = values.map(|x| if x == 0.0 { 0.0 } else { 1.0 / x });
        let a = (u * Matrix::from_diagonal(values) * v.transpose()).map(T::lit);
        let truth = v * Matrix::from_diagonal(inverted) * u.transpose();

        let rank = values.as_slice().iter().filter(|&&x| x != 0.0).count();
        assert_eq!((a.rank(), a.transpose().rank()), (Ok(rank), Ok(rank)));
        let bound = if is_fixed::<T>() { 0.51 } else { 16.0 } * eps::<T>();
        assert_within!(a.pseudo_inverse().unwrap(), truth, bound);
        assert_within!(a.transpose().pseudo_inverse().unwrap(), truth.transpose(), bound);
        let b: Vector<T, 4> = source.vector(1.0);
        assert_within!(a.least_squares(b).unwrap(), truth * b.cast().unwrap(), bound);
    });
}

fn rank_counts_values_above_the_longer_side_times_eps<T: Real, L: Layout>() {
    for largest in [0.25, 1.0, 512.0] {
        let unit = eps::<T>() * if is_fixed::<T>() { 1.0 } else { largest };
        for (units, rank) in [(3.0, 1), (4.0, 2)] {
            let a: Matrix<T, 3, 2, L> = matrix([[0.0, largest], [units * unit, 0.0], [0.0, 0.0]]);
            assert_eq!((a.rank(), a.transpose().rank()), (Ok(rank), Ok(rank)));
        }
    }
}

for_every_scalar_and_layout!(
    least_squares_fits_a_line,
    of_many_solutions_the_shortest_is_chosen,
    rank_and_pseudo_inverse_are_those_that_the_matrix_was_made_with,
    rank_counts_values_above_the_longer_side_times_eps,
);

#[test]
fn floats_work_near_both_ends_of_their_range() {
    let rows = [[1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 4.0]];
    let inverse = matrix::<f64, 2, 4, RowMajor>([[1.0, 0.5, 0.0, -0.5], [-0.3, -0.1, 0.1, 0.3]]);
    for exponent in [-149, -120, -70, 0, 70, 124] {
        let scale = 2_f64.powi(exponent) as f32;
        let a = matrix::<f32, 4, 2, RowMajor>(rows) * scale;
        assert_eq!(a.rank(), Ok(2));
        let x = a.least_squares(vector([6.0, 5.0, 7.0, 10.0]) * scale).unwrap();
        assert_within!(x, vector::<f64, 2>([3.5, 1.4]), 32.0 * eps::<f32>());
        match exponent {
            -149 => assert_eq!(a.pseudo_inverse(), Err(Error::Overflow)),
            _ => assert_within!(a.pseudo_inverse().unwrap() * scale, inverse, 16.0 * eps::<f32>()),
        }
    }
}
