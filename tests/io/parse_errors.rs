//! Text that is refused, and what the message says.

use laymat::row_major::*;

use crate::assert_refused;

#[track_caller]
fn assert_all_refused<const R: usize, const C: usize>(cases: &[(&str, &str)]) {
    for (text, part) in cases {
        assert_refused(
            text.parse::<Matrix<f64, R, C>>().map_err(|e| format!("{e}$ for {text:?}")),
            part,
        );
    }
}

#[test]
fn a_wrong_shape_gives_both_shapes() {
    assert_all_refused::<2, 3>(&[
        (
            "1 2\n3 4\n5 6",
            "expected a 2x3 matrix, found 3x2 (rows x columns), which is its transpose$",
        ),
        ("1 2 3\n4 5 6\n7 8 9", "expected a 2x3 matrix, found 3x3 (rows x columns)$"),
        (
            "# note\n\n1 2\n3 4",
            "line 3, column 1: expected a 2x3 matrix, found 2x2 (rows x columns)$",
        ),
        (
            "one two\n1 2\n3 4",
            "found 2x2 (rows x columns) (the words above were skipped as a title)",
        ),
        ("[[1, 2, 3, 4, 5, 6]]", "found 1x6"),
        ("1 2 3 4 5 6 7", "found a flat list of 7 numbers$"),
        ("1", "found a flat list of 1 number$"),
        ("[]", "found a flat list of 0 numbers"),
        ("", "expected a 2x3 matrix, found no row of numbers"),
        ("only words", "found no row of numbers"),
    ]);
    assert_all_refused::<2, 1>(&[
        ("[[1, 2]]", "its transpose"),
        ("array([[1, 2]])", "its transpose"),
    ]);
    for text in ["1 2; 3 4", "[1 2\n3 4]", "1;2\n3;4"] {
        assert_refused(text.parse::<Vector4<f32>>(), "expected a vector of 4, found 2x2");
    }
}

#[test]
fn long_lines_in_one_bracket_are_rows_of_a_matrix() {
    let text = format!("[{:30} {:30}\n {:30} {:30}]", 1, 2, 3, 4);
    assert_eq!(text.parse(), Ok(Matrix2::from_rows([[1, 2], [3, 4]])));
    // However far the bracket stands from the start, short lines are no wrapped list.
    assert_refused(format!("{:25}[1 2\n3 4]", "").parse::<Vector4<f32>>(), "found 2x2");
}

#[test]
fn a_flat_list_is_told_to_name_its_order() {
    let advice = "4 numbers does not say its order; write it as rows, as in `1 2; 3 4`, or read it with `parse_row_major`";
    assert_all_refused::<2, 2>(&[
        ("1 2 3 4", advice),
        ("[1, 2,\n 3, 4]", advice),
        ("P: 1,2,3,4", advice),
    ]);
}

#[test]
fn rows_that_are_shown_must_agree_with_a_named_order() {
    assert_refused(
        Matrix::<f32, 2, 3>::parse_row_major("[[1, 2], [3, 4], [5, 6]]"),
        "its transpose",
    );
    assert_refused(Matrix::<f32, 2, 3>::parse_row_major("[1, 2] [3, 4] [5, 6]"), "its transpose");
    assert_refused(Matrix::<f32, 2, 3>::parse_column_major("1 2 3; 4 5 6"), "its transpose");
    assert_refused(Matrix2::<f32>::parse_row_major("1 2 3 4 5"), "a flat list of 5 numbers");
}

#[test]
fn ragged_rows_and_missing_cells_are_placed() {
    assert_all_refused::<3, 2>(&[
        ("1 2\n3\n4 5 6", "line 2, column 1: ragged rows: row 2 has 1 number, but row 1 has 2$"),
        ("[[1, 2], [3, 4], [5, 6, 7]]", "column 19: ragged rows: row 3 has 3 numbers"),
        ("1;2\n3;4;5\n6;7", "row 2 has 3 numbers, but row 1 has 2 (read as a spreadsheet"),
        ("1,2\n3,,,4\n5,6", "line 2, column 3: a number is missing"),
        ("1,2\n,3,4\n5,6", "line 2, column 1: a number is missing"),
        ("1,2\n3,\"\",4\n5,6", "a number is missing"),
        ("1 2;;3 4;5 6", "column 5: a number is missing"),
        ("[[1, 2],, [3, 4], [5, 6]]", "column 9: a number is missing"),
        ("[[1, 2], [], [3, 4], [5, 6]]", "column 11: a number is missing"),
    ]);
}

#[test]
fn a_damaged_row_is_never_skipped_as_a_title() {
    let damaged = [
        "1 2.O 3",
        "l.0 2 3",
        "x 2 3",
        "1 two three",
        "1.O 2.O 3.O",
        "O.5 O.5 O.5",
        "x 2 3 4",
        "NA,n/a,none",
        "#DIV/0!,#N/A,#N/A",
        "nan nan x",
        "-1x -2x -3x",
        "1.0-2.0-3.0",
        "1 2 3 x=4",
        "1: 1 2 3",
        "[1 x y z w]",
    ];
    for row in damaged {
        let error = format!("{row}\n1 2 3\n4 5 6").parse::<Matrix<f64, 2, 3>>().expect_err(row);
        assert!(
            error.line() == 1 && error.to_string().contains("is not a number"),
            "{row}: {error}"
        );
    }
    assert_all_refused::<2, 2>(&[
        ("x 2\n1 2\n3 4", "\"x\" is not a number (if this line is a title, start it with #)"),
        ("title\n1 2\n3 x", "line 3, column 3: \"x\" is not a number$"),
        ("1 2\n3 4\nthe end", "line 3, column 1: \"the\" is not a number"),
    ]);
}

