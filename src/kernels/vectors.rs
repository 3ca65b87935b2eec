//! Small operations on the rows and columns of a matrix, held as arrays.

use core::ops::{Mul, Sub};

use super::arrays::from_fn;
use super::avx2::with_avx2;
use crate::scalar::{Abreast, Precision, Work, narrow_all};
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
            $count <= $most && $crate::kernels::vectors::has_quick_loops::<$scalar>()
        } && $crate::kernels::vectors::takes_quick_loops() {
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

/// Whether loops over `F` are also compiled unrolled and for AVX2. A debug build would gain nothing
/// and compile for longer, so it has only the plain ones. The unit tests compare the two.
pub(crate) const fn has_quick_loops<F>() -> bool {
    fits_a_register::<F>() && cfg!(any(test, not(debug_assertions)))
}

/// Only a unit test ever takes the plain loops where there are quick ones.
#[inline(always)]
pub(crate) fn takes_quick_loops() -> bool {
    #[cfg(test)]
    return tests::TAKES_QUICK_LOOPS.get();
    #[cfg(not(test))]
    true
}

/// Runs loops over rows of `WIDTH` entries in the widest registers that repay a call.
#[inline(always)]
pub(crate) fn vectorized<F, const WIDTH: usize, R>(work: impl FnOnce() -> R) -> R {
    if const { has_quick_loops::<F>() && WIDTH > 4 } && takes_quick_loops() {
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
pub(crate) fn dot<W: Abreast, const N: usize>(a: &[W; N], b: &[W; N]) -> W {
    W::sum_of_products(a, b, N)
}

/// `line -= factor·other`.
#[inline(always)]
pub(crate) fn subtract<F, const N: usize>(line: &mut [F; N], factor: F, other: &[F; N])
where
    F: Copy + Mul<Output = F> + Sub<Output = F>,
{
    for i in 0..N {
        line[i] = line[i] - factor * other[i];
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
pub(crate) fn absolute_sum<W: Abreast, const M: usize>(lines: &[[W; M]]) -> [W; M] {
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
pub(crate) fn interleaved_dot<W: Abreast, const M: usize>(a: &[W; M], b: &[W; M]) -> W {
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
#[inline(always)]
pub(crate) fn identity<W: Abreast, const M: usize, const K: usize>() -> [[W; M]; K] {
    let mut columns = [[W::zero(); M]; K];
    for k in 0..K.min(M) {
        columns[k][k] = W::one();
    }
    columns
}

/// Applies a function to each entry, and writes into existing lines, which spares the stack a copy.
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
    narrow_all(p, &[*line], || line.iter().all(Real::is_finite)).map(|[line]| line)
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;
    use std::string::String;

    use crate::{Matrix, Real, RowMajor};

    std::thread_local!(pub(super) static TAKES_QUICK_LOOPS: Cell<bool> = const { Cell::new(true) });

    /// The results of the calls that have unrolled loops or use AVX2, as text that keeps their bits.
    fn results<T: Real, const N: usize>(seed: usize) -> String {
        let entry = |i, j| T::lit(libm::sin((seed + (i * N + j) * (i + 2 * j + 1)) as f64));
        let m = Matrix::<T, N, N, RowMajor>::from_fn(entry);
        let (definite, b) = (m.mul_transpose(&m) + Matrix::identity(), m.row(0));
        let solutions = [
            m.solve(b),
            m.qr().and_then(|qr| qr.solve(b)),
            definite.cholesky().and_then(|cholesky| cholesky.solve(b)),
            definite.ldlt().and_then(|ldlt| ldlt.solve(b)),
        ];
        let spectra =
            (m.svd().unwrap(), definite.symmetric_eigen().unwrap(), m.eigenvalues().unwrap());
        std::format!(
            "{:?}",
            (
                solutions.map(Result::unwrap),
                spectra,
                m.inverse().unwrap(),
                m.exp().unwrap(),
                m.sandwich(&definite)
            )
        )
    }

    #[test]
    fn unrolled_and_avx2_loops_give_the_bits_of_the_plain_ones() {
        for seed in 0..20 {
            let [quick, plain] = [true, false].map(|is_quick| {
                TAKES_QUICK_LOOPS.set(is_quick);
                results::<f64, 6>(seed)
            });
            assert_eq!(quick, plain);
        }
    }
}
