//! Cameras: where one stands, how it projects, and under which convention.

mod convention;
mod frustum;
mod imaging;
mod lens;
mod look_at;
mod posed;
mod projection;
mod ray;
mod sight;
mod viewport;

pub use convention::{Axes, Convention, Depth};
pub use frustum::{Frustum, Plane};
pub use look_at::LookAt;
pub use posed::Camera;
pub use projection::Projection;
pub use ray::Ray;
pub use viewport::Viewport;
