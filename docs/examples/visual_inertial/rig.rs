//! The frames, and what Kalibr's files say about the sensors.

use laymat::frames::{Offset, Pose};
use laymat::vision::Lens;
use laymat::{Real, Vector2, Vector3};
use serde::Deserialize;

laymat::frame! {
    /// In metres, with z up.
    pub World = "world";
    pub Imu = "imu";
    /// OpenCV's axes: x right, y down, z ahead.
    pub Cam = "cam0";
}

/// The standard deviation of a landmark's place in the picture, in pixels.
pub const PIXEL_NOISE: f64 = 0.5;

pub fn gravity<T: Real>() -> Offset<T, World> {
    Offset::new(Vector3::new(0.0, 0.0, -9.81).map(T::lit))
}

#[derive(Deserialize)]
#[serde(bound = "")]
pub struct Camchain<T: Real> {
    pub cam0: Camera<T>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(bound = "")]
pub struct Camera<T: Real> {
    /// The file does not say which way this points, so its type does, once for the whole program.
    #[serde(rename = "T_cam_imu")]
    pub from_imu: Pose<T, Cam, Imu>,
    #[serde(flatten)]
    pub lens: Lens<T>,
    pub resolution: Vector2<T>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct ImuNoise {
    pub accelerometer_noise_density: f64,
    pub accelerometer_random_walk: f64,
    pub gyroscope_noise_density: f64,
    pub gyroscope_random_walk: f64,
    pub update_rate: f64,
}

/// What the IMU reports, or by how much that is biased.
#[derive(Clone, Copy, Default)]
pub struct Reading<T: Real> {
    /// The acceleration, less gravity.
    pub force: Offset<T, Imu>,
    /// The angular velocity.
    pub spin: Offset<T, Imu>,
}
