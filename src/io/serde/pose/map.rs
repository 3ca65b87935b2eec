//! A pose written as a map, whose keys tell which form it is in, or as the fields of a fixed form.

use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::parts::{Deferred, check_frame, read_angles, read_scale, read_vector};
use super::rotation::Rotation;
use super::{AnyPose, Parts};
use crate::io::format::{Form, Message, Order, Quote, Wanted};
use crate::io::serde::lens;
use crate::io::serde::matrix_map::{MatrixMap, keys_of};
use crate::io::serde::quaternion::ListOrder;
use crate::io::serde::record::{Keys, Record, required, two_forms, unknown};
use crate::io::serde::rotation_checks::checked_quaternion;
use crate::io::serde::table::Table;
use crate::{EulerOrder, Matrix4, Quaternion, Real, RowMajor, Vector3};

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

/// The keys of a fixed form. A `Rigid` asks for the first five, a `Pose` for seven, and a `Trs` for all.
const FIXED_KEYS: Keys =
    &["rotation", "translation", "orientation", "position", "scale", "to", "from", "matrix"];

const WHOSE_MATRIX: &str = "a flattened pose leaves `matrix` to a `Lens`, and has no rotation beside \
    it; if it is the pose, write it under `row_major` or `column_major`, or use `with::pose_xyzw`";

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

/// What has been read of a map. A part that does not come is the identity's.
pub(super) struct PoseMap<'a, P: AnyPose, T> {
    /// The keys that are written, if the form is fixed, as by a compact format or an attribute.
    fixed: Option<Keys>,
    /// The order of the quaternion, if that is a list.
    order: Option<ListOrder>,
    pub(super) is_flattened: bool,
    matrix: MatrixMap<'a, T>,
    /// The flat columns under a glTF node's `matrix`.
    columns: Option<Matrix4<P::Entry, RowMajor>>,
    /// Whether a `matrix` was left to a `Lens`.
    has_skipped_matrix: bool,
    /// The key of the first part, which decides the form unless the map turns out to have `data`.
    first_part: Option<&'static str>,
    /// The first error in a part. Beside `data` the parts are only notes, and it does not count.
    error: Option<Message>,
    translation: Option<Vector3<T>>,
    rotation: Option<Rotation<T>>,
    quaternion: [Option<T>; 4],
    roll_pitch_yaw: Option<Vector3<T>>,
    scale: Option<Vector3<T>>,
}

impl<'a, T: Real, P: AnyPose<Entry = T>> PoseMap<'a, P, T> {
    /// `numbers` has room for a 4x4 matrix, unless the form is fixed.
    pub(super) fn new(fixed: Option<Keys>, order: Option<ListOrder>, numbers: &'a mut [T]) -> Self {
        Self {
            fixed,
            order,
            is_flattened: false,
            matrix: MatrixMap::new(Wanted::Pose, numbers),
            columns: None,
            has_skipped_matrix: false,
            first_part: None,
            error: None,
            translation: None,
            rotation: None,
            quaternion: [None; 4],
            roll_pitch_yaw: None,
            scale: None,
        }
    }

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
            "translation" | "position" | "xyz" => {
                read_vector(from)?.map(|v| self.translation = Some(v))
            }
            "x" | "y" | "z" | "px" | "py" | "pz" => read_vector::<T, 1, D>(from)?
                .map(|one| self.translation.get_or_insert_default()[index] = one[0]),
            "rotation" | "orientation" => {
                Rotation::read(self.order, from)?.map(|r| self.rotation = Some(r))
            }
            "qx" | "qy" | "qz" | "qw" => {
                read_vector::<T, 1, D>(from)?.map(|one| self.quaternion[index] = Some(one[0]))
            }
            "rpy" | "rpy_degrees" => read_angles(key, from)?.and_then(|angles| {
                let earlier = self.roll_pitch_yaw.replace(angles);
                earlier.map_or(Ok(()), |_| Err(two_forms("rpy", "rpy_degrees")))
            }),
            "roll" | "pitch" | "yaw" => read_angles::<T, 1, D>(key, from)?
                .map(|one| self.roll_pitch_yaw.get_or_insert_default()[index] = one[0]),
            _ => read_scale(from)?.map(|scale| self.scale = Some(scale)),
        })
    }

    /// The rotation of a form that gives it as angles or as four keys, if any of those came.
    fn quaternion<E: Error>(&self) -> Result<Option<Quaternion<T>>, E> {
        Ok(Some(match (self.roll_pitch_yaw.map(|angles| angles.to_array()), self.quaternion) {
            // Turns about the fixed x, y and z axes in that order are `Rz(yaw)·Ry(pitch)·Rx(roll)`.
            (Some([roll, pitch, yaw]), _) => {
                Quaternion::from_euler(EulerOrder::Zyx, [yaw, pitch, roll]).map_err(E::custom)?
            }
            (None, [None, None, None, None]) => return Ok(None),
            (None, [x, y, z, w]) => {
                let (x, y) = (required(x, "qx")?, required(y, "qy")?);
                checked_quaternion([x, y, required(z, "qz")?, required(w, "qw")?])?
            }
        }))
    }
}

