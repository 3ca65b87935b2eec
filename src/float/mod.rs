//! What only floating-point scalars have: registers, the functions of libm, and the wrappers that
//! let another crate's float or a user's own compute as one.

mod any_float;
mod arctangent;
mod inverse;
mod kernels;
pub(crate) mod newtype;
mod own_precision;
mod precision;
mod product;
mod scalar;
pub(crate) mod simd;
mod sine_and_cosine;
mod tiles;

pub use any_float::AnyFloat;
pub(crate) use kernels::{InRegisters, InSoftware};
pub use own_precision::OwnPrecision;
pub(crate) use precision::Native;
