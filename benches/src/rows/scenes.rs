//! Scaled and planar poses, fits of points, and the small calls of grids and joints, in `f32`.

use glam::{IVec3, Mat4, Quat, Vec2, Vec3};
use laymat::{ColumnMajor, Matrix3, Matrix4, Matrix6, Quaternion, Ray, Rigid, Rigid2, Trs, Twist};
use laymat::{Vector2, Vector3, Vector4, Vector6};
use nalgebra as na;

use crate::Spec;
use crate::answer::{answers, floats};
use crate::input::{Input, MANY, Random, exactly, some};
use crate::row::rows;

type V3 = Vector3<f32>;
/// A translation, a rotation and a scale.
type Parts = (Vector3<f64>, Quaternion<f64>, Vector3<f64>);
type TheirParts = (Vec3, Quat, Vec3);
/// A translation and an angle.
struct Planar(Vector3<f64>);

fn parts(r: &mut Random) -> Parts {
    (r.vector(), r.rotation(), r.scale())
}

fn planar(r: &mut Random) -> Planar {
    Planar(r.vector())
}

/// A hundred points, and their images under a rigid motion.
fn matches(r: &mut Random) -> [Vec<Vector3<f64>>; 2] {
    let (motion, from) = (r.rigid(), Vec::from_iter((0..100).map(|_| r.vector())));
    let to = from.iter().map(|&point| motion.transform_point(point)).collect();
    [from, to]
}

/// Umeyama's fit, as a user of nalgebra writes it: the motion, and the scale that would go with it.
fn umeyama(from: &[na::Vector3<f32>], to: &[na::Vector3<f32>]) -> (na::IsometryMatrix3<f32>, f32) {
    let [a, b] =
        [from, to].map(|points| points.iter().sum::<na::Vector3<f32>>() / points.len() as f32);
    let moments: na::Matrix3<f32> =
        from.iter().zip(to).map(|(p, q)| (q - b) * (p - a).transpose()).sum();
    let spread: f32 = from.iter().map(|p| (p - a).norm_squared()).sum();
    let svd = moments.svd(true, true);
    let (mut u, v_t) = (svd.u.unwrap(), svd.v_t.unwrap());
    let sign = (u * v_t).determinant().signum();
    u.column_mut(2).scale_mut(sign);
    let rotation = na::Rotation3::from_matrix_unchecked(u * v_t);
    let scale = svd.singular_values.dot(&na::Vector3::new(1.0, 1.0, sign)) / spread;
    (na::IsometryMatrix3::from_parts((b - rotation * a).into(), rotation), scale)
}

/// `sin θ / θ` and `(1 - cos θ) / θ`, as a matrix: what takes a planar velocity to a translation.
fn sweep(turn: f32) -> na::Matrix2<f32> {
    let (along, across) = (turn.sin() / turn, 2.0 * (turn / 2.0).sin().powi(2) / turn);
    na::Matrix2::new(along, -across, across, along)
}

fn planar_jacobian(x: na::Vector3<f32>) -> na::Matrix3<f32> {
    let back = sweep(x.z).transpose();
    let bend = (na::Matrix2::identity() - back) * x.xy() / x.z;
    na::Matrix3::new(back.m11, back.m12, bend.x, back.m21, back.m22, bend.y, 0.0, 0.0, 1.0)
}

