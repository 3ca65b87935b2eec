//! Sine and arctangent in integers.
//!
//! Each reduces its argument by symmetry and sums a Taylor series, in fractions of a word. With all
//! the terms, the error is a few units of the word's last place, times the argument if that is above
//! one. A scalar's own sine takes only as many terms as its step needs.

use super::{Soft, Word};
use crate::precision::tolerance::GUARD_BITS;

const UNIT: u128 = 1 << 127;

/// `2/π`, as a fraction of 128 bits.
const QUARTER_TURNS_PER_RADIAN: u128 = 0xA2F9_836E_4E44_1529_FC27_57D1_F534_DDC0;

/// `1/(2n)!` and `1/(2n + 1)!`. The terms after these are below 2^-127 for angles up to π/4.
static INVERSE_FACTORIALS: [[u128; 16]; 2] = {
    let mut table = [[UNIT; 16]; 2];
    let mut n = 2;
    while n < 32 {
        table[n % 2][n / 2] = table[(n - 1) % 2][(n - 1) / 2] / n as u128;
        n += 1;
    }
    table
};

/// `1/(2n + 1)`. The terms after these are below 2^-127 for tangents up to 1/32.
static INVERSE_ODDS: [u128; 13] = {
    let mut table = [0; 13];
    let mut n = 0;
    while n < table.len() {
        table[n] = UNIT / (2 * n as u128 + 1);
        n += 1;
    }
    table
};

/// The angles whose tangents are 1/16 to 16/16, as fractions of 128 bits.
static ARCTANGENTS: [u128; 16] = [
    0x0FFA_ADDB_967E_F4E3_6CB2_792D_C0E2_E0D5,
    0x1FD5_BA9A_AC2F_6DC6_5912_F313_E7D1_11DE,
    0x2F72_F697_9CB6_044D_1EC2_D3E2_0727_1D21,
    0x3EB6_EBF2_5901_BAC5_5B71_E7BD_7DE8_85F9,
    0x4D89_DCDC_1FAF_2F34_E2D5_DA4C_693D_7994,
    0x5BD8_6507_937B_C239_C551_9091_6E7F_2241,
    0x6993_BB0F_308F_F2DB_213E_4AF4_800F_389B,
    0x76B1_9C15_86ED_3DA2_B7F2_22F6_5E1D_4681,
    0x832B_F4A6_D986_7E2A_4B6A_09CB_61A5_15C0,
    0x8F00_5D5E_F7F5_9F9B_5C83_5E16_65C4_3747,
    0x9A2F_80E6_71BD_DA20_4226_F8E2_204F_F3BC,
    0xA4BC_7D19_34F7_0924_19A8_7F2A_457D_AC9E,
    0xAEAC_4C38_B4D8_C080_1472_5E2F_3E52_070A,
    0xB805_3E2B_C231_9E73_CB2D_A552_10A4_443D,
    0xC0CE_85B8_AC52_6640_89DD_62C4_6E92_FA24,
    0xC90F_DAA2_2168_C234_C4C6_628B_80DC_1CD1,
];

/// How many terms of each series to sum.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    sine: u8,
    arctangent: u8,
}

impl Terms {
    /// Enough for a scalar with this many bits after the point.
    pub(crate) const fn for_fraction(fraction: u32) -> Self {
        Self::for_bits(fraction + GUARD_BITS + 1)
    }

    /// Enough for an error below `2^-bits`, up to 127 bits.
    pub(crate) const fn for_bits(bits: u32) -> Self {
        // Each factor `(π/4)²` takes off more than two thirds of a bit.
        let mut sine = 1;
        while sine < 16 && INVERSE_FACTORIALS[0][sine] >> (2 * sine / 3) >= UNIT >> bits {
            sine += 1;
        }
        Self { sine: sine as u8, arctangent: bits.div_ceil(10) as u8 }
    }
}

/// `c₀ - c₁x² + c₂x⁴ - …` for `|x| < 1` and decreasing coefficients.
#[inline]
fn series<M: Word>(x: Soft<M>, coefficients: &[u128]) -> Soft<M> {
    let x = x.truncated(M::BITS);
    let square = x.high_product(x);
    let terms = coefficients.iter().rev().map(|&coefficient| M::leading_part(coefficient));
    let sum = terms.reduce(|sum, coefficient| coefficient - square.high_product(sum));
    Soft::new(false, sum.unwrap_or(M::ZERO), 1 - M::BITS as i32)
}

