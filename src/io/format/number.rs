//! One written number as a scalar: rounded once, and refused if it does not fit.

use super::decimal::split_sign;
use super::{Decimal, LONGEST_NUMBER, Problem, Quote};
use crate::Scalar;
use crate::scalar::{Kind, Number};

/// From this size on, several whole numbers round to the same `f64`.
const LEAST_ROUNDED_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

const NOT_WHOLE: &str = "does not fit the scalar, which holds whole numbers only";
const ROUNDED: &str = "may have lost digits as a float; write it as a string";

/// Reads a number whose decimal mark is `mark`.
pub(crate) fn parse<T: Scalar>(text: &str, mark: char) -> Result<T, Problem> {
    if text.chars().nth(LONGEST_NUMBER).is_some() {
        return Err(Problem::Beyond("a number is longer", LONGEST_NUMBER, "characters"));
    }
    let number = match Decimal::new(text, mark) {
        Some(decimal) if has_fractions::<T>() => nearest(decimal, Kind::of::<T>()),
        Some(decimal) => match decimal.to_scaled(0) {
            Some((_, false)) => return Err(Problem::About(Quote::of(text), NOT_WHOLE)),
            whole => whole.map(|(whole, _)| whole),
        },
        None => {
            Some(Number::Float(special(text).ok_or_else(|| Problem::NotNumber(Quote::of(text)))?))
        }
    };
    number
        .and_then(Number::to_scalar::<T>)
        .ok_or_else(|| Problem::OutOfRange(Quote::of(text), Kind::of::<T>()))
}

/// The scalar for a number that a format has read as an `f64`.
///
/// To round that again could miss the value nearest to what the file says, as it does for the
/// `f32` 7.038531e-26. So unless the scalar holds it exactly, it goes back to its digits.
pub(crate) fn from_float<T: Scalar>(value: f64) -> Result<T, Problem> {
    let nearest = Number::to_scalar::<T>(Number::Float(value));
    match nearest.filter(|&nearest| Number::of(nearest).to_f64() == value) {
        Some(_) if !has_fractions::<T>() && value.abs() >= LEAST_ROUNDED_WHOLE => {
            Err(Problem::About(shortest_digits(value), ROUNDED))
        }
        Some(exact) => Ok(exact),
        None => parse(shortest_digits(value).as_str(), '.'),
    }
}

/// The shortest digits that read as this `f64`: the file's own, if it had no more than 15.
pub(crate) fn shortest_digits(value: f64) -> Quote {
    Quote::of(format_args!("{value:?}"))
}

/// Whether `T` has values between the integers. A user's type is asked for one.
pub(crate) fn has_fractions<T: Scalar>() -> bool {
    match Kind::of::<T>() {
        Kind::Integer { .. } => false,
        Kind::Other => T::from_f64(0.5).is_some_and(|half| half + half == T::one()),
        _ => true,
    }
}

fn nearest(decimal: Decimal<'_>, kind: Kind) -> Option<Number> {
    let float = match kind {
        Kind::Fixed { fraction, .. } => return Some(decimal.to_scaled(fraction)?.0),
        Kind::F32 => decimal.to_float::<f32>()?.into(),
        _ => decimal.to_float::<f64>()?,
    };
    float.is_finite().then_some(Number::Float(float))
}

/// NaN and the infinities, as Rust, numpy, MATLAB and YAML spell them.
pub(crate) fn special(text: &str) -> Option<f64> {
    let (negative, name) = split_sign(text);
    let is = |word: &str| name.strip_prefix('.').unwrap_or(name).eq_ignore_ascii_case(word);
    if is("inf") || is("infinity") {
        Some(if negative { f64::NEG_INFINITY } else { f64::INFINITY })
    } else {
        is("nan").then_some(f64::NAN)
    }
}

/// Whether the text is a number in some scalar.
pub(crate) fn is_number(text: &str) -> bool {
    Decimal::new(text, '.').is_some() || special(text).is_some()
}
