//! Reads tokens as rows of numbers, under one understanding of commas and semicolons.

use core::ops::RangeInclusive;

use super::decimal_mark::DecimalMarks;
use super::error::Fault;
use super::heading::Start;
use super::tokens::{CLOSING, OPENING, Token, Tokens};
use crate::io::format::{DEEPEST_BRACKETS, Problem, Shape};

/// numpy breaks a long list at 75 characters, or up to one number earlier.
const NUMPY_LINE: RangeInclusive<usize> = 48..=75;

const NESTING: &str =
    "the brackets do not make one table of rows; write `[[1, 2], [3, 4]]` or `[1 2; 3 4]`";
const EMPTY_CELL: &str = "a number is missing here; write 0 if that is meant";
const MISSING_SEMICOLON: &str = "semicolons separate the other cells, but a space comes before \
    this one; write numbers with no thousands separator";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dialect {
    /// Commas and spaces separate cells; semicolons, line breaks and brackets separate rows.
    #[default]
    Code,
    /// Commas are decimal. Semicolons separate the cells if there are any, and otherwise spaces.
    Sheet { has_semicolons: bool },
}

/// Stores a number, given its index, its text and its decimal mark. It is `dyn` so that the reader
/// is compiled once for all scalars.
pub(super) type Store<'a> = dyn FnMut(usize, &str, char) -> Result<(), Problem> + 'a;

/// How the numbers of a text are grouped.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) count: usize,
    rows: usize,
    /// The length of the first row.
    columns: usize,
    ragged: Option<Fault>,
    /// Whether the numbers are in brackets within brackets, or in several pairs.
    pub(super) is_nested: bool,
    pub(super) has_semicolon_rows: bool,
    /// Whether the rows may be the lines of one list that numpy wrapped.
    pub(super) may_be_wrapped: bool,
}

impl Rows {
    pub(super) fn shape(&self) -> Result<Shape, Fault> {
        self.ragged.map_or(Ok(Shape::new(self.rows, self.columns)), Err)
    }
}

/// Whether a text starts as R prints a row, `[2,] 3 4`, or a vector, `[1] 3 4`.
fn is_row_label_of_r(text: &str) -> bool {
    let after_index = text.strip_prefix('[').map(|rest| rest.trim_start_matches(char::is_numeric));
    let numbers = text.strip_prefix("[1] ").or_else(|| after_index?.strip_prefix(",] "));
    numbers.is_some_and(|rest| matches!(Tokens::new(rest).next(), Some((_, Token::Cell(_)))))
}

/// What has come since the last number.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gap {
    /// The start of a row.
    #[default]
    Start,
    Space,
    Separator,
    /// Two separators, the second at this byte. It is an error only if the row goes on.
    Empty(usize),
}

#[derive(Clone, Copy, Default)]
struct Bracket {
    opening: char,
    at: usize,
    numbers_before: usize,
}

/// The state of one pass over the tokens.
#[derive(Default)]
pub(super) struct Reader {
    dialect: Dialect,
    result: Rows,
    gap: Gap,
    /// Where the current row starts, and how many numbers came before it.
    row: Option<(usize, usize)>,
    marks: DecimalMarks,

    open: [Bracket; DEEPEST_BRACKETS],
    depth: usize,
    /// The depth of the first number, which all must share.
    level: Option<usize>,
    /// The pairs of brackets that have held numbers directly.
    groups: usize,
    /// Whether the outer bracket has closed, so that no number may follow.
    is_complete: bool,
    empty_brackets: Option<usize>,
    is_call: bool,
    /// Whether the rows of a call are over, and arguments such as `dtype=float32` have begun.
    is_in_arguments: bool,
}

impl Reader {
    pub(super) fn read(
        text: &str,
        start: &Start,
        dialect: Dialect,
        store: &mut Store<'_>,
    ) -> Result<Rows, Fault> {
        let mut reader = Self { dialect, is_call: start.is_call, ..Self::default() };
        let mut tokens = Tokens::starting_at(text, start.at, dialect == Dialect::Code).peekable();
        while let Some((at, token)) = tokens.next() {
            match token {
                // In MATLAB, `...` at the end of a line continues the row. numpy prints `...` for
                // omitted rows, but at another depth than the numbers, so that stays an error.
                Token::Cell("...")
                    if reader.level.is_none_or(|level| level == reader.depth)
                        && tokens.next_if(|&(_, next)| next == Token::Newline).is_some() => {}
                Token::Cell(cell) => reader.cell(at, cell, store)?,
                Token::Open(_)
                    if reader.depth == 0
                        && reader.gap == Gap::Start
                        && is_row_label_of_r(&text[at..]) =>
                {
                    tokens.find(|&(_, token)| token == Token::Close(']'));
                }
                Token::Open(bracket) => reader.open(at, bracket)?,
                Token::Close(bracket) => reader.close(at, bracket)?,
                Token::Semicolon if dialect == Dialect::Code => reader.semicolon(at),
                Token::Comma | Token::Semicolon => reader.separator(at),
                Token::Newline => reader.newline(at),
            }
        }
        reader.finish(start.at)
    }

