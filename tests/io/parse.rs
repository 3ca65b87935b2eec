//! Text as programs print it and people save it.

use laymat::{Layout, Matrix, Real, RowMajor, Vector, Vector2, Vector3};

use crate::support::{for_every_scalar, for_every_scalar_in_one_layout, matrix, vector};

const ROWS: [[f64; 3]; 2] = [[1.5, -2.0, 0.0], [40.0, 0.25, 6.0]];

#[track_caller]
fn assert_all_read<T: Real, L: Layout>(texts: &[&str]) {
    for text in texts {
        for line_break in ["\n", "\r\n", "\r"] {
            let saved = text.replace('\n', line_break);
            assert_eq!(saved.parse(), Ok(matrix::<T, 2, 3, L>(ROWS)), "{saved:?}");
        }
    }
}

fn what_programs_print_is_read<T: Real, L: Layout>() {
    assert_all_read::<T, L>(&[
        // numpy, PyTorch and Python
        "# K\n1.500000000000000000e+00 -2.0e+00 0.0e+00\n4.0e+01 2.5e-01 6.0e+00\n",
        "[[ 1.5  -2.    0.  ]\n [40.    0.25  6.  ]]",
        "[[ 1.5  -2.\n   0.  ]\n [40.    0.25\n   6.  ]]",
        "array([[ 1.5 , -2.  ,  0.  ],\n       [40.  ,  0.25,  6.  ]], dtype=float32)",
        "array([[1.5, -2, 0],\n [40, 0.25, 6]],\n shape=(2, 3), dtype='float64')",
        "K = np.array([[1.5, -2, 0], [40, 0.25, 6],], np.float32)",
        "tensor([[[1.5, -2, 0], [40, 0.25, 6]]], device='cuda:0', size=())",
        "((1.5, -2, 0), (40, 0.25, 6))",
        // MATLAB
        "[1.5 -2 0; 40 0.25 6]",
        "K = [1.5, -2, 0,; 40, 0.25, 6;];",
        "K = [ % first\n 1.5 -2 0\n 40 0.25 6\n]",
        "K = [ ...\n 1.5 -2 ...\n 0; ...\n 40 0.25 6]",
        "[1.5 -2 0\n; 40 0.25 6]",
        "K =\n\n    1.5000   -2.0000         0\n   40.0000    0.2500    6.0000\n",
        "1.5 -2 0; 40 0.25 6",
        "1.5,-2,0;40,0.25,6",
        // Eigen, OpenCV and C
        "K:  1.5   -2    0\n  40 0.25    6",
        "[1.5, -2, 0]\n[40, 0.25, 6]",
        "[[1.5, -2, 0];\n [40, 0.25, 6]]",
        "[1.5, -2, 0;\n 40, 0.25, 6]",
        "(:, :, 1) = \n1.5, -2, 0;\n40, 0.25, 6",
        "double k[2][3] = {{1.5, -2, 0}, {40, 0.25, 6}};",
        // nalgebra, SymPy and R
        "\n  ┌                ┐\n  │  1.5   -2    0 │\n  │   40 0.25    6 │\n  └                ┘\n\n",
        "⎡1.5   -2   0⎤\n⎢            ⎥\n⎣40   0.25  6⎦",
        "> k\n     [,1]  [,2] [,3]\n[1,]  1.5 -2.00    0\n[2,] 40.0  0.25    6",
        "        x     y z\n [9,]  1.5 -2.00 0\n[10,] 40.0  0.25 6",
        // Lists of numpy's scalars
        "[[np.float64(1.5), np.int64(-2), np.float32(0.0)], [np.uint8(40), np.float64(2.5e-01), 6]]",
    ]);
}

fn what_spreadsheets_save_is_read<T: Real, L: Layout>() {
    assert_all_read::<T, L>(&[
        "1.5,-2,0\n40,0.25,6\n",
        "1.5\t-2\t0\t\n40\t0.25\t6\t\n",
        "\u{feff}x,y,z,,\n1.5,-2,0,,\n,,,,\n40,0.25,6,,\n",
        "\"1.5\",\"-2\",\"0\",\"\"\n\"40\",\"0.25\",\"6\",\"\"",
        "\"1,5\",-2,0\n40,\"0,25\",6",
        "1.5;-2;0\n40;0.25;6",
        "```csv\n1.5,-2,0\n40,0.25,6\n```",
        "sep=;\nx;y;z\n1,5;-2;0;;\n;;;;\n40 ; 0,250 ; 6;;\n",
        "1,5\t-2\t0\n40\t0,25\t6",
        "1,5 -2,0 0,0\n4,0E1 0,25 6,0",
        "1.5\u{a0}\u{2212}2\u{202f}0\u{200b}\n\n  40 0.25 6# last\n% end",
    ]);
}

for_every_scalar_in_one_layout!(what_programs_print_is_read, what_spreadsheets_save_is_read);