/// A velocity that turns by at least half a radian, where the formulas above keep their digits.
fn turning(r: &mut Random) -> Vector3<f64> {
    Vector3::new(r.number(), r.number(), r.scale::<1>().x)
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-3;
        "Trs::transform_point" some(|r| (parts(r), r.vector::<3>())) => {
            ours |(trs, p): (Trs<f32>, V3)| trs.transform_point(p);
            "glam" |((t, q, s), p): (TheirParts, Vec3)| q * (s * p) + t;
        }
        "Trs::interpolate" exactly(MANY, |r| (parts(r), parts(r), r.number().abs())) => {
            ours |(a, b, t): (Trs<f32>, Trs<f32>, f32)| { let c = a.interpolate(b, t); (c.translation, c.rotation, c.scale) };
            "glam" |(a, b, t): (TheirParts, TheirParts, f32)| (a.0.lerp(b.0, t), a.1.slerp(b.1, t), a.2.lerp(b.2, t));
        }
        "Trs to a matrix" some(parts) => {
            ours<L> |trs: Trs<f32>| Matrix4::<f32, L>::from(trs);
            "glam" |(t, q, s): TheirParts| Mat4::from_scale_rotation_translation(s, q, t);
        }
        "Rigid::fit of 100 points" exactly(8, matches) => {
            ours |[ref from, ref to]: [Vec<V3>; 2]| Rigid::fit(from, to).unwrap();
            "nalgebra" |[ref from, ref to]: [Vec<na::Vector3<f32>>; 2]| umeyama(from, to).0;
        }
        "Trs::fit of 100 points" exactly(8, matches) => {
            ours |[ref from, ref to]: [Vec<V3>; 2]| { let fit = Trs::fit(from, to).unwrap(); (fit.translation, fit.scale.x) };
            "nalgebra" |[ref from, ref to]: [Vec<na::Vector3<f32>>; 2]| { let (fit, scale) = umeyama(from, to); (fit.translation.vector, scale) };
        }
        "Rigid2 product" some(|r| [planar(r), planar(r)]) => {
            ours |[a, b]: [Rigid2<f32>; 2]| a * b;
            "nalgebra" |[a, b]: [na::Isometry2<f32>; 2]| a * b;
            "glamx" |[a, b]: [glamx::Pose2; 2]| a * b;
        }
        "Rigid2 inverse" some(planar) => {
            ours |a: Rigid2<f32>| a.inverse();
            "nalgebra" |a: na::Isometry2<f32>| a.inverse();
            "glamx" |a: glamx::Pose2| a.inverse();
        }
        "Rigid2::transform_point" some(|r| (planar(r), r.vector::<2>())) => {
            ours |(a, p): (Rigid2<f32>, Vector2<f32>)| a.transform_point(p);
            "nalgebra" |(a, p): (na::Isometry2<f32>, na::Point2<f32>)| a * p;
        }
        "Rigid2::interpolate" exactly(MANY, |r| (planar(r), planar(r), r.number().abs())) => {
            ours |(a, b, t): (Rigid2<f32>, Rigid2<f32>, f32)| a.interpolate(b, t);
            "nalgebra" |(a, b, t): (na::Isometry2<f32>, na::Isometry2<f32>, f32)| a.lerp_slerp(&b, t);
        }
        "Rigid2::exp" some(turning) => {
            ours |x: V3| Rigid2::exp(x).unwrap();
            "nalgebra" |x: na::Vector3<f32>| na::Isometry2::new(sweep(x.z) * x.xy(), x.z);
        }
        "Rigid2::log" some(|r| Planar(turning(r))) => {
            ours |a: Rigid2<f32>| a.log();
            "nalgebra" |a: na::Isometry2<f32>| {
                let turn = a.rotation.angle();
                (sweep(turn).try_inverse().unwrap() * a.translation.vector).push(turn)
            };
        }
        "se2_adjoint" some(planar) => {
            ours<L> |a: Rigid2<f32>| Matrix3::<f32, L>::se2_adjoint(a);
            "nalgebra" |a: na::Isometry2<f32>| { let mut m = a.to_homogeneous(); (m.m13, m.m23) = (m.m23, -m.m13); m };
        }
        "se2_right_jacobian" some(turning) => {
            ours<L> |x: V3| Matrix3::<f32, L>::se2_right_jacobian(x).unwrap();
            "nalgebra" |x: na::Vector3<f32>| planar_jacobian(x);
        }
        "se2_right_jacobian_inverse" some(turning) => {
            ours<L> |x: V3| Matrix3::<f32, L>::se2_right_jacobian_inverse(x).unwrap();
            "nalgebra" |x: na::Vector3<f32>| planar_jacobian(x).try_inverse().unwrap();
        }
        "Rigid times a twist" some(|r| (r.rigid(), r.vector::<6>())) => {
            ours |(ref a, x): (Rigid<f32>, Vector6<f32>)| (*a * Twist::from_vector(x)).to_vector();
            "nalgebra" |(ref a, x): (na::IsometryMatrix3<f32>, na::Vector6<f32>)| {
                let angular = a.rotation * x.fixed_rows::<3>(3).into_owned();
                [a.rotation * x.xyz() + a.translation.vector.cross(&angular), angular]
            };
        }
        "se3_bracket" some(|r| r.vector::<6>()) => {
            ours<L> |x: Vector6<f32>| Matrix6::<f32, L>::se3_bracket(Twist::from_vector(x));
            "nalgebra" |x: na::Vector6<f32>| {
                let (mut m, turn) = (na::Matrix6::zeros(), x.fixed_rows::<3>(3).cross_matrix());
                for (i, j, block) in [(0, 0, turn), (0, 3, x.xyz().cross_matrix()), (3, 3, turn)] {
                    m.fixed_view_mut::<3, 3>(i, j).copy_from(&block);
                }
                m
            };
        }
        "swing_twist" some(|r| (r.rotation(), r.vector::<3>())) => {
            ours |(q, axis): (Quaternion<f32>, V3)| q.swing_twist(axis).unwrap();
            "glam" |(q, axis): (Quat, Vec3)| {
                let twist = Quat::from_vec4(q.xyz().project_onto(axis).extend(q.w)).normalize();
                (q * twist.inverse(), twist)
            };
        }
        "hamilton" some(|r| [r.vector::<4>(), r.vector()]) => {
            ours |[a, b]: [Vector4<f32>; 2]| a.hamilton(b);
            "glam" |[a, b]: [glam::Vec4; 2]| (Quat::from_vec4(a) * Quat::from_vec4(b)).to_array();
        }
        "box_span" exactly(MANY, |r| [r.vector::<3>() * 3.0, r.unit(), r.scale()]) => {
            ours |[origin, direction, corner]: [V3; 3]| Ray { origin, direction }.box_span(-corner, corner);
            "glam" |[origin, direction, corner]: [Vec3; 3]| {
                let (a, b) = ((-corner - origin) / direction, (corner - origin) / direction);
                let (entry, exit) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
                (entry <= exit).then_some((entry, exit))
            };
        }
        "div_euclid and rem_euclid, i32" some(|r| [r.vector::<3>(), r.scale() / 50.0]) => {
            ours |[a, b]: [Vector3<i32>; 2]| [a.div_euclid(b), a.rem_euclid(b), a % b].map(|v| v.map(f64::from));
            "glam" |[a, b]: [IVec3; 2]| [a.div_euclid(b), a.rem_euclid(b), a % b].map(|v| v.as_dvec3());
        }
        "element_product and signum" some(|r| r.vector::<3>()) => {
            ours |v: V3| (v.element_product(), v.signum());
            "glam" |v: Vec3| (v.element_product(), v.signum());
        }
        "refract" some(|r| [(r.vector::<3>() * 0.5 - Vector3::Z).normalize().unwrap(), (r.vector() * 0.5 + Vector3::Z).normalize().unwrap()]) => {
            ours |[v, normal]: [V3; 2]| v.refract(normal, 0.75).unwrap();
            "glam" |[v, normal]: [Vec3; 2]| v.refract(normal, 0.75);
        }
        "from_angle and to_angle" some(|r| (r.number(), r.vector::<2>())) => {
            ours |(angle, v): (f32, Vector2<f32>)| (Vector2::from_angle(angle), v.to_angle());
            "glam" |(angle, v): (f32, Vec2)| (Vec2::from_angle(angle), v.to_angle());
        }
        "length and normalize_or_zero of zero" some(|_| Vector3::<f64>::zeros()) => {
            ours |v: V3| (v.length(), v.normalize_or_zero());
            "glam" |v: Vec3| (v.length(), v.normalize_or_zero());
        }
    }
}

impl Input<Parts> for Trs<f32> {
    fn of((t, q, s): &Parts) -> Self {
        Trs { translation: Input::of(t), rotation: Input::of(q), scale: Input::of(s) }
    }
}

impl Input<Planar> for Rigid2<f32> {
    fn of(Planar(pose): &Planar) -> Self {
        let pose = V3::of(pose);
        Self::new(pose.z, pose.xy())
    }
}

impl Input<Planar> for na::Isometry2<f32> {
    fn of(Planar(pose): &Planar) -> Self {
        let pose = na::Vector3::<f32>::of(pose);
        Self::new(pose.xy(), pose.z)
    }
}

impl Input<Planar> for glamx::Pose2 {
    fn of(Planar(pose): &Planar) -> Self {
        let [x, y, angle] = V3::of(pose).to_array();
        Self::new([x, y].into(), angle)
    }
}

answers! {
    [] Rigid2<f32> => |pose| Matrix3::<f32, ColumnMajor>::from(*pose).numbers();
    [] na::Isometry2<f32> => |pose| pose.to_homogeneous().numbers();
    [] glamx::Pose2 => |pose| floats(pose.to_mat3().transpose().to_cols_array());
}
