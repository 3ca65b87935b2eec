//! The QR decomposition of any number of rows, by Householder reflections of blocks.
//!
//! Only the triangle `R` of `A = Q·R` is kept, with the matching entries of `Qᵀb`. Rows are gathered
//! in a block, which `N` reflections merge into the triangle. What is then left of their values joins
//! the residual. Reflections keep lengths, so `|Ax - b|² = |Rx - Qᵀb|² + residual²`.
//!
//! A block changes a large triangle only slightly. So the change is computed apart, where its error
//! is relative to the block, and is added by compensated summation (Kahan). The error of `R` then
//! does not grow in proportion to the rows.

use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{dot, interleaved_dot, subtract};
use crate::matrix::vector::length_of;
use crate::scalar::Work;
use crate::scalar::scaling::{shift_to, shifted};

/// The rows of a block. They share the roots and one pass over the triangle.
const BLOCK: usize = 8;

/// What a fit keeps of its rows.
#[derive(Clone, Copy)]
pub(super) struct Triangle<W, const N: usize> {
    /// The rows of `R`. Below the diagonal is what rounding left out of each mirror image above it.
    pub(super) rows: [[W; N]; N],
    /// The first entries of `Qᵀb`.
    pub(super) values: [W; N],
    /// What rounding left out of each entry of the diagonal, and of each value.
    lost: [[W; 2]; N],
    /// The length of the other entries of `Qᵀb`.
    pub(super) residual: W,
    /// The columns of the rows that are not merged yet, and their values. Zeros follow the first
    /// `waiting` entries.
    block: ([[W; BLOCK]; N], [W; BLOCK]),
    waiting: usize,
}

impl<W: Work, const N: usize> Triangle<W, N> {
    pub(super) fn zeros() -> Self {
        let (residual, values, column) = (W::zero(), [W::zero(); N], [W::zero(); BLOCK]);
        let (rows, lost) = ([values; N], [[W::zero(); 2]; N]);
        Self { rows, values, lost, residual, block: ([column; N], column), waiting: 0 }
    }

    /// An entry of `R`.
    pub(super) fn entry(&self, i: usize, j: usize) -> W {
        if i <= j { self.rows[i][j] } else { W::zero() }
    }

    #[inline]
    pub(super) fn push(&mut self, row: &[W; N], value: W) {
        (0..N).for_each(|j| self.block.0[j][self.waiting] = row[j]);
        self.block.1[self.waiting] = value;
        self.waiting += 1;
        if self.waiting == BLOCK {
            self.merge_block();
        }
    }

    /// Adds the rows of another triangle, and its residual.
    pub(super) fn merge(&mut self, other: &mut Self) {
        other.merge_block();
        for i in 0..N {
            self.push(&from_fn(|j| other.entry(i, j)), other.values[i]);
        }
        self.push(&[W::zero(); N], other.residual);
    }

    /// Brings each column of `R` near one. Returns the powers of two that did so, and the squares of
    /// the new lengths. No rows may be added after this.
    pub(super) fn equilibrate(&mut self) -> ([i32; N], [W; N]) {
        let (mut shifts, mut squares) = ([0; N], [W::zero(); N]);
        for j in 0..N {
            let column: [W; N] = from_fn(|i| self.entry(i, j));
            shifts[j] = shift_to(0, &column);
            let column = shifted(&column, shifts[j]);
            squares[j] = dot(&column, &column);
            (0..N).for_each(|i| self.rows[i][j] = column[i]);
        }
        (shifts, squares)
    }

    /// Reflects each column of the block onto the diagonal of `R`, and empties the block.
    pub(super) fn merge_block(&mut self) {
        let (r, (columns, values)) = (&mut self.rows, &mut self.block);
        for k in 0..N {
            let length = length_of(&[r[k][k], length_of(&columns[k])]);
            if length <= W::zero() {
                continue;
            }
            // The reflection's first row is the unit vector `(cos, u)`.
            let over_length = W::divider(length);
            let u: [W; BLOCK] = from_fn(|i| over_length(columns[k][i]));
            let weight = W::one() / (W::one() + over_length(r[k][k]));
            let one_less_cos = interleaved_dot(&u, &u) * weight;
            let reflect = |kept: W, lost: W, column: &mut [W; BLOCK]| {
                let along = interleaved_dot(&u, column);
                subtract(column, kept + along * weight, &u);
                compensated_sum(kept, lost, along - one_less_cos * kept)
            };
            let [diagonal, value] = &mut self.lost[k];
            (r[k][k], *diagonal) = compensated_sum(r[k][k], *diagonal, one_less_cos * length);
            for j in k + 1..N {
                (r[k][j], r[j][k]) = reflect(r[k][j], r[j][k], &mut columns[j]);
            }
            (self.values[k], *value) = reflect(self.values[k], *value, values);
        }
        self.residual = length_of(&[self.residual, length_of(values)]);
        (self.block, self.waiting) = (([[W::zero(); BLOCK]; N], [W::zero(); BLOCK]), 0);
    }
}

/// `kept + lost + change`, and what its rounding leaves out if the change is the smaller part.
#[inline(always)]
fn compensated_sum<W: Work>(kept: W, lost: W, change: W) -> (W, W) {
    let sum = kept + (change + lost);
    (sum, (change + lost) - (sum - kept))
}
