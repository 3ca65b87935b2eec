//! Matrices, poses and cameras as text and in config files.

#[path = "../support/mod.rs"]
mod support;

mod display;
mod entries;
mod limits;
mod numbers;
mod opencv;
mod parse;
mod parse_errors;
mod skipped;

#[cfg(feature = "serde")]
mod beside_data;
#[cfg(feature = "serde")]
mod buffered;
#[cfg(feature = "serde")]
mod cameras;
#[cfg(feature = "serde")]
mod compact;
#[cfg(feature = "serde")]
mod csv_and_xml;
#[cfg(feature = "serde")]
mod formats;
#[cfg(feature = "serde")]
mod frames;
#[cfg(feature = "serde")]
mod golden;
#[cfg(feature = "serde")]
mod lenses;
#[cfg(feature = "serde")]
mod matrices;
#[cfg(feature = "serde")]
mod planar;
#[cfg(feature = "serde")]
mod poses;
#[cfg(feature = "serde")]
mod round_trips;
#[cfg(feature = "serde")]
mod scalars;
#[cfg(feature = "schemars")]
mod schema;
#[cfg(feature = "serde")]
mod trs;
#[cfg(feature = "serde")]
mod with;

/// Asserts that the result is an error whose message holds `part`.
#[track_caller]
fn assert_refused<V: std::fmt::Debug, E: std::fmt::Display>(result: Result<V, E>, part: &str) {
    match result {
        Ok(value) => panic!("expected an error with {part:?}, got {value:?}"),
        Err(error) => assert!(error.to_string().contains(part), "no {part:?} in: {error}"),
    }
}
