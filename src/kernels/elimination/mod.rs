//! Gaussian elimination, under `inverse`, `solve`, `lu` and the determinant.
//!
//! This file has the elimination itself and the substitution that follows it. They say nothing of
//! how good their result is. [`quick`] and [`solve`] run them in the scalar's working type and test
//! the result. What fails those tests goes to [`careful`], which has more digits and safer pivots,
//! and alone may call a matrix singular.
//!
//! A function that builds a matrix is not inlined in a debug build, where each of its temporary
//! copies would stay on the stack for as long as its caller runs.

mod assignment;
pub(crate) mod careful;
pub(crate) mod quick;
mod solve;

use core::ops::Range;

use num_traits::{One, Signed, Zero};

use super::arrays::{Stored, from_fn, transposed};
use super::vectors::{fits_a_register, subtract, unrolled, vectorized};
use crate::scalar::lanes::keep_as_a_branch;
use crate::scalar::scaling::exponent;
use crate::scalar::{self, Field, Precision, Work};
use crate::{Error, Real};

/// A square matrix, as its rows.
pub(crate) type Rows<T, const N: usize> = [[T; N]; N];

/// A way to choose pivots.
pub(crate) trait Pivoting<const N: usize> {
    /// The row that holds the pivot of step `k`. It may swap columns to bring that to column `k`.
    fn choose<F: Field>(&mut self, rows: &mut Rows<F, N>, k: usize) -> usize;
}

/// The pivots that take no more than a look at one column.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pivots {
    Diagonal,
    LargestInColumn,
}

impl<const N: usize> Pivoting<N> for Pivots {
    #[inline(always)]
    fn choose<F: Field>(&mut self, rows: &mut Rows<F, N>, k: usize) -> usize {
        let mut best = k;
        if *self == Self::LargestInColumn {
            let mut largest = rows[k][k].to_word().abs();
            for i in k + 1..N {
                let size = rows[i][k].to_word().abs();
                if size > largest {
                    // The processor can guess the pivot and go on. In a filter or a simulation it is
                    // the same one step after step.
                    keep_as_a_branch();
                    (best, largest) = (i, size);
                }
            }
        }
        best
    }
}

/// `PA = LU`, in which row `i` of `PA` is row `order[i]` of `A`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Factors<F, const N: usize> {
    /// `L` below the diagonal, and `U` on and above it.
    pub(crate) rows: Rows<F, N>,
    /// One over each pivot.
    pub(crate) reciprocals: [F; N],
    pub(crate) order: [usize; N],
    /// How many times two rows were swapped.
    swaps: usize,
}

impl<W: Work, const N: usize> Factors<W, N> {
    /// The factors of a matrix of scalars, by partial pivoting.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of<P: Precision<Work = W>>(p: P, matrix: Stored<'_, P::Scalar, N>) -> Self {
        let mut factors = Self::start(&p.widen_all(&to_rows(matrix)));
        factors.eliminate(&mut Pivots::LargestInColumn);
        factors
    }
}

#[inline(always)]
fn zero<F: Field>() -> F {
    F::from_word(F::Word::zero())
}

#[inline(always)]
fn one<F: Field>() -> F {
    F::from_word(F::Word::one())
}

impl<F: Field, const N: usize> Factors<F, N> {
    /// The matrix itself, ready to [`eliminate`](Self::eliminate) in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start(rows: &Rows<F, N>) -> Self {
        Self { rows: *rows, reciprocals: [zero(); N], order: from_fn(|i| i), swaps: 0 }
    }

    /// Factors the matrix. Where a column has no pivot, `U` gets a zero and elimination goes on.
    #[inline(never)]
    pub(crate) fn eliminate(&mut self, pivoting: &mut impl Pivoting<N>) {
        in_blocks::<F, N>(
            #[inline(always)]
            |k, block| self.step(pivoting, k, block.start),
        );
    }

    /// Clears column `k` below its pivot, working on the columns from `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, pivoting: &mut impl Pivoting<N>, k: usize, first: usize) {
        let best = pivoting.choose(&mut self.rows, k);
        let rows = &mut self.rows;
        let (pivot_row, mut divisor) = (rows[best], rows[best][k]);
        rows[best] = rows[k];
        rows[k] = pivot_row;
        self.order.swap(k, best);
        self.swaps += usize::from(best != k);
        if divisor.to_word().is_zero() {
            // A selection would lengthen the wait for each division.
            keep_as_a_branch();
            divisor = one();
        }
        let reciprocal = one::<F>() / divisor;
        self.reciprocals[k] = reciprocal;
        // Zeros in the columns that are done leave the entries of `L` there as they are.
        let rest: [F; N] = from_fn(|j| if j > k { pivot_row[j] } else { zero() });
        for i in k + 1..N {
            let row = &mut rows[i];
            // A processor divides while it does the rest. In software a division is dear.
            let factor =
                if fits_a_register::<F>() { row[k] / divisor } else { row[k] * reciprocal };
            for j in first..N {
                row[j] = row[j] - factor * rest[j];
            }
            row[k] = factor;
        }
    }

    /// Replaces `x` by `U⁻¹·L⁻¹·x`. A column has the same bits however many come with it.
    #[inline(never)]
    pub(crate) fn substitute<const K: usize>(&self, x: &mut [[F; K]; N]) {
        vectorized::<F, K, _>(
            #[inline(always)]
            || {
                each_row::<F, N, K>(
                    #[inline(always)]
                    |i| {
                        let mut row = x[i];
                        for j in 0..i {
                            subtract(&mut row, self.rows[i][j], &x[j]);
                        }
                        x[i] = row;
                    },
                );
                each_row::<F, N, K>(
                    #[inline(always)]
                    |step| {
                        let i = N - 1 - step;
                        let mut row = x[i];
                        // The row that was found last comes last, so the others need not wait.
                        for j in (i + 1..N).rev() {
                            subtract(&mut row, self.rows[i][j], &x[j]);
                        }
                        x[i] = from_fn(|k| row[k] * self.reciprocals[i]);
                    },
                );
            },
        );
    }

    /// Writes `U⁻¹·L⁻¹·P` over the zeros in `x`.
    #[inline]
    fn invert(&self, x: &mut Rows<F, N>) {
        for i in 0..N {
            x[i][self.order[i]] = one();
        }
        self.substitute(x);
    }

    /// The determinant of `A`, in the form of a [`scaled_product`].
    #[inline]
    pub(crate) fn determinant(&self) -> (F, i32) {
        let (product, shift) = scaled_product::<F, N>(from_fn(|k| self.rows[k][k]));
        (if self.swaps % 2 == 1 { zero::<F>() - product } else { product }, shift)
    }
}

