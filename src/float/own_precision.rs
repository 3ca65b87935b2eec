//! The precision of a user's own [`Real`], which computes in its own operations.

use core::marker::PhantomData;

use super::newtype::{delegate, newtype_arithmetic};
use super::{InSoftware, Native};
use crate::kernels::Kernels;
use crate::scalar::{Floating, Portable, Precision, Work};
use crate::{Real, Scalar};

/// The [`Real::Precision`] of a scalar of your own: algorithms compute in its own operations.
///
/// Write `type Precision = laymat::OwnPrecision<Self>;` in your `impl Real`.
///
/// # Panics
/// Every call that computes in it panics if `eps * eps` is zero, even one that returns a `Result`.
/// Such a type is fixed point inside, and the floating-point algorithms would give it wrong answers.
#[derive(Clone, Copy, Debug)]
pub struct OwnPrecision<T>(PhantomData<T>);

impl<T: Real> Precision for OwnPrecision<T> {
    type Scalar = T;
    type Work = Foreign<T>;
    type Lanes = Portable<T>;
    type Careful = Self;

    const NEW: Self = Self(PhantomData);
    const IS_LOSSLESS: bool = true;

    #[inline(always)]
    fn widen(self, value: T) -> Foreign<T> {
        // The square of a float's `eps` is far above its least value, and that of a step is below it.
        assert!(
            T::eps() * T::eps() > T::zero(),
            "this `Real` is fixed point inside, since `eps * eps` is zero, and would get wrong \
             answers: use the `fixed` crate's types themselves, with laymat's `fixed` feature"
        );
        Foreign(value)
    }

    #[inline(always)]
    fn round(self, value: Foreign<T>) -> T {
        value.0
    }
}

/// A user's scalar as a working type. It adds nothing but the name: [`Work`] cannot be implemented
/// for every `Real`, since fixed point is one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Foreign<T>(T);

impl<T: Real> Work for Foreign<T> {
    type Lanes = Portable<Self>;
}

impl<T: Real> Floating for Foreign<T> {
    type Careful = Native<Self>;
}

impl<T: Real> Scalar for Foreign<T> {
    #[inline(always)]
    fn __laymat_kernels() -> impl Kernels<Self> {
        InSoftware
    }
}

impl<T: Real> Real for Foreign<T> {
    type Precision = Native<Self>;

    #[inline]
    fn lit(value: f64) -> Self {
        Self(T::lit(value))
    }

    #[inline]
    fn eps() -> Self {
        Self(T::eps())
    }

    #[inline]
    fn largest() -> Self {
        Self(T::largest())
    }

    #[inline]
    fn pi() -> Self {
        Self(T::pi())
    }

    delegate!(sqrt, sin, cos, tan, acos);

    #[inline]
    fn atan2(&self, x: Self) -> Self {
        Self(self.0.atan2(x.0))
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }
}

newtype_arithmetic!(Foreign<T: Real>);
newtype_arithmetic!(@signed Foreign<T: Real>);

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use fixed::types::I16F16;

    use super::*;

    #[test]
    #[should_panic(expected = "is fixed point inside")]
    fn a_real_that_is_fixed_point_inside_is_refused() {
        let _ = crate::Vector2::splat(I16F16::ONE).widen(OwnPrecision::NEW);
    }
}
