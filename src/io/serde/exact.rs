//! Rotations and poses that are saved and loaded bit for bit, drift and all.

use serde::ser::Error;
use serde::{Deserializer, Serializer};

use super::drift::{OnDrift, Refusal, checked_pose, checked_quaternion};
use super::{pose, quaternion};
use crate::{Quaternion, Real, Rigid};

/// A `Quaternion` or a `Rigid`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Quaternion` or a `Rigid`",
    note = "matrices and vectors keep their bits with no attribute",
    note = "for an `Option`, use `laymat::with::exact::option`"
)]
pub trait Drifting: Sized {
    fn write_bits<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error>;

    fn read_bits<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;

    #[cfg(feature = "schemars")]
    fn describe(generator: &mut schemars::SchemaGenerator) -> schemars::Schema;
}

pub(super) fn would_not_load<E: Error>(refusal: Refusal) -> E {
    E::custom(format_args!(
        "this value would not load again, so call `renormalize` before it drifts so far ({refusal})"
    ))
}

impl<T: Real> Drifting for Quaternion<T> {
    fn write_bits<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        checked_quaternion(self.to_xyzw(), OnDrift::KeepBits).map_err(would_not_load)?;
        quaternion::write_fields(self.to_xyzw(), to)
    }

    fn read_bits<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        quaternion::read_fields(OnDrift::KeepBits, from)
    }

    #[cfg(feature = "schemars")]
    fn describe(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<Self>()
    }
}

impl<T: Real> Drifting for Rigid<T> {
    fn write_bits<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        checked_pose(&(*self).into(), OnDrift::KeepBits).map_err(would_not_load)?;
        pose::write_parts(self, to)
    }

    fn read_bits<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        pose::read(OnDrift::KeepBits, from)
    }

    #[cfg(feature = "schemars")]
    fn describe(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<Self>()
    }
}
