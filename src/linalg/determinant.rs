//! The determinant.
//!
//! Floats choose their method in `float/inverse.rs`, and fixed point in `fixed/inverse.rs`. Those of
//! integers and of a user's own scalar are in `kernels/determinant.rs`.

use crate::kernels::{self, Kernels};
use crate::{Layout, Matrix, Scalar};

/// # Determinant
impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The determinant.
    ///
    /// It overflows only if the result does. For integers it is exact at any size. In floating point
    /// its relative error is within `8·N·ρ·eps` while that is below one, where `ρ` is the spectral
    /// radius of `|A⁻¹||A|`: a condition number that units do not change. In fixed point it is rounded
    /// once: up to 4x4 from the exact value, and beyond from a float of up to 128 bits, or to zero if
    /// that cannot tell the matrix from a singular one.
    ///
    /// It is no test of whether a matrix can be inverted: ask [`inverse`](Self::inverse).
    ///
    /// # Panics
    /// If it does not fit: in fixed point always, and for integers in a debug build. See
    /// [`checked_determinant`](Self::checked_determinant).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[2, 1], [7, 4]]).determinant(), 1);
    /// ```
    #[doc(alias = "det")]
    #[inline(always)]
    #[must_use]
    pub fn determinant(&self) -> T {
        kernels::of::<T>().determinant(self.stored())
    }

    /// The [`determinant`](Self::determinant), or `None` if it does not fit or is not finite.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[100_i8, 99], [101, 100]]).checked_determinant(), Some(1));
    /// assert_eq!(Matrix::from_rows([[100_i8, 0], [0, 2]]).checked_determinant(), None);
    /// ```
    #[must_use]
    #[inline]
    pub fn checked_determinant(&self) -> Option<T> {
        kernels::of::<T>().checked_determinant(self.stored())
    }
}
