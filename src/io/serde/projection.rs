//! The file form of [`Projection`]: `{perspective: {fov_y, aspect, near, far}}`.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, VariantAccess, Visitor,
};
use serde::ser::SerializeStructVariant;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fov_and_far::{Degrees, Far, Radians};
use super::known_deserializers::{is_buffered, needs_tags_on_enums};
use super::record::{Fields, Key, Keys, Record, record, two_forms, unknown};
use super::scalar::Value;
use crate::io::format::Quote;
use crate::{Projection, Scalar};

const KINDS: Keys = &["perspective", "frustum", "orthographic", "pinhole"];

/// Writes `{perspective: {fov_y, aspect, near, far}}` and its like. An infinite `far` is left out.
impl<T: Scalar> Serialize for Projection<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        macro_rules! write_kind {
            ($index:literal, [$($key:ident),*], $far:expr) => {
                write(serializer, $index, &[$((stringify!($key), $key)),*], $far)
            };
        }
        match *self {
            Self::Perspective { fov_y, aspect, near, far } => {
                write_kind!(0, [fov_y, aspect, near], Some(far))
            }
            Self::Frustum { left, right, bottom, top, near, far } => {
                write_kind!(1, [left, right, bottom, top, near], Some(far))
            }
            Self::Orthographic { left, right, bottom, top, near, far } => {
                write_kind!(2, [left, right, bottom, top, near, far], None)
            }
            Self::Pinhole { fx, fy, cx, cy, skew, width, height, near, far } => {
                write_kind!(3, [fx, fy, cx, cy, skew, width, height, near], Some(far))
            }
        }
    }
}

/// Writes `values`, and then `far` if this kind has one that may be infinite.
fn write<T: Scalar, S: Serializer>(
    to: S,
    index: u32,
    values: &[(&'static str, T)],
    far: Option<Option<T>>,
) -> Result<S::Ok, S::Error> {
    let is_readable = to.is_human_readable();
    let far = far.filter(|far| far.is_some() || !is_readable).map(|far| far.map(Value));
    let length = values.len() + far.iter().len();
    let mut fields =
        to.serialize_struct_variant("Projection", index, KINDS[index as usize], length)?;
    for &(key, value) in values {
        fields.serialize_field(key, &Value(value))?;
    }
    match far {
        Some(Some(far)) if is_readable => fields.serialize_field("far", &far)?,
        Some(far) => fields.serialize_field("far", &far)?,
        None => {}
    }
    fields.end()
}

record! {
    Perspective<T: Scalar> -> Projection<T> {
        optional fov_y: Radians<T>,
        required aspect: Value<T>,
        required near: Value<T>,
        optional far: Far<T>,
    }
    also { fov_y_degrees: Degrees<T> }
    => match (fov_y, fov_y_degrees) {
        (Some(Radians(fov_y)), None) | (None, Some(Degrees(fov_y))) => {
            Ok(Projection::Perspective { fov_y, aspect: aspect.0, near: near.0, far: Far::of(far) })
        }
        (None, None) => Err(E::custom("missing field `fov_y` (radians) or `fov_y_degrees`")),
        _ => Err(two_forms("fov_y", "fov_y_degrees")),
    }
}

record! {
    Frustum<T: Scalar> -> Projection<T> {
        required left: Value<T>,
        required right: Value<T>,
        required bottom: Value<T>,
        required top: Value<T>,
        required near: Value<T>,
        optional far: Far<T>,
    } => {
        let [left, right, bottom, top, near] = [left, right, bottom, top, near].map(|v| v.0);
        Ok(Projection::Frustum { left, right, bottom, top, near, far: Far::of(far) })
    }
}

record! {
    Orthographic<T: Scalar> -> Projection<T> {
        required left: Value<T>,
        required right: Value<T>,
        required bottom: Value<T>,
        required top: Value<T>,
        required near: Value<T>,
        required far: Value<T>,
    } => {
        let [left, right, bottom, top] = [left, right, bottom, top].map(|v| v.0);
        Ok(Projection::Orthographic { left, right, bottom, top, near: near.0, far: far.0 })
    }
}

record! {
    Pinhole<T: Scalar> -> Projection<T> {
        required fx: Value<T>,
        required fy: Value<T>,
        required cx: Value<T>,
        required cy: Value<T>,
        optional skew: Value<T>,
        required width: Value<T>,
        required height: Value<T>,
        required near: Value<T>,
        optional far: Far<T>,
    } => {
        let [fx, fy, cx, cy, width, height, near] = [fx, fy, cx, cy, width, height, near].map(|v| v.0);
        let skew = skew.map_or(T::zero(), |skew| skew.0);
        Ok(Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far: Far::of(far) })
    }
}

/// Reads what is written, with `fov_y_degrees` in place of `fov_y`, and zero for a missing `skew`.
/// A `fov_y` above π is refused, as it is surely in degrees; the rest is checked on use.
impl<'de, T: Scalar> Deserialize<'de> for Projection<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_compact = !deserializer.is_human_readable() || is_buffered::<D>();
        let any_kind = AnyKind { is_compact, scalar: PhantomData };
        if needs_tags_on_enums::<D::Error>() {
            deserializer.deserialize_any(any_kind)
        } else {
            deserializer.deserialize_enum("Projection", KINDS, any_kind)
        }
    }
}

/// Visits a projection of any kind.
struct AnyKind<T> {
    is_compact: bool,
    scalar: PhantomData<T>,
}

impl<T> AnyKind<T> {
    fn read<'de, R: Record, A: VariantAccess<'de>>(
        self,
        record: R,
        from: A,
    ) -> Result<R::Value, A::Error> {
        from.struct_variant(record.keys(), Fields { record, is_compact: self.is_compact })
    }
}

impl<'de, T: Scalar> Visitor<'de> for AnyKind<T> {
    type Value = Projection<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a projection, such as `{perspective: {fov_y, aspect, near, far}}`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, kind: A) -> Result<Projection<T>, A::Error> {
        let (index, fields) = kind.variant_seed(KindName)?;
        match index.map_err(|name| unknown("projection", name, KINDS))? {
            0 => self.read(Perspective::new(), fields),
            1 => self.read(Frustum::new(), fields),
            2 => self.read(Orthographic::new(), fields),
            _ => self.read(Pinhole::new(), fields),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Projection<T>, A::Error> {
        let projection = self.visit_enum(MapAccessDeserializer::new(&mut map))?;
        match map.next_key()? {
            Some(IgnoredAny) => Err(Error::custom("a projection has one key, its kind; keep one")),
            None => Ok(projection),
        }
    }
}

/// Reads the name of a kind, and gives its index among [`KINDS`].
struct KindName;

impl<'de> DeserializeSeed<'de> for KindName {
    type Value = Result<usize, Quote>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(Key(KINDS))
    }
}
