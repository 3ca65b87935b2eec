//! The forms of a `Trs`. The schemas are tested against the same documents.

use laymat::Real;
use laymat::row_major::*;
use serde::Deserialize;

use crate::assert_refused;
use crate::buffered::{Flattened, Untagged};
use crate::formats::{Documents, Format, READABLE, assert_round_trips, from_json, to_json};
use crate::poses::{CYCLE, POSE};
use crate::support::beside_glam::rotation;
use crate::support::{assert_within, check, eps, for_every_scalar, matrix};

/// The documents below double, make a quarter turn about z, and step to (1, 2, 3).
const ROWS: [[f64; 4]; 4] =
    [[0.0, -2.0, 0.0, 1.0], [2.0, 0.0, 0.0, 2.0], [0.0, 0.0, 2.0, 3.0], [0.0, 0.0, 0.0, 1.0]];

pub const TRS: Documents = Documents {
    good: &[
        r#"{"translation": [1, 2, 3], "rotation": {"axis": [0, 0, 1], "degrees": 90}, "scale": 2}"#,
        r#"{"scale": [2, 2, 2], "rotation": [[0, -1, 0], [1, 0, 0], [0, 0, 1]], "translation": "1 2 3"}"#,
        r#"{"position": [1, 2, 3], "orientation": {"x": 0, "y": 0, "z": 0.7071, "w": 0.7071}, "scale": "2"}"#,
        r#"{"xyz": [1, 2, 3], "rpy_degrees": [0, 0, 90], "scale": {"x": 2, "y": 2, "z": 2}}"#,
        r#"{"translation": [1, 2, 3], "rotation": {"axis": [0, 0, 1], "degrees": -90}, "scale": [-2, -2, 2]}"#,
        "[[0, -2, 0, 1], [2, 0, 0, 2], [0, 0, 2, 3]]",
        r#"{"column_major": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]}"#,
    ],
    bad: &[
        (r#"{"scale": [1, 2]}"#, "one number or a vector of 3"),
        (r#"{"scale": true}"#, "in `scale`"),
        (r#"{"scael": 2}"#, r#"unknown key "scael""#),
        (r#"{"rotation": [0, 0, 0, 1]}"#, "with::pose_xyzw"),
        (r#"{"rotation": {"axis": [0, 0, 1], "angle": 90}}"#, "write `degrees`"),
        (r#"{"diagonal": [1, 1, 1, 1], "scale": 2}"#, "two forms"),
    ],
};

/// For `pose_xyzw`.
pub const NODES: Documents = Documents {
    good: &[
        r#"{"name": "arm", "scale": [2, 2, 2], "rotation": [0, 0, 0.7071, 0.7071], "translation": [1, 2, 3]}"#,
        r#"{"children": [1], "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1], "extras": {}}"#,
    ],
    bad: &[
        (
            r#"{"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "scale": 2}"#,
            "two forms",
        ),
        (
            r#"{"translation": [1, 2, 3], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}"#,
            "`matrix` and `translation` are two forms",
        ),
        (r#"{"matrix": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]}"#, "a flat list"),
    ],
};

fn every_form_loads<T: Real>() {
    for json in TRS.good {
        let loaded = Matrix4::from(serde_json::from_str::<Trs<T>>(json).unwrap());
        assert_within!(loaded, matrix::<T, 4, 4, RowMajor>(ROWS), 16.0 * eps::<T>());
    }
}

fn it_comes_back_with_its_bits<T: Real>() {
    check(100, |source| {
        let turn = rotation::<T>(source) * rotation::<T>(source);
        let trs = Trs::new(source.vector(100.0), turn, source.vector(9.0));
        assert_eq!(serde_json::from_str(&to_json(&trs)).ok(), Some(trs));
        assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&trs).unwrap()), Ok(trs));
    });
}

for_every_scalar!(every_form_loads, it_comes_back_with_its_bits);

#[test]
fn every_format_gives_the_same_verdicts() {
    TRS.assert_bad::<Trs<f32>>(&READABLE);
    for json in TRS.good {
        let expected: Trs<f32> = from_json(json).unwrap();
        READABLE.iter().for_each(|format| assert_eq!(format.load_json(json), Ok(expected)));
        assert_eq!(from_json(json), Ok(Untagged::On(expected)));
        assert_round_trips(&expected);
        assert_eq!(from_json(&to_json(&expected)), Ok(Flattened { inner: expected }));
    }
}

#[test]
fn every_form_of_a_rigid_loads_with_a_scale_of_one() {
    for json in POSE.good.iter().chain(CYCLE.good) {
        let rigid = Matrix4::from(from_json::<Rigid<f32>>(json).unwrap());
        let trs = Matrix4::from(from_json::<Trs<f32>>(json).unwrap());
        assert_within!(trs, rigid, 8.0 * eps::<f32>());
    }
}

#[test]
fn a_missing_part_is_the_identity() {
    assert_eq!(from_json("{}"), Ok(Trs::<f32>::identity()));
    let hidden = Trs { scale: Vector3::ZERO, ..Trs::<f32>::identity() };
    assert_eq!(from_json(r#"{"scale": 0}"#), Ok(hidden));
    assert_refused(from_json::<Flattened<Trs<f32>>>(r#"{"scael": 0}"#), "unknown key");
}

#[test]
fn what_no_schema_can_see_is_refused_too() {
    let load = from_json::<Trs<f32>>;
    assert_refused(load(r#""1 1 0 0; 0 1 0 0; 0 0 1 0""#), &Error::NotTrs.to_string());
    assert_refused(load(r#"{"rotation": {"diagonal": [2, 2, 2]}}"#), "it scales or shears");
    assert_refused(load(r#"{"scale": "inf"}"#), "NaN or an infinity");
    let with_data = r#"{"rows": 3, "cols": 4, "data": "1 0 0 0 0 1 0 0 0 0 1 0", "scale": 2}"#;
    assert_refused(load(with_data), "two forms");
}

#[test]
fn a_gltf_node_loads_with_its_scale() {
    #[derive(Debug, Deserialize)]
    struct Whole(#[serde(with = "laymat::with::pose_xyzw")] Trs<f32>);
    #[derive(Debug, Deserialize)]
    struct Node {
        #[serde(flatten, with = "laymat::with::pose_xyzw")]
        local: Trs<f32>,
    }
    for json in NODES.good {
        let whole = from_json::<Whole>(json).unwrap().0;
        assert_eq!(from_json::<Node>(json).unwrap().local, whole);
        assert_within!(Matrix4::from(whole), Matrix4::from_rows(ROWS), 16.0 * eps::<f32>());
    }
    NODES.assert_bad::<Whole>(&[Format::Json]);
    NODES.assert_bad::<Node>(&[Format::Json]);
    assert_eq!(from_json::<Node>(r#"{"mesh": 0}"#).unwrap().local, Trs::identity());
}

#[test]
fn a_flattened_pose_does_not_take_a_matrix_for_the_identity() {
    #[derive(Debug, Deserialize)]
    struct Placed<P> {
        #[serde(flatten)]
        pose: P,
    }
    fn load<P: serde::de::DeserializeOwned>(json: &str) -> serde_json::Result<P> {
        serde_json::from_str(json).map(|placed: Placed<P>| placed.pose)
    }

    let whole = r#"{"matrix": [[1, 0, 0, 5], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]}"#;
    assert_refused(load::<Trs<f64>>(whole), "leaves `matrix` to a `Lens`");
    let turned = r#"{"matrix": [[0, -1, 0], [1, 0, 0], [0, 0, 1]], "translation": [1, 2, 3]}"#;
    assert_refused(load::<Rigid<f64>>(turned), "leaves `matrix` to a `Lens`");
}
