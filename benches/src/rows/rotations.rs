//! Quaternions in `f32`. Where laymat takes vectors of any length, the peers normalise them first.

use glam::{EulerRot, Mat3, Quat, Vec3, Vec3A};
use laymat::{EulerOrder, Matrix3, Quaternion, Vector3};
use {nalgebra as na, ultraviolet as uv};

use crate::Spec;
use crate::input::{MANY, Source, exactly, some};
use crate::row::rows;

type Ours = Quaternion<f32>;
type Theirs = na::UnitQuaternion<f32>;

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-3;
        "quaternion product" some(|r| [r.rotation(), r.rotation()]) => {
            ours |[a, b]: [Ours; 2]| a * b;
            "glam" |[a, b]: [Quat; 2]| a * b;
            "nalgebra" |[a, b]: [Theirs; 2]| a * b;
            "ultraviolet" |[a, b]: [uv::Rotor3; 2]| a * b;
        }
        "quaternion times a vector" some(|r| (r.rotation(), r.vector::<3>())) => {
            ours |(q, v): (Ours, Vector3<f32>)| q * v;
            "glam" |(q, v): (Quat, Vec3)| q * v;
            "glam Vec3A" |(q, v): (Quat, Vec3A)| q * v;
            "nalgebra" |(q, v): (Theirs, na::Vector3<f32>)| q * v;
            "ultraviolet" |(q, v): (uv::Rotor3, uv::Vec3)| q * v;
        }
        "quaternion inverse" some(|r| r.rotation()) => {
            ours |q: Ours| q.inverse();
            "glam" |q: Quat| q.inverse();
            "nalgebra" |q: Theirs| q.inverse();
        }
        "quaternion renormalize" some(|r| r.rotation()) => {
            ours |q: Ours| q.renormalize();
            "glam" |q: Quat| q.normalize();
            "nalgebra" |q: Theirs| Theirs::new_normalize(*q);
        }
        "quaternion to a matrix" some(|r| r.rotation()) => {
            ours<L> |q: Ours| Matrix3::<f32, L>::from(q);
            "glam" |q: Quat| Mat3::from_quat(q);
            "nalgebra" |q: Theirs| q.to_rotation_matrix().into_inner();
        }
        "Quaternion::from_matrix" some(|r| Source::<3, 3>::from(r.rotation())) => {
            ours<L> |(ref m): Matrix3<f32, L>| Ours::from_matrix(m).unwrap();
            "glam" |(ref m): Mat3| Quat::from_mat3(m);
            "nalgebra" |m: na::Matrix3<f32>| Theirs::from(na::Rotation3::from_matrix_unchecked(m));
        }
        "from_axis_angle" exactly(MANY, |r| (r.vector::<3>(), 3.0 * r.number())) => {
            ours |(axis, angle): (Vector3<f32>, f32)| Ours::from_axis_angle(axis, angle).unwrap();
            "glam" |(axis, angle): (Vec3, f32)| Quat::from_axis_angle(axis.normalize(), angle);
            "nalgebra" |(axis, angle): (na::Vector3<f32>, f32)| Theirs::from_axis_angle(&na::Unit::new_normalize(axis), angle);
        }
        "to_axis_angle" exactly(MANY, |r| r.rigid().to_quaternion()) => {
            ours |q: Ours| q.to_axis_angle();
            "glam" |q: Quat| q.to_axis_angle();
            "nalgebra" |q: Theirs| q.axis_angle().map(|(axis, angle)| (*axis, angle)).unwrap();
        }
        "from_rotation_vector" exactly(MANY, |r| r.vector::<3>() * 1.5) => {
            ours |v: Vector3<f32>| Ours::from_rotation_vector(v).unwrap();
            "glam" |v: Vec3| Quat::from_scaled_axis(v);
            "nalgebra" |v: na::Vector3<f32>| Theirs::from_scaled_axis(v);
        }
        "to_rotation_vector" exactly(MANY, |r| r.rigid().to_quaternion()) => {
            ours |q: Ours| q.to_rotation_vector();
            "glam" |q: Quat| q.to_scaled_axis();
            "nalgebra" |q: Theirs| q.scaled_axis();
        }
        "from_euler" exactly(MANY, |r| (r.vector::<3>() * 3.0).to_array()) => {
            ours |angles: [f32; 3]| Ours::from_euler(EulerOrder::Zyx, angles).unwrap();
            "glam" |[a, b, c]: [f32; 3]| Quat::from_euler(EulerRot::ZYX, a, b, c);
            "nalgebra" |[a, b, c]: [f32; 3]| Theirs::from_euler_angles(c, b, a);
        }
        "to_euler" exactly(MANY, |r| r.rotation()) => {
            ours |q: Ours| q.to_euler(EulerOrder::Zyx);
            "glam" |q: Quat| q.to_euler(EulerRot::ZYX);
            "nalgebra" |q: Theirs| { let (roll, pitch, yaw) = q.euler_angles(); [yaw, pitch, roll] };
        }
        "between" some(|r| [r.vector::<3>(), r.vector()]) => {
            ours |[a, b]: [Vector3<f32>; 2]| Ours::between(a, b).unwrap();
            "glam" |[a, b]: [Vec3; 2]| Quat::from_rotation_arc(a.normalize(), b.normalize());
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| Theirs::rotation_between(&a, &b).unwrap();
        }
        "slerp" exactly(MANY, |r| (r.rotation(), r.rotation(), r.number().abs())) => {
            ours |(a, b, t): (Ours, Ours, f32)| a.slerp(b, t);
            "glam" |(a, b, t): (Quat, Quat, f32)| a.slerp(b, t);
            "nalgebra" |(a, b, t): (Theirs, Theirs, f32)| a.slerp(&b, t);
        }
        "angle between rotations" exactly(MANY, |r| [r.rotation(), r.rotation()]) => {
            ours |[a, b]: [Ours; 2]| a.angle_to(b);
            "glam" |[a, b]: [Quat; 2]| a.angle_between(b);
            "nalgebra" |[a, b]: [Theirs; 2]| a.angle_to(&b);
        }
    }
}
