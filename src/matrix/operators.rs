//! Matrix arithmetic.

use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_traits::{One, Zero};

use super::operator_macros::{entrywise, operator};
use super::{Layout, Matrix};
use crate::kernels::arrays::{reshape, transposed};
use crate::kernels::product::{ByRows, multiply, sandwich};
use crate::kernels::{self, Kernels, checked_sum_of_products};
use crate::scalar::{Precision, checked, is_fixed, precision};
use crate::{Real, Scalar, Vector};

entrywise!(Matrix[R, C, L] with [const R: usize, const C: usize, L: Layout]);

operator!(
    impl[T: Scalar, const R: usize, const K: usize, const C: usize, L: Layout]
    Mul::mul(a: Matrix<T, R, K, L>, b: Matrix<T, K, C, L>) -> Matrix<T, R, C, L> { a.times(b) }
);
operator!(
    impl[T: Scalar, const R: usize, const C: usize, L: Layout]
    MulAssign::mul_assign(Matrix<T, R, C, L>, Matrix<T, C, C, L>) by *
);
operator!(
    impl[T: Scalar, const R: usize, const C: usize, L: Layout]
    Mul::mul(m: Matrix<T, R, C, L>, v: Vector<T, C>) -> Vector<T, R> { m.times_vector(v) }
);
operator!(
    impl[T: Scalar, const R: usize, const C: usize, L: Layout]
    Mul::mul(v: Vector<T, R>, m: Matrix<T, R, C, L>) -> Vector<T, C> {
        m.transpose_flipped().times_vector(v)
    }
);
operator!(
    impl[T: Scalar, const N: usize, L: Layout]
    MulAssign::mul_assign(Vector<T, N>, Matrix<T, N, N, L>) by *
);

