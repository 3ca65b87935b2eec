//! Matrix products, for any scalar.
//!
//! Every kernel adds the terms of an entry in the same order, from the first to the last,
//! so they all give the same bits. They take columns; a row-major product is the same kernel
//! with its operands swapped, because the rows of `AB` are the columns of `BᵀAᵀ`.

use super::arrays::transposed;
use super::vectors::unrolled;
use super::{Kernels, of, sum_of_products};
use crate::Scalar;

/// The right factor of a product, of `K` rows and `C` columns. Kernels read it one entry at a time, so
/// either order in memory is as quick.
pub trait Weights<T, const K: usize, const C: usize>: Copy {
    fn entry(self, row: usize, column: usize) -> T;

    fn to_columns(self) -> [[T; K]; C];
}

impl<T: Copy, const K: usize, const C: usize> Weights<T, K, C> for &[[T; K]; C] {
    #[inline(always)]
    fn entry(self, row: usize, column: usize) -> T {
        self[column][row]
    }

    #[inline(always)]
    fn to_columns(self) -> [[T; K]; C] {
        *self
    }
}

/// A right factor given as rows.
#[derive(Clone, Copy)]
pub(crate) struct ByRows<'a, T, const K: usize, const C: usize>(pub(crate) &'a [[T; C]; K]);

impl<T: Copy, const K: usize, const C: usize> Weights<T, K, C> for ByRows<'_, T, K, C> {
    #[inline(always)]
    fn entry(self, row: usize, column: usize) -> T {
        self.0[row][column]
    }

    #[inline(always)]
    fn to_columns(self) -> [[T; K]; C] {
        transposed(self.0)
    }
}

/// The columns of `A·B`, from those of `A`. Each entry is a [`sum_of_products`].
#[inline(always)]
pub(crate) fn multiply<T: Scalar, const R: usize, const K: usize, const C: usize>(
    a: &[[T; R]; K],
    b: impl Weights<T, K, C>,
) -> [[T; R]; C] {
    of::<T>().multiply::<false, R, K, C>(a, b)
}

/// `A·P·Aᵀ`, from the columns of `A`. The lower triangle is computed, and mirrored.
#[inline(always)]
pub(crate) fn sandwich<T: Scalar, const R: usize, const K: usize>(
    a: &[[T; R]; K],
    inner: impl Weights<T, K, K>,
) -> [[T; R]; R] {
    let mut result = of::<T>().multiply::<true, R, K, R>(&multiply(a, inner), ByRows(a));
    unrolled!(j in R, of T => for i in 0..j {
        result[j][i] = result[i][j];
    });
    result
}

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

/// `Kernels::multiply` for any scalar.
#[inline]
pub(crate) fn entry_by_entry<T: Scalar, const R: usize, const K: usize, const C: usize>(
    a: &[[T; R]; K],
    b: &[[T; K]; C],
    is_lower: bool,
) -> [[T; R]; C] {
    let rows = transposed(a);
    let mut result = [[T::zero(); R]; C];
    for j in 0..C {
        for i in if is_lower { j } else { 0 }..R {
            result[j][i] = sum_of_products(&rows[i], &b[j], K);
        }
    }
    result
}
