//! Projections, viewports, cameras and frusta, in every convention.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod building;
mod conventions;
mod culling;
mod model;
mod projections;
mod refusals;
mod scenes;
mod viewports;
