//! Fixed point, beside the same call in our `f32`, and beside nalgebra on simba's fixed-point types.
//!
//! The inputs are small and well conditioned, because nalgebra's intermediate values must fit the
//! scalar. Layout makes little difference without SIMD, so all matrices are column-major.

use fixed::types::{I16F16, I32F32};
use laymat::Real;
use laymat::column_major::*;
use laymat::math::Elementary;
use nalgebra as na;
use simba::scalar::{FixedI16F16, FixedI32F32};

use crate::Spec;
use crate::answer::{answers, floats};
use crate::input::{Input, MANY, Random, Source, exactly, some};
use crate::row::rows;

/// Rows in which `T` is a fixed-point type, and then `f32` as its yardstick.
macro_rules! beside_f32 {
    ($($name:literal $sources:expr => |$input:tt: $type:ty| $call:expr;)*) => {
        [beside_f32!(@in I16F16 $($name $sources => |$input: $type| $call;)*),
            beside_f32!(@in I32F32 $($name $sources => |$input: $type| $call;)*)]
    };
    (@in $fixed:ident $($name:literal $sources:expr => |$input:tt: $type:ty| $call:expr;)*) => {
        vec![$(Spec::new(concat!($name, ", ", stringify!($fixed), " over f32"), || {
            let sources = $sources;
            let ours = {
                type T = $fixed;
                rows!(@one sources "laymat" |$input: $type| $call)
            };
            let yardstick = {
                type T = f32;
                rows!(@one sources "laymat in f32" |$input: $type| $call)
            };
            crate::Row::new(2e-3, vec![ours], vec![yardstick])
        })),*]
    };
}

