//! Conversions and trait implementations for other crates, one to a file.
