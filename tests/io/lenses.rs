//! The file forms of lenses, typed poses and twists. The files in `golden/` must never change.

use laymat::frames::{Offset, Point, Pose};
use laymat::vision::{Distortion, Lens};
use laymat::{Matrix3, Quaternion, Real, Rigid, RowMajor, Twist, Vector3, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{ALL, Format, READABLE, from_json};

use crate::support::*;

laymat::frame!(World = "world"; Body = "body"; Eye = "eye");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
struct Everything<T: Real> {
    twist: Twist<T>,
    point: Point<T, World>,
    offset: Offset<T, Body>,
    pose: Pose<T, World, Body>,
    no_distortion: Distortion<T>,
    lenses: [Lens<T>; 5],
}

const COEFFICIENTS: [f64; 8] = [-0.25, 0.125, 0.0078125, -0.00390625, 0.0, 0.5, 0.25, 0.0625];

fn lens<T: Real>(count: usize, is_fisheye: bool) -> Lens<T> {
    let all @ [k1, k2, k3, k4, ..] = COEFFICIENTS.map(T::lit);
    let distortion = match count {
        0 => Ok(Distortion::none()),
        _ if is_fisheye => Distortion::fisheye([k1, k2, k3, k4]),
        _ => Distortion::from_opencv(&all[..count]),
    };
    let k: Matrix3<T, RowMajor> =
        matrix([[500.0, 0.0, 320.5], [0.0, 510.0, 240.0], [0.0, 0.0, 1.0]]);
    Lens::new(&k, distortion.unwrap()).unwrap()
}

fn everything<T: Real>() -> Everything<T> {
    let [v, w] = [[1.0, 2.0, 3.0], [0.5, -0.25, 0.0]].map(vector::<T, 3>);
    let cycle = Quaternion::from_xyzw(T::one(), T::one(), T::one(), T::one()).unwrap();
    Everything {
        twist: Twist::new(v, w),
        point: Point::new(v),
        offset: Offset::new(w),
        pose: Pose::new(Rigid::new(cycle, v)),
        no_distortion: Distortion::none(),
        lenses: [lens(0, false), lens(4, false), lens(5, false), lens(8, false), lens(4, true)],
    }
}

#[test]
fn the_first_version_is_written_and_read() {
    let goldens: [(Format, &[u8]); 5] = [
        (Format::Json, include_bytes!("golden/v2.json")),
        (Format::Toml, include_bytes!("golden/v2.toml")),
        (Format::Yaml, include_bytes!("golden/v2.yaml")),
        (Format::Ron, include_bytes!("golden/v2.ron")),
        (Format::Postcard, include_bytes!("golden/v2.postcard")),
    ];
    for (format, golden) in goldens {
        let saved = format.save(&everything::<f32>());
        assert!(
            saved.trim_ascii_end() == golden.trim_ascii_end(),
            "{}",
            String::from_utf8_lossy(&saved)
        );
        assert_eq!(format.load(golden), Ok(everything::<f32>()));
    }
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_loads_the_same_text_and_keeps_its_bits() {
    type Fixed = fixed::types::I16F16;
    let saved = serde_json::to_vec(&everything::<f32>()).unwrap();
    assert_eq!(serde_json::from_slice(&saved).ok(), Some(everything::<Fixed>()));
    let saved = postcard::to_stdvec(&everything::<Fixed>()).unwrap();
    assert_eq!(postcard::from_bytes(&saved), Ok(everything::<Fixed>()));
}

#[test]
fn what_a_compact_format_wrote_loads_from_serdes_buffer() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Rig { rig: Everything<f32> },
    }
    let (value, mut cbor) = (Tagged::Rig { rig: everything() }, Vec::new());
    ciborium::into_writer(&value, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Tagged, _>(&cbor[..]).unwrap(), value);
    assert_eq!(
        rmp_serde::from_slice::<Tagged>(&rmp_serde::to_vec(&value).unwrap()).unwrap(),
        value
    );
}

