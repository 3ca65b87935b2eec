//! The precision in which an algorithm works.
//!
//! An algorithm with more than one rounding is written once, for floating point, and run through
//! [`with_precision!`]. Floats work in their own type. Fixed point widens to a 128-bit floating
//! type made of integers and is rounded once at the end, so nothing overflows or vanishes on the
//! way, and the answer is right whenever it fits.

use core::marker::PhantomData;

#[cfg(feature = "fixed")]
pub(crate) use super::fixed::Extended;
use super::{Kind, Real, Scalar};
use crate::Error;

/// A way from a scalar to the type that its algorithms work in, and back.
pub(crate) trait Precision: Copy {
    /// What the user holds.
    type Scalar: Real;
    /// What the algorithm computes in. It behaves as floating point does.
    type Work: Real;

    /// The same value, exactly.
    fn widen(self, value: Self::Scalar) -> Self::Work;

    /// The nearest scalar, or [`Error::Overflow`] if that is out of range or not finite.
    fn narrow(self, value: Self::Work) -> Result<Self::Scalar, Error>;

    /// The nearest scalar, for methods that return a bare value: floats pass as they are, and
    /// fixed point that does not fit panics in a debug build and saturates otherwise.
    fn round(self, value: Self::Work) -> Self::Scalar;

    /// A constant in the working type.
    #[inline(always)]
    fn lit(self, value: f64) -> Self::Work {
        Self::Work::lit(value)
    }
}

/// Without the `fixed` feature no scalar needs more than its own precision.
#[cfg(not(feature = "fixed"))]
pub(crate) type Extended<T> = Native<T>;

/// Works in the scalar itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Native<T>(PhantomData<T>);

impl<T: Real> Precision for Native<T> {
    type Scalar = T;
    type Work = T;

    #[inline(always)]
    fn widen(self, value: T) -> T {
        value
    }

    #[inline(always)]
    fn narrow(self, value: T) -> Result<T, Error> {
        if value.is_finite() { Ok(value) } else { Err(Error::Overflow) }
    }

    #[inline(always)]
    fn round(self, value: T) -> T {
        value
    }
}

/// `with_precision!(T, |p| body)` evaluates `body` with `p` bound to the [`Precision`] of `T`.
///
/// It stands in for an associated type, which could have no default, so that every user's `Real`
/// would have to name it. The choice is made at compile time.
macro_rules! with_precision {
    ($scalar:ty, |$precision:ident| $body:expr) => {
        if const { $crate::scalar::precision::is_fixed::<$scalar>() } {
            let $precision = $crate::scalar::precision::Extended::<$scalar>::default();
            $body
        } else {
            let $precision = $crate::scalar::precision::Native::<$scalar>::default();
            $body
        }
    };
}
pub(crate) use with_precision;

/// Whether `T` is one of the built-in fixed-point scalars.
pub(crate) const fn is_fixed<T: Scalar>() -> bool {
    matches!(T::SCALAR_KIND, Kind::Fixed { .. })
}
