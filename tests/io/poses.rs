//! The forms of quaternions and rigid motions. The schema is tested against the same documents.

use laymat::{ColumnMajor, Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor, Vector3, with};
use serde::{Deserialize, Serialize};

use crate::assert_refused;
use crate::formats::{Documents, READABLE, from_json, to_json};
use crate::support::{assert_within, check, eps, float, for_every_scalar, matrix, vector};

/// A quarter turn about z, and a step to (1, 2, 3).
pub const POSE: Documents = Documents {
    good: &[
        r#"{"translation": [1, 2, 3], "rotation": [[0, -1, 0], [1, 0, 0], [0, 0, 1]]}"#,
        r#"{"rotation": {"column_major": [0, 1, 0, -1, 0, 0, 0, 0, 1]}, "translation": {"x": 1, "y": 2, "z": 3}}"#,
        "[[0, -1, 0, 1], [1, 0, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]]",
        "[[0, -1, 0, 1], [1, 0, 0, 2], [0, 0, 1, 3]]",
        r#"{"rows": 3, "cols": 4, "dt": "d", "note": 0, "data": [0, -1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 3]}"#,
        r#"{"column_major": [0, 1, 0, -1, 0, 0, 0, 0, 1, 1, 2, 3]}"#,
        r#"{"column_major": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1]}"#,
        r#""0 -1 0 1; 1 0 0 2; 0 0 1 3""#,
        r#"{"position": [1, 2, 3], "orientation": [[0, -1, 0], [1, 0, 0], [0, 0, 1]]}"#,
        r#"{"rows": 3, "cols": 4, "order": "F", "data": [0, 1, 0, -1, 0, 0, 0, 0, 1, 1, 2, 3]}"#,
        r#"{"to": "map", "from": "base", "rotation": "0 -1 0; 1 0 0; 0 0 1", "translation": [1, 2, 3]}"#,
        r#"{"to": "map", "row_major": [0, -1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 3]}"#,
        r#"{"rotation": {"angle": 90, "axis": "z", "rows": 3, "cols": 3, "data": "0 -1 0 1 0 0 0 0 1"}, "translation": [1, 2, 3]}"#,
    ],
    bad: &[
        ("[0, -1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 3]", "12 numbers does not say its order"),
        (
            "[[0, 1, 0], [-1, 0, 0], [0, 0, 1], [1, 2, 3]]",
            "a 4x4 or 3x4 pose, found 4x3 (rows x columns), which is its",
        ),
        (r#"{"rotation": [0, 0, 0, 1], "translation": [1, 2, 3]}"#, "with::pose_xyzw"),
        (r#"{"position": [1, 2, 3], "orientation": [0, 0, 0, 1]}"#, "or `pose_wxyz`"),
        (r#"{"position": 1, "orientation": "1 0 0; 0 1 0; 0 0 1"}"#, "a vector of 3"),
        (r#"{"position": [1, "two", 3], "orientation": "1 0 0; 0 1 0; 0 0 1"}"#, "entry 2"),
        (r#"{"px": "left", "py": 2, "pz": 3, "qx": 0, "qy": 0, "qz": 0, "qw": 1}"#, "left"),
        (r#"{"px": 1, "py": 2, "pz": 3, "qx": 0, "qy": 0, "qz": 0}"#, "`qw`"),
        (r#"{"xyz": [1, 2, 3], "ypr": [0, 0, 0]}"#, r#"unknown key "ypr""#),
        (
            r#"{"translation": [1, 2, 3], "rpy": [0, 0, 0]}"#,
            "`translation` and `rpy` are two forms",
        ),
        ("{}", "an empty map"),
        (r#"{"rotation": [0, 0, 1], "translation": [1, 2, 3]}"#, "expected a 3x3 rotation"),
        (r#"{"rotation": {"x": 0, "y": 0, "z": 1}, "translation": [1, 2, 3]}"#, "`w`"),
        (
            r#"{"rotation": "1 0 0; 0 1 0; 0 0 1", "translation": [1, 2, 3], "scale": 2}"#,
            r#"unknown key "scale""#,
        ),
        (
            r#"{"rows": 3, "cols": 4, "data": [0, -1, 0, 1, 1, 0, 0, 2, 0, 0, 1, 3], "translation": [1, 2, 3]}"#,
            "two forms",
        ),
        ("true", "`{rotation, translation}`"),
    ],
};

pub const QUATERNION: Documents = Documents {
    good: &[r#"{"w": 0.5, "x": 0.5, "y": -0.5, "z": "0.5"}"#],
    bad: &[
        ("[0, 0, 0, 1]", "`#[serde(with = \"laymat::with::xyzw\")]` or `wxyz`"),
        (r#"{"x": 0, "y": 0, "z": 0}"#, "`w`"),
        (
            r#"{"i": 0, "y": 0, "z": 0, "w": 1}"#,
            r#"unknown key "i", expected one of `x`, `y`, `z`, `w`"#,
        ),
        (r#""0 0 0 1""#, "the keys `x`, `y`, `z`, `w`"),
    ],
};

/// A quarter turn about x and then one about z, which take x to y, y to z and z to x, and a step to
/// (1, 2, 3).
pub const CYCLE: Documents = Documents {
    good: &[
        r#"{"position": {"x": 1, "y": 2, "z": 3}, "orientation": {"x": 0.5, "y": 0.5, "z": 0.5, "w": 0.5}}"#,
        r#"{"qw": 0.5, "px": 1, "py": 2, "pz": 3, "qx": 0.5, "qy": 0.5, "qz": 0.5}"#,
        r#"{"xyz": [1, 2, 3], "rpy": "1.5707963267948966 0 1.5707963267948966"}"#,
        r#"{"xyz": [1, 2, 3], "rpy_degrees": [90, 0, 90]}"#,
        r#"{"xyz": [1, 2, 3], "rpy_degrees": [-270, 36000000, 450]}"#,
        r#"{"x": 1, "y": 2, "z": 3, "roll": 1.5707963267948966, "pitch": 0, "yaw": "1.5707963267948966"}"#,
        r#"{"rotation": {"axis": [1, 1, 1], "degrees": 120}, "translation": [1, 2, 3]}"#,
        r#"{"orientation": {"angle": -2.0943951023931957, "axis": "-2 -2 -2"}, "position": [1, 2, 3]}"#,
    ],
    bad: &[
        (r#"{"xyz": [1, 2, 3], "rpy": [0, 0, 90]}"#, "write `{xyz, rpy_degrees}`"),
        (r#"{"rpy": [-6.4, 0, 0]}"#, "-6.4 radians is more than a turn"),
        (r#"{"x": 1, "pitch": 45}"#, "`{xyz, rpy_degrees}`"),
        (r#"{"rotation": {"axis": [0, 1, 0], "angle": 90}}"#, "write `degrees`"),
        (r#"{"rpy": [0, 0, 1], "rpy_degrees": [0, 0, 1]}"#, "two forms"),
        (r#"{"rotation": {"axis": [0, 1, 0], "angle": 1, "degrees": 1}}"#, "two forms"),
        (r#"{"rotation": {"axis": [0, 1, 0], "degrees": 1, "w": 1}}"#, "two forms"),
        (r#"{"rotation": {"axis": [0, 1, 0]}}"#, "`degrees`"),
        (r#"{"rotation": {"degrees": 90}}"#, "`axis`"),
        (r#"{"rotation": {"axis": [0, 1, 0], "degree": 90}}"#, r#"unknown key "degree""#),
        (r#"{"x": 0, "y": 0, "z": 0, "w": 1}"#, r#"unknown key "w""#),
        (r#"{"x": 1, "y": 2, "z": 3, "rpy": [0, 0, 1]}"#, "two forms"),
        (r#"{"to": "world", "from": "body"}"#, "an empty map"),
    ],
};

fn a_pose_loads_from_every_form<T: Real>() {
    let rows =
        [[0.0, -1.0, 0.0, 1.0], [1.0, 0.0, 0.0, 2.0], [0.0, 0.0, 1.0, 3.0], [0.0, 0.0, 0.0, 1.0]];
    let expected = matrix::<T, 4, 4, RowMajor>(rows);
    let load = |json| Matrix4::<T, RowMajor>::from(serde_json::from_str::<Rigid<T>>(json).unwrap());
    POSE.good.iter().for_each(|json| assert_eq!(load(json), expected, "{json}"));
    // Four digits are within the tolerance, and are snapped to a rotation.
    let turned =
        r#"{"rotation": {"x": 0, "y": 0, "z": 0.7072, "w": 0.7072}, "translation": [1, 2, 3]}"#;
    assert_within!(load(turned), expected, 16.0 * eps::<T>());
}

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
    let expected = matrix::<T, 3, 3, ColumnMajor>([[0., 0., 1.], [1., 0., 0.], [0., 1., 0.]]);
    for json in CYCLE.good {
        let pose: Rigid<T> = serde_json::from_str(json).unwrap();
        assert_within!(pose.rotation::<ColumnMajor>(), expected, 8.0 * eps::<T>());
        assert_eq!(pose.translation(), vector([1.0, 2.0, 3.0]), "{json}");
    }
}

fn products_and_inverses_come_back_with_their_bits<T: Real>() {
    let step = Quaternion::<T>::from_axis_angle(vector([1.0, 2.0, 3.0]), T::one()).unwrap();
    let (mut turn, mut pose) = (step, Rigid::from(step));
    for _ in 0..200 {
        // Squaring would double any drift.
        (turn, pose) =
            ((turn * turn).inverse() * step, (pose * pose).inverse() * Rigid::from(step));
        let saved = (turn, pose.inverse().with_translation(vector([0.1, 0.2, 0.3])));
        assert_eq!(serde_json::from_str(&to_json(&saved)).ok(), Some(saved));
        assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&saved).unwrap()), Ok(saved));
    }
}

for_every_scalar!(
    a_pose_loads_from_every_form,
    rotations_load_as_people_type_them,
    a_quaternion_or_angles_give_the_rotation,
    products_and_inverses_come_back_with_their_bits
);

#[test]
fn every_format_gives_the_same_verdicts() {
    QUATERNION.assert_good(&READABLE, Quaternion::<f32>::from_xyzw(0.5, -0.5, 0.5, 0.5).unwrap());
    QUATERNION.assert_bad::<Quaternion<f32>>(&READABLE);
    POSE.assert_good(&READABLE, from_json::<Rigid<f32>>(POSE.good[0]).unwrap());
    POSE.assert_bad::<Rigid<f32>>(&READABLE);
    CYCLE.assert_bad::<Rigid<f32>>(&READABLE);
}

#[test]
fn a_missing_part_is_the_identity() {
    let moved = Rigid::from_translation(Vector3::new(1.0_f32, 2.0, 0.0));
    for json in [
        r#"{"translation": [1, 2, 0]}"#,
        r#"{"position": [1, 2, 0]}"#,
        r#"{"xyz": [1, 2, 0]}"#,
        r#"{"x": 1, "y": 2}"#,
        r#"{"px": 1, "py": 2, "pz": 0}"#,
    ] {
        assert_eq!(from_json(json), Ok(moved), "{json}");
    }
    // A quarter turn about y takes z to x.
    for json in [r#"{"rotation": {"axis": [0, 1, 0], "degrees": 90}}"#, r#"{"pitch": 1.5707964}"#] {
        let turned: Rigid<f32> = from_json(json).unwrap();
        assert_within!(turned.transform_point(Vector3::Z), Vector3::<f32>::X, 4.0 * eps::<f32>());
    }
    assert_eq!(from_json(r#"{"diagonal": [1, 1, 1, 1]}"#), Ok(Rigid::<f32>::identity()));
    assert!(from_json::<Rigid<f32>>(r#"{"rpy": [6.3, -6.3, 0]}"#).is_ok());
}

#[test]
fn a_misspelt_part_is_refused_also_under_flatten() {
    #[derive(Debug, Deserialize)]
    struct Sensor {
        name: String,
        #[serde(flatten)]
        pose: Rigid<f32>,
    }
    let load = |keys| from_json::<Sensor>(&format!(r#"{{"name": "lidar", {keys}}}"#));
    let sensor = load(r#""x": 1, "y": 0, "z": 0, "roll": 0, "pitch": 0, "yaw": 0"#).unwrap();
    assert_eq!((&*sensor.name, sensor.pose), ("lidar", Rigid::from_translation(Vector3::X)));
    assert_refused(
        load(r#""translation": [1, 2, 3], "rotaton": "1 0 0; 0 1 0; 0 0 1""#),
        r#"unknown key "rotaton"; a pose is usually `{rotation, translation}` or `{xyz, rpy}` at"#,
    );
}

#[test]
fn a_listed_pose_needs_both_parts_and_drops_no_scale() {
    #[derive(Debug, Deserialize)]
    struct Node {
        #[serde(flatten, with = "with::pose_xyzw")]
        pose: Rigid<f32>,
    }
    let load =
        |keys| from_json::<Node>(&format!(r#"{{"mesh": 0, "rotation": [0, 0, 0, 1]{keys}}}"#));
    assert_refused(load(""), "missing field `translation`");
    let unscaled = load(r#", "translation": [1, 0, 0], "scale": [1, 0.99999994, 1.0000001]"#);
    assert_eq!(unscaled.unwrap().pose, Rigid::from_translation(Vector3::X));
    assert_refused(load(r#", "translation": [1, 0, 0], "scale": [1, 2, 1]"#), "load a `Trs`");
}

#[test]
fn what_no_schema_can_see_is_refused_too() {
    let pose = from_json::<Rigid<f32>>;
    assert_refused(pose(r#"{"diagonal": [2, 2, 2, 1]}"#), "it scales or shears");
    assert_refused(
        pose(r#"{"rotation": {"diagonal": [1, 1, -1]}, "translation": [0, 0, 0]}"#),
        "mirrors",
    );
    assert_refused(pose(r#""1 0 0 0; 0 1 0 0; 0 0 1 0; 1 2 3 1""#), "its transpose is a pose");
    assert_refused(
        from_json::<Quaternion<f32>>(r#"{"x": 1, "y": 2, "z": 3, "w": 4}"#),
        "within 0.01 of 1",
    );
    assert_refused(pose(r#"{"rotation": [0, 0.1, 0]}"#), "from_rotation_vector");
    assert_refused(pose(r#"{"rotation": "1 0 0; 0 1 0; 0 0 NaN"}"#), "NaN or an infinity");
    assert_refused(pose(r#"{"rpy_degrees": [0, 0, "inf"]}"#), "NaN or an infinity");
    assert!(pose(r#"{"rotation": {"axis": [0, 0, 0], "degrees": 90}}"#).is_err());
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
