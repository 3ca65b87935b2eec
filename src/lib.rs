//! Small static matrices whose scalar, shape and memory layout are all types.
//!
//! One generic function serves `f32`, `f64` and fixed point in either layout. What can fail
//! returns an [`Error`] that names the cause, and never NaN.
//!
//! ```
//! use laymat::column_major::*;
//!
//! let eye = Vector3::new(2.0_f32, 2.0, -2.0);
//! let view = Matrix4::look_at(eye, Vector3::zeros(), Vector3::new(0.0, 1.0, 0.0))?;
//! assert!(view.inverse()?.transform_point(Vector3::zeros()).distance(eye) < 1e-5);
//!
//! let intrinsics: Matrix3<f64> = "500 0 320; 0 500 240; 0 0 1".parse()?;
//! assert_eq!(intrinsics[(0, 2)], 320.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | Code in one layout | the preludes [`row_major`] and [`column_major`] |
//! | Code that is generic | [`Real`], [`Scalar`], [`Layout`], [`math::Elementary`] |
//! | Arithmetic, inverses and solves | [`Matrix`], [`Vector`] |
//! | Decompositions | [`Lu`], [`Cholesky`], [`Ldlt`], [`Qr`], [`SymmetricEigen`], [`Eigen`], [`Schur`], [`Svd`], [`LeastSquares`]; many at once in [`batch`] |
//! | Filters and controllers | [`Matrix::sandwich`], [`Matrix::discretize`], [`Matrix::solve_lyapunov`], [`Matrix::solve_riccati`] |
//! | Rotations and poses | [`Quaternion`], [`Rigid`], [`Rigid2`], [`Trs`], [`Twist`], [`frames`] |
//! | Cameras | [`Camera`], [`LookAt`], [`Projection`], [`Viewport`], [`Convention`] |
//! | Calibrations and picking | [`vision`], [`Ray`], [`Plane`] |
//! | Files | [`text`]; with serde, matrices, vectors, poses and cameras, and the module `with` |
//!
//! The [`manual`] explains each area with examples. Begin with [`manual::getting_started`].
//!
//! # Conventions
//!
//! Vectors are columns: a transform is applied as `m * v`, and its translation is in the last
//! column. Entries are `m[(row, column)]`. Angles are radians. Layout is memory, never meaning:
//! both layouts give the same results and the same files, bit for bit.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `std` (default) | AVX2 chosen at run time. Without it, no allocator is needed either |
//! | `serde` (default) | Loading and saving, for any [`Scalar`] with no further bound |
//! | `fixed` | The `fixed` crate's signed types as scalars |
//! | `schemars` | JSON schemas of the file forms |
//! | `quickcheck` | Generators, in the module `arbitrary` |
//! | `mint`, `glam-034`, `nalgebra-035`, `ndarray-017` | Conversions both ways, by meaning |
//! | `bytemuck`, `encase-013` | Matrices as bytes, and in shader buffers |
//! | `approx-05`, `approx-07` | Approximate comparison |
//! | `num-dual-016` | `AnyDual`, which makes a scalar of a dual number |

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

mod camera;
mod error;
#[cfg(feature = "fixed")]
mod fixed;
mod float;
mod geometry;
mod interop;
mod io;
mod kernels;
mod linalg;
#[cfg(all(doc, not(doctest)))]
pub mod manual;
mod matrix;
mod prelude;
mod scalar;

pub use camera::{Axes, Camera, Convention, Depth, Frustum, LookAt, Projection, Viewport, vision};
pub use error::Error;
pub use float::{AnyFloat, OwnPrecision};
pub use geometry::{EulerOrder, Plane, Quaternion, Ray, Rigid, Rigid2, Trs, Twist, frames};
#[cfg(feature = "num-dual-016")]
pub use interop::AnyDual;
#[cfg(feature = "quickcheck")]
pub use interop::arbitrary;
#[cfg(feature = "serde")]
pub use io::serde::with;
pub use io::text;
pub use linalg::{Cholesky, Eigen, Ldlt, LeastSquares, Lu, Qr, Schur, Svd, SymmetricEigen, batch};
pub use matrix::vector::{Vector, Vector2, Vector3, Vector4, Vector6};
pub use matrix::{
    ColumnMajor, Const, Layout, Matrix, Matrix2, Matrix3, Matrix4, Matrix6, Minus, Plus, RowMajor,
    Times,
};
#[doc(no_inline)]
pub use num_complex::Complex;
pub use prelude::{column_major, row_major};
pub use scalar::{Real, Scalar, math};
pub use text::ParseError;
