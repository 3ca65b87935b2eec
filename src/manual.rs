//! Compiles and runs every snippet of the README and the manual.

#![allow(missing_docs)]
#![cfg(all(doctest, feature = "fixed", feature = "serde"))]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/getting-started.md")]
mod getting_started {}

#[doc = include_str!("../docs/generic-code.md")]
mod generic_code {}

#[doc = include_str!("../docs/look-at.md")]
mod look_at {}

#[doc = include_str!("../docs/fixed-point.md")]
mod fixed_point {}

#[doc = include_str!("../docs/accuracy.md")]
mod accuracy {}

#[doc = include_str!("../docs/performance.md")]
mod performance {}

#[doc = include_str!("../docs/config-files.md")]
mod config_files {}

#[doc = include_str!("../docs/conventions.md")]
mod conventions {}

#[doc = include_str!("../docs/decompositions.md")]
mod decompositions {}

#[cfg(all(
    feature = "approx-07",
    feature = "bytemuck",
    feature = "encase-013",
    feature = "glam-034"
))]
#[cfg(all(feature = "mint", feature = "nalgebra-035", feature = "quickcheck"))]
#[doc = include_str!("../docs/interop.md")]
mod interop {}

#[doc = include_str!("../docs/renderer.md")]
mod renderer {}
