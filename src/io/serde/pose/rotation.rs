//! The rotation of a pose: a 3x3 matrix in any of its forms, a quaternion, or an axis and an angle.

use serde::Deserializer;
use serde::de::Error;

use super::parts::{Deferred, read_angles, read_numbers, read_vector};
use crate::io::format::{Found, Quote, Wanted};
use crate::io::serde::matrix_map::MatrixMap;
use crate::io::serde::quaternion::ListOrder;
use crate::io::serde::record::{Keys, Record, required, two_forms, unknown};
use crate::io::serde::rotation_checks::{checked_pose, checked_quaternion};
use crate::{Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor, Vector, Vector3};

/// A rotation, in the form that the file has, so that it keeps its bits.
pub enum Rotation<T> {
    /// A matrix that has not been checked yet.
    Matrix(Matrix3<T, RowMajor>),
    Quaternion(Quaternion<T>),
}

impl<T: Real> Rotation<T> {
    /// Reads a list in this order, or with no order any form that shows its own.
    pub(super) fn read<'de, D: Deserializer<'de>>(
        order: Option<ListOrder>,
        from: D,
    ) -> Result<Deferred<Self>, D::Error> {
        if let Some(order) = order {
            return order.read(from).map(|turn| Ok(Self::Quaternion(turn)));
        }
        let mut numbers = [T::zero(); 9];
        // Nine entries, or a quaternion as one column.
        Ok(read_numbers(Wanted::Rotation, &mut numbers, from)?.and_then(|found| match found {
            _ if !found.shape.is_line() => Ok(Self::Matrix(found.arrange(&numbers))),
            _ => checked_quaternion(core::array::from_fn(|i| numbers[i])).map(Self::Quaternion),
        }))
    }

    pub(super) fn to_rigid<E: Error>(&self, translation: Vector3<T>) -> Result<Rigid<T>, E> {
        let rotation = match *self {
            Self::Matrix(matrix) => matrix,
            Self::Quaternion(turn) => Rigid::from(turn).rotation(),
        };
        let mut matrix = Matrix4::from_translation(translation);
        matrix.set_block(0, 0, &rotation);
        checked_pose(&matrix)
    }
}

/// The keys of a rotation: an axis and an angle, then those of its matrix.
#[rustfmt::skip]
const KEYS: Keys = &[
    "axis", "angle", "degrees", "x", "y", "z", "w",
    "row_major", "column_major", "diagonal", "rows", "cols", "data", "dt",
];

/// A part of a pose, written as a map. A rotation may be an axis and an angle, which become the
/// components of a quaternion.
pub(super) struct PartMap<'a, T> {
    pub(super) matrix: MatrixMap<'a, T>,
    pub(super) axis: Option<Deferred<Vector3<T>>>,
    pub(super) angle: Option<Deferred<Vector<T, 1>>>,
}

impl<T: Real> Record for PartMap<'_, T> {
    type Value = Found;

    fn keys(&self) -> Keys {
        if self.matrix.wanted == Wanted::Rotation { KEYS } else { self.matrix.keys() }
    }

    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, from: D) -> Result<(), D::Error> {
        self.matrix.skip(key, from)
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        match key {
            "axis" => self.axis = Some(read_vector(from)?),
            "angle" | "degrees" => {
                if self.angle.replace(read_angles(key, from)?).is_some() {
                    self.angle = Some(Err(two_forms("angle", "degrees")));
                }
            }
            _ => self.matrix.read(key, from)?,
        }
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<Found, E> {
        let outline = &self.matrix.outline;
        let own_key = self.axis.map(|_| "axis").or(self.angle.map(|_| "angle"));
        outline.refuse_unknown_key(|key| unknown::<E>("key", key, self.keys()))?;
        let Some(key) = own_key.filter(|_| !outline.has_data_form()) else {
            return self.matrix.finish();
        };
        outline.refuse_matrix_beside(key)?;
        let axis = required(self.axis, "axis")?.map_err(E::custom)?;
        let angle = required(self.angle, "degrees` or `angle")?.map_err(E::custom)?;
        let turn = Quaternion::from_axis_angle(axis, angle[0]).map_err(E::custom)?;
        self.matrix.numbers[..4].copy_from_slice(&turn.to_xyzw());
        Wanted::Vector(4).list(4, None).map_err(E::custom)
    }
}
