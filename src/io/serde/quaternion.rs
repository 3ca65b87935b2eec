//! The file forms of [`Quaternion`].

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::drift::{OnDrift, Refusal, checked_quaternion, quaternion_to_save};
use super::form::Form;
use super::record::{Fields, read_struct, record, write_struct};
use super::scalar::Value;
use super::table;
use crate::io::format::Order;
use crate::{Quaternion, Real, Scalar, Vector4};

const LIST_ADVICE: &str = "a bare list does not say where a quaternion's `w` is; write \
    `{x: .., y: .., z: .., w: ..}`, or give the field `#[serde(with = \"laymat::with::xyzw\")]` or \
    `wxyz`";

/// Writes `{x, y, z, w}`, renormalised if it has drifted far.
impl<T: Scalar> Serialize for Quaternion<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_fields(quaternion_to_save(self), serializer)
    }
}

pub(super) fn write_fields<T: Scalar, S: Serializer>(
    xyzw: [T; 4],
    to: S,
) -> Result<S::Ok, S::Error> {
    let [x, y, z, w] = xyzw.map(Value);
    write_struct!(to, "Quaternion" { x: x, y: y, z: z, w: w })
}

/// Reads `{x, y, z, w}` of nearly length 1, and snaps it to that. A list needs
/// [`with::xyzw`](crate::with::xyzw) or [`with::wxyz`](crate::with::wxyz).
impl<'de, T: Real> Deserialize<'de> for Quaternion<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_fields(OnDrift::Snap, deserializer)
    }
}

record! {
    Components<T: Real> -> [T; 4] {
        required x: Value<T>,
        required y: Value<T>,
        required z: Value<T>,
        required w: Value<T>,
    }
    not a list: LIST_ADVICE;
    => Ok([x.0, y.0, z.0, w.0])
}

pub(super) fn read_fields<'de, T: Real, D: Deserializer<'de>>(
    on_drift: OnDrift,
    from: D,
) -> Result<Quaternion<T>, D::Error> {
    let record = Components::new();
    let xyzw = if from.is_human_readable() {
        // Asked for a struct, a format would refuse a list before we could say why.
        from.deserialize_any(Fields { record, is_compact: false })
    } else {
        read_struct("Quaternion", record, from)
    };
    checked_quaternion(xyzw?, on_drift).map_err(Error::custom)
}

/// A quaternion as a list of four, with `w` first or last.
pub(super) struct QuaternionList<T, const W_FIRST: bool>(pub(super) Quaternion<T>);

impl<T: Real, const W_FIRST: bool> Serialize for QuaternionList<T, W_FIRST> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = quaternion_to_save(&self.0);
        list.rotate_right(W_FIRST.into());
        Vector4::from(list).serialize(to)
    }
}

impl<T: Real, const W_FIRST: bool> QuaternionList<T, W_FIRST> {
    pub(super) fn check(FourNumbers(mut list): FourNumbers<T>) -> Result<Self, Refusal> {
        list.rotate_left(W_FIRST.into());
        checked_quaternion(list, OnDrift::Snap).map(Self)
    }

    pub(super) fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::check(FourNumbers::deserialize(from)?).map_err(Error::custom)
    }
}

/// A flat list of four. Unlike a `Vector4` it refuses `{x, y, z, w}`, whose names could contradict
/// the order that an attribute gives.
pub(super) struct FourNumbers<T>([T; 4]);

impl<'de, T: Real> Deserialize<'de> for FourNumbers<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        table::read(Form::Flat(Order::Rows), from).map(|list: Vector4<T>| Self(list.to_array()))
    }
}
