//! What a game does every frame, for a build without optimisation, in which games are developed.

use glam::{Mat4, Quat, Vec3};
use laymat::{Matrix4, Quaternion, Vector3};

use crate::Spec;
use crate::input::some;
use crate::row::rows;

type V3 = Vector3<f32>;

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-4;
        "debug: 4x4 product" some(|r| [r.matrix::<4, 4>(), r.matrix()]) => {
            ours<L> |[a, b]: [Matrix4<f32, L>; 2]| a * b;
            "glam" |[a, b]: [Mat4; 2]| a * b;
        }
        "debug: normalize" some(|r| r.vector::<3>()) => {
            ours |v: V3| v.normalize().unwrap();
            "glam" |v: Vec3| v.try_normalize().unwrap();
        }
        "debug: lerp" some(|r| (r.vector::<3>(), r.vector::<3>(), r.number())) => {
            ours |(a, b, t): (V3, V3, f32)| a.lerp(b, t);
            "glam" |(a, b, t): (Vec3, Vec3, f32)| a.lerp(b, t);
        }
        "debug: transform_vector" some(|r| (r.trs(), r.vector::<3>())) => {
            ours<L> |(ref m, v): (Matrix4<f32, L>, V3)| m.transform_vector(v);
            "glam" |(ref m, v): (Mat4, Vec3)| m.transform_vector3(v);
        }
        "debug: from_trs" some(|r| (r.vector::<3>(), r.rotation(), r.scale::<3>())) => {
            ours<L> |(t, q, s): (V3, Quaternion<f32>, V3)| Matrix4::<f32, L>::from_trs(t, q, s);
            "glam" |(t, q, s): (Vec3, Quat, Vec3)| Mat4::from_scale_rotation_translation(s, q, t);
        }
        "debug: a particle" some(|r| [r.vector::<3>(), r.vector(), r.vector()]) => {
            ours |[place, velocity, magnet]: [V3; 3]| {
                let pull = (magnet - place).normalize().unwrap();
                let velocity = (velocity + (pull + velocity.cross(magnet)) * 0.01) * 0.99;
                (place + velocity * 0.01, velocity, velocity.length() + velocity.dot(pull))
            };
            "glam" |[place, velocity, magnet]: [Vec3; 3]| {
                let pull = (magnet - place).try_normalize().unwrap();
                let velocity = (velocity + (pull + velocity.cross(magnet)) * 0.01) * 0.99;
                (place + velocity * 0.01, velocity, velocity.length() + velocity.dot(pull))
            };
        }
        "debug: a bone" some(|r| (r.trs(), [r.rotation(), r.rotation()], [r.vector::<3>(), r.vector(), r.scale()])) => {
            ours<L> |(parent, [p, q], [a, b, scale]): (Matrix4<f32, L>, [Quaternion<f32>; 2], [V3; 3])| {
                let world = parent * Matrix4::from_trs(a.lerp(b, 0.3), p.slerp(q, 0.3), scale);
                (world, world.transform_point(b), p * a)
            };
            "glam" |(parent, [p, q], [a, b, scale]): (Mat4, [Quat; 2], [Vec3; 3])| {
                let world = parent * Mat4::from_scale_rotation_translation(scale, p.slerp(q, 0.3), a.lerp(b, 0.3));
                (world, world.transform_point3(b), p * a)
            };
        }
    }
}