/// The nearest whole number of quarter turns, modulo four, and the rest of the angle.
#[inline]
fn reduced<M: Word>(angle: Soft<M>) -> (u32, Soft<M>) {
    if angle.exponent() < -1 {
        return (0, angle);
    }
    let (high, low) = angle.mantissa().full_product(M::leading_part(QUARTER_TURNS_PER_RADIAN));
    let whole_bits = (angle.exponent() + 1) as u32;
    let above_point = |word: M| word >> 1 >> (M::BITS - 1 - whole_bits);
    // Read as signed, the fraction is the distance from the nearest whole number.
    let fraction = high << whole_bits | above_point(low);
    let turns = (above_point(high).low_64() as u32 & 3) + u32::from(fraction.is_negative());
    let negative = fraction.is_negative() != angle.is_below_zero();
    let rest = Soft::new(negative, fraction.magnitude().high_product(M::PI), 1 - M::BITS as i32);
    (if angle.is_below_zero() { 4 - turns } else { turns }, rest)
}

/// The sine of `angle` plus some quarter turns. It is NaN if the angle has no bits after the point.
pub(crate) fn sine<M: Word>(angle: Soft<M>, quarter_turns: u32, terms: Terms) -> Soft<M> {
    if angle.exponent() >= M::BITS as i32 - 1 {
        return Soft::NAN;
    }
    let (turns, rest) = reduced(angle);
    let (quadrant, terms) = ((turns + quarter_turns) & 3, usize::from(terms.sine));
    let is_sine = quadrant & 1 == 0;
    let sum = series(rest, &INVERSE_FACTORIALS[usize::from(is_sine)][..terms]);
    (if is_sine { rest * sum } else { sum }).negated_if(quadrant >= 2)
}

/// The angle of the point `(x, y)`.
pub(crate) fn angle_of<M: Word>(x: Soft<M>, y: Soft<M>, terms: Terms) -> Soft<M> {
    if x.is_nan() || y.is_nan() {
        return Soft::NAN;
    }
    let (across, up) = (x.magnitude(), y.magnitude());
    let is_steep = up > across;
    let (long, short) = if is_steep { (up, across) } else { (across, up) };
    let angle = first_octant(long, short, terms).negated_if(is_steep != x.is_below_zero());
    let angle = match (is_steep, x.is_below_zero()) {
        (true, _) => Soft::HALF_PI + angle,
        (false, true) => Soft::PI + angle,
        (false, false) => angle,
    };
    angle.negated_if(y.is_below_zero())
}

/// The angle of `(x, y)` for `0 <= y <= x`. The point is first turned back by the nearest of the
/// [`ARCTANGENTS`], which leaves a tangent of about 1/32 at most.
#[inline]
fn first_octant<M: Word>(x: Soft<M>, y: Soft<M>, terms: Terms) -> Soft<M> {
    if y == Soft::ZERO {
        return y;
    }
    let small_angle = |t| t * series(t, &INVERSE_ODDS[..usize::from(terms.arctangent)]);
    let leading = |value: Soft<M>| (value.mantissa() >> (M::BITS - 16)).low_64() as u32;
    let height = (16 * leading(y)).unbounded_shr(x.exponent().abs_diff(y.exponent()));
    let sixteenths = (height + leading(x) / 2) / (leading(x) | 1 << 15);
    let Some(&known) = ARCTANGENTS.get((sixteenths as usize).wrapping_sub(1)) else {
        return small_angle(y / x);
    };
    let tangent = Soft::from_signed(u64::from(sixteenths).into(), -4);
    let rest = small_angle((y - tangent * x) / (x + tangent * y));
    Soft::new(false, M::leading_part(known), -(M::BITS as i32)) + rest
}

/// The angle that has this cosine.
pub(crate) fn angle_of_cosine<M: Word>(cosine: Soft<M>, terms: Terms) -> Soft<M> {
    angle_of(cosine, ((Soft::ONE - cosine) * (Soft::ONE + cosine)).square_root(), terms)
}
