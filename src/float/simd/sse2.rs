//! Four lanes in SSE2 registers, which every x86-64 processor has.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::scalar::Lanes;

/// Calls intrinsics that touch no memory.
macro_rules! sse2 {
    ($call:expr) => {
        // SAFETY: this module is compiled only where SSE2 is enabled.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
pub struct F32x4(__m128);

impl Lanes for F32x4 {
    type Scalar = f32;

    #[inline(always)]
    fn new(lanes: [f32; 4]) -> Self {
        // SAFETY: both types are four `f32`, and every bit pattern is valid in both.
        Self(unsafe { transmute::<[f32; 4], __m128>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [f32; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute::<__m128, [f32; 4]>(self.0) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(sse2!(_mm_andnot_ps(_mm_set1_ps(-0.0), self.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(sse2!(_mm_max_ps(self.0, other.0)))
    }

    #[inline(always)]
    fn all_at_most(self, other: Self) -> bool {
        sse2!(_mm_movemask_ps(_mm_cmple_ps(self.0, other.0))) == 0b1111
    }

    #[inline(always)]
    fn mix<const ORDER: i32>(self, other: Self) -> Self {
        Self(sse2!(_mm_shuffle_ps::<ORDER>(self.0, other.0)))
    }
}

/// Two registers of two lanes.
#[derive(Clone, Copy)]
pub struct F64x4(__m128d, __m128d);

impl Lanes for F64x4 {
    type Scalar = f64;

    #[inline(always)]
    fn new(lanes: [f64; 4]) -> Self {
        // SAFETY: both types are four `f64`, and every bit pattern is valid in both.
        let [low, high] = unsafe { transmute::<[f64; 4], [__m128d; 2]>(lanes) };
        Self(low, high)
    }

    #[inline(always)]
    fn to_array(self) -> [f64; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute::<[__m128d; 2], [f64; 4]>([self.0, self.1]) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        sse2!(Self(
            _mm_andnot_pd(_mm_set1_pd(-0.0), self.0),
            _mm_andnot_pd(_mm_set1_pd(-0.0), self.1)
        ))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        sse2!(Self(_mm_max_pd(self.0, other.0), _mm_max_pd(self.1, other.1)))
    }

    #[inline(always)]
    fn all_at_most(self, other: Self) -> bool {
        let both = sse2!(_mm_and_pd(_mm_cmple_pd(self.0, other.0), _mm_cmple_pd(self.1, other.1)));
        sse2!(_mm_movemask_pd(both)) == 0b11
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $single:ident $double:ident),*) => {$(
        impl $operator for F32x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(sse2!($single(self.0, other.0)))
            }
        }

        impl $operator for F64x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                sse2!(Self($double(self.0, other.0), $double(self.1, other.1)))
            }
        }
    )*};
}

operators!(
    Add add _mm_add_ps _mm_add_pd, Sub sub _mm_sub_ps _mm_sub_pd,
    Mul mul _mm_mul_ps _mm_mul_pd, Div div _mm_div_ps _mm_div_pd
);

impl Neg for F64x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        sse2!(Self(_mm_xor_pd(self.0, _mm_set1_pd(-0.0)), _mm_xor_pd(self.1, _mm_set1_pd(-0.0))))
    }
}

impl Neg for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(sse2!(_mm_xor_ps(self.0, _mm_set1_ps(-0.0))))
    }
}
