//! A pose whose quaternion is a bare list, in the order that the field's attribute names.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::io::serde::frames::Names;
use crate::io::serde::quaternion::{FourNumbers, QuaternionList};
use crate::io::serde::record::{Keys, Record, read_struct, record, two_forms, write_struct};
use crate::{Real, Rigid, Vector3};

/// A `Rigid`, or a `Pose` that wraps one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Rigid` or a `Pose`",
    note = "for an `Option`, use the submodule, as in `laymat::with::pose_xyzw::option`"
)]
pub trait AsRigid {
    type Entry: Real;
    /// What a file may have under `to` and `from`.
    const FRAMES: Option<Keys> = None;

    fn to_rigid(&self) -> Rigid<Self::Entry>;

    fn from_rigid(rigid: Rigid<Self::Entry>) -> Self;
}

impl<T: Real> AsRigid for Rigid<T> {
    type Entry = T;

    fn to_rigid(&self) -> Self {
        *self
    }

    fn from_rigid(rigid: Self) -> Self {
        rigid
    }
}

pub(in crate::io::serde) fn write_listed<P: AsRigid, S: Serializer, const W_FIRST: bool>(
    pose: &P,
    to: S,
) -> Result<S::Ok, S::Error> {
    let pose = pose.to_rigid();
    write_struct!(to, "Rigid" {
        rotation: QuaternionList::<_, W_FIRST>(pose.to_quaternion()),
        translation: pose.translation(),
    })
}

pub(in crate::io::serde) fn read_listed<
    'de,
    P: AsRigid,
    D: Deserializer<'de>,
    const W_FIRST: bool,
>(
    from: D,
) -> Result<P, D::Error> {
    let (list, translation) = match P::FRAMES.map(Names::new) {
        None => read_struct("Rigid", ListedParts::new(), from),
        Some(names) => read_struct("Rigid", NamedParts { names, parts: ListedParts::new() }, from),
    }?;
    let rotation = QuaternionList::<_, W_FIRST>::check(list).map_err(Error::custom)?;
    Ok(P::from_rigid(Rigid::new(rotation.0, translation)))
}

record! {
    ListedParts<T: Real> -> (FourNumbers<T>, Vector3<T>) {
        optional rotation: FourNumbers<T>,
        optional translation: Vector3<T>,
    }
    also { orientation: FourNumbers<T>, position: Vector3<T> }
    => match (rotation, translation, orientation, position) {
        (Some(list), Some(offset), None, None) | (None, None, Some(list), Some(offset)) => {
            offset.check_finite().map_err(E::custom)?;
            Ok((list, offset))
        }
        (None, _, None, None) => Err(E::missing_field("rotation")),
        (_, None, None, None) => Err(E::missing_field("translation")),
        (None, None, None, _) => Err(E::missing_field("orientation")),
        (None, None, _, None) => Err(E::missing_field("position")),
        _ => Err(two_forms("{rotation, translation}", "{position, orientation}")),
    }
}

/// The parts, and perhaps the names of the frames, which are checked but never written.
struct NamedParts<T: Real> {
    names: Names,
    parts: ListedParts<T>,
}

impl<T: Real> Record for NamedParts<T> {
    type Value = (FourNumbers<T>, Vector3<T>);

    fn keys(&self) -> Keys {
        &["rotation", "translation", "orientation", "position", "to", "from"]
    }

    fn written_keys(&self) -> Keys {
        self.parts.written_keys()
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        self.names.read_or_pass(key, from, &mut self.parts)
    }

    fn finish<E: Error>(self) -> Result<Self::Value, E> {
        self.names.check()?;
        self.parts.finish()
    }
}
