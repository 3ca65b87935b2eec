//! The forms of poses that name their frames.

use laymat::frames::Pose;
use laymat::{Quaternion, Rigid, Vector3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{ALL, READABLE, from_json};

laymat::frame!(World = "world"; Body = "body"; Eye = "eye");

fn pose() -> Pose<f32, World, Body> {
    let cycle = Quaternion::from_xyzw(1.0, 1.0, 1.0, 1.0).unwrap();
    Pose::new(Rigid::new(cycle, Vector3::new(1.0, 2.0, 3.0)))
}

/// Puts the parts of [`pose`] in place of `$POSE`.
fn expand(json: &str) -> String {
    let parts = r#""rotation": [[0, 0, 1], [1, 0, 0], [0, 1, 0]], "translation": [1, 2, 3]"#;
    json.replace("$POSE", parts)
}

#[rustfmt::skip]
const GOOD_POSES: &[&str] = &[
    r#"{"to": "world", "from": "body", $POSE}"#,
    r#"{$POSE, "from": "body"}"#,
    r#"{$POSE}"#,
    r#"[[0, 0, 1, 1], [1, 0, 0, 2], [0, 1, 0, 3]]"#,
    r#""0 0 1 1; 1 0 0 2; 0 1 0 3""#,
    r#"{"to": "world", "rows": 3, "cols": 4, "data": [0, 0, 1, 1, 1, 0, 0, 2, 0, 1, 0, 3]}"#,
    r#"{"to": "world", "position": [1, 2, 3], "orientation": {"x": 0.5, "y": 0.5, "z": 0.5, "w": 0.5}}"#,
];

#[rustfmt::skip]
const BAD_POSES: &[(&str, &str)] = &[
    (r#"{"to": "body", "from": "world", $POSE}"#, r#"`to` is "body", where a pose to "world" from "body""#),
    (r#"{$POSE, "from": "world"}"#, "holds the inverse"),
    (r#"{"to": "world", "from": "eye", $POSE}"#, r#"`from` is "eye", where a pose to "world" from "body""#),
    (r#"{"to": "body", "from": "body", $POSE}"#, r#"`to` is "body""#),
    (r#"{"to": "eye", "rows": 3, "cols": 4, "data": [0, 0, 1, 1, 1, 0, 0, 2, 0, 1, 0, 3]}"#, r#"`to` is "eye""#),
    (r#"{"too": "body", $POSE}"#, r#"unknown key "too""#),
];

/// With the right names, and with them swapped.
const LISTED_POSES: [&str; 2] = [
    r#"{"to": "world", "from": "body", "rotation": [0.5, 0.5, 0.5, 0.5], "translation": [1, 2, 3]}"#,
    r#"{"to": "body", "from": "world", "rotation": [0.5, 0.5, 0.5, 0.5], "translation": [1, 2, 3]}"#,
];

#[track_caller]
fn assert_refused<V: DeserializeOwned + std::fmt::Debug>(documents: &[(&str, &str)]) {
    for (json, phrase) in documents {
        crate::assert_refused(from_json::<V>(&expand(json)), phrase);
    }
}

#[test]
fn the_names_beside_a_listed_quaternion_are_checked() {
    type Typed = Pose<f32, World, Body>;
    #[derive(Debug, Deserialize)]
    struct Field(#[serde(with = "laymat::with::pose_xyzw")] Typed);
    #[derive(Debug, Deserialize)]
    struct Flattened {
        #[serde(flatten, with = "laymat::with::pose_wxyz")]
        pose: Typed,
    }
    let [right, swapped] = LISTED_POSES;
    assert_eq!(from_json::<Field>(right).unwrap().0, pose());
    assert_eq!(from_json::<Flattened>(right).unwrap().pose, pose());
    assert_refused::<Field>(&[(swapped, "holds the inverse")]);
    assert_refused::<Flattened>(&[(swapped, "holds the inverse")]);
}

#[test]
fn a_pose_loads_as_a_rigid_does_unless_it_names_other_frames() {
    let pose = pose();
    for format in READABLE {
        for json in GOOD_POSES {
            assert_eq!(format.load_json(&expand(json)), Ok(pose), "{format:?} {json}");
        }
    }
    assert_refused::<Pose<f32, World, Body>>(BAD_POSES);
    assert_refused::<Pose<f32, World, Body>>(&[(
        r#"{"to": "world", "to": "world", $POSE}"#,
        "duplicate",
    )]);
    for format in ALL {
        assert!(format.load::<Pose<f32, World, Body>>(format.save(&pose.inverse())).is_err());
    }
    let xml =
        r#"<T to="body"><rows>3</rows><cols>4</cols><data>1 0 0 0 0 1 0 0 0 0 1 0</data></T>"#;
    let error = quick_xml::de::from_str::<Pose<f32, World, Body>>(xml).unwrap_err();
    assert!(error.to_string().contains("holds the inverse"), "{error}");
    let within_one_frame = r#"{"to": "eye", "from": "eye", "xyz": [1, 0, 0]}"#;
    assert_eq!(
        from_json(within_one_frame),
        Ok(Pose::<f32, Eye, Eye>::new(Rigid::from_translation(Vector3::X)))
    );
}

#[test]
fn a_typed_pose_takes_the_attributes_of_a_rigid() {
    #[derive(Deserialize)]
    struct Open3d {
        #[serde(with = "laymat::with::flat_column_major")]
        extrinsic: Pose<f32, World, Body>,
    }
    let json = r#"{"extrinsic": [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 2, 3, 1]}"#;
    assert_eq!(serde_json::from_str::<Open3d>(json).unwrap().extrinsic, pose());

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Others {
        #[serde(with = "laymat::with::pose_wxyz")]
        listed: Pose<f32, World, Body>,
        #[serde(with = "laymat::with::opencv")]
        matrix: Pose<f32, World, Body>,
    }
    let others = Others { listed: pose(), matrix: pose() };
    let (text, bytes) = (serde_json::to_string(&others).unwrap(), postcard::to_stdvec(&others));
    assert_eq!(from_json(&text).as_ref(), Ok(&others));
    assert_eq!(postcard::from_bytes(&bytes.unwrap()), Ok(others));
    let inverse = text.replace(r#""rows""#, r#""to": "body", "rows""#);
    assert_refused::<Others>(&[(&inverse, "holds the inverse")]);
}

#[cfg(feature = "schemars")]
#[test]
fn the_schemas_check_the_names() {
    use crate::schema::validator;

    let plain = validator(schemars::SchemaGenerator::subschema_for::<Pose<f32, World, Body>>);
    let listed = validator(laymat::with::pose_xyzw::schema::<Pose<f32, World, Body>>);
    let document = |json| serde_json::from_str(&expand(json)).unwrap();
    GOOD_POSES.iter().for_each(|json| assert!(plain.is_valid(&document(json)), "{json}"));
    BAD_POSES.iter().for_each(|(json, _)| assert!(!plain.is_valid(&document(json)), "{json}"));
    assert_eq!(LISTED_POSES.map(|json| listed.is_valid(&document(json))), [true, false]);
}
