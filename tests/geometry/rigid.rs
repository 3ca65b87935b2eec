//! Rigid motions act as their matrices do.

use laymat::{
    ColumnMajor, Error, Layout, Matrix, Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor,
    Vector3,
};

use crate::rotations::*;
use crate::support::*;

for_every_scalar_in_one_layout!(
    a_motion_moves_points_and_vectors_as_its_matrix_does,
    a_motion_comes_back_from_its_matrices_bit_for_bit,
);
for_every_scalar!(
    the_product_agrees_with_nalgebra,
    the_identity_changes_no_bit,
    every_form_of_the_product_is_the_same,
    a_far_point_is_undone_without_loss,
    interpolation_is_slerp_and_lerp,
    a_pose_undoes_directions_and_moves_batches,
    a_cast_is_a_rigid_motion_of_its_new_scalar,
);

fn a_motion_moves_points_and_vectors_as_its_matrix_does<T: Real, L: Layout>() {
    check(50, |source| {
        let (q, t, v) = (rotation::<T>(source), source.vector(10.0), source.vector(100.0));
        let rigid = Rigid::new(q, t);
        assert_eq!((rigid.rotation::<L>(), rigid.translation()), (Matrix3::from(q), t));
        assert_rotation(rigid.to_quaternion(), glam_quat(q), within::<T>(4.0, 1.5));
        let m = Matrix4::<T, L>::from(rigid);
        assert_eq!(rigid.transform_point(v), m.transform_point(v));
        assert_eq!(rigid.transform_vector(v), m.transform_vector(v));
        assert_eq!(Rigid::from_translation(t) * Rigid::from(q), rigid);
        let mut moved = rigid;
        moved.set_translation(v);
        assert_eq!([moved, rigid.with_translation(v)], [Rigid::new(q, v); 2]);
    });
}

fn a_motion_comes_back_from_its_matrices_bit_for_bit<T: Real, L: Layout>() {
    check(200, |source| {
        let look_at =
            laymat::LookAt::new(source.vector(10.0), source.vector(10.0), source.vector(1.0));
        let (built, pose) = (motion::<T>(source), look_at.pose(laymat::Axes::OpenCv).unwrap());
        for rigid in [built, built.inverse(), pose, pose.inverse(), built * pose] {
            assert_eq!(Rigid::try_from(Matrix4::<T, L>::from(rigid)), Ok(rigid));
            assert_eq!(Rigid::try_from(Matrix::<T, 3, 4, L>::from(rigid)), Ok(rigid));
            assert_eq!(Rigid::from_parts(&rigid.rotation::<L>(), rigid.translation()), Ok(rigid));
        }
    });
}

fn the_product_agrees_with_nalgebra<T: Real>() {
    check(200, |source| {
        let (a, b) = (motion::<T>(source), motion::<T>(source));
        let entries = |rigid| Matrix4::<T, ColumnMajor>::from(rigid).map(float);
        let theirs = |rigid| nalgebra::Matrix4::from_column_slice(entries(rigid).as_slice());
        let product = theirs(a) * theirs(b);
        let (rotation, translation) = (product.fixed_view::<3, 3>(0, 0), product.column(3).xyz());
        // Fixed point may renormalise the rotation, and rounds the translation once.
        assert_within!(
            (a * b).rotation::<ColumnMajor>(),
            rotation.into_owned(),
            within::<T>(2.0, 3.0)
        );
        assert_within!((a * b).translation(), translation, within::<T>(2.0 * 30.0, 0.501));
    });
}

fn the_identity_changes_no_bit<T: Real>() {
    assert_eq!(Matrix4::<T, RowMajor>::from(Rigid::default()), Matrix4::identity());
    check(100, |source| {
        let rigid = motion::<T>(source);
        assert_eq!([rigid * Rigid::identity(), Rigid::identity() * rigid], [rigid; 2]);
        assert_ne!(rigid, Rigid::identity());
    });
}

#[allow(clippy::op_ref)]
fn every_form_of_the_product_is_the_same<T: Real>() {
    check(5, |source| {
        let [a, b, c] = [(); 3].map(|()| motion::<T>(source));
        let mut assigned = a;
        assigned *= b;
        assigned *= &c;
        assert_eq!([assigned, &a * &b * c, [a, b, c].iter().product()], [a * b * c; 3]);
    });
}