#[test]
fn a_line_whose_first_cell_is_a_number_is_data() {
    for line in
        ["1 2 3 as measured here", "1 2 3 as measured", "t: 1 2 3 as it was measured", "2024 rig"]
    {
        assert_refused(format!("{line}\n4 5 6").parse::<Vector3<f32>>(), "start it with #");
    }
    let entry = laymat::text::entry("t: 1 2 3\n4 5 6 as it was measured", "t").unwrap();
    assert_refused(entry.parse::<Vector3<f32>>(), r#""as" is not a number"#);
}

#[test]
fn only_whole_labels_of_r_and_plain_wrappers_of_numpy_are_dropped() {
    assert_all_refused::<2, 2>(&[
        // R prints a wide matrix in blocks of columns.
        ("     [,1] [,2]\n[1,] 1 2\n     [,3] [,4]\n[1,] 3 4", "line 3"),
        ("[[1] 1 2\n3 4]", "do not make one table"),
        ("[1 2; 3 sqrt(4)]", "\"sqrt\" is not a number"),
        ("[1 2; 3 np.float64(4, 5)]", "is not a number"),
    ]);
    assert_eq!("[1,]\n[2,]".parse(), Ok(Vector2::new(1, 2)));
}

#[test]
fn brackets_must_pair_up_and_make_one_table() {
    assert_all_refused::<2, 2>(&[
        ("[[1, 2], [3, 4]", "column 1: this `[` is never closed"),
        ("[1 2; 3 4]]", "column 11: this `]` matches no open bracket"),
        ("[1 2; 3 4)", "this `)` matches no open bracket"),
        ("[[1, 2], 3, 4]", "column 10: the brackets do not make one table"),
        ("[[[1, 2]], [[3, 4]]]", "do not make one table"),
        ("[[1; 3], [2; 4]]", "do not make one table"),
        ("array([[1, 2], [3, 4]], dtype=int) 5", "do not make one table"),
        ("array([[1, 2], [3, 4]], 5)", "do not make one table"),
        ("[[1, 2], [3, 4], x]", "\"x\" is not a number"),
        ("array([[1, 2], [3, 4, x]])", "\"x\" is not a number"),
        ("mat2x2((1, 2), (3, 4))", "\"mat2x2\" is not a number"),
        ("array [[1, 2], [3, 4]]", "\"array\" is not a number"),
    ]);
}

#[test]
fn what_would_change_the_meaning_is_explained() {
    assert_all_refused::<2, 2>(&[
        ("[1 2; 3 4]'", "in place of its transpose"),
        ("K =\n 1.0e+03 *\n 1 2\n 3 4", "MATLAB printed a common factor"),
        ("[[1 ... 2]\n [3 ... 4]]", "left out in printing"),
        ("[[1 2]\n ...\n [3 4]]", "left out in printing"),
        ("A: 1 2\nB: 3 4", "`text::entry`"),
        ("A=1 2\nB=3 4", "`text::entry`"),
    ]);
    assert_all_refused::<3, 3>(&[("1.0e+03 *\n1 2 3\n4 5 6\n7 8 9", "common factor")]);
}

#[test]
fn commas_that_could_mean_two_things_are_refused_with_the_cause() {
    assert_all_refused::<2, 2>(&[
        (
            "1,168\t0\n0\t-1,169",
            "column 1: \"1,168\" may have a decimal comma or a thousands separator",
        ),
        ("\"168,000\",0\n0,1", "may have a decimal comma or a thousands separator"),
        (
            "1.168;0\n0;2,5",
            "line 2, column 3: \"2,5\" has a comma where other numbers have a point",
        ),
        ("1.168,5;0\n0;2", "\"1.168,5\" is not a number; write a decimal point, and no thousands"),
        ("1\u{a0}168,5;0\n0;2", "column 3: semicolons separate the other cells"),
        ("1,168.5\t0\n0\t2", "(commas were read as separators"),
        ("1,5;2,5;3,5\n4,5;5,5;6,5", "found 2x3 (rows x columns) (read as a spreadsheet"),
        ("1,5;2,5;3,5", "found 3x2 (rows x columns) (commas were read as separators"),
        ("1,2\n3,about 4", "\"about\" is not a number$"),
        ("1,2,3\n4,5,6", "found 2x3 (rows x columns)$"),
        ("1, 2, 3\n4, 5, 6", "found 2x3 (rows x columns)$"),
        ("\",5\",0\n0,1", "\",5\" is not a number"),
        ("\"5,\",0\n0,1", "\"5,\" is not a number"),
    ]);
    assert_refused("1,5\n2,5".parse::<Vector2<f32>>(), "if they are decimal commas, write points");
    assert_refused("[1,5; 2,5]".parse::<Vector2<f32>>(), "found 2x2");
}

#[test]
fn lines_and_columns_are_counted_as_an_editor_counts_them() {
    let place = |text: &str| text.parse::<Matrix2<f32>>().map_err(|e| (e.line(), e.column()));
    assert_eq!(place("\u{feff}\u{2212}1 x"), Err((1, 4)));
    assert_eq!(place("1 2\r\n\r\n\r3\u{a0}x"), Err((4, 3)));
}

#[test]
fn quoted_input_is_shortened_and_escaped() {
    let error = "1 2\n3 \u{1b}[0m".parse::<Matrix2<f32>>().unwrap_err();
    assert_eq!(format!("{error:?}"), r#"ParseError(line 2, column 3: "\u{1b}" is not a number)"#);
    let long = format!("1 2\n3 x{}", "é".repeat(100));
    assert_refused(long.parse::<Matrix2<f32>>(), &format!("\"x{}\"... is not", "é".repeat(15)));
    assert_refused("1 2\n3 \"4\n5\"".parse::<Matrix2<f32>>(), r#""\"4" is not a number"#);
}
