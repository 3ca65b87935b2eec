//! ndarray: views without a copy, and conversions by meaning.

#![cfg(feature = "ndarray-017")]

use laymat::{Error, Layout, Matrix, Vector, Vector3};
use ndarray::{Array1, Array2, ArrayRef2, ArrayView1, ArrayView2, ArrayViewMut2, array, s};

use crate::{for_both_layouts, numbered};

for_both_layouts!(
    a_matrix_lends_its_own_memory,
    any_strides_convert_by_meaning,
    a_wrong_shape_is_an_error_with_both_shapes,
);

fn a_matrix_lends_its_own_memory<L: Layout>() {
    let mut m = numbered::<f64, 2, 3, L>();
    let view = ArrayView2::from(&m);
    assert_eq!(view, array![[1.0, 2.0, 3.0], [11.0, 12.0, 13.0]]);
    assert_eq!(
        (view.as_ptr(), view.is_standard_layout()),
        (m.as_slice().as_ptr(), L::IS_ROW_MAJOR)
    );
    assert_eq!(Array2::from(m), view);
    assert_eq!(Matrix::try_from(view.dot(&view.t())), Ok(m * m.transpose()));

    ArrayViewMut2::from(&mut m).column_mut(1).fill(0.0);
    assert_eq!(m.to_rows(), [[1.0, 0.0, 3.0], [11.0, 0.0, 13.0]]);
    assert_eq!(ArrayView2::from(&Matrix::<f64, 0, 3, L>::zeros()).dim(), (0, 3));
}

fn any_strides_convert_by_meaning<L: Layout>() {
    let large = Array2::from_shape_fn((6, 7), |(row, column)| 10 * row + column);
    let rows = |array: ArrayView2<usize>| Matrix::<_, 2, 3, L>::try_from(array).unwrap().to_rows();
    assert_eq!(rows(large.slice(s![1..3, 2..5])), [[12, 13, 14], [22, 23, 24]]);
    assert_eq!(rows(large.slice(s![..;-3, ..;3])), [[50, 53, 56], [20, 23, 26]]);
    assert_eq!(rows(large.slice(s![..3, ..2]).t()), [[0, 10, 20], [1, 11, 21]]);
    assert_eq!(rows(array![1, 2, 3].broadcast((2, 3)).unwrap()), [[1, 2, 3]; 2]);

    let whole = Matrix::<_, 6, 7, L>::from_fn(|row, column| 10 * row + column);
    let borrowed: &ArrayRef2<usize> = &large;
    assert_eq!(
        [borrowed.try_into(), (&large).try_into(), large.to_shared().try_into()],
        [Ok(whole); 3]
    );
}

fn a_wrong_shape_is_an_error_with_both_shapes<L: Layout>() {
    // It has the right number of entries.
    let error = Matrix::<f32, 2, 3, L>::try_from(Array2::zeros((3, 2))).unwrap_err();
    assert_eq!(error, Error::ShapeMismatch { expected: (2, 3), found: (3, 2) });
    assert_eq!(error.to_string(), "the array is 3x2 where 2x3 is needed");
}

#[test]
fn vectors_convert_with_any_stride() {
    let (v, table) = (Vector3::new(1, 2, 3), array![[1, 0], [2, 0], [3, 0]]);
    assert_eq!(Vector::try_from(table.column(0)), Ok(v));
    assert_eq!((ArrayView1::from(&v), Array1::from(v)), (table.column(0), array![1, 2, 3]));
    let mismatch = Error::LengthMismatch { expected: 3, found: 2 };
    assert_eq!(Vector3::try_from(&table.row(0)), Err(mismatch));
}
