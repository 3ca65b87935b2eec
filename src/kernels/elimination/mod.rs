//! Gaussian elimination, under `inverse`, `solve`, `lu`, `cholesky` and the determinant.
//!
//! This file has the elimination itself and the substitution that follows it. They say nothing of
//! how good their result is. The functions of [`quick`] run them in the scalar's own precision and
//! test the result, as [`refine`] tests a solution. What fails those tests goes to [`careful`],
//! which has more digits and safer pivots, and alone may call a matrix singular. [`square`] tries
//! one after the other.
//!
//! A function that builds a matrix is not inlined in a debug build, where each of its temporary
//! copies would stay on the stack for as long as its caller runs.

mod assignment;
pub(crate) mod careful;
pub(crate) mod lending;
pub(crate) mod quick;
mod refine;
pub(crate) mod square;

use num_traits::{One, Signed, Zero};

use super::arrays::from_fn;
use super::vectors::{fits_a_register, unrolled, vectorized};
use crate::Real;
use crate::scalar::lanes::keep_as_a_branch;
use crate::scalar::scaling::exponent;
use crate::scalar::{Field, Precision, Work};

/// A square matrix, as its rows.
pub(crate) type Rows<T, const N: usize> = [[T; N]; N];

/// A way to choose pivots.
pub(crate) trait Pivoting<const N: usize> {
    /// Whether the matrix is symmetric, and only its upper triangle is to be read.
    const IS_SYMMETRIC: bool = false;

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

/// The diagonal of a symmetric matrix. `U` then is `D·Lᵀ`, with the pivots in `D`.
#[derive(Clone, Copy)]
pub(crate) struct Symmetric;

impl<const N: usize> Pivoting<N> for Symmetric {
    const IS_SYMMETRIC: bool = true;

    #[inline(always)]
    fn choose<F: Field>(&mut self, _: &mut Rows<F, N>, k: usize) -> usize {
        k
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
}

impl<T: Real, const N: usize> Factors<T, N> {
    /// The matrix itself, ready to [`eliminate`](Self::eliminate) in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start(rows: &Rows<T, N>) -> Self {
        Self { rows: *rows, reciprocals: [T::zero(); N], order: from_fn(|i| i) }
    }

    /// Whether these are factors, and no longer the matrix that they started as. A flag would say
    /// the same, but a `Result` hides its tag in one, and is then copied piece by piece.
    #[inline(always)]
    pub(crate) fn are_eliminated(&self) -> bool {
        self.reciprocals.first().is_some_and(|reciprocal| !reciprocal.is_zero())
    }
}

impl<W: Work, const N: usize> Factors<W, N> {
    /// [`start`](Self::start) of a matrix of scalars.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start_widened<P: Precision<Work = W>>(p: P, a: &Rows<P::Scalar, N>) -> Self {
        Self { rows: p.widen_all(a), reciprocals: [W::zero(); N], order: from_fn(|i| i) }
    }
}

