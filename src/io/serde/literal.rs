//! A number in a human-readable file, however the format hands it over.

use core::fmt::{
    Display, {self},
};

use serde::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::compact_fixed_point::read_steps;
use super::record::{Key, Keys};
use crate::Scalar;
use crate::io::format::{AllDigits, StackString};

/// The key under which quick-xml hands over the text of an element.
pub(super) const XML_TEXT: &str = "$text";
/// The keys of maps that only wrap a string. The first stands for a number under serde_json's
/// `arbitrary_precision`.
pub(super) const WRAPPERS: Keys = &["$serde_json::private::Number", XML_TEXT];
pub(super) const NULL_ADVICE: &str =
    "null is not a number; where JSON has lost a NaN or an infinity, write \"NaN\" or \"inf\"";
const A_NUMBER: &str = "a number";

/// Receives a number from [`Literal`], as text or as a float, and makes a value of it.
pub(super) trait Sink: Sized {
    type Value;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E>;

    fn float<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        self.text(digits(value).as_str())
    }

    fn null<E: Error>(self) -> Result<Self::Value, E> {
        Err(E::custom(NULL_ADVICE))
    }

    fn list<'de, A: SeqAccess<'de>>(self, _list: A) -> Result<Self::Value, A::Error> {
        Err(Error::invalid_type(Unexpected::Seq, &A_NUMBER))
    }

    /// Reads buffered fixed point, and passes its digits to [`text`](Self::text). A sink that makes
    /// a `T` calls this as its [`list`](Self::list).
    fn steps<'de, T: Scalar, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        match read_steps::<T, A>(list) {
            Some(number) => self.text(StackString::<96>::of(AllDigits(number)).as_str()),
            None => Err(Error::invalid_type(Unexpected::Seq, &A_NUMBER)),
        }
    }
}

/// The shortest digits that read as this `f64`: the file's own, if it had no more than 15.
pub(super) fn digits(value: f64) -> StackString<32> {
    StackString::of(format_args!("{value:?}"))
}

/// Reads a number into a sink.
pub(super) struct Literal<S>(pub(super) S);

impl<S: Sink> Literal<S> {
    fn whole<E: Error>(self, value: impl Display) -> Result<S::Value, E> {
        self.0.text(StackString::<40>::of(value).as_str())
    }
}

impl<'de, S: Sink> DeserializeSeed<'de> for Literal<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, S: Sink> Visitor<'de> for Literal<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(A_NUMBER)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<S::Value, E> {
        self.whole(value)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<S::Value, E> {
        self.whole(value)
    }

    fn visit_i128<E: Error>(self, value: i128) -> Result<S::Value, E> {
        self.whole(value)
    }

    fn visit_u128<E: Error>(self, value: u128) -> Result<S::Value, E> {
        self.whole(value)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<S::Value, E> {
        self.0.float(value)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<S::Value, E> {
        self.0.text(text.trim())
    }

    fn visit_unit<E: Error>(self) -> Result<S::Value, E> {
        self.0.null()
    }

    fn visit_none<E: Error>(self) -> Result<S::Value, E> {
        self.0.null()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<S::Value, A::Error> {
        self.0.list(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<S::Value, A::Error> {
        visit_wrapped(map, self)
    }
}

/// Hands a visitor the string in a map that only wraps one, and refuses any other map.
pub(super) fn visit_wrapped<'de, A: MapAccess<'de>, V: Visitor<'de>>(
    mut map: A,
    visitor: V,
) -> Result<V::Value, A::Error> {
    struct Inner<V>(V);

    impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Inner<V> {
        type Value = V::Value;

        fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
            from.deserialize_any(self.0)
        }
    }

    let Some(Ok(_)) = map.next_key_seed(Key(WRAPPERS))? else {
        return Err(Error::invalid_type(Unexpected::Map, &visitor));
    };
    let value = map.next_value_seed(Inner(visitor))?;
    match map.next_key()? {
        Some(IgnoredAny) => Err(Error::custom("an element holds more than its numbers")),
        None => Ok(value),
    }
}
