//! Changing the layout, the orientation or the scalar.

use super::{Layout, Matrix};
use crate::kernels::arrays::{reshape, transposed};
use crate::scalar::{Precision, cast, narrow_all};
use crate::{Error, Real, Scalar};

/// # Conversions
impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The same matrix in the layout `L2`: every `m[(row, column)]` stays what it was.
    ///
    /// ```
    /// use laymat::{ColumnMajor, Matrix2, RowMajor};
    ///
    /// let a = Matrix2::<i32, RowMajor>::from_rows([[1, 2], [3, 4]]);
    /// let b = Matrix2::<i32, ColumnMajor>::identity();
    /// assert_eq!(a * b.to_layout(), a);
    /// ```
    #[inline]
    pub const fn to_layout<L2: Layout>(&self) -> Matrix<T, R, C, L2> {
        if L::IS_ROW_MAJOR {
            Matrix::from_rows(self.to_rows())
        } else {
            Matrix::from_columns(self.to_columns())
        }
    }

    /// The transpose, in the same layout.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(m.transpose().to_rows(), [[1, 3], [2, 4]]);
    /// ```
    #[inline]
    pub const fn transpose(&self) -> Matrix<T, C, R, L> {
        Matrix::from_storage(if L::IS_ROW_MAJOR {
            *reshape(&transposed(reshape::<T, R, C, C, R>(&self.storage)))
        } else {
            transposed(&self.storage)
        })
    }

    /// The transpose, in the other layout: the same bytes, so it takes no work.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(m.transpose_flipped()[(2, 0)], m[(0, 2)]);
    /// assert_eq!(m.transpose_flipped().as_slice(), m.as_slice());
    /// ```
    #[inline(always)]
    pub const fn transpose_flipped(&self) -> Matrix<T, C, R, L::Flipped> {
        Matrix::from_storage(*reshape(&self.storage))
    }

    /// Applies a function to each entry, row by row in either layout.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// assert_eq!(Matrix::from_rows([[1, -2]]).map(i32::abs).to_rows(), [[1, 2]]);
    /// ```
    #[inline]
    pub fn map<U: Copy>(&self, mut f: impl FnMut(T) -> U) -> Matrix<U, R, C, L> {
        Matrix::from_fn(|row, column| f(self[(row, column)]))
    }

    /// As [`map`](Self::map), stopping at the first error.
    #[inline]
    pub(crate) fn try_map<U: Scalar, E>(
        &self,
        mut f: impl FnMut(T) -> Result<U, E>,
    ) -> Result<Matrix<U, R, C, L>, E> {
        let mut result = Matrix::zeros();
        for row in 0..R {
            for column in 0..C {
                result[(row, column)] = f(self[(row, column)])?;
            }
        }
        Ok(result)
    }
}

impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The same matrix in another scalar, each entry rounded to the nearest value. So a cast to an
    /// integer rounds, with halves away from zero, where `as` and glam's casts truncate.
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[0.6, 300.0]]);
    /// assert_eq!(m.cast::<i32>()?.to_rows(), [[1, 300]]);
    /// assert_eq!(m.cast::<u8>(), Err(Error::Overflow));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("try_cast", "as_dmat4"))]
    #[inline]
    pub fn cast<U: Scalar>(&self) -> Result<Matrix<U, R, C, L>, Error> {
        self.try_map(cast)
    }
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// [`Precision::widen`] of each entry.
    #[inline]
    pub(crate) fn widen<P: Precision<Scalar = T>>(&self, p: P) -> Matrix<P::Work, R, C, L> {
        Matrix::from_storage(p.widen_all(&self.storage))
    }

    /// [`Precision::narrow`] of each entry.
    #[inline]
    pub(crate) fn narrow<P: Precision<Work = T>>(
        &self,
        p: P,
    ) -> Result<Matrix<P::Scalar, R, C, L>, Error> {
        narrow_all(p, &self.storage, || self.is_finite()).map(Matrix::from_storage)
    }
}
