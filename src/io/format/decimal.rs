//! A number as it is written, and its nearest binary value.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::StackString;
use crate::scalar::Number;

/// No midpoint of two `f64`s has more significant digits, so later ones only break a tie.
const DECISIVE_DIGITS: usize = 768;
/// An exponent beyond this limit overflows or vanishes in every scalar, whatever digits go with it.
const EXPONENT_LIMIT: i32 = 100_000;
/// `10^39` is beyond `u128`, and `10^-39` is below half of any step.
const U128_DIGITS: i32 = 39;

/// `±whole.fraction × 10^exponent`.
#[derive(Clone, Copy)]
pub(crate) struct Decimal<'a> {
    negative: bool,
    whole: &'a str,
    fraction: &'a str,
    exponent: i32,
}

/// Whether the text starts with a minus, and what follows its sign.
pub(crate) fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '\u{2212}', '\u{2013}']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Decimal<'a> {
    /// Reads a number whose decimal mark is `mark`.
    pub(crate) fn new(text: &'a str, mark: char) -> Option<Self> {
        let (negative, text) = split_sign(text);
        let (digits, exponent) = text.split_once(['e', 'E', 'd', 'D']).unwrap_or((text, "0"));
        let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
        let (divides, exponent) = split_sign(exponent);
        let has_digits = whole.len() + fraction.len() > 0 && !exponent.is_empty();
        (has_digits && [whole, fraction, exponent].into_iter().all(is_digits)).then(|| {
            let size = values(exponent).fold(0, |n, d| (10 * n + i32::from(d)).min(EXPONENT_LIMIT));
            Self { negative, whole, fraction, exponent: if divides { -size } else { size } }
        })
    }

    /// The digits from the first that is not zero, and `point` such that the number is
    /// `0.digits × 10^point`.
    fn significant(self) -> (impl DoubleEndedIterator<Item = u8> + Clone, i32) {
        let (whole, fraction) = (self.whole.trim_start_matches('0'), self.fraction);
        let fraction = if whole.is_empty() { fraction.trim_start_matches('0') } else { fraction };
        let length = (whole.len() + fraction.len()) as i32;
        let point =
            if length == 0 { 0 } else { length - self.fraction.len() as i32 + self.exponent };
        (values(whole).chain(values(fraction)), point)
    }

    /// The nearest `f32` or `f64`, which may be infinite.
    pub(super) fn to_float<F: FromStr>(self) -> Option<F> {
        StackString::<{ DECISIVE_DIGITS + 16 }>::of(self).as_str().parse().ok()
    }

    /// The nearest multiple of `2^-bits`, ties to even, and whether that is exact. It takes
    /// integers only.
    pub(crate) fn to_scaled(self, bits: u32) -> Option<(Number, bool)> {
        let (mut digits, point) = self.significant();
        let mut whole = 0_u128;
        for _ in 0..point {
            whole = whole.checked_mul(10)?.checked_add(digits.next().unwrap_or(0).into())?;
        }

        // Horner's rule from the last digit, in half steps. Flooring at each division gives the
        // floor of the whole.
        let zeros = (point.max(-U128_DIGITS)..0).map(|_| 0);
        let (mut halves, mut has_rest) = (0_u128, false);
        for digit in digits.rev().chain(zeros) {
            let sum = halves + (u128::from(digit) << (bits + 1));
            (halves, has_rest) = (sum / 10, has_rest || !sum.is_multiple_of(10));
        }

        let below = whole.checked_mul(1 << bits)?.checked_add(halves / 2)?;
        let has_half = halves % 2 == 1;
        let magnitude = below.checked_add((has_half && (has_rest || below % 2 == 1)).into())?;
        let nearest = Number::Scaled { negative: self.negative, magnitude, fraction: bits };
        Some((nearest, !has_half && !has_rest))
    }
}

fn values(digits: &str) -> impl DoubleEndedIterator<Item = u8> + Clone {
    digits.bytes().map(|byte| byte - b'0')
}

/// A spelling of bounded length that Rust's float parsers read, and round as they would the whole.
impl fmt::Display for Decimal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut digits, point) = self.significant();
        f.write_str(if self.negative { "-0." } else { "0." })?;
        for digit in digits.by_ref().take(DECISIVE_DIGITS) {
            f.write_char((b'0' + digit).into())?;
        }
        write!(f, "{}e{point}", u8::from(digits.any(|digit| digit != 0)))
    }
}

/// Every decimal digit of a value, so that any scalar can round it for itself.
pub(crate) fn all_digits(number: Number) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let Number::Scaled { negative, magnitude, fraction } = number else {
            return write!(f, "{:.0}", number.to_f64());
        };
        let mut rest = magnitude % (1 << fraction);
        let (sign, point) = (if negative { "-" } else { "" }, if rest == 0 { "" } else { "." });
        write!(f, "{sign}{}{point}", magnitude >> fraction)?;
        while rest != 0 {
            f.write_char((b'0' + ((10 * rest) >> fraction) as u8).into())?;
            rest = 10 * rest % (1 << fraction);
        }
        Ok(())
    })
}
