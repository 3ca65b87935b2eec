#![cfg(feature = "approx-07")]

use approx::{AbsDiffEq, RelativeEq, UlpsEq, abs_diff_eq, relative_eq, ulps_eq};
use laymat::{Layout, Quaternion, Real, Rigid, Rigid2, Trs, Twist, Vector, Vector3};

use crate::support::{for_every_scalar, for_every_scalar_in_one_layout, vector};
use crate::{for_both_layouts, numbered};

for_every_scalar_in_one_layout!(every_entry_counts_up_to_the_tolerance_itself);
for_every_scalar!(
    the_ends_of_the_range_are_far_apart_without_overflow,
    a_quaternion_matches_its_negative_and_no_other_rotation,
    poses_differ_by_rotation_or_by_translation,
);
for_both_layouts!(matrices_count_units_in_the_last_place);

fn every_entry_counts_up_to_the_tolerance_itself<T: Real, L: Layout>() {
    let m = numbered::<T, 2, 3, L>();
    for place in (0..6).map(|i| (i / 3, i % 3)) {
        let mut other = m;
        other[place] *= T::lit(2.0);
        assert!(abs_diff_eq!(m, other, epsilon = m[place]));
        assert!(!abs_diff_eq!(m, other, epsilon = m[place] * T::lit(0.99)));
        assert!(relative_eq!(m, other, max_relative = T::lit(0.5)));
        assert!(relative_eq!(other, m, epsilon = m[place]));
        assert!(!relative_eq!(m, other, max_relative = T::lit(0.49)));
    }
}

fn the_ends_of_the_range_are_far_apart_without_overflow<T: Real>() {
    let far = Vector::from([T::largest()]);
    assert!(!abs_diff_eq!(far, -far) && !relative_eq!(far, -far));
    assert!(abs_diff_eq!(far, far) && relative_eq!(far, far));
}

fn a_quaternion_matches_its_negative_and_no_other_rotation<T: Real>() {
    let turn = |[x, y, z, w]: [f64; 4]| {
        Quaternion::from_xyzw(T::lit(x), T::lit(y), T::lit(z), T::lit(w)).unwrap()
    };
    let q = turn([1.0, 2.0, 3.0, 4.0]);
    assert!(abs_diff_eq!(q, q) && relative_eq!(q, turn([-1.0, -2.0, -3.0, -4.0])));
    assert!(!abs_diff_eq!(q, q.inverse(), epsilon = T::lit(0.5)));
}

fn poses_differ_by_rotation_or_by_translation<T: Real>() {
    let turn = Quaternion::from_rotation_vector(vector([0.0, 0.0, 0.1])).unwrap();
    let turned = Rigid::<T>::new(turn, Vector3::zeros());
    let moved = Rigid::new(Quaternion::identity(), vector([0.0, 0.0, 0.1]));
    for pose in [turned, moved] {
        assert!(abs_diff_eq!(pose, Rigid::identity(), epsilon = T::lit(0.11)));
        assert!(!abs_diff_eq!(pose, Rigid::identity(), epsilon = T::lit(0.09)));
    }
}

#[test]
fn every_part_of_a_node_a_planar_pose_and_a_twist_counts() {
    fn assert_a_tenth_from_the_default<A: AbsDiffEq<Epsilon = f64> + Default>(values: &[A]) {
        for value in values {
            assert!(
                value.abs_diff_eq(&A::default(), 0.11) && value.abs_diff_ne(&A::default(), 0.09)
            );
        }
    }
    let tenth = Vector3::new(0.0, 0.1, 0.0);
    assert_a_tenth_from_the_default(&[
        Trs { translation: tenth, ..Trs::identity() },
        Trs { rotation: -Quaternion::from_rotation_x(0.2), ..Trs::identity() },
        Trs { scale: Vector3::splat(1.0) + tenth, ..Trs::identity() },
    ]);
    let turned = Rigid2::new(0.1, Vector::ZERO);
    assert_a_tenth_from_the_default(&[turned, Rigid2::from_translation(tenth.truncate())]);
    assert_a_tenth_from_the_default(&[
        Twist::new(tenth, Vector::ZERO),
        Twist::new(Vector::ZERO, tenth),
    ]);
}

fn matrices_count_units_in_the_last_place<L: Layout>() {
    let m = numbered::<f32, 2, 3, L>();
    let up = |count: u32| m.map(|entry| f32::from_bits(entry.to_bits() + count));
    assert!(ulps_eq!(m, up(4)) && !ulps_eq!(m, up(5)) && ulps_eq!(m, up(5), max_ulps = 5));
}

#[test]
fn floats_are_judged_as_approx_judges_them() {
    macro_rules! check {
        ($($float:ident)*) => {$(
            type_defaults_match::<$float>();
            let (tiny, eps) = (<$float>::MIN_POSITIVE, <$float>::EPSILON);
            let sizes = [0.0, tiny, 2.0 * tiny, eps, 1.0, 1.0 + eps, 1.0 + 2.0 * eps, 1e9];
            let ends = [<$float>::MAX, <$float>::INFINITY, <$float>::NAN];
            let values = || sizes.iter().chain(&ends).flat_map(|&size| [size, -size]);
            for (a, b) in values().flat_map(|a| values().map(move |b| (a, b))) {
                let (v, w) = (Vector::from([a]), Vector::from([b]));
                assert_eq!(abs_diff_eq!(v, w), abs_diff_eq!(a, b), "{a} {b}");
                assert_eq!(relative_eq!(v, w), relative_eq!(a, b), "{a} {b}");
                assert_eq!(ulps_eq!(v, w), ulps_eq!(a, b), "{a} {b}");
            }
        )*};
    }
    fn type_defaults_match<T: Real + RelativeEq<Epsilon = T> + UlpsEq>() {
        assert_eq!(Vector3::<T>::default_epsilon(), T::default_epsilon());
        assert_eq!(Vector3::<T>::default_relative_epsilon(), T::default_relative_epsilon());
        assert_eq!(Vector3::<T>::default_max_relative(), T::default_max_relative());
    }
    check!(f32 f64);
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_allows_one_step_by_default() {
    let steps = |count| Vector::from([fixed::types::I16F16::from_bits(count)]);
    assert!(abs_diff_eq!(steps(7), steps(8)) && !abs_diff_eq!(steps(7), steps(9)));
    assert!(relative_eq!(steps(7), steps(8)) && !relative_eq!(steps(7), steps(9)));
}
