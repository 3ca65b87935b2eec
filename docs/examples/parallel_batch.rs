//! Splits a batch of points over threads with rayon.
//!
//! ```text
//! cargo run --release --example parallel_batch
//! ```

use laymat::{ColumnMajor, Error, Layout, Matrix4, Real, Vector3};
use rayon::prelude::*;

/// Enough points to make the cost of a task and of a batch call vanish.
const POINTS_PER_TASK: usize = 16_384;

/// Each point's result depends on that point alone, so any split gives the same bits.
fn transform_in_parallel<T: Real, L: Layout>(matrix: &Matrix4<T, L>, points: &mut [Vector3<T>]) {
    points.par_chunks_mut(POINTS_PER_TASK).for_each(|part| matrix.transform_points_in_place(part));
}

fn helix(count: u32) -> Vec<Vector3<f32>> {
    let point = |turn: f32| Vector3::new(turn.cos(), turn / 100.0, turn.sin());
    (0..count).map(|i| point(i as f32 / 1000.0)).collect()
}

fn view() -> Result<Matrix4<f32, ColumnMajor>, Error> {
    Matrix4::look_at(Vector3::new(3.0, 2.0, 5.0), Vector3::zeros(), Vector3::unit(1))
}

fn main() -> Result<(), Error> {
    let mut points = helix(4_000_000);
    transform_in_parallel(&view()?, &mut points);
    let threads = rayon::current_num_threads();
    println!("{} points on {threads} threads; the first is now {}", points.len(), points[0]);
    Ok(())
}

#[test]
fn threads_give_the_bits_of_one_call() {
    let (mut split, mut whole) = (helix(50_001), helix(50_001));
    transform_in_parallel(&view().unwrap(), &mut split);
    view().unwrap().transform_points_in_place(&mut whole);
    assert!(split == whole && split != helix(50_001));
}
