//! The truth, and what noisy sensors make of it. All of it is in `f64`.

use laymat::column_major::*;
use laymat::frames::{Offset, Point, Pose};

use crate::filter::State;
use crate::rig::{Camera, Imu, ImuNoise, PIXEL_NOISE, Reading, World, gravity};

/// The rig sways among landmarks that stand this many metres from the origin.
const ROOM: f64 = 5.0;

/// A sine wave on each axis, with its first and second derivative.
fn wave(amplitudes: [f64; 3], rates: [f64; 3], time: f64) -> [Vector3<f64>; 3] {
    [0, 1, 2].map(|order| {
        Vector3::from_fn(|axis| {
            let phase = rates[axis] * time + f64::from(order) * std::f64::consts::FRAC_PI_2;
            amplitudes[axis] * rates[axis].powi(order) * phase.sin()
        })
    })
}

/// The true state at a time, and what a perfect IMU would read.
fn motion(time: f64, bias: Reading<f64>) -> Result<(State<f64>, Reading<f64>), Error> {
    let [position, velocity, acceleration] = wave([1.5, 1.0, 0.5], [0.7, 1.1, 1.3], time);
    let [angles, rates, _] = wave([0.4, 0.5, 1.5], [1.2, 0.9, 0.5], time);
    let pose =
        Pose::<_, World, Imu>::new(Rigid::new(Quaternion::from_rotation_vector(angles)?, position));
    let force = pose.inverse() * (Offset::new(acceleration) - gravity());
    let spin = Offset::new(Matrix3::so3_right_jacobian(angles)? * rates);
    Ok((State { pose, velocity: Offset::new(velocity), bias }, Reading { force, spin }))
}

pub struct Simulation {
    pub truth: State<f64>,
    pub time: f64,
    landmarks: Vec<Point<f64, World>>,
    random: u64,
}

impl Simulation {
    pub fn new(seed: u64) -> Result<Self, Error> {
        let force = Offset::new(Vector3::new(0.08, -0.05, 0.1));
        let bias = Reading { force, spin: Offset::new(Vector3::new(0.01, 0.005, -0.008)) };
        let mut simulation =
            Self { truth: motion(0.0, bias)?.0, time: 0.0, landmarks: vec![], random: seed };
        for _ in 0..60 {
            let landmark = simulation.noise::<3>(1.0).normalize()? * ROOM;
            simulation.landmarks.push(Point::new(landmark));
        }
        Ok(simulation)
    }

    /// Noise that is nearly normal: each component is a sum of twelve uniform numbers.
    pub fn noise<const N: usize>(&mut self, deviation: f64) -> Vector<f64, N> {
        let mut uniform = || {
            self.random = self.random.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
            self.random as f64 / u64::MAX as f64 - 0.5
        };
        Vector::from_fn(|_| deviation * (0..12).map(|_| uniform()).sum::<f64>())
    }

    /// Advances by one interval of the IMU, and gives its reading.
    pub fn step(&mut self, imu: &ImuNoise) -> Result<Reading<f64>, Error> {
        let (dt, root, mut bias) = (1.0 / imu.update_rate, imu.update_rate.sqrt(), self.truth.bias);
        let mut reading = motion(self.time + dt / 2.0, bias)?.1;
        reading.force +=
            bias.force + Offset::new(self.noise(imu.accelerometer_noise_density * root));
        reading.spin += bias.spin + Offset::new(self.noise(imu.gyroscope_noise_density * root));
        bias.force += Offset::new(self.noise(imu.accelerometer_random_walk / root));
        bias.spin += Offset::new(self.noise(imu.gyroscope_random_walk / root));
        self.time += dt;
        self.truth = motion(self.time, bias)?.0;
        Ok(reading)
    }

    /// The landmarks in the picture, each with its pixel.
    pub fn picture(&mut self, camera: &Camera<f64>) -> Vec<(Point<f64, World>, Vector2<f64>)> {
        let view = camera.from_imu * self.truth.pose.inverse();
        let mut sightings = Vec::new();
        for landmark in self.landmarks.clone() {
            let Ok(pixel) = camera.lens.project((view * landmark).coordinates()) else { continue };
            if pixel == pixel.clamp(Vector2::zeros(), camera.resolution) {
                sightings.push((landmark, pixel + self.noise(PIXEL_NOISE)));
            }
        }
        sightings
    }
}
