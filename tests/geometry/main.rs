//! Rotations, rigid motions, twists, frames, transforms and rays.

#[path = "../support/mod.rs"]
mod support;

mod affine;
mod arcs;
mod derivatives;
mod drift;
mod euler;
mod fit;
mod frames;
mod nearest_trs;
mod overflow;
mod planar;
mod projective;
mod quaternions;
mod rays;
mod rigid;
mod rigid2;
mod rotations;
mod trs;
mod twists;
