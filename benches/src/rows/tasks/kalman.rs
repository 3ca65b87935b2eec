//! One step of a Kalman filter, in Joseph's form: with plain operators, and with each library's
//! best calls.

use laymat::{ColumnMajor, Layout, Matrix, Real, Vector};
use nalgebra::{RealField, SMatrix, SVector};

use crate::Spec;
use crate::input::{Random, Source, some};
use crate::row::rows;

/// The transition, the covariance and the process noise; the observation and its noise; the state
/// and the measurement.
type Step<Square, Observation, Noise, State, Measurement> =
    ([Square; 3], (Observation, Noise), State, Measurement);

pub type Ours<T, const N: usize, const M: usize, L> =
    Step<Matrix<T, N, N, L>, Matrix<T, M, N, L>, Matrix<T, M, M, L>, Vector<T, N>, Vector<T, M>>;
type Theirs<T, const N: usize, const M: usize> =
    Step<SMatrix<T, N, N>, SMatrix<T, M, N>, SMatrix<T, M, M>, SVector<T, N>, SVector<T, M>>;

pub const LARGE: &str = "Kalman step, 15 states, f64";
pub const SMALL: [&str; 2] = ["Kalman step, 6 states, f32", "Kalman step, 6 states, f64"];

pub fn step<const N: usize, const M: usize>(r: &mut Random) -> Ours<f64, N, M, ColumnMajor> {
    let transition = Source::identity() + r.matrix() * 0.01;
    let squares = [transition, r.positive_definite(), Source::from_diagonal(r.scale() * 0.01)];
    (squares, (r.matrix(), Source::from_diagonal(r.scale())), r.vector(), r.vector())
}

pub fn with_laymat<T: Real, const N: usize, const M: usize, L: Layout>(
    ([f, p, q], (h, r), x, z): &Ours<T, N, M, L>,
) -> (Vector<T, N>, Matrix<T, N, N, L>) {
    let (x, p) = (f * x, f.sandwich(p) + q);
    let seen = h * p;
    let gain =
        (seen.mul_transpose(h) + r).cholesky().unwrap().solve_matrix(&seen).unwrap().transpose();
    let keep = Matrix::identity() - gain * h;
    (x + gain * (z - h * x), keep.sandwich(&p) + gain.sandwich(r))
}

fn with_nalgebra<T: RealField + Copy, const N: usize, const M: usize, const QUADFORM: bool>(
    ([f, p, q], (h, r), x, z): &Theirs<T, N, M>,
) -> (SVector<T, N>, SMatrix<T, N, N>) {
    let (x, p) = (f * x, sandwich::<T, N, N, QUADFORM>(f, p, *q));
    let seen = h * p;
    let gain = (seen * h.transpose() + r).cholesky().unwrap().solve(&seen).transpose();
    let keep = SMatrix::<T, N, N>::identity() - gain * h;
    let noise = gain * r * gain.transpose();
    (x + gain * (z - h * x), sandwich::<T, N, N, QUADFORM>(&keep, &p, noise))
}

/// `A·P·Aᵀ + Q`, for which nalgebra has two ways.
fn sandwich<T: RealField + Copy, const N: usize, const M: usize, const QUADFORM: bool>(
    a: &SMatrix<T, N, M>,
    p: &SMatrix<T, M, M>,
    mut q: SMatrix<T, N, N>,
) -> SMatrix<T, N, N> {
    if !QUADFORM {
        return a * p * a.transpose() + q;
    }
    q.quadform_tr(T::one(), a, p, T::one());
    q
}

macro_rules! with_best_calls {
    ($name:expr, $target:literal, $float:ty, $n:literal, $m:literal, $tolerance:literal) => {
        rows! { within $tolerance;
            ($name) [$target] some(step::<$n, $m>) => {
                ours<L> |(ref step): Ours<$float, $n, $m, L>| with_laymat(step);
                "nalgebra" |(ref step): Theirs<$float, $n, $m>| with_nalgebra::<_, _, _, false>(step);
                "nalgebra quadform" |(ref step): Theirs<$float, $n, $m>| with_nalgebra::<_, _, _, true>(step);
            }
        }
    };
}

pub fn rows() -> Vec<Spec> {
    let mut rows = rows! { within 1e-9;
        "Kalman step, 15 states, f64, plain operators" [0.7] some(step::<15, 6>) => {
            ours<L> |([ref f, ref p, ref q], (ref h, ref r), x, z): Ours<f64, 15, 6, L>| {
                let (x, p) = (f * x, f * p * f.transpose() + q);
                let cross = p * h.transpose();
                let gain = cross * (h * cross + r).inverse().unwrap();
                let keep = Matrix::identity() - gain * h;
                (x + gain * (z - h * x), keep * p * keep.transpose() + gain * r * gain.transpose())
            };
            "nalgebra" |([ref f, ref p, ref q], (ref h, ref r), x, z): Theirs<f64, 15, 6>| {
                let (x, p) = (f * x, f * p * f.transpose() + q);
                let cross = p * h.transpose();
                let gain = cross * (h * cross + r).try_inverse().unwrap();
                let keep = SMatrix::<f64, 15, 15>::identity() - gain * h;
                (x + gain * (z - h * x), keep * p * keep.transpose() + gain * r * gain.transpose())
            };
        }
    };
    rows.extend(with_best_calls!(LARGE, 0.5, f64, 15, 6, 1e-9));
    rows.extend(with_best_calls!(SMALL[0], 0.8, f32, 6, 3, 1e-4));
    rows.extend(with_best_calls!(SMALL[1], 0.8, f64, 6, 3, 1e-9));
    rows
}
