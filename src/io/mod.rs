//! Matrices, poses and cameras in files: as text, and through serde.

mod format;
#[cfg(feature = "serde")]
pub(crate) mod serde;
pub mod text;
