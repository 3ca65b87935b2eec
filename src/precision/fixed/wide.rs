//! [`Wide`]: floating point made of integers, in which fixed point does its longer sums.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use num_traits::float::FloatCore;

use crate::scalar::Number;
use crate::scalar::exact_sum::full_product;

/// `±mantissa · 2^(exponent - 127)`, with twice the digits of the widest fixed-point scalar.
///
/// Operations truncate. Besides zero there is one special value, NaN, which stands for the
/// infinities as well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide {
    /// Its top bit is set, except in zero and NaN.
    mantissa: u128,
    exponent: i32,
    negative: bool,
}

/// Exponents beyond this overflow or vanish. No product of a few scalars comes near it.
const EXPONENT_LIMIT: i32 = 1 << 20;

impl Wide {
    pub(crate) const ZERO: Self =
        Self { mantissa: 0, exponent: -2 * EXPONENT_LIMIT, negative: false };
    pub(crate) const NAN: Self =
        Self { mantissa: 0, exponent: 2 * EXPONENT_LIMIT, negative: false };
    pub(crate) const ONE: Self = Self::new(false, 1, 0);
    pub(crate) const PI: Self = Self::new(false, 0xC90F_DAA2_2168_C234_C4C6_628B_80DC_1CD1, -126);
    pub(crate) const LARGEST: Self = Self::new(false, 1, EXPONENT_LIMIT);
    /// Some ulps, since truncation errs by up to two and always to the same side.
    pub(crate) const EPS: Self = Self::new(false, 1, -122);

    /// `±magnitude · 2^scale`.
    #[inline]
    pub(crate) const fn new(negative: bool, magnitude: u128, scale: i32) -> Self {
        let spare = magnitude.leading_zeros();
        let exponent = scale + 127 - spare as i32;
        if magnitude == 0 || exponent < -EXPONENT_LIMIT {
            Self::ZERO
        } else if exponent > EXPONENT_LIMIT {
            Self::NAN
        } else {
            Self { mantissa: magnitude << spare, exponent, negative }
        }
    }

    #[inline]
    pub(crate) const fn is_nan(self) -> bool {
        self.exponent == Self::NAN.exponent
    }

    #[inline]
    pub(crate) const fn exponent(self) -> i32 {
        self.exponent
    }

    #[inline]
    pub(crate) const fn magnitude(self) -> Self {
        Self { negative: false, ..self }
    }

    /// `self · 2^power`.
    #[inline]
    pub(crate) const fn scaled(self, power: i32) -> Self {
        if self.is_nan() {
            return self;
        }
        Self::new(self.negative, self.mantissa, self.exponent - 127 + power)
    }

    /// The exact value, if it is below 2^128.
    #[inline]
    pub(crate) fn to_number(self) -> Option<Number> {
        let fraction = u32::try_from(127 - self.exponent).ok()?;
        Some(Number::Scaled { negative: self.negative, magnitude: self.mantissa, fraction })
    }

    pub(crate) fn nearest_f64(self) -> f64 {
        let size = libm::scalbn(self.mantissa as f64, self.exponent - 127);
        match self {
            _ if self.is_nan() => f64::NAN,
            _ if self.negative => -size,
            _ => size,
        }
    }

    /// One Newton step doubles the 64 bits of an integer square root.
    pub(crate) fn square_root(self) -> Self {
        if self.negative {
            return Self::NAN;
        }
        if self.mantissa == 0 {
            return self;
        }
        let odd = (self.exponent - 127) & 1;
        let guess =
            Self::new(false, (self.mantissa >> odd).isqrt(), (self.exponent - 127 + odd) / 2);
        (guess + self / guess).scaled(-1)
    }

    /// Orders by absolute value, with NaN last.
    #[inline]
    fn size(self) -> (i32, u128) {
        (self.exponent, self.mantissa)
    }
}

impl From<Number> for Wide {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Number::Scaled { negative, magnitude, fraction } => {
                Self::new(negative, magnitude, -(fraction as i32))
            }
            Number::Float(value) if !value.is_finite() => Self::NAN,
            Number::Float(value) => {
                let (magnitude, scale, sign) = value.integer_decode();
                Self::new(sign < 0, magnitude.into(), scale.into())
            }
        }
    }
}

