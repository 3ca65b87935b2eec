//! The file forms.
//!
//! A human-readable format is asked what it holds (`deserialize_any`), so that one field takes
//! several forms, and so that values that arrive buffered or as strings load alike. A compact
//! format gets one form, as tuples.
//!
//! Four files carry the rest. `scalar` reads and writes one number, `read` and `write` the entries
//! of a matrix, and `record` a value with named fields.

mod camera;
mod compact_fixed_point;
mod convention;
mod distortion;
mod drift;
mod exact;
mod form;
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
mod row_or_steps;
mod scalar;
#[cfg(feature = "schemars")]
mod schema;
mod side_keys;
mod table;
mod twist;
pub mod with;
mod wrapped;
mod write;
