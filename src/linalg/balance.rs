//! Balancing: exact similarity transforms that spare the iteration work and rounding.

use core::ops::Range;

use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::count;
use crate::scalar::scaling::{exponent, top_exponent};
use crate::scalar::{Work, max};

/// Balancing may stop at any time, since it changes no eigenvalue. Few matrices need five passes.
const MOST_PASSES: usize = 200;

/// Reorders rows and columns alike, so that the matrix is upper triangular outside one block. The
/// diagonal entries there are then eigenvalues, exactly. Returns the index that each place holds,
/// and the places of the block.
pub(super) fn permute<W: Work, const N: usize>(a: &mut [[W; N]; N]) -> ([usize; N], Range<usize>) {
    let (mut order, mut block) = (from_fn(|k| k), 0..N);
    while block.len() > 1 {
        let is_zero = |i: usize, j: usize| i == j || a[i][j].abs() <= W::zero();
        let empty_row = block.clone().rfind(|&i| block.clone().all(|j| is_zero(i, j)));
        let empty_column = || block.clone().find(|&j| block.clone().all(|i| is_zero(i, j)));
        let (from, to) = if let Some(row) = empty_row {
            block.end -= 1;
            (row, block.end)
        } else if let Some(column) = empty_column() {
            block.start += 1;
            (column, block.start - 1)
        } else {
            break;
        };
        order.swap(from, to);
        a.swap(from, to);
        a.iter_mut().for_each(|row| row.swap(from, to));
    }
    (order, block)
}

/// Replaces `A` by `D⁻¹·A·D`, in whose block each row is alike in size to its column. Returns the
/// binary exponents of the diagonal `D`.
///
/// The diagonal counts toward both sizes. Without it, a nearly triangular matrix would be scaled so
/// far that its eigenvectors lost their digits.
pub(super) fn scale<W: Work, const N: usize>(a: &mut [[W; N]; N], block: Range<usize>) -> [i32; N] {
    // With this weight no sum overflows.
    let weight = W::one() / count(2 * N.next_power_of_two());
    let mut scales = [0; N];
    for _ in 0..MOST_PASSES {
        let before = scales;
        for k in block.clone() {
            let (mut column, mut row) = (W::zero(), W::zero());
            for i in block.clone() {
                column += weight * a[i][k].abs();
                row += weight * a[k][i].abs();
            }
            // A step of two gains something only beyond a ratio of two.
            if max(row, column) * W::lit(0.4) > row || max(row, column) * W::lit(0.4) > column {
                scales[k] += scale_one(a, k, row, column);
            }
        }
        if scales == before {
            break;
        }
    }
    scales
}

/// Evens out row and column `k`, given their sizes, and returns the exponent for the column.
fn scale_one<W: Work, const N: usize>(a: &mut [[W; N]; N], k: usize, row: W, column: W) -> i32 {
    let ratio = exponent(row).zip(exponent(column)).map_or(0, |(row, column)| row - column);
    // Entries outside the block are scaled too, and must not overflow.
    let growing = |i: usize| if ratio > 0 { a[i][k] } else { a[k][i] };
    let highest = (0..N).filter_map(|i| exponent(growing(i))).max().unwrap_or(0);
    let shift = ratio.signum() * (ratio.abs() / 2).max(1).min(top_exponent::<W>() - highest);
    for i in (0..N).filter(|&i| i != k) {
        a[i][k] = W::times_power_of_two(a[i][k], shift);
        a[k][i] = W::times_power_of_two(a[k][i], -shift);
    }
    shift
}
