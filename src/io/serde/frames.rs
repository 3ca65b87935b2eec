//! The file forms of [`Pose`], [`Point`] and [`Offset`].
//!
//! A pose is a [`Rigid`] in any of its forms, with the names of its frames beside the other keys.
//! Those two keys are taken out as the map goes by, and `Rigid` reads the rest.

use core::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::drift::{OnDrift, checked_pose, pose_to_save};
use super::exact::{Drifting, would_not_load};
use super::pose::{
    AsRigid, Parts, {self},
};
use super::record::{Key, Keys, Record, write_struct};
use super::table::Table;
use super::wrapped::{Wrapped, is_wrapper, read_wrapped, write_wrapped};
use crate::frames::{Frame, Offset, Point, Pose};
use crate::io::format::{Found, Quote, Wanted};
use crate::{Real, Rigid, RowMajor, Scalar, Vector3};

macro_rules! as_coordinates {
    ($($wrapper:ident),*) => {$(
        /// Writes the coordinates, as a [`Vector3`] does.
        impl<T: Scalar, F: Frame> Serialize for $wrapper<T, F> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.coordinates().serialize(serializer)
            }
        }

        /// Reads the coordinates, in any form of a [`Vector3`].
        impl<'de, T: Scalar, F: Frame> Deserialize<'de> for $wrapper<T, F> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Vector3::deserialize(deserializer).map(Self::new)
            }
        }
    )*};
}

as_coordinates!(Point, Offset);

/// Writes `{to, from, rotation, translation}`, with the [names](Frame::NAME) of the frames.
impl<T: Scalar, To: Frame, From: Frame> Serialize for Pose<T, To, From> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_wrapped(Named(Self::new(pose_to_save(&self.rigid()))), serializer)
    }
}

/// Reads any form of a [`Rigid`]. If it is a map with `to` or `from`, they must be the
/// [names](Frame::NAME) of the type's frames.
impl<'de, T: Real, To: Frame, From: Frame> Deserialize<'de> for Pose<T, To, From> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(OnDrift::Snap, deserializer)
    }
}

impl<T: Real, To: Frame, From: Frame> Drifting for Pose<T, To, From> {
    fn write_bits<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        checked_pose(&self.rigid().into(), OnDrift::KeepBits).map_err(would_not_load)?;
        write_wrapped(Named(*self), to)
    }

    fn read_bits<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        read(OnDrift::KeepBits, from)
    }

    #[cfg(feature = "schemars")]
    fn describe(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<Self>()
    }
}

/// Lets the attributes of [`with`](super::with) read and write a pose's matrix. They write no names.
impl<T: Real, To: Frame, From: Frame> Table for Pose<T, To, From> {
    type Entry = T;
    const WANTED: Wanted = Wanted::Pose;

    fn with_rows<O>(&self, write: impl FnOnce(&[T]) -> O) -> O {
        self.rigid().with_rows(write)
    }

    fn from_entries<E: Error>(read: impl FnOnce(&mut [T]) -> Result<Found, E>) -> Result<Self, E> {
        Rigid::from_entries(read).map(Self::new)
    }

    fn read_rows<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Self::deserialize(from)
        } else {
            Rigid::read_rows(from).map(Self::new)
        }
    }
}

impl<T: Real, To: Frame, From: Frame> AsRigid for Pose<T, To, From> {
    type Entry = T;
    const FRAMES: Option<Keys> = Some(&[To::NAME, From::NAME]);

    fn to_rigid(&self) -> Rigid<T> {
        self.rigid()
    }

    fn from_rigid(rigid: Rigid<T>) -> Self {
        Self::new(rigid)
    }
}

fn read<'de, T: Real, To: Frame, From: Frame, D: Deserializer<'de>>(
    on_drift: OnDrift,
    from: D,
) -> Result<Pose<T, To, From>, D::Error> {
    let names = Names::new(const { &[To::NAME, From::NAME] });
    let fields = PoseFields { names, on_drift, parts: Parts::new() };
    if from.is_human_readable() {
        from.deserialize_any(AnyPose(fields))
    } else {
        read_wrapped("Pose", fields, from)
    }
    .map(Pose::new)
}

/// The four fields of a pose, as they are.
struct Named<T, To, From>(Pose<T, To, From>);

impl<T: Scalar, To: Frame, From: Frame> Serialize for Named<T, To, From> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pose = self.0.rigid();
        write_struct!(serializer, "Pose" {
            to: To::NAME,
            from: From::NAME,
            rotation: pose.rotation::<RowMajor>(),
            translation: pose.translation(),
        })
    }
}

