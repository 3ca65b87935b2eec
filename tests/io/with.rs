//! The modules of `laymat::with`.

use laymat::column_major::*;
use laymat::with;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::Serializer};

use crate::assert_refused;
use crate::formats::assert_round_trips;

const M: Matrix<f32, 2, 3> = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Foreign {
    #[serde(with = "with::flat_column_major")]
    by_columns: Matrix<f32, 2, 3>,
    #[serde(with = "with::flat_row_major")]
    by_rows: Matrix<f32, 2, 3>,
    #[serde(with = "with::columns")]
    columns: Matrix<f32, 2, 3>,
    #[serde(with = "with::opencv")]
    opencv: Matrix<f32, 2, 3>,
    #[serde(with = "with::columns")]
    column: Vector2<f32>,
    #[serde(with = "with::flat_column_major")]
    pose: Rigid<f32>,
    #[serde(with = "with::xyzw")]
    xyzw: Quaternion<f32>,
    #[serde(with = "with::wxyz")]
    wxyz: Quaternion<f32>,
    #[serde(with = "with::scalar::option")]
    some: Option<f32>,
    #[serde(with = "with::flat_column_major::option")]
    none: Option<Matrix2<f32>>,
}

fn foreign() -> Foreign {
    let q = Quaternion::from_xyzw(0.0, 1.0, 0.0, 0.0).unwrap();
    let pose = Rigid::new(Quaternion::identity(), Vector3::new(7.0, 8.0, 9.0));
    let column = Vector2::new(1.0, 2.0);
    Foreign {
        by_columns: M,
        by_rows: M,
        columns: M,
        opencv: M,
        column,
        pose,
        xyzw: q,
        wxyz: q,
        some: Some(0.5),
        none: None,
    }
}

fn load(json: Value) -> Result<Foreign, serde_json::Error> {
    serde_json::from_value(json)
}

#[test]
fn each_attribute_writes_and_reads_its_form() {
    let file = json!({
        "by_columns": [1.0, 4.0, 2.0, 5.0, 3.0, 6.0],
        "by_rows": [1.0, 2.0, 3.0, 4.0, 5.0, 6.0],
        "columns": [[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]],
        "opencv": {"rows": 2, "cols": 3, "dt": "f", "data": [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]},
        "column": [[1.0, 2.0]],
        "pose": [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 7.0, 8.0, 9.0, 1.0],
        "xyzw": [0.0, 1.0, 0.0, 0.0],
        "wxyz": [0.0, 0.0, 1.0, 0.0],
        "some": 0.5,
        "none": null,
    });
    assert_eq!(serde_json::to_value(foreign()).unwrap(), file);
    assert_eq!(load(file).unwrap(), foreign());
    assert_round_trips(&foreign());
}

#[test]
fn a_flat_list_may_be_a_string() {
    assert_eq!(load(json!({"by_columns": "1,4,2,5,3,6"})).unwrap().by_columns, M);
}

#[test]
fn a_form_that_might_contradict_the_attribute_is_refused() {
    let data = json!({"rows": 2, "cols": 3, "data": [1, 2, 3, 4, 5, 6]});
    assert_refused(load(json!({"by_columns": data})), "expected a 2x3 matrix as a flat list");
    assert_refused(load(json!({"by_columns": [[1, 2, 3], [4, 5, 6]]})), "nested lists");
    assert_refused(load(json!({"columns": "1 2 3; 4 5 6"})), "as a list of columns");
    assert_refused(
        load(json!({"columns": [1, 2, 3, 4, 5, 6]})),
        "as a list of columns, found a flat list of 6",
    );
    assert_refused(
        load(json!({"columns": [[1, 2, 3], [4, 5, 6]]})),
        "found 3x2 (rows x columns), which is its",
    );
    assert_refused(load(json!({"by_rows": [1, 2, 3, 4, 5, 6, 7]})), "a flat list of 7");
    assert_refused(load(json!({"wxyz": {"x": 0, "y": 0, "z": 0, "w": 1}})), "as a flat list");
    assert_refused(load(json!({"xyzw": [1, 2, 3, 4]})), "within 0.01 of 1");
}

#[test]
fn opencv_gets_its_own_name_for_the_scalar() {
    fn dt<T: Scalar>() -> Value {
        with::opencv::serialize(&Vector2::<T>::zeros(), Serializer).unwrap()["dt"].take()
    }
    let names =
        [dt::<u8>(), dt::<i8>(), dt::<u16>(), dt::<i16>(), dt::<i32>(), dt::<f64>(), dt::<u32>()];
    assert_eq!(names, ["u", "c", "w", "s", "i", "d", "d"]);
}

#[test]
fn opencv_gets_a_float_for_a_whole_number_beyond_i32() {
    let numbers = Vector4::new(-7, 3_000_000_000, -3_000_000_000, i64::MAX);
    let file = with::opencv::serialize(&numbers, Serializer).unwrap();
    assert_eq!(file["data"].to_string(), "[-7,3000000000.0,-3000000000.0,9223372036854775807]");
    assert_eq!(with::opencv::deserialize::<Vector4<i64>, _>(file).unwrap(), numbers);
}

#[test]
fn a_flat_compact_list_is_a_bare_tuple() {
    #[derive(Serialize)]
    struct Flat(#[serde(with = "with::flat_column_major")] Matrix<f32, 2, 3>);
    assert_eq!(
        postcard::to_stdvec(&Flat(M)),
        postcard::to_stdvec(&[1.0_f32, 4.0, 2.0, 5.0, 3.0, 6.0])
    );
}
