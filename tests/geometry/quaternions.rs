//! Quaternions against glam and nalgebra: products, axes and angles, and matrices.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use glam::{DMat3, DQuat};
use laymat::{ColumnMajor, Error, Layout, Matrix3, Matrix4, Quaternion, Real, Vector3, Vector4};

use crate::rotations::*;
use crate::support::*;

for_every_scalar_in_one_layout!(
    the_matrix_agrees_with_glam,
    a_matrix_gives_back_its_quaternion,
    a_half_turn_keeps_the_signs_of_its_axis,
);
for_every_scalar!(
    components_are_normalised_at_any_scale,
    components_are_read_and_given_in_the_stated_order,
    turns_about_the_coordinate_axes_agree_with_glam,
    the_product_agrees_with_nalgebra,
    hamiltons_product_takes_any_lengths,
    a_swing_and_a_twist_multiply_to_the_rotation,
    rotating_a_vector_agrees_with_glam,
    the_identity_changes_no_bit,
    the_inverse_undoes_a_rotation,
    every_form_of_the_product_is_the_same,
    an_axis_and_angle_agree_with_glam_both_ways,
    a_rotation_vector_agrees_with_nalgebra_both_ways,
    no_rotation_has_no_axis_and_a_tiny_one_keeps_its_digits,
    a_cast_is_a_unit_quaternion_of_its_new_scalar,
);

fn components_are_normalised_at_any_scale<T: Real>() {
    for unit in [T::eps(), T::one(), T::largest() / T::lit(8.0)] {
        let [x, y, z, w] = [1.0, -2.0, 2.0, 4.0].map(|n| unit * T::lit(n));
        let q = Quaternion::from_xyzw(x, y, z, w).unwrap();
        assert_within!(q.to_xyzw(), [0.2, -0.4, 0.4, 0.8], eps::<T>());
    }
    let zero = T::zero();
    assert_eq!(Quaternion::from_xyzw(zero, zero, zero, zero), Err(Error::ZeroLength));
}

fn the_product_agrees_with_nalgebra<T: Real>() {
    check(200, |source| {
        let (a, b) = (rotation::<T>(source), rotation::<T>(source));
        let theirs = |q: Quaternion<T>| nalgebra::Quaternion::from(q.to_xyzw().map(float));
        // Fixed point may renormalise here, which takes off up to two steps of length.
        assert_within!((a * b).to_xyzw(), (theirs(a) * theirs(b)).coords, within::<T>(2.0, 3.0));
    });
}

fn hamiltons_product_takes_any_lengths<T: Real>() {
    check(100, |source| {
        let (a, b) = (source.vector::<T, 4>(50.0), source.vector::<T, 4>(50.0));
        let theirs = |q: Vector4<T>| nalgebra::Quaternion::from(q.to_array().map(float));
        let bound = within::<T>(4.0 * 2500.0, 0.501);
        assert_within!(a.hamilton(b), (theirs(a) * theirs(b)).coords, bound);

        let (p, q) = (rotation::<T>(source), rotation::<T>(source));
        let [x, y, z, w] = Vector4::from(p.to_xyzw()).hamilton(q.to_xyzw().into()).to_array();
        assert_eq!(Quaternion::from_xyzw(x, y, z, w), Ok(p * q));
    });
}

#[test]
fn hamiltons_product_of_integers_is_exact() {
    let [i, j, k, one] = [0, 1, 2, 3].map(Vector4::<i32>::unit);
    assert_eq!([i.hamilton(j), j.hamilton(k), k.hamilton(i), j.hamilton(i)], [k, i, j, -k]);
    assert_eq!([i.hamilton(i), j.hamilton(j), k.hamilton(k)], [-one; 3]);
    let least = Vector4::splat(i32::MIN);
    assert_eq!([least.hamilton(one), one.hamilton(least)], [least; 2]);
}

fn a_swing_and_a_twist_multiply_to_the_rotation<T: Real>() {
    check(200, |source| {
        let axis = source.vector::<T, 3>(1000.0);
        let along = glam_vec(axis).normalize();
        // Next to a swing of a half turn, the twist is made of little but rounding.
        let (any, short) = (source.between(0.0, 3.1), source.magnitude(eps::<T>(), 0.1));
        let angle = source.pick(&[0.0, any, any, PI - short, PI]);
        let true_swing = DQuat::from_axis_angle(along.any_orthonormal_vector(), angle);
        let true_twist = DQuat::from_axis_angle(along, source.between(-6.0, 6.0));
        let q = quaternion::<T>((true_swing * true_twist).to_array());

        let ((swing, twist), bound) = (q.swing_twist(axis).unwrap(), within::<T>(8.0, 2.0));
        assert_within!((glam_quat(swing) * glam_quat(twist)).to_array(), q.to_xyzw(), bound);
        assert!(glam_quat(swing).xyz().dot(along).abs() <= bound);
        assert!(glam_quat(twist).xyz().cross(along).length() <= bound);
        assert_rotation(twist, true_twist, bound / (angle / 2.0).cos().abs());
    });
    let (half_turn, z) = (quaternion::<T>([1.0, 0.0, 0.0, 0.0]), Vector3::unit(2));
    assert_eq!(half_turn.swing_twist(z), Ok((half_turn, Quaternion::identity())));
    assert_eq!(half_turn.swing_twist(Vector3::zeros()), Err(Error::ZeroLength));
}

