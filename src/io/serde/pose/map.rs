//! A pose written as a map, whose keys tell which form it is in.

use serde::de::{Error, IgnoredAny, MapAccess};
use serde::{Deserialize, Deserializer};

use super::Parts;
use super::parts::{Deferred, check_frame, read_angles, read_scale, read_vector};
use super::rotation::Rotation;
use crate::io::format::{Message, Quote, Wanted};
use crate::io::serde::known_deserializers::is_flattened;
use crate::io::serde::lens;
use crate::io::serde::matrix_map::{MatrixMap, keys_of};
use crate::io::serde::record::{Keys, Record, read_map, required, two_forms};
use crate::io::serde::rotation_checks::checked_quaternion;
use crate::{EulerOrder, Quaternion, Real, Vector3};

/// The keys, with one line for each form. `to` and `from` go with any form, and a `Trs` may have
/// `scale` beside any but the matrix.
#[rustfmt::skip]
const KEYS: Keys = &[
    "rotation", "translation",
    "orientation", "position",
    "xyz", "rpy", "rpy_degrees",
    "x", "y", "z", "roll", "pitch", "yaw",
    "px", "py", "pz", "qx", "qy", "qz", "qw",
    "row_major", "column_major", "diagonal", "rows", "cols", "data", "dt",
    "to", "from",
    "scale",
];

/// The first key of the form that the key of a part belongs to.
pub(super) fn form_of(key: &str) -> &str {
    match key {
        "translation" => "rotation",
        "position" => "orientation",
        "rpy" | "rpy_degrees" => "xyz",
        "y" | "z" | "roll" | "pitch" | "yaw" => "x",
        "py" | "pz" | "qx" | "qy" | "qz" | "qw" => "px",
        _ => key,
    }
}

/// Reads a map. `frames` are the names that `to` and `from` must have, if any.
pub(super) fn read<'de, T: Real, A: MapAccess<'de>>(
    map: A,
    frames: Option<Keys>,
    has_scale: bool,
) -> Result<Parts<T>, A::Error> {
    let mut numbers = [T::zero(); 16];
    let pose = PoseMap {
        has_scale,
        frames,
        is_flattened: is_flattened::<A>(),
        matrix: MatrixMap::new(Wanted::Pose, &mut numbers),
        first_part: None,
        error: None,
        translation: Vector3::zeros(),
        rotation: None,
        quaternion: [None; 4],
        roll_pitch_yaw: None,
        scale: None,
    };
    read_map(pose, map)
}

/// What has been read of a map. A part that does not come stays the identity's.
struct PoseMap<'a, T> {
    has_scale: bool,
    frames: Option<Keys>,
    is_flattened: bool,
    matrix: MatrixMap<'a, T>,
    /// The key of the first part, which decides the form unless the map turns out to have `data`.
    first_part: Option<&'static str>,
    /// The first error in a part. Beside `data` the parts are only notes, and it does not count.
    error: Option<Message>,
    translation: Vector3<T>,
    rotation: Option<Rotation<T>>,
    quaternion: [Option<T>; 4],
    roll_pitch_yaw: Option<Vector3<T>>,
    scale: Option<Vector3<T>>,
}

