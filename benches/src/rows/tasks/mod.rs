//! Whole tasks, each written as a user of each library would write it.

mod kalman;
mod rigid_body;
mod scene_graph;

use crate::Spec;

pub fn rows() -> Vec<Spec> {
    [kalman::rows(), scene_graph::rows(), rigid_body::rows()].into_iter().flatten().collect()
}
