//! Small operations on the rows and columns of a matrix, held as arrays.

use super::arrays::from_fn;
use super::sum_of_products;
use crate::float::simd::with_avx2;
use crate::scalar::{Precision, Work};
use crate::{Error, Real};

/// `unrolled!(k in N, of W => step)` runs `step` for each `k` in `0..N`.
///
/// Up to eighteen steps are written out, if the build is optimised and the scalar fits a register.
/// The triangular loops inside then have constant bounds. Beyond that the code grows too long.
macro_rules! unrolled {
    ($k:ident in $count:ident, of $scalar:ty => $step:expr) => {
        unrolled!(@ $k, $count, $scalar, $step, 18: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17)
    };
    (@ $k:ident, $count:ident, $scalar:ty, $step:expr, $most:literal: $($index:literal)*) => {
        if const {
            $count <= $most && size_of::<$scalar>() <= size_of::<f64>() && !cfg!(debug_assertions)
        } {
            $(if const { $index < $count } {
                let $k = $index;
                $step;
            })*
        } else {
            for $k in 0..$count {
                $step;
            }
        }
    };
}
pub(crate) use unrolled;

/// Whether a loop over a row of `F` can become vector instructions.
pub(crate) const fn fits_a_register<F>() -> bool {
    size_of::<F>() <= size_of::<f64>()
}

/// Runs loops over rows of `WIDTH` entries in the widest registers that repay a call. A debug build
/// vectorises nothing, and would only compile `work` twice.
#[inline(always)]
pub(crate) fn vectorized<F, const WIDTH: usize, R>(work: impl FnOnce() -> R) -> R {
    if const { fits_a_register::<F>() && WIDTH > 4 && !cfg!(debug_assertions) } {
        with_avx2(work)
    } else {
        work()
    }
}

/// A size or a count as a scalar.
#[inline(always)]
pub(crate) fn count<W: Work>(count: usize) -> W {
    W::from_usize(count).unwrap_or_else(W::largest)
}

/// The smaller of two values, or `b` if either is NaN.
#[inline(always)]
pub(crate) fn min<W: Work>(a: W, b: W) -> W {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn dot<W: Work, const N: usize>(a: &[W; N], b: &[W; N]) -> W {
    sum_of_products(a, b, N)
}

/// `line -= factor·other`.
#[inline(always)]
pub(crate) fn subtract<W: Work, const N: usize>(line: &mut [W; N], factor: W, other: &[W; N]) {
    for i in 0..N {
        line[i] -= factor * other[i];
    }
}

/// `Σ weights[k]·lines[k]` over at least one line, but zero before entry `first`.
#[inline(always)]
pub(crate) fn weighted_sum<W: Work, const M: usize>(
    lines: &[[W; M]],
    weights: &[W],
    first: usize,
) -> [W; M] {
    let mut sum = [W::zero(); M];
    for i in first..M {
        sum[i] = weights[0] * lines[0][i];
    }
    for k in 1..lines.len().min(weights.len()) {
        for i in first..M {
            sum[i] += weights[k] * lines[k][i];
        }
    }
    sum
}

/// [`weighted_sum`] of all the lines and entries. A type made of integers sums each entry at once,
/// and normalises only the sum.
#[inline(always)]
pub(crate) fn combination<W: Work, const M: usize, const K: usize>(
    lines: &[[W; M]; K],
    weights: &[W; K],
) -> [W; M] {
    if const { fits_a_register::<W>() } {
        return weighted_sum(lines, weights, 0);
    }
    from_fn(|i| dot(weights, &from_fn(|k| lines[k][i])))
}

/// The sum of the lines' absolute values.
#[inline(always)]
pub(crate) fn absolute_sum<W: Work, const M: usize>(lines: &[[W; M]]) -> [W; M] {
    let mut sum = [-W::zero(); M];
    for line in lines {
        for i in 0..M {
            sum[i] += line[i].abs();
        }
    }
    sum
}

/// A dot product. A long one is taken as four interleaved sums, which do not wait for each other.
#[inline(always)]
pub(crate) fn interleaved_dot<W: Work, const M: usize>(a: &[W; M], b: &[W; M]) -> W {
    if const { M < 8 || !fits_a_register::<W>() } {
        return dot(a, b);
    }
    let mut sums = [-W::zero(); 4];
    for k in 0..M / 4 {
        for lane in 0..4 {
            sums[lane] += a[4 * k + lane] * b[4 * k + lane];
        }
    }
    let mut rest = -W::zero();
    for i in M / 4 * 4..M {
        rest += a[i] * b[i];
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

/// The first `K` columns of the identity.
#[inline]
pub(crate) fn identity<W: Work, const M: usize, const K: usize>() -> [[W; M]; K] {
    let mut columns = [[W::zero(); M]; K];
    for k in 0..K.min(M) {
        columns[k][k] = W::one();
    }
    columns
}

/// Applies a function to each entry.
#[inline]
pub(crate) fn map<A: Copy, B: Real, const M: usize, const K: usize>(
    lines: &[[A; M]; K],
    f: impl Fn(A) -> B,
) -> [[B; M]; K] {
    let mut result = [[B::zero(); M]; K];
    for k in 0..K {
        for i in 0..M {
            result[k][i] = f(lines[k][i]);
        }
    }
    result
}

/// [`map`] into existing lines, which spares the stack a copy.
#[inline(always)]
pub(crate) fn convert<A: Copy, B, const M: usize, const K: usize>(
    from: &[[A; M]; K],
    to: &mut [[B; M]; K],
    f: impl Fn(A) -> B,
) {
    to.as_flattened_mut().iter_mut().zip(from.as_flattened()).for_each(|(to, &from)| *to = f(from));
}

/// [`Precision::narrow`] of each entry.
#[inline(always)]
pub(crate) fn narrow<P: Precision, const N: usize>(
    p: P,
    line: &[P::Work; N],
) -> Result<[P::Scalar; N], Error> {
    let mut result = [num_traits::zero(); N];
    for i in 0..N {
        result[i] = p.narrow(line[i])?;
    }
    Ok(result)
}
