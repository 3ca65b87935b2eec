//! [`ParseError`]: a problem, and its place in a text.

use core::fmt;

use crate::io::format::Problem;

/// Why a text is not the matrix or vector that was wanted, and where.
///
/// Its message says what was found and what to write instead. Input that it quotes is shortened
/// and escaped.
///
/// ```
/// use laymat::row_major::*;
///
/// let error = "1 2\n3 four".parse::<Matrix2<f32>>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 3));
/// assert_eq!(error.to_string(), r#"line 2, column 3: "four" is not a number"#);
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ParseError {
    line: usize,
    column: usize,
    pub(crate) problem: Problem,
    note: &'static str,
}

/// A problem, and the byte at which it lies.
pub(super) type Fault = (usize, Problem);

impl ParseError {
    /// `note` says how the text was understood, where that may be the cause.
    pub(super) fn new(text: &str, (at, problem): Fault, note: &'static str) -> Self {
        let before = text[..at].trim_start_matches('\u{feff}');
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
        Self { line: breaks + 1, column: column + 1, problem, note }
    }

    /// The line, counted from one. A wrong shape is placed where the numbers begin.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, counted from one.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.problem)?;
        if self.note.is_empty() { Ok(()) } else { write!(f, " ({})", self.note) }
    }
}

/// The message, so that `unwrap` and `?` in `main` show it too.
impl fmt::Debug for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ParseError({self})")
    }
}

impl core::error::Error for ParseError {}
