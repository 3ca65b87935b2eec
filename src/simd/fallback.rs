//! Four lanes on targets that have no SIMD back end.

pub(crate) type F32x4 = super::Portable<f32>;
pub(crate) type F64x4 = super::Portable<f64>;