/// The rows of `I16F16`, and those of `I32F32`.
pub fn rows_beside_f32() -> [Vec<Spec>; 2] {
    beside_f32! {
        "length" some(|r| r.vector::<3>()) => |v: Vector3<T>| v.length();
        "normalize" some(|r| r.vector::<3>()) => |v: Vector3<T>| v.normalize().unwrap();
        "sin" exactly(MANY, angle) => |x: T| Real::sin(&x);
        "atan2" exactly(MANY, point) => |[y, x]: [T; 2]| Real::atan2(&y, x);
        "slerp" exactly(MANY, arc) => |(a, b, t): (Quaternion<T>, Quaternion<T>, T)| a.slerp(b, t);
        "lookAt" some(view) => |[eye, at, up]: [Vector3<T>; 3]| Matrix4::look_at(eye, at, up).unwrap();
        "quaternion times a vector" some(|r| (r.rotation(), r.vector::<3>())) =>
            |(q, v): (Quaternion<T>, Vector3<T>)| q * v;
        "4x4 product" some(|r| [r.matrix::<4, 4>(), r.matrix()]) => |[a, b]: [Matrix4<T>; 2]| a * b;
        "quaternion product" some(|r| [r.rotation(), r.rotation()]) =>
            |[a, b]: [Quaternion<T>; 2]| a * b;
        "Rigid product" some(|r| [r.rigid(), r.rigid()]) => |[a, b]: [Rigid<T>; 2]| a * b;
        "3x3 inverse" some(invertible::<3>) => |a: Matrix3<T>| a.inverse().unwrap();
        "4x4 inverse" some(invertible::<4>) => |a: Matrix4<T>| a.inverse().unwrap();
        "6x6 solve" some(|r| (invertible::<6>(r), r.vector::<6>())) =>
            |(a, b): (Matrix6<T>, Vector6<T>)| a.solve(b).unwrap();
        "6x6 Cholesky and solve" some(|r| (covariance(r), r.vector::<6>())) =>
            |(a, b): (Matrix6<T>, Vector6<T>)| a.cholesky().unwrap().solve(b).unwrap();
        "3x3 SVD" exactly(MANY, invertible::<3>) => |a: Matrix3<T>| a.svd().unwrap();
        "lerp" some(|r| (r.vector::<3>(), r.vector::<3>(), r.number().abs())) =>
            |(a, b, t): (Vector3<T>, Vector3<T>, T)| a.lerp(b, t);
        "from_trs" some(|r| (r.vector::<3>(), r.rotation(), r.scale::<3>())) =>
            |(t, r, s): (Vector3<T>, Quaternion<T>, Vector3<T>)| Matrix4::from_trs(t, r, s);
        "sphere against a frustum" some(|r| (Scene(view(r)), r.vector::<3>() * 6.0, r.number().abs())) =>
            |(frustum, center, radius): (Frustum<T>, Vector3<T>, T)| frustum.intersects_sphere(center, radius);
        "sqrt" some(|r| r.number().abs() * 8.0 + 0.5) => |x: T| Real::sqrt(&x);
        "angle between vectors" some(|r| [r.vector::<3>(), r.vector()]) =>
            |[a, b]: [Vector3<T>; 2]| a.angle_to(b).unwrap();
        "project_onto" some(|r| [r.vector::<3>(), r.scale()]) =>
            |[a, b]: [Vector3<T>; 2]| a.project_onto(b).unwrap();
        "nlerp" some(arc) => |(a, b, t): (Quaternion<T>, Quaternion<T>, T)| a.nlerp(b, t);
        "to_trs" some(|r| r.trs()) => |m: Matrix4<T>| m.to_trs().unwrap();
        "project_point" some(|r| (r.trs(), r.vector::<3>())) =>
            |(m, v): (Matrix4<T>, Vector3<T>)| m.project_point(v).unwrap();
        "Camera::project" some(|r| (Scene(view_from_afar(r)), r.vector::<3>(), r.scale::<2>())) =>
            |(ref camera, point, size): (Camera<T>, Vector3<T>, Vector2<T>)|
                camera.project(point, Viewport::from_size(size.x, size.y)).unwrap();
        "3x3 polar" exactly(MANY, invertible::<3>) => |a: Matrix3<T>| a.polar().unwrap();
        "ln" some(|r| r.number().abs() * 8.0 + 0.5) => |x: T| Elementary::ln(&x);
        "asin" some(|r| r.number()) => |x: T| Elementary::asin(&x);
        "acos" some(|r| r.number()) => |x: T| Real::acos(&x);
        "hypot" some(point) => |[x, y]: [T; 2]| Elementary::hypot(&x, y);
        "cube of a number" some(|r| r.number()) => |x: T| Elementary::powi(&x, 3);
        "reject_from" some(|r| [r.vector::<3>(), r.scale()]) =>
            |[a, b]: [Vector3<T>; 2]| a.reject_from(b).unwrap();
        "clamp_length" some(|r| (r.vector::<3>(), r.scale::<1>().x)) =>
            |(v, most): (Vector3<T>, T)| v.clamp_length(most);
        "orthonormal_pair" some(|r| r.vector::<3>()) => |v: Vector3<T>| v.orthonormal_pair().unwrap();
        "from_axis_angle" some(|r| (r.vector::<3>(), r.number())) =>
            |(axis, angle): (Vector3<T>, T)| Quaternion::from_axis_angle(axis, angle).unwrap();
        "rotate_towards" some(arc) =>
            |(a, b, angle): (Quaternion<T>, Quaternion<T>, T)| a.rotate_towards(b, angle);
        "so3_right_jacobian" some(|r| r.vector::<3>()) =>
            |w: Vector3<T>| Matrix3::so3_right_jacobian(w).unwrap();
        "ray against a sphere" some(|r| ([r.vector::<3>(), r.unit(), r.vector()], r.scale::<1>().x)) =>
            |([origin, direction, center], radius): ([Vector3<T>; 3], T)|
                laymat::Ray { origin, direction }.intersect_sphere(center, radius);
        "3x3 solve" some(|r| (invertible::<3>(r), r.vector::<3>())) =>
            |(a, b): (Matrix3<T>, Vector3<T>)| a.solve(b).unwrap();
        "6x6 triangular solve" some(|r| (covariance(r), r.vector::<6>())) =>
            |(a, b): (Matrix6<T>, Vector6<T>)| a.solve_lower_triangular(b).unwrap();
        "6x6 Cholesky factor" some(covariance) => |a: Matrix6<T>| a.cholesky().unwrap().l();
        "3x3 exp" some(|r| r.matrix::<3, 3>()) => |a: Matrix3<T>| a.exp().unwrap();
        "3x3 eigenvalues" exactly(MANY, invertible::<3>) =>
            |a: Matrix3<T>| a.eigenvalues().unwrap().map(|value| [value.re, value.im]);
        "fifth power of a 4x4" some(|r| r.matrix::<4, 4>()) => |a: Matrix4<T>| a.pow(5);
    }
}

