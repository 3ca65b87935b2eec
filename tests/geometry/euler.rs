//! Euler angles in all twelve orders.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DQuat, EulerRot};
use laymat::{EulerOrder, Quaternion, Real};

use crate::rotations::*;
use crate::support::*;

for_every_scalar!(
    every_order_agrees_with_glam,
    angles_within_their_ranges_come_back,
    angles_at_and_near_gimbal_lock_give_the_same_rotation,
    at_gimbal_lock_the_third_angle_is_zero,
);

/// Each order, glam's name for it, and the centre of its middle angle's range.
const ORDERS: [(EulerOrder, EulerRot, f64); 12] = [
    (EulerOrder::Xyz, EulerRot::XYZ, 0.0),
    (EulerOrder::Xzy, EulerRot::XZY, 0.0),
    (EulerOrder::Yxz, EulerRot::YXZ, 0.0),
    (EulerOrder::Yzx, EulerRot::YZX, 0.0),
    (EulerOrder::Zxy, EulerRot::ZXY, 0.0),
    (EulerOrder::Zyx, EulerRot::ZYX, 0.0),
    (EulerOrder::Xyx, EulerRot::XYX, FRAC_PI_2),
    (EulerOrder::Xzx, EulerRot::XZX, FRAC_PI_2),
    (EulerOrder::Yxy, EulerRot::YXY, FRAC_PI_2),
    (EulerOrder::Yzy, EulerRot::YZY, FRAC_PI_2),
    (EulerOrder::Zxz, EulerRot::ZXZ, FRAC_PI_2),
    (EulerOrder::Zyz, EulerRot::ZYZ, FRAC_PI_2),
];

fn glam_euler<T: Real>(order: EulerRot, [a, b, c]: [T; 3]) -> DQuat {
    DQuat::from_euler(order, float(a), float(b), float(c))
}

fn every_order_agrees_with_glam<T: Real>() {
    check(20, |source| {
        for (order, theirs, centre) in ORDERS {
            let angles = source.vector::<T, 3>(7.0).to_array();
            let q = Quaternion::from_euler(order, angles).unwrap();
            assert_rotation(q, glam_euler(theirs, angles), within::<T>(8.0, 0.501));

            let [a, b, c] = q.to_euler(order);
            assert_rotation(q, glam_euler(theirs, [a, b, c]), within::<T>(8.0, 2.0));
            assert!(a.abs() <= T::pi() && c.abs() <= T::pi());
            assert!((float(b) - centre).abs() <= FRAC_PI_2 + eps::<T>());
        }
    });
}

fn angles_within_their_ranges_come_back<T: Real>() {
    check(20, |source| {
        for (order, _, centre) in ORDERS {
            let middle = T::lit(centre + source.between(-1.0, 1.0));
            let angles = [source.scalar(3.1), middle, source.scalar(3.1)];
            let back = Quaternion::from_euler(order, angles).unwrap().to_euler(order);
            assert_within!(back, angles, within::<T>(12.0, 4.0));
        }
    });
}

fn angles_at_and_near_gimbal_lock_give_the_same_rotation<T: Real>() {
    check(30, |source| {
        for (order, theirs, centre) in ORDERS {
            let from_lock = FRAC_PI_2 - source.magnitude(eps::<T>() / 4.0, 0.01);
            let middle = T::lit(centre + source.pick(&[-1.0, 1.0]) * from_lock);
            let q = Quaternion::from_euler(order, [source.scalar(PI), middle, source.scalar(PI)])
                .unwrap();
            assert_rotation(q, glam_euler(theirs, q.to_euler(order)), within::<T>(10.0, 6.0));
        }
    });
}

fn at_gimbal_lock_the_third_angle_is_zero<T: Real>() {
    for (order, _, centre) in ORDERS {
        for middle in [centre - FRAC_PI_2, centre + FRAC_PI_2] {
            let q = Quaternion::from_euler(order, [0.5, middle, 0.25].map(T::lit)).unwrap();
            let [_, b, c] = q.to_euler(order);
            assert_eq!(c, T::zero(), "{order:?} at {middle}");
            assert_within!([b], [middle], 4.0 * eps::<T>());
        }
    }
}

#[test]
fn tiny_angles_keep_their_digits() {
    let angles = [1e-20_f32, -2e-20, 3e-20];
    let back = Quaternion::from_euler(EulerOrder::Zyx, angles).unwrap().to_euler(EulerOrder::Zyx);
    assert_within!(back, angles, 1e-26);
}
