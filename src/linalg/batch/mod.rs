//! Many small decompositions at once: one for each point of a cloud, particle or landmark.
//!
//! Each function takes matrices, owned or borrowed, from anything that iterates. It gives a lazy
//! iterator with one `Result` for each, in their order, which has the bits or the error of the single
//! call. So one bad matrix spoils no other, and work may be split among threads in any way.
//!
//! In `f32` and `f64`, up to 4x4 (8x8 for [`cholesky_solve`]), eight problems run side by side in
//! SIMD lanes, and the iterator reads up to seven items ahead. Other scalars and sizes go one by one.
//! Nothing is allocated.
//!
//! ```
//! # use laymat::row_major::*;
//! let covariances = [[4.0, 1.0, 0.01], [0.02, 9.0, 1.0], [f32::NAN; 3]]
//!     .map(|variances| Matrix3::from_diagonal(variances.into()));
//! // The normal of a flat patch is the direction of its least variance.
//! let normals: Vec<_> = laymat::batch::symmetric_eigen(&covariances)
//!     .map(|eigen| Ok(eigen?.vectors.column(0)))
//!     .collect();
//! assert_eq!(normals, [Ok(Vector3::Z), Ok(Vector3::X), Err(Error::NotFinite)]);
//! ```

mod group;
mod iterator;

use core::borrow::Borrow;

pub(super) use self::group::{Flags, Group};
use self::iterator::Batch;
pub(super) use self::iterator::{Answer, Answers, InLanes, Problems};
use self::sealed::System;
use super::polar::Polar;
use crate::{Error, Layout, Matrix, Real, Svd, SymmetricEigen, Vector};

/// [`Matrix::symmetric_eigen`] of each matrix.
///
/// ```
/// # use laymat::row_major::*;
/// let matrices = (1..100).map(|k| Matrix::from_rows([[2.0, 1.0], [1.0, f64::from(k)]]));
/// let one_by_one = matrices.clone().map(|m| m.symmetric_eigen());
/// assert!(laymat::batch::symmetric_eigen(matrices).eq(one_by_one));
/// ```
pub fn symmetric_eigen<T: Real, const N: usize, L: Layout>(
    matrices: impl IntoIterator<Item: Borrow<Matrix<T, N, N, L>>>,
) -> impl Iterator<Item = Result<SymmetricEigen<T, N, L>, Error>> {
    Batch::new(matrices.into_iter().map(|matrix| (matrix, Vector::<T, N>::zeros())))
}

/// [`Matrix::svd`] of each matrix.
///
/// ```
/// # use laymat::row_major::*;
/// let matrices = [Matrix::from_rows([[0.0, 2.0], [3.0, 0.0]]); 10];
/// for svd in laymat::batch::svd(&matrices) {
///     assert_eq!(svd?.singular_values, Vector2::new(3.0, 2.0));
/// }
/// # Ok::<(), Error>(())
/// ```
pub fn svd<T: Real, const R: usize, const C: usize, L: Layout>(
    matrices: impl IntoIterator<Item: Borrow<Matrix<T, R, C, L>>>,
) -> impl Iterator<Item = Result<Svd<T, R, C, L>, Error>> {
    Batch::new(matrices.into_iter().map(|matrix| (matrix, Vector::<T, R>::zeros())))
}

/// [`Matrix::polar`] of each matrix: `(orthogonal, symmetric)`.
///
/// ```
/// # use laymat::row_major::*;
/// let deformations = [Matrix::from_rows([[0.0, -3.0], [2.0, 0.0]]); 10];
/// for polar in laymat::batch::polar(&deformations) {
///     assert_eq!(polar?.1.diagonal(), Vector2::new(2.0, 3.0));
/// }
/// # Ok::<(), Error>(())
/// ```
pub fn polar<T: Real, const R: usize, const C: usize, L: Layout>(
    matrices: impl IntoIterator<Item: Borrow<Matrix<T, R, C, L>>>,
) -> impl Iterator<Item = Result<Polar<T, R, C, L>, Error>> {
    Batch::new(matrices.into_iter().map(|matrix| (matrix, Vector::<T, R>::zeros())))
}

/// [`Matrix::nearest_rotation`] of each matrix.
///
/// ```
/// # use laymat::row_major::*;
/// let stretches = [2.0, 0.5].map(|scale| Matrix3::identity() * scale);
/// let rotations: Result<Vec<_>, _> = laymat::batch::nearest_rotation(stretches).collect();
/// assert_eq!(rotations?, [Matrix3::identity(); 2]);
/// # Ok::<(), Error>(())
/// ```
pub fn nearest_rotation<T: Real, const N: usize, L: Layout>(
    matrices: impl IntoIterator<Item: Borrow<Matrix<T, N, N, L>>>,
) -> impl Iterator<Item = Result<Matrix<T, N, N, L>, Error>> {
    Batch::new(matrices.into_iter().map(|matrix| (matrix, Vector::<T, N>::zeros())))
}

/// `matrix.cholesky()?.solve(vector)` for each pair `(matrix, vector)`. A pair, and each of its parts,
/// may be owned or borrowed.
///
/// ```
/// # use laymat::row_major::*;
/// let matrices = [Matrix::from_rows([[4.0, 2.0], [2.0, 5.0]]), Matrix::zeros()];
/// let vectors = [Vector2::new(6.0, 7.0); 2];
/// let solutions: Vec<_> = laymat::batch::cholesky_solve(matrices.iter().zip(&vectors)).collect();
/// assert_eq!(solutions, [Ok(Vector2::new(1.0, 1.0)), Err(Error::NotPositiveDefinite)]);
/// ```
pub fn cholesky_solve<T: Real, const N: usize, L: Layout>(
    pairs: impl IntoIterator<Item: System<T, N, N, L>>,
) -> impl Iterator<Item = Result<Vector<T, N>, Error>> {
    Batch::new(pairs.into_iter())
}

mod sealed {
    use super::{Borrow, Layout, Matrix, Real, Vector};

    /// A pair `(matrix, vector)`, however it is held.
    #[diagnostic::on_unimplemented(message = "`{Self}` is not a pair `(matrix, vector)`")]
    pub trait System<T: Real, const R: usize, const C: usize, L: Layout> {
        fn parts(&self) -> (&Matrix<T, R, C, L>, &Vector<T, R>);
    }

    impl<T: Real, const R: usize, const C: usize, L: Layout, M, V> System<T, R, C, L> for (M, V)
    where
        M: Borrow<Matrix<T, R, C, L>>,
        V: Borrow<Vector<T, R>>,
    {
        fn parts(&self) -> (&Matrix<T, R, C, L>, &Vector<T, R>) {
            (self.0.borrow(), self.1.borrow())
        }
    }

    impl<T: Real, const R: usize, const C: usize, L: Layout, S: System<T, R, C, L>>
        System<T, R, C, L> for &S
    {
        fn parts(&self) -> (&Matrix<T, R, C, L>, &Vector<T, R>) {
            S::parts(self)
        }
    }
}
