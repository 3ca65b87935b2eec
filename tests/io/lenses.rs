//! The file forms of lenses, typed poses and twists. The files in `golden/` must never change.

use laymat::frames::{Offset, Point, Pose};
use laymat::vision::{Distortion, Lens};
use laymat::{Matrix3, Quaternion, Real, Rigid, RowMajor, Twist, text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{Format, assert_round_trips, from_json};

use crate::support::*;

laymat::frame!(World = "world"; Body = "body");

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

/// JSON for some documents of a type, in which `$K` and `$4` stand for values.
fn expand(json: &str) -> String {
    json.replace("$K", "[[500, 0, 320.5], [0, 510, 240], [0, 0, 1]]")
        .replace("$FISHEYE", r#""k1": -0.25, "k2": 0.125, "k3": 0.0078125, "k4": -0.00390625"#)
        .replace("$F", r#""fx": 500, "fy": 510, "cx": 320.5, "cy": 240"#)
        .replace("$NAMED", r#""k1": -0.25, "k2": 0.125, "p1": 0.0078125, "p2": -0.00390625"#)
        .replace("$4", "-0.25, 0.125, 0.0078125, -0.00390625")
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
    (r#"{"matrix": $K, "distortion": {"fisheye": [$4]}, "name": "left"}"#, 4, true),
    (r#"{"K": $K, "distortion": [$4, 0], "error": 0.3}"#, 5, false),
    (r#"{"K": $K, "dist_coeff": [$4, 0], "camera_model": "Pinhole"}"#, 5, false),
    (r#"{"K": $K, "distCoef": [$4, 0]}"#, 5, false),
    (r#"{"intrinsics": $K, "distortion_coef": [$4, 0]}"#, 5, false),
    (r#"{"intrinsics": {"rows": 3, "cols": 3, "data": [500, 0, 320.5, 0, 510, 240, 0, 0, 1]}, "D": [$4, 0]}"#, 5, false),
    (r#"{"camera_matrix": [500, 0, 320.5, 0, 510, 240, 0, 0, 1], "D": [$4, 0]}"#, 5, false),
    (r#"{"camera_matrix": [500, 0, 0, 0, 510, 0, 320.5, 240, 1], "D": [$4, 0]}"#, 5, false),
    // The numbers by name.
    (r#"{$F, "w": 640, "h": 480}"#, 0, false),
    (r#"{$F, $NAMED, "frames": [{"k1": 1}]}"#, 4, false),
    (r#"{$F, $NAMED, "k3": 0, "k4": 0, "s1": 0, "is_fisheye": false}"#, 5, false),
    (r#"{$F, $NAMED, "k3": 0, "k4": 0.5, "k5": 0.25, "k6": 0.0625}"#, 8, false),
    (r#"{"fl_x": 500, "fl_y": 510, "cx": 321, "cy": 240.5, $NAMED, "camera_model": "OPENCV"}"#, 4, false),
    (r#"{$F, $FISHEYE, "camera_model": "OPENCV_FISHEYE"}"#, 4, true),
    (r#"{$F, $FISHEYE, "p1": 0, "p2": 0, "is_fisheye": true}"#, 4, true),
    // Other keys that tell the model, and the same keys with other meanings.
    (r#"{"K": $K, "dist_coeffs": [$4, 0], "model": "fisheye"}"#, 4, true),
    (r#"{"K": $K, "dist_coeffs": [$4, 0], "distortion_type": "equidistant"}"#, 4, true),
    (r#"{"K": $K, "dist_coeffs": [$4, 0], "is_fisheye": true}"#, 4, true),
    (r#"{"K": $K, "dist_coeffs": [$4], "lensType": "Fisheye"}"#, 4, true),
    (r#"{"K": $K, "D": [$4, 0], "model": "C920", "name": "fisheye", "p1": $K, "fx": [1, 2], "roi": [9, 9, 600, 400]}"#, 5, false),
    // ROS's binning and region.
    (r#"{"K": $K, "D": [$4, 0], "binning_x": 0, "binning_y": 1, "roi": {"x_offset": 0, "do_rectify": false}}"#, 5, false),
    (r#"{"roi": {"x_offset": 100, "y_offset": 40, "width": 64}, "K": [1000, 0, 741, 0, 2040, 1000, 0, 0, 1], "D": [$4, 0], "binning_x": 2, "binning_y": 4}"#, 5, false),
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
    (r#"{"K": $K, "distortion": [$4]}"#, "could be of either model"),
    (r#"{"K": [500, 510, 320.5, 240]}"#, "`intrinsics`"),
    (r#"{$F, $FISHEYE}"#, "could be of either model"),
    (r#"{"fx": 500, "cx": 320.5, "cy": 240}"#, "missing field `fy`"),
    (r#"{$F, "xi": 0.9}"#, r#"unknown key "xi""#),
];

/// What only the loader can tell, since it lies in the numbers or between keys.
#[rustfmt::skip]
const IMPOSSIBLE_LENSES: &[(&str, &str)] = &[
    (r#"{"K": [[500, 0, 0], [0, 510, 0], [320, 240, 1]]}"#, "not a camera matrix"),
    (r#"{"K": [500, 0, 320, 0, 510, 0, 0, 240, 1]}"#, "not a camera matrix"),
    (r#"{"K": $K, "D": [$4, 0.1], "model": "fisheye"}"#, "a fisheye has 4 coefficients"),
    (r#"{"K": $K, "D": [$4, 0], "model": "KannalaBrandt8"}"#, r#"unknown model "KannalaBrandt8""#),
    (r#"{"K": $K, "D": [$4, 0], "distortion_type": "other"}"#, "unknown distortion_type"),
    (r#"{"K": $K, "D": [$4, 0], "fisheye": "maybe"}"#, "unknown fisheye"),
    (r#"{"K": $K, "D": [$4, 0], "binning_x": -2}"#, "in `binning_x`"),
    (r#"{"K": $K, "D": [$4], "distortion_model": "radtan", "xi": 0.9}"#, "omnidirectional"),
    (r#"{"K": $K, "D": [$4, 0], "xi": {"rows": 1, "cols": 1, "data": [0.9]}}"#, "omnidirectional"),
    (r#"{$F, $NAMED, "k3": {"rows": 1, "cols": 1, "data": [0.1]}}"#, r#""k3" is not zero"#),
    (r#"{$F, $NAMED, "k4": 0.5}"#, r#""k4" is not zero"#),
    (r#"{$F, $NAMED, "s1": 0.5}"#, r#""s1" is not zero"#),
    (r#"{$F, $NAMED, "k3": "none"}"#, r#""k3" is not zero"#),
    (r#"{$F, $FISHEYE, "camera_model": "OPENCV"}"#, r#""k4" is not zero"#),
    (r#"{$F, $NAMED, "camera_model": "OPENCV_FISHEYE"}"#, r#""p1" is not zero"#),
    (r#"{$F, $NAMED, "fl_x": 500}"#, "two forms"),
    (r#"{"K": $K, "D": [$4, $4, $4]}"#, "thin prism"),
    (r#"{"K": $K, "D": [$4], "distortion_model": "none"}"#, "not zero"),
    (r#"{"K": $K, "D": [$4], "distortion_model": "radtan", "fisheye": true}"#, "different models"),
    (r#"{"K": $K, "D": "-0,25 0,1 0,01 0,02", "fisheye": false}"#, "may be decimal"),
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
        for format in [Format::Json, Format::Toml, Format::Yaml] {
            let loaded = format.load_json(&expand(json));
            assert_eq!(loaded, Ok(lens::<f32>(count, is_fisheye)), "{format:?}: {json}");
        }
    }
    assert_refused::<Lens<f32>>(BAD_LENSES);
    assert_refused::<Lens<f32>>(IMPOSSIBLE_LENSES);
    assert_refused::<Twist<f32>>(&[
        ("[1, 2, 3, 4, 5, 6]", "which half"),
        ("[[1, 2, 3], [4, 5, 6]]", "which half"),
    ]);
}

#[test]
fn a_flattened_lens_does_not_lose_its_distortion() {
    #[derive(Debug, Deserialize)]
    struct Flattened {
        #[serde(rename = "distCoeffs")]
        _taken: Option<Vec<f32>>,
        #[serde(flatten)]
        lens: Lens<f32>,
    }
    let load = |json: &str| from_json::<Flattened>(&expand(json)).map(|outer| outer.lens);
    for &(json, count, is_fisheye) in GOOD_LENSES {
        if count > 0 && !json.contains("distCoeffs") {
            assert_eq!(load(json), Ok(lens(count, is_fisheye)), "{json}");
        }
    }
    for key in ["dist", "lensDistortion", "kc", "k1", "the_left_camera_of_the_rig_has_this_dist"] {
        assert!(
            load(&format!(r#"{{"matrix": $K, "{key}": [$4, 0]}}"#))
                .unwrap_err()
                .contains("unknown key")
        );
    }
    assert_refused::<Flattened>(&[
        (r#"{"K": $K, "distCoeffs": [$4, 0]}"#, "the outer struct may have taken"),
        (r#"{"camera_matrix": $K, "coeffs": [$4, 0]}"#, "the outer struct may have taken"),
        (r#"{"intrinsic_matrix": $K}"#, "the outer struct may have taken"),
        (r#"{$F}"#, "the outer struct may have taken"),
    ]);
    for json in [
        r#"{"matrix": $K, "exposures": [1, 2]}"#,
        r#"{"intrinsic_matrix": [500, 0, 0, 0, 510, 0, 320.5, 240, 1], "exposures": [1, 2]}"#,
        r#"{"K": $K, "distortion_model": "none", "distance": 1}"#,
    ] {
        assert_eq!(load(json), Ok(lens(0, false)), "{json}");
    }
}

#[test]
fn a_lens_and_a_pose_share_a_flattened_map() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Placed {
        #[serde(flatten)]
        lens: Lens<f32>,
        #[serde(flatten)]
        pose: Rigid<f32>,
    }
    let placed = Placed { lens: lens(5, false), pose: Rigid::from_translation(vector([1.0; 3])) };
    assert_eq!(from_json(&serde_json::to_string(&placed).unwrap()), Ok(placed));
}

#[test]
fn a_tilted_lens_is_written_and_read_back() {
    let mut list = [0.0; 14];
    (list[0], list[12], list[13]) = (-0.1, 0.01, -0.02);
    let k: Matrix3<f32, RowMajor> = lens(0, false).matrix();
    let tilted = Lens::new(&k, Distortion::from_opencv(&list).unwrap()).unwrap();
    assert_round_trips(&tilted);
    assert_eq!(from_json(&expand(&format!(r#"{{"K": $K, "D": {list:?}}}"#))), Ok(tilted));
    for written in [tilted, lens(0, false), lens(4, true)] {
        let xml = quick_xml::se::to_string(&written).unwrap();
        assert_eq!(quick_xml::de::from_str::<Lens<f32>>(&xml).unwrap(), written, "{xml}");
    }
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

    let written = serde_json::to_value(everything::<f32>()).unwrap();
    let written = |key: &str| written[key].to_string();
    verdicts(schemars::schema_for!([Lens<f32>; 5]), [(&*written("lenses"), true)].into_iter());
    verdicts(
        schemars::schema_for!(Twist<f32>),
        [(&*written("twist"), true), ("[1]", false)].into_iter(),
    );
    verdicts(schemars::schema_for!(Point<f32, World>), [(&*written("point"), true)].into_iter());
}
