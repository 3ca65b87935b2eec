//! What can be wrong with written numbers, in text or in a config file, and what to say about it.

use core::fmt;

use super::{DEEPEST_BRACKETS, LONGEST_NUMBER, LONGEST_TEXT, Order, Quote, Shape, Wanted};
use crate::scalar::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    TextTooLong,
    NumberTooLong,
    TooDeep,

    NotNumber(Quote),
    Null,
    /// A truth value, bytes or a bare name, where a number is wanted.
    OtherType,
    NotWhole(Quote),
    OutOfRange(Quote, Kind),
    /// A whole number that a format has already rounded to an `f64`.
    Rounded(Quote),
    MixedMarks(Quote),
    AmbiguousComma(Quote),
    /// A list of any length, whose commas could be decimal or separate its numbers.
    AmbiguousCommas,

    Unclosed(char),
    Unopened(char),
    Nesting,
    EmptyCell,
    MissingSemicolon,

    /// A line above the numbers that multiplies them, or is otherwise part of a formula.
    Factor(Quote),
    /// The name of a format whose numbers are not the rows of the matrix.
    NotDense(&'static str),
    /// Words that name this order, where the numbers were read in the other.
    OtherOrder(Quote, Order),
    /// A header that names the components of a vector out of their order.
    Permuted(Quote),

    NoNumbers(Wanted),
    /// Rows are counted from one.
    Ragged {
        row: usize,
        length: usize,
        first: usize,
    },
    Shape {
        found: Shape,
        wanted: Wanted,
    },
    Count {
        found: usize,
        wanted: Wanted,
    },
    Unordered(usize),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TextTooLong => write!(f, "the text is longer than {} MiB", LONGEST_TEXT >> 20),
            Self::NumberTooLong => write!(f, "a number is longer than {LONGEST_NUMBER} characters"),
            Self::TooDeep => write!(f, "brackets go more than {DEEPEST_BRACKETS} deep"),
            Self::NotNumber(text) => write!(f, "{text:?} is not a number{}", advice(text.as_str())),
            Self::Null => f.write_str(
                "null is not a number; where JSON has lost a NaN or an infinity, write \"NaN\" or \"inf\"",
            ),
            Self::OtherType => f.write_str("expected a number, found another kind of value"),
            Self::NotWhole(text) => {
                write!(f, "{text:?} does not fit the scalar, which holds whole numbers only")
            }
            Self::OutOfRange(text, kind) => write!(f, "{text:?} does not fit {}", scalar_type(kind)),
            Self::Rounded(text) => {
                write!(f, "{text:?} may have lost digits as a float; write it as a string")
            }
            Self::MixedMarks(text) => write!(
                f,
                "{text:?} has a comma where other numbers have a point; use one decimal mark, and \
                 no thousands separator"
            ),
            Self::AmbiguousComma(text) => write!(
                f,
                "{text:?} may have a decimal comma or a thousands separator; write it with a \
                 decimal point, or with neither"
            ),
            Self::AmbiguousCommas => f.write_str(
                "the commas may be decimal or separate the numbers; write decimal points, or a \
                 space after each comma",
            ),
            Self::Unclosed(bracket) => write!(f, "this `{bracket}` is never closed"),
            Self::Unopened(bracket) => write!(f, "this `{bracket}` matches no open bracket"),
            Self::Nesting => f.write_str(
                "the brackets do not make one table of rows; write `[[1, 2], [3, 4]]` or \
                 `[1 2; 3 4]`",
            ),
            Self::EmptyCell => f.write_str("a number is missing here; write 0 if that is meant"),
            Self::MissingSemicolon => f.write_str(
                "semicolons separate the other cells, but a space comes before this one; write \
                 numbers with no thousands separator",
            ),
            Self::Factor(text) => write!(
                f,
                "{text:?} is a factor or an operation on the numbers that follow; write out the \
                 result, with `mat2str` if MATLAB printed a common factor, or start the line with \
                 # if it is a title"
            ),
            Self::NotDense(format) => {
                write!(f, "this text is in {format}; save the matrix as dense rows instead")
            }
            Self::OtherOrder(text, order) => {
                let (name, read) =
                    if order == Order::Columns { ("column", "rows") } else { ("row", "columns") };
                write!(
                    f,
                    "{text:?} names {name}-major order, but the numbers would be read as {read}; \
                     read them with `parse_{name}_major`, or remove those words"
                )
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
            Self::Shape { found, wanted } => {
                write!(f, "expected {wanted}, found {found} (rows x columns)")?;
                let is_transpose = wanted.shapes().contains(&found.transposed());
                f.write_str(if is_transpose { ", which is its transpose" } else { "" })
            }
            Self::Count { found, wanted } => {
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