    fn cell(&mut self, at: usize, cell: &str, store: &mut Store<'_>) -> Result<(), Fault> {
        let is_in_call = self.is_call && self.depth == 1 && self.level != Some(1);
        self.is_in_arguments |= is_in_call && cell.starts_with(char::is_alphabetic);
        if self.is_in_arguments && self.depth > 0 {
            return Ok(());
        }

        self.check_gap()?;
        let mark = self.marks.note(at, cell);
        store(self.result.count, cell, mark).map_err(|problem| (at, problem))?;
        if self.gap == Gap::Space && self.dialect == (Dialect::Sheet { has_semicolons: true }) {
            return Err((at, Problem::Plain(MISSING_SEMICOLON)));
        }
        if *self.level.get_or_insert(self.depth) != self.depth || self.is_complete {
            return Err((at, Problem::Plain(NESTING)));
        }
        self.row.get_or_insert((at, self.result.count));
        self.result.count += 1;
        self.gap = Gap::Space;
        Ok(())
    }

    fn check_gap(&self) -> Result<(), Fault> {
        if let Gap::Empty(at) = self.gap { Err((at, Problem::Plain(EMPTY_CELL))) } else { Ok(()) }
    }

    fn open(&mut self, at: usize, opening: char) -> Result<(), Fault> {
        if !self.is_in_arguments {
            self.check_gap()?;
        }
        let too_deep = Problem::Beyond("brackets go more", DEEPEST_BRACKETS, "deep");
        let bracket = self.open.get_mut(self.depth).ok_or((at, too_deep))?;
        *bracket = Bracket { opening, at, numbers_before: self.result.count };
        self.depth += 1;
        self.gap = Gap::Start;
        Ok(())
    }

    fn close(&mut self, at: usize, closing: char) -> Result<(), Fault> {
        let is_pair = |opening| OPENING.into_iter().zip(CLOSING).any(|p| p == (opening, closing));
        let bracket = self.open[..self.depth].last().filter(|bracket| is_pair(bracket.opening));
        let bracket = *bracket.ok_or((at, Problem::Unopened(closing)))?;
        if bracket.numbers_before == self.result.count {
            self.empty_brackets = self.empty_brackets.or((!self.is_in_arguments).then_some(at));
        } else if self.level == Some(self.depth) {
            self.end_row();
            self.groups += 1;
        } else {
            self.is_complete = true;
        }
        self.depth -= 1;
        self.gap = Gap::Space;
        Ok(())
    }

    fn separator(&mut self, at: usize) {
        self.gap = match self.gap {
            Gap::Space => Gap::Separator,
            Gap::Start | Gap::Separator => Gap::Empty(at),
            empty @ Gap::Empty(_) => empty,
        };
    }

    fn semicolon(&mut self, at: usize) {
        let is_empty = self.depth == 0 && self.row.is_none() && self.gap != Gap::Space;
        self.gap = if is_empty { Gap::Empty(at) } else { Gap::Start };
        self.result.has_semicolon_rows |= self.row.is_some();
        self.end_row();
    }

    /// Outside brackets a line break ends a row. Within them it does so only where MATLAB's would:
    /// in a single pair, and not after a comma.
    fn newline(&mut self, at: usize) {
        if self.depth == 0 {
            self.end_row();
            self.gap = Gap::Start;
        } else if self.depth == 1 && self.gap == Gap::Space && self.row.is_some() {
            if self.result.rows == 0 {
                self.result.may_be_wrapped = NUMPY_LINE.contains(&(at - self.open[0].at));
            }
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let Some((at, numbers_before)) = self.row.take() else { return };
        let result = &mut self.result;
        let length = result.count - numbers_before;
        result.rows += 1;
        if result.rows == 1 {
            result.columns = length;
        } else if length != result.columns {
            let ragged = Problem::Ragged { row: result.rows, length, first: result.columns };
            result.ragged.get_or_insert((at, ragged));
        }
    }

    fn finish(mut self, start: usize) -> Result<Rows, Fault> {
        if let Some(bracket) = self.open[..self.depth].last() {
            return Err((bracket.at, Problem::Unclosed(bracket.opening)));
        }
        self.end_row();
        if let Some(at) = self.empty_brackets.filter(|_| self.result.count > 0) {
            return Err((at, Problem::Plain(EMPTY_CELL)));
        }
        // To MATLAB, `[[1; 2], [3; 4]]` is two columns.
        if self.groups > 1 && self.groups != self.result.rows {
            return Err((start, Problem::Plain(NESTING)));
        }
        self.marks.check(self.dialect == Dialect::Sheet { has_semicolons: true })?;
        let is_deep = self.level.is_some_and(|level| level > 1 + usize::from(self.is_call));
        Ok(Rows { is_nested: is_deep || self.groups > 1, ..self.result })
    }
}
