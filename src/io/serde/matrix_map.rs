//! A matrix or vector written as a map: `{rows, cols, data}`, `{row_major}`, `{x, y, z}`.

use core::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Unexpected, Visitor};

use super::beside_data::OtherKeys;
use super::lists::scan;
use super::literal::{Literal, WRAPPERS, one_literal, visit_wrapped};
use super::record::{Key, Keys, Record, required, two_forms, unknown};
use super::scalar::Value;
use crate::io::format::{Found, Message, Order, Quote, Shape, Wanted};
use crate::{Scalar, text};

/// The keys of the map. A matrix may have the first seven; a vector also one for each component.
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
        _ => key,
    }
}

/// How many components a map may name in place of what is wanted.
pub(super) fn named_components(wanted: Wanted) -> usize {
    match wanted {
        Wanted::Vector(length @ ..=4) => length,
        Wanted::Scale => 3,
        Wanted::Rotation => 4,
        _ => 0,
    }
}

/// The length of the diagonal, if what is wanted is square.
pub(super) fn diagonal_length(wanted: Wanted) -> Option<usize> {
    let shape = wanted.shapes()[0];
    (shape.rows == shape.columns).then_some(shape.rows)
}

/// Reads a map into `numbers`, which has room for the largest shape that is wanted.
pub(super) struct MatrixMap<'a, T> {
    pub(super) wanted: Wanted,
    pub(super) numbers: &'a mut [T],
    pub(super) outline: Outline,
}

/// What has been read of a map, apart from its numbers. It is not generic, so it is compiled once.
#[derive(Default)]
pub(super) struct Outline {
    /// The first key that was among [`KEYS`]. It decides which form the map is in.
    pub(super) first_key: Option<&'static str>,
    /// The first key that was not among them. Only `{rows, cols, data}` may have such keys.
    unknown_key: Option<Quote>,
    other_keys: OtherKeys,
    rows: Option<usize>,
    cols: Option<usize>,
    /// The list under `data`, `row_major`, `column_major` or `diagonal`.
    list: Option<ListOutline>,
    /// What the map held, if it only wraps a text, as an XML element does.
    text: Option<Found>,
    /// Which of `x`, `y`, `z` and `w` have been read.
    components: [Option<()>; 4],
}

impl Outline {
    /// Refuses a key of another form than the keys before it.
    fn note<E: Error>(&mut self, key: &'static str) -> Result<(), E> {
        let first = *self.first_key.get_or_insert(key);
        if form_of(first) == form_of(key) { Ok(()) } else { Err(two_forms(first, key)) }
    }

    /// Whether the map is in the form `{rows, cols, data}`.
    pub(super) fn has_data_form(&self) -> bool {
        self.first_key.map(form_of) == Some("rows")
    }

    /// Refuses an unknown key with this error, unless the form allows it.
    pub(super) fn refuse_unknown_key<E>(&self, error: impl FnOnce(Quote) -> E) -> Result<(), E> {
        self.unknown_key.filter(|_| !self.has_data_form()).map(error).map_or(Ok(()), Err)
    }

    /// Refuses any key of a matrix, in a map that has this key of another form.
    pub(super) fn refuse_matrix_beside<E: Error>(&self, key: &str) -> Result<(), E> {
        self.first_key.map_or(Ok(()), |first| Err(two_forms(key, first)))
    }

    /// How the numbers make a matrix. Named components come as one column, also where a rotation
    /// is wanted.
    pub(super) fn finish<E: Error>(&self, wanted: Wanted) -> Result<Found, E> {
        self.refuse_unknown_key(|key| unknown::<E>("key", key, keys_of(wanted)))?;
        let count = self.list.map_or(0, |list| list.count);
        let as_list = |order| wanted.list(count, Some(order)).map_err(E::custom);
        match self.first_key.map(form_of) {
            None => Err(E::custom(format_args!("expected {wanted}, found an empty map"))),
            Some("$text") => required(self.text, "$text"),
            Some("rows") => self.finish_data(wanted),
            Some("diagonal") if diagonal_length(wanted) == Some(count) => {
                Ok(Found { shape: Shape::new(count, count), order: Order::Diagonal })
            }
            Some("diagonal") => Err(E::custom(format_args!(
                "expected {wanted}, found the diagonal of a {count}x{count} matrix"
            ))),
            Some("row_major") => as_list(Order::Rows),
            Some("column_major") => as_list(Order::Columns),
            Some(_) => {
                let length = named_components(wanted);
                for index in 0..length {
                    required(self.components[index], COMPONENTS[index])?;
                }
                Ok(Found { shape: Shape::new(length, 1), order: Order::Rows })
            }
        }
    }

    fn finish_data<E: Error>(&self, wanted: Wanted) -> Result<Found, E> {
        self.other_keys.check()?;
        let (stated, says) = self.stated_shape(wanted)?;
        let ListOutline { count, nested, shows_rows } = required(self.list, "data")?;
        let shape = self.with_channels(wanted, stated, count);
        if shape.count() != Some(count) {
            return Err(E::custom(format_args!(
                "{says} {shape}, but the length of `data` is {count}"
            )));
        }
        if let Some(nested) = nested.filter(|&nested| nested != shape) {
            return Err(E::custom(format_args!("{says} {shape}, but `data` is {nested}")));
        }
        let order = self.other_keys.order(shape)?;
        if order == Order::Columns && (shows_rows || shape != stated) {
            return Err(E::custom(
                "the order is column-major, but `data` is nested or has channels, so its lists \
                 could be rows or columns; write `data` as one flat list, or remove the order",
            ));
        }
        wanted.table(shape, Order::Rows).map_err(E::custom)?;
        Ok(Found { shape, order })
    }