/// A product as a value and a power of two, so that it cannot leave the range.
#[inline]
pub(crate) fn scaled_product<F: Field, const N: usize>(factors: [F; N]) -> (F, i32) {
    let (mut product, mut shift) = (one::<F>(), 0);
    for factor in factors {
        let mut next = product * factor;
        if !Work::is_moderate(next.to_word()) {
            keep_as_a_branch();
            let [own, other] = [product, factor].map(|x| exponent(x.to_word()).unwrap_or(0));
            (next, shift) = (product.shifted(-own) * factor.shifted(-other), shift + own + other);
        }
        product = next;
    }
    (product, shift)
}

/// Runs `step(k, block)` for each line `k` of a triangular matrix. The step is to work on the entries
/// from `block.start` on, or on those before `block.end`.
///
/// In software the block is `k + 1..k + 1`, so no work is wasted. Where `F` fits a register, it is one
/// of at most eight ranges of lines, and holds `k`. Loops then have constant bounds, and become a few
/// vector instructions at any size.
#[inline(always)]
pub(crate) fn in_blocks<F, const N: usize>(mut step: impl FnMut(usize, Range<usize>)) {
    const MOST_BLOCKS: usize = 8;
    if const { !fits_a_register::<F>() } {
        return (0..N).for_each(|k| step(k, k + 1..k + 1));
    }
    vectorized::<F, N, _>(
        #[inline(always)]
        || {
            let width = const { 4 * N.div_ceil(4 * MOST_BLOCKS) };
            unrolled!(index in MOST_BLOCKS, of F => for k in index * width..N.min((index + 1) * width) {
                step(k, index * width..N.min((index + 1) * width));
            });
        },
    );
}

/// Runs a step of substitution for each row. Those for a single column, or for a block that stays in
/// registers, are short, and are written out so that their loops cost nothing.
#[inline(always)]
pub(crate) fn each_row<F, const N: usize, const K: usize>(mut step: impl FnMut(usize)) {
    if const { K == 1 || (K <= 4 && N <= 8) } {
        unrolled!(i in N, of F => step(i));
    } else {
        for i in 0..N {
            step(i);
        }
    }
}

/// The rows of a matrix. Applied to rows in its place, it gives them in the matrix's own order.
#[inline(always)]
pub(crate) fn to_rows<T: Copy, const N: usize>(matrix: Stored<'_, T, N>) -> Rows<T, N> {
    if matrix.are_rows { *matrix.arrays } else { transposed(matrix.arrays) }
}

/// The nearest scalars, or [`Error::Overflow`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn narrow_all<P: Precision, const N: usize, const K: usize>(
    p: P,
    lines: &[[P::Work; K]; N],
) -> Result<[[P::Scalar; K]; N], Error> {
    let are_finite = || lines.as_flattened().iter().fold(true, |all, x| all & x.is_finite());
    scalar::narrow_all(p, lines, are_finite)
}

/// Refuses an inverse of this rank if rounding has left too few rows or columns that are not zero.
#[inline]
pub(crate) fn check_not_vanished<T: Real, const N: usize, const K: usize>(
    lines: &[[T; K]; N],
    rank: usize,
) -> Result<(), Error> {
    let along = (0..N).filter(|&i| (0..K).any(|j| !lines[i][j].is_zero())).count();
    let across = (0..K).filter(|&j| (0..N).any(|i| !lines[i][j].is_zero())).count();
    if along.min(across) < rank { Err(Error::Underflow) } else { Ok(()) }
}
