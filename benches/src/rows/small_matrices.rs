//! Single operations on matrices up to 4x4. Inverses are set against checked ones, which
//! ultraviolet does not have.

use glam::{DMat3, DMat4, DVec4, Mat2, Mat3, Mat3A, Mat4, Vec3, Vec4};
use laymat::{Matrix2, Matrix3, Matrix4, Vector3, Vector4};
use {nalgebra as na, ultraviolet as uv};

use crate::Spec;
use crate::input::{MANY, exactly, some};
use crate::row::rows;

macro_rules! in_precision {
    ($float:ident, $tolerance:expr, $matrix:ident, $vector:ident) => {
        rows! { within $tolerance;
            (concat!("4x4 product, ", stringify!($float))) some(|r| [r.matrix::<4, 4>(), r.matrix()]) => {
                ours<L> |[ref a, ref b]: [Matrix4<$float, L>; 2]| a * b;
                "glam" |[ref a, ref b]: [$matrix; 2]| a * b;
                "nalgebra" |[ref a, ref b]: [na::Matrix4<$float>; 2]| a * b;
                "ultraviolet" |[a, b]: [uv::$matrix; 2]| a * b;
            }
            (concat!("4x4 times a vector, ", stringify!($float))) some(|r| (r.matrix::<4, 4>(), r.vector::<4>())) => {
                ours<L> |(ref m, v): (Matrix4<$float, L>, Vector4<$float>)| m * v;
                "glam" |(ref m, v): ($matrix, $vector)| m * v;
                "nalgebra" |(ref m, v): (na::Matrix4<$float>, na::Vector4<$float>)| m * v;
                "ultraviolet" |(m, v): (uv::$matrix, uv::$vector)| m * v;
            }
            (concat!("4x4 inverse, ", stringify!($float))) some(|r| r.invertible::<4>()) => {
                ours<L> |(ref m): Matrix4<$float, L>| m.inverse().unwrap();
                "glam" |(ref m): $matrix| m.try_inverse().unwrap();
                "nalgebra" |(ref m): na::Matrix4<$float>| m.try_inverse().unwrap();
            }
            (concat!("4x4 determinant, ", stringify!($float))) some(|r| r.matrix::<4, 4>()) => {
                ours<L> |(ref m): Matrix4<$float, L>| m.determinant();
                "glam" |(ref m): $matrix| m.determinant();
                "nalgebra" |(ref m): na::Matrix4<$float>| m.determinant();
                "ultraviolet" |(ref m): uv::$matrix| m.determinant();
            }
            (concat!("3x3 SVD, ", stringify!($float))) exactly(MANY, |r| r.matrix::<3, 3>()) => {
                ours<L> |(ref m): Matrix3<$float, L>| m.svd().unwrap();
                "nalgebra" |m: na::Matrix3<$float>| m.svd(true, true);
            }
            (concat!("3x3 symmetric eigen, ", stringify!($float))) exactly(MANY, |r| r.matrix::<3, 3>().symmetric_part()) => {
                ours<L> |(ref m): Matrix3<$float, L>| m.symmetric_eigen().unwrap();
                "nalgebra" |m: na::Matrix3<$float>| m.symmetric_eigen();
            }
        }
    };
}

