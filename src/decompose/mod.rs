//! Decompositions, one to a file.
//!
//! Each is written once, on arrays of a working precision, so no layout or scalar has a copy.

mod balance;
mod cholesky;
mod eigen;
mod exponential;
mod incremental;
mod jacobi;
mod ldlt;
mod least_squares;
mod lu;
mod mirror;
mod one_sided;
mod polar;
mod qr;
mod rotation;
mod scaled_fit;
mod svd;
mod symmetric_eigen;
mod symmetry;
mod system;
mod triangular;
mod tridiagonal;

pub use cholesky::Cholesky;
pub use eigen::{Eigen, Schur};
pub use incremental::LeastSquares;
pub use ldlt::Ldlt;
pub use lu::Lu;
pub use qr::Qr;
pub use svd::Svd;
pub use symmetric_eigen::SymmetricEigen;
