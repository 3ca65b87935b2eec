//! The loops and formulas behind the scalar hooks.

pub(crate) mod batch;
pub(super) mod cofactors;
pub(super) mod determinant;
pub(crate) mod product;