fn a_far_point_is_undone_without_loss<T: Real>() {
    check(50, |source| {
        let (q, offset) = (rotation::<T>(source), vector([1.0, -2.0, 3.0]));
        let far = vector([30_000.0, -30_000.0, 30_000.0]);
        let undone = Rigid::new(q, far).inverse_transform_point(far + offset);
        assert_eq!(undone, Rigid::from(q).inverse().transform_vector(offset));
    });
}

fn interpolation_is_slerp_and_lerp<T: Real>() {
    let end = Rigid::new(quaternion::<T>([0.0, 0.0, 1.0, 1.0]), vector([8.0, 0.0, -4.0]));
    let between = Rigid::identity().interpolate(end, T::lit(0.25));
    assert_eq!(between.translation(), vector([2.0, 0.0, -1.0]));
    let expected = glam::DQuat::from_rotation_z(22.5_f64.to_radians());
    assert_rotation(between.to_quaternion(), expected, 4.0 * eps::<T>());
}

fn a_cast_is_a_rigid_motion_of_its_new_scalar<T: Real>() {
    check(50, |source| {
        let rigid = motion::<T>(source);
        let wide = rigid.cast::<f64>().unwrap();
        assert!(matrix_drift(wide) <= 16.0 * f64::EPSILON);
        assert_eq!(wide.translation(), rigid.translation().map(float));
        assert_within!(
            wide.rotation::<RowMajor>(),
            rigid.rotation::<RowMajor>(),
            within::<T>(8.0, 1.0)
        );
        assert_eq!(rigid.cast(), Ok(rigid));
    });
}

#[test]
fn a_cast_names_what_it_cannot_hold() {
    let cast = |x: f64| Rigid::from_translation(Vector3::splat(x)).cast::<f32>();
    assert_eq!((cast(1e300), cast(f64::NAN)), (Err(Error::Overflow), Err(Error::NotFinite)));
}

#[test]
fn debug_shows_the_rotation_and_the_translation() {
    let text = format!("{:?}", Rigid::from_translation(Vector3::new(4, 5, 6)));
    assert_eq!(
        text,
        "Rigid { rotation: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], translation: [4, 5, 6] }"
    );
}

fn a_pose_undoes_directions_and_moves_batches<T: Real>() {
    check(20, |source| {
        let (q, offset, v) =
            (rotation::<T>(source), source.vector(50.0), source.vector::<T, 3>(1.0));
        let pose = Rigid::from(q).with_translation(offset);
        assert!(pose == Rigid::new(q, offset) && pose.is_finite() && q.is_finite());
        let expected = glam_quat(q).inverse() * glam_vec(v);
        assert_within!(
            pose.inverse_transform_vector(v),
            expected.to_array(),
            within::<T>(6.0, 2.0)
        );

        let mut points = [(); 19].map(|()| source.vector::<T, 3>(50.0));
        let (mut moved, one_by_one) = (points, points.map(|point| pose.transform_point(point)));
        let mismatch = Error::LengthMismatch { expected: 19, found: 18 };
        assert_eq!(pose.transform_points(&points, &mut moved[1..]), Err(mismatch));
        pose.transform_points(&points, &mut moved).unwrap();
        pose.transform_points_in_place(&mut points);
        assert_eq!([moved, points], [one_by_one; 2]);
    });
}

#[test]
fn the_constants_are_the_identities() {
    let pose = Rigid::new(Quaternion::from_rotation_y(1.0), Vector3::ONE);
    assert_eq!(
        (Quaternion::IDENTITY, Rigid::IDENTITY * pose),
        (Quaternion::<f32>::identity(), pose)
    );
    assert_eq!(Rigid::<i32>::IDENTITY, Rigid::identity());
    assert!(!Rigid::from(Quaternion::from_rotation_y(f64::NAN)).is_finite());
}

#[cfg(feature = "fixed")]
#[test]
fn equal_poses_hash_alike_however_they_were_made() {
    use std::collections::HashSet;

    use fixed::types::I16F16;
    use laymat::{Axes, LookAt};

    // A lookAt leaves other values in the unused lanes than a constructor does.
    let eye = Vector3::Z * I16F16::from_num(5);
    let aimed = LookAt::new(eye, Vector3::ZERO, Vector3::Y).pose(Axes::OpenGl).unwrap();
    assert_eq!(HashSet::from([aimed, Rigid::from_translation(eye), Rigid::IDENTITY]).len(), 2);
    let q = Quaternion::<I16F16>::IDENTITY;
    assert_eq!(HashSet::from([q, q * q, -q]).len(), 2);
}
