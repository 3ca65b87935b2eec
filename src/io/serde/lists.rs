//! Reads a list of numbers, or a list of such lists, into a slice.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

use super::buffered_fixed_point::{Pair, read_pair, read_steps};
use super::literal::{AnyValue, Literal, Sink};
use super::record::expect_end;
use super::scalar::Value;
use crate::Scalar;
use crate::io::format::{Message, Problem, Shape};
use crate::scalar::Number;

/// Returns the count of the numbers, and for nested lists their number and length.
///
/// The list is read to its end even when `numbers` is full, because toml would drop the rest
/// without an error. Given a place for the first one's message, it also goes on past entries that
/// are no numbers.
pub(super) fn scan<'de, T: Scalar, A: SeqAccess<'de>>(
    mut list: A,
    numbers: &mut [T],
    deferred: Option<&mut Option<Message>>,
) -> Result<(usize, Option<Shape>), A::Error> {
    let mut scan = Scan { numbers, count: 0, elements: 0, in_row: None, deferred };
    let mut first = None;
    while let Some(length) = list.next_element_seed(AnyValue(&mut scan))? {
        scan.elements += 1;
        match (*first.get_or_insert(length), length) {
            (None, None) => {}
            (Some(first), Some(length)) if first == length => {}
            (Some(first), Some(length)) => {
                return Err(Error::custom(Problem::Ragged { row: scan.elements, length, first }));
            }
            _ => return Err(Error::custom("the list mixes numbers and rows")),
        }
    }
    Ok((scan.count, first.flatten().map(|length| Shape::new(scan.elements, length))))
}

/// The state of one pass over a list.
struct Scan<'a, T> {
    numbers: &'a mut [T],
    count: usize,
    /// The elements of the outer list that have been read.
    elements: usize,
    /// Within a row, the count of the numbers before it.
    in_row: Option<usize>,
    deferred: Option<&'a mut Option<Message>>,
}

impl<T: Scalar> Scan<'_, T> {
    /// Stores the next number. An error says where it stands, because a value that serde has
    /// buffered has lost its line number.
    fn store<E: Error>(&mut self, number: Result<T, Problem>) -> Result<Option<usize>, E> {
        let (index, element) = (self.count, self.elements + 1);
        self.count += 1;
        let number = number.map_err(|problem| match self.in_row.map(|start| index - start + 1) {
            Some(entry) => E::custom(format_args!("row {element}, entry {entry}: {problem}")),
            None => E::custom(format_args!("entry {element}: {problem}")),
        });
        match (number, self.numbers.get_mut(index), &mut self.deferred) {
            (Ok(number), Some(place), _) => *place = number,
            (Ok(_), None, _) => {}
            (Err(error), _, Some(first)) => _ = first.get_or_insert(Message::of(error)),
            (Err(error), _, None) => return Err(error),
        }
        Ok(None)
    }
}

/// Takes one element of a list. Its value is the length of a row, or `None` for a number.
impl<T: Scalar> Sink for &mut Scan<'_, T> {
    type Value = Option<usize>;

    fn literal<E: Error>(self, literal: Literal<'_>) -> Result<Option<usize>, E> {
        self.store(literal.to_scalar())
    }

    fn list<'de, A: SeqAccess<'de>>(self, mut list: A) -> Result<Option<usize>, A::Error> {
        if self.in_row.is_some() {
            let too_deep = "lists go three deep, where a matrix is rows of numbers";
            let number = read_steps::<T, A>(list).and_then(Number::to_scalar);
            return self.store(Ok(number.ok_or_else(|| Error::custom(too_deep))?));
        }
        let pair = read_pair(&mut list)?;
        if let Some(Pair::Steps(number)) = pair {
            return self.store(Ok(number));
        }
        self.in_row = Some(self.count);
        match pair {
            Some(Pair::Row([first, second])) => _ = (self.store(first)?, self.store(second)?),
            _ => while list.next_element_seed(AnyValue(&mut *self))?.is_some() {},
        }
        Ok(self.in_row.take().map(|start| self.count - start))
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
        expect_end(tuple, &self)
    }
}
