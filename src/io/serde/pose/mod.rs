//! The file forms of [`Rigid`]. Each is read as a 4x4 matrix, which is then checked.

mod map;
mod parts;
mod quaternion_list;
mod tentative;

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(super) use self::parts::Parts;
pub(super) use self::quaternion_list::{AsRigid, read_listed, write_listed};
use super::drift::{OnDrift, checked_pose, pose_to_save};
use super::form::Form;
use super::known_deserializers::is_buffered;
use super::read::Entries;
use super::record::{Fields, read_struct, write_struct};
use super::table::Table;
use crate::io::format::{Found, Wanted};
use crate::{Matrix4, Real, Rigid, RowMajor, Scalar};

/// What a file gives as a pose, before it is known to be one.
type Unchecked<T> = Matrix4<T, RowMajor>;

/// Writes `{rotation: rows, translation}`, renormalised if it has drifted far.
impl<T: Scalar> Serialize for Rigid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_parts(&pose_to_save(self), serializer)
    }
}

pub(super) fn write_parts<T: Scalar, S: Serializer>(
    pose: &Rigid<T>,
    to: S,
) -> Result<S::Ok, S::Error> {
    write_struct!(to, "Rigid" {
        rotation: pose.rotation::<RowMajor>(),
        translation: pose.translation(),
    })
}

/// Reads any of these, and refuses what scales, shears or mirrors:
///
/// - `{rotation, translation}`, where the rotation is a 3x3 matrix or `{x, y, z, w}`;
/// - `{position, orientation}`, as ROS has it, and `{px, py, pz, qx, qy, qz, qw}`;
/// - URDF's `{xyz, rpy}`: roll, pitch and yaw in radians, about the fixed x, y and z axes;
/// - a 4x4 or 3x4 matrix in any of its forms.
///
/// A quaternion that is a bare list needs [`with::pose_xyzw`](crate::with::pose_xyzw) or
/// [`with::pose_wxyz`](crate::with::pose_wxyz).
impl<'de, T: Real> Deserialize<'de> for Rigid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(OnDrift::Snap, deserializer)
    }
}

pub(super) fn read<'de, T: Real, D: Deserializer<'de>>(
    on_drift: OnDrift,
    from: D,
) -> Result<Rigid<T>, D::Error> {
    let any_pose = AnyPose { on_drift, scalar: PhantomData };
    if from.is_human_readable() {
        from.deserialize_any(any_pose)
    } else {
        any_pose.check(read_struct("Rigid", Parts::new(), from))
    }
}

impl<T: Real> Table for Rigid<T> {
    type Entry = T;
    const WANTED: Wanted = Wanted::Pose;

    fn with_rows<O>(&self, write: impl FnOnce(&[T]) -> O) -> O {
        write(Matrix4::<T, RowMajor>::from(pose_to_save(self)).as_slice())
    }

    fn from_entries<E: Error>(read: impl FnOnce(&mut [T]) -> Result<Found, E>) -> Result<Self, E> {
        checked_pose(&Unchecked::from_entries(read)?, OnDrift::Snap).map_err(E::custom)
    }
}

/// Visits a pose in any human-readable form. It checks the pose too, so that the format can add
/// the place in the file to an error.
struct AnyPose<T> {
    on_drift: OnDrift,
    scalar: PhantomData<T>,
}

impl<T: Real> AnyPose<T> {
    fn check<E: Error>(self, matrix: Result<Unchecked<T>, E>) -> Result<Rigid<T>, E> {
        checked_pose(&matrix?, self.on_drift).map_err(E::custom)
    }
}

fn entries<T>(numbers: &mut [T]) -> Entries<'_, T> {
    Entries { wanted: Wanted::Pose, form: Form::Rows, numbers }
}

impl<'de, T: Real> Visitor<'de> for AnyPose<T> {
    type Value = Rigid<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{rotation, translation}`, or a 4x4 or 3x4 pose")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Rigid<T>, A::Error> {
        // MessagePack writes the two parts as a list. No pose matrix has two rows.
        if is_buffered::<A>() && list.size_hint() == Some(2) {
            return self.check(Fields { record: Parts::new(), is_compact: true }.visit_seq(list));
        }
        self.check(Unchecked::from_entries(|numbers| entries(numbers).visit_seq(list)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rigid<T>, E> {
        self.check(Unchecked::from_entries(|numbers| entries(numbers).visit_str(text)))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Rigid<T>, A::Error> {
        self.check(map::read(map))
    }
}
