//! A pose whose quaternion is a bare list, in the order that the field's attribute names.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::serde::quaternion::{Four, Listed};
use crate::serde::record::{read_struct, record, two_forms, write_struct};
use crate::{Real, Rigid, Vector3};

pub(in crate::serde) fn write_listed<T: Real, S: Serializer, const W_FIRST: bool>(
    pose: &Rigid<T>,
    to: S,
) -> Result<S::Ok, S::Error> {
    write_struct!(to, "Rigid" {
        rotation: Listed::<T, W_FIRST>(pose.to_quaternion()),
        translation: pose.translation(),
    })
}

pub(in crate::serde) fn read_listed<'de, T: Real, D: Deserializer<'de>, const W_FIRST: bool>(
    from: D,
) -> Result<Rigid<T>, D::Error> {
    let (list, translation) = read_struct("Rigid", ListedParts::new(), from)?;
    let rotation = Listed::<T, W_FIRST>::check(list).map_err(Error::custom)?;
    Ok(Rigid::new(rotation.0, translation))
}

record! {
    ListedParts<T: Real> -> (Four<T>, Vector3<T>) {
        optional rotation: Four<T>,
        optional translation: Vector3<T>,
    }
    also { orientation: Four<T>, position: Vector3<T> }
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
