//! Parts of a pose whose errors wait, since their keys may turn out to be notes on a matrix.

use core::cell::Cell;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::io::format::{Found, Wanted, number};
use crate::io::serde::form::Form;
use crate::io::serde::lists::{Message, scan_deferring};
use crate::io::serde::literal::{Literal, NULL_ADVICE, Sink};
use crate::io::serde::matrix_map::MatrixMap;
use crate::io::serde::read::Entries;
use crate::io::serde::record::{Record, fill};
use crate::io::serde::scalar::{Value, from_float};
use crate::{Real, Vector};

/// A vector of three numbers or a rotation of nine, or the reason that a value is not that.
///
/// The error waits, because `rows`, `cols` and `data` may still follow. The map is then a matrix,
/// and `position: left` is only a note on it.
pub(super) struct Tentative<T, const N: usize> {
    pub(super) numbers: [T; N],
    found: Result<Found, Message>,
}

impl<T, const N: usize> Tentative<T, N> {
    pub(super) fn found<E: Error>(&self) -> Result<Found, E> {
        self.found.map_err(|message| E::custom(message.as_str()))
    }

    pub(super) fn vector<E: Error>(self) -> Result<Vector<T, N>, E> {
        self.found().map(|_| self.numbers.into())
    }
}

impl<'de, T: Real, const N: usize> Deserialize<'de> for Tentative<T, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut numbers = [T::zero(); N];
        let wanted = if N == 3 { Wanted::Vector(3) } else { Wanted::Rotation };
        let entries = Entries { wanted, form: Form::Rows, numbers: &mut numbers };
        let found = from.deserialize_any(Deferring(entries))?;
        Ok(Self { numbers, found })
    }
}

/// Visits entries, and returns an error as its value if the whole of the bad value has been read.
/// The format can then go on to the next key.
struct Deferring<'a, T>(Entries<'a, T>);

/// Stamps out the visitor's methods for the types that are never entries.
macro_rules! defer_refusals {
    ($($method:ident($($value:ident: $type:ty)?) => $unexpected:expr;)*) => {$(
        fn $method<E: Error>(self $(, $value: $type)?) -> Result<Self::Value, E> {
            Ok(Err(Message::of(E::invalid_type($unexpected, &self))))
        }
    )*};
}

impl<'de, T: Real> Visitor<'de> for Deferring<'_, T> {
    type Value = Result<Found, Message>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    defer_refusals! {
        visit_bool(value: bool) => Unexpected::Bool(value);
        visit_i64(value: i64) => Unexpected::Signed(value);
        visit_u64(value: u64) => Unexpected::Unsigned(value);
        visit_f64(value: f64) => Unexpected::Float(value);
        visit_unit() => Unexpected::Unit;
        visit_none() => Unexpected::Option;
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(self.0.visit_str::<E>(text).map_err(Message::of))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let bad_word = Cell::new(None);
        let (count, lists) = scan_deferring(list, self.0.numbers, Some(&bad_word))?;
        Ok(match bad_word.get() {
            Some(message) => Err(message),
            None => self.0.judge_lists::<A::Error>(count, lists).map_err(Message::of),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut matrix = MatrixMap::new(self.0.wanted, self.0.numbers);
        fill(&mut matrix, map)?;
        Ok(matrix.finish::<A::Error>().map_err(Message::of))
    }
}

/// One number, or the reason that a word is not one.
pub(super) struct TentativeNumber<T>(Result<T, Message>);

impl<T> TentativeNumber<T> {
    pub(super) fn get<E: Error>(self) -> Result<T, E> {
        self.0.map_err(|message| E::custom(message.as_str()))
    }
}

impl<'de, T: Real> Deserialize<'de> for TentativeNumber<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Literal(DeferringNumber(PhantomData)).deserialize(from).map(Self)
        } else {
            Value::deserialize(from).map(|Value(value)| Self(Ok(value)))
        }
    }
}

struct DeferringNumber<T>(PhantomData<T>);

impl<T: Real> Sink for DeferringNumber<T> {
    type Value = Result<T, Message>;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(number::parse(text, '.').map_err(Message::of))
    }

    fn float<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(from_float(value).map_err(Message::of))
    }

    fn null<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Err(Message::of(NULL_ADVICE)))
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        self.steps::<T, A>(list)
    }
}
