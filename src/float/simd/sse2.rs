//! Four lanes in SSE2 registers, which every x86-64 processor has.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::scalar::Lanes;
use crate::scalar::lanes::lane_operators;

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

lane_operators! {
    impl for F32x4, |self, other|
    + Self(sse2!(_mm_add_ps(self.0, other.0))),
    - Self(sse2!(_mm_sub_ps(self.0, other.0))),
    * Self(sse2!(_mm_mul_ps(self.0, other.0))),
    / Self(sse2!(_mm_div_ps(self.0, other.0))),
    negated Self(sse2!(_mm_xor_ps(self.0, _mm_set1_ps(-0.0)))),
}

lane_operators! {
    impl for F64x4, |self, other|
    + sse2!(Self(_mm_add_pd(self.0, other.0), _mm_add_pd(self.1, other.1))),
    - sse2!(Self(_mm_sub_pd(self.0, other.0), _mm_sub_pd(self.1, other.1))),
    * sse2!(Self(_mm_mul_pd(self.0, other.0), _mm_mul_pd(self.1, other.1))),
    / sse2!(Self(_mm_div_pd(self.0, other.0), _mm_div_pd(self.1, other.1))),
    negated sse2!(Self(_mm_xor_pd(self.0, _mm_set1_pd(-0.0)), _mm_xor_pd(self.1, _mm_set1_pd(-0.0)))),
}
