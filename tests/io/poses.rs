//! Rotations as people type them, the other forms of a pose, and snapshots.

use laymat::{ColumnMajor, Matrix3, Quaternion, Real, Rigid, RowMajor, Vector3, with};
use serde::{Deserialize, Serialize};

use crate::assert_refused;
use crate::formats::{assert_round_trips, from_json};
use crate::support::{assert_within, check, eps, float, for_every_scalar, matrix, vector};

fn rotations_load_as_people_type_them<T: Real>() {
    check(100, |source| {
        let exact = Quaternion::from_rotation_vector(source.vector::<f64, 3>(3.0)).unwrap();
        let rotation = Matrix3::<f64, RowMajor>::from(exact);
        let typed = format!(r#"{{"rotation": "{rotation:.3}", "translation": [0, 0, 0]}}"#);
        let pose: Rigid<T> = serde_json::from_str(&typed.replace('\n', "")).unwrap();
        assert_within!(pose.rotation::<RowMajor>(), rotation, 1.5e-3);

        let [x, y, z, w] = exact.to_xyzw();
        let typed = format!(r#"{{"x": {x:.2}, "y": {y:.2}, "z": {z:.2}, "w": {w:.2}}}"#);
        let turn: Quaternion<T> = serde_json::from_str(&typed).unwrap();
        let length = turn.to_xyzw().map(|c| float(c).powi(2)).iter().sum::<f64>().sqrt();
        assert!((length - 1.0).abs() <= 16.0 * eps::<T>(), "{typed}");
    });
}

fn a_quaternion_or_angles_give_the_rotation<T: Real>() {
    // A quarter turn about x and then one about z take x to y, y to z, and z to x.
    let expected = matrix::<T, 3, 3, ColumnMajor>([[0., 0., 1.], [1., 0., 0.], [0., 1., 0.]]);
    for json in [
        r#"{"position": {"x": 1, "y": 2, "z": 3}, "orientation": {"x": 0.5, "y": 0.5, "z": 0.5, "w": 0.5}}"#,
        r#"{"qw": 0.5, "px": 1, "py": 2, "pz": 3, "qx": 0.5, "qy": 0.5, "qz": 0.5}"#,
        r#"{"xyz": [1, 2, 3], "rpy": "1.5707963267948966 0 1.5707963267948966"}"#,
    ] {
        let pose: Rigid<T> = serde_json::from_str(json).unwrap();
        assert_within!(pose.rotation::<ColumnMajor>(), expected, 4.0 * eps::<T>());
        assert_eq!(pose.translation(), vector([1.0, 2.0, 3.0]), "{json}");
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
struct Snapshot<T: Real> {
    #[serde(with = "with::exact")]
    turn: Quaternion<T>,
    #[serde(with = "with::exact::option")]
    pose: Option<Rigid<T>>,
}

/// Squaring doubles the drift, so this passes through every size of it up to the limit.
fn snapshots<T: Real>() -> impl Iterator<Item = Snapshot<T>> {
    let turn = Quaternion::from_axis_angle(vector([1.0, 2.0, 3.0]), T::one()).unwrap();
    let first = (turn, Rigid::new(turn, vector([0.001, 0.0, 0.0])));
    std::iter::successors(Some(first), |&(turn, pose)| Some((turn * turn, pose * pose)))
        .map(|(turn, pose)| Snapshot { turn, pose: Some(pose) })
}

fn a_snapshot_keeps_its_bits<T: Real>() {
    for snapshot in snapshots::<T>().take(11) {
        let bytes = postcard::to_stdvec(&snapshot).unwrap();
        assert_eq!(postcard::from_bytes(&bytes).as_ref(), Ok(&snapshot));
        let json = serde_json::to_string(&snapshot).unwrap();
        assert_eq!(serde_json::from_str::<Snapshot<T>>(&json).unwrap(), snapshot);
    }
}

for_every_scalar!(
    rotations_load_as_people_type_them,
    a_quaternion_or_angles_give_the_rotation,
    a_snapshot_keeps_its_bits
);

#[test]
fn a_snapshot_that_the_default_would_snap_survives_every_format() {
    let drifted = snapshots::<f32>().nth(12).unwrap();
    assert_round_trips(&drifted);
    let by_default: (Quaternion<f32>, Option<Rigid<f32>>) =
        postcard::from_bytes(&postcard::to_stdvec(&drifted).unwrap()).unwrap();
    assert!(by_default.0 != drifted.turn && by_default.1 != drifted.pose);
}

#[test]
fn a_snapshot_that_is_no_rotation_is_neither_saved_nor_loaded() {
    let Snapshot { turn, pose } = snapshots::<f32>().nth(21).unwrap();
    for lost in [Snapshot { turn, pose: None }, Snapshot { turn: Quaternion::identity(), pose }] {
        assert_refused(serde_json::to_string(&lost), "call `renormalize`");
    }
    let load = from_json::<Snapshot<f32>>;
    assert_refused(load(r#"{"turn": {"x": 0, "y": 0, "z": 0, "w": 1.1}}"#), "this one's is 1.1;");
    assert_refused(load(r#"{"pose": {"diagonal": [1, 1, -1, 1]}}"#), "it mirrors");
}

#[test]
fn a_refused_pose_is_told_its_cause_its_drift_and_the_remedy() {
    for (rows, cause) in [
        // 2·0.71² - 1 is 0.0082.
        (
            "0.71 -0.71 0 0; 0.71 0.71 0 0; 0 0 1 0",
            "of 0.0082 where 0.0025 is allowed; write three",
        ),
        (
            "0 1 0 0; 1 0 0 0; 0 0 1 0",
            "it mirrors, as its determinant is negative (its drift is 0)",
        ),
        ("1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 0", "its last row is `0 0 0 0`, not `0 0 0 1`"),
    ] {
        let refusal = from_json::<Rigid<f32>>(&format!("\"{rows}\""));
        assert_refused(refusal.clone(), cause);
        assert_refused(refusal, "`nearest_rotation`");
    }
}

#[test]
fn an_attribute_says_where_the_w_of_a_pose_is() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Both {
        #[serde(with = "with::pose_xyzw")]
        last: Rigid<f32>,
        #[serde(with = "with::pose_wxyz::option")]
        first: Option<Rigid<f32>>,
    }
    let half_turn = |axis: [f32; 3]| {
        let turn = Quaternion::from_xyzw(axis[0], axis[1], axis[2], 0.0).unwrap();
        Rigid::new(turn, Vector3::new(1.0, 2.0, 3.0))
    };
    let both = Both { last: half_turn([0.0, 1.0, 0.0]), first: Some(half_turn([1.0, 0.0, 0.0])) };
    let pose = r#"{"rotation":[0.0,1.0,0.0,0.0],"translation":[1.0,2.0,3.0]}"#;
    let json = format!(r#"{{"last":{pose},"first":{pose}}}"#);
    assert_eq!(serde_json::to_string(&both).unwrap(), json);
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&both).unwrap()).as_ref(), Ok(&both));
    let as_in_ros = json.replace("rotation", "orientation").replace("translation", "position");
    assert_eq!(
        [from_json(&json), from_json(&as_in_ros)].map(|b| b.as_ref() == Ok(&both)),
        [true; 2]
    );
    assert_refused(from_json::<Both>(&json.replace("translation", "position")), "two forms");
    assert_refused(from_json::<Both>(&json.replace("2.0", "\"inf\"")), "NaN or an infinity");
}

#[test]
fn a_urdf_origin_loads_from_its_attributes() {
    let origin: Rigid<f32> = quick_xml::de::from_str(r#"<origin xyz="1 2 3"/>"#).unwrap();
    assert_eq!(origin, Rigid::from_translation(Vector3::new(1.0, 2.0, 3.0)));
}
