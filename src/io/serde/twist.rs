//! The file form of [`Twist`].

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::{record, write_struct};
use super::wrapped::{read_wrapped, write_wrapped};
use crate::{Scalar, Twist, Vector3};

/// Writes `{linear, angular}`.
impl<T: Scalar> Serialize for Twist<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_wrapped(Halves(self), serializer)
    }
}

struct Halves<'a, T>(&'a Twist<T>);

impl<T: Scalar> Serialize for Halves<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_struct!(serializer, "Twist" { linear: self.0.linear, angular: self.0.angular })
    }
}

record! {
    TwistFields<T: Scalar> -> Twist<T> {
        required linear: Vector3<T>,
        required angular: Vector3<T>,
    }
    not a list: "a bare list does not say which half of a twist is the linear one; write \
        `{linear: [..], angular: [..]}`";
    => Ok(Twist { linear, angular })
}

/// Reads `{linear, angular}`, as ROS writes it too. A bare list is refused, since libraries differ
/// on its order.
impl<'de, T: Scalar> Deserialize<'de> for Twist<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_wrapped("Twist", TwistFields::new(), deserializer)
    }
}
