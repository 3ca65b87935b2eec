//! Determinants and inverses of fixed-point matrices up to 4x4, from exact minors in two words.
//!
//! The entries are counts of steps that fill half a word at most. So a 2x2 minor fits one word, and
//! a larger one two. The inverse takes one reciprocal of the determinant, and one product for each
//! cofactor. Only a 4x4 with huge entries needs the 320 bits of [`minors`](super::minors).

use core::array;
use core::ops::Add;

use crate::Error;
use crate::fixed::{Soft, Steps, Word};

/// A signed integer of two words.
#[derive(Clone, Copy)]
struct Long<M> {
    high: M,
    low: M,
}

impl<M: Word> Long<M> {
    #[inline(always)]
    fn from_word(low: M) -> Self {
        Self { high: low.signed_shr(M::BITS - 1), low }
    }

    /// A minor times an entry.
    #[inline(always)]
    fn term(minor: M, entry: M) -> Self {
        let (high, low) = minor.long_product(entry);
        Self { high, low }
    }

    /// `self` times an entry, where that fits.
    #[inline(always)]
    fn times(self, entry: M) -> Self {
        // Read as signed, a low word whose top bit is set has lent one to the high word.
        let upper = self.high.wrapping_add(self.low.is_negative().into());
        Self::term(self.low, entry) + Self { high: Self::term(upper, entry).low, low: M::ZERO }
    }

    /// The leading bits, which are zero only if all are.
    #[inline(always)]
    fn to_soft(self, scale: i32) -> Soft<M> {
        let negative = self.high.is_negative();
        let low = self.low.negated_if(negative);
        let high = (self.high ^ M::mask(negative)) + M::from(negative & (low == M::ZERO));
        let dropped = M::BITS - high.leading_zeros();
        Soft::new(negative, Self { high, low }.low_word_after(dropped), scale + dropped as i32)
    }

    /// The low word of `self >> count`.
    #[inline(always)]
    fn low_word_after(self, count: u32) -> M {
        match count.checked_sub(M::BITS) {
            None => self.high << 1 << (M::BITS - 1 - count) | self.low >> count,
            Some(beyond) => self.high.signed_shr(beyond.min(M::BITS - 1)),
        }
    }
}

impl<M: Word> Add for Long<M> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self { high: self.high.wrapping_add(other.high).wrapping_add(carry.into()), low }
    }
}

/// The rows as signed words, padded with zeros; or `None` if the determinant might not fit two.
#[inline(always)]
pub(super) fn rows_of<T: Steps, const N: usize>(matrix: &[[T; N]; N]) -> Option<[[T::Word; 4]; 4]> {
    // By Hadamard's bound, a 4x4 determinant is at most 16 times an entry's fourth power.
    let limit = T::Word::ONE << (T::Word::BITS / 2 - 2);
    let (mut rows, mut span) = ([[T::Word::ZERO; 4]; 4], T::Word::ZERO);
    for i in 0..N {
        for j in 0..N {
            rows[i][j] = matrix[i][j].to_word();
            span = span | rows[i][j].wrapping_add(limit);
        }
    }
    (N < 4 || span < limit + limit).then_some(rows)
}

/// The minors of two rows, for the columns 01, 02, 03, 12, 13 and 23.
#[inline(always)]
fn minors<M: Word>(a: &[M; 4], b: &[M; 4]) -> [M; 6] {
    let of = |i, j| minor(a, b, i, j);
    [of(0, 1), of(0, 2), of(0, 3), of(1, 2), of(1, 3), of(2, 3)]
}

#[inline(always)]
fn minor<M: Word>(a: &[M; 4], b: &[M; 4], i: usize, j: usize) -> M {
    a[i].half_product(b[j]).wrapping_sub(a[j].half_product(b[i]))
}

#[inline(always)]
fn cross<M: Word>(a: &[M; 4], b: &[M; 4]) -> [M; 4] {
    [minor(a, b, 1, 2), minor(a, b, 2, 0), minor(a, b, 0, 1), M::ZERO]
}

