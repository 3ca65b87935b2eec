//! Operations that treat each component by itself, and those that pick one.

use core::{array, slice};

use num_traits::Signed;

use super::Vector;
use crate::kernels::arrays::for_each_index;
use crate::kernels::{self, Kernels};
use crate::math::{is_nan, to_fitting_whole};
use crate::scalar::{Toward, checked};
use crate::{Real, Scalar};

/// # Component by component
impl<T, const N: usize> Vector<T, N> {
    /// The components, in order.
    ///
    /// ```
    /// # use laymat::Vector3;
    /// assert_eq!(Vector3::new(1, -2, 3).iter().filter(|&&x| x > 0).count(), 2);
    /// ```
    #[inline(always)]
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.0.iter()
    }

    /// The components in order, to change.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// let mut v = Vector2::new(1, 2);
    /// v.iter_mut().for_each(|x| *x += 10);
    /// assert_eq!(v, Vector2::new(11, 12));
    /// ```
    #[inline(always)]
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.0.iter_mut()
    }
}

impl<T: Copy, const N: usize> Vector<T, N> {
    /// Applies a function to each component and its counterpart, in order.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// let is_less = Vector2::new(1, 5).zip_map(Vector2::new(2, 2), |a, b| a < b);
    /// assert_eq!(is_less, Vector2::new(true, false));
    /// ```
    #[doc(alias = "binaryExpr")]
    #[inline(always)]
    pub fn zip_map<U: Copy, V: Copy>(
        &self,
        other: Vector<U, N>,
        mut f: impl FnMut(T, U) -> V,
    ) -> Vector<V, N> {
        Vector::from_fn(
            #[inline(always)]
            |i| f(self.0[i], other.0[i]),
        )
    }
}

impl<T: Scalar, const N: usize> Vector<T, N> {
    /// Each component divided by its counterpart, rounded as by the scalar's `/`.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(6, 20).component_div(Vector2::new(2, 5)), Vector2::new(3, 4));
    /// ```
    #[doc(alias = "cwiseQuotient")]
    #[inline(always)]
    pub fn component_div(&self, other: Self) -> Self {
        self.zip_map(other, checked::div)
    }

    /// The sum of the components. In integers and fixed point it overflows only if the result does.
    ///
    /// ```
    /// # use laymat::Vector3;
    /// assert_eq!(Vector3::new(100_i8, 100, -90).element_sum(), 110);
    /// ```
    #[doc(alias("sum", "compAdd"))]
    #[inline(always)]
    pub fn element_sum(&self) -> T {
        self.dot(Self::splat(T::one()))
    }

    /// The product of the components, such as the volume of a box. Fixed point is rounded once, so
    /// only the result has to fit. Other scalars multiply from left to right.
    ///
    /// ```
    /// assert_eq!(laymat::Vector3::new(2, 3, 4).element_product(), 24);
    /// ```
    #[doc(alias("product", "prod", "compMul"))]
    #[inline(always)]
    pub fn element_product(&self) -> T {
        kernels::of::<T>().element_product(&self.0)
    }

    /// One, minus one or zero, by the sign of each component. NaN stays NaN. Zero gives zero in every
    /// scalar, where `f32::signum` and glam's give one.
    ///
    /// ```
    /// # use laymat::Vector3;
    /// assert_eq!(Vector3::new(-2.5, 0.0, 7.0).signum(), Vector3::new(-1.0, 0.0, 1.0));
    /// ```
    #[doc(alias("sign", "cwiseSign"))]
    #[inline]
    pub fn signum(&self) -> Self
    where
        T: PartialOrd,
    {
        self.map(|x| match x {
            _ if x > T::zero() => T::one(),
            _ if x < T::zero() => T::zero() - T::one(),
            _ if is_nan(x) => x,
            _ => T::zero(),
        })
    }

    /// The absolute value of each component.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(-1, 2).abs(), Vector2::new(1, 2));
    /// ```
    #[doc(alias = "cwiseAbs")]
    #[inline(always)]
    pub fn abs(&self) -> Self
    where
        T: Signed,
    {
        self.map(checked::abs)
    }
}

impl<T: Real, const N: usize> Vector<T, N> {
    /// The greatest whole number that is not above each component.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1.5, -1.5).floor(), Vector2::new(1.0, -2.0));
    /// ```
    #[inline(always)]
    pub fn floor(&self) -> Self {
        self.map(|x| to_fitting_whole(x, Toward::Floor))
    }

    /// The least whole number that is not below each component.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1.5, -1.5).ceil(), Vector2::new(2.0, -1.0));
    /// ```
    #[inline(always)]
    pub fn ceil(&self) -> Self {
        self.map(|x| to_fitting_whole(x, Toward::Ceiling))
    }

