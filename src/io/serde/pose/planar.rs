//! The file forms of [`Rigid2`].

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::map::form_of;
use super::parts::read_angles;
use crate::io::serde::known_deserializers::is_buffered;
use crate::io::serde::record::{Fields, Keys, Record, read_struct, two_forms, write_struct};
use crate::io::serde::scalar::Value;
use crate::{Matrix2, Real, Rigid2, RowMajor, Scalar, Vector2};

/// Writes `{rotation: rows, translation}`, which keeps its bits, as an angle would not.
impl<T: Scalar> Serialize for Rigid2<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rotation, translation) = (self.rotation::<RowMajor>(), self.translation());
        write_struct!(serializer, "Rigid2" { rotation: rotation, translation: translation })
    }
}

/// Reads a `translation`, or its `x` and `y`, and one of `rotation` (a 2x2 matrix), `angle` or
/// `theta` (radians, up to 6.3) and `degrees`. A missing part is the identity.
///
/// ```
/// # use laymat::row_major::*;
/// let robot: Rigid2<f64> = toml::from_str("x = 1\ny = 2\ntheta = 0.5")?;
/// assert_eq!(robot, Rigid2::new(0.5, Vector2::new(1.0, 2.0)));
/// # Ok::<(), toml::de::Error>(())
/// ```
impl<'de, T: Real> Deserialize<'de> for Rigid2<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = PlanarFields { pose: Self::identity(), first_keys: [None; 2] };
        if deserializer.is_human_readable() {
            // Asked for a struct, a flattened map would hide a misspelt key.
            deserializer.deserialize_any(Fields { record, is_compact: is_buffered::<D>() })
        } else {
            read_struct("Rigid2", record, deserializer)
        }
    }
}

struct PlanarFields<T> {
    pose: Rigid2<T>,
    /// The key that has given the rotation, and the one that has given the translation.
    first_keys: [Option<&'static str>; 2],
}

impl<T: Real> Record for PlanarFields<T> {
    type Value = Rigid2<T>;

    fn keys(&self) -> Keys {
        &["rotation", "translation", "angle", "theta", "degrees", "x", "y"]
    }

    fn written_keys(&self) -> Keys {
        &self.keys()[..2]
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        let is_translation = matches!(key, "translation" | "x" | "y");
        let first = *self.first_keys[usize::from(is_translation)].get_or_insert(key);
        let (pose, mut translation) = (self.pose, self.pose.translation());
        self.pose = match key {
            _ if form_of(first) != form_of(key) => return Err(two_forms(first, key)),
            "translation" => pose.with_translation(Vector2::deserialize(from)?),
            "x" | "y" => {
                translation[usize::from(key == "y")] = Value::deserialize(from)?.0;
                pose.with_translation(translation)
            }
            "rotation" => {
                let rotation = Matrix2::<T, RowMajor>::deserialize(from)?.to_homogeneous::<3>();
                Rigid2::try_from(rotation).map_err(Error::custom)?.with_translation(translation)
            }
            _ => {
                let angle = read_angles::<T, 1, D>(key, from)?.map_err(Error::custom)?;
                Rigid2::new(angle[0], translation)
            }
        };
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<Rigid2<T>, E> {
        match self.first_keys {
            [None, None] => Err(E::custom("expected a planar pose, found an empty map")),
            _ if self.pose.is_finite() => Ok(self.pose),
            _ => Err(E::custom(crate::Error::NotFinite)),
        }
    }
}
