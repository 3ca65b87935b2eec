//! The numbers of a projection that have spellings of their own: its field of view and its `far`.

use core::f64::consts::PI;

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use super::literal::{Literal, one_literal};
use super::scalar::Value;
use crate::Scalar;
use crate::io::format::number::{has_fractions, shortest_digits};
use crate::io::format::{Decimal, Message};
use crate::scalar::Number;

/// Reads a field of view in radians, and refuses one that can only be in degrees.
pub(super) fn read_radians<'de, T: Scalar, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    if !from.is_human_readable() {
        return Value::deserialize(from).map(|angle| angle.0);
    }
    // The check is in `f64`, because a scalar too narrow for 60 would report an overflow and hide
    // the cause.
    let angle = one_literal::<T, _, _>(|literal| match literal.to_scalar::<f64>() {
        Ok(angle) if angle > PI => Err(Message::custom(format_args!(
            "`fov_y` is in radians, below pi; for degrees write `fov_y_degrees` = {angle:?}"
        ))),
        _ => literal.to_scalar().map_err(Message::custom),
    });
    angle.deserialize(from)
}

/// A field of view that is written in degrees, in radians.
pub(super) fn radians_of_degrees<T: Scalar>(literal: Literal<'_>) -> Result<T, Message> {
    let degrees: f64 = literal.to_scalar().map_err(Message::custom)?;
    if !(degrees > 0.0 && degrees < 180.0) {
        let range = "`fov_y_degrees` must lie between 0 and 180";
        return Err(Message::custom(format_args!("{range}, not {degrees:?}")));
    }
    // A product in `f64` would leave noise in the last digits of a scalar that has more.
    let beyond_f64 = Number::signed((1 << 54) + 1, 54).to_scalar::<T>() != Some(T::one());
    let radians = match literal {
        _ if !beyond_f64 => Some(Number::Float(degrees.to_radians())),
        Literal::Text(text) => radians_in_integers(text.trim()),
        _ => radians_in_integers(shortest_digits(degrees).as_str()),
    };
    let radians = radians.and_then(Number::to_scalar::<T>).filter(|_| has_fractions::<T>());
    radians.ok_or_else(|| Message::custom("`fov_y_degrees` needs a scalar with fractions"))
}

/// Converts degrees below 256 to radians, within `2^-62`.
fn radians_in_integers(degrees: &str) -> Option<Number> {
    /// `π/180` in steps of `2^-69`, which fills 64 bits, as do the degrees in steps of `2^-56`.
    const DEGREE: u128 = 10_302_605_451_487_463_598;
    let steps: u128 = Decimal::new(degrees, '.')?.to_scaled(56)?.0.to_steps(56)?;
    Some(Number::Scaled { negative: false, magnitude: steps * DEGREE, fraction: 56 + 69 })
}

/// Reads a distance. It is `None` for `null` or `inf`, also in fixed point.
pub(super) fn read_far<'de, T: Scalar, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    if !from.is_human_readable() {
        return Option::deserialize(from).map(|far| far.map(|Value(far)| far));
    }
    let far = one_literal::<T, _, _>(|literal| match (literal, literal.to_scalar()) {
        (Literal::Null, _) | (_, Ok(f64::INFINITY)) => Ok(None),
        _ => literal.to_scalar().map(Some),
    });
    far.deserialize(from)
}