    /// The nearest whole number to each component. Halves go away from zero.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1.4, -2.5).round(), Vector2::new(1.0, -3.0));
    /// ```
    #[inline(always)]
    pub fn round(&self) -> Self {
        self.map(|x| to_fitting_whole(x, Toward::Nearest))
    }
}

/// # Least and greatest
///
/// What picks one component picks the first NaN if there is one, as numpy does, so that a test
/// such as `error.max_abs() < limit` cannot pass by overlooking it.
impl<T: Scalar + PartialOrd, const N: usize> Vector<T, N> {
    /// The smaller of each component and its counterpart. If either is NaN it keeps its own, so a
    /// running minimum passes over points with NaN.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1, 5).min(Vector2::new(3, 2)), Vector2::new(1, 2));
    /// ```
    #[doc(alias("inf", "cwiseMin", "minimum"))]
    #[inline(always)]
    pub fn min(&self, other: Self) -> Self {
        self.zip_map(other, |own, other| if other < own { other } else { own })
    }

    /// The larger of each component and its counterpart. If either is NaN it keeps its own.
    ///
    /// ```
    /// # use laymat::Vector2;
    /// assert_eq!(Vector2::new(1, 5).max(Vector2::new(3, 2)), Vector2::new(3, 5));
    /// ```
    #[doc(alias("sup", "cwiseMax", "maximum"))]
    #[inline(always)]
    pub fn max(&self, other: Self) -> Self {
        self.zip_map(other, |own, other| if other > own { other } else { own })
    }

    /// The nearest point of the box from `low` to `high`. NaN stays NaN. Where `low` is above
    /// `high` the result is `high`.
    ///
    /// ```
    /// # use laymat::Vector3;
    /// let clamped = Vector3::new(-5, 1, 5).clamp(Vector3::splat(0), Vector3::splat(2));
    /// assert_eq!(clamped, Vector3::new(0, 1, 2));
    /// ```
    #[doc(alias = "clip")]
    #[inline(always)]
    pub fn clamp(&self, low: Self, high: Self) -> Self {
        self.max(low).min(high)
    }

    /// The least component.
    ///
    /// ```
    /// assert_eq!(laymat::Vector3::new(2, -7, 4).min_element(), -7);
    /// ```
    #[doc(alias("minCoeff", "compMin"))]
    #[inline(always)]
    pub fn min_element(&self) -> T {
        self.pick(|x, best| x < best).1
    }

    /// The greatest component.
    ///
    /// ```
    /// assert_eq!(laymat::Vector3::new(2, -7, 4).max_element(), 4);
    /// ```
    #[doc(alias("maxCoeff", "compMax"))]
    #[inline(always)]
    pub fn max_element(&self) -> T {
        self.pick(|x, best| x > best).1
    }

    /// The index of the least component, or of the first if there are several.
    ///
    /// ```
    /// assert_eq!(laymat::Vector3::new(2, -7, -7).min_position(), 1);
    /// ```
    #[doc(alias("imin", "argmin"))]
    #[inline(always)]
    pub fn min_position(&self) -> usize {
        self.pick(|x, best| x < best).0
    }

    /// The index of the greatest component, or of the first if there are several.
    ///
    /// ```
    /// assert_eq!(laymat::Vector3::new(2, -7, 4).max_position(), 2);
    /// ```
    #[doc(alias("imax", "argmax"))]
    #[inline(always)]
    pub fn max_position(&self) -> usize {
        self.pick(|x, best| x > best).0
    }

    /// The largest absolute value of a component.
    ///
    /// ```
    /// assert_eq!(laymat::Vector3::new(2, -7, 4).max_abs(), 7);
    /// ```
    #[doc(alias("amax", "lpNorm"))]
    #[inline(always)]
    pub fn max_abs(&self) -> T
    where
        T: Signed,
    {
        self.abs().max_element()
    }

    /// The index and value of the first NaN, or else of the first component that none beats.
    #[inline(always)]
    fn pick(&self, beats: impl Fn(T, T) -> bool) -> (usize, T) {
        const { assert!(N > 0, "a vector of no components has no least or greatest") };
        let (mut best, mut has_nan) = ((0, self.0[0]), false);
        for_each_index!(i in N => {
            has_nan |= is_nan(self.0[i]);
            if beats(self.0[i], best.1) {
                best = (i, self.0[i]);
            }
        });
        let first_nan = || (0..N).map(|i| (i, self.0[i])).find(|&(_, x)| is_nan(x));
        if has_nan { first_nan().unwrap_or(best) } else { best }
    }
}

impl<T, const N: usize> IntoIterator for Vector<T, N> {
    type Item = T;
    type IntoIter = array::IntoIter<T, N>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Vector<T, N> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a mut Vector<T, N> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
