//! The small operations of quaternions and rigid motions.

use glam::DQuat;
use laymat::{Error, Quaternion, Real, Rigid, Vector3};

use crate::support::beside_glam::{bound, rotation, their_rotation, theirs};
use crate::support::{assert_within, check, float, for_every_scalar};

for_every_scalar!(
    each_quaternion_operation_matches_glam,
    turning_towards_a_rotation_arrives_exactly,
    a_pose_undoes_directions_and_moves_batches,
);

fn each_quaternion_operation_matches_glam<T: Real>() {
    check(200, |source| {
        let (q, r, angle) = (rotation::<T>(source), rotation::<T>(source), source.scalar::<T>(7.0));
        let (a, b, t) = (their_rotation(q), their_rotation(r), T::lit(source.between(0.0, 1.0)));
        let close = bound::<T>(4.0, 1.0, 0.51);
        let ours =
            [Quaternion::from_rotation_x, Quaternion::from_rotation_y, Quaternion::from_rotation_z];
        let glams = [DQuat::from_rotation_x, DQuat::from_rotation_y, DQuat::from_rotation_z];
        for (ours, glams) in ours.iter().zip(glams) {
            assert_within!(ours(angle).to_xyzw(), glams(float(angle)).to_array(), close);
        }
        assert_eq!([q.x(), q.y(), q.z(), q.w()], q.to_xyzw());
        assert_eq!(Quaternion::from_xyzw_unchecked(q.x(), q.y(), q.z(), q.w()), q);
        assert_eq!(
            Quaternion::from_wxyz(t, q.x(), q.y(), q.z()),
            Quaternion::from_xyzw(q.x(), q.y(), q.z(), t)
        );
        // The input is of length one only to a step, and the reference has normalised it.
        let loose = bound::<T>(4.0, 1.0, 2.5);
        assert_within!([q.dot(r)], [a.dot(b)], loose);
        assert_within!(q.nlerp(r, t).to_xyzw(), a.lerp(b, float(t)).to_array(), loose);

        let (whole, max) = (a.angle_between(b), T::lit(source.between(-1.0, 3.3)));
        let turned = q.rotate_towards(r, max);
        if float(max) > whole + 1e-4 {
            assert_eq!(turned, r);
        } else if float(max) < whole - 1e-4 && whole > 1.0 {
            let expected = a.slerp(b, float(max) / whole).to_array();
            assert_within!(turned.to_xyzw(), expected, bound::<T>(8.0, 1.0, 0.51));
        }
    });
}

fn turning_towards_a_rotation_arrives_exactly<T: Real>() {
    check(20, |source| {
        let (mut q, goal, step) = (rotation::<T>(source), rotation::<T>(source), T::lit(0.05));
        for still in [goal, -goal] {
            assert_eq!(
                [step, T::zero(), -step].map(|max| goal.rotate_towards(still, max)),
                [still; 3]
            );
        }
        let steps = (float(q.angle_to(goal)) / 0.05 + 0.1).ceil() as usize;
        (0..steps).for_each(|_| q = q.rotate_towards(goal, step));
        assert_eq!(q, goal);
    });
    // It does not arrive early where the goal is a half turn away, and the sine is flat.
    let half_turn = Quaternion::from_xyzw(T::one(), T::zero(), T::zero(), T::zero()).unwrap();
    let short = 64.0 * float(T::eps());
    let q = Quaternion::identity().rotate_towards(half_turn, T::pi() - T::lit(short));
    assert_within!([q.w()], [short / 2.0], 2.0 * float(T::eps()));
}

fn a_pose_undoes_directions_and_moves_batches<T: Real>() {
    check(20, |source| {
        let (q, offset, v) =
            (rotation::<T>(source), source.vector(50.0), source.vector::<T, 3>(1.0));
        let pose = Rigid::from(q).with_translation(offset);
        assert!(pose == Rigid::new(q, offset) && pose.is_finite() && q.is_finite());
        let expected = their_rotation(q).inverse() * theirs(v);
        assert_within!(
            pose.inverse_transform_vector(v),
            expected.to_array(),
            bound::<T>(6.0, 1.0, 2.0)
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
