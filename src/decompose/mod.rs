//! Decompositions, one to a file.
//!
//! Each is written once, on arrays of a working precision, so no layout or scalar has a copy.

mod cholesky;
mod jacobi;
mod least_squares;
mod lu;
mod one_sided;
mod qr;
mod svd;
mod symmetric_eigen;
mod symmetry;
mod system;

pub use cholesky::Cholesky;
pub use lu::Lu;
pub use qr::Qr;
pub use svd::Svd;
pub use symmetric_eigen::SymmetricEigen;
