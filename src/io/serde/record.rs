//! Values that are written as named fields.
//!
//! A [`Record`] takes its fields in any order. This file refuses repeated and unknown keys for it,
//! and hands it a compact format's fields, which have no names.

use core::fmt;

use serde::de::{
    DeserializeSeed, Error, Expected, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde::{Deserializer, Serializer, ser};

use super::known_deserializers::{is_buffered, is_csv};
use crate::io::format::Quote;

pub(super) type Keys = &'static [&'static str];

/// The YAML tags of OpenCV's dense matrices. Where serde buffers one, it comes as a key round the map.
const OPENCV_TAGS: Keys = &["opencv-matrix", "opencv-nd-matrix"];

/// The fields of a value, as far as they have been read.
pub(super) trait Record: Sized {
    type Value;

    /// The keys that the record reads, of which there are at most 64. Asked for a struct, a
    /// flattened map shows no others.
    fn keys(&self) -> Keys;

    /// The keys that a compact format has values for.
    fn written_keys(&self) -> Keys {
        self.keys()
    }

    /// Passes over the value of a key that is not among [`keys`](Self::keys), or refuses it.
    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, _from: D) -> Result<(), D::Error> {
        Err(unknown("key", key, self.keys()))
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error>;

    fn finish<E: Error>(self) -> Result<Self::Value, E>;

    /// The error for a human-readable list in place of the fields.
    fn refuse_list<E: Error>(&self) -> E {
        E::custom(format_args!("expected the keys {}, found a list", key_names(self.keys())))
    }
}

/// Declares a [`Record`]. Each field is `required` or `optional`. The last expression makes the
/// value, and may fail with an `E`.
macro_rules! record {
    (@type $record:ident) => { $record };
    (@type $record:ident $bound:ident) => { $record<T> };
    (
        $visibility:vis $record:ident $(<T: $bound:ident>)? -> $value:ty {
            $($presence:ident $key:ident: $type:ty),* $(,)?
        }
        $(not a list: $advice:expr;)?
        => $finish:expr
    ) => {
        $visibility struct $record $(<T: $bound>)? {
            $($key: Option<$type>,)*
        }

        impl $(<T: $bound>)? record!(@type $record $($bound)?) {
            $visibility fn new() -> Self {
                Self { $($key: None,)* }
            }
        }

        impl $(<T: $bound>)? $crate::io::serde::record::Record for record!(@type $record $($bound)?) {
            type Value = $value;

            fn keys(&self) -> $crate::io::serde::record::Keys {
                &[$(stringify!($key)),*]
            }

            fn read<'de, D>(&mut self, key: &'static str, from: D) -> Result<(), D::Error>
            where
                D: ::serde::Deserializer<'de>,
            {
                match key {
                    $(stringify!($key) => self.$key = Some(<$type>::deserialize(from)?),)*
                    _ => {}
                }
                Ok(())
            }

            fn finish<E: ::serde::de::Error>(self) -> Result<$value, E> {
                use $crate::io::serde::record as presence;
                $(let $key = presence::$presence::<_, E>(self.$key, stringify!($key))?;)*
                $finish
            }

            $(fn refuse_list<E: ::serde::de::Error>(&self) -> E {
                E::custom($advice)
            })?
        }
    };
}
pub(super) use record;

pub(super) fn required<V, E: Error>(field: Option<V>, key: &'static str) -> Result<V, E> {
    field.ok_or_else(|| E::missing_field(key))
}

pub(super) fn optional<V, E>(field: Option<V>, _key: &'static str) -> Result<Option<V>, E> {
    Ok(field)
}

/// Writes a struct of these fields.
macro_rules! write_struct {
    ($serializer:expr, $name:literal { $($key:ident: $value:expr),* $(,)? }) => {{
        use ::serde::ser::SerializeStruct;
        let mut fields = $crate::io::serde::record::start_struct($serializer, $name, [$(stringify!($key)),*].len())?;
        $(fields.serialize_field(stringify!($key), &$value)?;)*
        fields.end()
    }};
}
pub(super) use write_struct;

/// Starts a struct of `length` fields. In CSV it would not load again, so there it is an error.
pub(super) fn start_struct<S: Serializer>(
    to: S,
    name: &'static str,
    length: usize,
) -> Result<S::SerializeStruct, S::Error> {
    if is_csv::<S::Error>() {
        let remedy = "write it as a list, with `laymat::with::xyzw` or `flat_row_major`";
        return Err(ser::Error::custom(format_args!("a `{name}` is no cell of CSV; {remedy}")));
    }
    to.serialize_struct(name, length)
}

/// Refuses a compact tuple that goes on. ciborium would leave the rest unread, with no error.
pub(super) fn expect_end<'de, A: SeqAccess<'de>>(
    mut tuple: A,
    expected: &dyn Expected,
) -> Result<(), A::Error> {
    let longer = || Error::invalid_value(Unexpected::Other("a longer list"), expected);
    tuple.next_element()?.map_or(Ok(()), |IgnoredAny| Err(longer()))
}

