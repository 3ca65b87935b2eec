//! The `parallel_batch` example.

fn main() {}
