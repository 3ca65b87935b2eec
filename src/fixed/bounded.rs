//! [`Bounded`]: the working type of short formulas over rotations and unit vectors.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::root::raised_by_fours;
use super::taylor::Terms;
use super::trigonometry::{Wave, angle_of_steps, wave_of_steps};
use super::word::WHOLE_BITS;
use super::{Soft, Word};
use crate::kernels::arrays::from_fn;

/// A fixed-point number within ±8 that fills a word, and so has some thirty or sixty bits more than
/// the scalar. A sum is one instruction and a product three, since nothing is normalised.
///
/// Only `Precision::bounded` leads to it, and the caller must show that its formula stays in range. A
/// debug build checks that of every operation. Errors are absolute. Reciprocals, roots and angles are
/// right only to nine bits more than half the word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounded<M>(pub(super) M);

const OUT_OF_RANGE: &str = "a bounded formula has left the range of ±8";

impl<M: Word> Bounded<M> {
    /// The bits after the point.
    pub(super) const FRACTION: u32 = M::BITS - WHOLE_BITS;

    const TERMS: Terms = Terms::for_bits(M::BITS / 2 + 9);

    #[inline(always)]
    pub(super) fn power_of_two(exponent: i32) -> Self {
        Self(M::ONE << Self::FRACTION.wrapping_add_signed(exponent))
    }

    /// A signed word times `2^shift`, given as `shifted`, which must have lost none of its bits.
    #[inline(always)]
    pub(super) fn from_shifted(word: M, shift: u32, shifted: M) -> Self {
        debug_assert!(shifted.signed_shr(shift) == word, "{OUT_OF_RANGE}");
        Self(shifted)
    }

    /// The same value, or the nearer end of the range.
    #[inline(always)]
    pub(super) fn from_soft(value: Soft<M>) -> Self {
        let fits = value.exponent() < WHOLE_BITS as i32 - 1;
        let magnitude = if fits { value.truncated(Self::FRACTION) } else { !M::TOP };
        Self(magnitude.negated_if(value.is_below_zero()))
    }

    #[inline]
    pub(super) fn to_soft(self) -> Soft<M> {
        Soft::from_signed(self.0, -(Self::FRACTION as i32))
    }

    #[inline(always)]
    pub(super) fn magnitude(self) -> Self {
        Self(self.0.magnitude())
    }

    /// `a[0]·b[0] + a[1]·b[1] + …`, with the products from index `added` on subtracted instead.
    #[inline(always)]
    pub(super) fn sum_of_products<const N: usize>(
        a: &[Self; N],
        b: &[Self; N],
        added: usize,
    ) -> Self {
        let sum = Self(M::bounded_sum(from_fn::<_, N>(|k| a[k].0), from_fn(|k| b[k].0), added));
        let term = |k: usize| a[k].roughly() * b[k].roughly() * if k < added { 1 } else { -1 };
        debug_assert!(sum.is_roughly((0..N).map(term).sum::<i64>() >> 12), "{OUT_OF_RANGE}");
        sum
    }

    /// The value with twelve bits after the point.
    fn roughly(self) -> i64 {
        self.0.signed_shr(Self::FRACTION - 12).low_64() as i64
    }

    /// Whether this result is within four of what rough arithmetic gives. Wrapping moves it by sixteen.
    fn is_roughly(self, expected: i64) -> bool {
        (self.roughly() - expected).abs() < 4 << 12
    }

    /// A function that divides by this value, where its reciprocal is in range. Most such divisors
    /// are the squared length or the determinant of a rotation, `1 + δ`. Dividing then takes off the
    /// share `δ·(1 - δ·(1 - δ))`, which is off by only `δ⁴`.
    #[inline(always)]
    pub(super) fn divider(self) -> impl Fn(Self) -> Self + Copy {
        #[cold]
        #[inline(never)]
        fn by_division<M: Word>(divisor: Bounded<M>) -> Bounded<M> {
            Bounded::power_of_two(0) / divisor
        }
        let (one, limit) = (Self::power_of_two(0), Self::power_of_two(-4 - M::BITS as i32 / 8));
        let less = |value: Self, share: Self| value - value * share;
        let delta = self - one;
        let is_near_one = delta.0.wrapping_add(limit.0) < (limit + limit).0;
        let factor = if is_near_one { less(delta, less(delta, delta)) } else { by_division(self) };
        #[inline(always)]
        move |value| if is_near_one { less(value, factor) } else { value * factor }
    }

    /// The root, or zero of a value that rounding has left below zero.
    #[inline]
    pub(super) fn square_root(self) -> Self {
        if self.0.is_negative() || self.0 == M::ZERO {
            return Self(M::ZERO);
        }
        let (square, fours) = raised_by_fours(self.0);
        Self(square.high_product(square.reciprocal_root()) >> (fours + 1))
    }

    pub(super) fn wave(self, wave: Wave) -> Self {
        Self(wave_of_steps(wave, self.0, Self::FRACTION, Self::TERMS).to_steps(Self::FRACTION))
    }

    /// The angle of the point `(x, self)`.
    pub(super) fn angle(self, x: Self) -> Self {
        Self(angle_of_steps(x.0, self.0, Self::TERMS).to_steps(Self::FRACTION))
    }

    /// A function that divides by the root of this positive value. What it is given must not exceed
    /// that root.
    #[inline(always)]
    pub(super) fn root_divider(self) -> impl Fn(Self) -> Self {
        let (square, fours) = raised_by_fours(self.0 | M::ONE);
        // Read as a fraction of the word, `square` is 16 times too small.
        let reciprocal = Self(square.reciprocal_root() >> (WHOLE_BITS + 1));
        move |value| Self(value.0 << fours) * reciprocal
    }
}

impl<M: Word> Neg for Bounded<M> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(M::ZERO) - self
    }
}

impl<M: Word> Add for Bounded<M> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = Self(self.0.wrapping_add(other.0));
        debug_assert!(sum.is_roughly(self.roughly() + other.roughly()), "{OUT_OF_RANGE}");
        sum
    }
}

impl<M: Word> Sub for Bounded<M> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        let difference = Self(self.0.wrapping_sub(other.0));
        debug_assert!(difference.is_roughly(self.roughly() - other.roughly()), "{OUT_OF_RANGE}");
        difference
    }
}

impl<M: Word> Mul for Bounded<M> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::sum_of_products(&[self], &[other], 1)
    }
}

impl<M: Word> Div for Bounded<M> {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = self.to_soft() / other.to_soft();
        debug_assert!(quotient.exponent() < WHOLE_BITS as i32 - 1, "{OUT_OF_RANGE}");
        Self::from_soft(quotient)
    }
}

impl<M: Word> PartialOrd for Bounded<M> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some((self.0 ^ M::TOP).cmp(&(other.0 ^ M::TOP)))
    }
}
