//! The `calibration` example.

fn main() {}
