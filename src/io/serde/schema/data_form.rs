//! The schema of `{rows, cols, data}` and its variants.
//!
//! Of the keys that may stand beside `data`, it checks those in their usual spellings.

use schemars::{Schema, json_schema};

use super::alloc::format;
use super::alloc::string::String;
use super::alloc::vec::Vec;
use super::{all, any_of, list, object, text};
use crate::io::format::order_words::{PREFIXES, SUFFIXES, stems};
use crate::io::format::{Order, Shape, Wanted};
use crate::io::serde::matrix_map::keys_of;

/// A matrix of this shape. It may have other keys, but none of another form.
pub(super) fn schema(shape: Shape, wanted: Wanted, number: &Schema) -> Schema {
    let parts: &[&str] = if wanted == Wanted::Pose { &["rotation", "translation"] } else { &[] };
    let (never, anything) = (Schema::from(false), Schema::from(true));
    let mut side_keys = all(&[keys_of(wanted), parts].concat(), &never);
    side_keys.retain(|(key, _)| !["rows", "cols", "data", "dt"].contains(key));
    let no_factor = json_schema!({ "minimum": 0, "maximum": 1, "multipleOf": 1 });
    side_keys.push(("scale", &no_factor));
    let not_true = json_schema!({ "not": { "enum": [true, 1, "true"] } });
    side_keys.push(("transposed", if shape.is_line() { &anything } else { &not_true }));

    let any_order = order_keys(&[Order::Rows, Order::Columns], &anything);
    let by_rows =
        if shape.is_line() { anything.clone() } else { order_keys(&[Order::Rows], &not_true) };
    let flat = any_of([list(shape.rows * shape.columns, number), text()]);
    let nested = open_object(&[("data", &list(shape.rows, &list(shape.columns, number)))], &[]);
    let data = any_of([open_object(&[("data", &flat)], &[]), all_of([nested, by_rows.clone()])]);
    all_of([open_object(&[], &side_keys), any_order, data, statements(shape, &by_rows)])
}

/// The ways to state a shape: as it is, or with some of the columns as OpenCV's channels.
fn statements(shape: Shape, by_rows: &Schema) -> Schema {
    let Shape { rows, columns } = shape;
    let with_channels = |stated: Schema, channels: usize| {
        let dt = json_schema!({ "type": "string", "pattern": format!("^{channels}[a-zA-Z]$") });
        all_of([stated, open_object(&[("dt", &dt)], &[]), by_rows.clone()])
    };
    let mut ways = Vec::from([two_dimensions(rows, columns)]);
    if shape.is_line() {
        ways.push(sizes(&[rows * columns]));
    }
    for channels in (2..=columns).filter(|channels| columns % channels == 0) {
        ways.push(with_channels(two_dimensions(rows, columns / channels), channels));
    }
    if columns > 1 {
        ways.push(with_channels(any_of([two_dimensions(1, rows), sizes(&[rows])]), columns));
    }
    any_of(ways)
}

fn two_dimensions(rows: usize, columns: usize) -> Schema {
    let size = |size: usize| json_schema!({ "enum": [size, format!("{size}")] });
    let named = open_object(&[("rows", &size(rows)), ("cols", &size(columns))], &[]);
    any_of([named, sizes(&[rows, columns])])
}

fn sizes(dimensions: &[usize]) -> Schema {
    let sizes = any_of([json_schema!({ "const": dimensions }), text()]);
    open_object(&[("sizes", &sizes)], &all(&["rows", "cols"], &false.into()))
}

/// Lets a string under the keys for an order name only one of `orders`.
fn order_keys(orders: &[Order], fortran_order: &Schema) -> Schema {
    let stems: Vec<_> = orders.iter().flat_map(|&order| stems(order)).copied().collect();
    let [prefix, stem, suffix] = [PREFIXES, &stems, SUFFIXES].map(in_any_case);
    let name = json_schema!({ "pattern": format!("^[-_ :]*({prefix})?({stem})({suffix})?$") });
    let mut keys = all(&["order", "layout", "storage_order"], &name);
    keys.push(("fortran_order", fortran_order));
    open_object(&[], &keys)
}

/// A pattern for any of these words, in either case and with separators between the letters.
pub(super) fn in_any_case(words: &[&str]) -> String {
    let letter = |c: char| format!("[{c}{}][-_ :]*", c.to_ascii_uppercase());
    let spelled: Vec<String> =
        words.iter().map(|word| word.chars().map(letter).collect()).collect();
    spelled.join("|")
}

/// A map with all of the `required` keys, any of the `optional` ones, and any others.
pub(super) fn open_object(required: &[(&str, &Schema)], optional: &[(&str, &Schema)]) -> Schema {
    let mut map = object(required, optional);
    map.remove("additionalProperties");
    map
}

pub(super) fn all_of<const N: usize>(parts: [Schema; N]) -> Schema {
    json_schema!({ "allOf": parts.as_slice() })
}
