//! Finds the named values in a file of several.

use super::heading::{after_name, is_meant_as_number, is_row};
use super::skipped::{order_on_line, starts_with_operation};
use super::tokens::{Token, Tokens, is_break, is_space, lines};
use crate::io::format::Order;

/// The value of the entry `name: …` or `name = …`, as in KITTI's and Middlebury's calibrations.
///
/// The name starts its line, and is matched whole. If it never has a `:` or `=` after it, it may
/// stand bare before its numbers or on the line above them. The value goes on over the lines of
/// numbers that follow, and comes without the spaces and comments round it.
///
/// What could change the matrix stays, so that parsing can refuse it: a comment on the value's lines
/// that states column order, a comment or title just above that states an order, and the whole of a
/// first line such as `K = alpha *`.
///
/// A line that states column order holds for all the entries below it, until another states row
/// order. The value then runs from that line, and is refused in either order if another entry's
/// numbers lie between. To read such a file, pass the text below that line.
///
/// A name that is missing gives `None`, and so does one that is repeated, since either value could
/// be meant. [`entries`] gives them all.
///
/// ```
/// use laymat::{row_major::*, text};
///
/// let file = "K_left = [2 0;\n  0 2]\nK: 1 2 3 4 # row by row\nR_rect 1 0 0 1\n";
/// assert_eq!(text::entry(file, "K"), Some("1 2 3 4"));
/// assert_eq!(text::entry(file, "R_rect"), Some("1 0 0 1"));
/// assert_eq!(text::entry(file, "K_right"), None);
///
/// let left: Matrix2<f32> = text::entry(file, "K_left").ok_or("no K_left")?.parse()?;
/// assert_eq!(left, Matrix2::identity() * 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn entry<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut values = entries(text, name);
    values.next().filter(|_| values.next().is_none())
}

/// The value of every entry with this name, in the file's order. [`entry`] says what an entry is.
///
/// ```
/// use laymat::{row_major::*, text};
///
/// let file = "Parameters: 1 0\nFixedParameters: 0 0\nParameters: 2 0\n";
/// let all: Vec<Vector2<i32>> =
///     text::entries(file, "Parameters").map(str::parse).collect::<Result<_, _>>()?;
/// assert_eq!(all, [Vector2::new(1, 0), Vector2::new(2, 0)]);
/// # Ok::<(), text::ParseError>(())
/// ```
pub fn entries<'a>(text: &'a str, name: &str) -> impl Iterator<Item = &'a str> + Clone {
    let is_bare = !lines(text).any(|(_, line)| after_marked_name(line, name).is_some());
    let after = if is_bare { after_bare_name } else { after_marked_name };
    // For each entry, the bytes at which its line and its value start.
    let mut starts = lines(text)
        .filter_map(move |(at, line)| Some((at, at + line.len() - after(line, name)?.len())))
        .peekable();
    let (mut last_line, mut columns_from) = (0, None);
    let values = core::iter::from_fn(move || {
        let (line, start) = starts.next()?;
        // No search reaches past the next entry or the last, which keeps the time for all linear.
        let first = core::mem::replace(&mut last_line, line);
        let end = starts.peek().map_or(text.len(), |&(next_line, _)| next_line);
        let alone = value(&text[start..end]);
        let is_formula = alone.contains(is_break) && starts_with_operation(&text[line..end]);
        let value = if is_formula { value(&text[line..end]) } else { alone };
        let mut rows_from = None;
        for (at, above) in lines(&text[first..line]) {
            let has_numbers = is_row(after_name(above).unwrap_or(above), false, &[]);
            // A comment after `name =` speaks only of that entry.
            let is_comment_on_entry =
                after_name(above).is_some_and(|v| v.trim().starts_with(['#', '%']));
            match order_on_line(above).filter(|_| !has_numbers && !is_comment_on_entry) {
                Some(Order::Rows) => (columns_from, rows_from) = (None, Some(first + at)),
                Some(_) => (columns_from, rows_from) = (Some(first + at), None),
                // Row order is the usual one, so it is kept only from just above.
                None if has_numbers => rows_from = None,
                None => {}
            }
        }
        // A bare name before its numbers does not parse, so it is kept only for the rarer order.
        let from = columns_from.or(rows_from.filter(|_| !is_bare));
        // Fewer than four numbers are the same in both orders.
        let from = from.filter(|_| Tokens::new(value).cells().nth(3).is_some());
        let value_end = value.as_ptr().addr() + value.len() - text.as_ptr().addr();
        Some(from.map_or(value, |at| &text[at..value_end]))
    });
    // A bare word with no numbers is a title.
    values.filter(move |value| !(is_bare && value.is_empty()))
}

/// What follows `name:` or `name =`.
fn after_marked_name<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let after = line.trim_start_matches(is_space).strip_prefix(name)?;
    after.trim_start_matches(is_space).strip_prefix([':', '='])
}

/// What follows the name, if that is numbers or nothing.
fn after_bare_name<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let after = line.trim_start_matches(is_space).strip_prefix(name)?;
    let is_whole = after.is_empty() || after.starts_with(is_space);
    let is_name = Tokens::new(name).cells().next().is_some_and(|cell| !is_meant_as_number(cell));
    let has_no_word = || Tokens::new(after).cells().next().is_none_or(is_meant_as_number);
    (is_whole && is_name && has_no_word() && after_name(line).is_none()).then_some(after)
}

/// The value that starts this text.
fn value(rest: &str) -> &str {
    let filled = || lines(rest).filter(|&(at, line)| at == 0 || !line.is_empty());
    // After `],` numpy may put `dtype=…` on a line of its own.
    let mut pairs = filled().zip(filled().skip(1));
    let end = pairs.find(|((_, above), (_, line))| !above.ends_with("],") && ends_value(line));
    trimmed(end.map_or(rest, |(_, (at, _))| &rest[..at]))
}

/// Whether a line ends the value above it, as the next entry or a line of words does.
fn ends_value(line: &str) -> bool {
    let Some(first) = Tokens::new(line).cells().next() else { return false };
    let is_entry = after_name(line).is_some() || first.contains([':', '=']);
    is_entry || starts_with_bare_name(line) || !is_row(line, false, &[2])
}

/// Whether a line is like `R_rect 1 0 0 1`. A lone `l` or `O` is more likely a mistyped digit, and
/// stays in the value so that the reader reports it.
fn starts_with_bare_name(line: &str) -> bool {
    let word = line.trim_start_matches(is_space).split(is_space).next().unwrap_or_default();
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_alphanumeric() || "_.-/".contains(c))
        && !is_meant_as_number(word)
        && !["l", "O", "o"].contains(&word)
}

/// The text from its first token to its last, which drops the spaces and comments round it, unless
/// one of those states column order.
fn trimmed(text: &str) -> &str {
    let mut tokens = Tokens::new(text);
    let (mut start, mut end) = (None, 0);
    while let Some((at, token)) = tokens.next() {
        if token != Token::Newline {
            start.get_or_insert(at);
            end = tokens.end;
        }
    }
    let line_end = text[end..].find(is_break).map_or(text.len(), |length| end + length);
    let whole = text[..line_end].trim_matches(is_space);
    let states_columns = lines(whole).any(|(_, line)| order_on_line(line) == Some(Order::Columns));
    if start.is_some() && states_columns { whole } else { &text[start.unwrap_or(0)..end] }
}
