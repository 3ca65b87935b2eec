//! Each operation that laymat has a speed target for, beside its peers' versions of it.
//!
//! All sides get the same inputs, and must give the same answers before they are timed.

mod answer;
mod input;
mod row;
mod rows;

pub use row::{Contender, Row, Spec};
pub use rows::families;
