//! The `accuracy` example.

fn main() {}
