//! The file forms of [`LookAt`], [`Viewport`] and [`Camera`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::known_deserializers::is_buffered;
use super::record::{read_struct, record, two_forms, write_struct};
use super::scalar::Value;
use crate::{Camera, Convention, LookAt, Projection, Real, Rigid, Scalar, Vector3, Viewport};

/// Writes `{eye, target, up}`.
impl<T: Scalar> Serialize for LookAt<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "LookAt" { eye: self.eye, target: self.target, up: self.up })
    }
}

record! {
    LookAtFields<T: Scalar> -> LookAt<T> {
        required eye: Vector3<T>,
        required target: Vector3<T>,
        required up: Vector3<T>,
    } => Ok(LookAt { eye, target, up })
}

/// Reads `{eye, target, up}`, which are checked on use.
impl<'de, T: Scalar> Deserialize<'de> for LookAt<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_struct("LookAt", LookAtFields::new(), deserializer)
    }
}

/// Writes `{x, y, width, height, min_depth, max_depth}`.
impl<T: Scalar> Serialize for Viewport<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "Viewport" {
            x: Value(self.x),
            y: Value(self.y),
            width: Value(self.width),
            height: Value(self.height),
            min_depth: Value(self.min_depth),
            max_depth: Value(self.max_depth),
        })
    }
}

record! {
    ViewportFields<T: Scalar> -> Viewport<T> {
        required x: Value<T>,
        required y: Value<T>,
        required width: Value<T>,
        required height: Value<T>,
        required min_depth: Value<T>,
        required max_depth: Value<T>,
    } => {
        let rectangle = Viewport::new(x.0, y.0, width.0, height.0);
        Ok(Viewport { min_depth: min_depth.0, max_depth: max_depth.0, ..rectangle })
    }
}

/// Reads `{x, y, width, height, min_depth, max_depth}`, which are checked on use.
impl<'de, T: Scalar> Deserialize<'de> for Viewport<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_struct("Viewport", ViewportFields::new(), deserializer)
    }
}

/// Writes `{look_at, projection, convention}`, with `pose` for `look_at` if it was built from one.
impl<T: Real> Serialize for Camera<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (projection, convention) = (self.projection(), self.convention());
        match self.look_at() {
            look_at if !serializer.is_human_readable() => write_struct!(serializer, "Camera" {
                look_at: look_at,
                pose: look_at.is_none().then(|| self.pose()),
                projection: projection,
                convention: convention,
            }),
            Some(look_at) => write_struct!(serializer, "Camera" {
                look_at: look_at, projection: projection, convention: convention
            }),
            None => write_struct!(serializer, "Camera" {
                pose: self.pose(), projection: projection, convention: convention
            }),
        }
    }
}

/// A field that a human-readable format may leave out, and that a compact one has as an `Option`.
pub(super) struct Maybe<V>(pub(super) Option<V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Maybe<V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() && !is_buffered::<D>() {
            V::deserialize(from).map(Some)
        } else {
            Option::deserialize(from)
        }
        .map(Self)
    }
}

record! {
    CameraFields<T: Real> -> Camera<T> {
        optional look_at: Maybe<LookAt<T>>,
        optional pose: Maybe<Rigid<T>>,
        required projection: Projection<T>,
        required convention: Convention,
    } => match (look_at.and_then(|field| field.0), pose.and_then(|field| field.0)) {
        (Some(look_at), None) => Camera::new(look_at, projection, convention).map_err(E::custom),
        (None, Some(pose)) => Camera::from_pose(pose, projection, convention).map_err(E::custom),
        (None, None) => Err(E::custom("missing field `look_at` or `pose`")),
        _ => Err(two_forms("look_at", "pose")),
    }
}

/// Reads what is written, through the checks of [`Camera::new`] or [`Camera::from_pose`].
impl<'de, T: Real> Deserialize<'de> for Camera<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_struct("Camera", CameraFields::new(), deserializer)
    }
}
