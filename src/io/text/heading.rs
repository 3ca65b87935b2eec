//! Finds where the numbers begin: below titles and headers, and after `name =` or `array`.
//!
//! A line whose first cell is a number is data, and so is one that could be a damaged row. It is
//! left to the reader, which names the damage.

use super::tokens::{CLOSING, OPENING, Token, Tokens, is_failed_cell, is_space, lines};
use crate::io::format::Wanted;
use crate::io::format::decimal::{is_digits, split_sign};
use crate::io::format::number::{is_number, special};

/// The calls that Python libraries print round rows. GLM's `mat4x4(…)` holds columns.
const CALLS: [&str; 5] = ["array", "Array", "matrix", "Matrix", "tensor"];
/// What programs write in place of a number that they do not have.
const MISSING: [&str; 4] = ["NA", "N/A", "null", "None"];

pub(super) struct Start {
    /// The byte at which the numbers, or the brackets round them, begin.
    pub(super) at: usize,
    /// Whether the first bracket is that of a call, in which other arguments may follow the rows.
    pub(super) is_call: bool,
    pub(super) is_below_title: bool,
}

pub(super) fn find_start(text: &str, wanted: Wanted) -> Option<Start> {
    let mut is_below_title = false;
    for (at, line) in lines(text) {
        let value = after_name(line);
        let call = after_call(value.unwrap_or(line));
        let body = call.or(value).unwrap_or(line).trim_start_matches(is_space);
        // `Camera: 2` is a title, unless one number can be a row.
        let is_setting = value.is_some()
            && !wanted.shapes()[0].is_line()
            && matches!(Tokens::new(body).next(), Some((_, Token::Cell(_))))
            && Tokens::new(body).cells().count() == 1;
        // R prints `[,1] [,2]` above the columns.
        let is_header = is_size(body) || body.starts_with("[,1]");
        let lengths = wanted.shapes().map(|shape| shape.columns);
        if !is_setting && !is_header && is_row(body, value.is_some(), &lengths) {
            let at = at + line.len() - body.len();
            return Some(Start { at, is_call: call.is_some(), is_below_title });
        }
        is_below_title |= Tokens::new(body).cells().next().is_some();
    }
    None
}

/// Whether this is the size that MATLAB shows above a matrix: `3×3`, or `3×3 single`.
fn is_size(text: &str) -> bool {
    let mut cells = Tokens::new(text).cells();
    let sizes = cells.next().and_then(|cell| cell.split_once('×'));
    sizes.is_some_and(|(rows, columns)| {
        [rows, columns].iter().all(|n| !n.is_empty() && is_digits(n))
    }) && !cells.any(is_meant_as_number)
}

/// What follows `name:` or `name =`, if the line starts so.
pub(super) fn after_name(line: &str) -> Option<&str> {
    // The name starts at the first token, which may come after a Markdown fence.
    let (first, _) = Tokens::new(line).next()?;
    let (name, value) = line[first..].split_once([':', '='])?;
    let cells = || Tokens::new(name).cells();
    let is_time = value.starts_with(is_digit) && cells().last().is_some_and(is_meant_as_number);
    // The `=` of `array([1], dtype=int)` is within brackets.
    let is_outside = name.matches(OPENING).count() == name.matches(CLOSING).count();
    let is_name = is_outside && !name.contains(['#', '%']) && !is_meant_as_number(cells().next()?);
    (is_name && !is_time).then_some(value)
}

/// What follows `array` or `np.array`, if a parenthesis does.
fn after_call(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(is_space);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
    let name = text[..text.len() - rest.len()].rsplit('.').next()?;
    (CALLS.contains(&name) && rest.starts_with('(')).then_some(rest)
}

/// Whether a line, or what follows its name, is meant to hold numbers. `lengths` are those that a
/// row may have.
pub(super) fn is_row(line: &str, follows_name: bool, lengths: &[usize]) -> bool {
    let has_bracket = matches!(Tokens::new(line).next(), Some((_, Token::Open(_))));
    let cells = || Tokens::new(line).cells();
    let Some(first) = cells().next() else { return has_bracket };
    let (count, numbers) = (cells().count(), cells().filter(|&c| is_meant_as_number(c)).count());
    let is_full = lengths.contains(&count);
    // After a name, one number and some words are a setting, such as `Exposure: 10 ms`. But a number
    // before `*` or `...` is part of a formula, whatever the words between.
    let is_setting = follows_name
        && !(has_bracket || is_full || cells().nth(1).is_some_and(is_number))
        && !matches!(cells().last(), Some("*" | "..."));
    // `Camera 1` is a title, where the `l` or `O` of `l 2` is more likely a mistyped digit.
    let starts_with_word =
        first.matches(char::is_alphabetic).count() > 1 && !is_meant_as_number(first);
    2 * numbers > count
        || (is_number(first) && !is_setting)
        || (has_bracket && first == "...")
        || (is_full && 2 * numbers == count && !starts_with_word)
}

/// Whether a cell is a number, a damaged one or a missing one, rather than a word, date or time.
pub(super) fn is_meant_as_number(cell: &str) -> bool {
    let (_, digits) = split_sign(cell);
    let is_date = cell.contains(':') || digits.matches(['-', '/']).count() == 2;
    let has_decimals = cell.split('.').skip(1).any(|part| part.starts_with(is_digit));
    (digits.starts_with(is_digit) && !is_date)
        || has_decimals
        || special(cell).is_some()
        || MISSING.iter().any(|name| name.eq_ignore_ascii_case(cell))
        || is_failed_cell(cell)
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
