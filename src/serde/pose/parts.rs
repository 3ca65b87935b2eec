//! The ways to write a pose as a rotation and a translation.

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::Unchecked;
use crate::format::{Found, StackString, Wanted};
use crate::serde::drift::{OnDrift, checked_quaternion};
use crate::serde::form::Form;
use crate::serde::lists::scan;
use crate::serde::matrix_map::MatrixMap;
use crate::serde::read::Entries;
use crate::serde::record::{Record, fill, record};
use crate::serde::scalar::Value;
use crate::{EulerOrder, Matrix3, Quaternion, Real, RowMajor, Vector, Vector3};

record! {
    pub(in crate::serde) Parts<T: Real> -> Unchecked<T> {
        required rotation: Rotation<T>,
        required translation: Vector3<T>,
    } => Ok(assemble(rotation.0, translation))
}

record! {
    pub(super) RosPose<T: Real> -> Unchecked<T> {
        required position: Tentative<T, 3>,
        required orientation: Tentative<T, 9>,
    } => Ok(assemble(rotation_of(orientation.found()?, orientation.numbers)?, position.vector()?))
}

record! {
    pub(super) SevenNumbers<T: Real> -> Unchecked<T> {
        required px: Value<T>,
        required py: Value<T>,
        required pz: Value<T>,
        required qx: Value<T>,
        required qy: Value<T>,
        required qz: Value<T>,
        required qw: Value<T>,
    } => {
        let rotation = from_quaternion([qx.0, qy.0, qz.0, qw.0])?;
        Ok(assemble(rotation, Vector3::new(px.0, py.0, pz.0)))
    }
}

// URDF lets either part be left out, for zero. Its roll, pitch and yaw turn about the fixed x, y
// and z axes in that order, which is `Rz(yaw)·Ry(pitch)·Rx(roll)`.
record! {
    pub(super) UrdfOrigin<T: Real> -> Unchecked<T> {
        optional xyz: Tentative<T, 3>,
        optional rpy: Tentative<T, 3>,
    } => {
        let [xyz, rpy] = [xyz, rpy].map(|part| part.map_or(Ok(Vector3::zeros()), Tentative::vector));
        let [roll, pitch, yaw] = rpy?.to_array();
        let turn = Quaternion::from_euler(EulerOrder::Zyx, [yaw, pitch, roll]).map_err(E::custom)?;
        Ok(assemble(turn.into(), xyz?))
    }
}

fn assemble<T: Real>(rotation: Matrix3<T, RowMajor>, translation: Vector3<T>) -> Unchecked<T> {
    let mut matrix = Unchecked::from_translation(translation);
    matrix.set_block(0, 0, &rotation);
    matrix
}

fn from_quaternion<T: Real, E: Error>(xyzw: [T; 4]) -> Result<Matrix3<T, RowMajor>, E> {
    checked_quaternion(xyzw, OnDrift::Snap).map(Into::into).map_err(E::custom)
}

/// The matrix of what was read as a [`Wanted::Rotation`]: nine entries, or `{x, y, z, w}`.
fn rotation_of<T: Real, E: Error>(
    found: Found,
    numbers: [T; 9],
) -> Result<Matrix3<T, RowMajor>, E> {
    let [x, y, z, w, ..] = numbers;
    if found.shape.is_line() { from_quaternion([x, y, z, w]) } else { Ok(found.arrange(&numbers)) }
}

/// The `rotation` of a pose: a 3x3 matrix in any form, or a quaternion.
struct Rotation<T>(Matrix3<T, RowMajor>);

impl<'de, T: Real> Deserialize<'de> for Rotation<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut numbers = [T::zero(); 9];
        let entries = Entries { wanted: Wanted::Rotation, form: Form::Rows, numbers: &mut numbers };
        rotation_of(entries.deserialize(from)?, numbers).map(Self)
    }
}

/// The text of an error that is reported later, or never.
type Message = StackString<256>;

/// A vector of three numbers or a rotation of nine, or the reason that a value is not that.
///
/// The error waits, because `rows`, `cols` and `data` may still follow. The map is then a matrix,
/// and `position: left` is only a note on it.
struct Tentative<T, const N: usize> {
    numbers: [T; N],
    found: Result<Found, Message>,
}

impl<T, const N: usize> Tentative<T, N> {
    fn found<E: Error>(&self) -> Result<Found, E> {
        self.found.map_err(|message| E::custom(message.as_str()))
    }

    fn vector<E: Error>(self) -> Result<Vector<T, N>, E> {
        self.found().map(|_| self.numbers.into())
    }
}

impl<'de, T: Real, const N: usize> Deserialize<'de> for Tentative<T, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut numbers = [T::zero(); N];
        let wanted = if N == 3 { Wanted::Vector(3) } else { Wanted::Rotation };
        let entries = Entries { wanted, form: Form::Rows, numbers: &mut numbers };
        let found = from.deserialize_any(Deferring(entries))?;
        Ok(Self { numbers, found })
    }
}

/// Visits entries, and returns an error as its value if the whole of the bad value has been read.
/// The format can then go on to the next key.
struct Deferring<'a, T>(Entries<'a, T>);

/// Stamps out the visitor's methods for the types that are never entries.
macro_rules! defer_refusals {
    ($($method:ident($($value:ident: $type:ty)?) => $unexpected:expr;)*) => {$(
        fn $method<E: Error>(self $(, $value: $type)?) -> Result<Self::Value, E> {
            Ok(Err(Message::of(E::invalid_type($unexpected, &self))))
        }
    )*};
}

impl<'de, T: Real> Visitor<'de> for Deferring<'_, T> {
    type Value = Result<Found, Message>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(f)
    }

    defer_refusals! {
        visit_bool(value: bool) => Unexpected::Bool(value);
        visit_i64(value: i64) => Unexpected::Signed(value);
        visit_u64(value: u64) => Unexpected::Unsigned(value);
        visit_f64(value: f64) => Unexpected::Float(value);
        visit_unit() => Unexpected::Unit;
        visit_none() => Unexpected::Option;
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(self.0.visit_str::<E>(text).map_err(Message::of))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let (count, lists) = scan(list, self.0.numbers)?;
        Ok(self.0.judge_lists::<A::Error>(count, lists).map_err(Message::of))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let mut matrix = MatrixMap::new(self.0.wanted, self.0.numbers);
        fill(&mut matrix, map)?;
        Ok(matrix.finish::<A::Error>().map_err(Message::of))
    }
}
