//! The precisions of floats, which are their own working types.

use core::fmt::{Debug, Display};
use core::marker::PhantomData;

use libm::Libm;
use num_traits::Float;

use super::{arctangent, sine_and_cosine};
use crate::AnyFloat;
use crate::float::simd::{F32x4, F64x4};
use crate::scalar::{Floating, Portable, Precision, Toward, Work, series};

/// Works in the scalar itself.
#[derive(Clone, Copy)]
pub struct Native<W>(PhantomData<W>);

impl<W: Floating> Precision for Native<W> {
    type Scalar = W;
    type Work = W;
    type Lanes = W::Lanes;
    type Careful = W::Careful;

    const NEW: Self = Self(PhantomData);
    const IS_LOSSLESS: bool = true;

    #[inline(always)]
    fn widen(self, value: W) -> W {
        value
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
}

/// The careful precision of `f32`: it works in `f64`, where a product of two scalars is exact.
#[derive(Clone, Copy)]
pub struct InDouble;

impl Precision for InDouble {
    type Scalar = f32;
    type Work = f64;
    type Lanes = F32x4;
    type Careful = Self;

    const NEW: Self = Self;
    const IS_LOSSLESS: bool = false;

    #[inline(always)]
    fn widen(self, value: f32) -> f64 {
        value.into()
    }

    #[inline(always)]
    fn round(self, value: f64) -> f32 {
        value as f32
    }
}

/// Stamps out the elementary functions of a built-in float.
macro_rules! elementary {
    ($sine_and_cosine:path) => {
        by_libm!(exponential = exp(x), logarithm = log(x), arcsine = asin(x));
        by_libm!(power = pow(base, exponent), hypotenuse = hypot(x, y));

        #[inline]
        fn whole_power(base: Self, exponent: i32) -> Self {
            // A few products in `f64` are as good as `pow` in `f32`, and nearly so in `f64`.
            let wide = f64::from(base);
            (match exponent {
                0..=4 => series::raised(wide, exponent.unsigned_abs()),
                _ => libm::pow(wide, exponent.into()),
            }) as Self
        }

        #[inline(always)]
        fn sine_and_cosine(angle: Self) -> (Self, Self) {
            $sine_and_cosine(angle)
        }

        #[inline(always)]
        fn to_whole(x: Self, toward: Toward) -> Self {
            // These are exact, so they agree with those of `std`, which can be one instruction.
            #[cfg(feature = "std")]
            let (floor, ceil, round) = (Self::floor, Self::ceil, Self::round);
            #[cfg(not(feature = "std"))]
            let (floor, ceil, round) =
                (Libm::<Self>::floor, Libm::<Self>::ceil, Libm::<Self>::round);
            match toward {
                Toward::Floor => floor(x),
                Toward::Ceiling => ceil(x),
                Toward::Nearest => round(x),
            }
        }
    };
}

/// Stamps out functions that only call libm.
macro_rules! by_libm {
    ($($ours:ident = $theirs:ident($($argument:ident),*)),*) => {$(
        #[inline]
        fn $ours($($argument: Self),*) -> Self {
            Libm::<Self>::$theirs($($argument),*)
        }
    )*};
}

impl Work for f32 {
    type Lanes = F32x4;

    #[inline]
    fn times_power_of_two(value: Self, exponent: i32) -> Self {
        libm::scalbnf(value, exponent)
    }

    #[inline(always)]
    fn acute_angle(opposite: Self, adjacent: Self) -> Self {
        arctangent::acute_angle(opposite, adjacent, &arctangent::SINGLE)
    }
}

impl Floating for f32 {
    type Careful = InDouble;

    elementary!(sine_and_cosine::of_f32);
}

impl Work for f64 {
    type Lanes = F64x4;

    #[inline]
    fn times_power_of_two(value: Self, exponent: i32) -> Self {
        libm::scalbn(value, exponent)
    }

    #[inline(always)]
    fn acute_angle(opposite: Self, adjacent: Self) -> Self {
        arctangent::acute_angle(opposite, adjacent, &arctangent::DOUBLE)
    }
}

impl Floating for f64 {
    type Careful = Native<Self>;

    elementary!(libm::sincos);
}

impl<F: Float + Debug + Display + Send + Sync + 'static> Work for AnyFloat<F> {
    type Lanes = Portable<Self>;
}

impl<F: Float + Debug + Display + Send + Sync + 'static> Floating for AnyFloat<F> {
    type Careful = Native<Self>;

    fn exponential(x: Self) -> Self {
        Self(x.0.exp())
    }

    fn logarithm(x: Self) -> Self {
        Self(x.0.ln())
    }

    fn arcsine(x: Self) -> Self {
        Self(x.0.asin())
    }

    fn power(base: Self, exponent: Self) -> Self {
        // A dual number's own `powf` takes the base's logarithm, which only a positive one has.
        if base.0 > F::zero() {
            Self(base.0.powf(exponent.0))
        } else {
            series::power(base, exponent)
        }
    }
}
