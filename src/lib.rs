//! Small static matrices whose scalar, shape and memory layout are all types.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod camera;
mod decompose;
mod error;
mod matrix;
mod prelude;
mod scalar;
mod transform;
mod vector;

pub use camera::*;
pub use error::Error;
pub use matrix::*;
pub use prelude::{column_major, row_major};
pub use scalar::{AnyFloat, Real, Scalar};
pub use transform::*;
pub use vector::{Vector, Vector2, Vector3, Vector4};
