//! Five steps of Gauss-Newton, which find a camera's pose from 32 points and their distorted pixels.

use laymat::vision::{Distortion, Lens};
use laymat::{ColumnMajor, Layout, Matrix, Matrix3, Matrix6, Rigid, Twist};
use laymat::{Vector, Vector2, Vector3, Vector6};
use nalgebra as na;

use crate::Spec;
use crate::input::{Input, Random, some};
use crate::row::rows;

const STEPS: usize = 5;
const POINTS: usize = 32;

/// `fx`, `fy`, `cx`, `cy`, and OpenCV's five coefficients.
const CALIBRATION: [f64; 9] = [460.0, 458.0, 367.0, 248.0, -0.28, 0.07, 2e-4, -1e-4, 0.01];

/// The calibration, a guess at the view, and each point of the world with its pixel.
type Problem<Calibration, View, Point, Pixel> = (Calibration, View, [(Point, Pixel); POINTS]);
type Ours<Calibration> = Problem<Calibration, Rigid<f64>, Vector3<f64>, Vector2<f64>>;
type Theirs =
    Problem<na::SVector<f64, 9>, na::IsometryMatrix3<f64>, na::Point3<f64>, na::Vector2<f64>>;

impl Input<Vector<f64, 9>> for Lens<f64> {
    fn of(calibration: &Vector<f64, 9>) -> Self {
        let [fx, fy, cx, cy, coefficients @ ..] = calibration.to_array();
        let k =
            Matrix3::<_, ColumnMajor>::from_rows([[fx, 0.0, cx], [0.0, fy, cy], [0.0, 0.0, 1.0]]);
        Lens::new(&k, Distortion::from_opencv(&coefficients).unwrap()).unwrap()
    }
}

fn problem(r: &mut Random) -> Ours<Vector<f64, 9>> {
    let (lens, view) = (Lens::of(&CALIBRATION.into()), r.rigid());
    let matches = [(); POINTS].map(|()| {
        let seen = r.vector() + Vector3::Z * 3.0;
        (view.inverse_transform_point(seen), lens.project(seen).unwrap() + r.vector() * 0.1)
    });
    let mistake = Rigid::exp(Twist::from_vector(r.vector() * 0.05)).unwrap();
    (CALIBRATION.into(), mistake * view, matches)
}

fn with_laymat<L: Layout>((lens, guess, matches): &Ours<Lens<f64>>) -> Rigid<f64> {
    let mut view = *guess;
    for _ in 0..STEPS {
        let (mut hessian, mut gradient) = (Matrix6::<_, L>::zeros(), Vector6::zeros());
        for &(point, seen) in matches {
            let point = view.transform_point(point);
            let (pixel, by_point) = lens.project_with_jacobian(point).unwrap();
            let jacobian = by_point * Matrix::se3_point_jacobian(point);
            hessian += jacobian.transpose_mul(&jacobian);
            gradient += (seen - pixel) * jacobian;
        }
        let step = hessian.cholesky().unwrap().solve(gradient).unwrap();
        view = Rigid::exp(Twist::from_vector(step)).unwrap() * view;
    }
    view
}

/// nalgebra has no lens, so its user writes out the formula and its derivative.
fn project(
    calibration: &na::SVector<f64, 9>,
    point: na::Point3<f64>,
) -> (na::Vector2<f64>, na::Matrix2x3<f64>) {
    let [fx, fy, cx, cy, k1, k2, p1, p2, k3] = (*calibration).into();
    let (x, y) = (point.x / point.z, point.y / point.z);
    let r2 = x * x + y * y;
    let gain = 1.0 + r2 * (k1 + r2 * (k2 + r2 * k3));
    let u = x * gain + 2.0 * p1 * x * y + p2 * (r2 + 2.0 * x * x);
    let v = y * gain + 2.0 * p2 * x * y + p1 * (r2 + 2.0 * y * y);

    let slope = k1 + r2 * (2.0 * k2 + r2 * 3.0 * k3);
    let u_by_x = gain + 2.0 * (slope * x * x + p1 * y + 3.0 * p2 * x);
    let v_by_y = gain + 2.0 * (slope * y * y + p2 * x + 3.0 * p1 * y);
    let mixed = 2.0 * (slope * x * y + p1 * x + p2 * y);
    let bend = na::Matrix2::new(fx * u_by_x, fx * mixed, fy * mixed, fy * v_by_y);
    let perspective = na::Matrix2x3::new(1.0, 0.0, -x, 0.0, 1.0, -y) / point.z;
    (na::Vector2::new(fx * u + cx, fy * v + cy), bend * perspective)
}

/// nalgebra has no exponential of a twist either. Turning and then moving reaches the same pose.
fn with_nalgebra((calibration, guess, matches): &Theirs) -> na::IsometryMatrix3<f64> {
    let mut view = *guess;
    for _ in 0..STEPS {
        let (mut hessian, mut gradient) = (na::Matrix6::zeros(), na::Vector6::zeros());
        for (point, seen) in matches {
            let point = view * point;
            let (pixel, by_point) = project(calibration, point);
            let mut jacobian = na::Matrix2x6::zeros();
            jacobian.fixed_columns_mut::<3>(0).copy_from(&by_point);
            jacobian
                .fixed_columns_mut::<3>(3)
                .copy_from(&(by_point * -point.coords.cross_matrix()));
            hessian += jacobian.transpose() * jacobian;
            gradient += jacobian.transpose() * (seen - pixel);
        }
        let step = hessian.cholesky().unwrap().solve(&gradient);
        view = na::IsometryMatrix3::new(step.xyz(), step.fixed_rows::<3>(3).into()) * view;
    }
    view
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-9;
        "pose refinement, 32 points, f64" [0.8] some(problem) => {
            ours<L> |(ref problem): Ours<Lens<f64>>| with_laymat::<L>(problem);
            "nalgebra" |(ref problem): Theirs| with_nalgebra(problem);
        }
    }
}
