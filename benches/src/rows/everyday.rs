//! The small operations that programs call all day, in `f32`.

use std::hint::black_box;

use glam::camera::rh::view::look_to_mat4;
use glam::{Affine3, IVec3, Mat3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use laymat::math::Elementary;
use laymat::{Matrix, Matrix2, Matrix3, Matrix4, Quaternion, Rigid};
use laymat::{Vector2, Vector3, Vector4, Vector6};
use nalgebra::{self as na, ComplexField};

use crate::Spec;
use crate::input::{Input, Random, Source, columns, some};
use crate::row::rows;

type V3 = Vector3<f32>;
type N3 = na::Vector3<f32>;

impl Input<Source<3, 4>> for Affine3 {
    fn of(m: &Source<3, 4>) -> Self {
        Self::from_cols_array_2d(&columns(m))
    }
}

impl Input<Vector3<f64>> for IVec3 {
    fn of(v: &Vector3<f64>) -> Self {
        (v * 1000.0).map(|x| x as i32).to_array().into()
    }
}

impl Input<Vector3<f64>> for Vector3<i32> {
    fn of(v: &Vector3<f64>) -> Self {
        IVec3::of(v).to_array().into()
    }
}

fn pair(r: &mut Random) -> [Vector3<f64>; 2] {
    [r.vector(), r.vector()]
}

pub fn rows() -> Vec<Spec> {
    [by_entry(), geometry(), matrices(), motion()].into_iter().flatten().collect()
}

fn by_entry() -> Vec<Spec> {
    rows! { within 1e-5;
        "exp of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::exp(&x);
            "nalgebra" |x: f32| ComplexField::exp(x);
        }
        "ln of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::ln(&x);
            "nalgebra" |x: f32| ComplexField::ln(x);
        }
        "powi of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::powi(&x, 3);
            "nalgebra" |x: f32| ComplexField::powi(x, 3);
        }
        "powf of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::powf(&x, 2.2);
            "nalgebra" |x: f32| ComplexField::powf(x, 2.2);
        }
        "asin of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::asin(&(x - 0.5));
            "nalgebra" |x: f32| ComplexField::asin(x - 0.5);
        }
        "atan of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::atan(&x);
            "nalgebra" |x: f32| ComplexField::atan(x);
        }
        "sin_cos of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::sin_cos(&x);
            "nalgebra" |x: f32| ComplexField::sin_cos(x);
        }
        "hypot of a number" some(|r| r.scale::<1>().x) => {
            ours |x: f32| Elementary::hypot(&x, 2.0);
            "nalgebra" |x: f32| ComplexField::hypot(x, 2.0);
        }
        "component_div" some(|r| [r.vector::<3>(), r.scale()]) => {
            ours |[a, b]: [V3; 2]| a.component_div(b);
            "glam" |[a, b]: [Vec3; 2]| a / b;
            "nalgebra" |[a, b]: [N3; 2]| a.component_div(&b);
        }
        "zip_map of vectors" some(pair) => {
            ours |[a, b]: [V3; 2]| a.zip_map(b, |x, y| x * y + x);
            "nalgebra" |[a, b]: [N3; 2]| a.zip_map(&b, |x, y| x * y + x);
        }
        "abs of a vector" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.abs();
            "glam" |a: Vec3| a.abs();
            "nalgebra" |a: N3| a.abs();
        }
        "min of vectors" some(pair) => {
            ours |[a, b]: [V3; 2]| a.min(b);
            "glam" |[a, b]: [Vec3; 2]| a.min(b);
            "nalgebra" |[a, b]: [N3; 2]| a.inf(&b);
        }
        "max of vectors" some(pair) => {
            ours |[a, b]: [V3; 2]| a.max(b);
            "glam" |[a, b]: [Vec3; 2]| a.max(b);
            "nalgebra" |[a, b]: [N3; 2]| a.sup(&b);
        }
        "clamp of a vector" some(|r| [r.vector::<3>(), r.scale()]) => {
            ours |[a, b]: [V3; 2]| a.clamp(-b, b);
            "glam" |[a, b]: [Vec3; 2]| a.clamp(-b, b);
        }
        "floor of a vector" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.floor();
            "glam" |a: Vec3| a.floor();
        }
        "ceil of a vector" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.ceil();
            "glam" |a: Vec3| a.ceil();
        }
        "round of a vector" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.round();
            "glam" |a: Vec3| a.round();
        }
        "element_sum" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.element_sum();
            "glam" |a: Vec3| a.element_sum();
            "nalgebra" |a: N3| a.sum();
        }
        "min_element" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.min_element();
            "glam" |a: Vec3| a.min_element();
            "nalgebra" |a: N3| a.min();
        }
        "min_position" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.min_position();
            "glam" |a: Vec3| a.min_position();
            "nalgebra" |a: N3| a.imin();
        }
        "max_element" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.max_element();
            "glam" |a: Vec3| a.max_element();
            "nalgebra" |a: N3| a.max();
        }
        "max_position" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.max_position();
            "glam" |a: Vec3| a.max_position();
            "nalgebra" |a: N3| a.imax();
        }
        "xz and with_y" some(pair) => {
            ours |[a, b]: [V3; 2]| (a.xz(), b.with_y(1.0));
            "glam" |[a, b]: [Vec3; 2]| (a.xz(), b.with_y(1.0));
        }
        "segment" some(|r| r.vector::<6>()) => {
            ours |a: Vector6<f32>| a.segment::<3>(2);
            "nalgebra" |a: na::Vector6<f32>| a.fixed_rows::<3>(2).into_owned();
        }
        "checked_add and checked_sub, i32" some(pair) => {
            ours |[a, b]: [Vector3<i32>; 2]| a.checked_add(b).and_then(|sum| sum.checked_sub(a)).unwrap().map(|x| x as f32);
            "glam" |[a, b]: [IVec3; 2]| a.checked_add(b).and_then(|sum| sum.checked_sub(a)).unwrap().as_vec3();
        }
        "checked_scale, i32" some(pair) => {
            ours |[a, b]: [Vector3<i32>; 2]| a.checked_scale(b.x).unwrap().map(|x| x as f32);
            "glam" |[a, b]: [IVec3; 2]| a.checked_mul(IVec3::splat(b.x)).unwrap().as_vec3();
        }
    }
}

