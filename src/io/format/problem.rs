//! What can be wrong with written numbers, in text or in a config file, and what to say about it.

use core::fmt;

use super::{Quote, Shape, Wanted};
use crate::scalar::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    /// A problem that no caller tells from others, in the words of the place that finds it.
    Plain(&'static str),
    /// The same, about a piece of the input, which is quoted before the words.
    About(Quote, &'static str),
    /// What has passed a limit, the limit, and its unit.
    Beyond(&'static str, usize, &'static str),

    NotNumber(Quote),
    OutOfRange(Quote, Kind),
    Unclosed(char),
    Unopened(char),
    /// The name of a format whose numbers are not the rows of the matrix.
    NotDense(&'static str),
    /// A header that names the components of a vector out of their order.
    Permuted(Quote),

    NoNumbers(Wanted),
    /// Rows are counted from one.
    Ragged {
        row: usize,
        length: usize,
        first: usize,
    },
    /// The shape that was found.
    Shape(Shape, Wanted),
    /// The length of the flat list that was found.
    Count(usize, Wanted),
    Unordered(usize),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Plain(words) => f.write_str(words),
            Self::About(text, words) => write!(f, "{text:?} {words}"),
            Self::Beyond(what, limit, unit) => write!(f, "{what} than {limit} {unit}"),
            Self::NotNumber(text) => write!(f, "{text:?} is not a number{}", advice(text.as_str())),
            Self::OutOfRange(text, kind) => {
                write!(f, "{text:?} does not fit {}", scalar_type(kind))
            }
            Self::Unclosed(bracket) => write!(f, "this `{bracket}` is never closed"),
            Self::Unopened(bracket) => write!(f, "this `{bracket}` matches no open bracket"),
            Self::NotDense(format) => {
                write!(f, "this text is in {format}; save the matrix as dense rows instead")
            }
            Self::Permuted(text) => write!(
                f,
                "the header {text:?} names the components in another order than x, y, z, w; \
                 reorder the numbers, or leave the header out to read them as they stand"
            ),
            Self::NoNumbers(wanted) => write!(f, "expected {wanted}, found no row of numbers"),
            Self::Ragged { row, length, first } => {
                write!(f, "ragged rows: row {row} has {}, but row 1 has {first}", numbers(length))
            }
            Self::Shape(found, wanted) => {
                write!(f, "expected {wanted}, found {found} (rows x columns)")?;
                let is_transpose = wanted.shapes().contains(&found.transposed());
                f.write_str(if is_transpose { ", which is its transpose" } else { "" })
            }
            Self::Count(found, wanted) => {
                write!(f, "expected {wanted}, found a flat list of {}", numbers(found))
            }
            Self::Unordered(count) => write!(
                f,
                "a flat list of {count} numbers does not say its order; write it as rows, as in \
                 `1 2; 3 4`, or read it with `parse_row_major` or `parse_column_major`"
            ),
        }
    }
}

/// What to do about something that often stands among numbers.
fn advice(text: &str) -> &'static str {
    match text {
        "..." => "; entries were left out in printing, so save the array with `numpy.savetxt`",
        "*" => "; MATLAB printed a common factor, so write the matrix with `mat2str`",
        "'" | ".'" | ".T" => "; write the matrix out in place of its transpose",
        _ if text.ends_with(':') || text.contains('=') => {
            "; pick one entry of several with `text::entry`"
        }
        _ if text.contains(',') => "; write a decimal point, and no thousands separator",
        _ => "",
    }
}

/// "1 number", "2 numbers".
fn numbers(count: usize) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{count} number{}", if count == 1 { "" } else { "s" }))
}

/// What a program calls a scalar.
pub(crate) fn scalar_type(kind: Kind) -> impl fmt::Display {
    fmt::from_fn(move |f| match kind {
        Kind::F32 => f.write_str("f32"),
        Kind::F64 => f.write_str("f64"),
        Kind::Integer { signed, bits } => write!(f, "{}{bits}", if signed { 'i' } else { 'u' }),
        Kind::Fixed { bits, fraction } => write!(f, "I{}F{fraction}", bits - fraction),
        Kind::Other => f.write_str("the scalar"),
    })
}
