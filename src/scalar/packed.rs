//! [`Packed`]: a working value in a type that a public struct can name.

use super::Work;
use super::scaling::exponent;

/// A working value of a precision of `T`, to keep between calls. The precision that
/// [packs](super::Precision::pack) it must also unpack it.
#[derive(Clone, Copy)]
pub enum Packed<T> {
    /// The working type has no more than the scalar.
    Scalar(T),
    /// The working type is `f64`.
    Double(f64),
    /// `(high + low·2^-63)·2^exponent`, which holds 126 bits of any other working type.
    Words { high: i64, low: i64, exponent: i32 },
}

impl<T> Packed<T> {
    /// The words of a finite value.
    #[inline]
    pub(super) fn in_words<W: Work>(value: W) -> Self {
        let exponent = exponent(value).map_or(0, |top| top - 62);
        let whole = W::times_power_of_two(value, -exponent);
        let high = whole.to_i64().unwrap_or(0);
        let low = W::times_power_of_two(whole - of_word(high), 63).to_i64().unwrap_or(0);
        Self::Words { high, low, exponent }
    }

    #[inline(always)]
    pub(super) fn into_work<W: Work>(self, widen: impl FnOnce(T) -> W) -> W {
        match self {
            Self::Scalar(value) => widen(value),
            Self::Double(value) => W::lit(value),
            Self::Words { high, low, exponent } => from_words(high, low, exponent),
        }
    }
}

#[inline(never)]
fn from_words<W: Work>(high: i64, low: i64, exponent: i32) -> W {
    W::times_power_of_two(of_word::<W>(high) + W::times_power_of_two(of_word(low), -63), exponent)
}

#[inline(always)]
fn of_word<W: Work>(word: i64) -> W {
    W::from_i64(word).unwrap_or_default()
}