/// # Arithmetic
///
/// Beside these there are the operators: `+`, `-` and `*` between matrices, `m * v`, `v * m` for
/// a row vector, `m * t` and `m / t`. They act as the scalar's operators do, except that an
/// integer or fixed-point sum of products is rounded once and overflows only if its result does,
/// and that `m * t` in fixed point rounds toward zero, as `m / t` does.
/// `t * m` works for each built-in scalar, but not for a generic `T`.
///
/// In fixed point, an operator or a method whose result does not fit panics in every build.
/// Integers keep the language's rule: they panic in a debug build, and wrap otherwise.
impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The product, or `None` if an entry of it does not fit the scalar or is not finite.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[100_i8, 100]]);
    /// assert_eq!(m.checked_mul(&Matrix::from_rows([[2], [-1]])), Some(Matrix::from_rows([[100]])));
    /// assert_eq!(m.checked_mul(&Matrix::from_rows([[1], [1]])), None);
    /// ```
    #[inline]
    pub fn checked_mul<const C2: usize>(
        &self,
        other: &Matrix<T, C, C2, L>,
    ) -> Option<Matrix<T, R, C2, L>> {
        let (rows, columns) = (self.to_rows(), other.to_columns());
        let mut product = Matrix::zeros();
        for i in 0..R {
            for j in 0..C2 {
                product[(i, j)] = checked_sum_of_products(&rows[i], &columns[j], C)?;
            }
        }
        Some(product)
    }

    /// `selfᵀ·other`, with the bits of `self.transpose() * other`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let jacobian = Matrix::from_rows([[1, 2], [3, 4], [5, 6]]);
    /// assert_eq!(jacobian.transpose_mul(&jacobian).to_rows(), [[35, 44], [44, 56]]);
    /// ```
    #[doc(alias("tr_mul", "gram"))]
    #[inline]
    pub fn transpose_mul<const C2: usize>(
        &self,
        other: &Matrix<T, R, C2, L>,
    ) -> Matrix<T, C, C2, L> {
        if const { L::IS_ROW_MAJOR } {
            let (a, b) = (reshape(&self.storage), reshape(&other.storage));
            Matrix::from_storage(*reshape(&multiply::<T, C2, R, C>(b, ByRows(a))))
        } else {
            Matrix::from_storage(multiply(&transposed(&self.storage), &other.storage))
        }
    }

    /// `self·otherᵀ`, with the bits of `self * other.transpose()`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let factor = Matrix::from_rows([[2, 0], [1, 3]]);
    /// assert_eq!(factor.mul_transpose(&factor).to_rows(), [[4, 2], [2, 10]]);
    /// ```
    #[doc(alias("mul_tr", "mulTransposed"))]
    #[inline]
    pub fn mul_transpose<const R2: usize>(
        &self,
        other: &Matrix<T, R2, C, L>,
    ) -> Matrix<T, R, R2, L> {
        if const { L::IS_ROW_MAJOR } {
            let (a, b) = (reshape::<T, R, C, C, R>(&self.storage), reshape(&other.storage));
            Matrix::from_storage(*reshape(&multiply::<T, R2, C, R>(&transposed(b), a)))
        } else {
            Matrix::from_storage(multiply(&self.storage, ByRows(&other.storage)))
        }
    }

    #[inline(always)]
    fn times<const C2: usize>(&self, other: &Matrix<T, C, C2, L>) -> Matrix<T, R, C2, L> {
        Matrix::from_storage(if const { L::IS_ROW_MAJOR } {
            let (a, b) = (reshape::<T, R, C, C, R>(&self.storage), reshape(&other.storage));
            *reshape(&multiply::<T, C2, C, R>(b, a))
        } else {
            multiply(&self.storage, &other.storage)
        })
    }

    #[inline(always)]
    fn times_vector(&self, vector: &Vector<T, C>) -> Vector<T, R> {
        Vector::from(if const { L::IS_ROW_MAJOR } {
            kernels::of::<T>().multiply_rows(reshape(&self.storage), &vector.to_array())
        } else {
            multiply(&self.storage, &[vector.to_array()])[0]
        })
    }

    #[inline(always)]
    fn plus_or_minus(&self, other: &Self, adds: bool) -> Self {
        let mut result = *self;
        kernels::of::<T>().accumulate(result.as_mut_slice(), other.as_slice(), adds);
        result
    }

    #[inline(always)]
    fn scaled_by(&self, factor: T) -> Self {
        let mut result = *self;
        kernels::of::<T>().scale(result.as_mut_slice(), factor);
        result
    }

    #[inline]
    pub(super) fn zip_with(&self, other: &Self, f: impl Fn(T, T) -> T) -> Self {
        let mut result = *self;
        for (entry, &theirs) in result.as_mut_slice().iter_mut().zip(other.as_slice()) {
            *entry = f(*entry, theirs);
        }
        result
    }
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// `self·inner·selfᵀ` for a symmetric `inner`: a covariance, carried through a linear map.
    ///
    /// It computes the lower triangle and mirrors it, so the result is exactly symmetric. In floats
    /// that triangle has the bits of `self * inner * self.transpose()`. Fixed point is rounded once,
    /// so `self * inner` need not fit.
    ///
    /// # Panics
    /// In fixed point, if the result does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Matrix::from_rows([[1.0, 0.5], [0.0, 1.0]]);
    /// let covariance = Matrix::from_diagonal(Vector2::new(1.0, 4.0));
    /// assert_eq!(step.sandwich(&covariance).to_rows(), [[2.0, 2.0], [2.0, 4.0]]);
    /// ```
    #[doc(alias("quadform", "quadform_tr", "congruence", "similarity"))]
    #[inline]
    pub fn sandwich(&self, inner: &Matrix<T, C, C, L>) -> Matrix<T, R, R, L> {
        if const { is_fixed::<T>() } {
            let p = precision::<T>();
            return self.widen(p).sandwich(&inner.widen(p)).map(|entry| p.round(entry));
        }
        // A symmetric result is the same in both layouts.
        Matrix::from_storage(if const { L::IS_ROW_MAJOR } {
            sandwich(&self.to_columns(), ByRows(&inner.storage))
        } else {
            sandwich(&self.storage, &inner.storage)
        })
    }
}

impl<T: Scalar, const N: usize, L: Layout> One for Matrix<T, N, N, L> {
    #[inline]
    fn one() -> Self {
        Self::identity()
    }
}

/// Multiplies from left to right, so the last factor is the first applied to a vector. It has the bits
/// of `a * b * c`, so in fixed point each product on the way must fit.
impl<T: Scalar, const N: usize, L: Layout> Product for Matrix<T, N, N, L> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.reduce(Mul::mul).unwrap_or_else(Self::identity)
    }
}

impl<'a, T: Scalar, const N: usize, L: Layout> Product<&'a Self> for Matrix<T, N, N, L> {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.copied().product()
    }
}
