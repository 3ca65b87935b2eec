//! The file forms of [`Quaternion`] and [`Rigid`].

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::form::Form;
use super::matrix_map::MatrixMap;
use super::read::{Entries, QUATERNION_ADVICE};
use super::record::{Fields, Keys, Record, read_map, read_struct, record, write_struct};
use super::scalar::Value;
use super::table::Table;
use crate::format::{Found, Quote, Wanted};
use crate::{Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor, Scalar, Vector3};

/// Writes `{x, y, z, w}`, renormalised if it has drifted too far to load.
impl<T: Scalar> Serialize for Quaternion<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [x, y, z, w] = self.loadable().map(Value);
        write_struct!(serializer, "Quaternion" { x: x, y: y, z: z, w: w })
    }
}

pub(super) fn quaternion<T: Real, E: Error>(xyzw: [T; 4]) -> Result<Quaternion<T>, E> {
    Quaternion::from_saved(xyzw)
        .map_err(|_| E::custom("not a rotation: a quaternion's length must be within 0.001 of 1"))
}

record! {
    QuaternionFields<T: Real> -> Quaternion<T> {
        required x: Value<T>,
        required y: Value<T>,
        required z: Value<T>,
        required w: Value<T>,
    }
    not a list: QUATERNION_ADVICE;
    => quaternion([x.0, y.0, z.0, w.0])
}

/// Reads `{x, y, z, w}` of length 1, within 0.001. A list needs [`with::xyzw`](crate::with::xyzw)
/// or [`with::wxyz`](crate::with::wxyz).
impl<'de, T: Real> Deserialize<'de> for Quaternion<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = QuaternionFields::new();
        if deserializer.is_human_readable() {
            // Asked for a struct, a format would refuse a list before we could say why.
            deserializer.deserialize_any(Fields { record, is_compact: false })
        } else {
            read_struct("Quaternion", record, deserializer)
        }
    }
}

/// Writes `{rotation: rows, translation}`, renormalised if it has drifted too far to load.
impl<T: Scalar> Serialize for Rigid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pose = self.loadable();
        write_struct!(serializer, "Rigid" {
            rotation: pose.rotation::<RowMajor>(),
            translation: pose.translation(),
        })
    }
}

impl<T: Real> Table for Rigid<T> {
    type Entry = T;
    const WANTED: Wanted = Wanted::Pose;

    fn with_rows<O>(&self, write: impl FnOnce(&[T]) -> O) -> O {
        write(Matrix4::<T, RowMajor>::from(self.loadable()).as_slice())
    }

    fn from_entries<E: Error>(read: impl FnOnce(&mut [T]) -> Result<Found, E>) -> Result<Self, E> {
        let matrix = Matrix4::<T, RowMajor>::from_entries(read)?;
        Self::try_from(matrix).map_err(|error| match Self::try_from(matrix.transpose()) {
            Ok(_) => E::custom(format_args!(
                "{error}; its transpose is a pose, so the numbers are likely in the other order"
            )),
            Err(_) => E::custom(error),
        })
    }
}

/// The `rotation` of a pose: a 3x3 matrix in any form, or a quaternion.
struct Rotation<T>(Matrix3<T, RowMajor>);

impl<'de, T: Real> Deserialize<'de> for Rotation<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut numbers = [T::zero(); 9];
        let entries = Entries { wanted: Wanted::Rotation, form: Form::Rows, numbers: &mut numbers };
        let found = entries.deserialize(from)?;
        let [x, y, z, w, ..] = numbers;
        Ok(Self(if found.shape.is_line() {
            quaternion([x, y, z, w])?.into()
        } else {
            found.arrange(&numbers)
        }))
    }
}

record! {
    Parts<T: Real> -> Rigid<T> {
        required rotation: Rotation<T>,
        required translation: Vector3<T>,
    } => Rigid::from_parts(&rotation.0, translation).map_err(|error| refusal(error, &rotation.0))
}

/// Tells a mirror from a rotation that was typed with too few digits.
fn refusal<T: Real, E: Error>(error: crate::Error, rotation: &Matrix3<T, RowMajor>) -> E {
    match rotation.cast::<f64>() {
        Ok(rotation) if error == crate::Error::NotRigid && rotation.determinant() < 0.0 => {
            E::custom(format_args!("{error}; its determinant is negative, so check the signs"))
        }
        Ok(_) if error == crate::Error::NotRigid => E::custom(format_args!(
            "{error}; its columns must be orthonormal within 0.001, which takes four decimals"
        )),
        _ => E::custom(error),
    }
}

/// Reads `{rotation, translation}`, where the rotation is a 3x3 matrix or a quaternion, or else a
/// 4x4 or 3x4 matrix in any of its forms. What scales, shears or mirrors is refused.
impl<'de, T: Real> Deserialize<'de> for Rigid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(AnyPose(PhantomData))
        } else {
            read_struct("Rigid", Parts::new(), deserializer)
        }
    }
}

struct AnyPose<T>(PhantomData<T>);

fn entries<T>(numbers: &mut [T]) -> Entries<'_, T> {
    Entries { wanted: Wanted::Pose, form: Form::Rows, numbers }
}

impl<'de, T: Real> Visitor<'de> for AnyPose<T> {
    type Value = Rigid<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`{rotation, translation}`, or a 4x4 or 3x4 pose")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Rigid<T>, A::Error> {
        Rigid::from_entries(|numbers| entries(numbers).visit_seq(list))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rigid<T>, E> {
        Rigid::from_entries(|numbers| entries(numbers).visit_str(text))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Rigid<T>, A::Error> {
        let mut numbers = [T::zero(); 16];
        let matrix = MatrixMap::new(Wanted::Pose, &mut numbers);
        match read_map(PoseMap { parts: Parts::new(), matrix }, map)? {
            Pose::Parts(pose) => Ok(pose),
            Pose::Matrix(found) => Rigid::from_entries(|room| {
                room.copy_from_slice(&numbers);
                Ok(found)
            }),
        }
    }
}

/// A map that may turn out to be the parts of a pose, or its matrix.
struct PoseMap<'a, T: Real> {
    parts: Parts<T>,
    matrix: MatrixMap<'a, T>,
}

enum Pose<T> {
    Parts(Rigid<T>),
    Matrix(Found),
}

impl<T: Real> Record for PoseMap<'_, T> {
    type Value = Pose<T>;

    const TAG: Option<&'static str> = MatrixMap::<T>::TAG;

    fn keys(&self) -> Keys {
        POSE_KEYS
    }

    fn skips(&mut self, key: Quote) -> bool {
        self.matrix.skips(key)
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        self.matrix.note(key)?;
        if self.parts.keys().contains(&key) {
            self.parts.read(key, from)
        } else {
            self.matrix.read(key, from)
        }
    }

    fn finish<E: Error>(self) -> Result<Pose<T>, E> {
        match self.matrix.form(POSE_KEYS)? {
            "rotation" => self.parts.finish().map(Pose::Parts),
            _ => self.matrix.finish().map(Pose::Matrix),
        }
    }
}

/// Those of the parts, and those of a matrix.
const POSE_KEYS: Keys = &[
    "rotation",
    "translation",
    "row_major",
    "column_major",
    "diagonal",
    "rows",
    "cols",
    "data",
    "dt",
];
