//! The operations, one family to a file, and the targets of the families.

mod batches;
mod cameras;
mod closed_forms;
mod control;
mod debug_loops;
mod decomposition_batches;
#[cfg(feature = "eigen")]
mod eigen;
mod everyday;
mod fixed_point;
mod rotations;
mod scenes;
mod screws;
#[cfg(feature = "sizes")]
mod sizes;
mod small_matrices;
mod tasks;
mod transforms;
mod vectors;

use crate::Family;

pub const WHOLE_TASKS: &str = "Whole tasks";

/// No call on ordinary input is to take longer than this many times its peer, unless the peer
/// approximates, or skips a test that we promise.
const CEILING: f64 = 3.0;

/// Every family of rows that is measured within one process. A debug build has its own.
pub fn families() -> Vec<Family> {
    let family = |name, target, specs| Family { name, target, ceiling: Some(CEILING), specs };
    if cfg!(debug_assertions) {
        return vec![family("Debug build", Some(1.6), debug_loops::rows())];
    }
    let unlike = |name, target, specs| Family { name, target, ceiling: None, specs };
    let [narrow, wide] = fixed_point::rows_beside_f32();
    vec![
        family(WHOLE_TASKS, None, tasks::rows()),
        family("Batches of decompositions", None, decomposition_batches::rows()),
        family("Batches of points", None, batches::rows()),
        family("Vectors", Some(1.05), vectors::rows()),
        family("Matrices up to 4x4", Some(1.05), small_matrices::rows()),
        family("Everyday operations", Some(1.05), everyday::rows()),
        family("Rotations", Some(1.3), rotations::rows()),
        family("Transforms", Some(1.3), transforms::rows()),
        family("Cameras", Some(1.3), cameras::rows()),
        family("Screw motions", None, screws::rows()),
        family("Scenes and planar poses", None, scenes::rows()),
        family("Estimation and control", None, control::rows()),
        #[cfg(feature = "sizes")]
        family("Sizes from 3 to 32", Some(0.8), sizes::rows()),
        #[cfg(feature = "eigen")]
        Family { ceiling: Some(1.1), ..family("Beside Eigen", Some(0.6), eigen::rows()) },
        unlike("Beside closed forms", None, closed_forms::rows()),
        unlike("I16F16 over our f32", Some(7.0), narrow),
        unlike("I32F32 over our f32", Some(15.0), wide),
        unlike("Fixed point beside nalgebra on simba", None, fixed_point::rows_beside_simba()),
    ]
}

/// The version of Eigen and how it was compiled, if it takes part.
pub fn eigen_build() -> Option<String> {
    #[cfg(feature = "eigen")]
    return Some(eigen::build());
    #[cfg(not(feature = "eigen"))]
    None
}
