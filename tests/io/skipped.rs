//! What the text reader skips cannot change the matrix.

use laymat::row_major::*;

use crate::assert_refused;

const ROWS: [[i32; 2]; 2] = [[1, 2], [3, 4]];

#[test]
fn a_factor_or_an_operator_above_the_numbers_is_named() {
    let factors = [
        "103 ×",
        "10³ ×",
        "10^3 *",
        "1/9 *",
        "1 / 9 .*",
        "1/sqrt(2)*",
        "K = 1e3 *  % pixels",
        "K = s *",
        "K = alpha*",
        "K = B+",
        "K (x1000)",
        "G = 1/4 * ...",
        "A = - ...",
        "A = -",
        "A = eye(2) + ...",
        "A = B \\ ... left division",
        "A = 2 * \\",
        "K (×10³)",
        "A = B @ \\",
    ];
    for factor in factors {
        let named = format!("{:?} is a factor", factor.split("  %").next().unwrap());
        let with = |numbers| format!("K = 3×3\n{factor}\n\n{numbers}");
        assert_refused(with("[1 2; 3 4];").parse::<Matrix2<f64>>(), &named);
        assert_refused(with("1 0 0\n0 1 0\n0 0 1").parse::<Matrix3<f32>>(), &named);
        assert_refused(with("1\n2\n3").parse::<Vector3<f32>>(), &named);
        assert_refused(Matrix2::<i32>::parse_column_major(&with("1 2 3 4")), "line 2, column 1");
    }
    for factor in ["1e-3 x", "x 1e-3"] {
        let text = format!("{factor}\n1 0 0\n0 1 0\n0 0 1");
        assert_refused(text.parse::<Matrix3<f32>>(), &format!("{factor:?} is a factor"));
    }
    for factor in ["scale: 0.001", "Scale factor = 1e3", "G = 1/9", "K1 = 10³"] {
        let text = format!("{factor}\n\n1 2\n3 4");
        assert_refused(text.parse::<Matrix2<f32>>(), &format!("{factor:?} is a factor"));
    }
    for start in ["-", "s *", "s*", "alpha *", "B +", "eye(2) +"] {
        let file = format!("A = {start}\n[1 2; 3 4]");
        assert_refused(laymat::text::entry(&file, "A").unwrap().parse::<Matrix2<f32>>(), "factor");
    }
    let entry = laymat::text::entry("K = 2×2\n10³ ×\n1 2\n3 4\nn = 1", "K").unwrap();
    assert_refused(entry.parse::<Matrix2<f64>>(), "\"10³ ×\" is a factor");
}

#[test]
fn titles_that_only_look_like_formulas_or_orders_are_skipped() {
    let titles = [
        "*** Camera K ***",
        "* Camera *",
        "Intrinsics *",
        "/* K */",
        "--- K ---",
        "==== K ====",
        "Saved by C++",
        "Notes: -",
        "Solving for x ...",
        "path = /data/left/",
        "C:\\data\\x\\",
        "K = ...",
        "K = 2×2",
        "Matrix of image 100 × 100 from the left",
        "# 10^3 *",
        "# row-major",
        "# not column-major",
        "# not stored in column-major order",
        "files = left*",
        "# row-major, where OpenGL is column-major",
        "# converted from column major",
        "# Column order: x y",
        "# see column_major.rs",
        "Exported by tools/colMajor.py, by hand",
        "fortran_order: False",
        "Calibrated by F. Major",
        "# type: diagonal matrix",
        "# name: K\n# type: matrix\n# rows: 2\n# columns: 2",
        "```text title=K",
        "\\* K *\\",
        "Column",
        "by F",
        "# Columns:\n# left, right",
        "scale: 1.0",
        "scale: 0.5\nK =",
        "exposure = 1/60",
        "N = 2",
    ];
    for title in titles {
        assert_eq!(format!("{title}\n1 2\n3 4").parse(), Ok(Matrix2::from_rows(ROWS)), "{title}");
    }
    assert_eq!("v = 2×1\n1\n2".parse(), Ok(Vector2::new(1, 2)));
}

#[test]
fn a_stated_order_must_be_the_one_that_is_read() {
    let by_columns = [
        "column_major: [[1, 3], [2, 4]]",
        "viewColMajor = [[1, 3], [2, 4]]",
        "col_major.data = [[1, 3], [2, 4]]",
        "# column-major, see row_major.rs\n1 3\n2 4",
        "columns:\n[[1, 3], [2, 4]]",
        "View matrix (column major)\n1 3\n2 4",
        "# order: F\n1 3\n2 4",
        "# F-order\n1 3\n2 4",
        "fortran_order: True\n1 3\n2 4",
        "row_major: false\n1 3\n2 4",
        "1 3 % column by column\n2 4",
    ];
    for text in by_columns {
        assert_refused(text.parse::<Matrix2<i32>>(), "read them with `parse_column_major`");
        assert_refused(Matrix2::<i32>::parse_row_major(text), "names column-major order");
        assert_eq!(Matrix2::parse_column_major(text), Ok(Matrix2::from_rows(ROWS)), "{text}");
    }
    assert_refused(Matrix2::<i32>::parse_column_major("row_major: 1 2 3 4"), "`parse_row_major`");
    // One row or column is the same in both orders.
    assert_eq!("column_major: [1, 2]".parse(), Ok(Vector2::new(1, 2)));
}

