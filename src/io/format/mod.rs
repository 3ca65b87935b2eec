//! What the text reader and the serde forms share: shapes, written numbers, limits and messages.

// Some of the shapes and messages arise only in the serde forms.
#![cfg_attr(not(feature = "serde"), allow(dead_code, unused_imports))]

pub(crate) mod decimal;
pub(crate) mod number;
pub(crate) mod order_words;
mod problem;
mod shape;
mod stack_string;

pub(crate) use decimal::{Decimal, all_digits};
pub(crate) use problem::Problem;
#[cfg(feature = "schemars")]
pub(crate) use problem::scalar_type;
pub(crate) use shape::{Form, Found, Order, Shape, Wanted};
pub(crate) use stack_string::{Message, Quote, StackString};

/// The longest text, in bytes. A 500x500 matrix at numpy's full precision takes less than half.
/// The type is `u32` because a 16-bit `usize` cannot hold the value.
pub(crate) const LONGEST_TEXT: u32 = 16 << 20;
/// The longest number, in characters. The exact decimal of an `f64` takes at most 1,077.
pub(crate) const LONGEST_NUMBER: usize = 4096;
/// The deepest brackets. A matrix takes two levels, and a call round it a few more.
pub(crate) const DEEPEST_BRACKETS: usize = 8;

/// The names under which a file may give a factor of its matrix, as [`order_words::letters`].
pub(crate) const FACTOR_NAMES: [&str; 4] = ["scale", "factor", "scalefactor", "multiplier"];
