//! Arithmetic that reports overflow, for vectors and matrices.

use super::{Layout, Matrix};
use crate::kernels::checked_sum_of_products;
use crate::scalar::checked::{checked_add, checked_scaled, checked_sub};
use crate::{Scalar, Vector};

/// Stamps out the checked operations that go entry by entry.
macro_rules! checked_entrywise {
    ($other:ty, $example:literal, $by:literal) => {
        /// `self + other`, or `None` if an entry of it does not fit or is not finite.
        ///
        /// ```
        /// # use laymat::row_major::*;
        #[doc = concat!("let [small, large] = [1_u8, 200].map(", $example, "::splat);")]
        #[doc = concat!("assert_eq!(large.checked_add(", $by, "small), Some(large + small));")]
        #[doc = concat!("assert_eq!(large.checked_add(", $by, "large), None);")]
        /// ```
        #[inline]
        pub fn checked_add(&self, other: $other) -> Option<Self> {
            let mut sum = *self;
            combine(sum.as_mut_slice(), other.as_slice(), checked_add).map(|()| sum)
        }

        /// `self - other`, or `None` if an entry of it does not fit or is not finite.
        ///
        /// ```
        /// # use laymat::row_major::*;
        #[doc = concat!("let [small, large] = [1_u8, 200].map(", $example, "::splat);")]
        #[doc = concat!("assert_eq!(small.checked_sub(", $by, "large), None);")]
        /// ```
        #[inline]
        pub fn checked_sub(&self, other: $other) -> Option<Self> {
            let mut difference = *self;
            combine(difference.as_mut_slice(), other.as_slice(), checked_sub).map(|()| difference)
        }

        /// `self * factor`, or `None` if an entry of it does not fit or is not finite.
        ///
        /// ```
        /// # use laymat::row_major::*;
        #[doc = concat!("assert_eq!(", $example, "::splat(1e30_f32).checked_scale(1e30), None);")]
        /// ```
        #[inline]
        pub fn checked_scale(&self, factor: T) -> Option<Self> {
            let mut product = *self;
            combine(product.as_mut_slice(), self.as_slice(), |x, _| checked_scaled(x, factor))
                .map(|()| product)
        }
    };
}

/// Replaces each entry by what `f` makes of it and its counterpart, stopping at the first `None`.
#[inline(always)]
fn combine<T: Copy>(entries: &mut [T], others: &[T], f: impl Fn(T, T) -> Option<T>) -> Option<()> {
    let mut i = 0;
    while i < entries.len() {
        entries[i] = f(entries[i], others[i])?;
        i += 1;
    }
    Some(())
}

/// # Checked arithmetic
///
/// Each gives the bits of the operator, or `None`, in debug and release builds alike. A scalar of
/// your own is only checked for a result that is not finite.
impl<T: Scalar, const N: usize> Vector<T, N> {
    checked_entrywise!(Self, "Vector2", "");

    /// The dot product, or `None` if it does not fit or is not finite.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(100_i8, 100).checked_dot(Vector2::new(2, -1)), Some(100));
    /// assert_eq!(Vector2::new(100_i8, 100).checked_dot(Vector2::new(1, 1)), None);
    /// ```
    #[inline]
    pub fn checked_dot(&self, other: Self) -> Option<T> {
        checked_sum_of_products(&self.to_array(), &other.to_array(), N)
    }

    /// [`distance_squared`](Self::distance_squared), or `None` if it does not fit or is not finite.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1_u8, 5).checked_distance_squared(Vector2::new(4, 1)), Some(25));
    /// assert_eq!(Vector2::new(1_u8, 5).checked_distance_squared(Vector2::new(17, 5)), None);
    /// ```
    #[inline]
    pub fn checked_distance_squared(&self, other: Self) -> Option<T> {
        // An unsigned difference fits in one order. If it fits in neither, nor does its square.
        let (mut offset, gap) = (*self, |a, b| checked_sub(a, b).or_else(|| checked_sub(b, a)));
        combine(offset.as_mut_slice(), other.as_slice(), gap)?;
        offset.checked_dot(offset)
    }
}

/// # Checked arithmetic
///
/// Each gives the bits of the operator, or `None`, as [`checked_mul`](Self::checked_mul) does.
impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    checked_entrywise!(&Self, "Matrix2", "&");

    /// `self * vector`, or `None` if a component of it does not fit or is not finite.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[100_i8, 100], [1, 0]]);
    /// assert_eq!(m.checked_mul_vector(Vector2::new(2, -1)), Some(Vector2::new(100, 2)));
    /// assert_eq!(m.checked_mul_vector(Vector2::new(1, 1)), None);
    /// ```
    #[inline]
    pub fn checked_mul_vector(&self, vector: Vector<T, C>) -> Option<Vector<T, R>> {
        Some(self.checked_mul(&Matrix::from_columns([vector.to_array()]))?.column(0))
    }
}
