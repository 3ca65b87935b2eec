//! Designs the controller that balances a pole on a cart, from a config file, in every scalar.
//!
//! `cargo run --example cart_pole --features fixed [-- FILE]`

use laymat::row_major::*;
use laymat::{Complex, Real};
use serde::Deserialize;

const CONFIG: &str = include_str!("cart_pole.toml");

/// The iteration settles as fast as the controlled cart does, so this allows for a slow one.
const MOST_STEPS: usize = 100_000;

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

/// One interval takes the state `x` to `a·x + b·force`.
struct Model<T> {
    a: Matrix4<T>,
    b: Vector4<T>,
}

impl<T: Real> Plant<T> {
    fn load(config: &str) -> Result<Self, Failure> {
        let plant: Self = toml::from_str(config)?;
        let sizes = [plant.cart_mass, plant.pole_length, plant.interval, plant.force_cost];
        if !sizes.iter().all(|&size| size > T::zero()) {
            Err("cart_mass, pole_length, interval and force_cost must be positive")?;
        }
        plant.state_cost.ldlt().map_err(|error| format!("state_cost: {error}"))?;
        Ok(plant)
    }

    /// The motion near the upright. A held force is a fifth state that does not change, so one
    /// exponential gives both `a` and `b`.
    fn discretize(&self) -> Result<Model<T>, Error> {
        let (push, load) = (T::one() / self.cart_mass, self.pole_mass / self.cart_mass);
        let mut rates = Matrix::<T, 5, 5>::zeros();
        rates[(0, 1)] = T::one();
        rates[(1, 2)] = -load * self.gravity;
        rates[(1, 4)] = push;
        rates[(2, 3)] = T::one();
        rates[(3, 2)] = (T::one() + load) * self.gravity / self.pole_length;
        rates[(3, 4)] = -push / self.pole_length;
        let step = (rates * self.interval).exp()?;
        Ok(Model { a: step.block(0, 0), b: step.column(4).segment(0) })
    }

    /// The gain with the least cost, for `force = -gain·x`, by iterating the Riccati equation.
    /// After each step, `xᵀ·cost·x` is the least cost from `x` over one more interval.
    fn best_gain(&self, model: &Model<T>) -> Result<Vector4<T>, Error> {
        let mut cost = self.state_cost;
        for _ in 0..MOST_STEPS {
            let pull = cost * model.b;
            let gain = pull * model.a / (self.force_cost + pull.dot(model.b));
            let closed = model.closed_loop(gain);
            let effort = Matrix::from_outer(gain * self.force_cost, gain);
            let next = self.state_cost + effort + closed.transpose() * cost * closed;
            // A longer run can only cost more, so once it does not, the rest is rounding.
            if next.trace() <= cost.trace() {
                return Ok(gain);
            }
            cost = next.symmetric_part();
        }
        Err(Error::NoConvergence)
    }
}

impl<T: Real> Model<T> {
    fn closed_loop(&self, gain: Vector4<T>) -> Matrix4<T> {
        self.a - Matrix::from_outer(self.b, gain)
    }
}

/// The gain, and the poles that it gives. It is an error unless all are inside the unit circle.
fn design<T: Real>(config: &str) -> Result<(Vector4<T>, [Complex<T>; 4]), Failure> {
    let plant = Plant::<T>::load(config)?;
    let model = plant.discretize()?;
    let gain = plant.best_gain(&model)?;
    let poles = model.closed_loop(gain).eigenvalues()?;
    if poles.iter().any(|pole| pole.norm_sqr() >= T::one()) {
        Err(format!("the cart would not settle; its poles are {poles:.4?}"))?;
    }
    Ok((gain, poles))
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
    fn a_cost_that_ignores_the_position_lets_the_cart_drift() {
        let error = design::<f64>(&CONFIG.replace("[1, 0.5", "[0, 0.5")).unwrap_err();
        assert!(error.to_string().starts_with("the cart would not settle"), "{error}");
    }
}
