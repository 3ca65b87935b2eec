//! The file forms of [`Convention`], [`Axes`] and [`Depth`].

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::known_deserializers::{is_buffered, is_xml};
use super::literal::{Literal, one_literal};
use super::record::{Fields, Key, Keys, read_map, read_struct, record, unknown, write_struct};
use crate::io::format::Quote;
use crate::{Axes, Convention, Depth};

/// Values that a file calls by name.
pub(super) struct Names<V: 'static> {
    what: &'static str,
    pub(super) names: Keys,
    values: &'static [V],
}

pub(super) const AXES: Names<Axes> = Names {
    what: "axes",
    names: &["opengl", "direct3d", "opencv"],
    values: &[Axes::OpenGl, Axes::Direct3d, Axes::OpenCv],
};
pub(super) const DEPTHS: Names<Depth> = Names {
    what: "depth",
    names: &["negative_one_to_one", "zero_to_one", "one_to_zero"],
    values: &[Depth::NegativeOneToOne, Depth::ZeroToOne, Depth::OneToZero],
};
pub(super) const CONVENTIONS: Names<Convention> = Names {
    what: "convention",
    names: &["opengl", "webgpu", "vulkan", "direct3d", "opencv"],
    values: &[
        Convention::OPENGL,
        Convention::WEBGPU,
        Convention::VULKAN,
        Convention::DIRECT3D,
        Convention::OPENCV,
    ],
};

impl<V: Copy + PartialEq> Names<V> {
    fn index(&self, value: V) -> Option<usize> {
        self.values.iter().position(|&known| known == value)
    }

    fn value<E: Error>(&self, index: Result<usize, Quote>) -> Result<V, E> {
        index.map(|index| self.values[index]).map_err(|name| unknown(self.what, name, self.names))
    }

    /// Writes a value that is among `values`. Its name is a string, not a variant, which RON
    /// would lose where the value is buffered.
    fn write<S: Serializer>(&self, value: V, to: S) -> Result<S::Ok, S::Error> {
        let index = self.index(value).unwrap_or_default();
        if to.is_human_readable() {
            to.serialize_str(self.names[index])
        } else {
            to.serialize_u8(index as u8)
        }
    }

    fn read<'de, D: Deserializer<'de>>(&self, from: D) -> Result<V, D::Error> {
        let key = Key(self.names);
        self.value(if is_buffered::<D>() {
            from.deserialize_any(key)
        } else if from.is_human_readable() {
            from.deserialize_str(key)
        } else {
            from.deserialize_u8(key)
        }?)
    }
}

macro_rules! by_name {
    ($type:ty, $names:ident, $docs:literal) => {
        #[doc = concat!("Writes ", $docs)]
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $names.write(*self, serializer)
            }
        }

        #[doc = concat!("Reads ", $docs)]
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $names.read(deserializer)
            }
        }
    };
}

by_name!(Axes, AXES, r#"`"opengl"`, `"direct3d"` or `"opencv"`."#);
by_name!(Depth, DEPTHS, r#"`"negative_one_to_one"`, `"zero_to_one"` or `"one_to_zero"`."#);

/// Writes `"opengl"`, `"webgpu"`, `"vulkan"` or `"direct3d"`, or else the fields.
impl Serialize for Convention {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // In XML a name would come back as a map that is not the fields.
        match CONVENTIONS.index(*self).filter(|_| !is_xml::<S::Error>()) {
            // OpenCV has no clip space of its own, so a file spells out what it was given.
            Some(index) if serializer.is_human_readable() && *self != Self::OPENCV => {
                serializer.serialize_str(CONVENTIONS.names[index])
            }
            _ => write_struct!(serializer, "Convention" {
                axes: self.axes,
                depth: self.depth,
                clip_y_down: self.clip_y_down,
                window_y_down: self.window_y_down,
            }),
        }
    }
}

record! {
    ConventionFields -> Convention {
        required axes: Axes,
        required depth: Depth,
        required clip_y_down: Flag,
        required window_y_down: Flag,
    }
    not a list: "expected a convention's name or its fields, found a list";
    => Ok(Convention { axes, depth, clip_y_down: clip_y_down.0, window_y_down: window_y_down.0 })
}

/// Reads `"opengl"`, `"webgpu"`, `"vulkan"`, `"direct3d"`, `"opencv"`, or all four fields.
impl<'de> Deserialize<'de> for Convention {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NameOrFields)
        } else {
            read_struct("Convention", ConventionFields::new(), deserializer)
        }
    }
}

struct NameOrFields;

impl<'de> Visitor<'de> for NameOrFields {
    type Value = Convention;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a convention's name in quotes, such as \"opengl\", or its fields")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Convention, E> {
        CONVENTIONS.value(Key(CONVENTIONS.names).find(name))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Convention, A::Error> {
        read_map(ConventionFields::new(), map)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Convention, A::Error> {
        Fields { record: ConventionFields::new(), is_compact: is_buffered::<A>() }.visit_seq(list)
    }
}

/// A `bool`, which may come as a string from an environment variable.
struct Flag(bool);

impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if !from.is_human_readable() {
            return bool::deserialize(from).map(Self);
        }
        let flag = one_literal::<u8, _, _>(|literal| match literal {
            Literal::Bool(true) | Literal::Text("true") => Ok(Self(true)),
            Literal::Bool(false) | Literal::Text("false") => Ok(Self(false)),
            _ => Err("expected true or false"),
        });
        flag.deserialize(from)
    }
}
