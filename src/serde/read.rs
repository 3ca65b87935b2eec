//! Reads the entries of a matrix from lists or from text.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::literal::{Literal, Sink};
use super::matrix_map::MatrixMap;
use super::record::read_map;
use super::scalar::{Value, from_float};
use crate::Scalar;
use crate::text::{self, Found, Order, Problem, Shape, Wanted, number};

pub(super) const QUATERNION_ADVICE: &str = "a bare list does not say where a quaternion's `w` is; \
    write `{x: .., y: .., z: .., w: ..}`, or give a `Quaternion` field \
    `#[serde(with = \"laymat::with::xyzw\")]` or `wxyz`";

/// How a field's attribute says that its matrix is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Rows, or when reading anything else that says its own order.
    Rows,
    Columns,
    Flat(Order),
}

impl Form {
    /// The order of the entries, and how many lists of what length hold them, if more than one.
    pub(super) fn lists(self, wanted: Wanted) -> (Order, Option<Shape>) {
        let shape = wanted.shapes()[0];
        match self {
            Self::Rows if matches!(wanted, Wanted::Vector(_)) => (Order::Rows, None),
            Self::Rows => (Order::Rows, Some(shape)),
            Self::Columns => (Order::Columns, Some(shape.transposed())),
            Self::Flat(order) => (order, None),
        }
    }
}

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
        let (count, lists) = scan(list, self.numbers)?;
        let found = match (self.form, lists) {
            (Form::Flat(_), Some(_)) => {
                return Err(Error::invalid_type(Unexpected::Other("nested lists"), &self));
            }
            (Form::Flat(order), None) => self.wanted.list(count, Some(order)),
            (_, None) => self.wanted.list(count, None),
            (Form::Rows, Some(shape)) => self.wanted.table(shape, Order::Rows),
            (Form::Columns, Some(shape)) => self.wanted.table(shape, Order::Columns),
        };
        found.map_err(|problem| self.refuse(problem))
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
        // A map says its own order, which might not be the attribute's.
        if self.form != Form::Rows {
            return Err(Error::invalid_type(Unexpected::Map, &self));
        }
        read_map(MatrixMap::new(self.wanted, self.numbers), map)
    }
}

impl<T> Entries<'_, T> {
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
            Problem::Count { found: 4, wanted: Wanted::Rotation } => E::custom(QUATERNION_ADVICE),
            Problem::Count { found: 3, wanted: Wanted::Rotation } => E::custom(format_args!(
                "{problem}; write rows or `{{x, y, z, w}}`, or load a rotation vector as a \
                 `Vector3` and give it to `Quaternion::from_rotation_vector`"
            )),
            _ => E::custom(problem),
        }
    }
}

/// Reads a list of numbers, or of lists of numbers, to its end: toml does not check that it was.
/// Gives how many numbers there are, and how many lists of what length, if they are nested.
pub(super) fn scan<'de, T: Scalar, A: SeqAccess<'de>>(
    mut list: A,
    numbers: &mut [T],
) -> Result<(usize, Option<Shape>), A::Error> {
    let (mut count, mut elements, mut first) = (0, 0, None);
    while let Some(length) = {
        let place = Place { row: None, index: elements + 1 };
        list.next_element_seed(Literal(Element { numbers, count: &mut count, place }))?
    } {
        elements += 1;
        match (*first.get_or_insert(length), length) {
            (None, None) => {}
            (Some(first), Some(length)) if first == length => {}
            (Some(first), Some(length)) => {
                return Err(Error::custom(Problem::Ragged { row: elements, length, first }));
            }
            _ => return Err(Error::custom("the list mixes numbers and rows")),
        }
    }
    Ok((count, first.flatten().map(|length| Shape::new(elements, length))))
}

/// Where a number stands, counted from one. A buffered value has no line to give.
#[derive(Clone, Copy)]
struct Place {
    row: Option<usize>,
    index: usize,
}

/// One element of a list: a number, or a row of them, whose length it gives.
struct Element<'a, T> {
    numbers: &'a mut [T],
    count: &'a mut usize,
    place: Place,
}

impl<T: Scalar> Element<'_, T> {
    fn store<E: Error>(self, value: Result<T, Problem>) -> Result<Option<usize>, E> {
        let Place { row, index } = self.place;
        let value = value.map_err(|problem| match row {
            Some(row) => E::custom(format_args!("row {row}, entry {index}: {problem}")),
            None => E::custom(format_args!("entry {index}: {problem}")),
        })?;
        if let Some(place) = self.numbers.get_mut(*self.count) {
            *place = value;
        }
        *self.count += 1;
        Ok(None)
    }
}

impl<T: Scalar> Sink for Element<'_, T> {
    type Value = Option<usize>;

    fn text<E: Error>(self, text: &str) -> Result<Option<usize>, E> {
        self.store(number::parse(text, '.'))
    }

    fn float<E: Error>(self, value: f64) -> Result<Option<usize>, E> {
        self.store(from_float(value))
    }

    fn list<'de, A: SeqAccess<'de>>(self, mut list: A) -> Result<Option<usize>, A::Error> {
        if self.place.row.is_some() {
            return Err(Error::custom("lists go three deep, where a matrix is rows of numbers"));
        }
        let Self { numbers, count, place } = self;
        let mut length = 0;
        loop {
            let place = Place { row: Some(place.index), index: length + 1 };
            match list.next_element_seed(Literal(Element { numbers, count, place }))? {
                Some(_) => length += 1,
                None => return Ok(Some(length)),
            }
        }
    }
}

/// A compact format's tuple of numbers, or with `lists` its tuple of such tuples.
struct Tuples<'a, T> {
    lists: Option<Shape>,
    numbers: &'a mut [T],
}

impl<T> Tuples<'_, T> {
    fn length(&self) -> usize {
        self.lists.map_or(self.numbers.len(), |lists| lists.rows)
    }
}

impl<'de, T: Scalar> DeserializeSeed<'de> for Tuples<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_tuple(self.length(), self)
    }
}

impl<'de, T: Scalar> Visitor<'de> for Tuples<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a tuple of {}", self.length())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<(), A::Error> {
        for index in 0..self.length() {
            let read = match self.lists {
                Some(Shape { columns, .. }) => {
                    let numbers = &mut self.numbers[index * columns..][..columns];
                    tuple.next_element_seed(Tuples { lists: None, numbers })?
                }
                None => tuple.next_element()?.map(|Value(value)| self.numbers[index] = value),
            };
            read.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        Ok(())
    }
}