impl Neg for Wide {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { negative: !self.negative && self.mantissa != 0, ..self }
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) = if self.size() < other.size() { (other, self) } else { (self, other) };
        if large.is_nan() {
            return large;
        }
        let aligned = small.mantissa.unbounded_shr((large.exponent - small.exponent) as u32);
        let scale = large.exponent - 127;
        if large.negative != small.negative {
            return Self::new(large.negative, large.mantissa - aligned, scale);
        }
        match large.mantissa.overflowing_add(aligned) {
            (sum, false) => Self::new(large.negative, sum, scale),
            (sum, true) => Self::new(large.negative, (1 << 127) + (sum >> 1), scale + 1),
        }
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        if self.is_nan() || other.is_nan() {
            return Self::NAN;
        }
        let (high, _) = full_product(self.mantissa, other.mantissa);
        Self::new(self.negative != other.negative, high, self.exponent + other.exponent - 126)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if self.is_nan() || other.mantissa == 0 {
            return Self::NAN;
        }
        // Halving the numerator puts it below the divisor, as long division needs.
        let (high, remainder) = next_digit(self.mantissa >> 1, other.mantissa);
        let (low, _) = next_digit(remainder, other.mantissa);
        let scale = self.exponent - other.exponent - 127;
        Self::new(self.negative != other.negative, (high << 64) + low, scale)
    }
}

/// The quotient and remainder of `remainder·2^64 / divisor`, where the divisor is the larger and
/// has its top bit set. The divisor's high half then gives an estimate at most two too large.
fn next_digit(remainder: u128, divisor: u128) -> (u128, u128) {
    let numerator = (remainder >> 64, remainder << 64);
    let mut digit = (remainder / (divisor >> 64)).min(u64::MAX.into());
    for _ in 0..2 {
        digit -= u128::from(full_product(digit, divisor) > numerator);
    }
    (digit, numerator.1.wrapping_sub(digit.wrapping_mul(divisor)))
}

impl PartialEq for Wide {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Wide {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.is_nan() || other.is_nan() {
            return None;
        }
        let by_size = self.size().cmp(&other.size());
        Some(other.negative.cmp(&self.negative).then(if self.negative {
            by_size.reverse()
        } else {
            by_size
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wide(value: f64) -> Wide {
        Wide::from(Number::Float(value))
    }

    const VALUES: [f64; 9] = [-1e9, -7.0, -1.5, -0.375, 0.0, 0.25, 1.0, 3.0, 65535.0];

    #[test]
    fn arithmetic_that_is_exact_in_f64_agrees_with_it() {
        for a in VALUES {
            for b in VALUES {
                assert_eq!((wide(a) + wide(b)).nearest_f64(), a + b);
                assert_eq!((wide(a) - wide(b)).nearest_f64(), a - b);
                assert_eq!((wide(a) * wide(b)).nearest_f64(), a * b);
                assert_eq!(wide(a).partial_cmp(&wide(b)), a.partial_cmp(&b));
            }
            assert_eq!(wide(a * a).square_root(), wide(a.abs()));
        }
    }

    #[test]
    fn quotients_and_roots_are_within_eps() {
        let mut a = Wide::PI;
        for _ in 0..2000 {
            let b = a.square_root();
            assert!((b * b / a - Wide::ONE).magnitude() <= Wide::EPS, "{a:?}");
            assert!((a / b * b - a).magnitude() <= a * Wide::EPS, "{a:?}");
            a = a * wide(1.37) + b;
        }
        // The first estimate of a digit is too large here.
        let divisor = Wide::new(false, (1 << 127) + u128::from(u64::MAX), 0);
        let dividend = Wide::new(false, u128::MAX, 0);
        assert!((dividend / divisor * divisor - dividend).magnitude() <= dividend * Wide::EPS);
    }

    #[test]
    fn what_has_no_finite_answer_is_nan_and_stays_so() {
        let nan = Wide::NAN;
        let results = [
            Wide::ONE / Wide::ZERO,
            wide(-1.0).square_root(),
            wide(f64::INFINITY),
            Wide::LARGEST + Wide::LARGEST,
            nan + Wide::ONE,
            Wide::ZERO * nan,
            nan * Wide::ZERO,
            nan / Wide::ONE,
            Wide::ONE / nan,
            nan.scaled(-1),
            nan.square_root(),
        ];
        for result in results {
            assert!(result.nearest_f64().is_nan() && result.to_number().is_none());
            assert_eq!(result.partial_cmp(&Wide::ONE), None);
            assert_eq!(Wide::ONE.partial_cmp(&result), None);
        }
        assert!(Wide::ONE / Wide::LARGEST > Wide::ZERO);
        assert_eq!((Wide::ONE / Wide::LARGEST).scaled(-1), Wide::ZERO);
    }
}