pub fn rows() -> Vec<Spec> {
    let mut rows = in_precision!(f32, 1e-3, Mat4, Vec4);
    rows.extend(in_precision!(f64, 1e-9, DMat4, DVec4));
    rows.extend(rows! { within 1e-4;
        "4x4 sum, f32" some(|r| [r.matrix::<4, 4>(), r.matrix()]) => {
            ours<L> |[ref a, ref b]: [Matrix4<f32, L>; 2]| a + b;
            "glam" |[ref a, ref b]: [Mat4; 2]| a + b;
            "nalgebra" |[ref a, ref b]: [na::Matrix4<f32>; 2]| a + b;
        }
        "4x4 times a number, f32" some(|r| (r.matrix::<4, 4>(), r.number())) => {
            ours<L> |(ref m, t): (Matrix4<f32, L>, f32)| m * t;
            "glam" |(ref m, t): (Mat4, f32)| m * t;
            "nalgebra" |(ref m, t): (na::Matrix4<f32>, f32)| m * t;
        }
        "4x4 transpose, f32" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.transpose();
            "glam" |(ref m): Mat4| m.transpose();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.transpose();
        }
        "4x4 trace, f32" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.trace();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.trace();
        }
        "4x4 norm, f32" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.norm();
            "nalgebra" |(ref m): na::Matrix4<f32>| m.norm();
        }
        "4x4 is_finite, f32" some(|r| r.matrix::<4, 4>()) => {
            ours<L> |(ref m): Matrix4<f32, L>| m.is_finite();
            "glam" |(ref m): Mat4| m.is_finite();
        }
        "3x3 product, f32" some(|r| [r.matrix::<3, 3>(), r.matrix()]) => {
            ours<L> |[ref a, ref b]: [Matrix3<f32, L>; 2]| a * b;
            "glam" |[ref a, ref b]: [Mat3; 2]| a * b;
            "glam Mat3A" |[ref a, ref b]: [Mat3A; 2]| a * b;
            "nalgebra" |[ref a, ref b]: [na::Matrix3<f32>; 2]| a * b;
            "ultraviolet" |[a, b]: [uv::Mat3; 2]| a * b;
        }
        "3x3 times a vector, f32" some(|r| (r.matrix::<3, 3>(), r.vector::<3>())) => {
            ours<L> |(ref m, v): (Matrix3<f32, L>, Vector3<f32>)| m * v;
            "glam" |(ref m, v): (Mat3, Vec3)| m * v;
            "nalgebra" |(ref m, v): (na::Matrix3<f32>, na::Vector3<f32>)| m * v;
        }
        "3x3 outer product, f32" some(|r| [r.vector::<3>(), r.vector()]) => {
            ours<L> |[a, b]: [Vector3<f32>; 2]| Matrix3::<f32, L>::from_outer(a, b);
            "nalgebra" |[a, b]: [na::Vector3<f32>; 2]| a * b.transpose();
        }
        "3x3 inverse, f32" some(|r| r.invertible::<3>()) => {
            ours<L> |(ref m): Matrix3<f32, L>| m.inverse().unwrap();
            "glam" |(ref m): Mat3| m.try_inverse().unwrap();
            "glam Mat3A" |(ref m): Mat3A| m.try_inverse().unwrap();
            "nalgebra" |(ref m): na::Matrix3<f32>| m.try_inverse().unwrap();
        }
        "3x3 inverse, f64" some(|r| r.invertible::<3>()) => {
            ours<L> |(ref m): Matrix3<f64, L>| m.inverse().unwrap();
            "glam" |(ref m): DMat3| m.try_inverse().unwrap();
            "nalgebra" |(ref m): na::Matrix3<f64>| m.try_inverse().unwrap();
        }
        "3x3 determinant, f32" some(|r| r.matrix::<3, 3>()) => {
            ours<L> |(ref m): Matrix3<f32, L>| m.determinant();
            "glam" |(ref m): Mat3| m.determinant();
            "nalgebra" |(ref m): na::Matrix3<f32>| m.determinant();
        }
        "2x2 product, f32" some(|r| [r.matrix::<2, 2>(), r.matrix()]) => {
            ours<L> |[a, b]: [Matrix2<f32, L>; 2]| a * b;
            "glam" |[a, b]: [Mat2; 2]| a * b;
            "nalgebra" |[a, b]: [na::Matrix2<f32>; 2]| a * b;
        }
        "2x2 inverse, f32" some(|r| r.invertible::<2>()) => {
            ours<L> |m: Matrix2<f32, L>| m.inverse().unwrap();
            "glam" |m: Mat2| m.try_inverse().unwrap();
            "nalgebra" |m: na::Matrix2<f32>| m.try_inverse().unwrap();
        }
    });
    rows
}
