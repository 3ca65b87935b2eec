//! The keys beside `rows`, `cols` and `data`: obeyed, refused or harmless.

use laymat::row_major::*;

use crate::assert_refused;
use crate::formats::{Format, from_json};

/// Loads a 2x2 map with more keys, which must give one result before and after its own.
fn load(keys: &str) -> Result<[[i32; 2]; 2], String> {
    let own = r#""rows": 2, "cols": 2, "data": [1, 2, 3, 4]"#;
    let [before, after] = [format!("{{{keys}, {own}}}"), format!("{{{own}, {keys}}}")]
        .map(|json| from_json::<Matrix2<i32>>(&json).map(|m| m.to_rows()));
    assert_eq!(before.as_ref().ok(), after.as_ref().ok(), "{keys}");
    after
}

const BY_ROWS: Result<[[i32; 2]; 2], String> = Ok([[1, 2], [3, 4]]);
const BY_COLUMNS: Result<[[i32; 2]; 2], String> = Ok([[1, 3], [2, 4]]);

#[test]
fn a_stated_order_is_obeyed() {
    for key in ["order", "layout", "storage_order", "StorageOrder"] {
        for name in ["F", "f", "Fortran", "col_major", "ColumnMajor", "column-major", "columns"] {
            assert_eq!(load(&format!(r#""{key}": "{name}""#)), BY_COLUMNS, "{key}: {name}");
        }
        for name in ["C", "row_major", "Eigen::RowMajor", "ROW MAJOR", "rows"] {
            assert_eq!(load(&format!(r#""{key}": "{name}""#)), BY_ROWS, "{key}: {name}");
        }
    }
    for keys in [
        r#""fortran_order": true"#,
        r#""fortran_order": "True""#,
        r#""colMajor": 1"#,
        r#""is_row_major": false"#,
        r#""order": "F", "fortran_order": true, "format": "column_major""#,
    ] {
        assert_eq!(load(keys), BY_COLUMNS, "{keys}");
    }
}

#[test]
fn a_key_that_cannot_change_the_matrix_is_skipped() {
    for keys in [
        r#""order": 3"#,
        r#""order": null"#,
        r#""layout": {"dim": [{"label": "rows"}], "data_offset": 0}"#,
        r#""fortran_order": false"#,
        r#""col_major": "no", "sparse": false"#,
        r#""byte_order": "little", "format": "f", "type": 6, "step": 16"#,
        r#""convention": "column vectors", "type": "column", "storage": "not column-major""#,
        r#""scale": 1.0, "transposed": false, "strides": [2, 1]"#,
        r#""scale": "metric", "sizes": ["any", [{}]], "dt": [0]"#,
    ] {
        assert_eq!(load(keys), BY_ROWS, "{keys}");
    }
}

#[test]
fn a_key_that_may_change_the_matrix_is_refused_by_name() {
    for (keys, message) in [
        (r#""order": "zigzag""#, r#""order" names no order"#),
        (r#""col_major": "F""#, "names no order"),
        (r#""order": "C", "fortran_order": true"#, "contradicts"),
        (r#""memory_order": "F""#, r#""memory_order" may mean that `data` lists columns"#),
        (r#""format": "flat, column-major""#, r#""format" may mean"#),
        (r#""convention": "column_major""#, r#""convention" may mean"#),
        (r#""type": "ColMajor""#, r#""type" may mean"#),
        (r#""strides": [1, 2]"#, r#""strides" may mean"#),
        (r#""transposed": true"#, r#""transposed" may mean"#),
        (r#""transposed": true, "format": "F-order", "order": "F""#, r#""transposed" may mean"#),
        (r#""transpose": "yes""#, r#""transpose" may mean"#),
        (r#""is_sparse": true"#, "sparse"),
        (r#""scale": 0.001"#, r#""scale" may be a factor"#),
        (r#""format": "csc""#, "sparse"),
        (r#""indptr": [0, 2, 4]"#, "sparse"),
    ] {
        assert_refused(load(keys), message);
    }
    let text = r#"{"rows": 2, "cols": 2, "order": "F", "data": "1 3; 2 4"}"#;
    assert_refused(from_json::<Matrix2<i32>>(text), "could be rows or columns");
}

#[test]
fn a_bare_name_in_ron_is_told_to_take_quotes() {
    let load = |key: &str| {
        let file = format!("(value: (rows: 2, cols: 2, {key}, data: [1, 2, 3, 4]))");
        Format::Ron.load::<Matrix2<f32>>(file).map(|m| m.cast::<i32>().unwrap().to_rows())
    };
    for key in ["order: ColMajor", "layout: Some(F)", "format: Csc", "fortran_order: True"] {
        assert_refused(load(key), "put it in quotes");
    }
    assert_eq!(load(r#"order: "ColMajor""#), BY_COLUMNS);
    for key in ["order: None", "unit: Metres", "dt: d"] {
        assert_eq!(load(key), BY_ROWS, "{key}");
    }
}

#[test]
fn the_keys_of_a_pose_are_mere_notes_beside_data() {
    let own = r#""rows": 3, "cols": 4, "data": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]"#;
    for note in [
        r#""position": "left", "orientation": 90"#,
        r#""position": {"lat": 48, "lon": 11}, "orientation": {"yaw": 1}, "rpy": "unknown""#,
        r#""position": [1, 2], "orientation": [0, 0, 0, 1], "xyz": [1, 2, 3], "px": 5"#,
        r#""position": ["front", "left"], "orientation": [["up"]], "px": "left", "qw": null"#,
        r#""x": [1, 2], "y": {"a": 1}, "z": true, "yaw": 90, "to": 5, "from": ["a"], "rpy": [0, 0, 90]"#,
    ] {
        for json in [format!("{{{note}, {own}}}"), format!("{{{own}, {note}}}")] {
            assert_eq!(from_json(&json), Ok(Rigid::<f32>::identity()), "{json}");
        }
    }
}
