//! What only floating-point scalars have: registers, AVX2, and the functions of libm.

mod any_float;
mod arctangent;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod batch_avx2;
mod inverse;
mod kernels;
mod precision;
mod scalar;
pub(crate) mod simd;
mod sine_and_cosine;
pub(crate) mod tiles;

pub use any_float::AnyFloat;
pub(crate) use kernels::{InRegisters, InSoftware};
pub(crate) use precision::Native;
