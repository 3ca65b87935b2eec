//! Building matrices and vectors, taking them apart, and joining them.

use std::panic::catch_unwind;

use laymat::{Error, Layout, Matrix, Matrix3, Real, RowMajor, Vector, Vector2, Vector3, Vector4};

use crate::support::{for_each_layout, matrix, vector};

fn sample<T: Real, L: Layout>() -> Matrix<T, 2, 3, L> {
    matrix([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
}

fn constructors_agree<T: Real, L: Layout>() {
    let m = sample::<T, L>();
    let flat = |values: [f64; 6]| values.map(T::lit);
    assert_eq!(Matrix::from_rows(m.to_rows()), m);
    assert_eq!(Matrix::from_columns(m.to_columns()), m);
    assert_eq!(Matrix::from_row_major_slice(&flat([1.0, 2.0, 3.0, 4.0, 5.0, 6.0])), Ok(m));
    assert_eq!(Matrix::from_column_major_slice(&flat([1.0, 4.0, 2.0, 5.0, 3.0, 6.0])), Ok(m));
    assert_eq!(Matrix::<T, 2, 3, L>::identity(), matrix([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]));
    assert_eq!(Matrix::<T, 1, 2, L>::default(), matrix([[0.0, 0.0]]));
    let (v, w) = (vector::<T, 2>([2.0, 3.0]), vector([1.0, 0.5, -1.0]));
    assert_eq!(Matrix::from_diagonal(v), matrix::<T, 2, 2, L>([[2.0, 0.0], [0.0, 3.0]]));
    assert_eq!(
        Matrix::from_outer(v, w),
        matrix::<T, 2, 3, L>([[2.0, 1.0, -2.0], [3.0, 1.5, -3.0]])
    );
}

fn a_slice_of_the_wrong_length_is_refused<T: Real, L: Layout>() {
    for found in [0, 5, 7] {
        let (entries, error) =
            (vec![T::one(); found], Error::LengthMismatch { expected: 6, found });
        assert_eq!(Matrix::<T, 2, 3, L>::from_row_major_slice(&entries), Err(error));
        assert_eq!(Matrix::<T, 2, 3, L>::from_column_major_slice(&entries), Err(error));
        assert_eq!(Vector::<T, 6>::from_slice(&entries), Err(error));
        assert_eq!(error.to_string(), format!("the slice has {found} elements where 6 are needed"));
    }
}

fn parts_are_read_and_written_by_row_and_column<T: Real, L: Layout>() {
    let mut m = sample::<T, L>();
    assert_eq!((m.row(1), m.column(2)), (vector([4.0, 5.0, 6.0]), vector([3.0, 6.0])));
    assert_eq!(m.block::<2, 2>(0, 1).diagonal(), vector([2.0, 6.0]));
    assert_eq!(m.block::<1, 2>(1, 1), matrix([[5.0, 6.0]]));
    assert_eq!((m.get(1, 2), m.get(2, 0), m.get(0, 3)), (Some(&T::lit(6.0)), None, None));
    assert_eq!(m.get_mut(0, 3), None);

    m.set_row(1, vector([7.0, 8.0, 9.0]));
    m.set_column(2, vector([-1.0, -2.0]));
    *m.get_mut(0, 1).unwrap() = T::zero();
    assert_eq!(m, matrix([[1.0, 0.0, -1.0], [7.0, 8.0, -2.0]]));
    m.set_block(1, 1, &matrix([[0.5, 0.25]]));
    assert_eq!(m, matrix([[1.0, 0.0, -1.0], [7.0, 0.5, 0.25]]));
}

fn a_guard_writes_its_part_back_and_nothing_else<T: Real, L: Layout>() {
    let mut m = sample::<T, L>();
    *m.block_mut::<2, 2>(0, 1) += Matrix::identity();
    assert_eq!(m, matrix([[1.0, 3.0, 3.0], [4.0, 5.0, 7.0]]));
    *m.row_mut(1) *= T::lit(2.0);
    m.column_mut(0).x = T::zero();
    assert_eq!(m, matrix([[0.0, 3.0, 3.0], [8.0, 10.0, 14.0]]));

    let mut block = m.block_mut::<2, 2>(0, 0);
    *block.row_mut(1).segment_mut::<1>(1) = vector([-1.0]);
    assert_eq!(*block, matrix([[0.0, 3.0], [8.0, -1.0]]));
    drop(block);
    assert_eq!(m, matrix([[0.0, 3.0, 3.0], [8.0, -1.0, 14.0]]));
}

fn reaching_outside_panics_and_never_wraps_to_another_row<T: Real, L: Layout>() {
    assert!(catch_unwind(|| sample::<T, L>()[(0, 3)]).is_err());
    assert!(catch_unwind(|| sample::<T, L>()[(2, 0)]).is_err());
    assert!(catch_unwind(|| sample::<T, L>().block::<2, 0>(1, 0)).is_err());
    assert!(catch_unwind(|| sample::<T, L>().block::<0, 2>(0, 2)).is_err());
    assert!(catch_unwind(|| *sample::<T, L>().block_mut::<1, 2>(0, 2)).is_err());
    assert!(catch_unwind(|| *sample::<T, L>().row_mut(2)).is_err());
    assert!(catch_unwind(|| *sample::<T, L>().column_mut(3)).is_err());
    assert!(catch_unwind(|| *Vector3::<T>::zeros().segment_mut::<2>(2)).is_err());
    assert!(catch_unwind(|| sample::<T, L>().without(2, 0)).is_err());
    assert!(catch_unwind(|| sample::<T, L>().without(0, 3)).is_err());
}

fn computed_shapes_are_inferred<T: Real, L: Layout>() {
    let m = sample::<T, L>();
    let wide = m.hstack(&matrix([[7.0, 8.0], [9.0, 0.0]]));
    assert_eq!(wide, matrix([[1.0, 2.0, 3.0, 7.0, 8.0], [4.0, 5.0, 6.0, 9.0, 0.0]]));
    let tall = m.vstack(&matrix([[7.0, 8.0, 9.0]]));
    assert_eq!(tall.without(1, 1), matrix([[1.0, 3.0], [7.0, 9.0]]));
    assert_eq!(
        tall.without(2, 0).to_homogeneous(),
        matrix([[2.0, 3.0, 0.0], [5.0, 6.0, 0.0], [0.0, 0.0, 1.0]])
    );
    assert_eq!(
        m.block::<1, 2>(1, 0).block_diagonal(&m.block::<2, 1>(0, 2)),
        matrix([[4.0, 5.0, 0.0], [0.0, 0.0, 3.0], [0.0, 0.0, 6.0]])
    );
    assert_eq!(m.row(0).extend(T::lit(9.0)), vector([1.0, 2.0, 3.0, 9.0]));
    assert_eq!(m.row(0).truncate(), vector([1.0, 2.0]));
}

for_each_layout!(
    constructors_agree,
    a_slice_of_the_wrong_length_is_refused,
    parts_are_read_and_written_by_row_and_column,
    reaching_outside_panics_and_never_wraps_to_another_row,
    a_guard_writes_its_part_back_and_nothing_else,
    computed_shapes_are_inferred,
);

#[test]
fn computed_sizes_reach_128_and_large_matrices_invert() {
    let half = Matrix::<u8, 1, 64, RowMajor>::identity();
    assert_eq!(half.hstack(&half).as_slice().len(), 128);
    assert_eq!(half.block_diagonal(&half)[(1, 64)], 1);
    let large = Matrix::<f32, 70, 70, RowMajor>::identity() * 2.0;
    assert_eq!(large.inverse(), Ok(Matrix::identity() * 0.5));
}

#[test]
fn empty_matrices_follow_the_usual_conventions() {
    let empty = Matrix::<f64, 0, 0, RowMajor>::zeros();
    assert_eq!((empty.determinant(), empty.norm(), empty.inverse()), (1.0, 0.0, Ok(empty)));
    assert_eq!(Matrix::<f32, 3, 0, RowMajor>::zeros() * Matrix::zeros(), Matrix3::zeros());
}

#[test]
fn vectors_are_built_and_read_in_order() {
    let mut v = Vector4::new(1, 2, 3, 4);
    v.as_mut_slice()[0] = 5;
    v.w += 5;
    assert_eq!((v.x, v.y, v.z, v.w), (5, 2, 3, 9));
    assert_eq!(<[i32; 4]>::from(v), [5, 2, 3, 9]);
    assert_eq!(Vector::from_slice(v.as_slice()), Ok(v));
    assert_eq!(Vector3::unit(1), Vector::from_array([0, 1, 0]));
    assert_eq!(Vector2::default(), Vector2::splat(0));
    assert_eq!(format!("{v:?}"), "[5, 2, 3, 9]");
}
