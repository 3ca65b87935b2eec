//! [`Soft`]: floating point made of integers, in which fixed point runs the longer algorithms.
//!
//! A 64-bit processor inlines the arithmetic. A smaller one calls it, because there each operation
//! is hundreds of bytes long, and its flash would not hold a copy for each use.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::root;
use super::word::{Word, choose};
use crate::scalar::lanes::keep_as_a_branch;

/// `±mantissa · 2^(exponent + 1 - BITS)`.
///
/// Operations err toward zero in the last places, and are exact where the result has few enough digits.
/// Besides zero there is one special value, NaN, which stands for the infinities as well.
// With two fields, the smaller type is passed in registers. Packed, the larger takes 24 bytes.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(8))]
pub struct Soft<M: Word> {
    /// Its top bit is set, except in zero and NaN, where it is zero. Its lowest bit is clear, so it
    /// can be halved exactly to make room for a carry.
    mantissa: M,
    /// The [`SIGN`] bit, and below it the exponent plus [`BIAS`]. Adding two heads thus multiplies
    /// their signs and their powers of two.
    head: u32,
}

const SIGN: u32 = 1 << 31;
const BIAS: u32 = 1 << 22;

/// Exponents beyond this overflow or vanish. No product of a few scalars comes near it.
const EXPONENT_LIMIT: i32 = 1 << 20;

impl<M: Word> Soft<M> {
    pub(crate) const ZERO: Self = Self { mantissa: M::ZERO, head: 0 };
    pub(crate) const NAN: Self = Self { mantissa: M::ZERO, head: 8 * BIAS };
    pub(crate) const ONE: Self = Self::power_of_two(0);
    pub(crate) const PI: Self = Self { mantissa: M::PI, head: BIAS + 1 };
    pub(crate) const LARGEST: Self = Self::power_of_two(EXPONENT_LIMIT);
    /// Some units of the last place, since truncation always errs to the same side.
    pub(crate) const EPS: Self = Self::power_of_two(6 - M::BITS as i32);

    #[inline(always)]
    pub(crate) const fn power_of_two(exponent: i32) -> Self {
        Self { mantissa: M::TOP, head: BIAS.wrapping_add_signed(exponent) }
    }

    /// `±magnitude · 2^scale`.
    #[inline]
    pub(crate) fn new(negative: bool, magnitude: M, scale: i32) -> Self {
        Self::unchecked(negative, magnitude, scale).in_range()
    }

