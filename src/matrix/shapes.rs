//! Operations whose result has a shape computed from their operands'.

use super::{Const, Layout, Matrix, Minus, Plus, Times};
use crate::Scalar;

/// # Shapes
///
/// The sizes of these results are inferred, up to 128.
impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// This matrix with another to its right.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let wide = Matrix2::identity().hstack(&Matrix::from_rows([[5], [7]]));
    /// assert_eq!(wide.to_rows(), [[1, 0, 5], [0, 1, 7]]);
    /// ```
    #[inline]
    pub fn hstack<const C2: usize, const SUM: usize>(
        &self,
        right: &Matrix<T, R, C2, L>,
    ) -> Matrix<T, R, SUM, L>
    where
        Const<C>: Plus<C2, Output = Const<SUM>>,
    {
        Matrix::from_fn(|i, j| if j < C { self[(i, j)] } else { right[(i, j - C)] })
    }

    /// This matrix with another below it.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let tall = Matrix2::identity().vstack(&Matrix::from_rows([[5, 7]]));
    /// assert_eq!(tall.to_rows(), [[1, 0], [0, 1], [5, 7]]);
    /// ```
    #[inline]
    pub fn vstack<const R2: usize, const SUM: usize>(
        &self,
        below: &Matrix<T, R2, C, L>,
    ) -> Matrix<T, SUM, C, L>
    where
        Const<R>: Plus<R2, Output = Const<SUM>>,
    {
        self.transpose_flipped().hstack(&below.transpose_flipped()).transpose_flipped()
    }

    /// What remains when one row and one column are struck out.
    ///
    /// # Panics
    /// If there is no such row or column.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(m.without(0, 1).to_rows(), [[4, 6]]);
    /// ```
    #[doc(alias = "minor")]
    #[inline]
    #[track_caller]
    pub fn without<const R2: usize, const C2: usize>(
        &self,
        row: usize,
        column: usize,
    ) -> Matrix<T, R2, C2, L>
    where
        Const<R>: Minus<1, Output = Const<R2>>,
        Const<C>: Minus<1, Output = Const<C2>>,
    {
        assert!(row < R && column < C, "a {R}x{C} matrix has no row {row} or no column {column}");
        Matrix::from_fn(|i, j| self[(i + usize::from(i >= row), j + usize::from(j >= column))])
    }
}

impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// This matrix at the top left and another at the bottom right, with zeros beside them.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2]]).block_diagonal(&Matrix::from_rows([[3], [4]]));
    /// assert_eq!(m.to_rows(), [[1, 2, 0], [0, 0, 3], [0, 0, 4]]);
    /// ```
    #[doc(alias("block_diag", "blkdiag", "direct_sum"))]
    #[inline]
    pub fn block_diagonal<
        const R2: usize,
        const C2: usize,
        const ROWS: usize,
        const COLUMNS: usize,
    >(
        &self,
        other: &Matrix<T, R2, C2, L>,
    ) -> Matrix<T, ROWS, COLUMNS, L>
    where
        Const<R>: Plus<R2, Output = Const<ROWS>>,
        Const<C>: Plus<C2, Output = Const<COLUMNS>>,
    {
        let mut result = Matrix::zeros();
        result.set_block(0, 0, self);
        result.set_block(R, C, other);
        result
    }

    /// The Kronecker product: the matrix whose block `(i, j)` is `other * self[(i, j)]`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 10]]).kronecker(&Matrix::from_rows([[1, 2], [3, 4]]));
    /// assert_eq!(m.to_rows(), [[1, 2, 10, 20], [3, 4, 30, 40]]);
    /// ```
    #[doc(alias("kron", "kroneckerProduct"))]
    #[inline]
    pub fn kronecker<const R2: usize, const C2: usize, const ROWS: usize, const COLUMNS: usize>(
        &self,
        other: &Matrix<T, R2, C2, L>,
    ) -> Matrix<T, ROWS, COLUMNS, L>
    where
        Const<R>: Times<R2, Output = Const<ROWS>>,
        Const<C>: Times<C2, Output = Const<COLUMNS>>,
    {
        let mut product = Matrix::zeros();
        for i in 0..R {
            for j in 0..C {
                product.set_block(i * R2, j * C2, &(other * self[(i, j)]));
            }
        }
        product
    }
}

impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The same linear map in homogeneous coordinates: one size larger, with a one in the corner.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]).to_homogeneous();
    /// assert_eq!(m.to_rows(), [[1, 2, 0], [3, 4, 0], [0, 0, 1]]);
    /// ```
    #[doc(alias = "from_mat3")]
    #[inline]
    pub fn to_homogeneous<const M: usize>(&self) -> Matrix<T, M, M, L>
    where
        Const<N>: Plus<1, Output = Const<M>>,
    {
        let mut result = Matrix::identity();
        result.set_block(0, 0, self);
        result
    }
}
