//! The drive, and what the robot measures of it.

use std::f64::consts::TAU;

use laymat::{Error, Rigid2, Vector3};

use crate::optimise::Edge;

const LAPS: usize = 2;
/// A lap is a circle to the left and one to the right, each of this many steps of a metre.
const CIRCLE: usize = 30;
/// The robot tries to recognise its place after this many steps.
const LOOK_EVERY: usize = 5;
/// Standard deviations: ahead and sideways in metres, and of the heading in radians.
const ODOMETRY_NOISE: Vector3<f64> = Vector3::new(0.05, 0.03, 0.03);
const RECOGNITION_NOISE: Vector3<f64> = Vector3::new(0.03, 0.03, 0.01);

pub struct Drive {
    pub truth: Vec<Rigid2<f64>>,
    /// The path by odometry alone.
    pub odometry: Vec<Rigid2<f64>>,
    pub edges: Vec<Edge>,
}

pub fn drive() -> Result<Drive, Error> {
    let mut noise = Noise(1);
    let (mut truth, mut odometry) = (vec![Rigid2::identity()], vec![Rigid2::identity()]);
    let mut edges = Vec::new();
    for step in 0..2 * CIRCLE * LAPS {
        let side = if (step / CIRCLE).is_multiple_of(2) { 1.0 } else { -1.0 };
        truth.push(truth[step] * Rigid2::exp(Vector3::new(1.0, 0.0, side * TAU / CIRCLE as f64))?);
        let (now, edge) = (step + 1, noise.measure(&truth, step, step + 1, ODOMETRY_NOISE)?);
        odometry.push(odometry[step] * edge.measured);
        edges.push(edge);

        let is_here =
            |pose: &Rigid2<f64>| pose.translation().distance(truth[now].translation()) < 0.1;
        if now.is_multiple_of(LOOK_EVERY)
            && let Some(first_visit) = truth[..now].iter().position(is_here)
        {
            edges.push(noise.measure(&truth, first_visit, now, RECOGNITION_NOISE)?);
        }
    }
    Ok(Drive { truth, odometry, edges })
}

/// Seeded random numbers, so that every run draws the same picture.
struct Noise(u64);

impl Noise {
    /// The sum of twelve uniform numbers is close to normal, with a variance of one.
    fn normal(&mut self) -> f64 {
        let uniform = |_| {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (self.0 >> 11) as f64 / (1_u64 << 53) as f64 - 0.5
        };
        (0..12).map(uniform).sum()
    }

    fn measure(
        &mut self,
        truth: &[Rigid2<f64>],
        from: usize,
        to: usize,
        deviations: Vector3<f64>,
    ) -> Result<Edge, Error> {
        let error = Rigid2::exp(deviations.map(|deviation| deviation * self.normal()))?;
        Ok(Edge { from, to, measured: truth[from].inverse() * truth[to] * error, deviations })
    }
}