/// The rows in one format. nalgebra rounds after every product, so it agrees less closely. It has
/// no frustum, and its SVD divides by zero on some of these inputs.
macro_rules! beside_simba {
    ($ours:ident, $theirs:ident) => {{
        type T = $ours;
        type S = $theirs;
        macro_rules! name {
            ($name:literal) => {
                concat!($name, ", ", stringify!($ours), " beside simba")
            };
        }
        #[allow(unused_parens)]
        let specs = rows! { within 2e-2;
            (name!("length")) some(|r| r.vector::<3>()) => {
                ours |v: Vector3<T>| v.length();
                "nalgebra" |v: na::Vector3<S>| v.norm();
            }
            (name!("normalize")) some(|r| r.vector::<3>()) => {
                ours |v: Vector3<T>| v.normalize().unwrap();
                "nalgebra" |v: na::Vector3<S>| v.try_normalize(S::from_bits(0)).unwrap();
            }
            (name!("sin")) exactly(MANY, angle) => {
                ours |x: T| Real::sin(&x);
                "nalgebra" |x: S| na::ComplexField::sin(x);
            }
            (name!("atan2")) exactly(MANY, point) => {
                ours |[y, x]: [T; 2]| Real::atan2(&y, x);
                "nalgebra" |[y, x]: [S; 2]| na::RealField::atan2(y, x);
            }
            (name!("slerp")) exactly(MANY, arc) => {
                ours |(a, b, t): (Quaternion<T>, Quaternion<T>, T)| a.slerp(b, t);
                "nalgebra" |(a, b, t): (na::UnitQuaternion<S>, na::UnitQuaternion<S>, S)| a.slerp(&b, t);
            }
            (name!("lookAt")) some(view) => {
                ours |[eye, at, up]: [Vector3<T>; 3]| Matrix4::look_at(eye, at, up).unwrap();
                "nalgebra" |[eye, at, up]: [na::Point3<S>; 3]| na::Matrix4::look_at_rh(&eye, &at, &up.coords);
            }
            (name!("quaternion times a vector")) some(|r| (r.rotation(), r.vector::<3>())) => {
                ours |(q, v): (Quaternion<T>, Vector3<T>)| q * v;
                "nalgebra" |(q, v): (na::UnitQuaternion<S>, na::Vector3<S>)| q * v;
            }
            (name!("4x4 product")) some(|r| [r.matrix::<4, 4>(), r.matrix()]) => {
                ours |[a, b]: [Matrix4<T>; 2]| a * b;
                "nalgebra" |[a, b]: [na::Matrix4<S>; 2]| a * b;
            }
            (name!("quaternion product")) some(|r| [r.rotation(), r.rotation()]) => {
                ours |[a, b]: [Quaternion<T>; 2]| a * b;
                "nalgebra" |[a, b]: [na::UnitQuaternion<S>; 2]| a * b;
            }
            (name!("Rigid product")) some(|r| [r.rigid(), r.rigid()]) => {
                ours |[a, b]: [Rigid<T>; 2]| a * b;
                "nalgebra" |[a, b]: [na::Isometry3<S>; 2]| a * b;
            }
            (name!("3x3 inverse")) some(invertible::<3>) => {
                ours |a: Matrix3<T>| a.inverse().unwrap();
                "nalgebra" |a: na::Matrix3<S>| a.try_inverse().unwrap();
            }
            (name!("4x4 inverse")) some(invertible::<4>) => {
                ours |a: Matrix4<T>| a.inverse().unwrap();
                "nalgebra" |a: na::Matrix4<S>| a.try_inverse().unwrap();
            }
            (name!("6x6 solve")) some(|r| (invertible::<6>(r), r.vector::<6>())) => {
                ours |(a, b): (Matrix6<T>, Vector6<T>)| a.solve(b).unwrap();
                "nalgebra" |(a, b): (na::Matrix6<S>, na::Vector6<S>)| a.lu().solve(&b).unwrap();
            }
            (name!("6x6 Cholesky and solve")) some(|r| (covariance(r), r.vector::<6>())) => {
                ours |(a, b): (Matrix6<T>, Vector6<T>)| a.cholesky().unwrap().solve(b).unwrap();
                "nalgebra" |(a, b): (na::Matrix6<S>, na::Vector6<S>)| a.cholesky().unwrap().solve(&b);
            }
            (name!("lerp")) some(|r| (r.vector::<3>(), r.vector::<3>(), r.number().abs())) => {
                ours |(a, b, t): (Vector3<T>, Vector3<T>, T)| a.lerp(b, t);
                "nalgebra" |(a, b, t): (na::Vector3<S>, na::Vector3<S>, S)| a.lerp(&b, t);
            }
            (name!("from_trs")) some(|r| (r.vector::<3>(), r.rotation(), r.scale::<3>())) => {
                ours |(t, r, s): (Vector3<T>, Quaternion<T>, Vector3<T>)| Matrix4::from_trs(t, r, s);
                "nalgebra" |(t, r, s): (na::Vector3<S>, na::UnitQuaternion<S>, na::Vector3<S>)|
                    na::Isometry3::from_parts(t.into(), r).to_homogeneous().prepend_nonuniform_scaling(&s);
            }
        };
        specs
    }};
}

