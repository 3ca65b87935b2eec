//! One scalar in a file.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::buffered_fixed_point::fixed_fraction;
use super::literal::one_literal;
use crate::Scalar;
use crate::io::format::all_digits;
use crate::io::format::number::has_fractions;
use crate::scalar::{Kind, Number};

/// Below this many steps, fixed point is written as a number. It then survives a reader that is
/// a few ulps off, as serde_json's default one is.
const SAFE_AS_FLOAT: u128 = 1 << 48;

/// Gives every scalar the same file form, whatever serde support it has of its own.
#[derive(Clone, Copy)]
pub(super) struct Value<T>(pub(super) T);

/// Evaluates `$body` with `$raw` as the primitive that a compact format stores a `$scalar` in.
///
/// The conditions are `const`, so that only one arm is compiled for each scalar and format.
macro_rules! with_raw {
    ($scalar:ty, |$raw:ident| $body:expr) => {
        with_raw!(@arms $scalar, $raw, $body,
            Kind::F32 => f32,
            Kind::F64 => f64,
            Kind::Integer { signed: true, bits: 8 } => i8,
            Kind::Integer { signed: true, bits: 16 } | Kind::Fixed { bits: 16, .. } => i16,
            Kind::Integer { signed: true, bits: 32 } | Kind::Fixed { bits: 32, .. } => i32,
            Kind::Integer { signed: true, bits: 64 } | Kind::Fixed { .. } => i64,
            Kind::Integer { signed: false, bits: 8 } => u8,
            Kind::Integer { signed: false, bits: 16 } => u16,
            Kind::Integer { signed: false, bits: 32 } => u32,
            Kind::Integer { signed: false, bits: 64 } => u64,
            Kind::Integer { signed: false, .. } => u128,
            Kind::Integer { .. } => i128)
    };
    (@arms $scalar:ty, $raw:ident, $body:expr, $($kind:pat => $type:ty),*) => {
        $(if const { matches!(Kind::of::<$scalar>(), $kind) } {
            type $raw = $type;
            $body
        } else)* if has_fractions::<$scalar>() {
            type $raw = f64;
            $body
        } else {
            type $raw = i128;
            $body
        }
    };
}

/// Moves the binary point, which converts between a fixed-point value and its count of steps.
fn with_fraction(number: Number, fraction: u32) -> Number {
    let Number::Scaled { negative, magnitude, .. } = number else { return number };
    Number::Scaled { negative, magnitude, fraction }
}

impl<T: Scalar> Serialize for Value<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = Number::of(self.0);
        if !has_fractions::<T>() && number.to_scalar::<T>() != Some(self.0) {
            return Err(ser::Error::custom(
                "a scalar with fractions must override `to_f64` and `from_f64`",
            ));
        }
        if serializer.is_human_readable() {
            return write_readable::<T, S>(number, serializer);
        }
        with_raw!(T, |Raw| {
            let raw = Number::to_scalar::<Raw>(with_fraction(number, 0));
            let raw = raw.ok_or_else(|| ser::Error::custom(crate::Error::Overflow))?;
            // Fixed point is written with `()` after its steps, which takes no bytes in postcard.
            // serde's buffer calls itself human-readable, and bare steps would be read from it as a
            // whole number.
            match fixed_fraction::<T>() {
                Some(_) => (raw, ()).serialize(serializer),
                None => raw.serialize(serializer),
            }
        })
    }
}

fn write_readable<T: Scalar, S: Serializer>(number: Number, to: S) -> Result<S::Ok, S::Error> {
    match number {
        Number::Float(value) if !value.is_finite() => to.collect_str(&value),
        Number::Float(value) if Kind::of::<T>() == Kind::F32 => to.serialize_f32(value as f32),
        _ if !has_fractions::<T>() => match number.to_steps(0) {
            Some(whole) => to.serialize_i64(whole),
            // TOML has no larger integers, and JSON's readers round them.
            None => to.collect_str(&all_digits(number)),
        },
        Number::Scaled { magnitude, fraction, .. }
            if Kind::of::<T>() != Kind::Other && !survives_as_float(magnitude, fraction) =>
        {
            to.collect_str(&all_digits(number))
        }
        _ => to.serialize_f64(number.to_f64()),
    }
}

/// Whether a fixed-point value can be written as a float: either it has so few steps that a
/// reader's error rounds away, or its decimal is so short that every reader gets it exactly.
fn survives_as_float(steps: u128, fraction: u32) -> bool {
    let zeros = steps.trailing_zeros().min(fraction);
    let decimal = 5_u128.saturating_pow(fraction - zeros).saturating_mul(steps >> zeros);
    steps.min(decimal) < SAFE_AS_FLOAT
}

impl<'de, T: Scalar> Deserialize<'de> for Value<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let nearest = one_literal::<T, _, _>(|it| it.to_scalar().map(Self));
        if deserializer.is_human_readable() {
            return nearest.deserialize(deserializer);
        }
        // CBOR and MessagePack may hold an `f64` in place of an `f32`. If that is too large, serde's
        // own reader would turn it into infinity.
        if const { matches!(Kind::of::<T>(), Kind::F32) } {
            return deserializer.deserialize_f32(nearest);
        }
        let number = with_raw!(T, |Raw| match fixed_fraction::<T>() {
            Some(fraction) => {
                let (steps, ()) = Deserialize::deserialize(deserializer)?;
                with_fraction(Number::of::<Raw>(steps), fraction)
            }
            None => Number::of(Raw::deserialize(deserializer)?),
        });
        number.to_scalar::<T>().map(Self).ok_or_else(|| Error::custom(crate::Error::Overflow))
    }
}
