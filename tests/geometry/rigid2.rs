//! `Rigid2` against plain trigonometry, and against the same motion in space.

use std::f64::consts::{PI, TAU};

use laymat::row_major::*;
use laymat::{Matrix3 as AnyMatrix3, Real};

use crate::support::*;

for_every_scalar!(
    a_pose_moves_points_as_its_angle_says,
    a_product_adds_the_angles_and_an_inverse_undoes,
    interpolation_goes_the_shorter_way_round,
    a_pose_that_is_fed_back_stays_a_rotation_and_keeps_its_bits,
    a_typed_matrix_is_snapped_and_any_other_refused,
    exp_and_the_jacobians_are_those_of_space,
    log_undoes_exp_from_no_turn_to_a_half_turn,
    a_whole_turn_has_no_inverse_jacobian,
    a_result_that_does_not_fit_is_an_error,
);

fn any_pose<T: Real>(source: &mut Source) -> Rigid2<T> {
    Rigid2::new(source.scalar(PI), source.vector(1.0))
}

/// A twist whose angle is none, tiny, around the switch to a series, nearly π, or anything.
fn any_twist<T: Real>(source: &mut Source) -> Vector3<T> {
    let near = source.magnitude(1e-4, 0.1);
    let angles = [0.0, near * near, 1.0 - near, 1.0 + near, PI - near, source.between(0.0, PI)];
    let angle = source.pick(&angles) * source.pick(&[1.0, -1.0]);
    source.vector::<T, 2>(1.0).extend(T::lit(angle))
}

fn entries<T: Real>(pose: Rigid2<T>) -> Matrix3<f64> {
    Matrix3::from(pose).map(float)
}

fn by_trigonometry(angle: f64, translation: Vector2<f64>) -> Matrix3<f64> {
    let (sin, cos) = angle.sin_cos();
    Matrix3::from_rows([[cos, -sin, translation.x], [sin, cos, translation.y], [0.0, 0.0, 1.0]])
}

fn a_pose_moves_points_as_its_angle_says<T: Real>() {
    check(50, |source| {
        let (angle, offset) = (source.scalar::<T>(3.1), source.vector::<T, 2>(1.0));
        let (pose, v) = (Rigid2::new(angle, offset), source.vector::<T, 2>(1.0));
        let (exact, bound) = (by_trigonometry(float(angle), offset.map(float)), 4.0 * eps::<T>());
        assert_within!(entries(pose), exact, eps::<T>());
        assert_within!([pose.angle()], [angle], bound);
        assert_within!(pose.transform_point(v), exact.transform_point(v.map(float)), bound);
        assert_within!(pose.transform_vector(v), exact.transform_vector(v.map(float)), bound);
        assert_within!(pose.inverse_transform_point(pose.transform_point(v)), v, bound);
        assert_within!(pose.inverse().transform_vector(pose.transform_vector(v)), v, bound);
        let in_space = Rigid::from(pose).transform_point(v.extend(T::one()));
        assert_eq!(in_space, pose.transform_point(v).extend(T::one()));
        assert_eq!(AnyMatrix3::<T, ColumnMajor>::from(pose).to_layout(), Matrix3::from(pose));
    });
}

fn a_product_adds_the_angles_and_an_inverse_undoes<T: Real>() {
    check(50, |source| {
        let (a, b, bound) = (any_pose::<T>(source), any_pose::<T>(source), 4.0 * eps::<T>());
        assert_within!(entries(a * b), entries(a) * entries(b), bound);
        assert_within!(entries(a.inverse() * a), Matrix3::<f64>::identity(), bound);
        assert_eq!([a, b, a].iter().product::<Rigid2<T>>(), a * b * a);
        assert_eq!(Rigid2::default() * a, a);
    });
}

fn interpolation_goes_the_shorter_way_round<T: Real>() {
    let start = Rigid2::<T>::new(T::lit(3.0), vector([0.0, 1.0]));
    let end = Rigid2::new(T::lit(-3.0), vector([1.0, 0.0]));
    for t in [0.0, 0.25, 1.0, -1.0] {
        let exact = by_trigonometry(3.0 + t * (TAU - 6.0), Vector2::new(t, 1.0 - t));
        assert_within!(entries(start.interpolate(end, T::lit(t))), exact, 4.0 * eps::<T>());
    }
}

fn a_pose_that_is_fed_back_stays_a_rotation_and_keeps_its_bits<T: Real>() {
    check(5, |source| {
        let (mut before, mut now) = (any_pose::<T>(source), any_pose::<T>(source));
        for round in 0..600 {
            // Odometry's prediction alone more than doubles any drift in each round.
            let next = match if round < 200 { 0 } else { source.below(6) } {
                0 => now * (before.inverse() * now),
                1 => now * now,
                2 => now.inverse(),
                3 => before.interpolate(now, source.scalar(3.0)),
                4 => now * Rigid2::exp(before.log()).unwrap(),
                _ => now.cast::<f32>().unwrap().cast().unwrap(),
            };
            (before, now) = (now, next.with_translation(source.vector(1.0)));
            let allowed = eps::<T>() * if is_fixed::<T>() { 2.5 } else { 18.0 };
            assert_within!([entries(now).column(0).length_squared()], [1.0], allowed);
            let loaded = Rigid2::try_from(Matrix3::from(now)).unwrap();
            assert_eq!(format!("{loaded:?}"), format!("{now:?}"));
        }
    });
}

