//! Four lanes in a WebAssembly vector. It needs `-C target-feature=+simd128`.

use core::arch::wasm32::*;
use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::scalar::Lanes;

/// The compiler puts an array of four `f64` into two registers by itself.
pub(crate) type F64x4 = crate::scalar::Portable<f64>;

#[derive(Clone, Copy)]
pub struct F32x4(v128);

impl Lanes for F32x4 {
    type Scalar = f32;

    #[inline(always)]
    fn new([a, b, c, d]: [f32; 4]) -> Self {
        Self(f32x4(a, b, c, d))
    }

    #[inline(always)]
    fn to_array(self) -> [f32; 4] {
        [
            f32x4_extract_lane::<0>(self.0),
            f32x4_extract_lane::<1>(self.0),
            f32x4_extract_lane::<2>(self.0),
            f32x4_extract_lane::<3>(self.0),
        ]
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(f32x4_abs(self.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(f32x4_pmax(self.0, other.0))
    }

    #[inline(always)]
    fn all_at_most(self, other: Self) -> bool {
        i32x4_all_true(f32x4_le(self.0, other.0))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for F32x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($intrinsic(self.0, other.0))
            }
        }
    )*};
}

operators!(Add add f32x4_add, Sub sub f32x4_sub, Mul mul f32x4_mul, Div div f32x4_div);

impl Neg for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(f32x4_neg(self.0))
    }
}
