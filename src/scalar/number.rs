//! [`Number`], through which every cast and every number of a file passes, and [`Kind`].

use core::any::Any;

use super::Scalar;
use crate::Error;

/// The families of built-in scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    F32,
    F64,
    Integer { signed: bool, bits: u32 },
    Fixed { bits: u32, fraction: u32 },
    Other,
}

impl Kind {
    /// The family of `T`.
    #[inline(always)]
    pub(crate) const fn of<T: Scalar>() -> Self {
        T::__LAYMAT_KIND
    }

    /// The bits after the point of a scalar that counts steps.
    #[inline(always)]
    pub(crate) const fn fraction(self) -> u32 {
        if let Self::Fixed { fraction, .. } = self { fraction } else { 0 }
    }

    /// In a `const` block, this stops the build if `T` is fixed point that we do not support.
    pub(crate) const fn assert_supported<T: Scalar>() {
        Self::of::<T>();
    }
}

/// Whether `T` is one of the built-in fixed-point scalars.
pub(crate) const fn is_fixed<T: Scalar>() -> bool {
    matches!(Kind::of::<T>(), Kind::Fixed { .. })
}

/// The exact value of any built-in scalar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Float(f64),
    /// `±magnitude / 2^fraction`.
    Scaled {
        negative: bool,
        magnitude: u128,
        fraction: u32,
    },
}

impl Number {
    /// The value of a scalar, in a form that any other can be made from.
    #[inline(always)]
    pub(crate) fn of<T: Scalar>(value: T) -> Self {
        T::__laymat_to_number(value)
    }

    /// The nearest `T`, or `None` if that is out of range. Floats keep NaN and infinities.
    #[inline(always)]
    pub(crate) fn to_scalar<T: Scalar>(self) -> Option<T> {
        T::__laymat_from_number(self)
    }

    /// `steps / 2^fraction`.
    #[inline]
    pub(crate) fn signed(steps: i128, fraction: u32) -> Self {
        Self::Scaled { negative: steps < 0, magnitude: steps.unsigned_abs(), fraction }
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        !matches!(self, Self::Float(value) if !value.is_finite())
    }

    /// The nearest `f64`.
    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Float(value) => value,
            Self::Scaled { negative, magnitude, fraction } => {
                let size = libm::scalbn(magnitude as f64, -(fraction as i32));
                if negative { -size } else { size }
            }
        }
    }

    /// The nearest whole number of steps of `2^-step`, ties away from zero, if it fits an `I`.
    #[inline]
    pub(crate) fn to_steps<I: TryFrom<i128> + TryFrom<u128>>(self, step: u32) -> Option<I> {
        let (negative, magnitude) = match self {
            Self::Float(value) => {
                let steps = libm::round(libm::scalbn(value, step as i32));
                (steps < 0.0, num_traits::cast(steps.abs())?)
            }
            Self::Scaled { negative, magnitude, fraction } if fraction > step => {
                let halves = magnitude.unbounded_shr(fraction - step - 1);
                (negative, halves.div_ceil(2))
            }
            Self::Scaled { negative, magnitude, fraction } => {
                (negative, magnitude.checked_mul(1_u128.checked_shl(step - fraction)?)?)
            }
        };
        if negative {
            I::try_from(0_i128.checked_sub_unsigned(magnitude)?).ok()
        } else {
            I::try_from(magnitude).ok()
        }
    }

    /// Reads a scalar of which only num-traits' conversions are known.
    pub(super) fn from_primitive<T: Scalar>(value: T) -> Self {
        match value.to_i128() {
            // Zero goes by `f64`, to keep its sign.
            Some(whole) if whole != 0 && T::from_i128(whole) == Some(value) => {
                Self::signed(whole, 0)
            }
            _ => Self::Float(value.to_f64().unwrap_or(f64::NAN)),
        }
    }

    /// Makes a scalar of which only num-traits' conversions are known.
    pub(super) fn to_primitive<T: Scalar>(self) -> Option<T> {
        let whole = match self {
            Self::Scaled { fraction: 0, .. } => self.to_steps(0).and_then(T::from_i128),
            _ => None,
        };
        let value = whole.or_else(|| T::from_f64(self.to_f64()))?;
        (Self::of(value).is_finite() == self.is_finite()).then_some(value)
    }
}

/// The `U` nearest to `value`.
#[inline]
pub(crate) fn cast<T: Scalar, U: Scalar>(value: T) -> Result<U, Error> {
    let number = Number::of(value);
    if !number.is_finite() {
        return Err(Error::NotFinite);
    }
    // A user's type may hold more than a number, as a dual number does.
    let unchanged = (&value as &dyn Any).downcast_ref().copied();
    unchanged.or_else(|| number.to_scalar::<U>()).ok_or(Error::Overflow)
}