#[test]
fn what_is_not_finite_has_no_swing_and_twist() {
    let (lost, nowhere) = (Quaternion::from_rotation_x(f32::NAN), Vector3::splat(f32::NAN));
    assert_eq!(lost.swing_twist(Vector3::Z), Err(Error::NotFinite));
    assert_eq!(Quaternion::IDENTITY.swing_twist(nowhere), Err(Error::NotFinite));
}

fn rotating_a_vector_agrees_with_glam<T: Real>() {
    check(200, |source| {
        let (q, v) = (rotation::<T>(source), source.vector::<T, 3>(10_000.0));
        let bound = within::<T>(10.0 * glam_vec(v).length(), 1.0);
        assert_within!(q * v, (glam_quat(q) * glam_vec(v)).to_array(), bound);
    });
}

fn the_identity_changes_no_bit<T: Real>() {
    assert_eq!(Quaternion::<T>::default().to_xyzw(), [0.0, 0.0, 0.0, 1.0].map(T::lit));
    check(200, |source| {
        let (q, v, identity) =
            (rotation::<T>(source), source.vector(100.0), Quaternion::<T>::identity());
        assert_eq!((q * identity, identity * q, identity * v), (q, q, v));
    });
}

fn the_inverse_undoes_a_rotation<T: Real>() {
    check(50, |source| {
        let q = rotation::<T>(source);
        assert_rotation(q * q.inverse(), DQuat::IDENTITY, within::<T>(4.0, 1.0));
        assert_eq!((-q).to_xyzw(), q.to_xyzw().map(|component| -component));
    });
}

#[allow(clippy::op_ref)]
fn every_form_of_the_product_is_the_same<T: Real>() {
    check(5, |source| {
        let [a, b, c] = [(); 3].map(|()| rotation::<T>(source));
        let mut assigned = a;
        assigned *= b;
        assigned *= &c;
        assert_eq!([assigned, &a * &b * c, [a, b, c].iter().product()], [a * b * c; 3]);
        assert_eq!(
            std::iter::empty::<Quaternion<T>>().product::<Quaternion<T>>(),
            num_traits::one()
        );
    });
}

fn the_matrix_agrees_with_glam<T: Real, L: Layout>() {
    check(100, |source| {
        let q = rotation::<T>(source);
        let ours = Matrix3::<T, L>::from(q);
        let theirs = DMat3::from_quat(glam_quat(q)).to_cols_array();
        assert_within!(ours.to_layout::<ColumnMajor>(), theirs, within::<T>(8.0, 0.501));
        assert_eq!(Matrix4::from(q), ours.to_homogeneous());
    });
}

fn a_matrix_gives_back_its_quaternion<T: Real, L: Layout>() {
    check(200, |source| {
        // Some components are tiny, so that the wrong choice of formula would lose digits.
        let xyzw = [(); 4].map(|()| source.between(-1.0, 1.0) * source.pick(&[1.0, 1.0, 1e-3]));
        let q = quaternion::<T>(xyzw);
        let back = Quaternion::from_matrix(&Matrix3::<T, L>::from(q)).unwrap();
        assert_rotation(back, glam_quat(q), within::<T>(4.0, 1.5));
        assert!(back.to_xyzw()[3] >= T::zero());
    });
}

fn a_half_turn_keeps_the_signs_of_its_axis<T: Real, L: Layout>() {
    let from = |rows| Quaternion::from_matrix(&matrix::<T, 3, 3, L>(rows)).unwrap();
    let diagonal = from([[0.0, -1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, -1.0]]);
    assert_rotation(
        diagonal,
        DQuat::from_xyzw(FRAC_1_SQRT_2, -FRAC_1_SQRT_2, 0.0, 0.0),
        eps::<T>(),
    );
    for axis in 0..3 {
        let signs = Vector3::unit(axis) * T::lit(2.0) - Vector3::splat(T::one());
        let q = Quaternion::from_matrix(&Matrix3::<T, L>::from_diagonal(signs)).unwrap();
        assert_eq!(q.to_xyzw(), Vector3::unit(axis).extend(T::zero()).to_array());
    }
}

fn an_axis_and_angle_agree_with_glam_both_ways<T: Real>() {
    check(200, |source| {
        let (length, angle) = (source.magnitude(0.01, 10_000.0), source.scalar::<T>(10.0));
        let axis = source.vector::<T, 3>(length);
        let q = Quaternion::from_axis_angle(axis, angle).unwrap();
        let theirs = DQuat::from_axis_angle(glam_vec(axis).normalize(), float(angle));
        assert_within!(q.to_xyzw(), theirs.to_array(), within::<T>(3.0, 0.501));

        let (axis, angle) = q.to_axis_angle();
        assert!(angle >= T::zero() && angle <= T::pi());
        assert_rotation(
            q,
            DQuat::from_axis_angle(glam_vec(axis), float(angle)),
            within::<T>(4.0, 2.0),
        );
    });
    assert_eq!(Quaternion::from_axis_angle(Vector3::zeros(), T::one()), Err(Error::ZeroLength));
}

