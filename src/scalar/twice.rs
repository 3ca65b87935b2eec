//! Arithmetic in two words, for floats that have no wider type to be careful in.
//!
//! The rounding error of a sum or a product of two floats is itself a float, and a few more
//! operations find it exactly (Knuth, Dekker). Nothing here is fused, so every platform agrees.

use core::ops::{Add, Div, Mul, Sub};

use super::Work;

/// What elimination computes in: a working type, or [`Twice`] one.
pub(crate) trait Field:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// The working type that values are made from, compared in and rounded to.
    type Word: Work;

    /// The same value, exactly.
    fn from_word(word: Self::Word) -> Self;

    /// The nearest word.
    fn to_word(self) -> Self::Word;

    /// `self·2^shift`.
    fn shifted(self, shift: i32) -> Self;

    /// A bound on the relative error of one operation.
    fn roundoff() -> Self::Word;
}

impl<W: Work> Field for W {
    type Word = W;

    #[inline(always)]
    fn from_word(word: W) -> W {
        word
    }

    #[inline(always)]
    fn to_word(self) -> W {
        self
    }

    #[inline]
    fn shifted(self, shift: i32) -> W {
        W::times_power_of_two(self, shift)
    }

    #[inline]
    fn roundoff() -> W {
        W::eps()
    }
}

/// The unevaluated sum of a word and of what rounding to that word left out.
#[derive(Clone, Copy)]
pub(crate) struct Twice<W> {
    pub(crate) high: W,
    pub(crate) low: W,
}

impl<W: Work> Twice<W> {
    /// `a + b`, exactly.
    #[inline(always)]
    pub(crate) fn sum(a: W, b: W) -> Self {
        let high = a + b;
        let part_of_b = high - a;
        Self { high, low: (a - (high - part_of_b)) + (b - part_of_b) }
    }

    /// `a·b`, exactly unless it underflows. Near the top of the range the result is not finite.
    #[inline(always)]
    pub(crate) fn product(a: W, b: W) -> Self {
        let (high, (a_high, a_low), (b_high, b_low)) = (a * b, halves(a), halves(b));
        let low = a_high * b_high - high + a_high * b_low + a_low * b_high + a_low * b_low;
        Self { high, low }
    }

    /// `high + low`, where `low` is the smaller.
    #[inline(always)]
    fn normalized(high: W, low: W) -> Self {
        let sum = high + low;
        Self { high: sum, low: low - (sum - high) }
    }
}

/// A value as the sum of two that have half its digits each, so that their products are exact.
#[inline(always)]
fn halves<W: Work>(value: W) -> (W, W) {
    // This constant is `2^⌈digits/2⌉ + 1`. For the built-in floats the compiler works it out.
    let digits = 1024 - (W::eps().to_f64().unwrap_or(f64::EPSILON).to_bits() >> 52);
    let spread = value * W::lit(f64::from_bits((1023 + digits.div_ceil(2)) << 52) + 1.0);
    let high = spread - (spread - value);
    (high, value - high)
}

impl<W: Work> Add for Twice<W> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let Self { high, low } = Self::sum(self.high, other.high);
        Self::normalized(high, low + (self.low + other.low))
    }
}

impl<W: Work> Sub for Twice<W> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(Self { high: -other.high, low: -other.low })
    }
}

impl<W: Work> Mul for Twice<W> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let Self { high, low } = Self::product(self.high, other.high);
        Self::normalized(high, low + (self.high * other.low + self.low * other.high))
    }
}

impl<W: Work> Div for Twice<W> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let first = self.high / other.high;
        let remainder = self - other * Self::from_word(first);
        Self::normalized(first, remainder.high / other.high)
    }
}

impl<W: Work> Field for Twice<W> {
    type Word = W;

    #[inline(always)]
    fn from_word(word: W) -> Self {
        Self { high: word, low: W::zero() }
    }

    #[inline(always)]
    fn to_word(self) -> W {
        self.high
    }

    fn shifted(self, shift: i32) -> Self {
        Self { high: self.high.shifted(shift), low: self.low.shifted(shift) }
    }

    fn roundoff() -> W {
        W::lit(4.0) * W::eps() * W::eps()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_products_are_exact() {
        let values = [1.0 / 3.0, -0.999_999_94, 16_777_215.0, 7.1e-3, 1.000_000_1_f32];
        for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
            let whole = |x: Twice<f32>| f64::from(x.high) + f64::from(x.low);
            assert_eq!(whole(Twice::product(a, b)), f64::from(a) * f64::from(b));
            assert_eq!(whole(Twice::sum(a, b)), f64::from(a) + f64::from(b));
            let quotient = whole(Twice::from_word(a) / Twice::from_word(b));
            let error = quotient * f64::from(b) / f64::from(a) - 1.0;
            assert!(error.abs() <= f64::from(Twice::<f32>::roundoff()));
        }
    }
}
