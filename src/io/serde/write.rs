//! Writes the entries of a matrix as lists.

use core::fmt;

use serde::ser::{Error, Serialize, SerializeSeq, SerializeTuple, Serializer};

use super::known_deserializers::has_no_lists;
use super::record::write_struct;
use super::scalar::Value;
use crate::Scalar;
use crate::io::format::number::{from_float, has_fractions};
use crate::io::format::{Form, Order, Shape, Wanted};
use crate::scalar::{Kind, Number};
use crate::text::write_list;

/// A matrix to write, whose `rows` hold one row after another.
pub(super) struct Written<'a, T> {
    pub(super) wanted: Wanted,
    pub(super) form: Form,
    pub(super) rows: &'a [T],
}

impl<T: Scalar> Written<'_, T> {
    /// As OpenCV's `{rows, cols, dt, data}`.
    pub(super) fn write_opencv<S: Serializer>(self, to: S) -> Result<S::Ok, S::Error> {
        if !to.is_human_readable() {
            return self.serialize(to);
        }
        let Shape { rows, columns } = self.wanted.shapes()[0];
        let dt = match Kind::of::<T>() {
            Kind::F32 => "f",
            Kind::Integer { signed: false, bits: 8 } => "u",
            Kind::Integer { signed: true, bits: 8 } => "c",
            Kind::Integer { signed: false, bits: 16 } => "w",
            Kind::Integer { signed: true, bits: 16 } => "s",
            Kind::Integer { signed: true, bits: 32 } => "i",
            _ => "d",
        };
        let data = List(self.rows.len(), |index: usize| OpenCvEntry(self.rows[index]));
        write_struct!(to, "Mat" { rows: rows, cols: columns, dt: dt, data: data })
    }
}

/// An entry of OpenCV's `data`. OpenCV 4 reads an integer token as an `i32` even under `dt: d`, so
/// a larger whole number is written as a float, as long as that loses no digit.
struct OpenCvEntry<T>(T);

impl<T: Scalar> Serialize for OpenCvEntry<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let number = Number::of(self.0);
        let is_too_large = !has_fractions::<T>() && number.to_steps::<i32>(0).is_none();
        if is_too_large && from_float(number.to_f64()) == Ok(self.0) {
            to.serialize_f64(number.to_f64())
        } else {
            Value(self.0).serialize(to)
        }
    }
}

impl<T: Scalar> Serialize for Written<'_, T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Shape { rows, columns } = self.wanted.shapes()[0];
        let (order, lists) = self.form.lists(self.wanted);
        let entry = |index: usize| match order {
            Order::Columns => Value(self.rows[index % rows * columns + index / rows]),
            _ => Value(self.rows[index]),
        };
        match lists {
            // A text shows rows, so the reader would refuse it.
            Some(_) if order == Order::Columns && has_no_lists::<S::Error>() => {
                Err(Error::custom("this format has no lists of columns; use `flat_column_major`"))
            }
            Some(Shape { rows: lists, columns: length }) => {
                List(lists, |list| List(length, move |index| entry(list * length + index)))
                    .serialize(to)
            }
            None => List(self.rows.len(), entry).serialize(to),
        }
    }
}

/// A length, and the element at each index. In a compact format it is a tuple, which has no
/// length in the file; in RON a tuple would have round brackets. In a format that has no lists it
/// is a text, such as `[[1 2] [3 4]]`.
struct List<F>(usize, F);

impl<V: Serialize, F: Fn(usize) -> V> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut elements = (0..self.0).map(&self.1);
        if has_no_lists::<S::Error>() {
            to.collect_str(&fmt::from_fn(|f| {
                write_list(f, self.0, " ", |i, f| self.1(i).serialize(f))
            }))
        } else if to.is_human_readable() {
            let mut list = to.serialize_seq(Some(self.0))?;
            elements.try_for_each(|element| list.serialize_element(&element))?;
            list.end()
        } else {
            let mut tuple = to.serialize_tuple(self.0)?;
            elements.try_for_each(|element| tuple.serialize_element(&element))?;
            tuple.end()
        }
    }
}
