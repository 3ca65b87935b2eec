//! Vector operators and products.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_traits::Zero;

use super::{Vector, Vector3};
use crate::kernels::arrays::for_each_index;
use crate::kernels::sum_of_products;
use crate::matrix::operator_macros::{entrywise, operator};
use crate::scalar::{checked, is_fixed};
use crate::{Real, Scalar};

entrywise!(Vector[N] with [const N: usize]);

/// # Arithmetic
///
/// Beside these there are the operators `v + w`, `v - w`, `-v`, `v * t` and `v / t`. In fixed
/// point the last two round toward zero, so that damping brings either sign to rest.
///
/// In fixed point, an operator or a method whose result does not fit panics in every build.
/// Integers keep the language's rule: they panic in a debug build, and wrap otherwise.
impl<T: Scalar, const N: usize> Vector<T, N> {
    /// The dot product. In integers and fixed point it overflows only if the result does.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(100_i8, 100).dot(Vector2::new(100, -99)), 100);
    /// ```
    #[inline(always)]
    pub fn dot(&self, other: Self) -> T {
        sum_of_products(&self.0, &other.0, N)
    }

    /// The product of each component with its counterpart.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Vector2::new(2, 3).component_mul(Vector2::new(10, 100)), Vector2::new(20, 300));
    /// ```
    #[doc(alias = "hadamard")]
    #[inline]
    pub fn component_mul(&self, other: Self) -> Self {
        self.zip_with(&other, checked::scaled)
    }

    #[inline(always)]
    fn plus_or_minus(&self, other: &Self, adds: bool) -> Self {
        if adds { self.zip_with(other, checked::add) } else { self.zip_with(other, checked::sub) }
    }

    #[inline(always)]
    fn scaled_by(&self, factor: T) -> Self {
        self.zip_with(
            self,
            #[inline(always)]
            |x, _| checked::scaled(x, factor),
        )
    }

    #[inline(always)]
    fn zip_with(&self, other: &Self, f: impl Fn(T, T) -> T) -> Self {
        let mut result = *self;
        for_each_index!(i in N => result.0[i] = f(self.0[i], other.0[i]));
        result
    }
}

impl<T: Scalar> Vector3<T> {
    /// The cross product, by the right-hand rule.
    ///
    /// ```
    /// # use laymat::Vector3;
    /// assert_eq!(Vector3::new(1, 0, 0).cross(Vector3::new(0, 1, 0)), Vector3::new(0, 0, 1));
    /// ```
    #[inline(always)]
    pub fn cross(&self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([
            sum_of_products(&[ay, az], &[bz, by], 1),
            sum_of_products(&[az, ax], &[bx, bz], 1),
            sum_of_products(&[ax, ay], &[by, bx], 1),
        ])
    }
}

impl<T: Real, const N: usize> Vector<T, N> {
    /// The point a share `t` of the way to `other`: exactly this one at 0, and `other` at 1.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(0.0, 8.0).lerp(Vector2::new(4.0, 0.0), 0.25), Vector2::new(1.0, 6.0));
    /// ```
    #[doc(alias = "mix")]
    #[inline]
    pub fn lerp(&self, other: Self, t: T) -> Self {
        // At the very bottom of a fixed-point range `1 - t` does not fit, and is multiplied out.
        if const { is_fixed::<T>() } && t <= T::one() - T::largest() {
            return self.zip_with(&other, |a, b| sum_of_products(&[a, b, a], &[T::one(), t, t], 2));
        }
        let weights = [T::one() - t, t];
        self.zip_with(
            &other,
            #[inline(always)]
            |a, b| sum_of_products(&[a, b], &weights, 2),
        )
    }
}
