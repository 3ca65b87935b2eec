//! Scalars, vectors, matrices, inverses and lookAt.

#[path = "../support/mod.rs"]
mod support;

mod arithmetic;
mod batches;
mod casts;
#[cfg(feature = "fixed")]
mod damping;
mod determinants;
#[cfg(feature = "fixed")]
mod fixed_point;
mod inverses;
mod layouts;
mod lengths;
mod look_at;
mod scalars;
mod shapes;
mod simd;
