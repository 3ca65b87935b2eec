//! Small static matrices whose scalar, shape and memory layout are all types.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod camera;
mod decompose;
mod error;
mod interop;
#[cfg(all(doctest, feature = "fixed", feature = "serde"))]
mod manual;
mod matrix;
mod prelude;
mod scalar;
#[cfg(feature = "serde")]
mod serde;
pub mod text;
mod transform;
mod vector;

#[cfg(feature = "serde")]
pub use self::serde::with;
pub use camera::*;
pub use decompose::*;
pub use error::Error;
#[allow(unused_imports, reason = "it is empty unless a feature fills it")]
pub use interop::*;
pub use matrix::*;
pub use prelude::{column_major, row_major};
pub use scalar::{AnyFloat, Real, Scalar};
pub use transform::*;
pub use vector::{Vector, Vector2, Vector3, Vector4};
