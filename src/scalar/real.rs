//! The [`Real`] trait.

use core::iter::Sum;

use num_traits::Signed;

use super::Scalar;
use super::arrays::Lines;
use super::lanes::{Kernel, Plain};
use crate::Error;

/// A scalar with fractions: the only bound that generic numerical code needs.
///
/// It covers `f32`, `f64` and, with the `fixed` feature, that crate's `FixedI16`, `FixedI32` and
/// `FixedI64` with at least four integer bits. [`AnyFloat`](crate::AnyFloat) adds any
/// `num_traits::Float`, and a type of your own implements the methods listed here.
///
/// The methods take `&self`, so they do not clash with those of `num_traits::Float`. For the
/// built-in scalars they give the same bits on every platform, which the inherent `f32::sin` and
/// its kin do not. In fixed point they use integers only, and are within one step of exact.
///
/// ```
/// use laymat::Real;
///
/// fn circle_area<T: Real>(diameter: T) -> T {
///     T::lit(0.25) * T::pi() * diameter * diameter
/// }
///
/// assert_eq!(circle_area(2.0_f32), core::f32::consts::PI);
/// ```
#[doc(alias = "RealField")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Real`: this operation needs a scalar with fractions",
    label = "needs `f32`, `f64` or fixed point",
    note = "convert an integer matrix or vector first, as in `.cast::<f64>()?`",
    note = "fixed point needs laymat's `fixed` feature; wrap another crate's float in `laymat::AnyFloat`"
)]
pub trait Real: Scalar + PartialOrd + Signed + Default + Sum {
    /// A constant: the value nearest to `value`, saturating at the ends of the range.
    ///
    /// Floats keep NaN and infinities. Fixed point reads NaN as zero.
    fn lit(value: f64) -> Self;

    /// The gap between one and the next value: machine epsilon, or one fixed-point step.
    fn eps() -> Self;

    /// The largest finite value.
    fn largest() -> Self;

    /// The value nearest to π.
    fn pi() -> Self;

    /// The square root. Of a negative number it is NaN, or zero in fixed point.
    fn sqrt(&self) -> Self;

    /// The sine of an angle in radians.
    fn sin(&self) -> Self;

    /// The cosine of an angle in radians.
    fn cos(&self) -> Self;

    /// The tangent of an angle in radians. Fixed point saturates near the poles.
    fn tan(&self) -> Self;

    /// The angle in `0..=π` that has this cosine. Outside `-1..=1` it is NaN, or in fixed point
    /// the angle of the nearer end.
    fn acos(&self) -> Self;

    /// The angle in `-π..=π` of the point `(x, self)`, and zero for the origin.
    fn atan2(&self, x: Self) -> Self;

    /// Whether the value is neither NaN nor infinite.
    fn is_finite(&self) -> bool;

    /// `⌊log₂|value|⌋` of a finite value other than zero.
    #[doc(hidden)]
    #[inline]
    fn binary_exponent(value: Self) -> i32 {
        libm::ilogb(value.to_f64().unwrap_or(f64::MAX)).clamp(-F64_SPAN, F64_SPAN)
    }

    /// `value·2^exponent`, which is exact unless it leaves the range.
    #[doc(hidden)]
    fn times_power_of_two(mut value: Self, mut exponent: i32) -> Self {
        // Go in strides whose factors the type can hold.
        let longest = Self::binary_exponent(Self::largest()).clamp(2, f64::MAX_EXP - 2) - 1;
        while exponent != 0 {
            let stride = exponent.clamp(-longest, longest);
            value *= Self::lit(libm::scalbn(1.0, stride));
            exponent -= stride;
        }
        value
    }

    /// The least sum of squares in which underflow cannot have cost a digit.
    #[doc(hidden)]
    #[inline(always)]
    fn least_safe_square() -> Self {
        // `4 / largest` is the smallest normal float.
        Self::lit(4.0) / (Self::largest() * Self::eps())
    }

    /// Runs a kernel on this scalar's fastest four-lane type.
    #[doc(hidden)]
    #[inline(always)]
    fn run_on_lanes<K: Kernel<Self>>(kernel: K) -> K::Output {
        kernel.run::<Plain<Self>>()
    }

    /// The inverse by a closed formula, in the order that the matrix came in, or `None` where
    /// only elimination can be trusted.
    #[doc(hidden)]
    #[inline(always)]
    fn direct_inverse<const N: usize>(
        _matrix: Lines<'_, Self, N>,
    ) -> Option<Result<[[Self; N]; N], Error>> {
        None
    }
}

/// No `f64` has a binary exponent beyond this; `ilogb` marks zero and NaN by larger ones.
const F64_SPAN: i32 = 1075;

/// The larger of two values, or `b` if either is NaN.
#[inline(always)]
pub(crate) fn max<T: Real>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The largest absolute value, or zero of none. NaN is passed over.
#[inline]
pub(crate) fn largest_magnitude<T: Real>(values: &[T]) -> T {
    values.iter().fold(T::zero(), |largest, value| max(value.abs(), largest))
}
