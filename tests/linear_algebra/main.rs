//! General eigenvalues, the exponential, semidefinite matrices, and least squares over many rows.

#[path = "../support/mod.rs"]
mod support;

#[path = "../decompositions/survey/format.rs"]
mod format;
#[allow(dead_code)]
#[path = "../decompositions/survey/grid.rs"]
mod grid;

mod eigenvalues;
mod exponential;
mod factors;
mod inputs;
mod least_squares;
mod other_scalars;
mod semidefinite;
mod stack;
