//! Interpolation, `between` and `angle_to`, also where the arc is nothing or half a circle.

use glam::DQuat;
use laymat::{Error, Quaternion, Real, Vector3};

use crate::rotations::*;
use crate::support::*;

for_every_scalar!(
    between_turns_one_direction_into_the_other_by_the_shortest_arc,
    between_works_up_to_and_at_a_half_turn,
    slerp_turns_by_a_share_of_the_shorter_angle,
    slerp_ends_exactly_at_its_ends,
    angle_to_is_the_angle_of_the_rotation_between,
    nlerp_and_rotate_towards_agree_with_glam,
    turning_towards_a_rotation_arrives_exactly,
    far_beyond_equal_ends_nothing_has_turned,
);

#[track_caller]
fn assert_turns<T: Real>(from: Vector3<T>, to: Vector3<T>) -> Quaternion<T> {
    let q = Quaternion::between(from, to).unwrap();
    let turned = glam_quat(q) * glam_vec(from).normalize();
    assert_within!(turned.to_array(), glam_vec(to).normalize().to_array(), within::<T>(8.0, 2.0));
    assert!(length_drift(q) <= 2.0 * eps::<T>());
    q
}

fn between_turns_one_direction_into_the_other_by_the_shortest_arc<T: Real>() {
    check(200, |source| {
        let (from, to) = (source.vector::<T, 3>(0.1), source.vector::<T, 3>(1000.0));
        // The shortest arc is the one whose axis is at right angles to the directions.
        let axis = glam_quat(assert_turns(from, to)).xyz();
        assert!(axis.dot(glam_vec(from).normalize()).abs() <= within::<T>(4.0, 1.0));
        assert_eq!(Quaternion::between(from, from + from), Ok(Quaternion::identity()));
    });
    let (zero, x) = (Vector3::<T>::zeros(), Vector3::unit(0));
    assert_eq!(
        [Quaternion::between(zero, x), Quaternion::between(x, zero)],
        [Err(Error::ZeroLength); 2]
    );
}

fn between_works_up_to_and_at_a_half_turn<T: Real>() {
    for axis in 0..3 {
        assert_turns(Vector3::<T>::unit(axis), -Vector3::unit(axis));
    }
    check(300, |source| {
        let (from, offset) = (source.vector::<T, 3>(10.0), source.magnitude(eps::<T>(), 0.1));
        assert_turns(from, -from);
        assert_turns(from, from * T::lit(-3.0));
        assert_turns(from, source.vector(offset) - from);
    });
}

fn slerp_turns_by_a_share_of_the_shorter_angle<T: Real>() {
    check(300, |source| {
        let (a, axis) = (rotation::<T>(source), glam_vec(source.vector::<f64, 3>(1.0)).normalize());
        let angle = source.magnitude(eps::<T>(), 3.1);
        let turned = |share: f64| glam_quat(a) * DQuat::from_axis_angle(axis, angle * share);
        let b = quaternion::<T>(turned(1.0).to_array());
        let (b, t) = (source.pick(&[b, -b]), T::lit(source.between(-0.5, 1.5)));
        assert_rotation(a.slerp(b, t), turned(float(t)), within::<T>(8.0, 4.0));
    });
}

fn slerp_ends_exactly_at_its_ends<T: Real>() {
    check(100, |source| {
        let (a, b) = (rotation::<T>(source), rotation::<T>(source));
        assert_eq!(a.slerp(b, T::zero()), a);
        assert!([b, -b].contains(&a.slerp(b, T::one())));
        assert_rotation(a.slerp(-a, T::lit(0.3)), glam_quat(a), within::<T>(3.0, 1.5));
    });
    // Half a turn apart both ways are as short, and the one to `other` as given is taken.
    let half_way = Quaternion::identity().slerp(quaternion::<T>([1.0, 0.0, 0.0, 0.0]), T::lit(0.5));
    assert_rotation(half_way, DQuat::from_rotation_x(90_f64.to_radians()), 2.0 * eps::<T>());
}

fn angle_to_is_the_angle_of_the_rotation_between<T: Real>() {
    check(200, |source| {
        let (a, angle) = (rotation::<T>(source), source.magnitude(eps::<T>(), 3.1));
        let b = quaternion::<T>((glam_quat(a) * DQuat::from_rotation_y(angle)).to_array());
        assert_within!([a.angle_to(b), (-b).angle_to(a)], [angle; 2], within::<T>(12.0, 4.0));
    });
}

fn nlerp_and_rotate_towards_agree_with_glam<T: Real>() {
    check(200, |source| {
        let (q, r, t) = (rotation::<T>(source), rotation::<T>(source), source.between(0.0, 1.0));
        let (a, b, t) = (glam_quat(q), glam_quat(r), T::lit(t));
        // The input is of length one only to a step, and the reference has normalised it.
        assert_within!(
            q.nlerp(r, t).to_xyzw(),
            a.lerp(b, float(t)).to_array(),
            within::<T>(4.0, 2.5)
        );

        let (whole, max) = (a.angle_between(b), T::lit(source.between(-1.0, 3.3)));
        let turned = q.rotate_towards(r, max);
        if float(max) > whole + 1e-4 {
            assert_eq!(turned, r);
        } else if float(max) < whole - 1e-4 && whole > 1.0 {
            let expected = a.slerp(b, float(max) / whole).to_array();
            assert_within!(turned.to_xyzw(), expected, within::<T>(8.0, 0.51));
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

fn far_beyond_equal_ends_nothing_has_turned<T: Real>() {
    check(20, |source| {
        let (q, far) = (rotation::<T>(source), T::largest());
        for turned in [q.slerp(q, far), q.slerp(-q, -far), q.nlerp(q, far)] {
            assert_rotation(turned, glam_quat(q), within::<T>(4.0, 1.5));
        }
    });
}
