//! The ways to write a pose as a rotation and a translation.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use super::Unchecked;
use super::tentative::{Tentative, TentativeNumber};
use crate::io::format::{Found, Wanted};
use crate::io::serde::drift::{OnDrift, checked_quaternion};
use crate::io::serde::form::Form;
use crate::io::serde::read::Entries;
use crate::io::serde::record::record;
use crate::{EulerOrder, Matrix3, Quaternion, Real, RowMajor, Vector3};

record! {
    pub(in crate::io::serde) Parts<T: Real> -> Unchecked<T> {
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
        required px: TentativeNumber<T>,
        required py: TentativeNumber<T>,
        required pz: TentativeNumber<T>,
        required qx: TentativeNumber<T>,
        required qy: TentativeNumber<T>,
        required qz: TentativeNumber<T>,
        required qw: TentativeNumber<T>,
    } => {
        let rotation = from_quaternion([qx.get()?, qy.get()?, qz.get()?, qw.get()?])?;
        Ok(assemble(rotation, Vector3::new(px.get()?, py.get()?, pz.get()?)))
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
