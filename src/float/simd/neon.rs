//! Four lanes in a NEON register, which on AArch64 follows IEEE, subnormals included.

#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::mem::transmute;

use crate::scalar::Lanes;
use crate::scalar::lanes::lane_operators;

/// Calls intrinsics that touch no memory.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { $call }
    };
}

/// The compiler puts an array of four `f64` into two registers by itself.
pub(crate) type F64x4 = crate::scalar::Portable<f64>;

#[derive(Clone, Copy)]
pub struct F32x4(float32x4_t);

impl Lanes for F32x4 {
    type Scalar = f32;

    #[inline(always)]
    fn new(lanes: [f32; 4]) -> Self {
        // SAFETY: both types are four `f32`, and every bit pattern is valid in both.
        Self(unsafe { transmute::<[f32; 4], float32x4_t>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [f32; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute::<float32x4_t, [f32; 4]>(self.0) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(neon!(vabsq_f32(self.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(neon!(vmaxq_f32(self.0, other.0)))
    }

    #[inline(always)]
    fn all_at_most(self, other: Self) -> bool {
        neon!(vminvq_u32(vcleq_f32(self.0, other.0))) != 0
    }
}

lane_operators! {
    impl for F32x4, |self, other|
    + Self(neon!(vaddq_f32(self.0, other.0))),
    - Self(neon!(vsubq_f32(self.0, other.0))),
    * Self(neon!(vmulq_f32(self.0, other.0))),
    / Self(neon!(vdivq_f32(self.0, other.0))),
    negated Self(neon!(vnegq_f32(self.0))),
}
