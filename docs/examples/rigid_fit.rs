//! The `rigid_fit` example.

fn main() {}
