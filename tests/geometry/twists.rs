//! Twists against the power series that define them, summed with 112 fractional bits.

use std::f64::consts::PI;

use fixed::types::I16F112 as Long;
use laymat::{ColumnMajor, Error, Matrix3, Matrix4, Matrix6, Quaternion, Real, Rigid, RowMajor};
use laymat::{Twist, Vector3};

use crate::rotations::{motion, within};
use crate::support::*;

for_every_scalar!(
    a_long_screw_ends_where_it_should,
    exp_and_the_jacobians_are_their_power_series,
    log_undoes_exp_from_no_turn_to_a_half_turn,
    the_adjoint_moves_a_twist_to_another_frame,
    the_adjoint_is_the_exponential_of_the_bracket,
    a_screw_passes_through_the_roots_of_a_motion,
    a_whole_turn_has_no_inverse_jacobian,
);

type Square<const N: usize> = laymat::Matrix<f64, N, N, RowMajor>;

/// `Σ aᵏ·n!/(k + n)!`: the exponential for `n = 0`, and its integral for `n = 1`.
fn series<const N: usize>(a: Square<N>, n: i128) -> Square<N> {
    let a = a.map(Long::from_num).to_rows();
    let mut term = Square::<N>::identity().map(Long::from_num);
    let mut sum = term;
    for k in 1..40 {
        term = laymat::Matrix::from_fn(|i, j| {
            (0..N).map(|l| term[(i, l)] * a[l][j]).sum::<Long>() / (k + n)
        });
        sum = sum.zip_map(&term, |sum, term| sum + term);
    }
    sum.map(Long::to_num)
}

/// The matrix of the motion, and the right Jacobian.
fn by_series(Twist { linear, angular }: Twist<f64>) -> (Square<4>, Square<6>) {
    let (v, w) = (Square::from_cross(linear), Square::from_cross(angular));
    let (mut hat, mut bracket) = (Square::<4>::zeros(), Square::<6>::zeros());
    hat.set_block(0, 0, &w);
    hat.set_column(3, linear.extend(0.0));
    for (row, column, block) in [(0, 0, w), (0, 3, v), (3, 3, w)] {
        bracket.set_block(row, column, &block);
    }
    (series(hat, 0), series(-bracket, 1))
}

/// A twist whose angle is none, tiny, around the switch to a series, nearly π, or anything.
fn any_twist(source: &mut Source) -> Twist<f64> {
    let near = source.magnitude(1e-9, 0.1);
    let angles = [0.0, near, near, 1.0 - near, 1.0 + near, PI - near, source.between(0.0, PI)];
    let axis = source.vector::<f64, 3>(1.0).normalize().unwrap();
    Twist::new(source.vector(1.0), axis * source.pick(&angles))
}

fn matrix_of<T: Real>(pose: Rigid<T>) -> Square<4> {
    Matrix4::from(pose).cast().unwrap()
}

fn exp_and_the_jacobians_are_their_power_series<T: Real>() {
    check(60, |source| {
        let twist = any_twist(source).cast::<T>().unwrap();
        let (motion, jacobian) = by_series(twist.cast().unwrap());
        let (inverse, bound) = (jacobian.inverse().unwrap(), within::<T>(6.0, 0.501));
        assert_within!(matrix_of(Rigid::exp(twist).unwrap()), motion, bound);

        let whole = Matrix6::<T, RowMajor>::se3_right_jacobian(twist).unwrap();
        let undone = Matrix6::<T, RowMajor>::se3_right_jacobian_inverse(twist).unwrap();
        assert_within!(whole, jacobian, bound);
        assert_within!(undone, inverse, within::<T>(16.0, 0.501));
        assert_eq!(Matrix3::so3_right_jacobian(twist.angular), Ok(whole.block(3, 3)));
        assert_eq!(Matrix3::so3_right_jacobian_inverse(twist.angular), Ok(undone.block(3, 3)));
        assert_eq!(Matrix6::<T, ColumnMajor>::se3_right_jacobian(twist), Ok(whole.to_layout()));
    });
}

fn log_undoes_exp_from_no_turn_to_a_half_turn<T: Real>() {
    check(150, |source| {
        let twist = any_twist(source).cast::<T>().unwrap();
        let pose = Rigid::exp(twist).unwrap();
        let (back, angle) = (pose.log(), float(twist.angular.length()));
        assert_within!(
            matrix_of(Rigid::exp(back).unwrap()),
            matrix_of(pose),
            within::<T>(12.0, 3.0)
        );
        // Within rounding of a half turn, the other logarithm may come.
        if angle < PI - 16.0 * eps::<T>() {
            assert_within!(back.linear, twist.linear, within::<T>(12.0, 3.0));
            assert_within!(back.angular, twist.angular, within::<T>(6.0 * angle, 2.0));
        }
    });
    let (one, zero) = (T::one(), T::zero());
    let half_turn = Quaternion::from_xyzw(zero, zero, one, zero).unwrap();
    let twist = Rigid::new(half_turn, vector([2.0, 0.0, 1.0])).log().to_vector();
    assert_within!(twist, [0.0, -PI, 1.0, 0.0, 0.0, PI], within::<T>(4.0, 0.501));
}

