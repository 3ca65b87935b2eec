//! Determinants of any size, one method for each kind of arithmetic.

use num_traits::AsPrimitive;

use super::arrays::Stored;
use super::cofactors::{
    Guard, {self},
};
use super::elimination::{careful, square};
use crate::scalar::{Lanes, Precision, Work, precision};
use crate::{Real, Scalar};

/// Cofactors up to 4x4, elimination beyond.
#[inline(always)]
pub(crate) fn of_floats<W: Work, const N: usize>(matrix: Stored<'_, W, N>, guard: &Guard<W>) -> W {
    if const { N > 4 } {
        return by_elimination(matrix);
    }
    in_lanes::<W::Lanes, N>(matrix, guard)
}

/// The determinant up to 4x4, by cofactors in the lanes `V`.
#[inline(always)]
pub(crate) fn in_lanes<V: Lanes<Scalar: Work>, const N: usize>(
    matrix: Stored<'_, V::Scalar, N>,
    guard: &Guard<V::Scalar>,
) -> V::Scalar {
    match cofactors::determinant::<V, N, 0>(matrix, *guard) {
        (determinant, true) => determinant,
        (doubtful, false) => after_cancellation(matrix, guard, doubtful),
    }
}

/// A determinant up to 4x4 whose expansion along the first column was not admitted. One random
/// matrix in some hundreds has only small cofactors there, and another column then serves.
#[cold]
#[inline(never)]
fn after_cancellation<W: Work, const N: usize>(
    matrix: Stored<'_, W, N>,
    guard: &Guard<W>,
    doubtful: W,
) -> W {
    let admitted = |(determinant, is_admitted): (W, bool)| is_admitted.then_some(determinant);
    let determinant = admitted(cofactors::determinant::<W::Lanes, N, 1>(matrix, *guard))
        .or_else(|| admitted(cofactors::determinant::<W::Lanes, N, 2>(matrix, *guard)))
        .unwrap_or_else(|| careful::determinant(precision::<W>().careful(), &matrix.to_columns()));
    // Where the two agree, only the cofactors know the derivative that a dual number carries.
    if determinant == doubtful { doubtful } else { determinant }
}

/// The product of the pivots. Only the result can overflow.
#[inline]
pub(crate) fn by_elimination<T: Real, const N: usize>(matrix: Stored<'_, T, N>) -> T {
    square::determinant(precision::<T>(), &matrix.to_columns())
}

/// For a user's scalar, which may be an integer and need not be ordered: Bareiss's elimination,
/// in which every division is exact.
pub(crate) fn without_order<T: Scalar, const N: usize>(matrix: Stored<'_, T, N>) -> T {
    let mut m = matrix.to_columns();
    let (mut previous, mut negative) = (T::one(), false);
    for k in 0..N {
        let size = |entry: &T| (!entry.is_zero(), entry.to_f64().map(f64::abs));
        negative ^= swap_in_pivot(&mut m, k, size);
        let pivot = m[k];
        if pivot[k].is_zero() {
            return T::zero();
        }
        for line in &mut m[k + 1..] {
            for j in k + 1..N {
                line[j] = (line[j] * pivot[k] - line[k] * pivot[j]) / previous;
            }
        }
        previous = pivot[k];
    }
    if negative { T::zero() - previous } else { previous }
}

/// Brings the largest remaining entry at index `k` to line `k`, and says whether that took a swap.
fn swap_in_pivot<T, S: PartialOrd, const N: usize>(
    m: &mut [[T; N]; N],
    k: usize,
    size: impl Fn(&T) -> S,
) -> bool {
    let best =
        (k + 1..N).fold(k, |best, i| if size(&m[i][k]) > size(&m[best][k]) { i } else { best });
    m.swap(k, best);
    best != k
}

/// A prime that shares no structure with powers of two: 2^61 - 1.
const WITNESS: u128 = (1 << 61) - 1;

/// Exact whenever the result fits, however large the minors are, because it is computed modulo
/// 2^128. A result that did wrap shows itself by disagreeing modulo a prime.
#[inline]
pub(crate) fn of_integers<T, const N: usize>(m: &[[T; N]; N]) -> T
where
    T: Scalar + AsPrimitive<u128>,
    u128: AsPrimitive<T>,
{
    let det: T = modular(m.map(|line| line.map(T::as_)), |x| x, u128::MAX).as_();
    let residue = |entry: T| match entry.to_i128() {
        Some(signed) => signed.rem_euclid(WITNESS as i128) as u128,
        None => entry.as_() % WITNESS,
    };
    debug_assert!(
        modular(m.map(|line| line.map(residue)), |x| x % WITNESS, WITNESS - 1) == residue(det),
        "the determinant overflows its scalar"
    );
    det
}

/// Bird's algorithm, which never divides. Start from `X = A`, and `n - 1` times replace `X` by
/// `-μ(X)·A`, where `μ` keeps the strict upper triangle and puts on the diagonal minus the sum of
/// the diagonal below. The determinant is then the first entry.
#[inline]
fn modular<const N: usize>(
    a: [[u128; N]; N],
    reduce: impl Fn(u128) -> u128,
    minus_one: u128,
) -> u128 {
    let add_product = |sum: u128, x: u128, y: u128| reduce(sum.wrapping_add(x.wrapping_mul(y)));
    let mut x = a;
    for _ in 1..N {
        let mut below = 0;
        for i in (0..N).rev() {
            let row = x[i];
            for j in 0..N {
                let upper = (i + 1..N).fold(0, |sum, k| add_product(sum, row[k], a[k][j]));
                x[i][j] = add_product(add_product(0, below, a[i][j]), upper, minus_one);
            }
            below = add_product(below, row[i], 1);
        }
    }
    x.as_flattened().first().copied().unwrap_or(1)
}
