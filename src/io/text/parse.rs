//! From a text to a matrix: picks the dialect, and judges the shape.
//!
//! `1,5;2,5` is a 2x2 matrix to MATLAB and two numbers to a spreadsheet. Where the dialects differ
//! in a value they differ in how many there are, so the wanted shape leaves at most one reading.

use core::str::FromStr;

use super::ParseError;
use super::decimal_mark::AMBIGUOUS_COMMA;
use super::error::Fault;
use super::heading::{Start, find_start};
use super::rows::{Dialect, Reader, Rows, Store};
use super::skipped::{check_heading, check_order, order_on_line};
use super::tokens::{Token, Tokens, lines};
use crate::io::format::{Found, LONGEST_TEXT, Order, Problem, Shape, Wanted, number};
use crate::{Layout, Matrix, Scalar, Vector};

/// Reads rows. See [`text`](crate::text) for the spellings and the limits.
impl<T: Scalar, const R: usize, const C: usize, L: Layout> FromStr for Matrix<T, R, C, L> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_in(text, None)
    }
}

/// Reads one row or one column. See [`text`](crate::text) for the spellings and the limits.
impl<T: Scalar, const N: usize> FromStr for Vector<T, N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut vector = Self::zeros();
        read(text, Wanted::Vector(N), None, vector.as_mut_slice())?;
        Ok(vector)
    }
}

/// # Reading text
impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// Reads a flat list that holds one row after another, as KITTI's files do. Line breaks may
    /// fall anywhere. For a text that shows its rows, use `str::parse`.
    ///
    /// # Errors
    /// A [`ParseError`] unless the text is `R * C` numbers that fit the scalar.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// assert_eq!(Matrix2::<i32>::parse_row_major("R: 1 2 3 4")?.to_rows(), [[1, 2], [3, 4]]);
    /// # Ok::<(), laymat::text::ParseError>(())
    /// ```
    pub fn parse_row_major(text: &str) -> Result<Self, ParseError> {
        Self::parse_in(text, Some(Order::Rows))
    }

    /// Reads a flat list that holds one column after another, as OpenGL programs print it.
    ///
    /// # Errors
    /// A [`ParseError`] unless the text is `R * C` numbers that fit the scalar.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix2::<i32>::parse_column_major("1, 2, 3, 4")?.to_rows(), [[1, 3], [2, 4]]);
    /// # Ok::<(), laymat::text::ParseError>(())
    /// ```
    pub fn parse_column_major(text: &str) -> Result<Self, ParseError> {
        Self::parse_in(text, Some(Order::Columns))
    }

    fn parse_in(text: &str, order: Option<Order>) -> Result<Self, ParseError> {
        let mut numbers = [[T::zero(); C]; R];
        let numbers = numbers.as_flattened_mut();
        Ok(read(text, Wanted::Matrix(Shape::new(R, C)), order, numbers)?.arrange(numbers))
    }
}

/// Reads rows, or with an `order` a flat list, into `numbers`.
pub(crate) fn read<T: Scalar>(
    text: &str,
    wanted: Wanted,
    order: Option<Order>,
    numbers: &mut [T],
) -> Result<Found, ParseError> {
    let store: &mut Store<'_> = &mut |index, cell, mark| {
        let value = number::parse(cell, mark)?;
        if let Some(place) = numbers.get_mut(index) {
            *place = value;
        }
        Ok(())
    };
    let refuse = |fault| ParseError::new(text, fault, "");
    if text.len() as u64 > u64::from(LONGEST_TEXT) {
        let limit = (LONGEST_TEXT >> 20) as usize;
        return Err(refuse((0, Problem::Beyond("the text is longer", limit, "MiB"))));
    }
    let start = find_start(text, wanted).ok_or_else(|| refuse((0, Problem::NoNumbers(wanted))))?;
    check_heading(text, start.at, wanted).map_err(refuse)?;
    let found = pick_dialect(text, &start, wanted, &mut |dialect| {
        judge(&Reader::read(text, &start, dialect, store)?, start.at, wanted, order)
    })?;
    check_order(text, start.at, found).map_err(refuse)?;
    Ok(found)
}