    /// `value · 2^scale` for a signed word, and a scale far from the ends of the range.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(crate) fn from_signed(value: M, scale: i32) -> Self {
        Self::unchecked(value.is_negative(), value.magnitude(), scale)
    }

    #[inline(always)]
    fn unchecked(negative: bool, magnitude: M, scale: i32) -> Self {
        if magnitude == M::ZERO {
            return Self::ZERO;
        }
        let spare = magnitude.leading_zeros();
        let head = (BIAS + M::BITS - 1 - spare).wrapping_add_signed(scale);
        Self::truncating(magnitude << spare, head | u32::from(negative) << 31)
    }

    /// The value with this head, and with this mantissa but for its lowest bit.
    #[inline(always)]
    fn truncating(mantissa: M, head: u32) -> Self {
        Self { mantissa: mantissa & !M::ONE, head }
    }

    /// A constant of `1..2` times `2^exponent`, given as 128 bits.
    #[inline(always)]
    pub(crate) fn from_digits(digits: u128, exponent: i32) -> Self {
        Self::truncating(M::leading_part(digits), BIAS.wrapping_add_signed(exponent))
    }

    /// The same value. It takes the float apart as an integer, and for a constant it folds away.
    #[inline(always)]
    pub(crate) fn from_float(value: f64) -> Self {
        let bits = value.to_bits();
        let (sign, fraction) = ((bits >> 32) as u32 & SIGN, bits << 12 >> 1);
        match (bits >> 52) as u32 & 0x7FF {
            0x7FF => Self::NAN,
            0 if fraction == 0 => Self::ZERO,
            0 => Self::new(sign != 0, fraction.into(), -1085),
            biased => Self {
                mantissa: M::TOP | M::from(fraction) << (M::BITS - 64),
                head: sign | (BIAS - 1023 + biased),
            },
        }
    }

    pub(crate) fn nearest_f64(self) -> f64 {
        let size =
            libm::scalbn(self.mantissa().into() as f64, self.exponent() + 1 - M::BITS as i32);
        match self {
            _ if self.is_nan() => f64::NAN,
            _ if self.is_below_zero() => -size,
            _ => size,
        }
    }

    #[inline(always)]
    pub(crate) fn mantissa(self) -> M {
        self.mantissa
    }

    /// `⌊log₂|self|⌋`. That of zero is far below any other, and that of NaN far above.
    #[inline(always)]
    pub(crate) const fn exponent(self) -> i32 {
        (self.head & !SIGN) as i32 - BIAS as i32
    }

    #[inline(always)]
    pub(crate) const fn is_nan(self) -> bool {
        self.head == Self::NAN.head
    }

    #[inline(always)]
    pub(crate) const fn is_below_zero(self) -> bool {
        self.head >= SIGN
    }

    #[inline(always)]
    pub(crate) const fn magnitude(self) -> Self {
        Self { mantissa: self.mantissa, head: self.head & !SIGN }
    }

    #[inline(always)]
    pub(crate) fn negated_if(self, condition: bool) -> Self {
        // Zero and NaN have no sign, and no top bit.
        let top = (self.mantissa() >> (M::BITS - 32)).low_64() as u32;
        Self { mantissa: self.mantissa, head: self.head ^ top & u32::from(condition) << 31 }
    }

    /// `self · 2^power`.
    #[inline(always)]
    pub(crate) fn scaled(self, power: i32) -> Self {
        if self.mantissa() == M::ZERO {
            return self;
        }
        let power = power.clamp(-2 * EXPONENT_LIMIT - 1, 2 * EXPONENT_LIMIT + 1);
        Self { mantissa: self.mantissa, head: self.head.wrapping_add_signed(power) }.in_range()
    }

    /// The whole part of `|self| · 2^fraction`, which must fit a word.
    #[inline(always)]
    pub(crate) fn truncated(self, fraction: u32) -> M {
        self.mantissa()
            .unbounded_shr((M::BITS as i32 - 1 - fraction as i32 - self.exponent()) as u32)
    }

    /// The signed word nearest to `self · 2^fraction`, with ties away from zero, if it has two bits
    /// to spare.
    #[inline(always)]
    pub(crate) fn rounded(self, fraction: u32) -> Option<M> {
        (self.exponent() + (fraction as i32) < M::BITS as i32 - 2).then(|| {
            ((self.truncated(fraction + 1) + M::ONE) >> 1).negated_if(self.is_below_zero())
        })
    }

    pub(crate) fn square_root(self) -> Self {
        if self.is_below_zero() {
            return Self::NAN;
        }
        if self.mantissa() == M::ZERO {
            return self;
        }
        // The bias is even, so the head is as odd as the exponent.
        let square = self.mantissa() >> (!self.head & 1);
        Self::truncating(root::of_fraction(square), (self.head + BIAS) / 2)
    }

    /// A function that divides by this value. Most of the work is done once, here.
    #[inline(always)]
    pub(crate) fn divider(self) -> impl Fn(Self) -> Self + Copy {
        let reciprocal = (self.mantissa() | M::TOP).reciprocal();
        move |dividend| dividend.divided_by(self, |a, b| b.quotient(reciprocal, a))
    }

    /// The quotient, given a way to find that of two mantissas.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn divided_by(self, divisor: Self, quotient: impl Fn(M, M) -> M) -> Self {
        if divisor.mantissa() == M::ZERO {
            return Self::NAN;
        }
        if self.mantissa() == M::ZERO {
            return self;
        }
        let is_larger = self.mantissa() >= divisor.mantissa();
        let mantissa = quotient(self.mantissa() >> u32::from(is_larger), divisor.mantissa());
        let head = (self.head + (BIAS - 1) + u32::from(is_larger)).wrapping_sub(divisor.head);
        Self::truncating(mantissa, head).in_range()
    }

    /// `a[0]·b[0] + a[1]·b[1] + …`, with the products from index `added` on subtracted instead.
    ///
    /// All the products are aligned with the largest and summed as integers, so that only the sum
    /// is normalised. Products of scalars lose nothing in that.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(crate) fn sum_of_products(a: &[Self], b: &[Self], added: usize) -> Self {
        let head = |k: usize| a[k].head.wrapping_add(b[k].head) ^ u32::from(k >= added) << 31;
        let (mut top, mut negatives) = (0, 0);
        for k in 0..a.len() {
            top = top.max(head(k) & !SIGN);
            negatives += head(k) >> 31;
        }
        if top >= Self::NAN.head {
            return Self::NAN;
        }
        // A term is negated by inverting its bits, adding one, and borrowing from the carries.
        let (mut carries, mut sum) = (-(negatives as i32), M::from(u64::from(negatives)));
        for k in 0..a.len() {
            let product = a[k].mantissa().high_product(b[k].mantissa());
            let term = product.unbounded_shr(top - (head(k) & !SIGN));
            let (next, carry) = sum.overflowing_add(term ^ M::mask(head(k) >= SIGN));
            (sum, carries) = (next, carries + i32::from(carry));
        }
        Self::from_sum(carries, sum, top as i32 - 2 * BIAS as i32 + 2 - M::BITS as i32)
    }

    /// `(carries·2^BITS + low) · 2^scale`.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn from_sum(carries: i32, low: M, scale: i32) -> Self {
        let negative = carries < 0;
        let high = carries.unsigned_abs() - u32::from(negative & (low != M::ZERO));
        let excess = u32::BITS - high.leading_zeros();
        let above = M::from(u64::from(high)) << 1 << (M::BITS - 1 - excess);
        Self::new(negative, above | low.negated_if(negative) >> excess, scale + excess as i32)
    }

    /// Zero or NaN if the exponent has left the range, and otherwise the same value.
    #[inline(always)]
    fn in_range(self) -> Self {
        if (self.exponent() + EXPONENT_LIMIT) as u32 <= 2 * EXPONENT_LIMIT as u32 {
            self
        } else {
            Self::special(self.exponent() > 0)
        }
    }

    #[inline(always)]
    fn special(is_nan: bool) -> Self {
        if is_nan { Self::NAN } else { Self::ZERO }
    }
}

