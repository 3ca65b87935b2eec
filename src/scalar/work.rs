//! [`Work`], the bound of every inner algorithm.

use crate::Real;
use crate::scalar::Lanes;

/// A type that algorithms compute in. It behaves as binary floating point does: its errors are
/// relative, and scaling by a power of two is exact.
///
/// The one exception is the type of [`Precision::bounded`](super::Precision::bounded), which only a
/// few short formulas use.
///
/// No user can implement it, and fixed point does not. The defaults serve a type of which only
/// [`Real`] is known.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a working type",
    note = "widen a scalar first, with `precision::<T>().widen(value)`"
)]
pub trait Work: Real {
    /// The fastest four lanes of this type.
    type Lanes: Lanes<Scalar = Self>;

    /// `⌊log₂|value|⌋` of a finite value other than zero.
    #[inline]
    fn binary_exponent(value: Self) -> i32 {
        libm::ilogb(value.to_f64().unwrap_or(f64::MAX)).clamp(-F64_SPAN, F64_SPAN)
    }

    /// `value·2^exponent`, which is exact unless it leaves the range.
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
    #[inline(always)]
    fn least_safe_square() -> Self {
        // `4 / largest` is the smallest normal float.
        Self::lit(4.0) / (Self::largest() * Self::eps())
    }

    /// Whether a sum of squares has neither overflowed nor lost a digit to underflow.
    #[inline(always)]
    fn is_safe_square(square: Self) -> bool {
        square >= Self::least_safe_square() && square <= Self::largest()
    }

    /// Whether the product of two such values is far from both ends of the range.
    #[inline(always)]
    fn is_moderate(value: Self) -> bool {
        let (square, safe) = (value * value, Self::least_safe_square());
        (square >= safe) & (square * safe <= Self::one())
    }

    /// `opposite.atan2(adjacent)` of two finite sides that are not negative, and not both zero.
    #[inline]
    fn acute_angle(opposite: Self, adjacent: Self) -> Self {
        opposite.atan2(adjacent)
    }

    /// A function that divides by `divisor`. A type made of integers takes one reciprocal for all.
    #[inline(always)]
    fn divider(divisor: Self) -> impl Fn(Self) -> Self + Copy {
        #[inline(always)]
        move |dividend| dividend / divisor
    }

    /// Each lane over the root of `square`, which is at least its own square.
    #[inline(always)]
    fn over_root(lanes: Self::Lanes, square: Self) -> Self::Lanes {
        lanes / Lanes::splat(square.sqrt())
    }

    /// A 3-vector times a power of two, if its squares would otherwise lose digits to a fixed point.
    #[inline(always)]
    fn magnified(lanes: Self::Lanes) -> Self::Lanes {
        lanes
    }
}

/// No `f64` has a binary exponent beyond this; `ilogb` marks zero and NaN by larger ones.
const F64_SPAN: i32 = 1075;
