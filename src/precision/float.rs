//! The precisions of floats, which are their own working types.

use core::fmt::{Debug, Display};
use core::marker::PhantomData;

use num_traits::Float;

use super::{Precision, Work};
use crate::simd::{F32x4, F64x4, Portable};
use crate::{AnyFloat, Error};

/// Works in the scalar itself.
#[derive(Clone, Copy)]
pub(crate) struct Native<W>(PhantomData<W>);

impl<W> Native<W> {
    pub(crate) const NEW: Self = Self(PhantomData);
}

impl<W: Work> Precision for Native<W> {
    type Scalar = W;
    type Work = W;
    type Lanes = W::Lanes;

    const IS_LOSSLESS: bool = true;

    #[inline(always)]
    fn widen(self, value: W) -> W {
        value
    }

    #[inline(always)]
    fn narrow(self, value: W) -> Result<W, Error> {
        if value.is_finite() { Ok(value) } else { Err(Error::Overflow) }
    }

    #[inline(always)]
    fn round(self, value: W) -> W {
        value
    }

    #[inline(always)]
    fn widen_all<const M: usize, const K: usize>(self, values: &[[W; M]; K]) -> [[W; M]; K] {
        *values
    }

    #[inline(always)]
    fn round_all<const M: usize, const K: usize>(self, values: &[[W; M]; K]) -> [[W; M]; K] {
        *values
    }

    #[inline(always)]
    fn careful(self) -> impl Precision<Scalar = W> {
        W::careful_precision()
    }
}

/// The careful precision of `f32`: it works in `f64`, where a product of two scalars is exact.
#[derive(Clone, Copy)]
struct InDouble;

impl Precision for InDouble {
    type Scalar = f32;
    type Work = f64;
    type Lanes = F32x4;

    const IS_LOSSLESS: bool = false;

    #[inline(always)]
    fn widen(self, value: f32) -> f64 {
        value.into()
    }

    #[inline(always)]
    fn narrow(self, value: f64) -> Result<f32, Error> {
        Native::NEW.narrow(value as f32)
    }

    #[inline(always)]
    fn round(self, value: f64) -> f32 {
        value as f32
    }
}

impl Work for f32 {
    type Lanes = F32x4;

    #[inline]
    fn times_power_of_two(value: Self, exponent: i32) -> Self {
        libm::scalbnf(value, exponent)
    }

    #[inline(always)]
    fn careful_precision() -> impl Precision<Scalar = Self> {
        InDouble
    }
}

impl Work for f64 {
    type Lanes = F64x4;

    #[inline]
    fn times_power_of_two(value: Self, exponent: i32) -> Self {
        libm::scalbn(value, exponent)
    }
}

impl<F: Float + Debug + Display + Send + Sync + 'static> Work for AnyFloat<F> {
    type Lanes = Portable<Self>;
}
