//! The precision of fixed point. Nothing here computes with floats.

mod trigonometry;
mod wide;
mod wide_traits;

use core::marker::PhantomData;

pub(crate) use wide::Wide;

use super::Precision;
use super::tolerance::Tolerance;
use crate::scalar::{Number, max};
use crate::simd::Portable;
use crate::{Error, Real};

/// Works in [`Wide`].
#[derive(Clone, Copy)]
pub(crate) struct InWide<T>(PhantomData<T>);

impl<T> InWide<T> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<T: Real> Precision for InWide<T> {
    type Scalar = T;
    type Work = Wide;
    type Lanes = Portable<T>;

    const IS_LOSSLESS: bool = false;

    #[inline]
    fn widen(self, value: T) -> Wide {
        widen(value)
    }

    #[inline]
    fn narrow(self, value: Wide) -> Result<T, Error> {
        narrow(value)
    }

    #[inline]
    fn round(self, value: Wide) -> T {
        round(value)
    }

    #[inline]
    fn step(self) -> Wide {
        self.eps()
    }

    #[inline]
    fn least_normal(self) -> Wide {
        self.step()
    }

    #[inline]
    fn rounding_at(self, _size: Wide) -> Wide {
        self.step()
    }

    #[inline(always)]
    fn roundings(self, tolerance: Tolerance) -> f64 {
        tolerance.in_steps
    }

    #[inline]
    fn negligible(self) -> (Wide, Wide) {
        // A result can span the whole range, and a condition number can multiply its error by that
        // range once more. What is left after both must be a small part of a step.
        let range = widen(T::largest()) / self.step();
        let share = max(Wide::eps(), Wide::lit(1.0 / 256.0) / (range * range));
        (share, (share * self.step()) * (share * self.step()))
    }
}

#[inline]
pub(crate) fn widen<T: Real>(value: T) -> Wide {
    Wide::from(Number::of(value))
}

#[inline]
pub(crate) fn narrow<T: Real>(value: Wide) -> Result<T, Error> {
    value.to_number().and_then(Number::to_scalar::<T>).ok_or(Error::Overflow)
}

#[inline]
pub(crate) fn round<T: Real>(value: Wide) -> T {
    debug_assert!(narrow::<T>(value).is_ok(), "the result overflows its scalar");
    saturate(value)
}

/// The nearest value in range. What is not a number becomes zero.
#[inline]
pub(crate) fn saturate<T: Real>(value: Wide) -> T {
    narrow(value).unwrap_or_else(|_| match value.partial_cmp(&Wide::ZERO) {
        Some(core::cmp::Ordering::Less) => -T::largest() - T::eps(),
        Some(_) => T::largest(),
        None => T::zero(),
    })
}
