//! Designs the controller that balances a pole on a cart, from a config file, in every scalar.
//!
//! `cargo run --example cart_pole --features fixed [-- FILE]`

use laymat::row_major::*;
use laymat::{Complex, Real};
use serde::Deserialize;

const CONFIG: &str = include_str!("cart_pole.toml");

type Failure = Box<dyn std::error::Error>;

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct Plant<T: Real> {
    #[serde(with = "laymat::with::scalar")]
    cart_mass: T,
    #[serde(with = "laymat::with::scalar")]
    pole_mass: T,
    #[serde(with = "laymat::with::scalar")]
    pole_length: T,
    #[serde(with = "laymat::with::scalar")]
    gravity: T,
    #[serde(with = "laymat::with::scalar")]
    interval: T,
    #[serde(with = "laymat::with::scalar")]
    force_cost: T,
    state_cost: Matrix4<T>,
}

impl<T: Real> Plant<T> {
    fn load(config: &str) -> Result<Self, Failure> {
        let plant: Self = toml::from_str(config)?;
        let sizes = [plant.cart_mass, plant.pole_length, plant.interval, plant.force_cost];
        if !sizes.iter().all(|&size| size > T::zero()) {
            Err("cart_mass, pole_length, interval and force_cost must be positive")?;
        }
        let _ = plant.state_cost.ldlt().map_err(|error| format!("state_cost: {error}"))?;
        Ok(plant)
    }

    /// The motion near the upright, `x' = a·x + b·force`.
    fn rates(&self) -> (Matrix4<T>, Matrix<T, 4, 1>) {
        let (push, load) = (T::one() / self.cart_mass, self.pole_mass / self.cart_mass);
        let (mut a, mut b) = (Matrix4::zeros(), Matrix::zeros());
        a[(0, 1)] = T::one();
        a[(1, 2)] = -load * self.gravity;
        b[(1, 0)] = push;
        a[(2, 3)] = T::one();
        a[(3, 2)] = (T::one() + load) * self.gravity / self.pole_length;
        b[(3, 0)] = -push / self.pole_length;
        (a, b)
    }
}

/// The gain with the least cost, for `force = -gain·x`, and the poles that it gives.
fn design<T: Real>(config: &str) -> Result<(Vector4<T>, [Complex<T>; 4]), Failure> {
    let plant = Plant::<T>::load(config)?;
    let (a, b) = plant.rates();
    let (a, b) = a.discretize(&b, plant.interval)?;
    let force_cost = Matrix::from_rows([[plant.force_cost]]);
    let cost = a.solve_discrete_riccati(&b, &plant.state_cost, &force_cost)?;
    let pull = b.transpose_mul(&cost);
    let gain = (force_cost + pull * b).solve_matrix(&(pull * a))?;
    Ok((gain.row(0), (a - b * gain).eigenvalues()?))
}

fn report<T: Real>(name: &str, config: &str) -> Result<(), Failure> {
    let (gain, poles) = design::<T>(config)?;
    let poles = poles.map(|pole| format!("{:.4}{:+.4}i", pole.re, pole.im)).join(", ");
    println!("{name:7} gain {:.3?}, poles {poles}", gain.cast::<f64>()?);
    Ok(())
}

fn main() -> Result<(), Failure> {
    let config = std::env::args_os().nth(1).map_or(Ok(CONFIG.into()), std::fs::read_to_string)?;
    report::<f64>("f64", &config)?;
    report::<f32>("f32", &config)?;
    #[cfg(feature = "fixed")]
    {
        report::<fixed::types::I32F32>("I32F32", &config)?;
        report::<fixed::types::I16F16>("I16F16", &config)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From SciPy's `expm` and `solve_discrete_are`, and NumPy's `eigvals`.
    const GAIN: [f64; 4] =
        [-2.2293893099364346, -3.6567374633321066, -35.72428664296744, -7.655474958112478];
    const POLES: [[f64; 2]; 4] = [
        [0.7036540695099311, 0.0],
        [0.7976566252034873, 0.0],
        [0.9404674982781683, -0.03220815061727629],
        [0.9404674982781683, 0.03220815061727629],
    ];

    /// The smallest entry of `b` is about 1/800, and fixed point rounds it to a step.
    fn assert_matches_scipy<T: Real>() {
        let (gain, poles) = design::<T>(CONFIG).unwrap();
        let (allowed, truth) = (800.0 * T::eps().to_f64().unwrap(), Vector4::from(GAIN));
        assert!(gain.cast().unwrap().distance(truth) <= allowed * truth.length(), "{gain}");
        for (pole, truth) in poles.into_iter().zip(POLES) {
            let pole = Vector2::new(pole.re, pole.im).cast::<f64>().unwrap();
            assert!(pole.distance(truth.into()) <= allowed, "{poles:?}");
        }
    }

    #[test]
    fn every_scalar_finds_the_gain_and_the_poles_that_scipy_does() {
        assert_matches_scipy::<f64>();
        assert_matches_scipy::<f32>();
        #[cfg(feature = "fixed")]
        {
            assert_matches_scipy::<fixed::types::I32F32>();
            assert_matches_scipy::<fixed::types::I16F16>();
        }
    }

    #[test]
    fn a_cost_that_ignores_the_position_is_refused() {
        let error = design::<f64>(&CONFIG.replace("[1, 0.5", "[0, 0.5")).unwrap_err();
        assert_eq!(error.downcast_ref(), Some(&Error::NoStabilizingSolution));
    }
}
