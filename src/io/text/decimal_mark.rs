//! Tells a decimal comma from a thousands separator, or says that it cannot be told.

use super::error::Fault;
use crate::io::format::decimal::{is_digits, split_sign};
use crate::io::format::{Problem, Quote};

pub(super) const AMBIGUOUS_COMMA: &str = "may have a decimal comma or a thousands separator; write \
    it with a decimal point, or with neither";
const MIXED: &str = "has a comma where other numbers have a point; use one decimal mark, and no thousands separator";

/// The decimal marks seen so far. A cell can hold a comma if it is quoted, or if the text is read
/// as a spreadsheet with decimal commas.
#[derive(Default)]
pub(super) struct DecimalMarks {
    has_point: bool,
    first_comma: Option<(usize, Quote)>,
    /// Whether some comma cannot be a thousands separator.
    has_decimal_comma: bool,
}

impl DecimalMarks {
    /// Records the marks in a cell, and returns the decimal mark to read it with.
    pub(super) fn note(&mut self, at: usize, cell: &str) -> char {
        self.has_point |= cell.contains('.');
        let (before, after) = split_sign(cell).1.split_once(',').unwrap_or_default();
        if before.is_empty() || after.is_empty() {
            return '.';
        }
        let may_be_thousands =
            before.len() <= 3 && !before.starts_with('0') && after.len() == 3 && is_digits(after);
        self.has_decimal_comma |= !may_be_thousands;
        self.first_comma.get_or_insert_with(|| (at, Quote::of(cell)));
        ','
    }

    /// Refuses a text whose commas may be thousands separators.
    pub(super) fn check(&self, has_semicolons: bool) -> Result<(), Fault> {
        // A spreadsheet puts semicolons between cells only in locales with decimal commas.
        let is_decimal = self.has_decimal_comma || has_semicolons;
        match self.first_comma {
            Some((at, cell)) if self.has_point => Err((at, Problem::About(cell, MIXED))),
            Some((at, cell)) if !is_decimal => Err((at, Problem::About(cell, AMBIGUOUS_COMMA))),
            _ => Ok(()),
        }
    }
}