impl<T: Real, P: AnyPose<Entry = T>> Record for PoseMap<'_, P, T> {
    type Value = P;

    fn keys(&self) -> Keys {
        match self.fixed {
            None => &KEYS[..KEYS.len() - usize::from(!P::HAS_SCALE)],
            Some(_) if P::HAS_SCALE => FIXED_KEYS,
            Some(_) => &FIXED_KEYS[..if P::FRAMES.is_some() { 7 } else { 5 }],
        }
    }

    fn written_keys(&self) -> Keys {
        self.fixed.unwrap_or_default()
    }

    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, from: D) -> Result<(), D::Error> {
        match (self.fixed, key.as_str()) {
            // A `Lens` that is flattened into the same map leaves its keys in it.
            (None, name) if self.is_flattened && lens::KEYS.contains(&name) => {
                self.has_skipped_matrix |= name == "matrix";
            }
            (None, _) => return self.matrix.skip(key, from),
            // A glTF node has its name, its children and much else beside its parts. A `Rigid`
            // leaves the names of frames unread.
            (_, name) if P::HAS_SCALE || matches!(name, "to" | "from") => {}
            _ => return Err(unknown("key", key, self.keys())),
        }
        IgnoredAny::deserialize(from).map(drop)
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        // Our own keys are never notes, so their errors come at once, with their place in the file.
        let is_own = matches!(key, "rotation" | "translation" | "scale");
        match key {
            "to" | "from" => return check_frame(P::FRAMES, key, from),
            "matrix" => {
                return Table::read(Form::Flat(Order::Columns), from)
                    .map(|m| self.columns = Some(m));
            }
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

    fn finish<E: Error>(mut self) -> Result<P, E> {
        let outline = &self.matrix.outline;
        // Beside `data`, only our own keys are parts.
        let counts = |&key: &&str| form_of(key) == "rotation" || !outline.has_data_form();
        let part = self.first_part.filter(counts).or(self.scale.map(|_| "scale"));
        outline.refuse_unknown_key(|key| {
            let scale = if P::HAS_SCALE { ", and may have a `scale`" } else { "" };
            let usual = "a pose is usually `{rotation, translation}` or `{xyz, rpy}`";
            E::custom(format_args!("unknown key {key:?}; {usual}{scale}"))
        })?;
        // An empty map is the identity only for a `Trs`, as a scene's nodes often leave out all three.
        let is_matrix = outline.first_key.is_some() || !(P::HAS_SCALE || self.fixed.is_some());
        match (part, self.columns) {
            (Some(part), Some(_)) => return Err(two_forms("matrix", part)),
            (Some(part), None) => outline.refuse_matrix_beside(part)?,
            (None, Some(matrix)) => return P::from_parts(Parts::Matrix(matrix)),
            (None, None) if is_matrix => {
                let matrix = outline.finish(Wanted::Pose)?.arrange(self.matrix.numbers);
                return P::from_parts(Parts::Matrix(matrix));
            }
            (None, None) => {}
        }
        self.error.map_or(Ok(()), |error| Err(E::custom(error)))?;
        // Under `flatten` a fixed form never sees a misspelt key, so a `Rigid` needs both parts.
        if self.fixed.is_some() && !P::HAS_SCALE {
            let keys = &FIXED_KEYS[if part.map(form_of) == Some("orientation") { 2 } else { 0 }..];
            required(self.rotation.as_ref(), keys[0])?;
            required(self.translation.as_ref(), keys[1])?;
        }
        let rotation = match self.rotation.take().or(self.quaternion()?.map(Rotation::Quaternion)) {
            None if self.has_skipped_matrix => return Err(E::custom(WHOSE_MATRIX)),
            rotation => rotation.unwrap_or(Rotation::Quaternion(Quaternion::identity())),
        };
        let translation = self.translation.unwrap_or_default();
        let scale = self.scale.unwrap_or(Vector3::splat(T::one()));
        P::from_parts(Parts::Apart { translation, rotation, scale })
    }
}