fn geometry() -> Vec<Spec> {
    rows! { within 1e-4;
        "distance_squared" some(pair) => {
            ours |[a, b]: [V3; 2]| a.distance_squared(b);
            "glam" |[a, b]: [Vec3; 2]| a.distance_squared(b);
            "nalgebra" |[a, b]: [N3; 2]| (a - b).norm_squared();
        }
        "normalize_or_zero" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.normalize_or_zero();
            "glam" |a: Vec3| a.normalize_or_zero();
            "nalgebra" |a: N3| a.try_normalize(0.0).unwrap_or_default();
        }
        "clamp_length" some(|r| [r.vector::<3>(), r.scale()]) => {
            ours |[a, b]: [V3; 2]| a.clamp_length(b.x);
            "glam" |[a, b]: [Vec3; 2]| a.clamp_length_max(b.x);
            "nalgebra" |[a, b]: [N3; 2]| a.cap_magnitude(b.x);
        }
        "move_towards" some(pair) => {
            ours |[a, b]: [V3; 2]| a.move_towards(b, 0.5);
            "glam" |[a, b]: [Vec3; 2]| a.move_towards(b, 0.5);
        }
        "project_onto" some(pair) => {
            ours |[a, b]: [V3; 2]| a.project_onto(b).unwrap();
            "glam" |[a, b]: [Vec3; 2]| a.project_onto(b);
        }
        "reject_from" some(pair) => {
            ours |[a, b]: [V3; 2]| a.reject_from(b).unwrap();
            "glam" |[a, b]: [Vec3; 2]| a.reject_from(b);
        }
        "reflect" some(|r| [r.vector::<3>(), r.unit()]) => {
            ours |[a, b]: [V3; 2]| a.reflect(b);
            "glam" |[a, b]: [Vec3; 2]| a.reflect(b);
        }
        "angle between vectors" some(pair) => {
            ours |[a, b]: [V3; 2]| a.angle_to(b).unwrap();
            "glam" |[a, b]: [Vec3; 2]| a.angle_between(b);
            "nalgebra" |[a, b]: [N3; 2]| a.angle(&b);
        }
        "slerp of vectors" some(|r| [r.unit::<3>(), r.unit()]) => {
            ours |[a, b]: [V3; 2]| a.slerp(b, 0.3).unwrap();
            "glam" |[a, b]: [Vec3; 2]| a.slerp(b, 0.3);
            "nalgebra" |[a, b]: [N3; 2]| a.slerp(&b, 0.3);
        }
        "orthonormal_pair" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.orthonormal_pair().unwrap();
            "glam" |a: Vec3| a.try_normalize().unwrap().any_orthonormal_pair();
        }
        "perp and perp_dot" some(|r| [r.vector::<2>(), r.vector()]) => {
            ours |[a, b]: [Vector2<f32>; 2]| (a.perp(), a.perp_dot(b));
            "glam" |[a, b]: [Vec2; 2]| (a.perp(), a.perp_dot(b));
        }
    }
}