/// The determinant, by Laplace's expansion along a row.
#[inline(always)]
fn expand<M: Word, const N: usize>(row: &[M; 4], cofactors: &[Long<M>; N]) -> Long<M> {
    (0..N).fold(Long::from_word(M::ZERO), |sum, j| sum + cofactors[j].times(row[j]))
}

/// The cofactors of the first row of a 4x4, from the second and the [`minors`] of the last two.
#[inline(always)]
fn first_cofactors<M: Word>(row: &[M; 4], minors: &[M; 6]) -> [Long<M>; 4] {
    let (&[x, y, z, w], &[xy, xz, xw, yz, yw, zw]) = (row, minors);
    let [minus_x, minus_y, minus_z, minus_w] = row.map(|entry| entry.negated_if(true));
    [
        Long::term(zw, y) + Long::term(yw, minus_z) + Long::term(yz, w),
        Long::term(xw, z) + Long::term(zw, minus_x) + Long::term(xz, minus_w),
        Long::term(yw, x) + Long::term(xw, minus_y) + Long::term(xy, w),
        Long::term(xz, y) + Long::term(yz, minus_x) + Long::term(xy, minus_z),
    ]
}

#[inline(always)]
fn cofactors<M: Word, const N: usize>([a, b, c, d]: &[[M; 4]; 4]) -> [[Long<M>; N]; N] {
    let (zero, negated) = (M::ZERO, |word: M| word.negated_if(true));
    let small = match N {
        1 => [[M::ONE; 4]; 3],
        2 => [[b[1], negated(b[0]), zero, zero], [negated(a[1]), a[0], zero, zero], [zero; 4]],
        3 => [cross(b, c), cross(c, a), cross(a, b)],
        _ => {
            // Exchanging two rows changes the sign, and so does negating the minors.
            let (upper, lower) = (minors(a, b), minors(c, d));
            let all = [
                first_cofactors(b, &lower),
                first_cofactors(a, &lower.map(negated)),
                first_cofactors(d, &upper),
                first_cofactors(c, &upper.map(negated)),
            ];
            return array::from_fn(|i| array::from_fn(|j| all[i][j]));
        }
    };
    array::from_fn(|i| array::from_fn(|j| Long::from_word(small[i][j])))
}

/// The leading bits of the determinant of `N` [rows](rows_of).
#[inline(always)]
pub(super) fn determinant<M: Word, const N: usize>(rows: &[[M; 4]; 4], fraction: u32) -> Soft<M> {
    expand(&rows[0], &cofactors::<M, N>(rows)[0]).to_soft(-(N as i32) * fraction as i32)
}

/// The inverse of `N` [rows](rows_of) within 0.501 of a step: each cofactor over the determinant, in
/// the mirror image of its place.
#[inline(always)]
pub(super) fn inverse<T: Steps, M: Word, const N: usize>(
    rows: &[[M; 4]; 4],
    fraction: u32,
) -> Result<[[T; N]; N], Error> {
    let cofactors = cofactors::<M, N>(rows);
    let divisor = expand(&rows[0], &cofactors[0]).to_soft(-2 * fraction as i32);
    if divisor == Soft::ZERO {
        return Err(Error::Singular);
    }
    // The reciprocal is `factor·2^(exponent + 1)`, with a factor in `1/2..1`. The power of two goes
    // to the cofactors, with guard bits: then each fits a word unless its quotient is far too large.
    let (reciprocal, guard) = (Soft::ONE / divisor, M::BITS / 2 - 2);
    let factor = (reciprocal.mantissa() >> 4).negated_if(divisor.is_below_zero());
    let shift = reciprocal.exponent() + 1 + guard as i32;
    let (up, down) = (shift.max(0) as u32, (-shift).max(0) as u32);

    // These gather the bits of every cofactor's magnitude, to find the length of the longest.
    let (mut high, mut low) = (M::ZERO, M::ONE);
    for cofactor in cofactors.as_flattened() {
        let sign = cofactor.high.signed_shr(M::BITS - 1);
        (high, low) = (high | cofactor.high ^ sign, low | cofactor.low ^ sign);
    }
    let spare = if high == M::ZERO { M::BITS + low.leading_zeros() } else { high.leading_zeros() };
    if (2 * M::BITS - spare) as i32 + shift >= M::BITS as i32 {
        return Err(Error::Overflow);
    }

    let (mut inverse, mut span) = ([[T::zero(); N]; N], M::ZERO);
    let limit = M::ONE << (T::WIDTH - 1);
    for i in 0..N {
        for j in 0..N {
            let scaled = cofactors[i][j].low_word_after(down) << up;
            let steps = M::bounded_sum([scaled], [factor], 1).rounded_shr(guard);
            span = span | steps.wrapping_add(limit);
            inverse[j][i] = T::wrapping_from_steps(steps.low_64() as i64);
        }
    }
    if span < limit + limit { Ok(inverse) } else { Err(Error::Overflow) }
}

