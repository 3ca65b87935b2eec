//! The forms of matrices and vectors. The schema is tested against the same documents.

use laymat::{Layout, Matrix, Matrix2, Real, RowMajor, Vector, Vector3};

use crate::assert_refused;
use crate::formats::{Documents, Format, READABLE, from_json};
use crate::support::{for_every_scalar_in_one_layout, matrix, vector};

pub const MATRIX_2X3: Documents = Documents {
    good: &[
        "[[1, 2.5, 3], [4, 5, 6]]",
        r#"[["1", "2.5", 3], [4, 5, "6e0"]]"#,
        r#"{"rows": 2, "cols": 3, "data": [1, 2.5, 3, 4, 5, 6]}"#,
        r#"{"data": [1, 2.5, 3, 4, 5, 6], "type_id": [{"a": 1}], "dt": "d", "x": 0, "cols": 3, "rows": 2}"#,
        r#"{"rows": "2", "cols": "3", "data": "1,2.5,3,4,5,6"}"#,
        r#"{"rows": 2, "cols": 3, "type": 6, "data": [[1, 2.5, 3], [4, 5, 6]]}"#,
        r#"{"rows": 2, "cols": 3, "data": [1, 4, 2.5, 5, 3, 6], "storage_order": "ColMajor"}"#,
        r#"{"fortran_order": true, "layout": 7, "sizes": [2, 3], "data": "1 4 2.5 5 3 6"}"#,
        r#"{"rows": 2, "cols": 1, "dt": "3d", "data": [1, 2.5, 3, 4, 5, 6]}"#,
        r#"{"rows": 1, "cols": 2, "dt": "3f", "data": [1, 2.5, 3, 4, 5, 6]}"#,
        r#"{"sizes": [2], "dt": "3d", "data": [1, 2.5, 3, 4, 5, 6]}"#,
        r#"{"row_major": [1, 2.5, 3, 4, 5, 6]}"#,
        r#"{"row_major": "1 2.5 3; 4 5 6"}"#,
        r#"{"column_major": [1, 4, 2.5, 5, 3, 6]}"#,
        r#"{"column_major": "[[1, 4], [2.5, 5], [3, 6]]"}"#,
        r#""1 2.5 3; 4 5 6""#,
    ],
    bad: &[
        (
            "[1, 2, 3, 4, 5, 6]",
            "`{row_major: [..]}` or `{column_major: [..]}`, or give the field `#[serde(with",
        ),
        ("[1, 2, 3, 4, 5, 6, 7]", "expected a 2x3 matrix, found a flat list of 7 numbers"),
        (
            "[[1, 2], [3, 4], [5, 6]]",
            "expected a 2x3 matrix, found 3x2 (rows x columns), which is its transpose",
        ),
        ("[[1, 2, 3], [4, 5, 6], [7, 8, 9]]", "found 3x3"),
        ("[[1, 2, 3, 4], [5, 6, 7, 8]]", "found 2x4"),
        ("[[1, 2, 3]]", "found 1x3"),
        ("[]", "a flat list of 0 numbers"),
        ("[[1, 2, 3], [4, 5]]", "ragged rows: row 2 has 2 numbers, but row 1 has 3"),
        ("[[1, 2, 3], 4, 5, 6]", "mixes numbers and rows"),
        ("[[[1, 2, 3], [4, 5, 6]]]", "three deep"),
        (r#"[[1, 2, 3], [4, 5, "six"]]"#, r#"row 2, entry 3: "six" is not a number"#),
        ("[[1, 1e39, 3], [4, 5, 6]]", r#"row 1, entry 2: "1e39" does not fit f32"#),
        ("[[1, true, 3], [4, 5, 6]]", "a number"),
        (r#"{"rows": 3, "cols": 2, "data": [1, 2, 3, 4, 5, 6]}"#, "its transpose"),
        (
            r#"{"rows": 2, "cols": 3, "data": [1, 2, 3, 4, 5, 6, 7]}"#,
            "say 2x3, but the length of `data` is 7",
        ),
        (
            r#"{"rows": 4294967296, "cols": 4294967296, "data": []}"#,
            "but the length of `data` is 0",
        ),
        (r#"{"rows": -2, "cols": 3, "data": [1, 2, 3, 4, 5, 6]}"#, "does not fit"),
        (
            r#"{"rows": 2, "cols": 3, "data": [[1, 2], [3, 4], [5, 6]]}"#,
            "say 2x3, but `data` is 3x2",
        ),
        (
            r#"{"rows": 2, "cols": 3, "order": "F", "data": [[1, 2, 3], [4, 5, 6]]}"#,
            "`data` is nested",
        ),
        (
            r#"{"rows": 2, "cols": 1, "dt": "3d", "order": "F", "data": [1, 2, 3, 4, 5, 6]}"#,
            "has channels",
        ),
        (
            r#"{"rows": 2, "cols": 3, "layout": "tiled", "data": [1, 2, 3, 4, 5, 6]}"#,
            "names no order",
        ),
        (r#"{"rows": 2, "cols": 3, "scale": 2, "data": [1, 2, 3, 4, 5, 6]}"#, "may be a factor"),
        (
            r#"{"rows": 2, "cols": 1, "dt": "2d", "data": [1, 2, 3, 4, 5, 6]}"#,
            "say 2x2, but the length",
        ),
        (r#"{"sizes": [6], "data": [1, 2, 3, 4, 5, 6]}"#, "found 6x1"),
        (r#"{"sizes": [2, 1, 3], "data": [1, 2, 3, 4, 5, 6]}"#, "one or two whole numbers"),
        (r#"{"row_major": [[1, 2, 3], [4, 5, 6]]}"#, "a flat list of numbers under `row_major`"),
        (r#"{"cols": 3, "data": [1, 2, 3, 4, 5, 6]}"#, "`rows`"),
        (r#"{"rows": 2, "data": [1, 2, 3, 4, 5, 6]}"#, "`cols`"),
        (r#"{"rows": 2, "cols": 3}"#, "`data`"),
        (
            r#"{"rows": 2, "cols": 3, "data": [1, 2, 3, 4, 5, 6], "column_major": true}"#,
            "and `column_major` are two forms",
        ),
        (
            r#"{"row_major": [1, 2, 3, 4, 5, 6], "column_major": [1, 2, 3, 4, 5, 6]}"#,
            "two forms in one map",
        ),
        (r#"{"row_major": [1, 2, 3, 4, 5]}"#, "a flat list of 5 numbers"),
        (r#"{"row_major": [1, 2, 3, 4, 5, "x"]}"#, r#"entry 6: "x" is not"#),
        (
            r#"{"rowmajor": [1, 2, 3, 4, 5, 6]}"#,
            r#"unknown key "rowmajor", expected one of `row_major`, `column_major`"#,
        ),
        (r#"{"row_major": [1, 2, 3, 4, 5, 6], "scale": 2}"#, r#"unknown key "scale""#),
        (r#"{"diagonal": [1, 2]}"#, "expected a 2x3 matrix, found the diagonal of a 2x2 matrix"),
        ("{}", "an empty map"),
        ("7", "a 2x3 matrix"),
    ],
};

pub const DIAGONAL: Documents = Documents {
    good: &[r#"{"diagonal": [2, 3]}"#, r#"{"diagonal": "2 3"}"#],
    bad: &[
        (r#"{"diagonal": [1, 2, 3, 4, 5]}"#, "diagonal of a 5x5"),
        (r#"{"diagonal": [1]}"#, "diagonal of a 1x1"),
    ],
};

pub const VECTOR_3: Documents = Documents {
    good: &[
        "[1, 2.5, 3]",
        "[[1, 2.5, 3]]",
        "[[1], [2.5], [3]]",
        r#"{"z": 3, "x": 1, "y": "2.5"}"#,
        r#"{"rows": 1, "cols": 3, "data": [1, 2.5, 3]}"#,
        r#"{"rows": 3, "cols": 1, "data": [1, 2.5, 3]}"#,
        r#"{"sizes": [3], "dt": "d", "data": [1, 2.5, 3]}"#,
        r#"{"rows": 1, "cols": 1, "dt": "3d", "data": [1, 2.5, 3]}"#,
        r#"{"column_major": [1, 2.5, 3]}"#,
        r#""1, 2.5, 3""#,
    ],
    bad: &[
        ("[1, 2, 3, 4]", "expected a vector of 3, found a flat list of 4 numbers"),
        ("[1, 2]", "a flat list of 2 numbers"),
        (r#"{"x": 1, "y": 2}"#, "`z`"),
        (r#"{"x": 1, "y": 2, "z": 3, "w": 4}"#, r#"unknown key "w""#),
        (r#"{"rows": 3, "cols": 1, "data": [1, 2, 3], "x": 1}"#, "two forms"),
        (r#"{"diagonal": [1, 2, 3]}"#, "expected a vector of 3"),
    ],
};

fn a_matrix_loads_from_every_form<T: Real, L: Layout>() {
    MATRIX_2X3.assert_good(&READABLE, matrix::<T, 2, 3, L>([[1.0, 2.5, 3.0], [4.0, 5.0, 6.0]]));
}

for_every_scalar_in_one_layout!(a_matrix_loads_from_every_form);

#[test]
fn vectors_and_diagonals_load_from_every_form() {
    VECTOR_3.assert_good(&READABLE, vector::<f32, 3>([1.0, 2.5, 3.0]));
    DIAGONAL.assert_good(
        &[Format::Json],
        Matrix2::<f32, RowMajor>::from_rows([[2.0, 0.0], [0.0, 3.0]]),
    );
    assert_eq!(from_json(r#"{"x": 1, "y": 2, "z": 3, "w": 4}"#), Ok(Vector::from([1, 2, 3, 4])));
    assert_refused(from_json::<Vector<i32, 5>>(r#"{"x": 1}"#), "unknown key");
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_in_every_format() {
    MATRIX_2X3.assert_bad::<Matrix<f32, 2, 3, RowMajor>>(&READABLE);
    DIAGONAL.assert_bad::<Matrix2<f32, RowMajor>>(&[Format::Json]);
    VECTOR_3.assert_bad::<Vector3<f32>>(&READABLE);
}

#[test]
fn what_no_schema_can_see_is_refused_too() {
    let matrix = from_json::<Matrix2<f32, RowMajor>>;
    assert_refused(
        matrix(r#"{"rows": 2, "cols": 2, "rows": 2, "data": [1, 2, 3, 4]}"#),
        "duplicate field `rows`",
    );
    assert_refused(matrix(r#""1 2 3 4""#), "`{row_major: [..]}`");
    assert_refused(matrix(r#""1 2; 3 x""#), "in the string, line 1, column 8");
    assert_refused(matrix(r#"{"row_major": "1 2 3"}"#), "in `row_major`, line 1");
    assert_refused(
        matrix(&format!(r#"{{"\n{}": 1}}"#, "k".repeat(999))),
        &format!(r#""\n{}"..., expected"#, "k".repeat(31)),
    );
}

#[test]
fn each_formats_own_spellings_load() {
    let expected = Ok(Vector3::new(1.0_f32, 0.0, 3.0));
    let opencv = "%YAML:1.0\nvalue: !!opencv-matrix\n   rows: 3\n   cols: 1\n   dt: d\n   data: [ 1., 0.,\n     3. ]\n";
    assert_eq!(Format::Yaml.load(laymat::text::opencv_yaml(opencv)), expected);
    assert_eq!(Format::Yaml.load("value: {x: 1, y: 0, z: 3}"), expected);
    assert_eq!(Format::Yaml.load("value: |\n  1\n  0\n  3\n"), expected);
    assert_eq!(Format::Ron.load("(value: (1, 0.0, 3))"), expected);
    assert_eq!(Format::Ron.load("(value: Vec3(x: 1, y: 0, z: 3))"), expected);
    assert_eq!(Format::Toml.load("[value]\nx = 1\ny = 0.0\nz = 3"), expected);
    assert!(Format::Yaml.load::<Vector3<f32>>("value: [.Nan, 0, 0]").unwrap().x.is_nan());
}

#[test]
fn a_list_as_long_as_the_diagonal_is_told_how_to_be_one() {
    assert_refused(
        serde_json::from_str::<laymat::row_major::Matrix2<f32>>("[1, 2]"),
        "write `{diagonal: [..]}`",
    );
}
