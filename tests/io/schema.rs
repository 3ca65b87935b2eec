//! A validator agrees with the loader on the same documents.

use laymat::row_major::*;
use laymat::with;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};

use crate::cameras::{CAMERA, CONVENTION, PROJECTION, VIEWPORT, projections};
use crate::formats::Documents;
use crate::matrices::{DIAGONAL, MATRIX_2X3, VECTOR_3};
use crate::planar::PLANAR;
use crate::poses::{CYCLE, POSE, QUATERNION};
use crate::trs::{NODES, TRS};

pub struct Validator(boon::Schemas, boon::SchemaIndex);

impl Validator {
    fn validate(&self, document: &Value) -> Result<(), String> {
        self.0.validate(document, self.1).map_err(|error| format!("{error:#}"))
    }

    pub fn is_valid(&self, document: &Value) -> bool {
        self.validate(document).is_ok()
    }
}

pub fn validator(describe: fn(&mut SchemaGenerator) -> Schema) -> Validator {
    let mut generator = SchemaGenerator::default();
    let mut schema = describe(&mut generator);
    schema.insert("$defs".into(), generator.take_definitions(true).into());
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:laymat:schema", schema.into()).unwrap();
    let index = compiler.compile("urn:laymat:schema", &mut schemas).unwrap();
    Validator(schemas, index)
}

#[track_caller]
pub fn assert_agrees<V: JsonSchema>(documents: Documents) {
    let validator = validator(SchemaGenerator::subschema_for::<V>);
    let is_valid = |json| validator.is_valid(&serde_json::from_str(json).unwrap());
    documents.good.iter().for_each(|json| assert!(is_valid(json), "{json}"));
    documents.bad.iter().for_each(|(json, _)| assert!(!is_valid(json), "{json}"));
}

#[test]
fn the_loaders_documents_get_the_same_verdicts() {
    assert_agrees::<Matrix<f32, 2, 3>>(MATRIX_2X3);
    assert_agrees::<Matrix2<f32>>(DIAGONAL);
    assert_agrees::<Vector3<f32>>(VECTOR_3);
    assert_agrees::<Rigid<f32>>(POSE);
    assert_agrees::<Rigid<f32>>(CYCLE);
    assert_agrees::<Trs<f32>>(TRS);
    assert_agrees::<Rigid2<f32>>(PLANAR);
    assert_agrees::<Quaternion<f32>>(QUATERNION);
    assert_agrees::<Projection<f32>>(PROJECTION);
    assert_agrees::<Convention>(CONVENTION);
    assert_agrees::<Viewport<f32>>(VIEWPORT);
    assert_agrees::<Camera<f32>>(CAMERA);
}

#[test]
fn what_is_written_is_valid() {
    let validator = validator(SchemaGenerator::subschema_for::<Camera<f64>>);
    for projection in projections::<f64>() {
        let convention = Convention::OPENGL.with_axes(Axes::OpenCv);
        let camera = Camera::from_pose(Rigid::identity(), projection, convention).unwrap();
        validator.validate(&serde_json::to_value(camera).unwrap()).unwrap();
    }
}

/// Asserts that a module's schema and its loader give one verdict on each document.
macro_rules! assert_same_verdicts {
    ($($module:ident)::+, $parameter:ty, $documents:expr) => {
        let validator = validator(with::$($module)::+::schema::<$parameter>);
        for document in $documents.as_array().unwrap() {
            let loads = with::$($module)::+::deserialize::<$parameter, _>(document).is_ok();
            assert_eq!(validator.is_valid(document), loads, "{}: {document}", stringify!($parameter));
        }
    };
}

#[test]
fn each_scalar_has_its_own_range() {
    let numbers = json!([
        0, -1, 127, 128, -128, -129, 255, 256, 1.5, 32767, 32768, -32768, -32769, 3e9, "7", "x",
        "inf", "-.NaN", null
    ]);
    assert_same_verdicts!(scalar, i8, numbers);
    assert_same_verdicts!(scalar, u8, numbers);
    assert_same_verdicts!(scalar, f64, numbers);
    assert_same_verdicts!(scalar::option, f32, json!([3e38, -3e38, 4e38, -4e38, "-inf", null]));
    #[cfg(feature = "fixed")]
    assert_same_verdicts!(scalar, fixed::types::I16F16, numbers);
}

#[test]
fn each_attribute_has_a_schema() {
    let lists: Value = json!([
        [1, 2, 3, 4, 5, 6], [0, 0, 0, 1], [[1, 2], [3, 4], [5, 6]], [[1, 2, 3], [4, 5, 6]],
        {"rows": 2, "cols": 3, "data": [1, 2, 3, 4, 5, 6]}, null
    ]);
    assert_same_verdicts!(flat_row_major, Matrix<f32, 2, 3>, lists);
    assert_same_verdicts!(flat_column_major::option, Matrix<f32, 2, 3>, lists);
    assert_same_verdicts!(columns, Matrix<f32, 2, 3>, lists);
    assert_same_verdicts!(opencv, Matrix<f32, 2, 3>, lists);
    assert_same_verdicts!(xyzw, f32, lists);
    assert_same_verdicts!(wxyz, f32, lists);

    let poses = json!([
        {"rotation": [0, 0, 0, 1], "translation": [1, 2, 3]},
        {"orientation": [0, 0, 0, 1], "position": [1, 2, 3]},
        {"rotation": [0, 0, 0, 1], "position": [1, 2, 3]},
        {"px": 1, "py": 2, "pz": 3, "qx": 0, "qy": 0, "qz": 0, "qw": 1},
        {"xyz": [1, 2, 3], "rpy": [0, 0, 1]}, {"rpy": [0, 0, 1]}, {}, {"translation": [1, 2, 3]},
        {"x": 1, "yaw": 1}, {"px": 1}, {"rotation": [0, 0, 0, 1], "translation": [1, 2, 3], "scale": 2},
        {"rotation": [0, 0, 0, 1], "translation": [1, 2, 3], "scale": [1, 1.0001, 1], "to": "map"}
    ]);
    assert_same_verdicts!(pose_wxyz, Trs<f32>, poses);
    let nodes = NODES.good.iter().chain(NODES.bad.iter().map(|(json, _)| json));
    let nodes: Value = nodes.map(|json| serde_json::from_str::<Value>(json).unwrap()).collect();
    assert_same_verdicts!(pose_xyzw, Trs<f32>, nodes);
    assert_same_verdicts!(pose_wxyz, Rigid<f32>, poses);
    let validator = self::validator(SchemaGenerator::subschema_for::<Rigid<f32>>);
    for pose in poses.as_array().unwrap() {
        let loads = serde_json::from_str::<Rigid<f32>>(&pose.to_string()).is_ok();
        assert_eq!(validator.is_valid(pose), loads, "{pose}");
    }
}

#[test]
fn names_tell_shapes_and_scalars_apart_but_not_layouts() {
    assert_eq!(Matrix::<f32, 2, 3>::schema_name(), "Matrix2x3_f32");
    assert_eq!(laymat::Matrix::<f32, 2, 3, ColumnMajor>::schema_id(), "laymat::Matrix2x3_f32");
    assert_eq!(Vector2::<AnyFloat<f32>>::schema_name(), "Vector2_real");
    assert_eq!(Vector2::<crate::scalars::Plain>::schema_name(), "Vector2_whole");
}
