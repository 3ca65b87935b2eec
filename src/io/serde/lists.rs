//! Reads a list of numbers, or a list of such lists, into a slice.

use core::cell::Cell;
use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

use super::compact_fixed_point::read_steps;
use super::literal::{Literal, Sink};
use super::row_or_steps::{Pair, read_pair};
use super::scalar::{Value, from_float};
use crate::Scalar;
use crate::io::format::{Problem, Shape, StackString, number};
use crate::scalar::Number;

/// Returns the count of the numbers, and for nested lists their number and length.
///
/// The list is read to its end even when `numbers` is full, because toml would drop the rest
/// without an error.
pub(super) fn scan<'de, T: Scalar, A: SeqAccess<'de>>(
    list: A,
    numbers: &mut [T],
) -> Result<(usize, Option<Shape>), A::Error> {
    scan_deferring(list, numbers, None)
}

/// The text of an error that is reported later, or never.
pub(super) type Message = StackString<256>;

/// [`scan`]. Given a place for the first one's message, it goes on past words that are no numbers.
pub(super) fn scan_deferring<'de, T: Scalar, A: SeqAccess<'de>>(
    mut list: A,
    numbers: &mut [T],
    deferred: Option<&Cell<Option<Message>>>,
) -> Result<(usize, Option<Shape>), A::Error> {
    let (mut count, mut elements, mut first) = (0, 0, None);
    while let Some(length) = {
        let place = Place { row: None, index: elements + 1 };
        list.next_element_seed(Literal(Element { numbers, count: &mut count, place, deferred }))?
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

/// Where a number stands, counted from one. Messages give this themselves, because a value that
/// serde has buffered has lost its line number.
#[derive(Clone, Copy)]
struct Place {
    row: Option<usize>,
    index: usize,
}

/// Stores one element of a list. Its value is the length of a row, or `None` for a number.
struct Element<'a, T> {
    numbers: &'a mut [T],
    count: &'a mut usize,
    place: Place,
    deferred: Option<&'a Cell<Option<Message>>>,
}

impl<T: Scalar> Element<'_, T> {
    fn store<E: Error>(self, value: Result<T, Problem>) -> Result<Option<usize>, E> {
        let Place { row, index } = self.place;
        let value = value.map_err(|problem| match row {
            Some(row) => E::custom(format_args!("row {row}, entry {index}: {problem}")),
            None => E::custom(format_args!("entry {index}: {problem}")),
        });
        match (value, self.numbers.get_mut(*self.count), self.deferred) {
            (Ok(value), Some(place), _) => *place = value,
            (Ok(_), None, _) => {}
            (Err(error), _, Some(first)) => first.set(first.get().or(Some(Message::of(error)))),
            (Err(error), _, None) => return Err(error),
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
            return match read_steps::<T, A>(list).and_then(Number::to_scalar) {
                Some(value) => self.store(Ok(value)),
                None => {
                    Err(Error::custom("lists go three deep, where a matrix is rows of numbers"))
                }
            };
        }
        let pair = match read_pair(&mut list)? {
            Some(Pair::Steps(value)) => return self.store(Ok(value)),
            Some(Pair::Row(values)) => Some(values),
            None => None,
        };
        let Self { numbers, count, place, deferred } = self;
        let mut length = 0;
        loop {
            let place = Place { row: Some(place.index), index: length + 1 };
            let element = Element { numbers, count, place, deferred };
            let read = match pair {
                Some(values) => values.get(length).map(|&value| element.store(value)).transpose(),
                None => list.next_element_seed(Literal(element)),
            };
            match read? {
                Some(_) => length += 1,
                None => return Ok(Some(length)),
            }
        }
    }
}

/// A compact format's tuple of numbers, or with `lists` its tuple of such tuples.
pub(super) struct Tuples<'a, T> {
    pub(super) lists: Option<Shape>,
    pub(super) numbers: &'a mut [T],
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
