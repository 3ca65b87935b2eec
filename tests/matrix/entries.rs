//! Matrices entry by entry, their powers and their Kronecker products, against nalgebra.

use laymat::{ColumnMajor, Layout, Matrix, Matrix3, Real, RowMajor, Vector3};
use nalgebra::SMatrix;

use crate::support::{bits, cases, check, float, for_every_scalar, for_every_scalar_in_one_layout};

for_every_scalar_in_one_layout!(each_operation_matches_nalgebra);
for_every_scalar!(a_power_has_the_same_bits_in_both_layouts);
mod entries_are_visited_row_by_row {
    use super::*;
    cases!(entries_are_visited_row_by_row: row_major<RowMajor>, column_major<ColumnMajor>);
}

fn theirs<T: Real, const R: usize, const C: usize, L: Layout>(
    m: Matrix<T, R, C, L>,
) -> SMatrix<f64, R, C> {
    m.map(float).to_columns().into()
}

/// With small whole numbers every result is exact.
fn each_operation_matches_nalgebra<T: Real, L: Layout>() {
    check(10, |source| {
        let mut whole = |_, _| T::lit(source.below(7) as f64 - 3.0);
        let [mut m, n] = [(); 2].map(|()| Matrix::<T, 2, 3, L>::from_fn(&mut whole));
        let mut square = Matrix3::<T, L>::from_fn(whole);
        let (mut a, b, mut c) = (theirs(m), theirs(n), theirs(square));

        let ours = [m.component_mul(&n), m.abs(), m.lower_triangle(), m.upper_triangle()];
        assert_eq!(
            ours.map(theirs),
            [a.component_mul(&b), a.abs(), a.lower_triangle(), a.upper_triangle()]
        );
        assert_eq!(float(m.max_abs()), a.amax());
        let kronecker = m.kronecker(&n.block::<2, 2>(0, 0)).map(float).to_layout::<ColumnMajor>();
        assert_eq!(kronecker.as_slice(), a.kronecker(&b.fixed_view::<2, 2>(0, 0)).as_slice());
        assert_eq!([0, 1, 2, 5].map(|n| theirs(square.pow(n))), [0, 1, 2, 5].map(|n| c.pow(n)));
        let row = b.row(0).transpose();
        assert_eq!(theirs(Matrix3::<T, L>::from_cross(n.row(0))), row.cross_matrix());

        m.swap_rows(0, 1);
        m.swap_columns(2, 0);
        m.swap_columns(1, 1);
        a.swap_rows(0, 1);
        a.swap_columns(2, 0);
        square.set_diagonal(n.row(0));
        c.set_diagonal(&row);
        assert_eq!((theirs(m), theirs(square)), (a, c));
    });
}

fn a_power_has_the_same_bits_in_both_layouts<T: Real>() {
    check(20, |source| {
        let m = source.matrix::<T, 3, 3, RowMajor>(0.6);
        assert_eq!(bits(&m.pow(11)), bits(&m.to_layout::<ColumnMajor>().pow(11)));
    });
}

fn entries_are_visited_row_by_row<L: Layout>() {
    let rows = [Vector3::new(1, 2, 3), Vector3::new(4, 5, 6)];
    let m = Matrix::<i32, 2, 3, L>::from_row_vectors(rows);
    assert!(m.iter().copied().eq(1..=6) && m.iter().rev().copied().eq((1..=6).rev()));
    assert_eq!((m.iter().len(), Matrix::from_column_vectors(rows)), (6, m.transpose()));

    let mut calls = Vec::new();
    let _ = m.zip_map(&Matrix::splat(10_u8), |a, b| calls.push(a + i32::from(b)));
    assert_eq!(calls, [11, 12, 13, 14, 15, 16]);
    assert_eq!([Matrix::ZERO, Matrix::IDENTITY], [m.map(|_| 0), Matrix::identity()]);

    for place in 0..6 {
        let mut m = m.map(f64::from);
        m.as_mut_slice()[place] = f64::NAN;
        assert!(m.max_abs().is_nan());
    }
}

#[test]
#[should_panic(expected = "a 3x3 matrix has no")]
fn swapping_a_row_that_is_not_there_panics() {
    Matrix3::<i32, ColumnMajor>::identity().swap_rows(0, 3);
}

#[cfg(feature = "fixed")]
#[test]
fn a_fixed_point_power_is_rounded_once() {
    use fixed::types::I16F16;

    use crate::support::{assert_within, eps, matrix};

    // The corner passes 300,000 near the hundredth power, and then decays.
    let hump: Matrix<I16F16, 2, 2, RowMajor> = matrix([[0.99, 9000.0], [0.0, 0.99]]);
    let (sin, cos) = 0.01_f64.sin_cos();
    for m in [hump, matrix([[cos, -sin], [sin, cos]])] {
        assert_within!(m.pow(1000), m.map(float).pow(1000), 0.51 * eps::<I16F16>());
    }
}
