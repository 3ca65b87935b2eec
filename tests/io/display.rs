//! What `Display` prints.

use laymat::{ColumnMajor, Layout, Matrix, Real, RowMajor, Vector, Vector3};

use crate::support::{for_every_scalar, for_every_scalar_in_one_layout, matrix, vector};

fn a_matrix_prints_as_aligned_rows<T: Real, L: Layout>() {
    let m: Matrix<T, 2, 3, L> = matrix([[1.0, -2.5, 0.0], [30.0, 4.0, 0.25]]);
    assert_eq!(format!("{m}"), "[[ 1, -2.5,    0],\n [30,    4, 0.25]]");
    assert_eq!(format!("{m:.2}"), "[[ 1.00, -2.50, 0.00],\n [30.00,  4.00, 0.25]]");
    assert_eq!(format!("{m:+}"), "[[ +1, -2.5,    +0],\n [+30,   +4, +0.25]]");
    assert_eq!(format!("{m:+.2}"), "[[ +1.00, -2.50, +0.00],\n [+30.00, +4.00, +0.25]]");
    assert_eq!(format!("{m:3}"), "[[  1, -2.5,    0],\n [ 30,    4, 0.25]]");
    assert_eq!(format!("{m:<4}"), "[[1   , -2.5, 0   ],\n [30  , 4   , 0.25]]");
}

fn a_vector_prints_on_one_line<T: Real>() {
    let v: Vector3<T> = vector([1.0, -2.5, 30.0]);
    assert_eq!(format!("{v}"), "[1, -2.5, 30]");
    assert_eq!(format!("{v:5.1}"), "[  1.0,  -2.5,  30.0]");
}

for_every_scalar_in_one_layout!(a_matrix_prints_as_aligned_rows);
for_every_scalar!(a_vector_prints_on_one_line);

#[test]
fn shapes_with_no_entries_print_and_parse() {
    let (wide, tall) =
        (Matrix::<i32, 0, 2, RowMajor>::zeros(), Matrix::<i32, 2, 0, ColumnMajor>::zeros());
    assert_eq!((wide.to_string().as_str(), tall.to_string().as_str()), ("[]", "[[],\n []]"));
    assert_eq!((wide.to_string().parse(), tall.to_string().parse()), (Ok(wide), Ok(tall)));
    assert_eq!("[]".parse(), Ok(Vector::<f32, 0>::zeros()));
}
