//! The files in `golden/` are the first version of the format. They must never change.

use laymat::column_major::*;
use serde::{Deserialize, Serialize};

use crate::cameras::projections;
use crate::formats::Format;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    matrix: Matrix<f64, 2, 3>,
    unusual: Vector4<f32>,
    integers: Vector2<u64>,
    quaternion: Quaternion<f32>,
    viewport: Viewport<f32>,
    projections: [Projection<f32>; 6],
    aimed: Camera<f32>,
    posed: Camera<f32>,
}

fn everything() -> Everything {
    let quaternion = Quaternion::from_xyzw(0.5, -0.5, 0.5, 0.5).unwrap();
    let eye = Vector3::new(1.0, 2.0, 3.0);
    let projections = projections();
    let convention = Convention::VULKAN.with_axes(Axes::OpenCv).with_depth(Depth::OneToZero);
    let rotation = Matrix3::from_rows([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
    Everything {
        matrix: Matrix::from_rows([[1.0, 0.1, 5.0], [0.0, -2.5, 7.0]]),
        unusual: Vector4::new(0.1, -0.0, f32::INFINITY, f32::NEG_INFINITY),
        integers: Vector2::new(7, u64::MAX),
        quaternion,
        viewport: Viewport::new(0.0, 0.0, 640.0, 480.0),
        projections,
        aimed: Camera::new(
            LookAt::new(eye, Vector3::zeros(), Vector3::unit(1)),
            projections[1],
            Convention::WEBGPU,
        )
        .unwrap(),
        posed: Camera::from_pose(
            Rigid::from_parts(&rotation, eye).unwrap(),
            projections[1],
            convention,
        )
        .unwrap(),
    }
}

#[track_caller]
fn assert_pinned(format: Format, golden: &[u8]) {
    assert_eq!(format.load(golden), Ok(everything()));
    let saved = format.save(&everything());
    assert!(
        saved.trim_ascii_end() == golden.trim_ascii_end(),
        "{}",
        String::from_utf8_lossy(&saved)
    );
}

#[test]
fn the_first_version_is_written_and_read() {
    assert_pinned(Format::Json, include_bytes!("golden/v1.json"));
    assert_pinned(Format::Toml, include_bytes!("golden/v1.toml"));
    assert_pinned(Format::Yaml, include_bytes!("golden/v1.yaml"));
    assert_pinned(Format::Ron, include_bytes!("golden/v1.ron"));
    assert_pinned(Format::Postcard, include_bytes!("golden/v1.postcard"));
}
