//! num-dual: [`AnyDual`], the bridge from its dual numbers to [`Real`].

use core::ops::{Rem, RemAssign};

use num_dual::DualNumCopy;
use num_traits::{Float, FloatConst, Num, Signed, ToPrimitive, Zero};

use crate::float::newtype::{delegate, newtype_arithmetic};
use crate::{AnyFloat, OwnPrecision, Real, Scalar};

/// Makes a [`Real`] of any of num-dual's numbers that has a static size, so that derivatives pass
/// through inverses, decompositions, rotations and cameras.
///
/// Comparisons, casts and files see only the real part. Unlike num-dual's own, its `%` works, and its
/// `atan2` has a derivative at a quarter turn.
///
/// ```
/// use laymat::{AnyDual, Real, Vector2};
/// use num_dual::Dual64;
///
/// // How fast does (x, 4) grow longer at x = 3? By 3/5.
/// let x = AnyDual(Dual64::new(3.0, 1.0));
/// let length = Vector2::new(x, AnyDual::lit(4.0)).length().0;
/// assert!(length.re == 5.0 && (length.eps - 0.6).abs() < 1e-15);
/// ```
#[doc(alias("Jet", "autodiff"))]
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct AnyDual<D>(pub D);

impl<D: DualNumCopy> AnyDual<D> {
    /// A number whose derivatives are all zero.
    #[inline]
    fn constant(value: D::Primitive) -> Self {
        Self(value.into())
    }

    /// The same derivatives, with another real part.
    fn with_real_part(self, value: D::Primitive) -> Self {
        Self(self.0 - self.0.re() + value)
    }
}

impl<D: DualNumCopy> Scalar for AnyDual<D> {}

impl<D: DualNumCopy> Real for AnyDual<D> {
    type Precision = OwnPrecision<Self>;

    #[inline]
    fn lit(value: f64) -> Self {
        Self::constant(AnyFloat::lit(value).0)
    }

    fn eps() -> Self {
        Self::constant(Float::epsilon())
    }

    fn largest() -> Self {
        Self::constant(Float::max_value())
    }

    fn pi() -> Self {
        Self::constant(FloatConst::PI())
    }

    delegate!(sqrt, sin, cos, tan, acos);

    fn atan2(&self, x: Self) -> Self {
        // num-dual differentiates the arctangent of a quotient, so the divisor must be the larger.
        let angle = if self.is_zero() && x.is_zero() {
            Self::zero()
        } else if self.abs() > x.abs() {
            Self(-x.0.atan2(self.0))
        } else {
            Self(self.0.atan2(x.0))
        };
        angle.with_real_part(Float::atan2(self.0.re(), x.0.re()))
    }

    fn is_finite(&self) -> bool {
        Float::is_finite(self.0.re())
    }
}

newtype_arithmetic!(@basics AnyDual<D: DualNumCopy>);
newtype_arithmetic!(@signed AnyDual<D: DualNumCopy>);

/// `a - n·b`, where the whole number `n` is a constant.
impl<D: DualNumCopy> Rem for AnyDual<D> {
    type Output = Self;

    fn rem(self, other: Self) -> Self {
        let (a, b) = (self.0.re(), other.0.re());
        let whole = Float::round((a - a % b) / b);
        Self(self.0 - other.with_real_part(Zero::zero()).0 * whole).with_real_part(a % b)
    }
}

impl<D: DualNumCopy> RemAssign for AnyDual<D> {
    fn rem_assign(&mut self, other: Self) {
        *self = *self % other;
    }
}

impl<D: DualNumCopy> Num for AnyDual<D> {
    type FromStrRadixErr = <D::Primitive as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        Num::from_str_radix(text, radix).map(Self::constant)
    }
}

impl<D: DualNumCopy> ToPrimitive for AnyDual<D> {
    fn to_i64(&self) -> Option<i64> {
        self.0.re().to_i64()
    }

    fn to_u64(&self) -> Option<u64> {
        self.0.re().to_u64()
    }

    fn to_f64(&self) -> Option<f64> {
        self.0.re().to_f64()
    }
}

impl<D> From<D> for AnyDual<D> {
    fn from(value: D) -> Self {
        Self(value)
    }
}
