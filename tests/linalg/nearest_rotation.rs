//! `nearest_rotation` finds the nearest, and never a mirror.

use laymat::{Layout, Matrix, Matrix3, Real, Vector};

use crate::support::{assert_within, check, eps, for_every_scalar_and_layout, matrix, vector};

fn a_stretch_is_removed_and_a_mirror_undone_along_its_shortest_axis<T: Real, L: Layout>() {
    check(20, |source| {
        let (turn, axes) = (-source.orthogonal::<3, L>(), source.orthogonal::<3, L>());
        let stretch = vector([3.0, 2.0, source.pick(&[1.0, 0.0, -1.0])]);
        let a = (turn * axes * Matrix::from_diagonal(stretch) * axes.transpose()).map(T::lit);
        assert_within!(a.nearest_rotation().unwrap(), turn, 24.0 * eps::<T>());
    });
}

fn any_matrix_gives_a_proper_rotation<T: Real, L: Layout>() {
    fn assert_proper<T: Real, const N: usize, L: Layout>(a: Matrix<T, N, N, L>) {
        let rotation = a.nearest_rotation().unwrap().cast::<f64>().unwrap();
        let identity = Matrix::<f64, N, N, L>::identity();
        assert_within!(rotation.transpose() * rotation, identity, 8.0 * N as f64 * eps::<T>());
        assert!(rotation.determinant() > 0.99, "{a:?}");
    }
    assert_proper(matrix::<T, 1, 1, L>([[-2.0]]));
    assert_proper(matrix::<T, 2, 2, L>([[0.0, 1.0], [1.0, 0.0]]));
    assert_proper(-Matrix3::<T, L>::identity());
    assert_proper(Matrix3::<T, L>::zeros());
    check(30, |source| {
        assert_proper(Matrix3::<T, L>::from_fn(|_, _| T::lit(source.pick(&[-1.0, 0.0, 0.0, 1.0]))));
        let (v, w): (Vector<T, 3>, _) = (source.vector(1.0), source.vector(1.0));
        assert_proper(Matrix3::<T, L>::from_outer(v, w));
        assert_proper(source.matrix::<T, 5, 5, L>(1.0));
    });
}

for_every_scalar_and_layout!(
    a_stretch_is_removed_and_a_mirror_undone_along_its_shortest_axis,
    any_matrix_gives_a_proper_rotation,
);
