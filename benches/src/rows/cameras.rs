//! Views and projections. The peers check nothing, unless the row says so.

use std::hint::black_box;

use glam::camera::rh::{proj::opengl, view};
use glam::{DVec3, Mat4, Vec3, Vec3A};
use laymat::{Camera, ColumnMajor, Convention, LookAt, Matrix4, Projection, Vector3, Viewport};
use {nalgebra as na, ultraviolet as uv};

use crate::input::{Random, some};
use crate::row::rows;
use crate::{Contender, Row, Spec};

fn eye_target_up(r: &mut Random) -> [Vector3<f64>; 3] {
    [r.vector() * 8.0, r.vector(), r.vector() / 4.0 + Vector3::unit(1)]
}

pub fn rows() -> Vec<Spec> {
    let mut rows = rows! { within 1e-4;
        "lookAt, f32" some(eye_target_up) => {
            ours<L> |[eye, target, up]: [Vector3<f32>; 3]| Matrix4::<f32, L>::look_at(eye, target, up).unwrap();
            "glam" |[eye, target, up]: [Vec3; 3]| view::look_at_mat4(eye, target, up);
            "nalgebra" |[eye, target, up]: [na::Point3<f32>; 3]| na::Matrix4::look_at_rh(&eye, &target, &up.coords);
            "ultraviolet" |[eye, target, up]: [uv::Vec3; 3]| uv::Mat4::look_at(eye, target, up);
        }
        "lookAt, f64" some(eye_target_up) => {
            ours<L> |[eye, target, up]: [Vector3<f64>; 3]| Matrix4::<f64, L>::look_at(eye, target, up).unwrap();
            "glam" |[eye, target, up]: [DVec3; 3]| glam::dcamera::rh::view::look_at_mat4(eye, target, up);
            "nalgebra" |[eye, target, up]: [na::Point3<f64>; 3]| na::Matrix4::look_at_rh(&eye, &target, &up.coords);
            "ultraviolet" |[eye, target, up]: [uv::DVec3; 3]| uv::DMat4::look_at(eye, target, up);
        }
        "perspective matrix, f32" some(|r| r.scale::<3>().to_array()) => {
            ours<L> |[fov_y, aspect, near]: [f32; 3]| {
                let lens = Projection::Perspective { fov_y, aspect, near, far: Some(100.0) };
                Matrix4::<f32, L>::projection(lens, Convention::OPENGL).unwrap()
            };
            "glam" |[fov_y, aspect, near]: [f32; 3]| opengl::perspective(fov_y, aspect, near, 100.0);
            "nalgebra" |[fov_y, aspect, near]: [f32; 3]| na::Matrix4::new_perspective(aspect, fov_y, near, 100.0);
        }
        "orthographic matrix, f32" some(|r| r.scale::<3>().to_array()) => {
            ours<L> |[right, top, far]: [f32; 3]| {
                let lens = Projection::Orthographic { left: -top, right, bottom: -right, top, near: -top, far };
                Matrix4::<f32, L>::projection(lens, Convention::OPENGL).unwrap()
            };
            "glam" |[right, top, far]: [f32; 3]| opengl::orthographic(-top, right, -right, top, -top, far);
            "nalgebra" |[right, top, far]: [f32; 3]| na::Matrix4::new_orthographic(-top, right, -right, top, -top, far);
        }
    };
    rows.push(Spec::new("Camera::project, f32", project));
    rows
}

/// No peer has a camera. They get its view and projection as one matrix, and the viewport as a
/// ready scale and offset, and they test that w is positive.
fn project() -> Row {
    let look_at = LookAt::new(Vector3::new(3.0, 2.0, 5.0), Vector3::zeros(), Vector3::unit(1));
    let lens = Projection::Perspective { fov_y: 1.0_f32, aspect: 1.5, near: 0.1, far: Some(100.0) };
    let camera = black_box(Camera::new(look_at, lens, Convention::OPENGL).unwrap());
    let viewport = black_box(Viewport::from_size(1200.0, 800.0));
    let columns = camera.view_projection::<ColumnMajor>().to_columns();
    let (scale, offset) = black_box(([600.0, 400.0, 0.5], [600.0, 400.0, 0.5]));

    let points = some(|r| r.vector::<3>());
    let ours = Contender::each("laymat", &points, move |&p| camera.project(p, viewport).unwrap());
    let (glam, nalgebra) = (Mat4::from_cols_array_2d(&columns), na::Matrix4::from(columns));
    let peers = vec![
        Contender::each("glam", &points, move |p: &Vec3| {
            let clip = glam * p.extend(1.0);
            assert!(clip.w > 0.0);
            Vec3::from(Vec3A::from_vec4(clip) / clip.w * Vec3A::from(scale) + Vec3A::from(offset))
        }),
        Contender::each("nalgebra", &points, move |p: &na::Vector3<f32>| {
            let clip = nalgebra * p.push(1.0);
            assert!(clip.w > 0.0);
            (clip.xyz() / clip.w).component_mul(&na::Vector3::from(scale))
                + na::Vector3::from(offset)
        }),
    ];
    Row::new(1e-5, vec![ours], peers)
}
