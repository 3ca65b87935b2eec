//! One step of a rigid body: a force at a point, the gyroscopic torque, and the new pose.

use glam::{Mat3, Mat3A, Quat, Vec3, Vec3A};
use laymat::{Matrix3, Quaternion, Vector3};
use nalgebra as na;

use crate::Spec;
use crate::input::{Random, Source, some};
use crate::row::rows;

const DT: f32 = 1.0 / 60.0;

/// The attitude; the inertia; the place, velocity, spin, force and where on the body it acts.
type Body<Rotation, Inertia, Vector> = (Rotation, Inertia, [Vector; 5]);

fn body(r: &mut Random) -> Body<Quaternion<f64>, Source<3, 3>, Vector3<f64>> {
    (r.rotation(), Source::from_diagonal(r.scale()), [(); 5].map(|()| r.vector()))
}

/// glam's step, for its packed types and for its padded ones.
macro_rules! in_glam {
    ($matrix:ident, $body:expr) => {{
        let (q, inertia, [place, velocity, spin, force, arm]) = $body;
        let turn = $matrix::from_quat(q);
        let inertia = turn * inertia * turn.transpose();
        let torque = (q * arm).cross(force) - spin.cross(inertia * spin);
        let spin = spin + inertia.try_inverse().unwrap() * torque * DT;
        let velocity = velocity + force * DT;
        let q = (Quat::from_scaled_axis((spin * DT).to_array().into()) * q).normalize();
        (q, [place + velocity * DT, velocity, spin])
    }};
}

pub fn rows() -> Vec<Spec> {
    rows! { within 1e-4;
        "rigid-body step, f32" [1.2] some(body) => {
            ours<L> |(q, inertia, [place, velocity, spin, force, arm]): Body<Quaternion<f32>, Matrix3<f32, L>, Vector3<f32>>| {
                let turn = Matrix3::from(q);
                let inertia = turn * inertia * turn.transpose();
                let torque = (q * arm).cross(force) - spin.cross(inertia * spin);
                let spin = spin + inertia.inverse().unwrap() * torque * DT;
                let velocity = velocity + force * DT;
                let q = Quaternion::from_rotation_vector(spin * DT).unwrap() * q;
                (q, [place + velocity * DT, velocity, spin])
            };
            "glam" |body: Body<Quat, Mat3, Vec3>| in_glam!(Mat3, body);
            "glam Vec3A" |body: Body<Quat, Mat3A, Vec3A>| in_glam!(Mat3A, body);
            "nalgebra" |(q, inertia, [place, velocity, spin, force, arm]): Body<na::UnitQuaternion<f32>, na::Matrix3<f32>, na::Vector3<f32>>| {
                let turn = q.to_rotation_matrix().into_inner();
                let inertia = turn * inertia * turn.transpose();
                let torque = (q * arm).cross(&force) - spin.cross(&(inertia * spin));
                let spin = spin + inertia.try_inverse().unwrap() * torque * DT;
                let velocity = velocity + force * DT;
                let q = na::Unit::new_normalize(*(na::UnitQuaternion::from_scaled_axis(spin * DT) * q));
                (q, [place + velocity * DT, velocity, spin])
            };
        }
    }
}
