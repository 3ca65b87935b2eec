//! The file forms of poses: of [`Rigid`] here, and of the other two kinds in [`trs`] and [`planar`].
//!
//! A `Rigid`, a `Pose` and a `Trs` are read alike, starting from [`read`]:
//!
//! 1. [`AnyForm`] asks the format what it holds. A list or a text is a matrix.
//! 2. A map goes to [`map`], which tells its form by its keys. It reads vectors and angles with
//!    [`parts`], and the value under `rotation` with [`rotation`].
//! 3. That gives [`Parts`], which the wanted type checks in [`AnyPose::from_parts`].
//!
//! A compact format, or a field with `with::pose_xyzw`, has only one form. It starts at the
//! second step, with that form's keys.

mod map;
mod parts;
mod planar;
mod rotation;
mod trs;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::map::PoseMap;
#[cfg(feature = "schemars")]
pub(super) use self::parts::LARGEST_RADIANS;
use self::rotation::Rotation;
use super::known_deserializers::{is_buffered, is_flattened};
use super::quaternion::ListOrder;
use super::read::Entries;
use super::record::{Fields, Keys, Record, read_map, read_struct, write_struct};
use super::rotation_checks::checked_pose;
use super::table::Table;
use super::wrapped::{Wrapped, read_wrapped};
use crate::io::format::{Form, Found, Wanted};
use crate::scalar::tolerance::MATRIX_DRIFT;
use crate::{Matrix4, Real, Rigid, RowMajor, Scalar, Trs, Vector3};

const RIGID_KEYS: Keys = &["rotation", "translation"];
const TRS_KEYS: Keys = &["translation", "rotation", "scale"];

/// The scales that count as 1: those that a pose's matrix may have too. Exporters leave rounding there.
pub(super) const UNIT_SCALES: [f64; 2] = [1.0 - MATRIX_DRIFT / 2.0, 1.0 + MATRIX_DRIFT / 2.0];

/// What a file gives as a pose, before it is known to be one.
pub enum Parts<T> {
    Matrix(Matrix4<T, RowMajor>),
    Apart { translation: Vector3<T>, rotation: Rotation<T>, scale: Vector3<T> },
}

/// A `Rigid`, a `Pose` or a `Trs`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Rigid`, a `Pose` or a `Trs`",
    note = "for an `Option`, use the submodule, as in `laymat::with::pose_xyzw::option`"
)]
pub trait AnyPose: Sized {
    type Entry: Real;
    /// What a file must have under `to` and `from`, if the type names its frames.
    const FRAMES: Option<Keys> = None;
    const HAS_SCALE: bool = false;

    fn to_trs(&self) -> Trs<Self::Entry>;

    fn from_parts<E: Error>(parts: Parts<Self::Entry>) -> Result<Self, E>;
}

impl<T: Real> AnyPose for Rigid<T> {
    type Entry = T;

    fn to_trs(&self) -> Trs<T> {
        (*self).into()
    }

    fn from_parts<E: Error>(parts: Parts<T>) -> Result<Self, E> {
        let [least, most] = UNIT_SCALES.map(T::lit);
        let is_one = |factor: &T| (least..=most).contains(factor);
        match parts {
            Parts::Matrix(matrix) => checked_pose(&matrix),
            Parts::Apart { scale, .. } if !scale.as_slice().iter().all(is_one) => {
                Err(E::custom("`scale` is not 1, and a `Rigid` has none; load a `Trs` instead"))
            }
            Parts::Apart { translation, rotation, .. } => rotation.to_rigid(translation),
        }
    }
}

/// Writes `{rotation: rows, translation}`.
impl<T: Scalar> Serialize for Rigid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rotation, translation) = (self.rotation::<RowMajor>(), self.translation());
        write_struct!(serializer, "Rigid" { rotation: rotation, translation: translation })
    }
}