#[test]
fn whole_files_of_other_programs_load() {
    let ros = "image_width: 640\ncamera_name: left\n\
        camera_matrix: {rows: 3, cols: 3, data: [500, 0, 320.5, 0, 510, 240, 0, 0, 1]}\n\
        distortion_model: rational_polynomial\n\
        distortion_coefficients:\n  rows: 1\n  cols: 8\n  \
          data: [-0.25, 0.125, 0.0078125, -0.00390625, 0, 0.5, 0.25, 0.0625]\n\
        rectification_matrix: {rows: 3, cols: 3, data: [1, 0, 0, 0, 1, 0, 0, 0, 1]}\n";
    let kalibr = "T_cam_imu: [[0, 0, 1, 1], [1, 0, 0, 2], [0, 1, 0, 3], [0, 0, 0, 1]]\n\
        camera_model: pinhole\ndistortion_coeffs: [-0.25, 0.125, 0.0078125, -0.00390625]\n\
        distortion_model: equidistant\nintrinsics: [500, 510, 320.5, 240]\ncam_overlaps: [1]\n";
    let opencv = "%YAML:1.0\n---\nflags: 0\ncamera_matrix: !!opencv-matrix\n   rows: 3\n   cols: 3\n   \
        dt: d\n   data: [ 500., 0., 320.5, 0., 510., 240., 0., 0., 1. ]\n\
        distortion_coefficients: !!opencv-matrix\n   rows: 5\n   cols: 1\n   dt: d\n   \
        data: [ -0.25, 0.125, 0.0078125, -0.00390625, 0. ]\n";

    #[derive(Deserialize)]
    struct Flattened {
        #[serde(rename = "T_cam_imu")]
        pose: Option<Pose<f32, World, Body>>,
        #[serde(flatten)]
        lens: Lens<f32>,
    }
    for (file, expected) in
        [(ros, lens(8, false)), (kalibr, lens(4, true)), (opencv, lens(5, false))]
    {
        let yaml = text::opencv_yaml(file);
        assert_eq!(serde_saphyr::from_str::<Lens<f32>>(yaml).unwrap(), expected);
        let Flattened { pose, lens } = serde_saphyr::from_str(yaml).unwrap();
        assert_eq!((pose, lens), ((file == kalibr).then(|| everything().pose), expected));
    }

    let xml = r#"<opencv_storage><fisheye_model>1</fisheye_model><flags>0</flags>
        <camera_matrix type_id="opencv-matrix"><rows>3</rows><cols>3</cols><dt>d</dt>
          <data>500. 0. 320.5 0. 510. 240. 0. 0. 1.</data></camera_matrix>
        <distortion_coefficients type_id="opencv-matrix"><rows>4</rows><cols>1</cols><dt>d</dt>
          <data>-0.25 0.125 0.0078125 -0.00390625</data></distortion_coefficients></opencv_storage>"#;
    assert_eq!(quick_xml::de::from_str::<Lens<f32>>(xml).unwrap(), lens(4, true));
}

/// JSON for some documents of a type, in which `$K`, `$4` and `$POSE` stand for values.
fn expand(json: &str) -> String {
    json.replace("$K", "[[500, 0, 320.5], [0, 510, 240], [0, 0, 1]]")
        .replace("$4", "-0.25, 0.125, 0.0078125, -0.00390625")
        .replace(
            "$POSE",
            r#""rotation": [[0, 0, 1], [1, 0, 0], [0, 1, 0]], "translation": [1, 2, 3]"#,
        )
}

