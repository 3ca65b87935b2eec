//! The arithmetic of Cholesky's method, on the columns of a lower triangular `L`.
//!
//! No branch here depends on the data. A pivot that is not positive leaves NaN or infinity behind, and
//! the caller judges the result at the end.

use core::ops::Range;

use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::{each_row, in_blocks};
use crate::kernels::vectors::{fits_a_register, subtract, unrolled};
use crate::scalar::choice::in_own_frame;
use crate::scalar::{Abreast, Work};

/// A square matrix, as its columns.
pub(super) type Columns<W, const N: usize> = [[W; N]; N];

/// Writes the lower triangle of the symmetric part of the matrix that has `entry(line, place)`.
#[inline(always)]
pub(super) fn write_lower_half<W: Abreast, const N: usize>(
    entry: impl Fn(usize, usize) -> W,
    columns: &mut Columns<W, N>,
) {
    unrolled!(j in N, of W::Lane => {
        columns[j][j] = entry(j, j);
        for i in j + 1..N {
            columns[j][i] = entry(j, i) * W::lit(0.5) + entry(i, j) * W::lit(0.5);
        }
    });
}

/// Replaces the lower triangle of `A` by `L`, and returns a bound on `ρ`, the spectral radius of
/// `|A⁻¹||A|`. The bound is NaN or infinite unless every pivot is positive.
///
/// With `dᵢ = √aᵢᵢ`, no entry of `A` is beyond `dᵢ·dⱼ`, and so `ρ <= ‖|L⁻¹|·d‖²`. Forward substitution
/// with magnitudes, adding where it would subtract, bounds that vector.
#[inline(always)]
pub(in crate::linalg) fn factor<W: Abreast, const N: usize>(l: &mut Columns<W, N>) -> W {
    let (mut sums, mut bound) = ([W::zero(); N], W::zero());
    for k in 0..N {
        sums[k] = l[k][k].abs().sqrt();
    }
    each_line::<W::Lane, N>(
        #[inline(always)]
        |j, block| {
            let (mut column, mut pivot) = (l[j], l[j][j]);
            for k in 0..j {
                let weight = l[k][j];
                pivot -= weight * weight;
                for i in block.start..N {
                    column[i] -= weight * l[k][i];
                }
            }
            let root = pivot.sqrt();
            let reciprocal = W::one() / root;
            let size = sums[j] * reciprocal;
            bound += size * size;
            for i in block.start..N {
                let entry = column[i] * reciprocal;
                column[i] = if i > j { entry } else { W::zero() };
                sums[i] += column[i].abs() * size;
            }
            l[j] = column;
            l[j][j] = root;
        },
    );
    bound
}

/// Replaces the rows `x` by those of `A⁻¹·x`. A column has the same bits however many come with it.
#[inline(always)]
pub(super) fn solve<W: Abreast, const N: usize, const K: usize>(
    l: &Columns<W, N>,
    x: &mut [[W; K]; N],
) {
    let reciprocals = solve_lower(l, x);
    each_row::<W::Lane, N, K>(
        #[inline(always)]
        |step| {
            let i = N - 1 - step;
            let mut row = x[i];
            // The row that was found last comes last, so the others need not wait for it.
            for j in (i + 1..N).rev() {
                subtract(&mut row, l[i][j], &x[j]);
            }
            x[i] = from_fn(|k| row[k] * reciprocals[i]);
        },
    );
}

/// Replaces the rows `x` by those of `L⁻¹·x`, and returns the reciprocals of the diagonal.
#[inline(always)]
pub(super) fn solve_lower<W: Abreast, const N: usize, const K: usize>(
    l: &Columns<W, N>,
    x: &mut [[W; K]; N],
) -> [W; N] {
    let mut reciprocals = [W::one(); N];
    for k in 0..N {
        reciprocals[k] = W::one() / l[k][k];
    }
    each_row::<W::Lane, N, K>(
        #[inline(always)]
        |j| {
            let known = from_fn(|k| x[j][k] * reciprocals[j]);
            for i in j + 1..N {
                subtract(&mut x[i], l[j][i], &known);
            }
            x[j] = known;
        },
    );
    reciprocals
}

/// Writes `D·A⁻¹·D` over the zeros in `x`, where `D` has `units` on its diagonal. That is `Zᵀ·Z` for the
/// lower triangular `Z = L⁻¹·D`.
#[inline(always)]
pub(in crate::linalg) fn invert<W: Work, const N: usize>(
    l: &Columns<W, N>,
    units: &[W; N],
    x: &mut Columns<W, N>,
) {
    each_line::<W, N>(
        #[inline(always)]
        |i, block| {
            let reciprocal = W::one() / l[i][i];
            let mut row = [W::zero(); N];
            for j in 0..i {
                let weight = l[j][i] * reciprocal;
                // Row `j` of `Z` ends at its diagonal, which only a block has no use for knowing.
                for k in 0..if block.is_empty() { j + 1 } else { block.end } {
                    row[k] -= weight * x[j][k];
                }
            }
            x[i] = row;
            x[i][i] = units[i] * reciprocal;
        },
    );
    each_line::<W, N>(
        #[inline(always)]
        |i, block| {
            let mut row = [W::zero(); N];
            for j in i..N {
                for k in 0..block.end {
                    row[k] += x[j][i] * x[j][k];
                }
            }
            x[i] = row;
        },
    );
    unrolled!(i in N, of W => (0..i).for_each(|j| x[j][i] = x[i][j]));
}

/// Runs `step` for each line as [`in_blocks`] does, but writes out the steps of a matrix that is small
/// enough for that to be the quicker.
#[inline(always)]
fn each_line<W, const N: usize>(mut step: impl FnMut(usize, Range<usize>)) {
    if const { N <= 12 && fits_a_register::<W>() } {
        unrolled!(k in N, of W => step(k, k + 1..k + 1));
    } else {
        in_own_frame(|| in_blocks::<W, N>(step));
    }
}
