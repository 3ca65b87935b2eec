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
//! Titles and comments are skipped, but for the usual spellings of what could change the matrix. The
//! header of a sparse format or the name of the other order is an error, and so is a factor above
//! the numbers that is not in a comment.
//!
//! A text may have 16 MiB, a number 4,096 characters, and brackets may go 8 deep. Reading takes
//! linear time and does not allocate.

mod decimal_mark;
mod display;
mod entries;
mod error;
mod heading;
mod opencv;
mod parse;
mod rows;
mod skipped;
mod tokens;

#[cfg(feature = "serde")]
pub(crate) use self::{display::write_list, parse::read};
pub use entries::{entries, entry};
pub use error::ParseError;
pub use opencv::{opencv_to_yaml, opencv_yaml};
