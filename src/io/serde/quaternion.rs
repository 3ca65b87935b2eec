//! The file forms of [`Quaternion`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{Fields, read_struct, record, write_struct};
use super::rotation_checks::checked_quaternion;
use super::scalar::Value;
use super::table::Table;
use crate::io::format::{Form, Order};
use crate::{Quaternion, Real, Scalar, Vector4};

/// Writes `{x, y, z, w}`.
impl<T: Scalar> Serialize for Quaternion<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [x, y, z, w] = self.to_xyzw().map(Value);
        write_struct!(serializer, "Quaternion" { x: x, y: y, z: z, w: w })
    }
}

record! {
    Components<T: Real> -> Quaternion<T> {
        required x: Value<T>,
        required y: Value<T>,
        required z: Value<T>,
        required w: Value<T>,
    }
    not a list: "a bare list does not say where a quaternion's `w` is; write `{x: .., y: .., \
        z: .., w: ..}`, or give the field `#[serde(with = \"laymat::with::xyzw\")]` or `wxyz`";
    => checked_quaternion([x.0, y.0, z.0, w.0])
}

/// Reads `{x, y, z, w}` of nearly length 1. It keeps its bits if that length is 1 within rounding,
/// and is otherwise normalised. A list needs [`with::xyzw`](crate::with::xyzw) or
/// [`with::wxyz`](crate::with::wxyz).
impl<'de, T: Real> Deserialize<'de> for Quaternion<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = Components::new();
        if deserializer.is_human_readable() {
            // Asked for a struct, a format would refuse a list before we could say why.
            deserializer.deserialize_any(Fields { record, is_compact: false })
        } else {
            read_struct("Quaternion", record, deserializer)
        }
    }
}

/// The order of a quaternion that is written as a list of four. Its value is the number of places
/// by which that list is `[x, y, z, w]` rotated to the right.
#[derive(Clone, Copy)]
pub(super) enum ListOrder {
    Xyzw = 0,
    Wxyz = 1,
}

impl ListOrder {
    pub(super) fn list<T: Scalar>(self, rotation: &Quaternion<T>) -> Vector4<T> {
        let mut list = rotation.to_xyzw();
        list.rotate_right(self as usize);
        list.into()
    }

    /// Reads a flat list. It refuses `{x, y, z, w}`, whose names could contradict the order.
    pub(super) fn read<'de, T: Real, D: Deserializer<'de>>(
        self,
        from: D,
    ) -> Result<Quaternion<T>, D::Error> {
        let mut list = Vector4::<T>::read(Form::Flat(Order::Rows), from)?;
        list.as_mut_slice().rotate_left(self as usize);
        checked_quaternion(list.to_array())
    }
}