/// Reads any of these, and refuses what scales, shears or mirrors:
///
/// - `{rotation, translation}`, or ROS's `{orientation, position}`. The rotation is a 3x3 matrix,
///   `{x, y, z, w}`, `{axis, angle}` or `{axis, degrees}`;
/// - URDF's `{xyz, rpy}` or `{xyz, rpy_degrees}`, and `{x, y, z, roll, pitch, yaw}`: turns about the
///   fixed x, y and z axes, in that order;
/// - `{px, py, pz, qx, qy, qz, qw}`;
/// - a 4x4 or 3x4 matrix in any of its forms.
///
/// A missing part is the identity, and an angle in radians beyond 6.3 is refused. The `to` and
/// `from` that a [`Pose`](crate::frames::Pose) writes are skipped. A quaternion that is a bare list
/// needs [`with::pose_xyzw`](crate::with::pose_xyzw) or [`with::pose_wxyz`](crate::with::pose_wxyz).
impl<'de, T: Real> Deserialize<'de> for Rigid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer)
    }
}

impl<T: Real> Table for Rigid<T> {
    type Entry = T;
    const WANTED: Wanted = Wanted::Pose;

    fn with_rows<O>(&self, write: impl FnOnce(&[T]) -> O) -> O {
        write(Matrix4::<T, RowMajor>::from(*self).as_slice())
    }

    fn from_entries<E: Error>(read: impl FnOnce(&mut [T]) -> Result<Found, E>) -> Result<Self, E> {
        checked_pose(&Matrix4::from_entries(read)?)
    }
}

/// Reads a pose that has no attribute.
pub(super) fn read<'de, P: AnyPose, D: Deserializer<'de>>(from: D) -> Result<P, D::Error> {
    if from.is_human_readable() {
        from.deserialize_any(AnyForm(PhantomData))
    } else if const { P::HAS_SCALE || P::FRAMES.is_some() } {
        read_wrapped("Pose", wrapped_fields(), from)
    } else {
        read_struct("Rigid", rigid_fields(), from)
    }
}

/// Writes a pose whose quaternion is a list.
pub(super) fn write_listed<P: AnyPose, S: Serializer>(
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
pub(super) fn read_listed<'de, P: AnyPose, D: Deserializer<'de>>(
    order: ListOrder,
    from: D,
) -> Result<P, D::Error> {
    let (name, keys) = if P::HAS_SCALE { ("Trs", TRS_KEYS) } else { ("Rigid", RIGID_KEYS) };
    read_struct(name, PoseMap::new(Some(keys), Some(order), &mut []), from)
}

/// The compact form of a `Rigid`.
fn rigid_fields<P: AnyPose>() -> impl Record<Value = P> {
    PoseMap::new(Some(RIGID_KEYS), None, &mut [])
}

/// The compact form of a `Pose` or a `Trs`, within its wrapper.
fn wrapped_fields<P: AnyPose>() -> impl Record<Value = P> {
    let keys = if P::HAS_SCALE { TRS_KEYS } else { &["to", "from", "rotation", "translation"] };
    PoseMap::new(Some(keys), P::HAS_SCALE.then_some(ListOrder::Xyzw), &mut [])
}

/// Visits a pose in any form. It checks the pose too, so that the format can add the place in the
/// file to an error.
struct AnyForm<P>(PhantomData<P>);

fn from_matrix<P: AnyPose, E: Error>(
    read: impl FnOnce(Entries<'_, P::Entry>) -> Result<Found, E>,
) -> Result<P, E> {
    let (wanted, form) = (Wanted::Pose, Form::Rows);
    let matrix = Matrix4::from_entries(|numbers| read(Entries { wanted, form, numbers }))?;
    P::from_parts(Parts::Matrix(matrix))
}

impl<'de, P: AnyPose> Visitor<'de> for AnyForm<P> {
    type Value = P;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{rotation, translation}`, or a 4x4 or 3x4 pose")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<P, A::Error> {
        // serde's buffer may hold a compact form: a wrapper, or the two parts of a `Rigid`, which
        // MessagePack writes as a list. No pose matrix has one or two rows.
        match list.size_hint().filter(|_| is_buffered::<A>()) {
            Some(1) => {
                Wrapped { name: "Pose", record: wrapped_fields(), is_compact: true }.visit_seq(list)
            }
            Some(2) => Fields { record: rigid_fields(), is_compact: true }.visit_seq(list),
            _ => from_matrix(|entries| entries.visit_seq(list)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<P, E> {
        from_matrix(|entries| entries.visit_str(text))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<P, A::Error> {
        let mut numbers = [num_traits::zero(); 16];
        let mut pose = PoseMap::new(None, None, &mut numbers);
        pose.is_flattened = is_flattened::<A>();
        read_map(pose, map)
    }
}
