//! A matrix or vector written as a map: `{rows, cols, data}`, `{row_major}`, `{x, y, z}`.

use core::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, SeqAccess, Unexpected, Visitor};

use super::lists::scan;
use super::record::{Keys, Record, required, unknown};
use super::scalar::Value;
use crate::format::{Found, Order, Quote, Shape, Wanted};
use crate::{Scalar, text};

/// A matrix has the first seven, and a vector as many more as it has named components.
const KEYS: Keys =
    &["row_major", "column_major", "diagonal", "rows", "cols", "data", "dt", "x", "y", "z", "w"];
pub(super) const COMPONENTS: Keys = KEYS.split_at(7).1;

pub(super) fn keys_of(wanted: Wanted) -> Keys {
    &KEYS[..KEYS.len() - COMPONENTS.len() + named_components(wanted)]
}

/// The first key of the form that a key belongs to.
fn form_of(key: &'static str) -> &'static str {
    match key {
        "cols" | "data" | "dt" => "rows",
        "y" | "z" | "w" => "x",
        "translation" => "rotation",
        _ => key,
    }
}

/// How many components a map may name in place of what is wanted.
pub(super) fn named_components(wanted: Wanted) -> usize {
    match wanted {
        Wanted::Vector(length @ ..=4) => length,
        Wanted::Rotation => 4,
        _ => 0,
    }
}

/// The length of the diagonal, if what is wanted is square.
pub(super) fn diagonal_length(wanted: Wanted) -> Option<usize> {
    let shape = wanted.shapes()[0];
    (shape.rows == shape.columns).then_some(shape.rows)
}

pub(super) struct MatrixMap<'a, T> {
    wanted: Wanted,
    numbers: &'a mut [T],
    first_key: Option<&'static str>,
    /// The first key that is none of ours. Other programs put such keys beside `data`.
    other_key: Option<Quote>,
    rows: Option<usize>,
    cols: Option<usize>,
    /// The length of the list, whichever key it came under.
    count: Option<usize>,
    components: [Option<()>; 4],
}

impl<'a, T: Scalar> MatrixMap<'a, T> {
    pub(super) fn new(wanted: Wanted, numbers: &'a mut [T]) -> Self {
        let (first_key, other_key, rows, cols, count) = Default::default();
        Self { wanted, numbers, first_key, other_key, rows, cols, count, components: [None; 4] }
    }

    /// Refuses a key of another form than the keys before it.
    pub(super) fn note<E: Error>(&mut self, key: &'static str) -> Result<(), E> {
        let first = *self.first_key.get_or_insert(key);
        if form_of(first) == form_of(key) {
            return Ok(());
        }
        Err(E::custom(format_args!("`{first}` and `{key}` are two forms in one map; keep one")))
    }

    /// The first key of the form that the map is in, once its other keys are known to be allowed.
    pub(super) fn form<E: Error>(&self, keys: Keys) -> Result<&'static str, E> {
        match (self.first_key.map(form_of), self.other_key) {
            (Some(form @ "rows"), _) | (Some(form), None) => Ok(form),
            (_, Some(other)) => Err(unknown("key", other, keys)),
            (None, None) => {
                Err(E::custom(format_args!("expected {}, found an empty map", self.wanted)))
            }
        }
    }

    fn finish_data<E: Error>(self) -> Result<Found, E> {
        let shape = Shape::new(required(self.rows, "rows")?, required(self.cols, "cols")?);
        let count = required(self.count, "data")?;
        if shape.count() != Some(count) {
            return Err(E::custom(format_args!(
                "`rows` and `cols` say {shape}, but the length of `data` is {count}"
            )));
        }
        self.wanted.table(shape, Order::Rows).map_err(E::custom)
    }

    fn finish_diagonal<E: Error>(self, count: usize) -> Result<Found, E> {
        if diagonal_length(self.wanted) == Some(count) {
            return Ok(Found { shape: Shape::new(count, count), order: Order::Diagonal });
        }
        Err(E::custom(format_args!(
            "expected {}, found the diagonal of a {count}x{count} matrix",
            self.wanted
        )))
    }
}

impl<T: Scalar> Record for MatrixMap<'_, T> {
    /// Named components come as one column, also where a rotation is wanted.
    type Value = Found;

    const TAG: Option<&'static str> = Some("opencv-matrix");

    fn keys(&self) -> Keys {
        keys_of(self.wanted)
    }

    fn skips(&mut self, key: Quote) -> bool {
        self.other_key.get_or_insert(key);
        true
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        self.note(key)?;
        if let Some(index) = COMPONENTS.iter().position(|&name| name == key) {
            self.numbers[index] = Value::deserialize(from)?.0;
            self.components[index] = Some(());
            return Ok(());
        }
        let (wanted, order) = match key {
            "rows" => return Value::deserialize(from).map(|rows| self.rows = Some(rows.0)),
            "cols" => return Value::deserialize(from).map(|cols| self.cols = Some(cols.0)),
            "dt" => return IgnoredAny::deserialize(from).map(drop),
            "diagonal" => (Wanted::Vector(self.wanted.shapes()[0].rows), Order::Rows),
            "column_major" => (self.wanted, Order::Columns),
            _ => (self.wanted, Order::Rows),
        };
        self.count =
            Some(from.deserialize_any(List { key, wanted, order, numbers: self.numbers })?);
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<Found, E> {
        let count = self.count.unwrap_or_default();
        match self.form(self.keys())? {
            "rows" => self.finish_data(),
            "diagonal" => self.finish_diagonal(count),
            "row_major" => self.wanted.list(count, Some(Order::Rows)).map_err(E::custom),
            "column_major" => self.wanted.list(count, Some(Order::Columns)).map_err(E::custom),
            _ => {
                let length = named_components(self.wanted);
                for index in 0..length {
                    required(self.components[index], COMPONENTS[index])?;
                }
                Ok(Found { shape: Shape::new(length, 1), order: Order::Rows })
            }
        }
    }
}

/// The flat list under a key, or the string that an environment variable makes of it. Gives its
/// length.
struct List<'a, T> {
    key: &'static str,
    wanted: Wanted,
    order: Order,
    numbers: &'a mut [T],
}

impl<'de, T: Scalar> Visitor<'de> for List<'_, T> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a flat list of numbers under `{}`", self.key)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<usize, A::Error> {
        match scan(list, self.numbers)? {
            (count, None) => Ok(count),
            _ => Err(Error::invalid_type(Unexpected::Other("nested lists"), &self)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<usize, E> {
        match text::read(text, self.wanted, Some(self.order), self.numbers) {
            Ok(Found { shape, .. }) => Ok(shape.rows * shape.columns),
            Err(error) => Err(E::custom(format_args!("in `{}`, {error}", self.key))),
        }
    }
}
