//! Square systems.

use crate::kernels::arrays::{from_fn, reshape};
use crate::kernels::elimination::Factors;
use crate::scalar::precision;
use crate::{Error, Layout, Matrix, Real, Vector};

/// # Square systems
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The `x` for which `self * x = b`. It leaves a smaller residual than `self.inverse()? * b`,
    /// and beyond 4x4 it is also faster.
    ///
    /// Rows and columns may be of any scale. In floating point each entry is within `8·N·eps`
    /// times the largest entry of `|A⁻¹|·(|A||x| + |b|)`. In fixed point it is rounded once.
    ///
    /// # Errors
    /// - [`Error::Singular`] for the matrices that [`inverse`](Self::inverse) calls singular.
    /// - [`Error::Overflow`] if `x` does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let b = Vector2::new(3.0, 8.0);
    /// assert_eq!(Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]).solve(b)?, Vector2::new(1.0, 1.0));
    /// assert_eq!(Matrix::from_rows([[0.1, 0.3], [0.3, 0.9]]).solve(b), Err(Error::Singular));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        self.solve_rows(&to_column(b)).map(from_column)
    }

    /// The `X` for which `self * X = B`. Each column is what [`solve`](Self::solve) gives, with the
    /// same errors, for the price of one elimination.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(a.solve_matrix(&(a * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "mldivide")]
    #[inline]
    pub fn solve_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        self.solve_rows(&b.to_rows()).map(Matrix::from_rows)
    }

    #[inline(never)]
    fn solve_rows<const K: usize>(&self, b: &[[T; K]; N]) -> Result<[[T; K]; N], Error> {
        let p = precision::<T>();
        let factors = Factors::of(p, self.stored());
        factors.solve(p, factors.error(p), &self.to_columns(), b)
    }
}

/// A vector as the rows of a matrix of one column.
#[inline(always)]
pub(super) fn to_column<T: Copy, const N: usize>(v: Vector<T, N>) -> [[T; 1]; N] {
    *reshape(&[v.to_array()])
}

#[inline(always)]
pub(super) fn from_column<T: Copy, const N: usize>(column: [[T; 1]; N]) -> Vector<T, N> {
    from_fn(|i| column[i][0]).into()
}
