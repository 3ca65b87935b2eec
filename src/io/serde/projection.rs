//! The file form of [`Projection`]: `{perspective: {fov_y, aspect, near, far}}`.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    DeserializeSeed, EnumAccess, Error, IgnoredAny, MapAccess, VariantAccess, Visitor,
};
use serde::ser::SerializeStructVariant;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fov_and_far::{radians_of_degrees, read_far, read_radians};
use super::known_deserializers::{is_buffered, needs_tags_on_enums};
use super::literal::one_literal;
use super::record::{Fields, Key, Keys, Record, required, two_forms, unknown};
use super::scalar::Value;
use crate::io::format::Quote;
use crate::{Projection, Scalar};

const KINDS: Keys = &["perspective", "frustum", "orthographic", "pinhole"];
const PERSPECTIVE: usize = 0;
const FRUSTUM: usize = 1;
const ORTHOGRAPHIC: usize = 2;
const PINHOLE: usize = 3;

/// The keys of each kind, in the order in which they are written. `fov_y_degrees` is only read.
const KEYS: [Keys; 4] = [
    &["fov_y", "aspect", "near", "far", "fov_y_degrees"],
    &["left", "right", "bottom", "top", "near", "far"],
    &["left", "right", "bottom", "top", "near", "far"],
    &["fx", "fy", "cx", "cy", "skew", "width", "height", "near", "far"],
];

/// Writes `{perspective: {fov_y, aspect, near, far}}` and its like. An infinite `far` is left out.
impl<T: Scalar> Serialize for Projection<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (kind, numbers, far): (_, &[T], _) = match *self {
            Self::Perspective { fov_y, aspect, near, far } => {
                (PERSPECTIVE, &[fov_y, aspect, near], far)
            }
            Self::Frustum { left, right, bottom, top, near, far } => {
                (FRUSTUM, &[left, right, bottom, top, near], far)
            }
            Self::Orthographic { left, right, bottom, top, near, far } => {
                (ORTHOGRAPHIC, &[left, right, bottom, top, near], Some(far))
            }
            Self::Pinhole { fx, fy, cx, cy, skew, width, height, near, far } => {
                (PINHOLE, &[fx, fy, cx, cy, skew, width, height, near], far)
            }
        };
        // A compact format cannot leave a field out, so it has an `Option` where `far` may be infinite.
        let is_option = !to.is_human_readable() && kind != ORTHOGRAPHIC;
        let length = numbers.len() + usize::from(is_option || far.is_some());
        let mut fields =
            to.serialize_struct_variant("Projection", kind as u32, KINDS[kind], length)?;
        for (key, &number) in KEYS[kind].iter().zip(numbers) {
            fields.serialize_field(key, &Value(number))?;
        }
        match far.map(Value) {
            far if is_option => fields.serialize_field("far", &far)?,
            Some(far) => fields.serialize_field("far", &far)?,
            None => {}
        }
        fields.end()
    }
}

/// The numbers of one kind of projection, each at the index of its key.
struct Numbers<T> {
    kind: usize,
    numbers: [Option<T>; KEYS[PINHOLE].len()],
}

impl<T: Scalar> Record for Numbers<T> {
    type Value = Projection<T>;

    fn keys(&self) -> Keys {
        KEYS[self.kind]
    }

    fn written_keys(&self) -> Keys {
        self.keys().strip_suffix(&["fov_y_degrees"]).unwrap_or(self.keys())
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, key: &str, from: D) -> Result<(), D::Error> {
        self.numbers[Key(self.keys()).find(key).unwrap_or_default()] = match key {
            "fov_y" => Some(read_radians(from)?),
            "fov_y_degrees" => Some(one_literal::<T, _, _>(radians_of_degrees).deserialize(from)?),
            "far" if self.kind != ORTHOGRAPHIC => read_far(from)?,
            _ => Some(Value::deserialize(from)?.0),
        };
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<Projection<T>, E> {
        let given = |key: &str| self.numbers[Key(self.keys()).find(key).ok()?];
        let get = |key| required::<T, E>(given(key), key);
        let (near, far) = (get("near")?, given("far"));
        if self.kind == PERSPECTIVE {
            let fov_y = match (given("fov_y"), given("fov_y_degrees")) {
                (Some(_), Some(_)) => return Err(two_forms("fov_y", "fov_y_degrees")),
                (one, other) => required(one.or(other), "fov_y` (radians) or `fov_y_degrees")?,
            };
            return Ok(Projection::Perspective { fov_y, aspect: get("aspect")?, near, far });
        }
        if self.kind == PINHOLE {
            let (fx, fy, cx, cy) = (get("fx")?, get("fy")?, get("cx")?, get("cy")?);
            let (width, height) = (get("width")?, get("height")?);
            let skew = given("skew").unwrap_or(T::zero());
            return Ok(Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far });
        }
        let (left, right, bottom, top) = (get("left")?, get("right")?, get("bottom")?, get("top")?);
        Ok(match self.kind {
            FRUSTUM => Projection::Frustum { left, right, bottom, top, near, far },
            _ => Projection::Orthographic { left, right, bottom, top, near, far: get("far")? },
        })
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

impl<'de, T: Scalar> Visitor<'de> for AnyKind<T> {
    type Value = Projection<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a projection, such as `{perspective: {fov_y, aspect, near, far}}`")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, kind: A) -> Result<Projection<T>, A::Error> {
        let (index, fields) = kind.variant_seed(KindName)?;
        let kind = index.map_err(|name| unknown("projection", name, KINDS))?;
        let record = Numbers { kind, numbers: [None; _] };
        fields.struct_variant(KEYS[kind], Fields { record, is_compact: self.is_compact })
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
