//! The file forms of [`Trs`].

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::rotation::Rotation;
use super::{AnyPose, Parts, read, write_listed};
use crate::io::serde::quaternion::ListOrder;
use crate::io::serde::record::write_struct;
use crate::io::serde::wrapped::write_wrapped;
use crate::{Real, Trs};

impl<T: Real> AnyPose for Trs<T> {
    type Entry = T;
    const HAS_SCALE: bool = true;

    fn to_trs(&self) -> Self {
        *self
    }

    fn from_parts<E: Error>(parts: Parts<T>) -> Result<Self, E> {
        let trs = match parts {
            Parts::Matrix(matrix) => Self::try_from(matrix).map_err(E::custom)?,
            Parts::Apart { translation, rotation: Rotation::Quaternion(rotation), scale } => {
                Self { translation, rotation, scale }
            }
            Parts::Apart { translation, rotation, scale } => {
                Self { scale, ..rotation.to_rigid(translation)?.into() }
            }
        };
        if trs.is_finite() { Ok(trs) } else { Err(E::custom(crate::Error::NotFinite)) }
    }
}

/// Writes `{translation, rotation: {x, y, z, w}, scale}`.
impl<T: Real> Serialize for Trs<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { translation, rotation, scale } = self;
        if !serializer.is_human_readable() {
            return write_wrapped(Listed(self), serializer);
        }
        write_struct!(serializer, "Trs" { translation: translation, rotation: rotation, scale: scale })
    }
}

/// The compact form, whose quaternion is a list. As a struct, MessagePack would drop its keys, and
/// serde's buffer would then pass it off as a list of unknown order.
struct Listed<'a, T>(&'a Trs<T>);

impl<T: Real> Serialize for Listed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_listed(self.0, ListOrder::Xyzw, serializer)
    }
}

/// Reads any form of a [`Rigid`](crate::Rigid), with a `scale` of one number or three beside its
/// parts. A missing part is the identity. A whole matrix may scale and mirror, but not shear.
/// [`with::pose_xyzw`](crate::with::pose_xyzw) reads a glTF node.
///
/// ```
/// # use laymat::row_major::*;
/// let node: Trs<f32> = toml::from_str("rotation = { axis = [0, 0, 1], degrees = 90 }\nscale = 2")?;
/// assert!(node.transform_point(Vector3::X).distance(Vector3::Y * 2.0) < 1e-6);
/// # Ok::<(), toml::de::Error>(())
/// ```
impl<'de, T: Real> Deserialize<'de> for Trs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer)
    }
}