/// Whether the triangle of such a matrix stays in registers, where there are no rows to swap.
pub(crate) const fn is_small<F, const N: usize>() -> bool {
    N <= 6 && fits_a_register::<F>()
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
    /// The columns are taken in at most eight blocks of this width.
    const BLOCK: usize = 4 * N.div_ceil(32);

    /// [`start`](Self::start) of a matrix of zeros, for the caller to fill in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn zeros() -> Self {
        Self { rows: [[zero(); N]; N], reciprocals: [zero(); N], order: from_fn(|i| i) }
    }

    /// Factors the matrix. Where a column has no pivot, `U` gets a zero and elimination goes on.
    #[inline(always)]
    pub(crate) fn eliminate<P: Pivoting<N>>(&mut self, pivoting: &mut P) {
        if const { P::IS_SYMMETRIC && is_small::<F, N>() } {
            unrolled!(k in N, of F => self.step(pivoting, k, k + 1));
        } else {
            self.eliminate_by_rows(pivoting);
        }
    }

    #[inline(never)]
    fn eliminate_by_rows<P: Pivoting<N>>(&mut self, pivoting: &mut P) {
        if const { !fits_a_register::<F>() } {
            return (0..N).for_each(|k| self.step(pivoting, k, k + 1));
        }
        vectorized::<F, N, _>(
            #[inline(always)]
            || {
                self.block::<P, 0>(pivoting);
                self.block::<P, 1>(pivoting);
                self.block::<P, 2>(pivoting);
                self.block::<P, 3>(pivoting);
                self.block::<P, 4>(pivoting);
                self.block::<P, 5>(pivoting);
                self.block::<P, 6>(pivoting);
                self.block::<P, 7>(pivoting);
            },
        );
    }

    /// The steps of one block all start at its first column. Their loops over a row thus have
    /// constant bounds, and become a few vector instructions at any size.
    #[inline(always)]
    fn block<P: Pivoting<N>, const INDEX: usize>(&mut self, pivoting: &mut P) {
        if const { INDEX * Self::BLOCK < N } {
            let first = INDEX * Self::BLOCK;
            for k in first..N.min(first + Self::BLOCK) {
                self.step(pivoting, k, first);
            }
        }
    }

    /// Clears column `k` below its pivot, working on the columns from `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step<P: Pivoting<N>>(&mut self, pivoting: &mut P, k: usize, first: usize) {
        let best = pivoting.choose(&mut self.rows, k);
        let rows = &mut self.rows;
        let pivot_row = rows[best];
        let pivot = rows[best][k];
        if const { !P::IS_SYMMETRIC } {
            rows[best] = rows[k];
            rows[k] = pivot_row;
            self.order.swap(k, best);
        }
        let mut divisor = pivot;
        if pivot.to_word().is_zero() {
            // A selection would lengthen the wait for each division.
            keep_as_a_branch();
            divisor = one();
        }
        let reciprocal = one::<F>() / divisor;
        self.reciprocals[k] = reciprocal;
        // Zeros in the columns that are done leave the entries of `L` there as they are.
        let rest: [F; N] = from_fn(|j| if j > k { pivot_row[j] } else { zero() });
        for i in k + 1..N {
            let entry = if P::IS_SYMMETRIC { rows[k][i] } else { rows[i][k] };
            // A processor divides while it does the rest. In software a division is dear.
            let factor = if fits_a_register::<F>() { entry / divisor } else { entry * reciprocal };
            // Without vector instructions, it pays to leave out the lower triangle.
            let is_by_entry = const { is_small::<F, N>() || !fits_a_register::<F>() };
            let first = if P::IS_SYMMETRIC && is_by_entry { i } else { first };
            let row = &mut rows[i];
            for j in first..N {
                row[j] = row[j] - factor * rest[j];
            }
            row[k] = factor;
        }
    }

    /// The rows of `b` in the order of the factors' rows.
    #[inline(always)]
    pub(crate) fn permuted<R: Copy>(&self, b: &[R; N]) -> [R; N] {
        from_fn(|i| b[self.order[i]])
    }

    /// Replaces `x` by `L⁻¹·x`.
    #[inline(always)]
    pub(crate) fn substitute_forward<const K: usize>(&self, x: &mut [[F; K]; N]) {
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
    }

    /// Replaces `x` by `U⁻¹·L⁻¹·x`. A column has the same bits however many come with it.
    #[inline(never)]
    pub(crate) fn substitute<const K: usize>(&self, x: &mut [[F; K]; N]) {
        vectorized::<F, K, _>(
            #[inline(always)]
            || {
                self.substitute_forward(x);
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

    /// Writes `U⁻¹·L⁻¹·P` into `x`.
    #[inline]
    fn invert(&self, x: &mut Rows<F, N>) {
        x.as_flattened_mut().fill(zero());
        for i in 0..N {
            x[i][self.order[i]] = one();
        }
        self.substitute(x);
    }

    /// The determinant of `A` as a value and a power of two, so that it cannot leave the range.
    pub(crate) fn determinant(&self) -> (F, i32) {
        let mut product = if is_odd(self.order) { zero::<F>() - one() } else { one() };
        let mut shift = 0;
        let mut in_range = |value: F| {
            if Work::is_moderate(value.to_word()) {
                return value;
            }
            let own = exponent(value.to_word()).unwrap_or(0);
            shift += own;
            value.shifted(-own)
        };
        for k in 0..N {
            product = in_range(product) * in_range(self.rows[k][k]);
        }
        (product, shift)
    }
}

/// Runs a step of substitution for each row. Those for a single column are short, and are written
/// out so that their loops cost nothing.
#[inline(always)]
fn each_row<F, const N: usize, const K: usize>(mut step: impl FnMut(usize)) {
    if const { K == 1 } {
        unrolled!(i in N, of F => step(i));
    } else {
        for i in 0..N {
            step(i);
        }
    }
}

/// `row -= factor·other`.
#[inline(always)]
fn subtract<F: Field, const K: usize>(row: &mut [F; K], factor: F, other: &[F; K]) {
    for k in 0..K {
        row[k] = row[k] - factor * other[k];
    }
}

/// Whether it takes an odd number of swaps to sort a permutation.
fn is_odd<const N: usize>(order: [usize; N]) -> bool {
    let (mut order, mut places) = (order, order);
    (0..N).for_each(|i| places[order[i]] = i);
    // Each step brings the value `i` to place `i`, by a swap unless it is there already.
    (0..N).fold(false, |odd, i| {
        let (value, place) = (order[i], places[i]);
        (order[place], places[value]) = (value, place);
        odd ^ (value != i)
    })
}

/// Whether no entry is NaN or infinite.
fn is_finite<T: Real, const N: usize, const K: usize>(rows: &[[T; K]; N]) -> bool {
    rows.as_flattened().iter().all(T::is_finite)
}
