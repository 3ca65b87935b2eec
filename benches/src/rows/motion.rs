//! Rotations, rigid motions and the camera, in `f32`, against each peer's nearest operation.

use std::hint::black_box;

use glam::{Affine3, Affine3A, Mat4, Quat, Vec3, Vec3A};
use laymat::{
    Camera, ColumnMajor, Convention, LookAt, Projection, Quaternion, Rigid, Vector3, Viewport,
};
use {nalgebra as na, ultraviolet as uv};

use crate::input::{Random, array, some, vector};
use crate::{Contender, Row};

const TOLERANCE: f64 = 1e-5;

/// A rotation as `x, y, z, w`, and a translation or a vector to rotate.
#[derive(Clone, Copy)]
struct Motion([f32; 4], [f32; 3]);

impl Motion {
    fn random(r: &mut Random) -> Self {
        let unit = r.vector::<4>().normalize().unwrap();
        Self(array(&unit), array(&r.vector()))
    }

    fn ours(self) -> Quaternion<f32> {
        let [x, y, z, w] = self.0;
        Quaternion::from_xyzw(x, y, z, w).unwrap()
    }

    fn glam(self) -> Quat {
        Quat::from_array(self.0)
    }

    fn nalgebra(self) -> na::UnitQuaternion<f32> {
        na::Unit::new_normalize(self.0.into())
    }

    fn ultraviolet(self) -> uv::Rotor3 {
        uv::Rotor3::from_quaternion_array(self.0)
    }
}

pub fn quaternion_product() -> Row {
    let s = some(|r| [Motion::random(r), Motion::random(r)]);
    let ours = Contender::each("laymat", &s, |m| m.map(Motion::ours), |&[a, b]| a * b);
    let peers = vec![
        Contender::each("glam", &s, |m| m.map(Motion::glam), |&[a, b]| a * b),
        Contender::each("nalgebra", &s, |m| m.map(Motion::nalgebra), |&[a, b]| a * b),
        Contender::each("ultraviolet", &s, |m| m.map(Motion::ultraviolet), |&[a, b]| a * b),
    ];
    Row::new(TOLERANCE, vec![ours], peers)
}

pub fn quaternion_rotation() -> Row {
    let s = some(Motion::random);
    let ours = Contender::each("laymat", &s, |m| (m.ours(), Vector3::from(m.1)), |&(q, v)| q * v);
    let peers = vec![
        Contender::each("glam", &s, |m| (m.glam(), Vec3::from(m.1)), |&(q, v)| q * v),
        Contender::each("glam Vec3A", &s, |m| (m.glam(), Vec3A::from(m.1)), |&(q, v)| q * v),
        Contender::each(
            "nalgebra",
            &s,
            |m| (m.nalgebra(), na::Vector3::from(m.1)),
            |&(q, v)| q * v,
        ),
        Contender::each(
            "ultraviolet",
            &s,
            |m| (m.ultraviolet(), uv::Vec3::from(m.1)),
            |&(q, v)| q * v,
        ),
    ];
    Row::new(TOLERANCE, vec![ours], peers)
}

/// A row in which every library's rigid type does `operation` to an array of its values.
macro_rules! rigid_row {
    ($count:literal, $operation:expr, $ultraviolet:expr) => {{
        let s = some(|r| [(); $count].map(|()| Motion::random(r)));
        let ours = |m: Motion| Rigid::new(m.ours(), m.1.into());
        let packed = |m: Motion| Affine3::from_rotation_translation(m.glam(), m.1.into());
        let padded = |m: Motion| Affine3A::from_rotation_translation(m.glam(), m.1.into());
        let isometry = |m: Motion| na::Isometry3::from_parts(m.1.into(), m.nalgebra());
        let matrix = |m: Motion| na::IsometryMatrix3::from_parts(m.1.into(), m.nalgebra().into());
        let ultraviolet = |m: Motion| uv::Isometry3::new(m.1.into(), m.ultraviolet());
        let peers = vec![
            Contender::each("glam", &s, |m| m.map(packed), $operation),
            Contender::each("glam Affine3A", &s, |m| m.map(padded), $operation),
            Contender::each("nalgebra", &s, |m| m.map(isometry), $operation),
            Contender::each("nalgebra IsometryMatrix3", &s, |m| m.map(matrix), $operation),
            Contender::each("ultraviolet", &s, |m| m.map(ultraviolet), $ultraviolet),
        ];
        Row::new(TOLERANCE, vec![Contender::each("laymat", &s, |m| m.map(ours), $operation)], peers)
    }};
}

pub fn rigid_product() -> Row {
    rigid_row!(2, |&[a, b]| a * b, |&[a, b]| a * b)
}

pub fn rigid_inverse() -> Row {
    rigid_row!(1, |[a]| a.inverse(), |[a]| a.inversed())
}

/// No peer has a camera. They get its view and projection as one matrix, and the viewport as a
/// ready scale and offset, and they check nothing.
pub fn project() -> Row {
    let look_at = LookAt::new(Vector3::new(3.0, 2.0, 5.0), Vector3::zeros(), Vector3::unit(1));
    let lens = Projection::Perspective { fov_y: 1.0_f32, aspect: 1.5, near: 0.1, far: Some(100.0) };
    let camera = black_box(Camera::new(look_at, lens, Convention::OPENGL).unwrap());
    let viewport = black_box(Viewport::from_size(1200.0, 800.0));
    let columns = camera.view_projection::<ColumnMajor>().to_columns();
    let (scale, offset) = black_box(([600.0, 400.0, 0.5], [600.0, 400.0, 0.5]));

    let s = some(|r| r.vector::<3>());
    let ours =
        Contender::each("laymat", &s, vector, move |&p| camera.project(p, viewport).unwrap());
    let (glam, nalgebra, ultraviolet) =
        (Mat4::from_cols_array_2d(&columns), na::Matrix4::from(columns), uv::Mat4::from(columns));
    let peers = vec![
        Contender::each("glam", &s, vector, move |&p| {
            glam.project_point3(p) * Vec3::from(scale) + Vec3::from(offset)
        }),
        Contender::each("glam Vec3A", &s, vector, move |&p| {
            glam.project_point3a(p) * Vec3A::from(scale) + Vec3A::from(offset)
        }),
        Contender::each("nalgebra", &s, vector, move |p| {
            nalgebra.transform_point(p).coords.component_mul(&na::Vector3::from(scale))
                + na::Vector3::from(offset)
        }),
        Contender::each("ultraviolet", &s, vector, move |&p| {
            ultraviolet.transform_point3(p) * uv::Vec3::from(scale) + uv::Vec3::from(offset)
        }),
    ];
    Row::new(TOLERANCE, vec![ours], peers)
}
