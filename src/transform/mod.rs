//! Rotations, rigid motions and affine matrices.

mod affine;
mod batch;
mod projective;
mod rigid;

pub use rigid::Rigid;
