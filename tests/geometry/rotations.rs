//! Rotations to test with, and how to measure them.

use glam::{DQuat, DVec3};
use laymat::{Matrix3, Quaternion, Real, Rigid, RowMajor, Vector3, Vector4};

use crate::support::{Source, eps, float, gap, is_fixed};

pub fn rotation<T: Real>(source: &mut Source) -> Quaternion<T> {
    let [x, y, z, w] = source.vector::<T, 4>(1.0).to_array();
    Quaternion::from_xyzw(x, y, z, w).unwrap()
}

pub fn motion<T: Real>(source: &mut Source) -> Rigid<T> {
    Rigid::new(rotation(source), source.vector(10.0))
}

pub fn quaternion<T: Real>(xyzw: [f64; 4]) -> Quaternion<T> {
    let [x, y, z, w] = xyzw.map(T::lit);
    Quaternion::from_xyzw(x, y, z, w).unwrap()
}

/// The rotation that a quaternion stands for, whatever rounding has done to its length.
pub fn glam_quat<T: Real>(q: Quaternion<T>) -> DQuat {
    DQuat::from_array(q.to_xyzw().map(float)).normalize()
}

pub fn glam_vec<T: Real>(v: Vector3<T>) -> DVec3 {
    DVec3::from_array(v.to_array().map(float))
}

/// A bound: so many `eps` in floating point, and so many steps in fixed point.
pub fn within<T: Real>(in_eps: f64, in_steps: f64) -> f64 {
    eps::<T>() * if is_fixed::<T>() { in_steps } else { in_eps }
}

/// Compares components, up to the sign of the whole.
#[track_caller]
pub fn assert_rotation<T: Real>(ours: Quaternion<T>, theirs: DQuat, bound: f64) {
    let distance = |theirs: DQuat| gap(&ours.to_xyzw(), &theirs.to_array());
    let error = distance(theirs).min(distance(-theirs));
    assert!(error <= bound, "off by {error:e}, beyond {bound:e}:\n{ours:?}\n{theirs:?}");
}

/// The largest entry of `|RᵀR - I|`.
pub fn matrix_drift<T: Real>(rigid: Rigid<T>) -> f64 {
    let r = rigid.rotation::<RowMajor>().map(float);
    gap((r.transpose() * r).as_slice(), Matrix3::<f64, RowMajor>::identity().as_slice())
}

/// How far the length is from one.
pub fn length_drift<T: Real>(q: Quaternion<T>) -> f64 {
    (Vector4::from(q.to_xyzw().map(float)).length() - 1.0).abs()
}