fn a_typed_matrix_is_snapped_and_any_other_refused<T: Real>() {
    let load = |rows| Rigid2::try_from(matrix::<T, 2, 2, RowMajor>(rows).to_homogeneous::<3>());
    // The nearest rotation lies between what the two columns say.
    let typed = load([[0.6, -0.801], [0.799, 0.6]]).unwrap();
    assert_within!(entries(typed).column(0), [0.6, 0.8, 0.0], 2.0 * eps::<T>());
    let far = float(T::largest());
    for rows in [[[1.0, 0.0], [0.0, -1.0]], [[1.0, 0.1], [0.0, 1.0]], [[0.0; 2]; 2], [[far; 2]; 2]]
    {
        assert_eq!(load(rows), Err(Error::NotRigid));
    }
    let moved = Matrix3::<T>::from_translation(vector([1.0, 2.0]));
    assert_eq!(Rigid2::try_from(moved.transpose()), Err(Error::NotRigid));
}

/// The rows and columns of `vx`, `vy` and the turn about z.
fn in_the_plane(m: Matrix6<f64>) -> Matrix3<f64> {
    Matrix3::from_fn(|i, j| m[([0, 1, 5][i], [0, 1, 5][j])])
}

fn exp_and_the_jacobians_are_those_of_space<T: Real>() {
    check(100, |source| {
        let x = any_twist::<T>(source);
        let twist = Twist::new(x.map(float).with_z(0.0), Vector3::Z * float(x.z));
        let bound = eps::<T>() * if is_fixed::<T>() { 0.501 } else { 8.0 };
        let (pose, exact) = (Rigid2::exp(x).unwrap(), Rigid::exp(twist).unwrap());
        assert_within!(Matrix4::from(Rigid::from(pose)), Matrix4::from(exact), bound);
        let adjoint = in_the_plane(Matrix6::se3_adjoint(exact));
        assert_within!(Matrix3::se2_adjoint(pose), adjoint, bound);
        let jacobian = in_the_plane(Matrix6::se3_right_jacobian(twist).unwrap());
        assert_within!(Matrix3::se2_right_jacobian(x).unwrap(), jacobian, bound);
        let inverse = in_the_plane(Matrix6::se3_right_jacobian_inverse(twist).unwrap());
        assert_within!(Matrix3::se2_right_jacobian_inverse(x).unwrap(), inverse, bound);
    });
}

fn log_undoes_exp_from_no_turn_to_a_half_turn<T: Real>() {
    check(100, |source| {
        let x = any_twist::<T>(source);
        let bound = eps::<T>() * if is_fixed::<T>() { 3.0 } else { 12.0 };
        assert_within!(Rigid2::exp(x).unwrap().log(), x, bound);
    });
}

fn a_whole_turn_has_no_inverse_jacobian<T: Real>() {
    let at = |angle| Matrix3::<T>::se2_right_jacobian_inverse(vector([1.0, 0.0, angle]));
    assert_eq!([at(TAU), at(-2.0 * TAU)], [Err(Error::Singular); 2]);
    assert!(at(6.0).is_ok());
}

fn a_result_that_does_not_fit_is_an_error<T: Real>() {
    let far = Vector2::splat(T::largest());
    assert_eq!(Rigid2::exp(far.extend(T::one())), Err(Error::Overflow));
    let twist = far.extend(T::lit(5.5));
    assert_eq!(Matrix3::se2_right_jacobian_inverse(twist), Err(Error::Overflow));
    assert!(Matrix3::se2_right_jacobian(twist).is_ok());
}

#[test]
fn what_is_not_finite_is_named_or_passed_on() {
    let twist = Vector3::new(0.0, 0.0, f64::NAN);
    assert_eq!(Rigid2::exp(twist), Err(Error::NotFinite));
    assert_eq!(Matrix3::se2_right_jacobian(twist), Err(Error::NotFinite));
    assert_eq!(Matrix3::se2_right_jacobian_inverse(twist), Err(Error::NotFinite));
    let broken = Rigid2::new(f64::NAN, Vector2::ZERO);
    assert!(!(broken * Rigid2::identity()).is_finite() && broken.angle().is_nan());
    assert_eq!(broken.cast::<f32>(), Err(Error::NotFinite));
    assert_eq!(Rigid2::try_from(Matrix3::from(broken)), Err(Error::NotFinite));
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_panics_only_if_the_final_value_does_not_fit() {
    use std::panic::catch_unwind;

    use fixed::types::I16F16;

    let far = Rigid2::<I16F16>::new(I16F16::lit("0.785"), vector([-20_000.0, -20_000.0]));
    // Both the rotated point and the difference of the two are beyond the range.
    let (point, exact) = (vector([30_000.0, 30_000.0]), entries(far));
    assert_within!(far.transform_point(point), exact.transform_point(point.map(float)), 1e-4);
    let across = vector([20_000.0, -20_000.0]);
    let exact = (across.map(float) - far.translation().map(float)) * exact.block::<2, 2>(0, 0);
    assert_within!(far.inverse_transform_point(across), exact, 1e-4);

    let lowest = Rigid2::from_translation(Vector2::new(I16F16::MIN, I16F16::ZERO));
    assert!(catch_unwind(|| far * far).is_err());
    assert!(catch_unwind(|| lowest.inverse()).is_err());
    assert!(catch_unwind(|| Matrix3::se2_adjoint(lowest)).is_err());
    assert!(catch_unwind(|| Rigid2::new(I16F16::lit("3"), point).log()).is_err());
}
