//! The files in `golden/` hold what each version of the format wrote. They must never change.

use laymat::column_major::*;
use laymat::frames::Pose;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cameras::projections;
use crate::formats::{Format, from_json};
use crate::support::{assert_within, eps};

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
fn assert_pinned<V>(value: &V, format: Format, golden: &[u8])
where
    V: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    assert_eq!(format.load(golden).as_ref(), Ok(value));
    let saved = format.save(value);
    assert!(
        saved.trim_ascii_end() == golden.trim_ascii_end(),
        "{}",
        String::from_utf8_lossy(&saved)
    );
}

#[test]
fn the_first_version_is_written_and_read() {
    assert_pinned(&everything(), Format::Json, include_bytes!("golden/v1.json"));
    assert_pinned(&everything(), Format::Toml, include_bytes!("golden/v1.toml"));
    assert_pinned(&everything(), Format::Yaml, include_bytes!("golden/v1.yaml"));
    assert_pinned(&everything(), Format::Ron, include_bytes!("golden/v1.ron"));
    assert_pinned(&everything(), Format::Postcard, include_bytes!("golden/v1.postcard"));
}

#[test]
fn scenes_and_planar_poses_are_written_and_read() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Scene {
        node: Trs<f32>,
        #[serde(with = "laymat::with::pose_xyzw")]
        listed: Trs<f32>,
        planar: Rigid2<f32>,
    }
    let rotation = Quaternion::from_xyzw(0.5, -0.5, 0.5, 0.5).unwrap();
    let node = Trs::new(Vector3::new(1.0, 2.0, 3.0), rotation, Vector3::new(-2.0, 0.1, 4.0));
    let turn = Matrix2::from_rows([[0.6, -0.8], [0.8, 0.6]]);
    let planar = Rigid2::try_from(turn.to_homogeneous::<3>())
        .unwrap()
        .with_translation(Vector2::new(5.0, -7.0));
    let scene = Scene { node, listed: node, planar };
    assert_pinned(&scene, Format::Json, include_bytes!("golden/v3.json"));
    assert_pinned(&scene, Format::Toml, include_bytes!("golden/v3.toml"));
    assert_pinned(&scene, Format::Yaml, include_bytes!("golden/v3.yaml"));
    assert_pinned(&scene, Format::Ron, include_bytes!("golden/v3.ron"));
    assert_pinned(&scene, Format::Postcard, include_bytes!("golden/v3.postcard"));
}

laymat::frame!(World = "world"; Body = "body");

#[derive(Debug, PartialEq, Deserialize)]
struct Snapshot {
    turn: Quaternion<f32>,
    pose: Rigid<f32>,
    named: Option<Pose<f32, World, Body>>,
}

/// `golden/exact.*` were written by commit b5351f1, through its attribute `with::exact`. They hold a
/// rotation, and the same squared 13 times, which there drifted by a thousand times the rounding.
#[test]
fn a_snapshot_keeps_its_bits_or_else_gives_the_nearest_rotation() {
    #[derive(Deserialize)]
    struct File {
        value: [Snapshot; 2],
    }
    let json = include_bytes!("golden/exact.json");
    let loaded: [Snapshot; 2] = Format::Json.load(json).unwrap();
    for others in [
        Format::Toml.load(include_bytes!("golden/exact.toml")).unwrap(),
        Format::Yaml.load(include_bytes!("golden/exact.yaml")).unwrap(),
        Format::Ron.load(include_bytes!("golden/exact.ron")).unwrap(),
        Format::Postcard.load(include_bytes!("golden/exact.postcard")).unwrap(),
        ciborium::from_reader::<File, _>(&include_bytes!("golden/exact.cbor")[..]).unwrap().value,
        rmp_serde::from_slice::<File>(include_bytes!("golden/exact.msgpack")).unwrap().value,
    ] {
        assert_eq!(others, loaded);
    }

    let raw: serde_json::Value = serde_json::from_slice(json).unwrap();
    for (index, Snapshot { turn, pose, named }) in loaded.into_iter().enumerate() {
        let raw = &raw["value"][index];
        let xyzw: Vector4<f32> = from_json(&raw["turn"].to_string()).unwrap();
        let rows: Matrix3<f32> = from_json(&raw["pose"]["rotation"].to_string()).unwrap();
        let (turn, rotation) = (Vector4::from(turn.to_xyzw()), pose.rotation::<ColumnMajor>());
        assert_eq!([turn == xyzw, rotation == rows], [index == 0; 2]);
        assert_eq!(
            (named, pose.translation()),
            (Some(Pose::new(pose)), Vector3::new(1.0, 2.0, 3.0))
        );

        // The nearest rotation `R` to `M` is the one for which `RᵀM` is symmetric and near `I`.
        let rounding = 16.0 * eps::<f32>();
        let rest = rotation.transpose() * rows;
        assert_within!(rotation.transpose() * rotation, Matrix3::<f32>::identity(), rounding);
        assert_within!(rest, rest.transpose(), rounding);
        assert_within!(rest, Matrix3::<f32>::identity(), 2.5e-3);
        assert_within!(turn, xyzw / xyzw.length(), rounding);
    }
}
