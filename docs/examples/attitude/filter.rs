//! Mahony's attitude filter. It needs no `std`, so the simulation and the firmware share this file.

use laymat::{Error, Quaternion, Real, Vector3};

/// The seconds between readings. Fixed point holds a power of two exactly.
pub const PERIOD: f64 = 1.0 / 128.0;
/// How fast a tilt is corrected, in radians a second for each radian of error.
const TILT_GAIN: f64 = 2.0;
/// How fast the estimate of the gyroscope's bias follows the same error.
const BIAS_GAIN: f64 = 0.5;
/// The largest bias that the filter will believe, in radians a second.
const BIAS_LIMIT: f64 = 0.125;

/// Follows a body's attitude by adding up its gyroscope's readings, and leans the result towards
/// the vertical that its accelerometer feels. Gravity says nothing of the heading, which drifts.
pub struct Filter<T> {
    attitude: Quaternion<T>,
    /// The sum of all tilt errors, which is proportional to the bias. Scaling each error before
    /// adding it would round the small ones to zero in fixed point.
    error_sum: Vector3<T>,
}

impl<T: Real> Filter<T> {
    /// A filter that takes the body to be level.
    pub fn level() -> Self {
        Self { attitude: Quaternion::identity(), error_sum: Vector3::zeros() }
    }

    /// Takes one reading of each sensor, in the body's axes: radians a second, and an acceleration
    /// in any unit. Returns the rotation from the body's axes to the world's, in which z is up.
    pub fn step(
        &mut self,
        gyroscope: Vector3<T>,
        accelerometer: Vector3<T>,
    ) -> Result<Quaternion<T>, Error> {
        let error = match accelerometer.normalize() {
            Ok(felt_up) => felt_up.cross(self.attitude.inverse() * Vector3::unit(2)),
            // A body in free fall feels no vertical.
            Err(Error::ZeroLength) => Vector3::zeros(),
            Err(error) => return Err(error),
        };
        let limit = Vector3::splat(T::lit(BIAS_LIMIT / (BIAS_GAIN * PERIOD)));
        let error_sum = (self.error_sum + error).clamp(-limit, limit);

        let rate = gyroscope + error * T::lit(TILT_GAIN) + error_sum * T::lit(BIAS_GAIN * PERIOD);
        let turn = Quaternion::from_rotation_vector(rate * T::lit(PERIOD))?;
        *self = Self { attitude: self.attitude * turn, error_sum };
        Ok(self.attitude)
    }
}
