//! LU, Cholesky, QR, eigenvalues and singular values, and what is built on them.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod bad_input;
mod cholesky;
mod fixed_point;
mod least_squares;
mod nearest_rotation;
mod other_scalars;
mod solve;
mod spectra;
mod survey;