fn matrices() -> Vec<Spec> {
    rows! { within 1e-5;
        "from_column_vectors" some(|r| [r.vector::<3>(), r.vector(), r.vector()]) => {
            ours<L> |columns: [V3; 3]| Matrix3::<f32, L>::from_column_vectors(columns);
            "glam" |[a, b, c]: [Vec3; 3]| Mat3::from_cols(a, b, c);
            "nalgebra" |columns: [N3; 3]| na::Matrix3::from_columns(&columns);
        }
        "from_cross" some(|r| r.vector::<3>()) => {
            ours<L> |a: V3| Matrix3::<f32, L>::from_cross(a);
            "nalgebra" |a: N3| a.cross_matrix();
        }
        "iter of a 4x4" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.iter().sum::<f32>();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.iter().sum::<f32>();
        }
        "abs of a 4x4" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.abs();
            "glam" |(ref m): Mat4| m.abs();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.abs();
        }
        "max_abs of a 4x4" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.max_abs();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.amax();
        }
        "lower_triangle" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.lower_triangle();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.lower_triangle();
        }
        "upper_triangle" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.upper_triangle();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.upper_triangle();
        }
        "fifth power of a 4x4" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.pow(5);
            "nalgebra" |(ref m): na::Matrix4<f32>| m.pow(5);
        }
        "component_mul of 4x4s" some(|r| [r.matrix::<4, 4>(), r.matrix()]) => {
            ours<L> |[ref a, ref b]: [Matrix4<f32, L>; 2]| a.component_mul(b);
            "nalgebra" |[ref a, ref b]: [na::Matrix4<f32>; 2]| a.component_mul(b);
        }
        "zip_map of 4x4s" some(|r| [r.matrix::<4, 4>(), r.matrix()]) => {
            ours<L> |[ref a, ref b]: [Matrix4<f32, L>; 2]| a.zip_map(b, |x, y| x * y + x);
            "nalgebra" |[ref a, ref b]: [na::Matrix4<f32>; 2]| a.zip_map(b, |x, y| x * y + x);
        }
        "swap_rows" some(|r| (r.matrix::<4, 4>(), (r.number() * 2.0 + 2.0) as usize)) => {
            ours<L> |(mut m, i): (Matrix4<f32, L>, usize)| { m.swap_rows(0, i); m };
            "nalgebra" |(mut m, i): (na::Matrix4<f32>, usize)| { m.swap_rows(0, i); m };
        }
        "swap_columns" some(|r| (r.matrix::<4, 4>(), (r.number() * 2.0 + 2.0) as usize)) => {
            ours<L> |(mut m, i): (Matrix4<f32, L>, usize)| { m.swap_columns(0, i); m };
            "nalgebra" |(mut m, i): (na::Matrix4<f32>, usize)| { m.swap_columns(0, i); m };
        }
        "set_diagonal" some(|r| (r.matrix::<4, 4>(), (r.number() * 2.0 + 2.0) as usize)) => {
            ours<L> |(mut m, i): (Matrix4<f32, L>, usize)| { m.set_diagonal(Vector4::splat(i as f32)); m };
            "nalgebra" |(mut m, i): (na::Matrix4<f32>, usize)| { m.set_diagonal(&na::Vector4::repeat(i as f32)); m };
        }
        "kronecker of a 2x2 and a 3x3" some(|r| (r.matrix::<2, 2>(), r.matrix::<3, 3>())) => {
            ours<L> |(ref a, ref b): (Matrix2<f32, L>, Matrix3<f32, L>)| a.kronecker(b);
            "nalgebra" |(ref a, ref b): (na::Matrix2<f32>, na::Matrix3<f32>)| a.kronecker(b);
        }
    }
}

