//! Sine and arctangent in integers.
//!
//! Each reduces its argument by symmetry and sums a Taylor series. With all the terms, the error is
//! a few units of the word's last place, times the argument if that is above one. A scalar's own
//! sine takes only as many terms as its step needs.

use super::taylor::{INVERSE_FACTORIALS, INVERSE_ODDS, Terms, alternating};
use super::word::choose;
use super::{Soft, Word};

/// `2/π`, as a fraction of 128 bits.
const QUARTER_TURNS_PER_RADIAN: u128 = 0xA2F9_836E_4E44_1529_FC27_57D1_F534_DDC0;

/// The angles whose tangents are 0/16 to 16/16, as fractions of 128 bits.
static ARCTANGENTS: [u128; 17] = [
    0,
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

/// Which function of an angle is wanted. The value counts the quarter turns that it is ahead.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wave {
    Sine = 0,
    Cosine = 1,
}

/// A result with two bits before the point, and its sign.
#[derive(Clone, Copy)]
pub(crate) struct Value<M> {
    negative: bool,
    size: M,
}

impl<M: Word> Value<M> {
    /// The nearest count of steps of `2^-fraction`, as a signed word.
    #[inline(always)]
    pub(crate) fn to_steps(self, fraction: u32) -> M {
        (((self.size >> (M::BITS - 3 - fraction)) + M::ONE) >> 1).negated_if(self.negative)
    }

    #[inline(always)]
    fn to_soft(self) -> Soft<M> {
        Soft::new(self.negative, self.size, 2 - M::BITS as i32)
    }
}

/// The sine or cosine of `steps / 2^fraction`.
#[inline(always)]
pub(crate) fn wave_of_steps<M: Word>(
    wave: Wave,
    steps: M,
    fraction: u32,
    terms: Terms,
) -> Value<M> {
    wave_of(wave, steps.is_negative(), steps.magnitude(), fraction, terms)
}

#[inline(always)]
fn wave_of<M: Word>(wave: Wave, negative: bool, size: M, fraction: u32, terms: Terms) -> Value<M> {
    let (high, low) = size.full_product(M::leading_part(QUARTER_TURNS_PER_RADIAN));
    // Read as signed, the part after the point is the distance from the nearest quarter turn.
    let rest = high << 1 << (M::BITS - 1 - fraction) | low >> fraction;
    let quadrant =
        ((high >> fraction).low_64() as u32 & 3) + u32::from(rest.is_negative()) + wave as u32;
    let (angle, is_sine) = (rest.magnitude().high_product(M::PI) << 1, quadrant & 1 == 0);
    let sum = alternating(angle, &INVERSE_FACTORIALS[usize::from(is_sine)][..terms.factorials]);
    let mirrored = negative & (wave == Wave::Sine);
    Value {
        negative: (quadrant & 2 != 0) ^ (is_sine & rest.is_negative()) ^ mirrored,
        size: choose(is_sine, || angle.high_product(sum), || sum) >> 1,
    }
}

/// The angle of the point `(x, y)`, whose coordinates are signed words.
#[inline(always)]
pub(crate) fn angle_of_steps<M: Word>(x: M, y: M, terms: Terms) -> Value<M> {
    let size = upper_angle(x.is_negative(), x.magnitude(), y.magnitude(), terms);
    Value { negative: y.is_negative(), size }
}

/// The angle of a point in the upper half of the plane, with two bits before the point.
#[inline(always)]
fn upper_angle<M: Word>(is_left: bool, across: M, up: M, terms: Terms) -> M {
    let is_steep = up > across;
    let (long, short) = (across.max(up), across.min(up));
    let spare = (long | M::ONE).leading_zeros();
    let (long, short) = (long << spare | M::TOP, short << spare);
    let angle = if terms.are_few {
        let top = |word: M| (word >> (M::BITS - 64)).low_64();
        M::from(first_octant(top(long), top(short), terms)) << (M::BITS - 64)
    } else {
        first_octant(long, short, terms)
    };
    let axis = choose(is_steep, || M::PI >> 1, || M::PI & M::mask(is_left));
    axis.wrapping_add(angle.negated_if(is_steep != is_left))
}

/// The angle of `(x, y)`, where `x` is the larger and has its top bit set. The point is first turned
/// back by the nearest of the [`ARCTANGENTS`], which leaves a tangent of about 1/32 at most.
#[inline(always)]
fn first_octant<M: Word>(x: M, y: M, terms: Terms) -> M {
    let leading = |word: M| (word >> (M::BITS - 16)).low_64() as u32;
    let sixteenths = ((16 * leading(y) + leading(x) / 2) / leading(x)).min(16);
    // Halving both coordinates makes room for the turn, which lengthens them.
    let half_tangent = M::from(u64::from(sixteenths)) << (M::BITS - 5);
    let across = (x >> 1) + y.high_product(half_tangent);
    let up = (y >> 1).wrapping_sub(x.high_product(half_tangent));
    let spare = u32::from(across < M::TOP);
    let tangent = (up.magnitude() << spare).over(across << spare);
    let rest = tangent.high_product(alternating(tangent, &INVERSE_ODDS[..terms.odds])) >> 1;
    let known = M::leading_part(ARCTANGENTS[sixteenths as usize]) >> 2;
    known.wrapping_add(rest.negated_if(up.is_negative()))
}

/// Small results keep their digits here, since they are the argument times a sum near one.
impl<M: Word> Soft<M> {
    const TERMS: Terms = Terms::for_bits(M::BITS - 3);

    /// The sine or cosine. It is NaN if the angle has no bits after the point.
    pub(super) fn wave(self, wave: Wave) -> Self {
        let fraction = M::BITS as i32 - 1 - self.exponent();
        if fraction <= 0 {
            Self::NAN
        } else if self.exponent() >= -1 {
            let fraction = (fraction as u32).min(M::BITS - 1);
            let size = self.truncated(fraction);
            wave_of(wave, self.is_below_zero(), size, fraction, Self::TERMS).to_soft()
        } else {
            let coefficients = &INVERSE_FACTORIALS[usize::from(wave == Wave::Sine)];
            let sum = self.alternating(&coefficients[..Self::TERMS.factorials]);
            if wave == Wave::Sine { self * sum } else { sum }
        }
    }

    /// The angle of the point `(x, self)`.
    pub(super) fn angle(self, x: Self) -> Self {
        let gap = x.exponent() - self.exponent();
        if x.is_nan() || self.is_nan() {
            Self::NAN
        } else if gap > 5 && !x.is_below_zero() {
            let tangent = self / x;
            tangent * tangent.alternating(&INVERSE_ODDS[..Self::TERMS.odds])
        } else {
            let across = x.mantissa().unbounded_shr((-gap).max(0) as u32);
            let up = self.mantissa().unbounded_shr(gap.max(0) as u32);
            let size = upper_angle(x.is_below_zero(), across, up, Self::TERMS);
            Value { negative: self.is_below_zero(), size }.to_soft()
        }
    }

    #[inline(always)]
    fn alternating(self, coefficients: &[u128]) -> Self {
        Self::new(false, alternating(self.truncated(M::BITS), coefficients), 1 - M::BITS as i32)
    }
}
