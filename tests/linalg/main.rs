//! Inverses, solutions, decompositions and matrix equations.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod agreement;
mod bad_input;
mod batch;
mod cholesky;
mod determinant;
mod eigen;
mod equations;
mod exponential;
mod fixed_point;
mod hard_cases;
mod inputs;
mod inverse;
mod judge;
mod ldlt;
mod least_squares;
mod least_squares_streaming;
mod lu;
mod ordinary_systems;
mod other_scalars;
mod other_scalars_spectra;
mod peer;
mod polar;
mod pseudo_inverse;
mod qr;
mod search;
mod solve;
mod stack;
mod subject;
mod survey;
mod svd;
mod symmetric_eigen;
mod symmetry;
mod table;
mod triangular;
