//! The file forms of [`Pose`], [`Point`] and [`Offset`].
//!
//! A pose is a [`Rigid`] in any of its forms, with the names of its frames beside the other keys.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pose::{self, AnyPose, Parts};
use super::record::{Keys, write_struct};
use super::table::Table;
use super::wrapped::write_wrapped;
use crate::frames::{Frame, Offset, Point, Pose};
use crate::io::format::{Form, Found, Wanted};
use crate::{Real, Rigid, RowMajor, Scalar, Trs, Vector3};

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
        write_wrapped(Named(self.rigid(), [To::NAME, From::NAME]), serializer)
    }
}

/// A motion, and the names of the frames that it leads to and from.
struct Named<T>(Rigid<T>, [&'static str; 2]);

impl<T: Scalar> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(pose, [to, from]) = self;
        write_struct!(serializer, "Pose" {
            to: to, from: from, rotation: pose.rotation::<RowMajor>(), translation: pose.translation()
        })
    }
}

/// Reads any form of a [`Rigid`]. If it is a map with `to` or `from`, they must be the
/// [names](Frame::NAME) of the type's frames.
impl<'de, T: Real, To: Frame, From: Frame> Deserialize<'de> for Pose<T, To, From> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        pose::read(deserializer)
    }
}

impl<T: Real, To: Frame, From: Frame> AnyPose for Pose<T, To, From> {
    type Entry = T;
    const FRAMES: Option<Keys> = Some(&[To::NAME, From::NAME]);

    fn to_trs(&self) -> Trs<T> {
        self.rigid().into()
    }

    fn from_parts<E: Error>(parts: Parts<T>) -> Result<Self, E> {
        AnyPose::from_parts(parts).map(Self::new)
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

    fn read<'de, D: Deserializer<'de>>(form: Form, from: D) -> Result<Self, D::Error> {
        if form == Form::Rows && from.is_human_readable() {
            return Self::deserialize(from);
        }
        Rigid::read(form, from).map(Self::new)
    }
}
