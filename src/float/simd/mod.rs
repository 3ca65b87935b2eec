//! The registers behind the lanes of `f32` and `f64`, and those of AVX2.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
mod registers;

pub(crate) use registers::{InLanes, Registers};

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