fn motion() -> Vec<Spec> {
    rows! { within 1e-4;
        "transform_point by a 3x4" some(|r| (r.matrix::<3, 4>(), r.vector::<3>())) => {
            ours<L> |(ref m, v): (Matrix<f32, 3, 4, L>, V3)| m.transform_point(v);
            "glam" |(ref m, v): (Affine3, Vec3)| m.transform_point3(v);
        }
        "transform_vector by a 3x4" some(|r| (r.matrix::<3, 4>(), r.vector::<3>())) => {
            ours<L> |(ref m, v): (Matrix<f32, 3, 4, L>, V3)| m.transform_vector(v);
            "glam" |(ref m, v): (Affine3, Vec3)| m.transform_vector3(v);
        }
        "warp_point" some(|r| (r.matrix::<3, 3>().abs(), r.scale::<2>())) => {
            ours<L> |(ref m, p): (Matrix3<f32, L>, Vector2<f32>)| m.warp_point(p).unwrap();
            "nalgebra" |(ref m, p): (na::Matrix3<f32>, na::Point2<f32>)| m.transform_point(&p);
        }
        "look_to" some(|r| [r.vector::<3>(), r.vector(), Vector3::Y]) => {
            ours<L> |[eye, ahead, up]: [V3; 3]| Matrix4::<f32, L>::look_to(eye, ahead, up).unwrap();
            "glam" |[eye, ahead, up]: [Vec3; 3]| look_to_mat4(eye, ahead.normalize(), up);
        }
        "from_rotation_y" some(Random::number) => {
            ours |angle: f32| Quaternion::from_rotation_y(angle);
            "glam" |angle: f32| Quat::from_rotation_y(angle);
        }
        "dot of quaternions" some(|r| [r.rotation(), r.rotation()]) => {
            ours |[a, b]: [Quaternion<f32>; 2]| a.dot(b);
            "glam" |[a, b]: [Quat; 2]| a.dot(b);
            "nalgebra" |[a, b]: [na::UnitQuaternion<f32>; 2]| a.dot(&b);
        }
        "nlerp" some(|r| [r.rotation(), r.rotation()]) => {
            ours |[a, b]: [Quaternion<f32>; 2]| a.nlerp(b, 0.3);
            "glam" |[a, b]: [Quat; 2]| a.lerp(b, 0.3);
        }
        "rotate_towards" some(|r| [r.rotation(), r.rotation()]) => {
            ours |[a, b]: [Quaternion<f32>; 2]| a.rotate_towards(b, black_box(0.3));
            "glam" |[a, b]: [Quat; 2]| a.rotate_towards(b, black_box(0.3));
        }
        "inverse_transform_vector" some(|r| (r.rigid(), r.vector::<3>())) => {
            ours |(ref m, v): (Rigid<f32>, V3)| m.inverse_transform_vector(v);
            "nalgebra" |(ref m, v): (na::IsometryMatrix3<f32>, N3)| m.inverse_transform_vector(&v);
        }
    }
}
