//! Four lanes on targets that have no SIMD back end.

pub(crate) type F32x4 = crate::scalar::Portable<f32>;
pub(crate) type F64x4 = crate::scalar::Portable<f64>;
