//! An error-state Kalman filter with 15 states, which fuses an IMU with a camera that sees known
//! landmarks. The rig comes from Kalibr's files, and every pose and vector has its frame in its type.
//!
//! ```text
//! cargo run --example visual_inertial [camchain.yaml [imu.yaml]]
//! ```
//!
//! It simulates a flight, follows it in `f64` and in `f32`, and compares the result with the truth.
//! Without arguments it uses the made-up files beside this one.

mod filter;
mod rig;
mod simulation;

use std::process::ExitCode;

use filter::{ANGLE, Errors, FORCE_BIAS, Filter, POSITION, SPIN_BIAS, State, VELOCITY};
use laymat::{Error, Real};
use rig::{Camchain, ImuNoise, Reading};
use simulation::Simulation;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

const CAMCHAIN: &str = include_str!("camchain.yaml");
const IMU: &str = include_str!("imu.yaml");

const SECONDS: u32 = 10;
const PICTURES_PER_SECOND: u32 = 10;
/// How little the filter knows at first of each group of errors, as standard deviations.
const FIRST_DEVIATIONS: [f64; 5] = [0.05, 0.02, 0.1, 0.1, 0.01];

/// How a filter did.
struct Outcome {
    /// Its errors at the end.
    errors: Errors<f64>,
    /// The mean of its squared errors, each measured by its own covariance. If that covariance is
    /// honest, this is near the number of states.
    consistency: f64,
}

fn cast<T: Real>(reading: Reading<f64>) -> Result<Reading<T>, Error> {
    Ok(Reading { force: reading.force.cast()?, spin: reading.spin.cast()? })
}

fn cast_state<T: Real>(State { pose, velocity, bias }: State<f64>) -> Result<State<T>, Error> {
    Ok(State { pose: pose.cast()?, velocity: velocity.cast()?, bias: cast(bias)? })
}

fn fly<T: Real>(camchain: &str, imu: &str, seed: u64) -> Fallible<Outcome> {
    let in_camchain = |error| format!("camchain: {error}");
    let true_camera = serde_saphyr::from_str::<Camchain<f64>>(camchain).map_err(in_camchain)?.cam0;
    let camera = serde_saphyr::from_str::<Camchain<T>>(camchain).map_err(in_camchain)?.cam0;
    let imu: ImuNoise = serde_saphyr::from_str(imu).map_err(|error| format!("IMU: {error}"))?;
    if !(10.0..=10_000.0).contains(&imu.update_rate) {
        return Err("`update_rate` must lie between 10 and 10000".into());
    }

    let mut world = Simulation::new(seed)?;
    let mistakes =
        world.noise::<15>(1.0).component_mul(Errors::from_fn(|i| FIRST_DEVIATIONS[i / 3]));
    let guess = State { bias: Reading::default(), ..world.truth.plus(mistakes)? };
    let mut filter = Filter::<T>::new(cast_state(guess)?, FIRST_DEVIATIONS, &imu);

    let mut outcome = Outcome { errors: Errors::zeros(), consistency: 0.0 };
    let pictures = SECONDS * PICTURES_PER_SECOND;
    for picture in 1..=pictures {
        while world.time < f64::from(picture) / f64::from(PICTURES_PER_SECOND) {
            filter.predict(cast(world.step(&imu)?)?)?;
        }
        for (landmark, pixel) in world.picture(&true_camera) {
            match filter.update(&camera, landmark.cast()?, pixel.cast()?) {
                // The filter may expect a landmark where the lens cannot see. It then learns nothing.
                Ok(()) | Err(Error::BehindCamera | Error::OutsideLens) => {}
                Err(error) => return Err(error.into()),
            }
        }
        outcome.errors = filter.state.errors_to(&cast_state(world.truth)?).cast()?;
        let covariance = filter.covariance.cast::<f64>()?.cholesky()?;
        outcome.consistency +=
            covariance.mahalanobis_squared(outcome.errors)? / f64::from(pictures);
    }
    Ok(outcome)
}

fn run() -> Fallible<()> {
    let mut files = [CAMCHAIN, IMU].map(String::from);
    for (index, path) in std::env::args_os().skip(1).enumerate() {
        let file = files.get_mut(index).ok_or("give at most a camchain file and an IMU file")?;
        *file = std::fs::read_to_string(&path)
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let [camchain, imu] = &files;
    let outcomes = [("f64", fly::<f64>(camchain, imu, 1)?), ("f32", fly::<f32>(camchain, imu, 1)?)];

    println!("Errors after {SECONDS} s, in thousandths of metres, radians and seconds:");
    println!(
        "      position     angle  velocity  force bias  spin bias  consistency (15 is honest)"
    );
    for (name, Outcome { errors, consistency }) in outcomes {
        let [position, angle, velocity, force, spin] =
            [POSITION, ANGLE, VELOCITY, FORCE_BIAS, SPIN_BIAS]
                .map(|group| errors.segment::<3>(group).length() * 1000.0);
        println!(
            "{name} {position:10.2}{angle:10.2}{velocity:10.2}{force:12.2}{spin:11.2}{consistency:13.1}"
        );
    }
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

#[test]
fn the_filter_finds_the_truth_and_knows_how_well() -> Fallible<()> {
    for outcome in [fly::<f64>(CAMCHAIN, IMU, 1)?, fly::<f32>(CAMCHAIN, IMU, 2)?] {
        // Each group ends within a fifth of its first deviation.
        for (index, error) in outcome.errors.iter().enumerate() {
            assert!(error.abs() < FIRST_DEVIATIONS[index / 3] / 5.0, "{:?}", outcome.errors);
        }
        assert!((7.5..30.0).contains(&outcome.consistency), "{}", outcome.consistency);
    }
    Ok(())
}
