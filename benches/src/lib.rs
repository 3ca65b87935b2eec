//! Each operation of laymat, beside its peers' versions of it.
//!
//! All sides get the same inputs, and must give the same answers before they are timed.

mod answer;
mod input;
mod row;
mod rows;

pub use row::{Contender, Family, Row, Spec};
pub use rows::{WHOLE_TASKS, eigen_build, families};
