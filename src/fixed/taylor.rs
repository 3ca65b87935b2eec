//! Taylor series in the square of a fraction, summed in fractions of a word.

use super::Word;
use crate::scalar::tolerance::GUARD_BITS;

/// One, with 127 bits after the point.
const UNIT: u128 = 1 << 127;

/// `1/(2n)!` and `1/(2n + 1)!`. The terms after these are below 2^-127 for arguments up to π/4.
pub(super) static INVERSE_FACTORIALS: [[u128; 16]; 2] = {
    let mut table = [[UNIT; 16]; 2];
    let mut n = 2;
    while n < 32 {
        table[n % 2][n / 2] = table[(n - 1) % 2][(n - 1) / 2] / n as u128;
        n += 1;
    }
    table
};

/// `1/(2n + 1)`.
pub(super) static INVERSE_ODDS: [u128; 25] = {
    let mut table = [0; 25];
    let mut n = 0;
    while n < table.len() {
        table[n] = UNIT / (2 * n as u128 + 1);
        n += 1;
    }
    table
};

/// How many terms of each series to sum.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// Of [`INVERSE_FACTORIALS`], for an argument up to π/4.
    pub(super) factorials: usize,
    /// Of [`INVERSE_ODDS`], for an argument up to 1/32.
    pub(super) odds: usize,
    /// Whether a sum in 64 bits has digits enough, also where the word has 128.
    pub(super) are_few: bool,
}

impl Terms {
    /// Enough for a scalar with this many bits after the point.
    pub(crate) const fn for_fraction(fraction: u32) -> Self {
        Self::for_bits(fraction + GUARD_BITS + 1)
    }

    /// Enough for an error below `2^-bits`, up to 127 bits.
    pub(crate) const fn for_bits(bits: u32) -> Self {
        // Each factor `(π/4)²` takes off more than two thirds of a bit.
        let mut n = 1;
        while n < 16 && INVERSE_FACTORIALS[0][n] >> (2 * n / 3) >= UNIT >> bits {
            n += 1;
        }
        Self { factorials: n, odds: bits.div_ceil(10) as usize, are_few: bits <= 56 }
    }
}

/// `c₀ - c₁x² + c₂x⁴ - …` for decreasing coefficients. The sum has one bit before the point.
#[inline(always)]
pub(super) fn alternating<M: Word>(x: M, coefficients: &[u128]) -> M {
    sum(x, coefficients, M::sub)
}

/// `c₀ + c₁x² + c₂x⁴ + …`, which must be below two.
#[inline(always)]
pub(super) fn positive<M: Word>(x: M, coefficients: &[u128]) -> M {
    sum(x, coefficients, M::add)
}

#[inline(always)]
fn sum<M: Word>(x: M, coefficients: &[u128], join: impl Fn(M, M) -> M) -> M {
    let square = x.high_product(x);
    let terms = coefficients.iter().rev().map(|&coefficient| M::leading_part(coefficient));
    terms
        .reduce(|sum, coefficient| join(coefficient, square.rough_high_product(sum)))
        .unwrap_or(M::ZERO)
}
