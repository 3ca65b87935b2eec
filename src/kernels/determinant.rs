//! Determinants that need no division with a remainder: of integers, and of a user's own scalar.

use num_traits::AsPrimitive;

use super::arrays::Stored;
use crate::Scalar;

/// For a user's scalar, which may be an integer and need not be ordered: Bareiss's elimination,
/// in which every division is exact.
pub(crate) fn by_bareiss<T: Scalar, const N: usize>(matrix: Stored<'_, T, N>) -> T {
    let mut m = matrix.to_columns();
    let (mut previous, mut is_negative) = (T::one(), false);
    for k in 0..N {
        // With complete pivoting a zero comes last, and so keeps the derivative of a dual number.
        let size = |(i, j): (usize, usize)| (!m[i][j].is_zero(), m[i][j].to_f64().map(f64::abs));
        let places = (k..N).flat_map(|i| (k..N).map(move |j| (i, j)));
        let (i, j) =
            places.fold((k, k), |best, place| if size(place) > size(best) { place } else { best });
        m.swap(k, i);
        m.iter_mut().for_each(|line| line.swap(k, j));
        is_negative ^= (i != k) != (j != k);
        let pivot = m[k];
        if pivot[k].is_zero() && k + 1 < N {
            return T::zero();
        }
        for line in &mut m[k + 1..] {
            for j in k + 1..N {
                line[j] = (line[j] * pivot[k] - line[k] * pivot[j]) / previous;
            }
        }
        previous = pivot[k];
    }
    if is_negative { T::zero() - previous } else { previous }
}

/// The determinant of integers modulo 2^128. It is exact whenever it fits, however large the minors are.
#[inline]
pub(crate) fn wrapping<T, const N: usize>(m: &[[T; N]; N]) -> T
where
    T: AsPrimitive<u128>,
    u128: AsPrimitive<T>,
{
    modular(m.map(|line| line.map(T::as_)), |x| x, u128::MAX).as_()
}

/// Whether the determinant of these integers is `value`.
///
/// It is if the two agree modulo numbers whose least common multiple is beyond their difference. That
/// of `k` consecutive numbers is at least their product over `(k - 1)!`, so each one near 2^63 adds
/// over 40 bits to it. The determinant is at most the product of the sums of its lines' magnitudes.
pub(crate) fn is_exactly<T: Scalar + AsPrimitive<u128>, const N: usize>(
    m: &[[T; N]; N],
    value: T,
) -> bool {
    let bits = |entry: &T| {
        entry.to_i128().map_or(128, |signed| 128 - signed.unsigned_abs().leading_zeros())
    };
    let bits_of_line = |line: &[T; N]| line.iter().map(bits).max().unwrap_or(0) + N.ilog2() + 1;
    let most_bits = m.iter().map(bits_of_line).sum::<u32>().max(bits(&value)) + 1;
    (0..most_bits.div_ceil(40)).all(|k| {
        let modulus = (1 << 63) - u128::from(k);
        let residue = |entry: T| match entry.to_i128() {
            Some(signed) => signed.rem_euclid(modulus as i128) as u128,
            None => entry.as_() % modulus,
        };
        modular(m.map(|line| line.map(residue)), |x| x % modulus, modulus - 1) == residue(value)
    })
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