impl<T: Real> PoseMap<'_, T> {
    /// Reads the value of a key into the part that it gives, or gives one number of.
    fn read_part<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        from: D,
    ) -> Result<Deferred<()>, D::Error> {
        let index = match key {
            "y" | "py" | "qy" | "pitch" => 1,
            "z" | "pz" | "qz" | "yaw" => 2,
            "qw" => 3,
            _ => 0,
        };
        Ok(match key {
            "translation" | "position" | "xyz" => read_vector(from)?.map(|v| self.translation = v),
            "x" | "y" | "z" | "px" | "py" | "pz" => {
                read_vector::<T, 1, D>(from)?.map(|one| self.translation[index] = one[0])
            }
            "rotation" | "orientation" => Rotation::read(from)?.map(|r| self.rotation = Some(r)),
            "qx" | "qy" | "qz" | "qw" => {
                read_vector::<T, 1, D>(from)?.map(|one| self.quaternion[index] = Some(one[0]))
            }
            "rpy" | "rpy_degrees" => read_angles(key, from)?.and_then(|angles| {
                let earlier = self.roll_pitch_yaw.replace(angles);
                earlier.map_or(Ok(()), |_| Err(two_forms("rpy", "rpy_degrees")))
            }),
            "roll" | "pitch" | "yaw" => read_angles::<T, 1, D>(key, from)?
                .map(|one| self.roll_pitch_yaw.get_or_insert(Vector3::zeros())[index] = one[0]),
            _ => read_scale(from)?.map(|scale| self.scale = Some(scale)),
        })
    }

    /// The rotation of a form that gives it as angles or as four keys, or else the identity.
    fn quaternion<E: Error>(&self) -> Result<Quaternion<T>, E> {
        match (self.roll_pitch_yaw.map(|angles| angles.to_array()), self.quaternion) {
            // Turns about the fixed x, y and z axes in that order are `Rz(yaw)·Ry(pitch)·Rx(roll)`.
            (Some([roll, pitch, yaw]), _) => {
                Quaternion::from_euler(EulerOrder::Zyx, [yaw, pitch, roll]).map_err(E::custom)
            }
            (None, [None, None, None, None]) => Ok(Quaternion::identity()),
            (None, [x, y, z, w]) => {
                let (x, y) = (required(x, "qx")?, required(y, "qy")?);
                checked_quaternion([x, y, required(z, "qz")?, required(w, "qw")?])
            }
        }
    }
}

impl<T: Real> Record for PoseMap<'_, T> {
    type Value = Parts<T>;

    fn keys(&self) -> Keys {
        &KEYS[..KEYS.len() - usize::from(!self.has_scale)]
    }

    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, from: D) -> Result<(), D::Error> {
        // A `Lens` that is flattened into the same map leaves its keys in it.
        if self.is_flattened && lens::KEYS.contains(&key.as_str()) {
            return IgnoredAny::deserialize(from).map(drop);
        }
        self.matrix.skip(key, from)
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        // Our own keys are never notes, so their errors come at once, with their place in the file.
        let is_own = matches!(key, "rotation" | "translation" | "scale");
        match key {
            "to" | "from" => return check_frame(self.frames, key, from),
            _ if keys_of(Wanted::Pose).contains(&key) => return self.matrix.read(key, from),
            _ if !is_own && self.matrix.outline.has_data_form() => {
                return IgnoredAny::deserialize(from).map(drop);
            }
            _ => {}
        }
        // A scale goes with every form. Any other part must be of the same form as the first.
        let first = if key == "scale" { key } else { *self.first_part.get_or_insert(key) };
        let error = match self.read_part(key, from)? {
            _ if form_of(first) != form_of(key) && is_own => two_forms(key, first),
            _ if form_of(first) != form_of(key) => two_forms(first, key),
            Err(error) => Message::custom(format_args!("in `{key}`, {error}")),
            Ok(()) => return Ok(()),
        };
        self.error.get_or_insert(error);
        if is_own { Err(Error::custom(error)) } else { Ok(()) }
    }

    fn finish<E: Error>(mut self) -> Result<Parts<T>, E> {
        let outline = &self.matrix.outline;
        // Beside `data`, only our own keys are parts.
        let counts = |&key: &&str| form_of(key) == "rotation" || !outline.has_data_form();
        let part = self.first_part.filter(counts).or(self.scale.map(|_| "scale"));
        outline.refuse_unknown_key(|key| {
            let usual = "a pose is usually `{rotation, translation}` or `{xyz, rpy}`";
            E::custom(format_args!("unknown key {key:?}; {usual}"))
        })?;
        // An empty map is the identity only for a `Trs`, as a scene's nodes often leave out all three.
        if part.is_none() && !(self.has_scale && outline.first_key.is_none()) {
            return Ok(Parts::Matrix(outline.finish()?.arrange(self.matrix.numbers)));
        }
        part.map_or(Ok(()), |key| outline.refuse_matrix_beside(key))?;
        self.error.map_or(Ok(()), |error| Err(E::custom(error)))?;
        let rotation = self.rotation.take().unwrap_or(Rotation::Quaternion(self.quaternion()?));
        let scale = self.scale.unwrap_or(Vector3::splat(T::one()));
        Ok(Parts::Apart { translation: self.translation, rotation, scale })
    }
}
