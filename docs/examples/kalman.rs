//! A six-state Kalman filter whose matrices come from a config file, run in every scalar, and
//! its square-root form, which survives in `f32` where the plain one does not.
//!
//! `cargo run --example kalman --features fixed`

use laymat::{Cholesky, ColumnMajor, Error, Layout, Matrix, Real, RowMajor, Vector, Vector3};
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
        self.state = self.transition * self.state;
        self.covariance = self.transition.sandwich(&self.covariance) + self.process_noise;
    }

    fn update(&mut self, measured: Vector3<T>) -> Result<(), Error> {
        let (h, p) = (self.observation, self.covariance);
        let innovation = h.sandwich(&p) + self.sensor_noise;
        // The gain is P·Hᵀ·S⁻¹. P and S are symmetric, so its transpose solves S·X = H·P.
        let gain = innovation.cholesky()?.solve_matrix(&(h * p))?.transpose();
        self.state += gain * (measured - h * self.state);
        // Joseph's form is the covariance for any gain, so the rounding of this one does no harm.
        let kept = Matrix::identity() - gain * h;
        self.covariance = kept.sandwich(&p) + gain.sandwich(&self.sensor_noise);
        Ok(())
    }

    fn square_root_form(&self) -> Result<SquareRootFilter<T, 6, 3, L>, Error> {
        Ok(SquareRootFilter {
            transition: self.transition,
            // Three accelerations drive six states, so this noise is only semidefinite.
            process_root: self.process_noise.ldlt()?.root(),
            observation: self.observation,
            sensor_root: self.sensor_noise.cholesky()?.l(),
            state: self.state,
            covariance: self.covariance.cholesky()?,
        })
    }
}

/// The same filter for `N` states and `M` measurements. It keeps a root of each covariance, whose
/// entries span half as many digits as the covariance's own.
struct SquareRootFilter<T: Real, const N: usize, const M: usize, L: Layout> {
    transition: Matrix<T, N, N, L>,
    process_root: Matrix<T, N, N, L>,
    observation: Matrix<T, M, N, L>,
    sensor_root: Matrix<T, M, M, L>,
    state: Vector<T, N>,
    covariance: Cholesky<T, N, L>,
}

impl<T: Real, const N: usize, const M: usize, L: Layout> SquareRootFilter<T, N, M, L> {
    fn predict(&mut self) -> Result<(), Error> {
        self.state = self.transition * self.state;
        self.covariance =
            Cholesky::from_roots(&(self.transition * self.covariance.l()), &self.process_root)?;
        Ok(())
    }

    fn update(&mut self, measured: Vector<T, M>) -> Result<(), Error> {
        let root = self.covariance.l();
        let seen = self.observation * root;
        let innovation = Cholesky::from_roots(&seen, &self.sensor_root)?;
        let gain = root.mul_transpose(&innovation.solve_matrix(&seen)?);
        self.state += gain * (measured - self.observation * self.state);
        // These are the roots of the two terms of Joseph's form.
        self.covariance = Cholesky::from_roots(&(root - gain * seen), &(gain * self.sensor_root))?;
        Ok(())
    }
}

/// Where a sensor that is off by up to `noise` sees the body, at each step of a minute.
fn measurements(noise: f64) -> impl Iterator<Item = Vector3<f64>> {
    (1..=120).map(move |step| {
        let error =
            Vector3::from_fn(|axis| noise * libm::sin(f64::from(step * step) + axis as f64));
        START + VELOCITY * (f64::from(step) * INTERVAL) + error
    })
}

fn track<T: Real, L: Layout>(mut filter: Filter<T, L>, noise: f64) -> Result<Filter<T, L>, Error> {
    for measured in measurements(noise) {
        filter.predict();
        filter.update(measured.cast()?)?;
    }
    Ok(filter)
}

/// The same, by way of the square-root form.
fn track_by_roots<T: Real, L: Layout>(
    filter: Filter<T, L>,
    noise: f64,
) -> Result<Filter<T, L>, Error> {
    let mut roots = filter.square_root_form()?;
    for measured in measurements(noise) {
        roots.predict()?;
        roots.update(measured.cast()?)?;
    }
    let root = roots.covariance.l();
    Ok(Filter { state: roots.state, covariance: root.mul_transpose(&root), ..filter })
}

fn configured<T: Real, L: Layout>() -> Result<Filter<T, L>, Failure> {
    Ok(toml::from_str(CONFIG)?)
}

/// A body in free flight, of which nothing is known, and a sensor that is good to a millimetre. After
/// one measurement the variances span twelve digits, and `f32` has seven.
fn demanding() -> Result<Filter<f32, RowMajor>, Failure> {
    Ok(Filter {
        process_noise: Matrix::zeros(),
        sensor_noise: Matrix::identity() * 1e-6,
        covariance: (Matrix::identity() + Matrix::splat(0.3)) * 1e6,
        ..configured()?
    })
}

fn report<T: Real, L: Layout>(name: &str, outcome: Result<Filter<T, L>, Error>) {
    match outcome
        .and_then(|filter| Ok((filter.state.cast::<f64>()?, filter.covariance[(0, 0)].sqrt())))
    {
        Ok((state, deviation)) => {
            println!("{name:12} state {state:.3?}, x to within {deviation:.5}")
        }
        Err(error) => println!("{name:12} {error}"),
    }
}

fn main() -> Result<(), Failure> {
    println!("truth        at {:?}, moving at {VELOCITY:?}", START + VELOCITY * 60.0);
    report::<f64, RowMajor>("f64", track(configured()?, 0.1));
    report::<f32, ColumnMajor>("f32", track(configured()?, 0.1));
    #[cfg(feature = "fixed")]
    {
        report::<fixed::types::I32F32, RowMajor>("I32F32", track(configured()?, 0.1));
        report::<fixed::types::I16F16, ColumnMajor>("I16F16", track(configured()?, 0.1));
    }
    println!("\nin f32, from no knowledge, with a sensor that is good to a millimetre");
    report("plain", track(demanding()?, 0.001));
    report("square root", track_by_roots(demanding()?, 0.001));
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
        let eps = T::eps().to_f64().unwrap();
        for form in [track::<T, L>, track_by_roots] {
            let filter = form(configured().unwrap(), 0.0).unwrap();
            let covariance = filter.covariance.cast::<f64>().unwrap();
            assert!((covariance - steady_covariance()).norm() <= 16.0 * eps, "{covariance}");
            let truth = [100.0, 41.0, -13.0, 1.5, 0.75, -0.25].into();
            assert!(filter.state.cast::<f64>().unwrap().distance(truth) <= 200.0 * eps);
        }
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

    /// With no process noise the filter fits a line to `n` points, and the variance of that line's end
    /// is `2·(2n - 1)/(n·(n + 1))` times the sensor's.
    #[test]
    fn the_square_root_form_survives_in_f32_where_the_plain_form_does_not() {
        let variance = 1e-6 * 2.0 * 239.0 / (120.0 * 121.0);
        let is_right = |filter: Filter<f32, RowMajor>| {
            let miss = filter.state.distance([100.0, 41.0, -13.0, 1.5, 0.75, -0.25].into());
            miss < 1e-3 && (filter.covariance[(0, 0)] / variance - 1.0).abs() < 1e-3
        };
        assert!(track_by_roots(demanding().unwrap(), 0.001).is_ok_and(is_right));
        assert!(!track(demanding().unwrap(), 0.001).is_ok_and(is_right));
    }
}