fn the_adjoint_moves_a_twist_to_another_frame<T: Real>() {
    check(30, |source| {
        let pose = Rigid::exp(any_twist(source).cast::<T>().unwrap()).unwrap();
        let adjoint = Matrix6::<T, ColumnMajor>::se3_adjoint(pose).cast::<f64>().unwrap();
        let (twist, pose) = (any_twist(source) * 0.25, pose.cast::<f64>().unwrap());
        let moved = Rigid::exp(Twist::from_vector(adjoint * twist.to_vector())).unwrap();
        let expected = pose * Rigid::exp(twist).unwrap() * pose.inverse();
        assert_within!(matrix_of(moved), matrix_of(expected), within::<T>(16.0, 3.0));
    });
    check(30, |source| {
        let (pose, twist) = (motion::<T>(source), Twist::from_vector(source.vector(100.0)));
        let exact = pose.rotation::<RowMajor>().map(float);
        let angular = exact * twist.angular.map(float);
        let linear = exact * twist.linear.map(float) + pose.translation().map(float).cross(angular);
        let bound = within::<T>(4.0 * 3000.0, 0.501);
        assert_within!((pose * twist).to_vector(), linear.concat(angular), bound);
        let by_matrix = Matrix6::<T, RowMajor>::se3_adjoint(pose) * twist.to_vector();
        assert_within!((pose * twist).to_vector(), by_matrix, within::<T>(8.0 * 3000.0, 151.0));
    });
}

fn the_adjoint_is_the_exponential_of_the_bracket<T: Real>() {
    check(10, |source| {
        let twist = any_twist(source).cast::<T>().unwrap();
        let bracket = Matrix6::<T, RowMajor>::se3_bracket(twist);
        let pose = Rigid::exp(twist.cast::<f64>().unwrap()).unwrap();
        assert_within!(
            series(bracket.map(float), 0),
            Square::se3_adjoint(pose),
            16.0 * f64::EPSILON
        );
    });
}

fn a_screw_passes_through_the_roots_of_a_motion<T: Real>() {
    check(30, |source| {
        let (start, step) = (Rigid::exp(any_twist(source)).unwrap(), any_twist(source) * 0.2);
        let after =
            |steps: usize| (0..steps).fold(start, |pose, _| pose * Rigid::exp(step).unwrap());
        let [start, end] = [start, after(4)].map(|pose| pose.cast::<T>().unwrap());
        for steps in [0, 1, 4, 5] {
            let pose = start.screw_interpolate(end, T::lit(steps as f64 / 4.0));
            assert_within!(matrix_of(pose), matrix_of(after(steps)), within::<T>(24.0, 3.0));
        }
    });
}

fn a_whole_turn_has_no_inverse_jacobian<T: Real>() {
    let inverse =
        |angle| Matrix3::<T, RowMajor>::so3_right_jacobian_inverse(vector([0.0, angle, 0.0]));
    assert_eq!(inverse(2.0 * PI), Err(Error::Singular));
    assert_eq!(inverse(-4.0 * PI), Err(Error::Singular));
    // About the axis, the inverse has `θ/2·cot(θ/2)` on its diagonal.
    assert_within!(
        [inverse(7.0).unwrap()[(0, 0)]],
        [3.5 / 3.5_f64.tan()],
        within::<T>(64.0, 0.501)
    );
}

#[test]
fn bad_twists_are_named() {
    let (bad, huge) = (Vector3::new(0.0, f32::NAN, 0.0), Vector3::splat(3e38));
    for (twist, error) in [
        (Twist::new(bad, Vector3::zeros()), Error::NotFinite),
        (Twist::new(Vector3::zeros(), bad), Error::NotFinite),
        (Twist::new(huge, Vector3::new(2.0, -2.0, 0.0)), Error::Overflow),
        (Twist::new(Vector3::unit(0), huge), Error::Overflow),
    ] {
        assert_eq!(Rigid::exp(twist), Err(error));
        assert_eq!(Matrix6::<f32, RowMajor>::se3_right_jacobian(twist), Err(error));
        assert_eq!(Matrix6::<f32, RowMajor>::se3_right_jacobian_inverse(twist), Err(error));
    }
}

fn a_long_screw_ends_where_it_should<T: Real>() {
    check(20, |source| {
        let [start, end] = [(); 2].map(|()| {
            let turn = Rigid::<T>::exp(Twist::new(Vector3::zeros(), source.vector(1.5))).unwrap();
            turn.with_translation(source.vector(1000.0))
        });
        let bound = eps::<T>() * if is_fixed::<T>() { 1.0 } else { 16.0 * 1000.0 };
        let reached = start.screw_interpolate(end, T::one());
        assert_within!(reached.translation(), end.translation(), bound);
    });
}
