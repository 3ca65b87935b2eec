//! Layout is memory, never meaning.

use laymat::{ColumnMajor, Layout, Matrix, Matrix4, Real, RowMajor, Vector};

use crate::support::{bits, check, for_each_layout, for_every_scalar_and_layout};

fn conversion_keeps_every_entry_and_comes_back<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const R: usize, const C: usize>() {
        check(20, |source| {
            let m: Matrix<T, R, C, L> = source.matrix(100.0);
            let other = m.to_layout::<L::Flipped>();
            for (row, column) in (0..R).flat_map(|row| (0..C).map(move |column| (row, column))) {
                assert_eq!(other[(row, column)], m[(row, column)]);
                assert_eq!(m.transpose()[(column, row)], m[(row, column)]);
            }
            assert_eq!(other.to_layout::<L>(), m);
            assert_eq!(m.to_layout::<L>(), m);
            assert_eq!(bits(&other.transpose()), bits(&m.transpose()));
            assert_eq!(m.transpose_flipped().as_slice(), m.as_slice());
            assert_eq!(bits(&m.transpose_flipped()), bits(&m.transpose()));
            assert_eq!(other.norm(), m.norm());
        });
    }
    law::<T, L, 1, 1>();
    law::<T, L, 2, 5>();
    law::<T, L, 4, 4>();
    law::<T, L, 7, 3>();
}

fn conversion_commutes_with_products<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const R: usize, const K: usize, const C: usize>() {
        check(20, |source| {
            let (a, b): (Matrix<T, R, K, L>, Matrix<T, K, C, L>) =
                (source.matrix(8.0), source.matrix(8.0));
            let (v, w): (Vector<T, K>, Vector<T, R>) = (source.vector(8.0), source.vector(8.0));
            let other = a.to_layout::<L::Flipped>();
            assert_eq!(bits(&(other * b.to_layout())), bits(&(a * b)));
            assert_eq!(bits(&(b.transpose() * a.transpose())), bits(&(a * b).transpose()));
            assert_eq!((other * v, w * other), (a * v, w * a));
            assert_eq!(w * a, a.transpose() * w);
        });
    }
    law::<T, L, 3, 3, 3>();
    law::<T, L, 4, 4, 4>();
    law::<T, L, 4, 4, 2>();
    law::<T, L, 2, 5, 3>();
    law::<T, L, 9, 8, 9>();
}

fn conversion_commutes_with_inverse_and_determinant<T: Real, L: Layout>() {
    fn law<T: Real, L: Layout, const N: usize>() {
        check(60, |source| {
            // From well to badly conditioned, across the boundary of the closed formulas.
            let low = source.magnitude(1e-4, 1.0);
            let m: Matrix<T, N, N, L> = source.conditioned(low, 2.0);
            let other = m.to_layout::<L::Flipped>();
            assert_eq!(other.inverse().map(|x| bits(&x)), m.inverse().map(|x| bits(&x)));
            assert_eq!(other.determinant(), m.determinant());
            assert_eq!(other.condition_number(), m.condition_number());
        });
    }
    law::<T, L, 2>();
    law::<T, L, 3>();
    law::<T, L, 4>();
    law::<T, L, 5>();
}

fn conversion_commutes_with_affine_maps_and_sandwiches<T: Real, L: Layout>() {
    check(20, |source| {
        let (m, v): (Matrix4<T, L>, _) = (source.matrix(4.0), source.vector(8.0));
        let (other, inner) = (m.to_layout::<L::Flipped>(), m.mul_transpose(&m));
        assert_eq!(other.transform_point(v), m.transform_point(v));
        assert_eq!(other.transform_vector(v), m.transform_vector(v));
        assert_eq!(bits(&other.sandwich(&inner.to_layout())), bits(&m.sandwich(&inner)));
    });
}

fn conversion_commutes_with_look_at<T: Real, L: Layout>() {
    check(50, |source| {
        let (eye, target, up) = (source.vector(50.0), source.vector(50.0), source.vector(1.0));
        let here = Matrix4::<T, L>::look_at(eye, target, up).unwrap();
        let there = Matrix4::<T, L::Flipped>::look_at(eye, target, up).unwrap();
        assert_eq!(bits(&here.to_layout::<L::Flipped>()), bits(&there));
    });
}

fn closures_are_called_row_by_row<T: Real, L: Layout>() {
    let mut calls = Vec::new();
    let m = Matrix::<T, 2, 3, L>::from_fn(|row, column| {
        calls.push((row, column));
        T::lit(calls.len() as f64)
    });
    assert_eq!(calls, [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]);
    let mut seen = Vec::new();
    let _ = m.map(|entry| seen.push(entry.to_i32().unwrap()));
    assert_eq!(seen, [1, 2, 3, 4, 5, 6]);
}

fn a_matrix_is_its_entries_and_nothing_else<T: Real, L: Layout>() {
    assert_eq!(size_of::<Matrix<T, 3, 5, L>>(), 15 * size_of::<T>());
    assert_eq!(align_of::<Matrix4<T, L>>(), align_of::<T>());
    assert_eq!(size_of::<Vector<T, 3>>(), 3 * size_of::<T>());
}

for_every_scalar_and_layout!(
    conversion_keeps_every_entry_and_comes_back,
    conversion_commutes_with_products,
    conversion_commutes_with_inverse_and_determinant,
    conversion_commutes_with_affine_maps_and_sandwiches,
    conversion_commutes_with_look_at,
    a_matrix_is_its_entries_and_nothing_else,
);
for_each_layout!(closures_are_called_row_by_row);

#[test]
fn only_the_slices_show_the_layout() {
    const ROWS: Matrix<i32, 2, 3, RowMajor> = Matrix::from_columns([[1, 4], [2, 5], [3, 6]]);
    const COLUMNS: Matrix<i32, 2, 3, ColumnMajor> = Matrix::from_rows([[1, 2, 3], [4, 5, 6]]);
    assert_eq!(ROWS.as_slice(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(COLUMNS.as_slice(), [1, 4, 2, 5, 3, 6]);
    assert_eq!(format!("{ROWS:?}"), "[[1, 2, 3], [4, 5, 6]]");
    assert_eq!(format!("{COLUMNS:#?}"), "[[1, 2, 3],\n [4, 5, 6]]");

    let mut changed = COLUMNS;
    changed.as_mut_slice()[1] = 0;
    assert_eq!(changed.to_rows(), [[1, 2, 3], [0, 5, 6]]);
}
