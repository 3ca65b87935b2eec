//! One step of a Kalman filter with 15 states and 6 measurements, in Joseph's form.

use laymat::{Matrix, Vector};
use nalgebra::{SMatrix, SVector};

use crate::Spec;
use crate::input::{Random, Source, some};
use crate::row::rows;

/// The transition, the covariance and the process noise; the observation and its noise; the state
/// and the measurement.
type Step<Square, Observation, Noise, State, Measurement> =
    ([Square; 3], (Observation, Noise), State, Measurement);

type Ours<L> = Step<
    Matrix<f64, 15, 15, L>,
    Matrix<f64, 6, 15, L>,
    Matrix<f64, 6, 6, L>,
    Vector<f64, 15>,
    Vector<f64, 6>,
>;
type Theirs = Step<
    SMatrix<f64, 15, 15>,
    SMatrix<f64, 6, 15>,
    SMatrix<f64, 6, 6>,
    SVector<f64, 15>,
    SVector<f64, 6>,
>;

fn step(r: &mut Random) -> Ours<laymat::ColumnMajor> {
    let transition = Source::identity() + r.matrix() * 0.01;
    let squares = [transition, r.positive_definite(), Source::from_diagonal(r.scale() * 0.01)];
    (squares, (r.matrix(), Source::from_diagonal(r.scale())), r.vector(), r.vector())
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-9;
        "Kalman step, 15 states, f64" [0.7] some(step) => {
            ours<L> |([ref f, ref p, ref q], (ref h, ref r), x, z): Ours<L>| {
                let (x, p) = (f * x, f * p * f.transpose() + q);
                let cross = p * h.transpose();
                let gain = cross * (h * cross + r).inverse().unwrap();
                let keep = Matrix::identity() - gain * h;
                (x + gain * (z - h * x), keep * p * keep.transpose() + gain * r * gain.transpose())
            };
            "nalgebra" |([ref f, ref p, ref q], (ref h, ref r), x, z): Theirs| {
                let (x, p) = (f * x, f * p * f.transpose() + q);
                let cross = p * h.transpose();
                let gain = cross * (h * cross + r).try_inverse().unwrap();
                let keep = SMatrix::<f64, 15, 15>::identity() - gain * h;
                (x + gain * (z - h * x), keep * p * keep.transpose() + gain * r * gain.transpose())
            };
        }
    }
}
