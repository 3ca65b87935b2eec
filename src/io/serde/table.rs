//! The types that are written as a table of numbers.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::read::Entries;
use super::write::Written;
use crate::io::format::{Form, Found, Shape, Wanted};
use crate::{Layout, Matrix, Scalar, Vector};

/// A `Matrix`, a `Vector` or a `Rigid`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Matrix`, a `Vector` or a `Rigid`",
    note = "for an `Option`, use the submodule, as in `laymat::with::flat_column_major::option`"
)]
pub trait Table: Sized {
    type Entry: Scalar;
    const WANTED: Wanted;

    /// Calls `write` with the entries, one row after another.
    fn with_rows<O>(&self, write: impl FnOnce(&[Self::Entry]) -> O) -> O;

    /// Calls `read` with room for the entries, and makes the value of what it found.
    fn from_entries<E: Error>(
        read: impl FnOnce(&mut [Self::Entry]) -> Result<Found, E>,
    ) -> Result<Self, E>;

    fn write<S: Serializer>(&self, form: Form, to: S) -> Result<S::Ok, S::Error> {
        self.with_rows(|rows| Written { wanted: Self::WANTED, form, rows }.serialize(to))
    }

    /// A type overrides this if some keys of a map are its own.
    fn read<'de, D: Deserializer<'de>>(form: Form, from: D) -> Result<Self, D::Error> {
        Self::from_entries(|numbers| {
            Entries { wanted: Self::WANTED, form, numbers }.deserialize(from)
        })
    }
}

impl<T: Scalar, const R: usize, const C: usize, L: Layout> Table for Matrix<T, R, C, L> {
    type Entry = T;
    const WANTED: Wanted = Wanted::Matrix(Shape::new(R, C));

    fn with_rows<O>(&self, write: impl FnOnce(&[T]) -> O) -> O {
        write(self.to_rows().as_flattened())
    }

    fn from_entries<E: Error>(read: impl FnOnce(&mut [T]) -> Result<Found, E>) -> Result<Self, E> {
        let mut numbers = [[T::zero(); C]; R];
        Ok(read(numbers.as_flattened_mut())?.arrange(numbers.as_flattened()))
    }
}

impl<T: Scalar, const N: usize> Table for Vector<T, N> {
    type Entry = T;
    const WANTED: Wanted = Wanted::Vector(N);

    fn with_rows<O>(&self, write: impl FnOnce(&[T]) -> O) -> O {
        write(self.as_slice())
    }

    fn from_entries<E: Error>(read: impl FnOnce(&mut [T]) -> Result<Found, E>) -> Result<Self, E> {
        let mut vector = Self::zeros();
        read(vector.as_mut_slice())?;
        Ok(vector)
    }
}

/// Writes the rows, `[[1, 0, 5], [0, 1, 7]]`, in either layout.
impl<T: Scalar, const R: usize, const C: usize, L: Layout> Serialize for Matrix<T, R, C, L> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(Form::Rows, serializer)
    }
}

/// Reads rows, `{rows, cols, data}`, `{row_major: [..]}`, `{column_major: [..]}`,
/// `{diagonal: [..]}`, or a text such as `"1 2; 3 4"`. A flat list needs an attribute from
/// [`with`](crate::with), unless the matrix is one row or one column.
impl<'de, T: Scalar, const R: usize, const C: usize, L: Layout> Deserialize<'de>
    for Matrix<T, R, C, L>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(Form::Rows, deserializer)
    }
}

/// Writes `[1, 2, 3]`.
impl<T: Scalar, const N: usize> Serialize for Vector<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.write(Form::Rows, serializer)
    }
}

/// Reads `[1, 2, 3]`, `{x, y, z}`, or a matrix of one row or one column in any of its forms.
impl<'de, T: Scalar, const N: usize> Deserialize<'de> for Vector<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(Form::Rows, deserializer)
    }
}
