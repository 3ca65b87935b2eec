//! The exponential and the logarithm of a [`Soft`], with their series summed in integers.

use super::taylor::{INVERSE_FACTORIALS, INVERSE_ODDS, Terms, positive};
use super::{Soft, Word};
use crate::float::Native;
use crate::scalar::Floating;

/// `ln 2`, as a fraction of 128 bits.
const LN_2: u128 = 0xB172_17F7_D1CF_79AB_C9E3_B398_03F2_F6AF;

/// `1 / ln 2`, with 127 bits after the point.
const LOG2_E: u128 = 0xB8AA_3B29_5C17_F0BB_BE87_FED0_691D_3E88;

impl<M: Word> Floating for Soft<M> {
    type Careful = Native<Self>;

    /// `e^x`, as `2^k·(cosh r + sinh r)` with `0 <= r < ln 2`. Beyond the range it is the largest
    /// value, which unlike NaN has a sign.
    fn exponential(x: Self) -> Self {
        let twos = x * Self::from_digits(LOG2_E, 0);
        if x.is_nan() {
            return x;
        } else if twos.exponent() >= Self::LARGEST.exponent().ilog2() as i32 {
            return if x.is_below_zero() { Self::ZERO } else { Self::LARGEST };
        }
        let whole = twos.truncated(0).low_64() as i32;
        let fraction = match u32::try_from(twos.exponent()) {
            Ok(exponent) => twos.mantissa() << (exponent + 1),
            Err(_) => twos.truncated(M::BITS),
        };
        let k = if x.is_below_zero() { -whole - i32::from(fraction != M::ZERO) } else { whole };
        let r = fraction.negated_if(x.is_below_zero()).high_product(M::leading_part(LN_2));
        let ([even, odd], terms) =
            (&INVERSE_FACTORIALS, const { Terms::for_bits(M::BITS - 3).factorials });
        let sum = positive(r, &even[..terms]) + r.high_product(positive(r, &odd[..terms]));
        Self::new(false, sum, k + 1 - M::BITS as i32)
    }

    /// `ln x`, as `k·ln 2 + 2·artanh s`, where `x = 2^k·m` and `s = (m - 1) / (m + 1)`. That of
    /// zero is the lowest value.
    fn logarithm(x: Self) -> Self {
        if x.is_nan() || x.is_below_zero() {
            return Self::NAN;
        } else if x == Self::ZERO {
            return -Self::LARGEST;
        }
        // With `m` between √½ and √2, `s²` is below 2^-5, so each term gains five bits.
        let is_high = x.mantissa() > Self::from_float(core::f64::consts::SQRT_2).mantissa();
        let k = x.exponent() + i32::from(is_high);
        let m = x.scaled(-k);
        let s = (m - Self::ONE) / (m + Self::ONE);
        let sum = positive(s.truncated(M::BITS), &INVERSE_ODDS[..M::BITS as usize / 5]);
        let twos = Self::from_signed(M::from_signed(k.into()), 0) * Self::from_digits(LN_2, -1);
        twos + s * Self::new(false, sum, 2 - M::BITS as i32)
    }
}