/// Gives the one reading that the text and the wanted shape allow, or the fault of the likeliest.
fn pick_dialect(
    text: &str,
    start: &Start,
    wanted: Wanted,
    read_as: &mut dyn FnMut(Dialect) -> Result<Found, Fault>,
) -> Result<Found, ParseError> {
    let clues = DialectClues::of(text, start.at);
    let sheet = Dialect::Sheet { has_semicolons: clues.has_semicolon };
    let refuse = |fault, note| Err(ParseError::new(text, fault, note));
    if clues.has_bracket {
        return read_as(Dialect::Code).or_else(|fault| refuse(fault, note_on_entries(text, fault)));
    }
    // Semicolons within lines, and several lines, are the mark of a spreadsheet: try that first.
    if clues.has_inner_semicolon && clues.lines > 1 {
        return read_as(sheet).or_else(|fault| match fault.1 {
            problem if is_about_shape(problem) => refuse(fault, AS_SHEET),
            _ => read_as(Dialect::Code).or_else(|_| refuse(fault, AS_SHEET)),
        });
    }
    // A list of any length could be read both ways: `0,5 0,25` as two numbers or as four.
    let is_list = matches!(wanted, Wanted::Line(_)) && clues.has_inner_comma && clues.has_two_cells;
    if is_list && read_as(sheet).is_ok() && read_as(Dialect::Code).is_ok() {
        return refuse((start.at, Problem::Plain(TWO_READINGS)), "");
    }
    read_as(Dialect::Code).or_else(|fault| {
        let has_cells = clues.has_semicolon || clues.has_two_cells;
        let may_be_decimal = clues.has_inner_comma && !matches!(fault.1, Problem::NotNumber(_));
        match (clues.has_semicolon || clues.has_inner_comma).then(|| read_as(sheet)) {
            Some(Ok(found)) if has_cells => Ok(found),
            // Lines such as `1,5` alone are as likely to be CSV of the wrong shape.
            Some(Ok(_)) => refuse(fault, AS_SEPARATORS),
            Some(Err(doubt @ (_, Problem::About(_, AMBIGUOUS_COMMA)))) if has_cells => {
                refuse(doubt, "")
            }
            _ if has_cells && may_be_decimal => refuse(fault, AS_SEPARATORS),
            _ => refuse(fault, note_on_titles(text, start, fault)),
        }
    })
}

const TWO_READINGS: &str = "the commas may be decimal or separate the numbers; write decimal \
    points, or a space after each comma";
const ABOVE_SEVERAL: &str = "line 1 names column-major order; if it stands above several entries, \
    give `text::entry` the text below it, and read with `parse_column_major`";
const AS_SHEET: &str = "read as a spreadsheet, with semicolons between cells and decimal commas";
const AS_SEPARATORS: &str =
    "commas were read as separators; if they are decimal commas, write points instead";

fn note_on_titles(text: &str, start: &Start, (at, problem): Fault) -> &'static str {
    match problem {
        Problem::NotNumber(_)
            if lines(&text[start.at..at]).count() == 1 && text.trim().contains(['\n', '\r']) =>
        {
            "if this line is a title, start it with #"
        }
        _ if is_about_shape(problem) && start.is_below_title => {
            "the words above were skipped as a title"
        }
        _ => note_on_entries(text, (at, problem)),
    }
}

/// Explains the value that `entry` gives below an order and an earlier entry.
fn note_on_entries(text: &str, (_, problem): Fault) -> &'static str {
    match (problem, order_on_line(lines(text).next().unwrap_or_default().1)) {
        (Problem::NotNumber(_), Some(Order::Columns)) => ABOVE_SEVERAL,
        _ => "",
    }
}

fn is_about_shape(problem: Problem) -> bool {
    matches!(problem, Problem::Shape(..) | Problem::Count(..) | Problem::Unordered(_))
}

/// Checks the rows against the wanted shape. With an `order` the text is a flat list, which line
/// breaks may wrap anywhere.
fn judge(rows: &Rows, start: usize, wanted: Wanted, order: Option<Order>) -> Result<Found, Fault> {
    let shows_rows = rows.is_nested || rows.has_semicolon_rows;
    let is_wrapped = order.is_some() || (rows.may_be_wrapped && wanted.shapes()[0].is_line());
    let found = if rows.count == 0 || (is_wrapped && !shows_rows) {
        wanted.list(rows.count, order)
    } else {
        let shape = rows.shape()?;
        let is_list =
            if order.is_some() { shape.is_line() } else { shape.rows == 1 && !rows.is_nested };
        if is_list {
            wanted.list(rows.count, order)
        } else {
            wanted.table(shape, order.unwrap_or(Order::Rows))
        }
    };
    found.map_err(|problem| (start, problem))
}

/// The features of a text that tell a spreadsheet's from a program's.
#[derive(Default)]
struct DialectClues {
    has_bracket: bool,
    has_semicolon: bool,
    /// A semicolon with a cell after it on its line.
    has_inner_semicolon: bool,
    /// A comma with no space on either side, as a decimal comma has.
    has_inner_comma: bool,
    /// A line with two cells that no comma separates.
    has_two_cells: bool,
    /// The lines that hold cells.
    lines: usize,
}

impl DialectClues {
    fn of(text: &str, start: usize) -> Self {
        let mut clues = Self::default();
        let (mut follows_cell, mut follows_semicolon) = (false, false);
        for (_, token) in Tokens::starting_at(text, start, false) {
            match token {
                Token::Cell(cell) => {
                    clues.has_inner_comma |= cell.trim_matches(',').contains(',');
                    clues.has_inner_semicolon |= follows_semicolon;
                    clues.has_two_cells |= follows_cell;
                    clues.lines += usize::from(!follows_cell);
                    follows_cell = true;
                }
                Token::Semicolon => (clues.has_semicolon, follows_semicolon) = (true, true),
                Token::Newline => (follows_cell, follows_semicolon) = (false, false),
                _ => return Self { has_bracket: true, ..clues },
            }
        }
        clues
    }
}
