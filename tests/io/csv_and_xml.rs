//! In the formats that have no lists, what is written loads, or writing it fails.

use laymat::row_major::*;
use laymat::with;
use serde::{Deserialize, Serialize};

use crate::assert_refused;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Cells {
    position: Vector3<f32>,
    single: Vector<f32, 1>,
    id: u32,
    matrix: Matrix2<f32>,
    #[serde(with = "with::flat_column_major")]
    pose: Rigid<f32>,
    #[serde(with = "with::wxyz")]
    turn: Quaternion<f32>,
}

fn cells() -> Cells {
    let turn = Quaternion::from_xyzw(1.0, 2.0, 3.0, 4.0).unwrap();
    let position = Vector3::new(0.1, -2.0, f32::INFINITY);
    let matrix = Matrix2::from_rows([[1.0, 2.5], [f32::MAX, 1e-45]]);
    let pose = Rigid::new(turn, Vector3::X);
    Cells { position, single: [5.0].into(), id: 7, matrix, pose, turn }
}

#[test]
fn a_matrix_is_one_cell_of_csv() {
    for has_headers in [false, true] {
        let mut writer = csv::WriterBuilder::new().has_headers(has_headers).from_writer(Vec::new());
        writer.serialize(cells()).unwrap();
        let file = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        assert!(file.contains("[0.1 -2 inf],[5],7,[[1 2.5] ["), "{file}");
        let mut reader =
            csv::ReaderBuilder::new().has_headers(has_headers).from_reader(file.as_bytes());
        assert_eq!(reader.deserialize::<Cells>().next().unwrap().unwrap(), cells());
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    assert_refused(writer.serialize((1, cells().pose)), "a `Rigid` is no cell of CSV");
}

#[test]
fn a_matrix_is_the_text_of_an_xml_element() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Robot {
        #[serde(rename = "@xyz")]
        attribute: Vector3<f32>,
        cells: Cells,
        pose: Rigid<f32>,
        turn: Quaternion<f32>,
        #[serde(with = "with::opencv")]
        opencv: Matrix2<f32>,
        convention: Convention,
        node: Trs<f32>,
        planar: Rigid2<f32>,
        twist: Twist<f32>,
    }
    let Cells { position: attribute, pose, turn, matrix: opencv, .. } = cells();
    let (node, planar) = (Trs::from(pose), Rigid2::new(0.5, Vector2::X));
    let (convention, twist) = (Convention::VULKAN, Twist::new(Vector3::X, Vector3::Y));
    let robot =
        Robot { attribute, cells: cells(), pose, turn, opencv, convention, node, planar, twist };
    let file = quick_xml::se::to_string(&robot).unwrap();
    assert!(file.contains("<translation>[1 0 0]</translation>"), "{file}");
    assert_eq!(quick_xml::de::from_str::<Robot>(&file).unwrap(), robot);

    #[derive(Serialize)]
    struct Shader(#[serde(with = "with::columns")] Matrix2<f32>);
    assert_refused(quick_xml::se::to_string(&Shader(opencv)), "use `flat_column_major`");
}