impl<M: Word> Neg for Soft<M> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.negated_if(true)
    }
}

impl<M: Word> Add for Soft<M> {
    type Output = Self;

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn add(self, other: Self) -> Self {
        let (a, b) = (self.mantissa() >> 1, other.mantissa() >> 1);
        let gap = (self.head & !SIGN) as i32 - (other.head & !SIGN) as i32;
        // A smaller mantissa settles equal exponents, as a borrow would.
        let swap = gap < i32::from(a < b);
        let (large, small) = (choose(swap, || b, || a), choose(swap, || a, || b));
        let head = choose(swap, || other.head, || self.head);
        let aligned = small >> gap.unsigned_abs().min(M::BITS - 1);
        let sum = large.wrapping_add(aligned.negated_if(self.head ^ other.head >= SIGN));
        if sum == M::ZERO {
            return Self::special(head & !SIGN == Self::NAN.head);
        }
        // A sum moves the exponent so little that the next product can check the range.
        let spare = spare_bits(sum);
        Self::truncating(sum << spare, head + 1 - spare)
    }
}

/// The leading zeros of a sum. Most have few, and a microcontroller counts them in software.
#[inline(always)]
fn spare_bits<M: Word>(sum: M) -> u32 {
    let is_large = cfg!(not(target_pointer_width = "64")) && sum >= M::TOP >> 2;
    if is_large {
        u32::from(sum < M::TOP) + u32::from(sum < M::TOP >> 1)
    } else {
        sum.leading_zeros()
    }
}

impl<M: Word> Sub for Soft<M> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // A sum ignores the sign of zero and of NaN, so this need not spare them as `-` does.
        self + Self { mantissa: other.mantissa, head: other.head ^ SIGN }
    }
}

impl<M: Word> Mul for Soft<M> {
    type Output = Self;

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn mul(self, other: Self) -> Self {
        let high = self.mantissa().rough_high_product(other.mantissa());
        let is_full = high >= M::TOP;
        let mantissa = choose(is_full, || high & !M::ONE, || high << 1);
        // The head of zero or NaN takes the sum out of range, on the right side.
        let head = self.head.wrapping_add(other.head);
        let product = Self { mantissa, head: head.wrapping_add(is_full.into()).wrapping_sub(BIAS) };
        if ((product.exponent() + EXPONENT_LIMIT) as u32) <= 2 * EXPONENT_LIMIT as u32 {
            product
        } else {
            keep_as_a_branch();
            Self::special(head & !SIGN > 2 * BIAS)
        }
    }
}

impl<M: Word> Div for Soft<M> {
    type Output = Self;

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn div(self, other: Self) -> Self {
        self.divided_by(other, M::over)
    }
}

impl<M: Word> PartialEq for Soft<M> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (self.head == other.head) & (self.mantissa() == other.mantissa()) & !self.is_nan()
    }
}

impl<M: Word> PartialOrd for Soft<M> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self < other, self > other) {
            (true, _) => Some(Ordering::Less),
            (_, true) => Some(Ordering::Greater),
            _ => (self == other).then_some(Ordering::Equal),
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn lt(&self, other: &Self) -> bool {
        // Inverting a negative value's bits puts it in order with the others.
        let key = |x: &Self| {
            let head = x.head as i32;
            (i64::from(head ^ (head >> 31) & i32::MAX), x.mantissa() ^ M::mask(head < 0))
        };
        let ((head, mantissa), (other_head, other_mantissa)) = (key(self), key(other));
        // NaN has the largest head, so it is less than nothing.
        (head - i64::from(mantissa < other_mantissa) < other_head) & !other.is_nan()
    }

    #[inline(always)]
    fn gt(&self, other: &Self) -> bool {
        other.lt(self)
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        !other.lt(self) & !self.is_nan() & !other.is_nan()
    }

    #[inline(always)]
    fn ge(&self, other: &Self) -> bool {
        other.le(self)
    }
}
