//! Arithmetic and lengths of `f32` vectors, against the peers' unpadded types of the same size.

use glam::{Vec3, Vec4};
use laymat::{Vector3, Vector4};
use nalgebra as na;

use crate::Spec;
use crate::input::{Random, some};
use crate::row::rows;

type V3 = Vector3<f32>;

fn pair(r: &mut Random) -> [Vector3<f64>; 2] {
    [r.vector(), r.vector()]
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-5;
        "sum of 3-vectors" some(pair) => {
            ours |[a, b]: [V3; 2]| a + b;
            "glam" |[a, b]: [Vec3; 2]| a + b;
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a + b;
        }
        "3-vector times a number" some(pair) => {
            ours |[a, b]: [V3; 2]| a * b.x;
            "glam" |[a, b]: [Vec3; 2]| a * b.x;
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a * b.x;
        }
        "3-vector over a number" some(|r| [r.vector::<3>(), r.scale()]) => {
            ours |[a, b]: [V3; 2]| a / b.x;
            "glam" |[a, b]: [Vec3; 2]| a / b.x;
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a / b.x;
        }
        "component_mul" some(pair) => {
            ours |[a, b]: [V3; 2]| a.component_mul(b);
            "glam" |[a, b]: [Vec3; 2]| a * b;
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a.component_mul(&b);
        }
        "dot" some(pair) => {
            ours |[a, b]: [V3; 2]| a.dot(b);
            "glam" |[a, b]: [Vec3; 2]| a.dot(b);
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a.dot(&b);
        }
        "cross" some(pair) => {
            ours |[a, b]: [V3; 2]| a.cross(b);
            "glam" |[a, b]: [Vec3; 2]| a.cross(b);
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a.cross(&b);
        }
        "length" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.length();
            "glam" |a: Vec3| a.length();
            "nalgebra" |a: na::Vector3<f32>| a.norm();
        }
        "length_squared" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.length_squared();
            "glam" |a: Vec3| a.length_squared();
            "nalgebra" |a: na::Vector3<f32>| a.norm_squared();
        }
        "distance" some(pair) => {
            ours |[a, b]: [V3; 2]| a.distance(b);
            "glam" |[a, b]: [Vec3; 2]| a.distance(b);
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a.metric_distance(&b);
        }
        "normalize" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.normalize().unwrap();
            "glam" |a: Vec3| a.try_normalize().unwrap();
            "nalgebra" |a: na::Vector3<f32>| a.try_normalize(0.0).unwrap();
        }
        "lerp" some(pair) => {
            ours |[a, b]: [V3; 2]| a.lerp(b, a.x);
            "glam" |[a, b]: [Vec3; 2]| a.lerp(b, a.x);
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a.lerp(&b, a.x);
        }
        "is_finite of a vector" some(|r| r.vector::<3>()) => {
            ours |a: V3| a.is_finite();
            "glam" |a: Vec3| a.is_finite();
            "nalgebra" |a: na::Vector3<f32>| a.iter().all(|x| x.is_finite());
        }
        "dot of 4-vectors" some(|r| [r.vector::<4>(), r.vector()]) => {
            ours |[a, b]: [Vector4<f32>; 2]| a.dot(b);
            "glam" |[a, b]: [Vec4; 2]| a.dot(b);
            "nalgebra" |[a, b]: [na::Vector4<f32>; 2]| a.dot(&b);
        }
        "normalize of a 4-vector" some(|r| r.vector::<4>()) => {
            ours |a: Vector4<f32>| a.normalize().unwrap();
            "glam" |a: Vec4| a.try_normalize().unwrap();
            "nalgebra" |a: na::Vector4<f32>| a.try_normalize(0.0).unwrap();
        }
    }
}
