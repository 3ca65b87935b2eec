//! The rank and the pseudo-inverse.

use laymat::{Error, Layout, Matrix, Real, RowMajor, Vector};
use nalgebra::DMatrix;

use crate::support::{
    assert_within, check, eps, float, for_every_scalar_in_one_layout, is_fixed, matrix, vector,
};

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
        for (units, rank) in [(4.0, 1), (5.0, 2)] {
            let a: Matrix<T, 4, 3, L> =
                matrix([[0.0, largest, 0.0], [units * unit, 0.0, 0.0], [0.0; 3], [0.0; 3]]);
            assert_eq!(a.rank(), Ok(rank));
        }
    }
}

fn a_tolerance_drops_the_values_up_to_its_share_of_the_largest<T: Real, L: Layout>() {
    check(3, |source| {
        let values = Matrix::<f64, 4, 3, L>::from_fn(|i, j| f64::from(i == j) * [8.0, 2.0, 0.5][j]);
        let a = (source.orthogonal::<4, L>() * values * source.orthogonal::<3, L>()).map(T::lit);
        for (tolerance, rank) in [(-1.0, 3), (0.0, 3), (0.05, 3), (0.07, 2), (0.3, 1), (1.0, 0)] {
            assert_eq!(a.rank_with(T::lit(tolerance)), Ok(rank));
            let peer = DMatrix::from_fn(4, 3, |i, j| float(a[(i, j)]));
            let peer = peer.pseudo_inverse(f64::max(8.001 * tolerance, 0.0)).unwrap();
            let peer = Matrix::<f64, 3, 4, L>::from_fn(|i, j| peer[(i, j)]);
            // The condition number is 16, and the peer has its own error.
            let bound = if is_fixed::<T>() { 0.51 } else { 64.0 } * eps::<T>() + 1e-13;
            assert_within!(a.pseudo_inverse_with(T::lit(tolerance)).unwrap(), peer, bound);
        }
    });
}

for_every_scalar_in_one_layout!(
    rank_and_pseudo_inverse_are_those_that_the_matrix_was_made_with,
    rank_counts_values_above_the_longer_side_times_eps,
    a_tolerance_drops_the_values_up_to_its_share_of_the_largest,
);

#[test]
fn a_tolerance_never_counts_a_zero_and_must_be_finite() {
    let a = Matrix::<f32, 4, 3, RowMajor>::from_outer(Vector::unit(1), vector([0.0, 0.0, 2.0]));
    assert_eq!(a.rank_with(-1.0), Ok(1));
    assert_eq!(a.pseudo_inverse_with(0.0), Ok(a.transpose() / 4.0));
    assert_eq!(a.rank_with(f32::NAN), Err(Error::NotFinite));
    assert_eq!(a.pseudo_inverse_with(f32::INFINITY), Err(Error::NotFinite));
}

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