    /// The shape from `rows` and `cols`, or else from `sizes`, and words that name those keys.
    fn stated_shape<E: Error>(&self, wanted: Wanted) -> Result<(Shape, &'static str), E> {
        if (self.rows, self.cols) == (None, None)
            && let Some((shape, is_one_dimension)) = self.other_keys.sizes()?
        {
            let is_row = is_one_dimension && wanted.accepts(shape.transposed());
            let is_row = is_row && self.other_keys.channels.is_none_or(|channels| channels == 1);
            return Ok((if is_row { shape.transposed() } else { shape }, "`sizes` says"));
        }
        let shape = Shape::new(required(self.rows, "rows")?, required(self.cols, "cols")?);
        Ok((shape, "`rows` and `cols` say"))
    }

    /// The shape once OpenCV's channels are columns. OpenCV saves a list of points as one column
    /// or as one row, and either can be read with a point in each row.
    fn with_channels(&self, wanted: Wanted, stated: Shape, count: usize) -> Shape {
        let channels = self.other_keys.channels.filter(|_| stated.count() != Some(count));
        let Some(channels) = channels else { return stated };
        let points = Shape::new(stated.columns, channels);
        if stated.rows == 1 && wanted.accepts(points) {
            points
        } else {
            Shape::new(stated.rows, stated.columns.saturating_mul(channels))
        }
    }
}

impl<'a, T> MatrixMap<'a, T> {
    pub(super) fn new(wanted: Wanted, numbers: &'a mut [T]) -> Self {
        Self { wanted, numbers, outline: Outline::default() }
    }
}

impl<T: Scalar> Record for MatrixMap<'_, T> {
    type Value = Found;

    fn keys(&self) -> Keys {
        keys_of(self.wanted)
    }

    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, from: D) -> Result<(), D::Error> {
        if !WRAPPERS.contains(&key.as_str()) {
            self.outline.unknown_key.get_or_insert(key);
            return self.outline.other_keys.read(key, from);
        }
        let (wanted, Self { numbers, outline, .. }) = (self.wanted, self);
        outline.note("$text")?;
        let read = one_literal::<T, _, _>(|literal| match literal {
            Literal::Text(text) => text::read(text, wanted, None, numbers)
                .map_err(|error| Message::of(format_args!("in the element's text, {error}"))),
            _ => Err(Message::of(format_args!("expected {wanted} as text"))),
        });
        let found = read.deserialize(from)?;
        outline.text.replace(found).map_or(Ok(()), |_| Err(Error::duplicate_field("$text")))
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        let (wanted, Self { numbers, outline, .. }) = (self.wanted, self);
        outline.note(key)?;
        match key {
            "rows" => outline.rows = Some(Value::deserialize(from)?.0),
            "cols" => outline.cols = Some(Value::deserialize(from)?.0),
            "x" | "y" | "z" | "w" => {
                let index = Key(COMPONENTS).find(key).unwrap_or_default();
                numbers[index] = Value::deserialize(from)?.0;
                outline.components[index] = Some(());
            }
            "dt" => outline.other_keys.read(Quote::of(key), from)?,
            _ => {
                outline.list = Some(from.deserialize_any(ListUnderKey { key, wanted, numbers })?)
            }
        }
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<Found, E> {
        self.outline.finish(self.wanted)
    }
}

/// The size and nesting of the list under a key.
#[derive(Clone, Copy)]
struct ListOutline {
    count: usize,
    /// The number and length of its lists, if it was nested.
    nested: Option<Shape>,
    /// Whether it was nested, or a text with rows.
    shows_rows: bool,
}

/// Reads the list under a key, or the string that an environment variable or XML makes of it.
struct ListUnderKey<'a, T> {
    key: &'static str,
    wanted: Wanted,
    numbers: &'a mut [T],
}

impl<'de, T: Scalar> Visitor<'de> for ListUnderKey<'_, T> {
    type Value = ListOutline;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a flat list of numbers under `{}`", self.key)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<ListOutline, A::Error> {
        let (count, nested) = scan(list, self.numbers, None)?;
        if nested.is_some() && self.key != "data" {
            return Err(Error::invalid_type(Unexpected::Other("nested lists"), &self));
        }
        Ok(ListOutline { count, nested, shows_rows: nested.is_some() })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<ListOutline, E> {
        let diagonal = Wanted::Vector(self.wanted.shapes()[0].rows);
        let wanted = if self.key == "diagonal" { diagonal } else { self.wanted };
        let order = if self.key == "column_major" { Order::Columns } else { Order::Rows };
        let Found { shape, .. } = text::read(text, wanted, Some(order), self.numbers)
            .map_err(|error| E::custom(format_args!("in `{}`, {error}", self.key)))?;
        let shows_rows = text.contains(';') || text.matches(['[', '(', '{']).nth(1).is_some();
        Ok(ListOutline { count: shape.rows * shape.columns, nested: None, shows_rows })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ListOutline, A::Error> {
        visit_wrapped(map, self)
    }
}
