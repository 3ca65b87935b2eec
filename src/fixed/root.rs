//! Square roots of integers, by way of `y = 1/√x`, which needs no division.
//!
//! A table of tangents gives 14 bits. With `e = 1 - x·y²`, the exact value is
//! `y·(1 + e/2 + 3e²/8 + …)`: three terms raise 14 bits to 41, and two more raise those to 81.
//! Every step errs downwards, so `e` is never negative.

use super::instructions::{unsigned_32, unsigned_64};
use super::word::Word;

/// For each `x` from `64/256` to `255/256`, the tangent to `1/√x` in the middle of the next 1/256:
/// its height at `x` in the top 19 bits, and its drop in the low 13. Both count units of 2^-18.
static TANGENTS: [u32; 192] = {
    let mut table = [0; 192];
    let mut i = 0;
    while i < 192 {
        // The middle is at `odd/512`. The height there is in units of 2^-26.
        let odd = 2 * (64 + i as u64) + 1;
        let height = ((512 << 52) / odd).isqrt();
        let drop = height / odd;
        table[i] = (((height + drop / 2) >> 8) << 13 | ((drop >> 8) + 1)) as u32;
        i += 1;
    }
    table
};

/// [`Word::reciprocal_root`] of 64 bits. The names say how many bits follow the point.
#[inline]
pub(super) fn reciprocal_of_64(x: u64) -> u64 {
    let tangent = TANGENTS[((x >> 56) as usize).max(64) - 64];
    let along_12 = ((x >> 44) as u32 & 0xFFF) + 1;
    let y_15 = ((tangent >> 13 << 12) - (tangent & 0x1FFF) * along_12) >> 15;
    let product_62 = unsigned_64(x, u64::from(y_15 * y_15) << 32).0;
    let e_45 = (((1 << 62) - 1 - product_62) >> 17) as u32;
    let square_56 = (unsigned_32(e_45, e_45) >> 34) as u32;
    let correction_46 = e_45 + ((3 * square_56) >> 13);
    (u64::from(y_15) << 48) + (unsigned_32(y_15, correction_46) << 2)
}

/// [`Word::reciprocal_root`] of 128 bits.
#[inline]
pub(super) fn reciprocal_of_128(x: u128) -> u128 {
    // Leaving out the low half of `x` raises the result by up to two units.
    let y_63 = u128::from(reciprocal_of_64((x >> 64) as u64) - 2);
    let e_102 = (((1 << 126) - 1 - x.high_product(y_63 * y_63)) >> 24) as u64;
    (y_63 << 64) + ((y_63 * u128::from(e_102)) >> 39)
}

/// `n·4^k` with one of its top two bits set, and that `k`. `n` must not be zero.
#[inline(always)]
pub(crate) fn raised_by_fours<M: Word>(n: M) -> (M, u32) {
    let fours = n.leading_zeros() / 2;
    (n << (2 * fours), fours)
}

/// The whole number nearest to `√n`.
#[inline]
pub(crate) fn nearest_root<M: Word>(n: M) -> M {
    if n == M::ZERO {
        return n;
    }
    let (x, fours) = raised_by_fours(n);
    // The product is below the root by far less than a half, so the answer is this or the next.
    let root = x.high_product(x.reciprocal_root()) >> (M::BITS / 2 - 1 + fours);
    root + M::from(n - root.full_product(root).1 > root)
}

/// The root of `x`, where both are fractions of a word and `x` is at least 1/4. It is within 0.501
/// of a unit, and so exact for a perfect square.
#[inline]
pub(super) fn of_fraction<M: Word>(x: M) -> M {
    let (y, half) = (x.reciprocal_root(), M::BITS / 2);
    let estimate = x.high_product(y) << 1;
    // Newton's correction is the remainder times `y/2`. The remainder fits a word and a half.
    let (high, low) = estimate.full_product(estimate);
    let remainder = (x - high - M::from(low != M::ZERO)) << half | low.negated_if(true) >> half;
    let correction = (remainder.high_product(y) + (M::ONE << (half - 1))) >> half;
    let (root, carry) = estimate.overflowing_add(correction);
    root | M::mask(carry)
}

#[cfg(test)]
mod tests {
    use super::super::samples::{Samples, exact};
    use super::*;

    fn assert_just_below_the_reciprocal_root<M: Word>(x: M) {
        // `x·y²` falls short of one by twice the share that `y` does.
        let (y, one) = (exact(x.reciprocal_root()), exact(M::ONE) << (3 * M::BITS - 2));
        let product = exact(x) * y * y;
        assert!(product < one && one - product < one >> (M::BITS / 2 + 8), "{x:?}");
    }

    fn assert_nearest_root<M: Word>(n: M) {
        let root = exact(nearest_root(n));
        assert!(root * root - root < exact(n) && exact(n) <= root * root + root, "{n:?}");
    }

    fn roots_are_as_near_as_stated<M: Word>() {
        for first_byte in 64..256 {
            let start = M::from(first_byte) << (M::BITS - 8);
            for within in [M::ZERO, M::TOP >> 8, !M::ZERO >> 8] {
                assert_just_below_the_reciprocal_root(start | within);
                assert_nearest_root(start | within);
            }
        }
        let mut samples = Samples::new();
        for _ in 0..samples.count(4000) {
            let n = samples.pattern::<M>().max(M::ONE);
            let x = raised_by_fours(n).0;
            assert_just_below_the_reciprocal_root(x);
            // The answer changes after `whole² + whole`.
            let whole = x >> (M::BITS / 2);
            let square = whole.full_product(whole).1;
            let edges = [square - M::ONE, square, square + whole, square + whole + M::ONE];
            edges.into_iter().chain([n, x]).for_each(assert_nearest_root);

            let short = (n | M::TOP) & !M::ZERO << (M::BITS / 2);
            assert_eq!(of_fraction(short.high_product(short)), short);
            let (root, square) = (exact(of_fraction(x)), exact(x) << M::BITS);
            assert!((root * root - square).abs() <= root + (root >> 8_u32), "{x:?}");
        }
    }

    #[test]
    fn roots_are_as_near_as_stated_in_both_words() {
        roots_are_as_near_as_stated::<u64>();
        roots_are_as_near_as_stated::<u128>();
    }
}
