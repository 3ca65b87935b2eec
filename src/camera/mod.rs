//! Cameras: where one stands, how it projects, and under which convention.

mod convention;
mod lens;
mod look_at;
mod projection;
mod sight;
mod viewport;

pub use convention::{Axes, Convention, Depth};
pub use look_at::LookAt;
pub use projection::Projection;
pub use viewport::Viewport;
