//! CBOR and MessagePack: what they show of a wrong shape, and their forms under `flatten` and tags,
//! where serde calls them human-readable. And serde_yaml, which has its own form for enums.

use std::fmt::Display;

use laymat::row_major::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::assert_refused;
use crate::cameras::projections;

#[cfg(feature = "fixed")]
type Number = fixed::types::I16F16;
#[cfg(not(feature = "fixed"))]
type Number = f32;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Scene {
        /// Rows of two, whose steps would overflow if they were taken for whole numbers.
        matrix: Matrix2<Number>,
        vector: Vector2<Number>,
        #[serde(with = "laymat::with::xyzw")]
        turn: Quaternion<Number>,
        cameras: Box<[Camera<Number>; 2]>,
        axes: Axes,
        node: Trs<Number>,
        planar: Rigid2<Number>,
    },
    Camera(Box<Camera<Number>>),
    Node(Trs<Number>),
    Planar(Rigid2<Number>),
    Flat {
        #[serde(flatten)]
        node: Trs<Number>,
    },
}

fn values() -> [Tagged; 5] {
    let matrix = Matrix::from_rows([[1.5, -200.0], [0.1, 0.0]]).map(<Number as laymat::Real>::lit);
    let look_at = LookAt::new(Vector3::unit(2), Vector3::zeros(), Vector3::unit(1));
    let aimed = Camera::new(look_at, projections()[0], Convention::VULKAN).unwrap();
    let posed = Camera::from_pose(aimed.pose(), projections()[3], Convention::OPENCV).unwrap();
    let (turn, cameras) = (Quaternion::identity(), Box::new([aimed, posed]));
    let (vector, axes) = (matrix.row(0), Axes::OpenCv);
    let planar = Rigid2::new(vector.x, vector);
    let node = Trs { scale: vector.extend(vector.x), ..Rigid::from(planar).into() };
    let scene = Tagged::Scene { matrix, vector, turn, cameras, axes, node, planar };
    [
        scene,
        Tagged::Planar(planar),
        Tagged::Camera(Box::new(aimed)),
        Tagged::Node(node),
        Tagged::Flat { node },
    ]
}

#[test]
fn what_is_saved_loads_from_serdes_buffer() {
    for value in values() {
        let mut cbor = Vec::new();
        ciborium::into_writer(&value, &mut cbor).unwrap();
        assert_eq!(ciborium::from_reader::<Tagged, _>(&cbor[..]).unwrap(), value);
        let named = rmp_serde::to_vec_named(&value).unwrap();
        assert_eq!(rmp_serde::from_slice::<Tagged>(&named).unwrap(), value);
    }
    // This writer leaves out the keys, and makes a list of each struct.
    for value in &values()[..2] {
        let unnamed = rmp_serde::to_vec(value).unwrap();
        assert_eq!(&rmp_serde::from_slice::<Tagged>(&unnamed).unwrap(), value);
    }
}

fn from_cbor<V: DeserializeOwned>(value: &serde_json::Value) -> Result<V, impl Display> {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    ciborium::from_reader(&cbor[..])
}

#[test]
fn a_tuple_of_another_length_is_refused() {
    assert_eq!(from_cbor(&json!([1.0, 2.0, 3.0])).ok(), Some(Vector3::new(1.0_f32, 2.0, 3.0)));
    assert_refused(from_cbor::<Vector3<f32>>(&json!([1.0, 2.0, 3.0, 4.0])), "a longer list");
    assert_refused(from_cbor::<Vector3<f32>>(&json!([1.0, 2.0])), "a tuple of 3");
    for rows in [json!([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]), json!([[1.0, 2.0], [3.0, 4.0, 5.0]])]
    {
        assert_refused(from_cbor::<Matrix2<f32>>(&rows), "a longer list");
    }
    // Lists of no stated length end at 0xff, which must not be left for the next value.
    let unsized_rows = [0x9f, 0x9f, 1, 2, 0xff, 0x9f, 3, 4, 0xff, 0xff];
    let read = ciborium::from_reader::<Matrix2<i32>, _>(&unsized_rows[..]);
    assert_eq!(read.unwrap().to_rows(), [[1, 2], [3, 4]]);
}

#[test]
fn a_double_that_does_not_fit_f32_is_refused() {
    let huge = json!([1e39, 0.0, 0.0]);
    assert_refused(from_cbor::<Vector3<f32>>(&huge), "does not fit f32");
    let message_pack = rmp_serde::to_vec(&huge).unwrap();
    assert_refused(rmp_serde::from_slice::<Vector3<f32>>(&message_pack), "does not fit f32");
    let endless = Vector3::new(f32::INFINITY, 0.1, f32::MAX);
    assert_eq!(rmp_serde::from_slice(&rmp_serde::to_vec(&endless).unwrap()).ok(), Some(endless));
}

#[test]
fn the_compact_form_is_not_taken_from_a_text_file() {
    assert_refused(
        serde_json::from_str::<Vector2<Number>>("[[1, null], [2, null]]"),
        "null is not",
    );
    assert_refused(serde_json::from_str::<Convention>("[0, 1, true, true]"), "a convention's name");
}

#[test]
fn serde_yaml_reads_a_projection_as_a_map_and_as_its_own_tag() {
    let projection = projections::<f32>()[1];
    let map = "perspective: {fov_y: 0.75, aspect: 2, near: 0.5}";
    for yaml in [map, &serde_yaml::to_string(&projection).unwrap()] {
        assert_eq!(serde_yaml::from_str::<Projection<f32>>(yaml).unwrap(), projection, "{yaml}");
    }

    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Settings {
        View {
            #[serde(with = "serde_yaml::with::singleton_map_recursive")]
            lens: Projection<f32>,
        },
    }
    let yaml = serde_yaml::to_string(&Settings::View { lens: projection }).unwrap();
    let Settings::View { lens } = serde_yaml::from_str(&yaml).unwrap();
    assert_eq!(lens, projection);

    let load = serde_yaml::from_str::<Projection<f32>>;
    assert_refused(load(&format!("{map}\nfrustum: {{}}")), "one key");
}
