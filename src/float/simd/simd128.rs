//! Four lanes in a WebAssembly vector. It needs `-C target-feature=+simd128`.

use core::arch::wasm32::*;

use crate::scalar::Lanes;
use crate::scalar::lanes::lane_operators;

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

lane_operators! {
    impl for F32x4, |self, other|
    + Self(f32x4_add(self.0, other.0)),
    - Self(f32x4_sub(self.0, other.0)),
    * Self(f32x4_mul(self.0, other.0)),
    / Self(f32x4_div(self.0, other.0)),
    negated Self(f32x4_neg(self.0)),
}
