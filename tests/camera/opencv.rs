//! Made-up calibrations, and OpenCV's formulas as its manual writes them.

use std::f64::consts::FRAC_PI_2;

use laymat::vision::{Distortion, Lens};
use laymat::{Matrix, Matrix3, Real, RowMajor, Vector2, Vector3};
use num_dual::{Dual64, DualNum};

use crate::support::{float, matrix};

/// A camera whose picture is 640 by 480.
#[derive(Clone, Copy, Debug)]
pub struct Calibration<'a> {
    pub coefficients: &'a [f64],
    pub is_fisheye: bool,
}

pub const fn standard(coefficients: &[f64]) -> Calibration<'_> {
    Calibration { coefficients, is_fisheye: false }
}

pub const fn fisheye(coefficients: &[f64]) -> Calibration<'_> {
    Calibration { coefficients, is_fisheye: true }
}

/// A camera matrix in round numbers.
pub const ROUND: [[f64; 3]; 3] = [[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]];

pub const CALIBRATIONS: [Calibration; 8] = [
    standard(&[]),
    standard(&[-0.29, 0.08, 0.0007, -0.0004]),
    standard(&[-0.17, 0.0, 0.004, 0.003]),
    standard(&[0.22, -0.75, -0.002, 0.004, 0.9]),
    standard(&[0.6, -2.5, 0.0005, -0.0002, 1.5, 0.5, -2.3, 1.4]),
    fisheye(&[0.0; 4]),
    fisheye(&[0.01, -0.02, 0.02, -0.011]),
    standard(&[-0.1, 0.02, 0.001, 0.0, 0.0, 0.1, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.03, -0.05]),
];

impl Calibration<'_> {
    pub fn lens<T: Real>(&self) -> Lens<T> {
        self.lens_with([[480.5, 1.5, 322.25], [0.0, 475.0, 236.5], [0.0, 0.0, 1.0]])
    }

    pub fn lens_with<T: Real>(&self, k: [[f64; 3]; 3]) -> Lens<T> {
        let coefficients: Vec<T> = self.coefficients.iter().copied().map(T::lit).collect();
        let distortion = match self.is_fisheye {
            true => Distortion::fisheye(coefficients.try_into().unwrap()),
            false if coefficients.is_empty() => Ok(Distortion::none()),
            false => Distortion::from_opencv(&coefficients),
        };
        Lens::new(&matrix::<T, 3, 3, RowMajor>(k), distortion.unwrap()).unwrap()
    }
}

/// The numbers of a lens, as its scalar has rounded them.
pub struct Formula {
    k: [[f64; 3]; 3],
    coefficients: [f64; 14],
    is_fisheye: bool,
}

impl Formula {
    pub fn of<T: Real>(lens: &Lens<T>) -> Self {
        let (distortion, k) = (lens.distortion(), lens.matrix::<RowMajor>().map(float).to_rows());
        let coefficient = |i| distortion.coefficients().get(i).copied().map_or(0.0, float);
        Self {
            k,
            coefficients: std::array::from_fn(coefficient),
            is_fisheye: distortion.is_fisheye(),
        }
    }

    /// The pixel and its derivative, whether the lens has folded or not.
    pub fn project(&self, point: Vector3<f64>) -> (Vector2<f64>, Matrix<f64, 2, 3, RowMajor>) {
        let by = [0, 1, 2]
            .map(|by| self.pixel([0, 1, 2].map(|i| Dual64::new(point[i], (i == by).into()))));
        (Vector2::from_fn(|i| by[0][i].re), Matrix::from_fn(|i, j| by[j][i].eps))
    }

    /// Whether the determinant and the denominator are both positive at a point.
    pub fn is_unfolded_at(&self, point: Vector3<f64>) -> bool {
        let [_, _, _, _, _, k4, k5, k6, ..] = self.coefficients;
        let r2 = (point.xy() / point.z).length_squared();
        let [[a, b, _], [c, d, _]] = self.project(point).1.to_rows();
        a * d > b * c && 1.0 + k4 * r2 + k5 * r2 * r2 + k6 * r2 * r2 * r2 > 0.0
    }

    /// The turn of the sensor, and then the projection along its own axis.
    fn tilt(&self) -> Matrix3<f64, RowMajor> {
        let [(sx, cx), (sy, cy)] = [12, 13].map(|index| self.coefficients[index].sin_cos());
        let turn: Matrix3<f64, RowMajor> = matrix([[cy, 0.0, -sy], [0.0, 1.0, 0.0], [sy, 0.0, cy]])
            * matrix::<f64, 3, 3, RowMajor>([[1.0, 0.0, 0.0], [0.0, cx, sx], [0.0, -sx, cx]]);
        let [a, b, c] = turn.column(2).to_array();
        matrix::<f64, 3, 3, RowMajor>([[c, 0.0, -a], [0.0, c, -b], [0.0, 0.0, 1.0]]) * turn
    }

    fn pixel(&self, [x, y, z]: [Dual64; 3]) -> [Dual64; 2] {
        let (x, y) = if self.is_fisheye {
            let ([k1, k2, k3, k4, ..], r) = (self.coefficients, (x * x + y * y).sqrt());
            let t = if z.re > 0.0 { (r / z).atan() } else { -(z / r).atan() + FRAC_PI_2 };
            let bent = t + t.powi(3) * k1 + t.powi(5) * k2 + t.powi(7) * k3 + t.powi(9) * k4;
            (x * bent / r, y * bent / r)
        } else {
            let [k1, k2, p1, p2, k3, k4, k5, k6, ..] = self.coefficients;
            let (x, y) = (x / z, y / z);
            let r2 = x * x + y * y;
            let (r4, r6) = (r2 * r2, r2 * r2 * r2);
            let g = (r2 * k1 + r4 * k2 + r6 * k3 + 1.0) / (r2 * k4 + r4 * k5 + r6 * k6 + 1.0);
            (
                x * g + x * y * 2.0 * p1 + (r2 + x * x * 2.0) * p2,
                y * g + x * y * 2.0 * p2 + (r2 + y * y * 2.0) * p1,
            )
        };
        let [x, y, w] = self.tilt().to_rows().map(|[a, b, c]| x * a + y * b + c);
        let (x, y) = (x / w, y / w);
        let [[fx, skew, cx], [_, fy, cy], _] = self.k;
        [x * fx + y * skew + cx, y * fy + cy]
    }
}
