//! The file forms.
//!
//! A human-readable format is asked what it holds (`deserialize_any`), so that one field takes
//! several forms, and so that values that arrive buffered or as strings load alike. A compact
//! format gets one form, as tuples.
//!
//! Five files carry the rest. `literal` tells a number or a text from a list and a map, `scalar` reads
//! and writes one number, `read` and `write` the entries of a matrix, and `record` a value with named
//! fields. Each public type has a file of its name, but for matrices and vectors, which are in
//! `table`, and `Rigid`, `Rigid2` and `Trs`, which are in `pose`.

#![allow(clippy::result_large_err, reason = "with no allocator, a `Message` cannot be boxed")]

mod beside_data;
mod beside_lens;
mod buffered_fixed_point;
mod camera;
mod convention;
mod distortion;
mod fov_and_far;
mod frames;
mod known_deserializers;
mod lens;
mod lists;
mod literal;
mod matrix_map;
mod pose;
mod projection;
mod quaternion;
mod read;
mod record;
mod rotation_checks;
mod scalar;
#[cfg(feature = "schemars")]
mod schema;
mod table;
mod twist;
pub mod with;
mod wrapped;
mod write;
