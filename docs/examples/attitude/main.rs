//! An attitude filter in every scalar, on a simulated flight with noisy and biased sensors.
//! `firmware.rs` runs the same filter on a Cortex-M0.
//!
//! `cargo run --example attitude --features fixed`

mod filter;

use fixed::types::{I16F16, I32F32};
use laymat::{Error, EulerOrder, Quaternion, Real, Vector3};

use filter::{Filter, PERIOD};

const SECONDS: f64 = 30.0;
/// The filter starts level and knows no bias, so its first seconds are not judged.
const SETTLING_SECONDS: f64 = 15.0;
const GRAVITY: Vector3<f64> = Vector3::new(0.0, 0.0, 9.81);
/// What the gyroscope reads at rest, in radians a second.
const BIAS: Vector3<f64> = Vector3::new(0.03, -0.02, 0.0);

/// The true attitude: the body circles while it pitches and rolls, and starts well tilted.
fn truth(time: f64) -> Result<Quaternion<f64>, Error> {
    let angles = [0.4 * time, 0.4 * (0.9 * time).cos(), 0.6 * (1.3 * time + 1.0).sin()];
    Quaternion::from_euler(EulerOrder::Zyx, angles)
}

/// Uniform noise from a linear congruential generator.
fn noise(seed: &mut u64, amplitude: f64) -> Vector3<f64> {
    Vector3::from_fn(|_| {
        *seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        amplitude * (*seed as i64 as f64 / i64::MAX as f64)
    })
}

/// The largest angle in degrees between the true vertical and the filter's, once it has settled.
fn worst_tilt<T: Real>() -> Result<f64, Error> {
    let (mut filter, mut seed, mut worst) = (Filter::<T>::level(), 1, 0.0_f64);
    for step in 0..(SECONDS / PERIOD) as u32 {
        let time = f64::from(step) * PERIOD;
        let (before, after) = (truth(time)?, truth(time + PERIOD)?);
        let rate = (before.inverse() * after).to_rotation_vector() / PERIOD;
        let gyroscope = rate + BIAS + noise(&mut seed, 0.02);
        let accelerometer = before.inverse() * GRAVITY + noise(&mut seed, 0.5);

        let estimate = filter.step(gyroscope.cast()?, accelerometer.cast()?)?.cast::<f64>()?;
        if time >= SETTLING_SECONDS {
            let miss = Quaternion::between(estimate * (after.inverse() * GRAVITY), GRAVITY)?;
            worst = worst.max(miss.to_axis_angle().1.to_degrees());
        }
    }
    Ok(worst)
}

fn worst_tilts() -> Result<[(&'static str, f64); 4], Error> {
    Ok([
        ("f64", worst_tilt::<f64>()?),
        ("f32", worst_tilt::<f32>()?),
        ("I32F32", worst_tilt::<I32F32>()?),
        ("I16F16", worst_tilt::<I16F16>()?),
    ])
}

fn main() -> Result<(), Error> {
    for (scalar, tilt) in worst_tilts()? {
        println!("{scalar:7} finds the vertical to within {tilt:.2} degrees");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One reading of the accelerometer is off by up to 4 degrees. Without its estimate of the bias,
    /// the filter would lean by the bias over the gain, which is 1 degree, before any noise.
    #[test]
    fn the_filter_finds_the_vertical_in_every_scalar() {
        for (scalar, tilt) in worst_tilts().unwrap() {
            assert!(tilt < 0.75, "{scalar}: {tilt} degrees");
        }
    }

    #[test]
    fn in_free_fall_the_filter_follows_the_gyroscope() {
        let (mut filter, rate) = (Filter::<I16F16>::level(), Vector3::new(0.5, -1.0, 0.25));
        let second = (0..128).map(|_| filter.step(rate.cast().unwrap(), Vector3::zeros()).unwrap());
        let estimate = second.reduce(|_, latest| latest).unwrap().cast::<f64>().unwrap();
        // Each of the 128 steps may round the angle by two steps of the scalar.
        let bound = 128.0 * 2.0 / 65536.0;
        assert!(estimate.angle_to(Quaternion::from_rotation_vector(rate).unwrap()) < bound);
    }

    #[test]
    fn a_reading_that_is_not_finite_is_refused_and_leaves_no_trace() {
        let (mut filter, rest, bad) = (Filter::level(), Vector3::zeros(), Vector3::splat(f64::NAN));
        assert_eq!(filter.step(bad, Vector3::unit(0)), Err(Error::NotFinite));
        assert_eq!(filter.step(rest, bad), Err(Error::NotFinite));
        assert_eq!(filter.step(rest, GRAVITY), Ok(Quaternion::identity()));
    }
}
