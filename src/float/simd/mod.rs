//! The registers behind the lanes of `f32` and `f64`, and those of AVX2.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod avx2_lanes;
mod registers;

pub(crate) use registers::{InLanes, Registers};

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use crate::scalar::Lanes;

#[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), path = "sse2.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "neon.rs"
)]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), path = "simd128.rs")]
#[cfg_attr(
    not(any(
        all(target_arch = "x86_64", target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        all(target_arch = "wasm32", target_feature = "simd128")
    )),
    path = "fallback.rs"
)]
mod native;

pub(crate) use native::{F32x4, F64x4};

/// The same values, exactly.
#[inline(always)]
pub(crate) fn in_double(lanes: F32x4) -> F64x4 {
    // Left to convert the lanes one by one, the compiler also gathers them one by one.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return lanes.in_double();
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    {
        let [a, b, c, d] = lanes.to_array();
        F64x4::new([a.into(), b.into(), c.into(), d.into()])
    }
}
