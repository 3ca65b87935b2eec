//! The loops and formulas behind the scalar hooks.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) mod avx2;
pub(crate) mod batch;
pub(super) mod cofactors;
pub(super) mod determinant;
pub(crate) mod product;
