//! Rotations, rigid motions, twists, frames, transforms and rays.

#[path = "../support/mod.rs"]
mod support;

mod affine;
mod arcs;
mod drift;
mod euler;
mod fit;
mod frames;
mod planar;
mod projective;
mod quaternions;
mod rays;
mod rigid;
mod rigid2;
mod rotations;
mod tolerance;
mod top_rows;
mod trs;
mod turning;
mod twists;
