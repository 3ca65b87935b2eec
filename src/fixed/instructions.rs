//! Exact products that are wider than their factors, and the count of leading zeros.
//!
//! A Cortex-M0 multiplies only 32 bits by 32 into the low 32. For anything wider the compiler calls
//! a routine that takes both factors at the width of the result, and so wastes most of its work.
//! There the products are put together from pieces instead. It has no instruction to count zeros
//! either, and a table is quicker than the compiler's routine. The results are the same.

/// The ARM cores without atomics are, near enough, those without a long multiplication.
const BY_PIECES: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

#[inline(always)]
pub(super) fn unsigned_32(a: u32, b: u32) -> u64 {
    if BY_PIECES { pieces::unsigned_32(a, b) } else { a as u64 * b as u64 }
}

#[inline(always)]
pub(super) fn signed_32(a: i32, b: i32) -> i64 {
    if BY_PIECES { pieces::signed_32(a, b) } else { a as i64 * b as i64 }
}

/// The high and the low half of the product.
#[inline(always)]
pub(super) fn unsigned_64(a: u64, b: u64) -> (u64, u64) {
    if BY_PIECES { pieces::unsigned_64(a, b) } else { halves(a as u128 * b as u128) }
}

/// The high and the low half of the product, in two's complement.
#[inline(always)]
pub(super) fn signed_64_by_32(a: i64, b: i32) -> (u64, u64) {
    if BY_PIECES { pieces::signed_64_by_32(a, b) } else { halves((a as i128 * b as i128) as u128) }
}

/// The high half of the product, in two's complement.
#[inline(always)]
pub(super) fn signed_64_high(a: i64, b: i64) -> u64 {
    if BY_PIECES { pieces::signed_64_high(a, b) } else { halves((a as i128 * b as i128) as u128).0 }
}

#[inline(always)]
pub(super) fn leading_zeros(word: u64) -> u32 {
    if BY_PIECES { pieces::leading_zeros(word) } else { word.leading_zeros() }
}

#[inline(always)]
pub(super) fn halves(value: u128) -> (u64, u64) {
    ((value >> 64) as u64, value as u64)
}

#[inline(always)]
pub(super) fn joined(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

mod pieces {
    static ZEROS_IN_BYTE: [u8; 256] = {
        let mut table = [0; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).leading_zeros() as u8;
            byte += 1;
        }
        table
    };

    #[inline(never)]
    pub(super) fn leading_zeros(word: u64) -> u32 {
        let (mut rest, mut zeros) =
            if word >> 32 == 0 { (word as u32, 56) } else { ((word >> 32) as u32, 24) };
        for bits in [16, 8] {
            if rest >> bits != 0 {
                (rest, zeros) = (rest >> bits, zeros - bits);
            }
        }
        zeros + u32::from(ZEROS_IN_BYTE[usize::from(rest as u8)])
    }

    #[inline(always)]
    pub(super) fn unsigned_32(a: u32, b: u32) -> u64 {
        let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xFFFF, b >> 16, b & 0xFFFF);
        let first = a_high * b_low + ((a_low * b_low) >> 16);
        let second = a_low * b_high + (first & 0xFFFF);
        let high = a_high * b_high + (first >> 16) + (second >> 16);
        u64::from(high) << 32 | u64::from(a.wrapping_mul(b))
    }

    #[inline(always)]
    pub(super) fn signed_32(a: i32, b: i32) -> i64 {
        let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xFFFF, b >> 16, b & 0xFFFF);
        let first = a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32;
        let second = a_low * b_high + (first & 0xFFFF);
        let high = a_high * b_high + (first >> 16) + (second >> 16);
        i64::from(high) << 32 | i64::from(a.wrapping_mul(b) as u32)
    }

    /// The top 64 bits and the low 32 of the product. A value that has just been widened from a
    /// scalar has no low half, which saves a piece.
    #[inline(always)]
    fn unsigned_64_by_32(a: u64, b: u32) -> (u64, u32) {
        let high = unsigned_32((a >> 32) as u32, b);
        if a as u32 == 0 {
            return (high, 0);
        }
        let low = unsigned_32(a as u32, b);
        (high + (low >> 32), low as u32)
    }

    #[inline(always)]
    fn unsigned_64_inline(a: u64, b: u64) -> (u64, u64) {
        let (upper, upper_rest) = unsigned_64_by_32(a, (b >> 32) as u32);
        if b as u32 == 0 {
            return (upper, u64::from(upper_rest) << 32);
        }
        let (lower, lower_rest) = unsigned_64_by_32(a, b as u32);
        let middle = lower + u64::from(upper_rest);
        (upper + (middle >> 32), middle << 32 | u64::from(lower_rest))
    }

    #[inline(never)]
    pub(super) fn unsigned_64(a: u64, b: u64) -> (u64, u64) {
        unsigned_64_inline(a, b)
    }

    #[inline(never)]
    pub(super) fn signed_64_by_32(a: i64, b: i32) -> (u64, u64) {
        // Read as unsigned, a negative factor is too large by 2^32 or 2^64.
        let (mut top, rest) = unsigned_64_by_32(a as u64, b as u32);
        if b < 0 {
            top = top.wrapping_sub(a as u64);
        }
        if a < 0 {
            top = top.wrapping_sub(u64::from(b as u32) << 32);
        }
        ((top as i64 >> 32) as u64, top << 32 | u64::from(rest))
    }

    #[inline(never)]
    pub(super) fn signed_64_high(a: i64, b: i64) -> u64 {
        let excess = (a >> 63 & b).wrapping_add(b >> 63 & a) as u64;
        unsigned_64_inline(a as u64, b as u64).0.wrapping_sub(excess)
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::Samples;
    use super::*;

    #[test]
    fn what_is_done_by_pieces_is_exact() {
        let mut samples = Samples::new();
        for _ in 0..samples.count(20_000) {
            let (a, b) = (samples.pattern::<u64>(), samples.pattern::<u64>());
            let (signed_a, signed_b) = (i128::from(a as i64), i128::from(b as i64));
            assert_eq!(
                pieces::unsigned_32(a as u32, b as u32),
                (a as u32 as u64) * (b as u32 as u64)
            );
            assert_eq!(
                pieces::signed_32(a as i32, b as i32),
                (a as i32 as i64) * (b as i32 as i64)
            );
            assert_eq!(pieces::unsigned_64(a, b), halves(u128::from(a) * u128::from(b)));
            assert_eq!(pieces::leading_zeros(a), a.leading_zeros());
            let by_32 = signed_a * i128::from(b as i32);
            assert_eq!(pieces::signed_64_by_32(a as i64, b as i32), halves(by_32 as u128));
            assert_eq!(
                pieces::signed_64_high(a as i64, b as i64),
                ((signed_a * signed_b) >> 64) as u64
            );
        }
    }
}
