//! Scalars, vectors and matrices.

#[path = "../support/mod.rs"]
mod support;

mod batches;
mod casts;
mod checked;
mod components;
mod derivatives;
mod entries;
#[cfg(feature = "fixed")]
mod fixed_functions;
#[cfg(feature = "fixed")]
mod fixed_point;
mod functions;
mod layouts;
mod lengths;
// `.ci/platforms` runs this workload optimised, and what compiles is the same in every build.
#[cfg(debug_assertions)]
#[path = "../lockstep/mod.rs"]
mod lockstep;
#[cfg(debug_assertions)]
mod misuse;
mod operators;
#[cfg(feature = "fixed")]
mod overflow;
mod scalars;
mod shapes;
mod simd;
mod vector_geometry;
