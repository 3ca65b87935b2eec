//! The operations and their targets, one family to a file.

mod batches;
mod cameras;
mod debug_loops;
mod everyday;
mod fixed_point;
mod rotations;
mod screws;
#[cfg(feature = "sizes")]
mod sizes;
mod small_matrices;
mod tasks;
mod transforms;
mod vectors;

use crate::Spec;

/// Every family of rows that is measured within one process. A debug build has its own.
pub fn families() -> Vec<(&'static str, Vec<Spec>)> {
    if cfg!(debug_assertions) {
        return vec![("Debug build", debug_loops::rows())];
    }
    vec![
        ("Vectors", vectors::rows()),
        ("Matrices up to 4x4", small_matrices::rows()),
        ("Rotations", rotations::rows()),
        ("Transforms", transforms::rows()),
        ("Screw motions", screws::rows()),
        ("Cameras", cameras::rows()),
        ("Everyday operations", everyday::rows()),
        ("Batches", batches::rows()),
        #[cfg(feature = "sizes")]
        ("Sizes from 3 to 32", sizes::rows()),
        ("Whole tasks", tasks::rows()),
        ("Fixed point over our f32", fixed_point::rows_beside_f32()),
        ("Fixed point beside nalgebra on simba", fixed_point::rows_beside_simba()),
    ]
}
