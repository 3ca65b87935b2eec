//! The inverse, solving, and the decompositions, one to a file or folder.
//!
//! Each is written once, on arrays of a working precision, so no layout or scalar has a copy.

mod balance;
pub mod batch;
mod cholesky;
mod determinant;
mod eigen;
mod equations;
mod exponential;
mod inverse;
mod jacobi;
mod ldlt;
mod least_squares;
mod lu;
mod polar;
mod pseudo_inverse;
mod qr;
mod solve;
mod svd;
mod symmetric_eigen;
mod symmetry;
mod triangular;

pub use cholesky::Cholesky;
pub use eigen::{Eigen, Schur};
pub use ldlt::Ldlt;
pub use least_squares::LeastSquares;
pub use lu::Lu;
pub use qr::Qr;
pub use svd::Svd;
pub use symmetric_eigen::SymmetricEigen;

use crate::Real;
use crate::scalar::Precision;

/// The working type of the careful precision of `T`.
pub(crate) type Careful<T> = <<<T as Real>::Precision as Precision>::Careful as Precision>::Work;