fn a_rotation_vector_agrees_with_nalgebra_both_ways<T: Real>() {
    check(200, |source| {
        let vector = source.vector::<T, 3>(3.0);
        let q = Quaternion::from_rotation_vector(vector).unwrap();
        let theirs =
            nalgebra::UnitQuaternion::new(nalgebra::Vector3::from(vector.to_array().map(float)));
        assert_within!(q.to_xyzw(), theirs.coords, within::<T>(6.0, 0.501));

        let back = q.to_rotation_vector();
        assert!(glam_vec(back).length() <= PI + 8.0 * eps::<T>());
        assert_rotation(q, DQuat::from_scaled_axis(glam_vec(back)), within::<T>(8.0, 2.0));
    });
}

fn no_rotation_has_no_axis_and_a_tiny_one_keeps_its_digits<T: Real>() {
    let identity = Quaternion::<T>::identity();
    assert_eq!(Quaternion::from_rotation_vector(Vector3::zeros()), Ok(identity));
    for q in [identity, -identity] {
        assert_eq!(q.to_rotation_vector(), Vector3::zeros());
        assert_eq!(q.to_axis_angle(), (Vector3::unit(0), T::zero()));
    }
    let tiny = Vector3::unit(1) * if is_fixed::<T>() { T::eps() + T::eps() } else { T::lit(1e-30) };
    assert_eq!(Quaternion::from_rotation_vector(tiny).unwrap().to_rotation_vector(), tiny);
    let longest = Quaternion::from_rotation_vector(Vector3::splat(T::largest())).unwrap();
    assert!(length_drift(longest) <= within::<T>(9.0, 1.25));
}

fn a_cast_is_a_unit_quaternion_of_its_new_scalar<T: Real>() {
    check(50, |source| {
        let q = rotation::<T>(source);
        let wide = q.cast::<f64>().unwrap();
        assert!(length_drift(wide) <= 8.0 * f64::EPSILON);
        assert_rotation(wide, glam_quat(q), 8.0 * f64::EPSILON);
        assert_rotation(wide.cast::<T>().unwrap(), glam_quat(q), eps::<T>() * 2.0);
        assert_eq!(q.cast(), Ok(q));
    });
}

#[test]
fn input_that_is_not_finite_is_named() {
    for bad in [f32::NAN, f32::INFINITY] {
        let (good, spoilt) = (Vector3::unit(0), Vector3::new(1.0, bad, 0.0));
        let results = [
            Quaternion::from_xyzw(0.0, bad, 0.0, 1.0),
            Quaternion::from_axis_angle(good, bad),
            Quaternion::from_axis_angle(spoilt, 1.0),
            Quaternion::from_rotation_vector(spoilt),
            Quaternion::from_euler(laymat::EulerOrder::Xyz, spoilt.to_array()),
            Quaternion::between(good, spoilt),
            Quaternion::between(spoilt, good),
            Quaternion::from_matrix(&Matrix3::<_, ColumnMajor>::from_diagonal(spoilt)),
            Quaternion::identity().slerp(Quaternion::identity(), bad).cast(),
        ];
        assert_eq!(results, [Err(Error::NotFinite); 9]);
    }
}

#[test]
fn debug_names_the_components() {
    let q = quaternion::<f64>([0.0, 3.0, 0.0, -4.0]);
    assert_eq!(format!("{q:?}"), "Quaternion { x: 0.0, y: 0.6, z: 0.0, w: -0.8 }");
}

fn components_are_read_and_given_in_the_stated_order<T: Real>() {
    check(50, |source| {
        let (q, r, t) = (rotation::<T>(source), rotation::<T>(source), source.scalar(1.0));
        assert_eq!([q.x(), q.y(), q.z(), q.w()], q.to_xyzw());
        assert_eq!(Quaternion::from_xyzw_unchecked(q.x(), q.y(), q.z(), q.w()), q);
        assert_eq!(
            Quaternion::from_wxyz(t, q.x(), q.y(), q.z()),
            Quaternion::from_xyzw(q.x(), q.y(), q.z(), t)
        );
        // The input is of length one only to a step, and the reference has normalised it.
        assert_within!([q.dot(r)], [glam_quat(q).dot(glam_quat(r))], within::<T>(4.0, 2.5));
    });
}

fn turns_about_the_coordinate_axes_agree_with_glam<T: Real>() {
    let ours =
        [Quaternion::from_rotation_x, Quaternion::from_rotation_y, Quaternion::from_rotation_z];
    let glams = [DQuat::from_rotation_x, DQuat::from_rotation_y, DQuat::from_rotation_z];
    check(100, move |source| {
        let angle = source.scalar::<T>(7.0);
        for (ours, glams) in ours.iter().zip(glams) {
            assert_within!(
                ours(angle).to_xyzw(),
                glams(float(angle)).to_array(),
                within::<T>(4.0, 0.51)
            );
        }
    });
}
