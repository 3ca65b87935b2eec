//! lookAt, projections, cameras and lenses.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod building;
mod conventions;
mod culling;
mod estimation;
mod folds;
mod hairlines;
mod jacobians;
mod lenses;
mod look_at;
mod model;
mod opencv;
mod per_frame;
mod projections;
mod refusals;
mod scenes;
mod viewports;
