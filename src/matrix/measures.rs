//! Single numbers that describe a matrix.

use super::{Layout, Matrix};
use crate::kernels::{self, Kernels};
use crate::matrix::vector::length_of;
use crate::scalar::{Precision, precision};
use crate::{Error, Real, Scalar};

/// # Measures
impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The sum of the diagonal.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1, 2], [3, 4]]).trace(), 5);
    /// ```
    #[inline]
    pub fn trace(&self) -> T {
        self.diagonal().dot([T::one(); N].into())
    }
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The Frobenius norm: the root of the sum of squares. It overflows only if the result does.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1.0, 2.0], [2.0, 4.0]]).norm(), 5.0);
    /// ```
    #[inline]
    pub fn norm(&self) -> T {
        if let Some(norm) = kernels::of::<T>().exact_length(self.as_slice()) {
            return norm;
        }
        let p = precision::<T>();
        p.round(length_of(self.widen(p).to_rows().as_flattened()))
    }

    /// Whether no entry is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.as_slice().iter().fold(true, |all, entry| all & entry.is_finite())
    }

    /// The check that every fallible operation makes of its input.
    #[inline]
    pub(crate) fn check_finite(&self) -> Result<(), Error> {
        if self.is_finite() { Ok(()) } else { Err(Error::NotFinite) }
    }
}
