//! Matrix products, for any scalar.
//!
//! Every kernel adds the terms of an entry in the same order, from the first to the last,
//! so they all give the same bits. They take columns; a row-major product is the same kernel
//! with its operands swapped, because the rows of `AB` are the columns of `BᵀAᵀ`.

use super::arrays::{Stored, transposed};
use super::sum_of_products;
use crate::Scalar;

/// A matrix given as rows times a vector, for any scalar.
#[inline(always)]
pub(crate) fn row_by_row<T: Scalar, const R: usize, const C: usize>(
    rows: &[[T; C]; R],
    vector: &[T; C],
) -> [T; R] {
    let mut result = [T::zero(); R];
    for i in 0..R {
        result[i] = sum_of_products(&rows[i], vector, C);
    }
    result
}

/// The product of two matrices given as columns, for any scalar.
#[inline]
pub(crate) fn entry_by_entry<T: Scalar, const R: usize, const K: usize, const C: usize>(
    a: &[[T; R]; K],
    b: &[[T; K]; C],
) -> [[T; R]; C] {
    let rows = transposed(a);
    let mut result = [[T::zero(); R]; C];
    for j in 0..C {
        result[j] = row_by_row(&rows, &b[j]);
    }
    result
}

/// `Kernels::affine` for any scalar. The fourth row is left out, as it might overflow an integer to
/// no purpose.
#[inline(always)]
pub(crate) fn affine<T: Scalar>(
    matrix: Stored<'_, T, 4>,
    [x, y, z]: [T; 3],
    is_point: bool,
) -> [T; 3] {
    let rows = if matrix.are_rows { *matrix.arrays } else { transposed(matrix.arrays) };
    let times = |row @ [a, b, c, _]: [T; 4]| {
        if is_point {
            sum_of_products(&row, &[x, y, z, T::one()], 4)
        } else {
            sum_of_products(&[a, b, c], &[x, y, z], 3)
        }
    };
    [times(rows[0]), times(rows[1]), times(rows[2])]
}
