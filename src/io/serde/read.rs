//! Reads the entries of a matrix from lists, a map or a text, whichever the file has.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::lists::{Tuples, scan};
use super::literal::visit_wrapped;
use super::matrix_map::MatrixMap;
use super::record::read_map;
use crate::io::format::{Form, Found, Order, Problem, Shape, Wanted};
use crate::{Scalar, text};

/// Reads a matrix into `numbers`, which has room for the largest shape that is wanted.
pub(super) struct Entries<'a, T> {
    pub(super) wanted: Wanted,
    pub(super) form: Form,
    pub(super) numbers: &'a mut [T],
}

impl<'de, T: Scalar> DeserializeSeed<'de> for Entries<'_, T> {
    type Value = Found;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Found, D::Error> {
        if from.is_human_readable() {
            return from.deserialize_any(self);
        }
        let (order, lists) = self.form.lists(self.wanted);
        Tuples { lists, numbers: self.numbers }.deserialize(from)?;
        Ok(Found { shape: self.wanted.shapes()[0], order })
    }
}

impl<'de, T: Scalar> Visitor<'de> for Entries<'_, T> {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match self.form {
            Form::Rows => "",
            Form::Columns => " as a list of columns",
            Form::Flat(_) => " as a flat list",
        };
        write!(f, "{}{how}", self.wanted)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Found, A::Error> {
        let (count, lists) = scan(list, self.numbers, None)?;
        self.judge_lists(count, lists)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Found, E> {
        let order = match self.form {
            Form::Rows => None,
            Form::Flat(order) => Some(order),
            // Text shows rows, and the attribute says columns.
            Form::Columns => return Err(E::invalid_type(Unexpected::Other("a string"), &self)),
        };
        text::read(text, self.wanted, order, self.numbers).map_err(|error| match error.problem {
            Problem::Unordered(_) => self.refuse(error.problem),
            _ => E::custom(format_args!("in the string, {error}")),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Found, A::Error> {
        // A map says its own order, which might not be the attribute's. An XML element only looks
        // like a map.
        if self.form != Form::Rows {
            return visit_wrapped(map, self);
        }
        read_map(MatrixMap::new(self.wanted, self.numbers), map)
    }
}

impl<T: Scalar> Entries<'_, T> {
    /// Checks what [`scan`] found against the form and the wanted shape.
    pub(super) fn judge_lists<E: Error>(
        &self,
        count: usize,
        lists: Option<Shape>,
    ) -> Result<Found, E> {
        let found = match (self.form, lists) {
            (Form::Flat(_), Some(_)) => {
                return Err(Error::invalid_type(Unexpected::Other("nested lists"), self));
            }
            (Form::Flat(order), None) => self.wanted.list(count, Some(order)),
            (_, None) => self.wanted.list(count, None),
            (Form::Rows, Some(shape)) => self.wanted.table(shape, Order::Rows),
            (Form::Columns, Some(shape)) => self.wanted.table(shape, Order::Columns),
        };
        found.map_err(|problem| self.refuse(problem))
    }

    /// The error for a problem, with the advice that suits a config file.
    fn refuse<E: Error>(&self, problem: Problem) -> E {
        match problem {
            Problem::Unordered(count) if self.form == Form::Columns => E::custom(format_args!(
                "expected {} as a list of columns, found a flat list of {count} numbers",
                self.wanted
            )),
            Problem::Unordered(count) => E::custom(format_args!(
                "a flat list of {count} numbers does not say its order; write rows, \
                 `[[..], [..]]`, or `{{row_major: [..]}}` or `{{column_major: [..]}}`, or give the \
                 field `#[serde(with = \"laymat::with::flat_row_major\")]` or `flat_column_major`"
            )),
            Problem::Count(4, Wanted::Rotation) => E::custom(
                "a bare list does not say where a quaternion's `w` is; write `{x: .., y: .., z: .., \
                 w: ..}`, or give the pose's field `#[serde(with = \"laymat::with::pose_xyzw\")]` \
                 or `pose_wxyz`",
            ),
            Problem::Count(1 | 3, Wanted::Rotation) => E::custom(format_args!(
                "{problem}; write rows, `{{x, y, z, w}}` or `{{axis, degrees}}`, or load a rotation \
                 vector as a `Vector3` and give it to `Quaternion::from_rotation_vector`"
            )),
            Problem::Count(count, Wanted::Matrix(shape))
                if shape == Shape::new(count, count) && self.form == Form::Rows =>
            {
                E::custom(format_args!("{problem}; for a diagonal, write `{{diagonal: [..]}}`"))
            }
            _ => E::custom(problem),
        }
    }
}
