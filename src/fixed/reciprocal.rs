//! Exact division without a divide instruction, by the method of Möller and Granlund.
//!
//! Take a divisor `d` of `n` bits whose top bit is set. Its reciprocal `⌊(2^(n+64) - 1) / d⌋` has 65
//! bits, of which the first is always one and is not stored. Multiplying by it estimates 64 bits of
//! a quotient, and the remainder shows whether the estimate is off by one. Many quotients can
//! share one reciprocal.

use super::instructions::{halves, joined, unsigned_64};
use super::word::choose;

/// Eleven bits of the reciprocal for each value of the divisor's first nine, never too large.
static FIRST_GUESS: [u16; 256] = {
    let mut table = [0; 256];
    let mut i = 0;
    while i < 256 {
        table[i] = (((1 << 19) - (3 << 8)) / (256 + i as u32)) as u16;
        i += 1;
    }
    table
};

/// Three Newton steps give 21, 34 and 64 bits, and the last product settles the last bit.
#[inline]
pub(super) fn of_64(divisor: u64) -> u64 {
    let guess = u32::from(FIRST_GUESS[usize::from((divisor >> 55) as u8)]);
    let leading = (divisor >> 24) + 1;
    let first = (u64::from(guess) << 11) - ((u64::from(guess * guess) * leading) >> 40) - 1;
    let second = (first << 13) + ((first * ((1 << 60) - first * leading)) >> 47);
    let odd = divisor & 1;
    let error = ((second >> 1) & odd.wrapping_neg())
        .wrapping_sub(second.wrapping_mul((divisor >> 1) + odd));
    let third = (second << 31).wrapping_add(unsigned_64(second, error).0 >> 1);
    let (high, low) = unsigned_64(third, divisor);
    let carry = u64::from(low.overflowing_add(divisor).1);
    third.wrapping_sub(high.wrapping_add(carry).wrapping_add(divisor))
}

/// The reciprocal of the high half is up to four too large for the whole divisor.
#[inline]
pub(super) fn of_128(divisor: u128) -> u64 {
    let (high, low) = halves(divisor);
    let mut reciprocal = of_64(high);
    // `rest` follows the second word of `reciprocal·divisor`. Each carry out of it shows an excess.
    let (mut rest, carry) = high.wrapping_mul(reciprocal).overflowing_add(low);
    let twice = carry & (rest >= high);
    reciprocal = reciprocal.wrapping_sub(u64::from(carry) + u64::from(twice));
    rest = rest.wrapping_sub(high * u64::from(carry)).wrapping_sub(high * u64::from(twice));
    let (above, below) = unsigned_64(reciprocal, low);
    let (rest, carry) = rest.overflowing_add(above);
    let twice = carry & (joined(rest, below) >= divisor);
    reciprocal.wrapping_sub(u64::from(carry) + u64::from(twice))
}

/// `⌊dividend·2^64 / divisor⌋`, where the dividend is the smaller.
#[inline]
pub(super) fn divide_by_64(dividend: u64, divisor: u64, reciprocal: u64) -> u64 {
    let (estimate, fraction) = estimate(dividend, 0, reciprocal);
    let remainder = estimate.wrapping_mul(divisor).wrapping_neg();
    let too_large = remainder > fraction;
    let remainder = choose(too_large, || remainder.wrapping_add(divisor), || remainder);
    estimate.wrapping_sub(too_large.into()).wrapping_add((remainder >= divisor).into())
}

/// `⌊dividend·2^128 / divisor⌋`, where the dividend is the smaller.
#[inline]
pub(super) fn divide_by_128(dividend: u128, divisor: u128, reciprocal: u64) -> u128 {
    let (upper, remainder) = next_digit(dividend, divisor, reciprocal);
    joined(upper, next_digit(remainder, divisor, reciprocal).0)
}

/// The quotient and remainder of `remainder·2^64 / divisor`.
#[inline(always)]
fn next_digit(remainder: u128, divisor: u128, reciprocal: u64) -> (u64, u128) {
    let (high, low) = halves(remainder);
    let (estimate, fraction) = estimate(high, low, reciprocal);
    // The estimate wraps where the digit is the largest, so the last divisor is taken off apart.
    let taken = divisor.wrapping_mul(estimate.wrapping_sub(1).into()).wrapping_add(divisor);
    let remainder = joined(low, 0).wrapping_sub(taken);
    let too_large = halves(remainder).0 >= fraction;
    let digit = estimate.wrapping_sub(too_large.into());
    let remainder = choose(too_large, || remainder.wrapping_add(divisor), || remainder);
    if remainder >= divisor { (digit + 1, remainder - divisor) } else { (digit, remainder) }
}

/// The next whole number above `high·(1 + reciprocal/2^64) + low/2^64`, and that value's fraction.
#[inline(always)]
fn estimate(high: u64, low: u64, reciprocal: u64) -> (u64, u64) {
    let (whole, fraction) = unsigned_64(high, reciprocal);
    let (fraction, carry) = fraction.overflowing_add(low);
    (whole.wrapping_add(high).wrapping_add(carry.into()).wrapping_add(1), fraction)
}

#[cfg(test)]
mod tests {
    use super::super::Word;
    use super::super::samples::{Samples, exact};

    fn quotients_are_exact<M: Word>() {
        let mut samples = Samples::new();
        for _ in 0..samples.count(10_000) {
            let divisor = samples.pattern::<M>() | M::TOP;
            let high = samples.pattern::<M>().min(divisor - M::ONE);
            let truth = (exact(high) << M::BITS) / exact(divisor);
            let quotient = high.over(divisor);
            assert_eq!(exact(quotient), truth, "{high:?} {divisor:?}");
        }
    }

    #[test]
    fn newton_finds_the_reciprocal_that_division_does() {
        let mut samples = Samples::new();
        for _ in 0..samples.count(50_000) {
            let divisor = samples.pattern::<u64>() | u64::TOP;
            assert_eq!(super::of_64(divisor), (u128::MAX / u128::from(divisor)) as u64);
        }
    }

    #[test]
    fn quotients_are_exact_in_both_words() {
        quotients_are_exact::<u64>();
        quotients_are_exact::<u128>();
    }
}
