//! Whole tasks, each written as a user of each library would write it.

pub mod cloud;
pub mod kalman;
mod pose_refinement;
mod rigid_body;
mod scene_graph;

use crate::Spec;

pub fn rows() -> Vec<Spec> {
    [
        kalman::rows(),
        scene_graph::rows(),
        rigid_body::rows(),
        pose_refinement::rows(),
        cloud::rows(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
