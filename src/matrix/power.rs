//! [`Matrix::pow`].

use super::{Layout, Matrix};
use crate::Scalar;
use crate::kernels::{self, Kernels};

/// # Powers
impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The product of `exponent` copies of this matrix, and the identity for none. It takes at most
    /// two products for each bit of the exponent.
    ///
    /// Fixed point works with more digits and is rounded once, so only the result has to fit, and it
    /// panics if that does not. In other scalars the lower powers must fit too.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let fibonacci = Matrix::from_rows([[1_u8, 1], [1, 0]]);
    /// assert_eq!(fibonacci.pow(12).to_rows(), [[233, 144], [144, 89]]);
    /// ```
    #[doc(alias("matrix_power", "powi"))]
    #[inline]
    pub fn pow(&self, exponent: u32) -> Self {
        if exponent == 0 {
            return Self::identity();
        }
        Self::from_columns(kernels::of::<T>().power(&self.to_columns(), exponent))
    }
}