#[test]
fn an_entry_keeps_a_comment_that_states_column_order() {
    let file = "A = [[1, 3], [2, 4]] # column-major\nB = % order: F\n1 3\n2 4\n\
        C = [1 2; 3 4] # pixels\n# column-major from here on\nD = 1 3 2 4";
    for name in ["A", "B"] {
        let entry = laymat::text::entry(file, name).unwrap();
        assert_refused(entry.parse::<Matrix2<i32>>(), "names column-major order");
        assert_eq!(Matrix2::parse_column_major(entry), Ok(Matrix2::from_rows(ROWS)));
    }
    assert_eq!(laymat::text::entry(file, "C"), Some("[1 2; 3 4]"));
}

#[test]
fn an_entry_keeps_an_order_that_is_stated_above_it() {
    use laymat::text::entry;

    for above in
        ["# column-major\n", "n: 1\r\n% order: F\r\n\r\n# pixels\r\n", "Camera 2 (column major)\n"]
    {
        let file = format!("{above}K: 1 3 2 4\nt: 5 6");
        let value = entry(&file, "K").unwrap();
        assert_refused(Matrix2::<i32>::parse_row_major(value), "names column-major order");
        assert_eq!(Matrix2::parse_column_major(value), Ok(Matrix2::from_rows(ROWS)), "{above}");
    }
    let by_rows = entry("# row-major\nK: 1 2 3 4", "K").unwrap();
    assert_refused(Matrix2::<i32>::parse_column_major(by_rows), "names row-major order");
    assert_eq!(Matrix2::parse_row_major(by_rows), Ok(Matrix2::from_rows(ROWS)));
    assert_eq!(entry("# column-major\nwidth: 640", "width"), Some("640"));
    assert_eq!(entry("A: 1 3 2 4 # column-major\nK: 1 2 3 4", "K"), Some("1 2 3 4"));
}

#[test]
fn column_order_holds_for_all_the_entries_below_it() {
    use laymat::text::{entries, entry};

    for above in ["# column-major\n", "layout: ColMajor\n\n", "n: 1\nPoses (column major)\n"] {
        for earlier in ["A: 5 7 6 8\n", "A = [5 7 6 8]\n# pixels\n", "A\n5 7\n6 8\nB: 1\n"] {
            let file = format!("{above}{earlier}K: 1 3 2 4\nt: 5 6");
            let refused = Matrix2::<i32>::parse_row_major(entry(&file, "K").unwrap());
            assert_refused(refused, "names column-major order");
            assert_eq!(entry(&file, "t"), Some("5 6"));
            let below = entry(&file[above.len()..], "K").unwrap();
            assert_eq!(Matrix2::parse_column_major(below), Ok(Matrix2::from_rows(ROWS)));
        }
    }
    let repeated = entries("# column-major\nK: 1 3 2 4\nK: 1 3 2 4", "K");
    assert_eq!(repeated.filter(|k| Matrix2::<i32>::parse_row_major(k).is_err()).count(), 2);

    let below_a_setting = entry("# column-major\nwidth: 640\nK: 1 3 2 4", "K").unwrap();
    assert_refused(Matrix2::<i32>::parse_row_major(below_a_setting), "names column-major order");
    assert_eq!(Matrix2::parse_column_major(below_a_setting), Ok(Matrix2::from_rows(ROWS)));

    let ended = "# column-major\nA: 5 7 6 8\n# row-major\nB: 5 6 7 8\nK: 1 2 3 4";
    assert_eq!(entry(ended, "K"), Some("1 2 3 4"));
}

#[test]
fn a_header_must_name_a_vectors_components_in_their_order() {
    for header in [
        "z,y,x",
        "# x z y",
        "\"Z\",\"Y\",\"X\"",
        "pz,px,py",
        "z [m];y [m];x [m]",
        "pos_y,pos_x,pos_z",
        "Position Z,Position Y,Position X",
        "posZ posY posX",
    ] {
        assert_refused(format!("{header}\n3,2,1").parse::<Vector3<f32>>(), "in another order");
    }
    assert_refused("y,x\n2,1".parse::<Vector2<i32>>(), r#"the header "y,x""#);
    assert_refused("qw,qx,qy,qz\n1,0,0,0".parse::<Vector4<f32>>(), "in another order");
    // The columns of a matrix have no names to contradict.
    assert_eq!("y,x\n1,2\n3,4".parse(), Ok(Matrix2::from_rows(ROWS)));
}

#[test]
fn a_format_whose_numbers_are_not_the_rows_is_named() {
    for (header, format) in [
        ("%%MatrixMarket matrix coordinate real general", "Matrix Market"),
        ("%%MatrixMarket matrix array real general\n% by hand", "Matrix Market"),
        ("# type: sparse matrix\n# nnz: 3", "Octave's sparse matrix"),
        ("# name: D\n# type: diagonal matrix", "a diagonal"),
        ("# name: r\n# type: double_range", "a range"),
        ("# name: A\n# type: int32 matrix\n# ndims: 2", "any dimensions"),
        ("row,col,value", "a sparse format"),
    ] {
        let text = format!("{header}\n3 3 2\n1 1 5.5\n3 2 7.5");
        assert_refused(text.parse::<Matrix3<f64>>(), format);
        assert_refused(Matrix3::<f64>::parse_row_major(&text), format);
    }
}

#[test]
fn numbers_on_the_line_of_a_fence_are_read() {
    assert_eq!("```1 2\n3 4\n```".parse(), Ok(Matrix2::from_rows(ROWS)));
    assert_eq!("``` K = 1 2\n3 4\n``` end".parse(), Ok(Matrix2::from_rows(ROWS)));
    assert_refused("```0 0\n1 2\n3 4\n```".parse::<Matrix2<i32>>(), "found 3x2");
}
