//! Finding the part of a file that a parser can read.

use super::heading::{after_name, is_row};
use super::tokens::{Token, Tokens, is_break, is_space, lines};

/// The value of the entry `name: …` or `name = …`, as in KITTI's and Middlebury's calibrations.
///
/// The name starts its line, and is matched whole. The value goes on over the lines of numbers
/// that follow, and comes without the spaces and comments round it. A name that is missing gives
/// `None`, and so does one that is repeated, since either value could be meant.
///
/// ```
/// use laymat::{row_major::*, text};
///
/// let file = "K_left = [2 0;\n  0 2]\nK: 1 2 3 4 # row by row\nbaseline=0.25\n";
/// assert_eq!(text::entry(file, "K"), Some("1 2 3 4"));
/// assert_eq!(text::entry(file, "K_right"), None);
///
/// let left: Matrix2<f32> = text::entry(file, "K_left").ok_or("no K_left")?.parse()?;
/// assert_eq!(left, Matrix2::identity() * 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn entry<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut starts = lines(text).filter_map(|(at, line)| {
        let after = line.trim_start_matches(is_space).strip_prefix(name)?;
        let value = after.trim_start_matches(is_space).strip_prefix([':', '='])?;
        Some(at + line.len() - value.len())
    });
    let rest = &text[starts.next()?..];
    if starts.next().is_some() {
        return None;
    }
    let filled = || lines(rest).filter(|&(at, line)| at == 0 || !line.is_empty());
    // After `],` numpy may put `dtype=…` on a line of its own.
    let mut pairs = filled().zip(filled().skip(1));
    let end = pairs.find(|((_, above), (_, line))| !above.ends_with("],") && ends_value(line));
    Some(trimmed(end.map_or(rest, |(_, (at, _))| &rest[..at])))
}

/// Whether a line is the next entry, or words.
fn ends_value(line: &str) -> bool {
    let Some(first) = Tokens::new(line).cells().next() else { return false };
    let is_entry = after_name(line).is_some() || first.contains([':', '=']);
    is_entry || !is_row(line, &[2])
}

/// From the first token to the last.
fn trimmed(text: &str) -> &str {
    let mut tokens = Tokens::new(text);
    let (mut start, mut end) = (None, 0);
    while let Some((at, token)) = tokens.next() {
        if token != Token::Newline {
            start.get_or_insert(at);
            end = tokens.end;
        }
    }
    &text[start.unwrap_or(0)..end]
}

/// An OpenCV file without its opening `%YAML:1.0`, which is not YAML and which parsers refuse.
///
/// The line break stays, so that the parser's line numbers are the file's. Any other text comes
/// back as it is.
///
/// ```
/// assert_eq!(laymat::text::opencv_yaml("%YAML:1.0\nwidth: 640"), "\nwidth: 640");
/// ```
pub fn opencv_yaml(text: &str) -> &str {
    let mut lines = lines(text).map(|(at, line)| (at, line.trim_start_matches(is_space)));
    match lines.find(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        Some((at, line)) if line.starts_with("%YAML:") => {
            text[at..].trim_start_matches(|c| !is_break(c))
        }
        _ => text,
    }
}
