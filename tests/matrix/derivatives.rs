//! A dual number's derivative matches finite differences at the values where a shortcut is taken.

use laymat::{AnyFloat, Matrix3, Real, RowMajor, Vector3};

use crate::support::{assert_within, check, vector};

type Dual = AnyFloat<autodiff::F1>;

/// The calls, by name, so that floats and dual numbers can run the same one.
#[derive(Clone, Copy)]
enum Call {
    Normalize,
    Lengths,
    Clamp,
    Move,
    Project,
    Reject,
    Reflect,
    Refract,
    Slerp,
    Products,
    Pair,
    Matrices,
    Angle,
    Remainder,
}
use Call::*;

fn call<T: Real>(which: Call, v: Vector3<T>, w: Vector3<T>) -> Vector3<T> {
    let (m, n) = (Matrix3::<T, RowMajor>::from_outer(v, w) + Matrix3::from_diagonal(w), T::lit);
    match which {
        Normalize => v.normalize().unwrap(),
        Lengths => Vector3::new(v.length(), m.norm(), v.xy().to_angle()),
        Clamp => v.clamp_length(n(2.0)) + v.clamp_length(n(0.5)),
        Move => v.move_towards(w, n(0.25)),
        Project => v.project_onto(w).unwrap(),
        Reject => v.reject_from(w).unwrap(),
        Reflect => v.reflect(w.normalize().unwrap()),
        Refract => v.refract(w.normalize().unwrap(), n(0.75)).unwrap(),
        Slerp => v.slerp(w, n(0.3)).unwrap() + v.slerp(w, w.z).unwrap(),
        Products => v.lerp(w, v.y) + v.cross(w) * v.element_product(),
        Pair => v.orthonormal_pair().unwrap().0,
        Matrices => (m.pow(3) + m.sandwich(&Matrix3::from_diagonal(v))) * w,
        Angle => Vector3::splat(v.angle_to(w).unwrap()),
        Remainder => (v + Vector3::splat(n(0.1))).rem_euclid(Vector3::splat(n(0.75))),
    }
}

fn assert_smooth(calls: &'static [Call], v: [f64; 3], w: [f64; 3]) {
    const STEP: f64 = 1e-6;
    check(5, move |source| {
        let (v, w, dv, dw) = (vector(v), vector(w), source.vector(1.0), source.vector(1.0));
        let dual = |at: Vector3<f64>, slope: Vector3<f64>| -> Vector3<Dual> {
            at.zip_map(slope, |at, slope| AnyFloat(autodiff::F1::new(at, slope)))
        };
        for &which in calls {
            let ours = call(which, dual(v, dv), dual(w, dw)).map(|x| x.0.deriv());
            let [ahead, behind] = [STEP, -STEP].map(|t| call(which, v + dv * t, w + dw * t));
            assert_within!(ours, (ahead - behind) / (2.0 * STEP), 1e-6);
        }
    });
}

#[test]
fn at_unit_length_and_a_right_angle() {
    assert_smooth(
        &[
            Normalize, Lengths, Clamp, Move, Project, Reject, Reflect, Slerp, Products, Matrices,
            Angle, Remainder,
        ],
        [1.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
    );
}

#[test]
fn at_an_angle_of_zero() {
    assert_smooth(
        &[
            Normalize, Lengths, Clamp, Project, Reject, Reflect, Refract, Slerp, Products, Pair,
            Matrices,
        ],
        [0.6, 0.0, 0.8],
        [0.6, 0.0, 0.8],
    );
    assert_smooth(
        &[Normalize, Move, Project, Reject, Reflect, Refract, Slerp, Pair],
        [0.0, 0.0, 1.0],
        [0.0, 0.0, 2.0],
    );
}

#[test]
fn at_the_zero_vector() {
    assert_smooth(
        &[Clamp, Move, Project, Reject, Reflect, Products, Matrices, Remainder],
        [0.0; 3],
        [0.0, 1.0, 0.0],
    );
}

#[test]
fn at_the_target_of_a_step() {
    assert_smooth(&[Move], [1.0, 2.0, 0.0], [1.0, 2.0, 0.0]);
}