const KEYS: Keys = &["to", "from", "rotation", "translation"];

/// The index of a name among the expected ones, or else the name.
type Name = Result<usize, Quote>;

/// The names of a type's two frames, and what a file has said under `to` and `from`.
pub(super) struct Names {
    expected: Keys,
    found: [Option<Name>; 2],
}

impl Names {
    pub(super) fn new(expected: Keys) -> Self {
        Self { expected, found: [None; 2] }
    }

    /// Reads the value of the key `to` or `from`, and passes any other to `parts`.
    pub(super) fn read_or_pass<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
        parts: &mut impl Record,
    ) -> Result<(), D::Error> {
        let Ok(index) = Key(&KEYS[..2]).find(key) else { return parts.read(key, from) };
        self.note(index, Key(self.expected).deserialize(from)?)
    }

    /// Notes what the file says under the key `KEYS[index]`.
    fn note<E: Error>(&mut self, index: usize, name: Name) -> Result<(), E> {
        self.found[index].replace(name).map_or(Ok(()), |_| Err(E::duplicate_field(KEYS[index])))
    }

    pub(super) fn check<E: Error>(&self) -> Result<(), E> {
        let (to, from) = (self.expected[0], self.expected[1]);
        let are = |names: [&str; 2]| {
            self.found.iter().zip(names).all(|(found, name)| {
                found.is_none_or(|found| found.is_ok_and(|index| self.expected[index] == name))
            })
        };
        if are([to, from]) {
            return Ok(());
        } else if are([from, to]) {
            return Err(E::custom(format_args!(
                "the file holds the inverse: a pose to {from:?} from {to:?}, where one to {to:?} \
                 from {from:?} is expected; swap the frames of the field's type, and call `inverse`"
            )));
        }
        // The index of the first key whose name is wrong: `from`, if `to` is right or absent.
        let wrong = usize::from(self.found[0].is_none_or(|found| found == Ok(0)));
        let found = self.found[wrong].unwrap_or(Ok(wrong));
        let name = found.map_or_else(|name| name, |index| Quote::of(self.expected[index]));
        Err(E::custom(format_args!(
            "`{}` is {name:?}, where a pose to {to:?} from {from:?} is expected",
            KEYS[wrong]
        )))
    }
}

/// Visits a pose in any human-readable form.
struct AnyPose<T: Real>(PoseFields<T>);

impl<'de, T: Real> Visitor<'de> for AnyPose<T> {
    type Value = Rigid<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{to, from, rotation, translation}`, or a 4x4 or 3x4 pose")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Rigid<T>, A::Error> {
        if is_wrapper(&list) {
            Wrapped { name: "Pose", record: self.0, is_compact: true }.visit_seq(list)
        } else {
            pose::read(self.0.on_drift, SeqAccessDeserializer::new(list))
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rigid<T>, E> {
        pose::read(self.0.on_drift, StrDeserializer::new(text))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, map: A) -> Result<Rigid<T>, A::Error> {
        let rest = WithoutNames { map, names: &mut self.0.names };
        let pose = pose::read(self.0.on_drift, MapAccessDeserializer::new(rest))?;
        self.0.names.check().map(|()| pose)
    }
}

/// A map whose `to` and `from` go to `names`, so that its reader sees only the other keys.
struct WithoutNames<'a, A> {
    map: A,
    names: &'a mut Names,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutNames<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        loop {
            // quick-xml puts `@` before the name of an attribute.
            let index = match self.map.next_key_seed(Key(&["to", "from", "@to", "@from"]))? {
                None => return Ok(None),
                // `Quote` cuts a long key short, but `Rigid` knows no key that is so long.
                Some(Err(key)) => {
                    return seed.deserialize(StrDeserializer::new(key.as_str())).map(Some);
                }
                Some(Ok(index)) => index % 2,
            };
            let name = self.map.next_value_seed(Key(self.names.expected))?;
            self.names.note(index, name)?;
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// A pose as far as it has been read. Only the compact form fills the parts.
struct PoseFields<T: Real> {
    names: Names,
    on_drift: OnDrift,
    parts: Parts<T>,
}

impl<T: Real> Record for PoseFields<T> {
    type Value = Rigid<T>;

    fn keys(&self) -> Keys {
        KEYS
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        self.names.read_or_pass(key, from, &mut self.parts)
    }

    fn finish<E: Error>(self) -> Result<Rigid<T>, E> {
        self.names.check()?;
        checked_pose(&self.parts.finish()?, self.on_drift).map_err(E::custom)
    }
}
