//! A six-state Kalman filter whose matrices come from a config file, run in every scalar.
//!
//! `cargo run --example kalman --features fixed`

use laymat::{ColumnMajor, Error, Layout, Matrix, Real, RowMajor, Vector, Vector3};
use serde::Deserialize;

const CONFIG: &str = include_str!("kalman.toml");
const INTERVAL: f64 = 0.5;

/// The true course of the body.
const START: Vector3<f64> = Vector3::new(10.0, -4.0, 2.0);
const VELOCITY: Vector3<f64> = Vector3::new(1.5, 0.75, -0.25);

type Failure = Box<dyn std::error::Error>;

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct Filter<T: Real, L: Layout> {
    transition: Matrix<T, 6, 6, L>,
    process_noise: Matrix<T, 6, 6, L>,
    observation: Matrix<T, 3, 6, L>,
    sensor_noise: Matrix<T, 3, 3, L>,
    state: Vector<T, 6>,
    covariance: Matrix<T, 6, 6, L>,
}

impl<T: Real, L: Layout> Filter<T, L> {
    fn predict(&mut self) {
        let f = self.transition;
        self.state = f * self.state;
        self.covariance =
            (f * self.covariance * f.transpose() + self.process_noise).symmetric_part();
    }

    fn update(&mut self, measured: Vector3<T>) -> Result<(), Error> {
        let (h, p) = (self.observation, self.covariance);
        let innovation = (h * p * h.transpose() + self.sensor_noise).symmetric_part();
        // The gain is P·Hᵀ·S⁻¹. P and S are symmetric, so its transpose solves S·X = H·P.
        let gain = innovation.cholesky()?.solve_matrix(&(h * p))?.transpose();
        self.state += gain * (measured - h * self.state);
        // Joseph's form stays positive definite, however the gain was rounded.
        let kept = Matrix::identity() - gain * h;
        self.covariance = kept * p * kept.transpose() + gain * self.sensor_noise * gain.transpose();
        Ok(())
    }
}

/// Follows the body for a minute, through a sensor that is off by up to `noise`.
fn track<T: Real, L: Layout>(noise: f64) -> Result<Filter<T, L>, Failure> {
    let mut filter: Filter<T, L> = toml::from_str(CONFIG)?;
    for step in 1..=120 {
        let error =
            Vector3::from_fn(|axis| noise * libm::sin(f64::from(step * step) + axis as f64));
        filter.predict();
        filter.update((START + VELOCITY * (f64::from(step) * INTERVAL) + error).cast()?)?;
    }
    Ok(filter)
}

fn report<T: Real, L: Layout>(name: &str) -> Result<(), Failure> {
    let filter = track::<T, L>(0.1)?;
    let widest = filter.covariance.symmetric_eigen()?.values[5].sqrt();
    println!(
        "{name:7} state {:.3?}, largest standard deviation {widest:.3}",
        filter.state.cast::<f64>()?
    );
    Ok(())
}

fn main() -> Result<(), Failure> {
    println!("truth   at {:?}, moving at {VELOCITY:?}", START + VELOCITY * 60.0);
    report::<f64, RowMajor>("f64")?;
    report::<f32, ColumnMajor>("f32")?;
    #[cfg(feature = "fixed")]
    {
        report::<fixed::types::I32F32, RowMajor>("I32F32")?;
        report::<fixed::types::I16F16, ColumnMajor>("I16F16")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each axis is an alpha-beta filter with a tracking index of `1·0.5² / 0.5`, whose steady
    /// state has a closed form (Kalata's).
    fn steady_covariance<L: Layout>() -> Matrix<f64, 6, 6, L> {
        let (index, variance) = (0.5_f64, 0.25);
        let root = (4.0 + index - (8.0 * index + index * index).sqrt()) / 4.0;
        let (alpha, beta) = (1.0 - root * root, 2.0 * (1.0 - root) * (1.0 - root));
        let rate = beta / INTERVAL;
        let axis = [[alpha, rate], [rate, rate * (alpha - beta / 2.0) / (1.0 - alpha) / INTERVAL]];
        Matrix::from_fn(|i, j| if i % 3 == j % 3 { variance * axis[i / 3][j / 3] } else { 0.0 })
    }

    fn assert_settles<T: Real, L: Layout>() {
        let (filter, eps) = (track::<T, L>(0.0).unwrap(), T::eps().to_f64().unwrap());
        let covariance = filter.covariance.cast::<f64>().unwrap();
        assert!((covariance - steady_covariance()).norm() <= 16.0 * eps, "{covariance}");
        let truth = [100.0, 41.0, -13.0, 1.5, 0.75, -0.25].into();
        assert!(filter.state.cast::<f64>().unwrap().distance(truth) <= 200.0 * eps);
    }

    #[test]
    fn the_filter_finds_the_course_and_the_known_steady_covariance() {
        assert_settles::<f64, RowMajor>();
        assert_settles::<f32, ColumnMajor>();
        #[cfg(feature = "fixed")]
        {
            assert_settles::<fixed::types::I32F32, RowMajor>();
            assert_settles::<fixed::types::I16F16, ColumnMajor>();
        }
    }
}
