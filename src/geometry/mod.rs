//! Planes, rays and where they meet.

mod intersection;
mod plane;
mod ray;

pub use plane::Plane;
pub use ray::Ray;
