//! The `kalman` example.

fn main() {}
