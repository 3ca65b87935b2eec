//! Twists, lenses and typed frames, and their files.

#[path = "../support/mod.rs"]
mod support;

mod duals;
mod estimation;
#[cfg(feature = "serde")]
mod files;
mod folds;
#[cfg(feature = "serde")]
#[allow(dead_code, reason = "the tests of the other file forms use the rest")]
#[path = "../files/formats.rs"]
mod formats;
mod frames;
mod lenses;
mod opencv;
mod twists;
