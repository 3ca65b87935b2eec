//! Rigid motions and affine matrices, in `f32` unless the row says otherwise.

use glam::{Affine3, Affine3A, Mat3, Mat4, Quat, Vec2, Vec3, Vec3A};
use laymat::{Matrix3, Matrix4, Quaternion, Rigid, Vector2, Vector3};
use {nalgebra as na, ultraviolet as uv};

use crate::Spec;
use crate::input::{MANY, Source, exactly, some};
use crate::row::rows;

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-4;
        "Rigid product" some(|r| [r.rigid(), r.rigid()]) => {
            ours |[a, b]: [Rigid<f32>; 2]| a * b;
            "glam" |[a, b]: [Affine3; 2]| a * b;
            "glam Affine3A" |[a, b]: [Affine3A; 2]| a * b;
            "nalgebra" |[a, b]: [na::Isometry3<f32>; 2]| a * b;
            "nalgebra IsometryMatrix3" |[a, b]: [na::IsometryMatrix3<f32>; 2]| a * b;
            "ultraviolet" |[a, b]: [uv::Isometry3; 2]| a * b;
        }
        "Rigid inverse" some(|r| r.rigid()) => {
            ours |(ref m): Rigid<f32>| m.inverse();
            "glam Affine3A" |(ref m): Affine3A| m.inverse();
            "nalgebra" |(ref m): na::Isometry3<f32>| m.inverse();
            "nalgebra IsometryMatrix3" |(ref m): na::IsometryMatrix3<f32>| m.inverse();
            "ultraviolet" |m: uv::Isometry3| m.inversed();
        }
        "Rigid::new" some(|r| (r.rotation(), r.vector::<3>())) => {
            ours |(q, t): (Quaternion<f32>, Vector3<f32>)| Rigid::new(q, t);
            "glam Affine3A" |(q, t): (Quat, Vec3)| Affine3A::from_rotation_translation(q, t);
        }
        "Rigid::transform_point" some(|r| (r.rigid(), r.vector::<3>())) => {
            ours |(ref m, p): (Rigid<f32>, Vector3<f32>)| m.transform_point(p);
            "glam Affine3A" |(ref m, p): (Affine3A, Vec3)| m.transform_point3(p);
            "nalgebra" |(ref m, p): (na::IsometryMatrix3<f32>, na::Point3<f32>)| m * p;
        }
        "Rigid::inverse_transform_point" some(|r| (r.rigid(), r.vector::<3>())) => {
            ours |(ref m, p): (Rigid<f32>, Vector3<f32>)| m.inverse_transform_point(p);
            "nalgebra" |(ref m, p): (na::IsometryMatrix3<f32>, na::Point3<f32>)| m.inverse_transform_point(&p);
        }
        "Rigid::interpolate, f64" exactly(MANY, |r| (r.rigid(), r.rigid(), r.number().abs())) => {
            ours |(ref a, b, t): (Rigid<f64>, Rigid<f64>, f64)| a.interpolate(b, t);
            "nalgebra" |(ref a, ref b, t): (na::Isometry3<f64>, na::Isometry3<f64>, f64)| a.lerp_slerp(b, t);
            "nalgebra IsometryMatrix3" |(ref a, ref b, t): (na::IsometryMatrix3<f64>, na::IsometryMatrix3<f64>, f64)| a.lerp_slerp(b, t);
        }
        "transform_point" some(|r| (r.trs(), r.vector::<3>())) => {
            ours<L> |(ref m, p): (Matrix4<f32, L>, Vector3<f32>)| m.transform_point(p);
            "glam" |(ref m, p): (Mat4, Vec3)| m.transform_point3(p);
            "glam Vec3A" |(ref m, p): (Mat4, Vec3A)| m.transform_point3a(p);
            "nalgebra" |(ref m, p): (na::Matrix4<f32>, na::Point3<f32>)| m.transform_point(&p);
        }
        "transform_vector" some(|r| (r.trs(), r.vector::<3>())) => {
            ours<L> |(ref m, v): (Matrix4<f32, L>, Vector3<f32>)| m.transform_vector(v);
            "glam" |(ref m, v): (Mat4, Vec3)| m.transform_vector3(v);
            "nalgebra" |(ref m, v): (na::Matrix4<f32>, na::Vector3<f32>)| m.transform_vector(&v);
        }
        "project_point" some(|r| (r.trs(), r.vector::<3>())) => {
            ours<L> |(ref m, p): (Matrix4<f32, L>, Vector3<f32>)| m.project_point(p).unwrap();
            "glam" |(ref m, p): (Mat4, Vec3)| m.project_point3(p);
            "nalgebra" |(ref m, p): (na::Matrix4<f32>, na::Point3<f32>)| m.transform_point(&p);
        }
        "from_translation" some(|r| r.vector::<3>()) => {
            ours<L> |v: Vector3<f32>| Matrix4::<f32, L>::from_translation(v);
            "glam" |v: Vec3| Mat4::from_translation(v);
            "nalgebra" |v: na::Vector3<f32>| na::Matrix4::new_translation(&v);
        }
        "from_scale" some(|r| r.vector::<3>()) => {
            ours<L> |v: Vector3<f32>| Matrix4::<f32, L>::from_scale(v);
            "glam" |v: Vec3| Mat4::from_scale(v);
            "nalgebra" |v: na::Vector3<f32>| na::Matrix4::new_nonuniform_scaling(&v);
        }
        "from_trs" some(|r| (r.vector::<3>(), r.rotation(), r.scale::<3>())) => {
            ours<L> |(t, q, s): (Vector3<f32>, Quaternion<f32>, Vector3<f32>)| Matrix4::<f32, L>::from_trs(t, q, s);
            "glam" |(t, q, s): (Vec3, Quat, Vec3)| Mat4::from_scale_rotation_translation(s, q, t);
        }
        "to_trs" some(|r| r.trs()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.to_trs().unwrap();
            "glam" |(ref m): Mat4| { let (s, q, t) = m.to_scale_rotation_translation(); (t, q, s) };
        }
        "normal_matrix" some(|r| r.trs()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.normal_matrix().unwrap();
            "glam" |m: Mat4| Mat3::from_mat4(m).try_inverse().unwrap().transpose();
        }
        "from_trs in the plane" some(|r| (r.vector::<2>(), r.number(), r.scale::<2>())) => {
            ours<L> |(t, angle, s): (Vector2<f32>, f32, Vector2<f32>)| Matrix3::<f32, L>::from_trs(t, angle, s);
            "glam" |(t, angle, s): (Vec2, f32, Vec2)| Mat3::from_scale_angle_translation(s, angle, t);
        }
        "transform_point in the plane" some(|r| (Source::<3, 3>::from_trs(r.vector(), r.number(), r.scale()), r.vector::<2>())) => {
            ours<L> |(ref m, p): (Matrix3<f32, L>, Vector2<f32>)| m.transform_point(p);
            "glam" |(ref m, p): (Mat3, Vec2)| m.transform_point2(p);
        }
    }
}
