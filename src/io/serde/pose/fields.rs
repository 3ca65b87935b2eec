//! A pose whose form is known beforehand: that of a compact format, or of `with::pose_xyzw`.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serializer};

use super::map::form_of;
use super::parts::{check_frame, read_scale};
use super::rotation::Rotation;
use super::{AnyPose, Parts};
use crate::io::format::{Form, Order, Quote};
use crate::io::serde::quaternion::ListOrder;
use crate::io::serde::record::{
    Keys, Record, read_struct, required, two_forms, unknown, write_struct,
};
use crate::io::serde::table;
use crate::{Matrix4, Quaternion, RowMajor, Trs, Vector3};

/// A `Rigid` asks for the first five, a `Pose` for seven, and a `Trs` for all.
const KEYS: Keys =
    &["rotation", "translation", "orientation", "position", "scale", "to", "from", "matrix"];
const RIGID_KEYS: Keys = &["rotation", "translation"];
const TRS_KEYS: Keys = &["translation", "rotation", "scale"];

/// Writes a pose whose quaternion is a list.
pub(in crate::io::serde) fn write_listed<P: AnyPose, S: Serializer>(
    pose: &P,
    order: ListOrder,
    to: S,
) -> Result<S::Ok, S::Error> {
    let Trs { translation, rotation, scale } = pose.to_trs();
    let rotation = order.list(&rotation);
    if P::HAS_SCALE {
        write_struct!(to, "Trs" { translation: translation, rotation: rotation, scale: scale })
    } else {
        write_struct!(to, "Rigid" { rotation: rotation, translation: translation })
    }
}

/// Reads a pose whose quaternion is a list.
pub(in crate::io::serde) fn read_listed<'de, P: AnyPose, D: Deserializer<'de>>(
    order: ListOrder,
    from: D,
) -> Result<P, D::Error> {
    let (name, keys) = if P::HAS_SCALE { ("Trs", TRS_KEYS) } else { ("Rigid", RIGID_KEYS) };
    read_struct(name, PoseFields::new(keys, Some(order)), from)
}

/// The compact form of a `Rigid`.
pub(super) fn rigid_fields<P: AnyPose>() -> impl Record<Value = P> {
    PoseFields::new(RIGID_KEYS, None)
}

/// The compact form of a `Pose` or a `Trs`, within its wrapper.
pub(super) fn wrapped_fields<P: AnyPose>() -> impl Record<Value = P> {
    if P::HAS_SCALE {
        PoseFields::new(TRS_KEYS, Some(ListOrder::Xyzw))
    } else {
        PoseFields::new(&["to", "from", "rotation", "translation"], None)
    }
}

struct PoseFields<P: AnyPose> {
    written_keys: Keys,
    /// The order of the rotation's list, or `None` if the rotation is a matrix.
    order: Option<ListOrder>,
    /// The first key of a rotation or a translation, which the other's must pair with.
    first_part: Option<&'static str>,
    translation: Option<Vector3<P::Entry>>,
    rotation: Option<Rotation<P::Entry>>,
    scale: Option<Vector3<P::Entry>>,
    matrix: Option<Matrix4<P::Entry, RowMajor>>,
}

impl<P: AnyPose> PoseFields<P> {
    fn new(written_keys: Keys, order: Option<ListOrder>) -> Self {
        let (translation, rotation, scale, matrix) = (None, None, None, None);
        Self { written_keys, order, first_part: None, translation, rotation, scale, matrix }
    }
}

impl<P: AnyPose> Record for PoseFields<P> {
    type Value = P;

    fn keys(&self) -> Keys {
        let count = if P::FRAMES.is_some() { 7 } else { 5 };
        if P::HAS_SCALE { KEYS } else { &KEYS[..count] }
    }

    fn written_keys(&self) -> Keys {
        self.written_keys
    }

    /// A glTF node has its name, its children and much else beside its parts. A `Rigid` leaves the
    /// names of frames unread.
    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, from: D) -> Result<(), D::Error> {
        if !P::HAS_SCALE && !matches!(key.as_str(), "to" | "from") {
            return Err(unknown("key", key, self.keys()));
        }
        IgnoredAny::deserialize(from).map(drop)
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        match (key, self.order) {
            ("to" | "from", _) => check_frame(P::FRAMES, key, from)?,
            ("matrix", _) => self.matrix = Some(table::read(Form::Flat(Order::Columns), from)?),
            ("scale", _) if from.is_human_readable() => {
                self.scale = Some(read_scale(from)?.map_err(Error::custom)?);
            }
            ("scale", _) => self.scale = Some(Vector3::deserialize(from)?),
            _ if form_of(self.first_part.get_or_insert(key)) != form_of(key) => {
                return Err(two_forms("{rotation, translation}", "{position, orientation}"));
            }
            ("translation" | "position", _) => self.translation = Some(Vector3::deserialize(from)?),
            (_, Some(order)) => self.rotation = Some(Rotation::Quaternion(order.read(from)?)),
            (_, None) => self.rotation = Some(Rotation::Matrix(Deserialize::deserialize(from)?)),
        }
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<P, E> {
        if let Some(matrix) = self.matrix {
            return match self.first_part.or(self.scale.map(|_| "scale")) {
                Some(part) => Err(two_forms("matrix", part)),
                None => P::from_parts(Parts::Matrix(matrix)),
            };
        }
        // Under `flatten` a misspelt key is never seen, so a `Rigid` needs both of its parts.
        if !P::HAS_SCALE {
            let is_ros = self.first_part.map(form_of) == Some("orientation");
            let keys = &KEYS[if is_ros { 2 } else { 0 }..];
            required(self.rotation.as_ref(), keys[0])
                .and(required(self.translation.as_ref(), keys[1]))?;
        }
        P::from_parts(Parts::Apart {
            translation: self.translation.unwrap_or(Vector3::zeros()),
            rotation: self.rotation.unwrap_or(Rotation::Quaternion(Quaternion::identity())),
            scale: self.scale.unwrap_or(Vector3::splat(num_traits::one())),
        })
    }
}
