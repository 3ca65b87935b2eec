//! Cameras: where one stands, how it projects, and under which convention.

mod convention;
mod look_at;
mod sight;

pub use convention::Axes;
pub use look_at::LookAt;