#[test]
fn titles_and_headers_are_skipped() {
    let titles = [
        "Intrinsics",
        "Camera 2",
        "Camera 2 intrinsics",
        "Camera: 2",
        "2x3 projection matrix",
        "c0,c1,c2",
        "x [m],y [m],z [m]",
        "[left]",
        "Exported 2024-01-05 10:20",
        "01/05/2024",
        "Date: 2024-01-05",
        "Tom's \"best\nsecond line",
        "Matrix (2x3):",
        "Calibration v1.2",
        "Exposure: 10 ms",
    ];
    for title in ["Camera 1", "frame 10"] {
        let expected = Matrix::<f64, 2, 2, RowMajor>::from_rows([[1.0, 2.0], [3.0, 4.0]]);
        assert_eq!(format!("{title}\n1 2\n3 4").parse(), Ok(expected), "{title}");
    }
    for title in titles {
        assert_all_read::<f64, RowMajor>(&[&format!("{title}\n1.5 -2 0\n40 0.25 6")]);
    }
}

fn a_vector_is_one_row_or_one_column<T: Real>() {
    let texts = [
        "1.5 2 3",
        "1.5\n2\n3",
        "[1.5; 2; 3]",
        "[[1.5, 2, 3]]",
        "[[1.5]\n [2. ]\n [3. ]]",
        "t: 1.5\n2\n3",
        "array([1.5, 2. ,\n 3. ], dtype=float32)",
        "(1.5, 2, 3)",
        "1,5;2;3",
        "1,5;\n2;\n3;",
        "\"1,5\"\n2\n3",
        "saved at 10:20\n1.5 2 3",
        "T2:1.5 2 3",
        "Camera 2: 1.5 2 3",
        "[1] 1.5 2.0 3.0",
        "[np.float64(1.5), np.float64(2.0), np.float64(3.0)]",
        "[tensor(1.5000), tensor(2.), tensor(3.)]",
        "x,y,z\n1.5,2,3",
        "# x right, z up, y forward\n1.5,2,3",
        "[1.500000000000000000e+00 2.000000000000000000e+00\n 3.000000000000000000e+00]",
    ];
    for text in texts {
        assert_eq!(text.parse::<Vector3<T>>(), Ok(vector([1.5, 2.0, 3.0])), "{text:?}");
    }
}

for_every_scalar!(a_vector_is_one_row_or_one_column);

#[test]
fn the_wanted_shape_tells_decimal_commas_from_separators() {
    assert_eq!("1,5;2,25".parse(), Ok(Vector2::new(1.5, 2.25)));
    assert_eq!(
        "1,5;2,25".parse(),
        Ok(Matrix::<f64, 2, 2, RowMajor>::from_rows([[1.0, 5.0], [2.0, 25.0]]))
    );
    assert_eq!(
        "1,2;3,4\n5,6".parse(),
        Ok(Matrix::<i32, 3, 2, RowMajor>::from_rows([[1, 2], [3, 4], [5, 6]]))
    );
}

#[test]
fn a_comma_is_decimal_where_it_cannot_part_thousands() {
    for (text, first) in
        [("1,250;2", 1.25), ("0,250\t2", 0.25), ("1000,250\t2", 1000.25), ("1,2e1\t2", 12.0)]
    {
        assert_eq!(text.parse(), Ok(Vector2::new(first, 2.0)), "{text:?}");
    }
    assert_eq!("1,250\t2,5".parse(), Ok(Vector2::new(1.25, 2.5)));
}

#[test]
fn a_flat_list_fills_a_matrix_of_one_row_or_column() {
    assert_eq!("1 2".parse(), Ok(Matrix::<i32, 2, 1, RowMajor>::from_rows([[1], [2]])));
    assert_eq!("array([1, 2])".parse(), Ok(Matrix::<i32, 2, 1, RowMajor>::from_rows([[1], [2]])));
    assert_eq!("[1 2]".parse(), Ok(Matrix::<i32, 1, 2, RowMajor>::from_rows([[1, 2]])));
    assert_eq!("n = 5".parse(), Ok(Vector::from([5])));
}

fn a_flat_list_is_read_in_the_order_that_the_caller_names<T: Real, L: Layout>() {
    let expected = Ok(matrix::<T, 2, 3, L>(ROWS));
    for text in [
        "P2: 1.5 -2 0 40 0.25 6",
        "1.5 -2 0 40\n0.25 6",
        "1,5;-2;0;40;0,25;6",
        "1.5 -2 0; 40 0.25 6",
    ] {
        assert_eq!(Matrix::parse_row_major(text), expected, "{text:?}");
    }
    for text in [
        "[1.5, 40,\n-2, 0.25,\n0, 6]",
        "[[1.5, 40], [-2, 0.25], [0, 6]]",
        "[[1.5, 40, -2, 0.25, 0, 6]]",
    ] {
        assert_eq!(Matrix::parse_column_major(text), expected, "{text:?}");
    }
}

for_every_scalar_in_one_layout!(a_flat_list_is_read_in_the_order_that_the_caller_names);
