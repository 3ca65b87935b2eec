//! The Jacobians against dual numbers, which also shows that derivatives pass through.

use std::f64::consts::PI;

use autodiff::F1;
use laymat::vision::{Distortion, Lens};
use laymat::{AnyFloat, Matrix, Matrix3, Matrix6, Rigid, RowMajor, Twist, Vector, Vector3};
use num_traits::Zero;

use crate::opencv::{CALIBRATIONS, fisheye};
use crate::support::assert_within;

type Dual = AnyFloat<F1>;

/// The derivative of a function at a point.
fn derivative<const R: usize, const C: usize>(
    at: Vector<f64, C>,
    function: impl Fn(Vector<Dual, C>) -> Vector<Dual, R>,
) -> Matrix<f64, R, C, RowMajor> {
    Matrix::from_columns(std::array::from_fn(|by| {
        let input =
            Vector::from_fn(|i| AnyFloat(if i == by { F1::var(at[i]) } else { F1::cst(at[i]) }));
        function(input).map(|output| output.0.deriv()).to_array()
    }))
}

fn constant<const N: usize>(vector: Vector<f64, N>) -> Vector<Dual, N> {
    vector.map(|value| AnyFloat(F1::cst(value)))
}

#[test]
fn the_right_jacobian_and_its_inverse_are_the_derivatives_of_exp_and_log() {
    let exp = |numbers| Rigid::exp(Twist::from_vector(numbers)).unwrap();
    for angle in [0.0, 1e-100, 1e-9, 1e-4, 0.3, 1.0 - 1e-12, 1.0 + 1e-12, 2.5, PI - 1e-6] {
        let twist =
            Twist::new(Vector3::new(0.5, -1.0, 0.75), Vector3::new(0.48, -0.6, 0.64) * angle);
        let (at, pose) = (twist.to_vector(), exp(constant(twist.to_vector())));

        let of_exp = derivative(at, |x| (pose.inverse() * exp(x)).log().to_vector());
        assert_within!(Matrix6::<_, RowMajor>::se3_right_jacobian(twist).unwrap(), of_exp, 4e-15);
        let of_log = derivative(Vector::zeros(), |d| (pose * exp(d)).log().to_vector());
        let inverse = Matrix6::<_, RowMajor>::se3_right_jacobian_inverse(twist).unwrap();
        assert_within!(inverse, of_log, 8e-15);
    }
}

#[test]
fn the_jacobian_of_a_point_is_its_derivative_by_a_twist() {
    let point = Vector3::new(2.0, -3.0, 5.0);
    let moved = |d| Rigid::exp(Twist::from_vector(d)).unwrap().transform_point(constant(point));
    assert_eq!(Matrix::se3_point_jacobian(point), derivative(Vector::zeros(), moved));
}

#[test]
fn the_jacobian_of_a_rotation_has_a_derivative_at_zero() {
    // There it is `I - [w]/2`.
    let first_row = |w| Matrix3::<_, RowMajor>::so3_right_jacobian(w).unwrap().row(0);
    let expected = [[0.0, 0.0, 0.0], [0.0, 0.0, 0.5], [0.0, -0.5, 0.0]];
    assert_eq!(derivative(Vector3::zeros(), first_row).to_rows(), expected);
}

#[test]
fn project_and_unproject_are_differentiated_on_the_axis_and_off_it() {
    for calibration in CALIBRATIONS {
        let (lens, dual) = (calibration.lens::<f64>(), calibration.lens::<Dual>());
        for point in [Vector3::new(0.0, 0.0, 2.0), Vector3::new(0.5, -0.25, 2.0)] {
            let (pixel, jacobian) = lens.project_with_jacobian::<RowMajor>(point).unwrap();
            assert_within!(derivative(point, |x| dual.project(x).unwrap()), jacobian, 1e-12);
            let back = derivative(pixel, |x| dual.unproject_at(x, constant(point).z).unwrap());
            assert_within!(jacobian * back, [1.0, 0.0, 0.0, 1.0], 1e-13);
        }
    }
}

#[test]
fn a_pixel_is_differentiated_by_coefficients_that_are_zero() {
    let lens = |distortion| Lens::new(&Matrix3::<_, RowMajor>::identity(), distortion).unwrap();
    let standard = |list: Vector<Dual, 10>| {
        // The thin prism stands before the two angles of the tilt.
        let all = [&list.as_slice()[..8], &[Dual::zero(); 4], &list.as_slice()[8..]].concat();
        lens(Distortion::from_opencv(&all).unwrap())
    };
    let (point, pixel) = (constant(Vector3::new(2.0, 0.0, 1.0)), constant([2.0, 0.0].into()));
    let forwards = derivative(Vector::zeros(), |list| standard(list).project(point).unwrap());
    let expected = [8.0, 32.0, 0.0, 12.0, 128.0, -8.0, -32.0, -128.0, 0.0, -4.0];
    assert_eq!(forwards.to_rows()[0], expected);
    let back = derivative(Vector::zeros(), |list| standard(list).undistort(pixel).unwrap());
    assert_within!(back, -forwards, 1e-12);

    let fisheye = |list: Vector<Dual, 4>| lens(Distortion::fisheye(list.to_array()).unwrap());
    let behind = constant(Vector3::new(2_f64.sin(), 0.0, 2_f64.cos()));
    let forwards = derivative(Vector::zeros(), |list| fisheye(list).project(behind).unwrap());
    assert_within!(forwards.row(0), [8.0, 32.0, 128.0, 512.0], 1e-12);
}

#[test]
fn a_fisheye_is_differentiated_at_a_right_angle_and_beyond() {
    let calibration = fisheye(&[-0.02, 0.0, 0.0, 0.0]);
    let (lens, dual) = (calibration.lens::<f64>(), calibration.lens::<Dual>());
    for point in [Vector3::X, Vector3::new(0.48, -0.64, -0.6)] {
        let (pixel, jacobian) = lens.project_with_jacobian::<RowMajor>(point).unwrap();
        assert_within!(derivative(point, |x| dual.project(x).unwrap()), jacobian, 1e-12);
        let back = derivative(pixel, |x| dual.unproject(x).unwrap());
        assert_within!(jacobian * back, [1.0, 0.0, 0.0, 1.0], 1e-13);
    }
}
