//! The `render` example.

fn main() {}