/// Reads a record as a struct, which lets it share a flattened map with others.
pub(super) fn read_struct<'de, R: Record, D: Deserializer<'de>>(
    name: &'static str,
    record: R,
    from: D,
) -> Result<R::Value, D::Error> {
    let is_compact = !from.is_human_readable() || is_buffered::<D>();
    from.deserialize_struct(name, record.keys(), Fields { record, is_compact })
}

pub(super) fn read_map<'de, R: Record, A: MapAccess<'de>>(
    mut record: R,
    map: A,
) -> Result<R::Value, A::Error> {
    fill(&mut record, map)?;
    record.finish()
}

/// Hands a record all the entries of a map, without finishing it.
pub(super) fn fill<'de, R: Record, A: MapAccess<'de>>(
    record: &mut R,
    map: A,
) -> Result<(), A::Error> {
    Filler { record, seen: &mut 0, tags: OPENCV_TAGS }.visit_map(map)
}

/// Hands the entries of a map to a record.
struct Filler<'a, R> {
    record: &'a mut R,
    /// A bit for each key that has come.
    seen: &'a mut u64,
    tags: Keys,
}

impl<'de, R: Record> Visitor<'de> for Filler<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the keys {}", key_names(self.record.keys()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { record, seen, tags } = self;
        let keys = record.keys();
        while let Some(key) = map.next_key_seed(Key(keys))? {
            // quick-xml puts `@` before the name of an attribute.
            let key = key.or_else(|other| match other.as_str().strip_prefix('@') {
                Some(attribute) => Key(keys).find(attribute).map_err(|_| other),
                None => Err(other),
            });
            match key {
                Ok(index) if *seen & (1 << index) != 0 => {
                    return Err(Error::duplicate_field(keys[index]));
                }
                Ok(index) => {
                    *seen += 1 << index;
                    map.next_value_seed(Field { record, key: Ok(keys[index]) })?;
                }
                Err(other) if tags.contains(&other.as_str()) => {
                    map.next_value_seed(Ask(Filler { record, seen, tags: &[] }))?;
                }
                Err(other) => map.next_value_seed(Field { record, key: Err(other) })?,
            }
        }
        Ok(())
    }
}

/// Asks the format what it holds, for a visitor.
pub(super) struct Ask<V>(pub(super) V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Ask<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        from.deserialize_any(self.0)
    }
}

pub(super) fn unknown<E: Error>(what: &str, name: Quote, known: Keys) -> E {
    E::custom(format_args!("unknown {what} {name:?}, expected one of {}", key_names(known)))
}

pub(super) fn two_forms<E: Error>(first: &str, second: &str) -> E {
    E::custom(format_args!("`{first}` and `{second}` are two forms in one map; keep one"))
}

/// Visits the fields of a record.
pub(super) struct Fields<R> {
    pub(super) record: R,
    /// Whether the values may come as a list, without their keys.
    pub(super) is_compact: bool,
}

impl<'de, R: Record> Visitor<'de> for Fields<R> {
    type Value = R::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the keys {}", key_names(self.record.keys()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<R::Value, A::Error> {
        read_map(self.record, map)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut values: A) -> Result<R::Value, A::Error> {
        if !self.is_compact {
            return Err(self.record.refuse_list());
        }
        for &key in self.record.written_keys() {
            let field = Field { record: &mut self.record, key: Ok(key) };
            required(values.next_element_seed(field)?, key)?;
        }
        self.record.finish()
    }

    /// Refuses a string without quoting it. serde's own message would repeat it whole, however long.
    fn visit_str<E: Error>(self, _text: &str) -> Result<R::Value, E> {
        Err(E::invalid_type(Unexpected::Other("a string"), &self))
    }
}

/// Hands the record the value of one of its keys, or else of a key that it skips.
struct Field<'a, R> {
    record: &'a mut R,
    key: Result<&'static str, Quote>,
}

impl<'de, R: Record> DeserializeSeed<'de> for Field<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.key {
            Ok(key) => self.record.read(key, from),
            Err(skipped) => self.record.skip(skipped, from),
        }
    }
}

/// Reads a name, and gives its index in the list, or the name itself if it is not there.
#[derive(Clone, Copy)]
pub(super) struct Key(pub(super) Keys);

impl Key {
    pub(super) fn find(self, name: &str) -> Result<usize, Quote> {
        self.0.iter().position(|&known| known == name).ok_or_else(|| Quote::of(name))
    }
}

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Result<usize, Quote>;

    /// Asks for a string, not an identifier: RON gives a string for the keys of both structs and
    /// maps, but an identifier only for those of structs.
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Result<usize, Quote>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {}", key_names(self.0))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.find(name))
    }

    /// A compact format names a variant by its index.
    fn visit_u64<E: Error>(self, index: u64) -> Result<Self::Value, E> {
        let known = usize::try_from(index).ok().filter(|&index| index < self.0.len());
        Ok(known.ok_or_else(|| Quote::of(index)))
    }
}

/// Prints keys for a message, each in backticks.
fn key_names(keys: Keys) -> impl fmt::Display {
    let separator = |index| if index == 0 { "" } else { ", " };
    fmt::from_fn(move |f| {
        (0..keys.len()).try_for_each(|i| write!(f, "{}`{}`", separator(i), keys[i]))
    })
}