/// Each with the number of its coefficients, and whether it is a fisheye.
#[rustfmt::skip]
const GOOD_LENSES: &[(&str, usize, bool)] = &[
    (r#"{"matrix": $K}"#, 0, false),
    (r#"{"matrix": $K, "distortion": {"fisheye": [$4]}}"#, 4, true),
    (r#"{"camera_matrix": $K, "image_width": 640}"#, 0, false),
    (r#"{"intrinsics": [500, 510, 320.5, 240], "distortion_model": "none", "xyz": 1}"#, 0, false),
    (r#"{"cameraMatrix": $K, "distCoeffs": [[$4, 0]], "error": 0.3}"#, 5, false),
    (r#"{"camera_matrix": $K, "dist_coeffs": [$4, 0, 0.5, 0.25, 0.0625, 0, 0, 0, 0, 0, 0]}"#, 8, false),
    (r#"{"k": [500, 0, 320.5, 0, 510, 240, 0, 0, 1], "d": [$4, 0], "distortion_model": "equidistant"}"#, 4, true),
    (r#"{"width": 640, "intrinsic_matrix": [500, 0, 0, 0, 510, 0, 320.5, 240, 1]}"#, 0, false),
    (r#"{"K": $K, "D": [], "distortion_model": "plumb_bob"}"#, 0, false),
    (r#"{"matrix": $K, "distortions": [$4], "fisheye": false}"#, 4, false),
    (r#"{"matrix": $K, "D": [$4], "fisheye_model": true}"#, 4, true),
    (r#"{"K": $K, "D": "-0,25;0,125;0,0078125;-0,00390625", "fisheye": 1}"#, 4, true),
    (r#"{"K": $K, "D": "-0.25,0.125 0.0078125,-0.00390625", "fisheye": 1}"#, 4, true),
    (r#"{"K": $K, "D": [$4, 0], "k1": -0.25}"#, 5, false),
];

#[rustfmt::skip]
const BAD_LENSES: &[(&str, &str)] = &[
    (r#"{"camera_matrix": $K, "distortion_coefficients": [$4]}"#, "could be of either model"),
    (r#"{"camera_matrix": $K, "D": [$4], "distortion_model": "fov"}"#, r#"unknown distortion_model "fov""#),
    (r#"{"intrinsics": [0.9, 500, 510, 320, 240], "camera_model": "omni"}"#, r#"unknown camera_model "omni""#),
    (r#"{"intrinsics": [0.9, 500, 510, 320, 240]}"#, "[fx, fy, cx, cy]"),
    (r#"{"matrix": $K, "distortion": {"division": [0.1]}}"#, r#"unknown key "division""#),
    (r#"{"matrix": $K, "distortion": {"fisheye": [0.1]}}"#, "a fisheye has 4 coefficients, found 1"),
    (r#"{"matrix": $K, "distortion": {"radial_tangential": [$4, 0, 0]}}"#, "4, 5 or 8"),
    (r#"{"matrix": $K, "distortion": {"fisheye": [$4]}, "k3": 0.1}"#, r#"unknown key "k3""#),
    (r#"{"matrix": $K, "distorsion": {"fisheye": [$4]}}"#, r#"unknown key "distorsion""#),
    (r#"{"camera_matrix": $K, "kc": [$4, 0]}"#, r#"unknown key "kc""#),
    (r#"{"camera_matrix": $K, "distortion_model": "radtan"}"#, "missing field"),
    (r#"{"camera_matrix": $K, "K": $K}"#, "two forms"),
    (r#"{"D": [$4, 0]}"#, "missing field `matrix`"),
    (r#"{"K": $K, "D": [$4, $4, $4, $4]}"#, "14"),
];

/// What only the loader can tell, since it lies in the numbers or between keys.
#[rustfmt::skip]
const IMPOSSIBLE_LENSES: &[(&str, &str)] = &[
    (r#"{"K": [500, 0, 0, 0, 510, 0, 320, 240, 1]}"#, "not a camera matrix"),
    (r#"{"K": $K, "D": [$4, $4, $4]}"#, "thin prism"),
    (r#"{"K": $K, "D": [$4], "distortion_model": "none"}"#, "not zero"),
    (r#"{"K": $K, "D": [$4], "distortion_model": "radtan", "fisheye": true}"#, "different models"),
    (r#"{"K": $K, "D": "-0,25 0,1 0,01 0,02", "fisheye": false}"#, "may be decimal"),
];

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
    (r#"{"to": "body", "from": "world", $POSE}"#, r#"holds the inverse: a pose to "body" from "world""#),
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
        let error = from_json::<V>(&expand(json)).unwrap_err();
        assert!(error.contains(phrase), "{json}: {error}");
    }
}

#[test]
fn a_lens_loads_unless_its_model_is_unknown_or_in_doubt() {
    for &(json, count, is_fisheye) in GOOD_LENSES {
        assert_eq!(from_json(&expand(json)), Ok(lens::<f32>(count, is_fisheye)), "{json}");
    }
    assert_refused::<Lens<f32>>(BAD_LENSES);
    assert_refused::<Lens<f32>>(IMPOSSIBLE_LENSES);
    assert_refused::<Twist<f32>>(&[
        ("[1, 2, 3, 4, 5, 6]", "which half"),
        ("[[1, 2, 3], [4, 5, 6]]", "which half"),
    ]);
}

#[test]
fn a_flattened_lens_does_not_lose_a_distortion_under_a_common_other_name() {
    #[derive(Debug, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        lens: Lens<f32>,
    }
    let load = |key| from_json::<Flattened>(&expand(&format!(r#"{{"K": $K, "{key}": [$4, 0]}}"#)));
    for key in ["dist", "dist_coefs", "distortion_coefficient", "distorsion", "kc", "k1"] {
        assert!(load(key).unwrap_err().contains(&format!("unknown key {key:?}")), "{key}");
    }
    assert_eq!(load("exposures").unwrap().lens, lens(0, false));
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
    assert_eq!(from_json::<Field>(right).unwrap().0, everything().pose);
    assert_eq!(from_json::<Flattened>(right).unwrap().pose, everything().pose);
    assert_refused::<Field>(&[(swapped, "holds the inverse")]);
    assert_refused::<Flattened>(&[(swapped, "holds the inverse")]);
}

#[test]
fn a_pose_loads_as_a_rigid_does_unless_it_names_other_frames() {
    let pose = everything::<f32>().pose;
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
    assert_eq!(serde_json::from_str::<Open3d>(json).unwrap().extrinsic, everything().pose);

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Others {
        #[serde(with = "laymat::with::pose_wxyz")]
        listed: Pose<f32, World, Body>,
        #[serde(with = "laymat::with::opencv")]
        matrix: Pose<f32, World, Body>,
    }
    let others = Others { listed: everything().pose, matrix: everything().pose };
    let (text, bytes) = (serde_json::to_string(&others).unwrap(), postcard::to_stdvec(&others));
    assert_eq!(from_json(&text).as_ref(), Ok(&others));
    assert_eq!(postcard::from_bytes(&bytes.unwrap()), Ok(others));
    let inverse = text.replace(r#""rows""#, r#""to": "body", "rows""#);
    assert_refused::<Others>(&[(&inverse, "holds the inverse")]);

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Snapshot(#[serde(with = "laymat::with::exact")] Pose<f32, World, Body>);
    let step = Rigid::exp(everything().twist).unwrap();
    let drifted = Snapshot(Pose::new(std::iter::repeat_n(step, 500).product()));
    let saved = serde_json::to_string(&drifted).unwrap();
    assert_ne!(serde_json::from_str::<Pose<_, _, _>>(&saved).unwrap(), drifted.0);
    assert_eq!(serde_json::from_str::<Snapshot>(&saved).unwrap(), drifted);
}

#[cfg(feature = "schemars")]
#[test]
fn the_schemas_give_the_loaders_verdicts() {
    fn verdicts<'a>(schema: schemars::Schema, documents: impl Iterator<Item = (&'a str, bool)>) {
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:laymat:schema", schema.into()).unwrap();
        let index = compiler.compile("urn:laymat:schema", &mut schemas).unwrap();
        for (json, is_good) in documents {
            assert_eq!(
                schemas.validate(&serde_json::from_str(&expand(json)).unwrap(), index).is_ok(),
                is_good,
                "{json}"
            );
        }
    }
    let bad = |documents: &'static [(&str, &str)]| documents.iter().map(|&(json, _)| (json, false));
    let lenses = GOOD_LENSES.iter().map(|&(json, ..)| (json, true)).chain(bad(BAD_LENSES));
    verdicts(schemars::schema_for!(Lens<f32>), lenses);
    let poses = GOOD_POSES.iter().map(|&json| (json, true)).chain(bad(BAD_POSES));
    verdicts(schemars::schema_for!(Pose<f32, World, Body>), poses);
    let listed = laymat::with::pose_xyzw::schema::<Pose<f32, World, Body>>(
        &mut schemars::generate::SchemaSettings::default()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator(),
    );
    verdicts(listed, LISTED_POSES.into_iter().zip([true, false]));

    let written = serde_json::to_value(everything::<f32>()).unwrap();
    let written = |key: &str| written[key].to_string();
    verdicts(schemars::schema_for!([Lens<f32>; 5]), [(&*written("lenses"), true)].into_iter());
    verdicts(
        schemars::schema_for!(Twist<f32>),
        [(&*written("twist"), true), ("[1]", false)].into_iter(),
    );
    verdicts(schemars::schema_for!(Point<f32, World>), [(&*written("point"), true)].into_iter());
}
