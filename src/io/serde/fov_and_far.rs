//! The numbers of a projection that have spellings of their own: its field of view and its `far`.

use core::f64::consts::PI;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, SeqAccess};
use serde::{Deserialize, Deserializer};

use super::literal::{Literal, Sink, digits};
use super::scalar::{Value, from_float};
use crate::Scalar;
use crate::io::format::number::{has_fractions, parse, special};
use crate::io::format::{Decimal, Quote};
use crate::scalar::{Number, is_fixed};

/// A field of view in radians. One that can only be in degrees is refused.
pub(super) struct Radians<T>(pub(super) T);
/// A field of view written in degrees, as radians.
pub(super) struct Degrees<T>(pub(super) T);
/// A distance that may be infinite: `null` or `inf`, also in fixed point.
pub(super) struct Far<T>(Option<T>);

impl<T> Far<T> {
    pub(super) fn of(field: Option<Self>) -> Option<T> {
        field?.0
    }
}

/// The sink that makes a `V` of a number.
struct To<V>(PhantomData<V>);

impl<'de, T: Scalar> Deserialize<'de> for Radians<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Literal(To::<Self>(PhantomData)).deserialize(from)
        } else {
            Value::deserialize(from).map(|angle| Self(angle.0))
        }
    }
}

/// Refuses an angle above π. The check reads the text, because a scalar too narrow for 60 would
/// report an overflow and hide the cause.
fn refuse_degrees<E: Error>(text: &str) -> Result<(), E> {
    match parse::<f64>(text, '.') {
        Ok(angle) if angle > PI => Err(E::custom(format_args!(
            "`fov_y` is in radians, below pi; for degrees write `fov_y_degrees` = {angle:?}"
        ))),
        _ => Ok(()),
    }
}

impl<T: Scalar> Sink for To<Radians<T>> {
    type Value = Radians<T>;

    fn text<E: Error>(self, text: &str) -> Result<Radians<T>, E> {
        refuse_degrees(text)?;
        parse(text, '.').map(Radians).map_err(E::custom)
    }

    fn float<E: Error>(self, angle: f64) -> Result<Radians<T>, E> {
        refuse_degrees(digits(angle).as_str())?;
        from_float(angle).map(Radians).map_err(E::custom)
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        self.steps::<T, A>(list)
    }
}

impl<'de, T: Scalar> Deserialize<'de> for Degrees<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Literal(To::<Self>(PhantomData)).deserialize(from)
    }
}

impl<T: Scalar> Sink for To<Degrees<T>> {
    type Value = Degrees<T>;

    fn text<E: Error>(self, text: &str) -> Result<Degrees<T>, E> {
        let degrees: f64 = parse(text, '.').map_err(E::custom)?;
        if !(degrees > 0.0 && degrees < 180.0) {
            let text = Quote::of(text);
            return Err(E::custom(format_args!(
                "`fov_y_degrees` must lie between 0 and 180, not {text:?}"
            )));
        }
        let radians = if is_fixed::<T>() {
            radians_in_integers(text)
        } else {
            Some(Number::Float(degrees.to_radians()))
        };
        let radians = radians.and_then(Number::to_scalar::<T>).filter(|_| has_fractions::<T>());
        radians
            .map(Degrees)
            .ok_or_else(|| E::custom("`fov_y_degrees` needs a scalar with fractions"))
    }
}

/// Converts degrees below 256 to radians, within `2^-62` and with no floating point.
fn radians_in_integers(degrees: &str) -> Option<Number> {
    /// `π/180` in steps of `2^-69`, which fills 64 bits, as do the degrees in steps of `2^-56`.
    const DEGREE: u128 = 10_302_605_451_487_463_598;
    let steps: u128 = Decimal::new(degrees, '.')?.to_scaled(56)?.0.to_steps(56)?;
    Some(Number::Scaled { negative: false, magnitude: steps * DEGREE, fraction: 56 + 69 })
}

impl<'de, T: Scalar> Deserialize<'de> for Far<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Literal(To::<Self>(PhantomData)).deserialize(from)
        } else {
            Option::deserialize(from).map(|far| Self(far.map(|Value(far)| far)))
        }
    }
}

impl<T: Scalar> Sink for To<Far<T>> {
    type Value = Far<T>;

    fn text<E: Error>(self, text: &str) -> Result<Far<T>, E> {
        let is_finite = special(text) != Some(f64::INFINITY);
        is_finite.then(|| parse(text, '.')).transpose().map(Far).map_err(E::custom)
    }

    fn float<E: Error>(self, far: f64) -> Result<Far<T>, E> {
        (far != f64::INFINITY).then(|| from_float(far)).transpose().map(Far).map_err(E::custom)
    }

    fn null<E: Error>(self) -> Result<Far<T>, E> {
        Ok(Far(None))
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        self.steps::<T, A>(list)
    }
}
