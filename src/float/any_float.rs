//! [`AnyFloat`], the bridge from `num_traits::Float` to [`Real`].

use core::fmt::{Debug, Display};

use num_traits::{Float, FromPrimitive, Signed};

use crate::float::newtype::{delegate, newtype_arithmetic};
use crate::float::{InSoftware, Native};
use crate::kernels::Kernels;
use crate::scalar::{Real, Scalar};

/// Makes a [`Real`] of another crate's `num_traits::Float`: a half float, a dual number.
///
/// It runs the same algorithms as `f32`, without SIMD and without the closed-form inverse.
///
/// ```
/// use half::f16;
/// use laymat::{AnyFloat, Real, Vector2};
///
/// type Half = AnyFloat<f16>;
///
/// // The squares of these are beyond `f16`.
/// let v = Vector2::new(Half::lit(300.0), Half::lit(400.0));
/// assert_eq!(v.length().0, f16::from_f32(500.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct AnyFloat<F>(pub F);

impl<F: Float + Debug + Display + Send + Sync + 'static> Scalar for AnyFloat<F> {
    #[inline(always)]
    fn __laymat_kernels() -> impl Kernels<Self> {
        InSoftware
    }
}

impl<F: Float + Debug + Display + Send + Sync + 'static> Real for AnyFloat<F> {
    type Precision = Native<Self>;

    fn lit(value: f64) -> Self {
        Self(match F::from(value) {
            Some(nearest) if nearest.is_finite() == value.is_finite() => nearest,
            _ if value < 0.0 => F::min_value(),
            _ => F::max_value(),
        })
    }

    fn eps() -> Self {
        Self(F::epsilon())
    }

    fn largest() -> Self {
        Self(F::max_value())
    }

    fn pi() -> Self {
        Self::lit(core::f64::consts::PI)
    }

    delegate!(sqrt, sin, cos, tan, acos);

    fn atan2(&self, x: Self) -> Self {
        Self(self.0.atan2(x.0))
    }

    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }
}

newtype_arithmetic!(AnyFloat<F: Float>);

impl<F: Float> Signed for AnyFloat<F> {
    delegate!(abs, signum);

    fn abs_sub(&self, other: &Self) -> Self {
        Self(self.0.abs_sub(other.0))
    }

    fn is_positive(&self) -> bool {
        self.0.is_sign_positive()
    }

    fn is_negative(&self) -> bool {
        self.0.is_sign_negative()
    }
}

impl<F: Float> FromPrimitive for AnyFloat<F> {
    fn from_i64(value: i64) -> Option<Self> {
        F::from(value).map(Self)
    }

    fn from_u64(value: u64) -> Option<Self> {
        F::from(value).map(Self)
    }

    fn from_f64(value: f64) -> Option<Self> {
        F::from(value).map(Self)
    }
}

impl<F> From<F> for AnyFloat<F> {
    fn from(value: F) -> Self {
        Self(value)
    }
}
