//! The rotation of a pose: a 3x3 matrix in any of its forms, a quaternion, or an axis and an angle.

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess};

use super::parts::{Deferred, Deferring, read_angles, read_vector};
use crate::io::format::{Found, Quote, Wanted};
use crate::io::serde::literal::{AnyValue, Literal, Sink};
use crate::io::serde::matrix_map::MatrixMap;
use crate::io::serde::record::{Keys, Record, fill, required, two_forms, unknown};
use crate::io::serde::rotation_checks::{checked_pose, checked_quaternion};
use crate::{Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor, Vector, Vector3};

/// A rotation, in the form that the file has, so that it keeps its bits.
pub enum Rotation<T> {
    /// A matrix that has not been checked yet.
    Matrix(Matrix3<T, RowMajor>),
    Quaternion(Quaternion<T>),
}

impl<T: Real> Rotation<T> {
    pub(super) fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Deferred<Self>, D::Error> {
        AnyValue(AnyRotation([T::zero(); 9])).deserialize(from)
    }

    /// What was read as a [`Wanted::Rotation`]: nine entries, or `{x, y, z, w}` as one column.
    fn arrange<E: Error>(found: Result<Found, E>, numbers: &[T]) -> Result<Self, E> {
        match found? {
            found if !found.shape.is_line() => Ok(Self::Matrix(found.arrange(numbers))),
            _ => checked_quaternion(core::array::from_fn(|i| numbers[i])).map(Self::Quaternion),
        }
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

/// Reads a rotation, and has room for its entries.
struct AnyRotation<T>([T; 9]);

impl<T: Real> Sink for AnyRotation<T> {
    type Value = Deferred<Rotation<T>>;

    fn literal<E: Error>(mut self, literal: Literal<'_>) -> Result<Self::Value, E> {
        Ok(Rotation::arrange(Deferring(Wanted::Rotation, &mut self.0).literal(literal)?, &self.0))
    }

    fn list<'de, A: SeqAccess<'de>>(mut self, list: A) -> Result<Self::Value, A::Error> {
        Ok(Rotation::arrange(Deferring(Wanted::Rotation, &mut self.0).list(list)?, &self.0))
    }

    fn map<'de, A: MapAccess<'de>>(mut self, map: A) -> Result<Self::Value, A::Error> {
        let matrix = MatrixMap::new(Wanted::Rotation, &mut self.0);
        let mut rotation = RotationMap { matrix, axis: None, angle: None };
        fill(&mut rotation, map)?;
        Ok(rotation.finish())
    }
}

/// A rotation written as a map. Its matrix reads `{x, y, z, w}` too.
struct RotationMap<'a, T> {
    matrix: MatrixMap<'a, T>,
    axis: Option<Deferred<Vector3<T>>>,
    angle: Option<Deferred<Vector<T, 1>>>,
}

impl<T: Real> Record for RotationMap<'_, T> {
    type Value = Rotation<T>;

    #[rustfmt::skip]
    fn keys(&self) -> Keys {
        &[
            "axis", "angle", "degrees", "x", "y", "z", "w",
            "row_major", "column_major", "diagonal", "rows", "cols", "data", "dt",
        ]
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

    fn finish<E: Error>(self) -> Result<Rotation<T>, E> {
        let outline = &self.matrix.outline;
        let own_key = self.axis.map(|_| "axis").or(self.angle.map(|_| "angle"));
        outline.refuse_unknown_key(|key| unknown::<E>("key", key, self.keys()))?;
        let Some(key) = own_key.filter(|_| !outline.has_data_form()) else {
            return Rotation::arrange(outline.finish(), self.matrix.numbers);
        };
        outline.refuse_matrix_beside(key)?;
        let axis = required(self.axis, "axis")?.map_err(E::custom)?;
        let angle = required(self.angle, "degrees` or `angle")?.map_err(E::custom)?;
        Quaternion::from_axis_angle(axis, angle[0]).map(Rotation::Quaternion).map_err(E::custom)
    }
}