pub fn rows_beside_simba() -> Vec<Spec> {
    let formats = [beside_simba!(I16F16, FixedI16F16), beside_simba!(I32F32, FixedI32F32)];
    formats.into_iter().flatten().collect()
}

fn angle(r: &mut Random) -> f64 {
    r.number() * 8.0
}

fn point(r: &mut Random) -> [f64; 2] {
    r.vector::<2>().to_array()
}

fn arc(r: &mut Random) -> (Quaternion<f64>, Quaternion<f64>, f64) {
    (r.rotation(), r.rotation(), r.number().abs())
}

/// An eye, a target and an up.
fn view(r: &mut Random) -> [Vector3<f64>; 3] {
    [r.vector() * 4.0, r.vector(), r.vector()]
}

/// A view that has all of the unit cube ahead.
fn view_from_afar(r: &mut Random) -> [Vector3<f64>; 3] {
    [r.scale() * 8.0, Vector3::zeros(), Vector3::unit(1)]
}

fn invertible<const N: usize>(r: &mut Random) -> Source<N, N> {
    r.invertible::<N>() * 2.0
}

fn covariance(r: &mut Random) -> Source<6, 6> {
    r.positive_definite::<6>() + Matrix::identity()
}

/// The view of a camera that is the input, or whose frustum is.
struct Scene([Vector3<f64>; 3]);

impl<T: Real> Input<Scene> for Frustum<T> {
    fn of(scene: &Scene) -> Self {
        Camera::of(scene).frustum()
    }
}

impl<T: Real> Input<Scene> for Camera<T> {
    fn of(Scene(view): &Scene) -> Self {
        let [eye, target, up] = view.map(|point| point.map(T::lit));
        let [fov_y, aspect, near, far] = [1.0, 1.5, 0.25, 50.0].map(T::lit);
        let projection = Projection::Perspective { fov_y, aspect, near, far: Some(far) };
        Camera::new(LookAt::new(eye, target, up), projection, Convention::OPENGL).unwrap()
    }
}

impl Input<f64> for FixedI16F16 {
    fn of(x: &f64) -> Self {
        Self::from_num(*x)
    }
}

impl Input<f64> for FixedI32F32 {
    fn of(x: &f64) -> Self {
        Self::from_num(*x)
    }
}

answers! {
    [] FixedI16F16, FixedI32F32 => |x| floats([x.0]);
}
