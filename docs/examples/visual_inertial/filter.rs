//! The error-state Kalman filter.
//!
//! The state itself is a pose, a velocity and two biases, which are not a vector. The covariance is
//! that of its 15 errors: the twist from the pose to the true one, and the differences of the rest.

use laymat::column_major::*;
use laymat::frames::{Offset, Point, Pose};
use laymat::{Real, Twist};

use crate::rig::{Camera, Imu, ImuNoise, PIXEL_NOISE, Reading, World, gravity};

/// Where each group of three errors begins.
pub const POSITION: usize = 0;
pub const ANGLE: usize = 3;
pub const VELOCITY: usize = 6;
pub const FORCE_BIAS: usize = 9;
pub const SPIN_BIAS: usize = 12;

pub type Errors<T> = Vector<T, 15>;
type Square<T> = Matrix<T, 15, 15>;

#[derive(Clone, Copy)]
pub struct State<T: Real> {
    pub pose: Pose<T, World, Imu>,
    pub velocity: Offset<T, World>,
    pub bias: Reading<T>,
}

impl<T: Real> State<T> {
    /// The state that this one's errors lead to.
    pub fn plus(&self, errors: Errors<T>) -> Result<Self, Error> {
        let motion = Rigid::exp(Twist::from_vector(errors.segment(POSITION)))?;
        let force = self.bias.force + Offset::new(errors.segment(FORCE_BIAS));
        let spin = self.bias.spin + Offset::new(errors.segment(SPIN_BIAS));
        Ok(Self {
            pose: self.pose * Pose::new(motion),
            velocity: self.velocity + Offset::new(errors.segment(VELOCITY)),
            bias: Reading { force, spin },
        })
    }

    /// The errors that lead from this state to the truth.
    pub fn errors_to(&self, truth: &Self) -> Errors<T> {
        let mut errors = Errors::zeros();
        errors.set_segment(POSITION, (self.pose.inverse() * truth.pose).rigid().log().to_vector());
        errors.set_segment(VELOCITY, (truth.velocity - self.velocity).coordinates());
        errors.set_segment(FORCE_BIAS, (truth.bias.force - self.bias.force).coordinates());
        errors.set_segment(SPIN_BIAS, (truth.bias.spin - self.bias.spin).coordinates());
        errors
    }
}

pub struct Filter<T: Real> {
    pub state: State<T>,
    pub covariance: Square<T>,
    /// The time between two readings of the IMU, and the variance that it adds.
    interval: T,
    process_noise: Square<T>,
}

/// The covariance of independent errors, from one standard deviation for each group of three.
fn independent<T: Real>(deviations: [f64; 5]) -> Square<T> {
    Square::from_diagonal(Errors::from_fn(|index| T::lit(deviations[index / 3].powi(2))))
}

impl<T: Real> Filter<T> {
    pub fn new(state: State<T>, deviations: [f64; 5], imu: &ImuNoise) -> Self {
        let interval = T::lit(1.0 / imu.update_rate);
        let densities = [
            0.0,
            imu.gyroscope_noise_density,
            imu.accelerometer_noise_density,
            imu.accelerometer_random_walk,
            imu.gyroscope_random_walk,
        ];
        let process_noise = independent(densities) * interval;
        Self { state, covariance: independent(deviations), interval, process_noise }
    }

    /// Advances by one reading of the IMU, which stands for the middle of its interval.
    pub fn predict(&mut self, reading: Reading<T>) -> Result<(), Error> {
        let (State { pose, velocity, bias }, dt, half) = (self.state, self.interval, T::lit(0.5));
        let (force, angle) = (reading.force - bias.force, (reading.spin - bias.spin) * dt);
        let half_turn = Rigid::exp(Twist::new(Vector3::zeros(), angle.coordinates() * half))?;
        let half_turn = Pose::<T, Imu, Imu>::new(half_turn);

        let gained = (pose * half_turn * force + gravity()) * dt;
        let position = pose.position() + (velocity + gained * half) * dt;
        let turned = (pose * half_turn * half_turn).rigid();
        self.state.pose = Pose::new(turned.with_translation(position.coordinates()));
        self.state.velocity += gained;

        // How each error before the step makes each error after it.
        let (rotation, back) = (pose.rigid().rotation(), (half_turn * half_turn).inverse().rigid());
        let by_spin = Matrix3::so3_right_jacobian(angle.coordinates())?;
        let by_angle = Matrix3::from_cross(force.coordinates());
        let mut transition = Square::identity();
        *transition.block_mut(POSITION, POSITION) = back.rotation();
        *transition.block_mut(POSITION, VELOCITY) = turned.rotation().transpose() * dt;
        *transition.block_mut(ANGLE, ANGLE) = back.rotation();
        *transition.block_mut(ANGLE, SPIN_BIAS) = by_spin * -dt;
        *transition.block_mut(VELOCITY, ANGLE) = rotation * by_angle * -dt;
        *transition.block_mut(VELOCITY, FORCE_BIAS) = rotation * -dt;
        self.covariance = transition.sandwich(&self.covariance) + self.process_noise;
        Ok(())
    }

    /// Corrects the state by where the camera sees a landmark whose place is known.
    pub fn update(
        &mut self,
        camera: &Camera<T>,
        landmark: Point<T, World>,
        seen: Vector2<T>,
    ) -> Result<(), Error> {
        let point = self.state.pose.inverse_transform_point(landmark);
        let in_camera = (camera.from_imu * point).coordinates();
        let (expected, by_point) = camera.lens.project_with_jacobian(in_camera)?;
        // When the IMU moves by a twist, the landmark moves against it.
        let by_twist = -Matrix::se3_point_jacobian(point.coordinates());
        let mut h = Matrix::<T, 2, 15>::zeros();
        h.set_block(0, POSITION, &(by_point * camera.from_imu.rigid().rotation() * by_twist));

        let (p, noise) = (self.covariance, Matrix2::identity() * T::lit(PIXEL_NOISE.powi(2)));
        let innovation = h.sandwich(&p) + noise;
        let gain = innovation.cholesky()?.solve_matrix(&(h * p))?.transpose();
        let correction = gain * (seen - expected);
        self.state = self.state.plus(correction)?;

        // The errors are now measured from the corrected pose, which turns them a little.
        let twist = Twist::from_vector(correction.segment(POSITION));
        let reset =
            Matrix6::se3_right_jacobian(twist)?.block_diagonal(&Matrix::<T, 9, 9>::identity());
        // Joseph's form stays positive definite, however the gain was rounded.
        let (kept, gain) = (reset - reset * gain * h, reset * gain);
        self.covariance = kept.sandwich(&p) + gain.sandwich(&noise);
        Ok(())
    }
}
