//! Quaternions, rigid motions, and affine and projective matrices.

#[path = "../support/mod.rs"]
mod support;

mod affine;
mod arcs;
mod drift;
mod euler;
mod planar;
mod projective;
mod quaternions;
mod rigid;
mod rotations;
mod tolerance;
