//! Fits a trend and a season to ten million noisy samples, split over threads with rayon.
//!
//! `cargo run --release --example large_fit`

use std::f64::consts::TAU;

use laymat::{Error, LeastSquares, Real, RowMajor, Vector4};
use rayon::prelude::*;

/// The level in the year zero, its rise in a year, and the two parts of a yearly wave.
const TRUTH: Vector4<f64> = Vector4::new(-1000.0, 0.5, 3.0, -2.0);

/// Enough rows to make the cost of a task and of a merge vanish.
const ROWS_PER_TASK: u32 = 50_000;

/// Sample `k` of `count`, from the years 2000 to 2020. The first two columns are nearly parallel.
fn sample<T: Real>(k: u32, count: u32) -> (Vector4<T>, T) {
    let year = 2000.0 + 20.0 * f64::from(k) / f64::from(count);
    let (sin, cos) = libm::sincos(TAU * year);
    let row = Vector4::new(1.0, year, sin, cos);
    let noise = (libm::sin(f64::from(k)) * 1e6).rem_euclid(1.0) - 0.5;
    (row.map(T::lit), T::lit(row.dot(TRUTH) + noise))
}

/// The shares are fixed and merged in order, so any number of threads gives the same bits.
fn fit<T: Real>(count: u32) -> LeastSquares<T, 4> {
    let share = |task: u32| {
        let rows = task * ROWS_PER_TASK..count.min((task + 1) * ROWS_PER_TASK);
        rows.map(|k| sample(k, count)).collect::<LeastSquares<T, 4>>()
    };
    let shares: Vec<_> = (0..count.div_ceil(ROWS_PER_TASK)).into_par_iter().map(share).collect();
    let mut all = LeastSquares::new();
    shares.iter().for_each(|share| all.merge(share));
    all
}

/// The fitted values, and the standard error of each.
fn estimate<T: Real>(count: u32) -> Result<[Vector4<f64>; 2], Error> {
    let fit = fit::<T>(count);
    let variance = fit.residual() * fit.residual() / T::lit(f64::from(count - 4));
    let errors = (fit.covariance::<RowMajor>()?.diagonal() * variance).map(|x| x.sqrt());
    Ok([fit.solve()?.cast()?, errors.cast()?])
}

fn main() -> Result<(), Error> {
    println!("truth {TRUTH:?}, on {} threads", rayon::current_num_threads());
    for count in [1_000_000, 10_000_000] {
        let ([double, errors], [single, _]) = (estimate::<f64>(count)?, estimate::<f32>(count)?);
        let gap = (single - double).component_div(double).abs().max_element();
        println!("{count} rows\n  f64 {double:.6?}\n    ± {errors:.6?}");
        println!("  f32 {single:.6?}, within {gap:.1e} of f64, relatively");
    }
    Ok(())
}

#[test]
fn the_fit_is_within_three_standard_errors_of_the_truth() {
    let [found, errors] = estimate::<f32>(120_001).unwrap();
    assert!((found - TRUTH).component_div(errors).abs().max_element() < 3.0, "{found} {errors}");
    // Uniform noise has a variance of 1/12, and a wave a mean square of 1/2.
    assert!((errors.w * (6.0 * 120_001_f64).sqrt() - 1.0).abs() < 0.01, "{errors}");
}
