//! Reading and printing matrices and vectors as text.
//!
//! `str::parse` reads rows as numpy, MATLAB, Eigen, OpenCV, a spreadsheet or `Display` writes
//! them. A flat list does not say its order, so it has
//! [`parse_row_major`](crate::Matrix::parse_row_major) and
//! [`parse_column_major`](crate::Matrix::parse_column_major).
//!
//! ```
//! use laymat::row_major::*;
//!
//! let matlab: Matrix2<f32> = "A = [1 2.5; 3 4];".parse()?;
//! assert_eq!(matlab, "array([[1. , 2.5], [3. , 4. ]])".parse()?);
//! assert_eq!(matlab, "x;y\r\n1;2,5\r\n3;4\r\n".parse()?);
//! assert_eq!(matlab, Matrix2::parse_column_major("1 3 2.5 4")?);
//! # Ok::<(), laymat::text::ParseError>(())
//! ```
//!
//! A text may have 16 MiB, a number 4,096 characters, and brackets may go 8 deep. Reading takes
//! linear time and does not allocate.

// The file forms share this module's shapes and messages, and use more of them.
#![cfg_attr(not(feature = "serde"), allow(dead_code, unused_imports))]

mod decimal;
mod display;
mod entries;
mod error;
mod heading;
mod marks;
pub(crate) mod number;
mod parse;
mod problem;
mod rows;
mod shape;
mod short;
mod tokens;

pub(crate) use decimal::Decimal;
pub use entries::{entry, opencv_yaml};
pub use error::ParseError;
pub(crate) use parse::read;
pub(crate) use problem::Problem;
#[cfg(feature = "schemars")]
pub(crate) use problem::ScalarName;
pub(crate) use shape::{Found, Order, Shape, Wanted};
pub(crate) use short::{Quote, Short};

/// In bytes. A 500x500 matrix at numpy's full precision takes less than half.
const LONGEST_TEXT: usize = 16 << 20;
/// In characters. The exact decimal of an `f64` takes at most 1,077.
const LONGEST_NUMBER: usize = 4096;
/// A matrix takes two, and what is wrapped round it a few more.
const DEEPEST_BRACKETS: usize = 8;