#[cfg(test)]
mod tests {
    use fixed::types::{I16F0, I32F0, I64F0};

    use super::super::minors as careful;
    use super::*;
    use crate::fixed::Wide;
    use crate::fixed::samples::{Samples, assert_nearest, assert_rounds_to, fractions};

    /// Entries of unrelated sizes or of one size, and now and then two rows that differ by a step.
    fn any_matrix<T: Steps, const N: usize>(samples: &mut Samples) -> [[T; N]; N] {
        let (kind, dropped) = (samples.below(4), 64 - T::WIDTH + samples.below(T::WIDTH));
        let mut entry = |_| match kind {
            0 => samples.scalar(),
            _ => T::wrapping_from_steps(samples.uniform::<u64>() as i64 >> dropped),
        };
        let mut matrix: [[T; N]; N] = array::from_fn(|_| array::from_fn(&mut entry));
        if kind == 1 {
            matrix[0] = matrix[N - 1];
            matrix[0][0] = T::wrapping_from_steps(matrix[0][0].to_steps() ^ 1);
        }
        matrix
    }

    fn check<T: Steps, const N: usize>(samples: &mut Samples, fraction: u32) {
        let matrix = any_matrix::<T, N>(samples);
        let Some(rows) = rows_of(&matrix) else {
            let is_huge = |x: &T| x.to_steps().unsigned_abs() >= 1 << (T::Word::BITS / 2 - 2);
            return assert!(N == 4 && matrix.as_flattened().iter().any(is_huge));
        };
        let truth = careful::determinant(&matrix, fraction);
        let range = Wide::power_of_two((T::WIDTH - 1 - fraction) as i32);
        let largest = range - Wide::power_of_two(-(fraction as i32));
        if truth.magnitude() < largest {
            let ours = determinant::<_, N>(&rows, fraction);
            assert_rounds_to(ours, fraction, truth, &matrix);
        }
        match (inverse::<T, _, N>(&rows, fraction), careful::inverse(&matrix, fraction)) {
            (Ok(ours), Ok(truth)) => (0..N * N).map(|k| (k / N, k % N)).for_each(|(i, j)| {
                assert_nearest(ours[i][j].to_steps(), fraction, truth[i][j], &matrix);
            }),
            (Err(Error::Overflow), Ok(truth)) => {
                let is_beyond = |&x: &Wide| x > largest || x < -range;
                assert!(truth.as_flattened().iter().any(is_beyond), "{matrix:?}");
            }
            (ours, truth) => assert_eq!(ours.err(), truth.err(), "{matrix:?}"),
        }
    }

    fn agree_with_the_careful_path<T: Steps>() {
        let mut samples = Samples::new();
        for fraction in fractions(T::WIDTH) {
            for _ in 0..samples.count(6) {
                check::<T, 1>(&mut samples, fraction);
                check::<T, 2>(&mut samples, fraction);
                check::<T, 3>(&mut samples, fraction);
                check::<T, 4>(&mut samples, fraction);
            }
        }
    }

    #[test]
    fn inverses_and_determinants_agree_with_the_careful_path_at_every_fraction() {
        agree_with_the_careful_path::<I16F0>();
        agree_with_the_careful_path::<I32F0>();
        agree_with_the_careful_path::<I64F0>();
    }
}
