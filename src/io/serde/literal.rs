//! Reads a value of any type from a human-readable file, however the format hands it over.
//!
//! serde's visitor has a method for each of a dozen types. [`AnyValue`] reduces them to the three
//! that the readers tell apart: a [`Literal`], a list and a map.

use core::fmt::{self, Display};
use core::marker::PhantomData;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected,
    Visitor,
};

use super::buffered_fixed_point::read_steps;
use super::known_deserializers::hides_bare_names;
use super::record::{Ask, Key, Keys};
use crate::Scalar;
use crate::io::format::{Problem, StackString, all_digits, number};

/// The keys of maps that only wrap a string: a number under serde_json's `arbitrary_precision`, and
/// the text of an element in quick-xml.
pub(super) const WRAPPERS: Keys = &["$serde_json::private::Number", "$text"];
const A_NUMBER: &str = "a number";
const OTHER_TYPE: &str = "expected a number, found another kind of value";
pub(super) const NULL: Problem = Problem::Plain(
    "null is not a number; where JSON has lost a NaN or an infinity, write \"NaN\" or \"inf\"",
);

/// A value that is neither a list nor a map.
#[derive(Clone, Copy)]
pub(super) enum Literal<'a> {
    Text(&'a str),
    /// The digits of an integer of any width.
    Whole(&'a str),
    Float(f64),
    Bool(bool),
    Null,
    /// Bytes, or a bare name whose letters the format does not hand over.
    Unreadable,
}

impl Literal<'_> {
    /// The nearest scalar.
    pub(super) fn to_scalar<T: Scalar>(self) -> Result<T, Problem> {
        match self {
            Self::Text(text) | Self::Whole(text) => number::parse(text.trim(), '.'),
            Self::Float(value) => number::from_float(value),
            Self::Null => Err(NULL),
            Self::Bool(_) | Self::Unreadable => Err(Problem::Plain(OTHER_TYPE)),
        }
    }
}

/// Receives a value from [`AnyValue`]. By default it takes a map only if that wraps a literal.
pub(super) trait Sink: Sized {
    type Value;

    fn literal<E: Error>(self, literal: Literal<'_>) -> Result<Self::Value, E>;

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error>;

    fn map<'de, A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        visit_wrapped(map, AnyValue(self))
    }

    /// Takes a value with a YAML tag, which serde_yaml hands over as an enum.
    fn tagged<'de, A: EnumAccess<'de>>(self, _value: A) -> Result<Self::Value, A::Error> {
        Err(Error::invalid_type(Unexpected::Enum, &A_NUMBER))
    }
}

/// Reads a value into a sink.
pub(super) struct AnyValue<S>(pub(super) S);

impl<'de, S: Sink> DeserializeSeed<'de> for AnyValue<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// Stamps out the visitor's methods for integers.
macro_rules! visit_integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: Error>(self, value: $type) -> Result<S::Value, E> {
            self.0.literal(Literal::Whole(StackString::<40>::of(value).as_str()))
        }
    )*};
}

impl<'de, S: Sink> Visitor<'de> for AnyValue<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(A_NUMBER)
    }

    visit_integers!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_f64<E: Error>(self, value: f64) -> Result<S::Value, E> {
        self.0.literal(Literal::Float(value))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<S::Value, E> {
        self.0.literal(Literal::Bool(flag))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<S::Value, E> {
        self.0.literal(Literal::Text(text))
    }

    fn visit_bytes<E: Error>(self, _bytes: &[u8]) -> Result<S::Value, E> {
        self.0.literal(Literal::Unreadable)
    }

    fn visit_unit<E: Error>(self) -> Result<S::Value, E> {
        self.0.literal(if hides_bare_names::<E>() { Literal::Unreadable } else { Literal::Null })
    }

    fn visit_none<E: Error>(self) -> Result<S::Value, E> {
        self.0.literal(Literal::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<S::Value, D::Error> {
        self.deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<S::Value, A::Error> {
        self.0.list(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<S::Value, A::Error> {
        self.0.map(map)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, value: A) -> Result<S::Value, A::Error> {
        self.0.tagged(value)
    }
}

/// Reads one literal, and makes a value of it with `convert`. The compact form of a fixed-point `T`
/// in serde's buffer comes to `convert` as its digits.
pub(super) fn one_literal<T: Scalar, V, P: Display>(
    convert: impl FnOnce(Literal<'_>) -> Result<V, P>,
) -> AnyValue<impl Sink<Value = V>> {
    AnyValue(Converter(convert, PhantomData::<T>))
}

struct Converter<F, T>(F, PhantomData<T>);

impl<T: Scalar, V, P: Display, F: FnOnce(Literal<'_>) -> Result<V, P>> Sink for Converter<F, T> {
    type Value = V;

    fn literal<E: Error>(self, literal: Literal<'_>) -> Result<V, E> {
        (self.0)(literal).map_err(E::custom)
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<V, A::Error> {
        let number = read_steps::<T, A>(list);
        let number = number.ok_or_else(|| Error::invalid_type(Unexpected::Seq, &A_NUMBER))?;
        self.literal(Literal::Text(StackString::<96>::of(all_digits(number)).as_str()))
    }
}

/// Hands a visitor the string in a map that only wraps one, and refuses any other map.
pub(super) fn visit_wrapped<'de, A: MapAccess<'de>, V: Visitor<'de>>(
    mut map: A,
    visitor: V,
) -> Result<V::Value, A::Error> {
    let Some(Ok(_)) = map.next_key_seed(Key(WRAPPERS))? else {
        return Err(Error::invalid_type(Unexpected::Map, &visitor));
    };
    let value = map.next_value_seed(Ask(visitor))?;
    match map.next_key()? {
        Some(IgnoredAny) => Err(Error::custom("an element holds more than its numbers")),
        None => Ok(value),
    }
}
