//! Affine and projective transforms, as matrices.

mod affine;
mod batch;
mod nearest_trs;
mod planar;
mod projective;
mod trs;
