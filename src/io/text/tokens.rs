//! Cuts a text into cells, brackets and separators, and drops spaces and comments.

/// The brackets, and at the same index their partners.
pub(super) const OPENING: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSING: [char; 3] = [']', ')', '}'];

/// What a spreadsheet writes for a cell that it could not compute. Despite the `#`, they are cells.
const FAILED_CELLS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    /// Anything that stands where a number could, without its quotes.
    Cell(&'a str),
    Open(char),
    Close(char),
    Comma,
    Semicolon,
    Newline,
}

/// The tokens of a text, each with the byte at which it starts.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// The byte after the last token.
    pub(super) end: usize,
    /// Whether a comma is a separator, or else part of a cell.
    commas_separate: bool,
}

pub(super) fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Spaces of any width within a line, the byte-order mark, and the frames that nalgebra and SymPy
/// draw round a matrix.
pub(super) fn is_space(character: char) -> bool {
    (character.is_whitespace() && !is_break(character))
        || matches!(character, '\u{feff}' | '\u{200b}' | '┌' | '┐' | '└' | '┘' | '│' | '⎡'..='⎦')
}

pub(super) fn is_failed_cell(text: &str) -> bool {
    FAILED_CELLS.iter().any(|name| text.starts_with(name))
}

/// Whether a number is among the first three words of a line, as in `1 2` and `K = [1 2`. Only the
/// start of the line is searched, so that many calls on one line take linear time.
fn starts_with_row(text: &str) -> bool {
    let end = text.char_indices().find(|&(at, c)| is_break(c) || at >= 63);
    let start = &text[..end.map_or(text.len(), |(at, _)| at)];
    start.split(is_space).filter(|word| !word.is_empty()).take(3).any(|word| {
        word.trim_start_matches(['[', '-', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
    })
}

/// The number in `np.float64(1.0)` or `tensor(1.)`, as Python prints the elements of a list, and the
/// bytes that the whole takes.
fn wrapped_number(text: &str) -> Option<(&str, usize)> {
    let name =
        ["np.float", "np.int", "np.uint", "tensor"].iter().find_map(|n| text.strip_prefix(n))?;
    let inside = name.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('(')?;
    let after = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c));
    let number = &inside[..inside.len() - after.len()];
    (after.starts_with(')') && !number.is_empty()).then(|| (number, text.len() - after.len() + 1))
}

/// The lines of a text, each with the byte at which it starts. CRLF leaves an empty one between.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.split(is_break).scan(0, |next, line| {
        let start = core::mem::replace(next, *next + line.len() + 1);
        Some((start, line))
    })
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self::starting_at(text, 0, true)
    }

    pub(super) fn starting_at(text: &'a str, start: usize, commas_separate: bool) -> Self {
        Self { text, end: start, commas_separate }
    }

    /// The cells alone.
    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> {
        self.filter_map(|(_, token)| if let Token::Cell(cell) = token { Some(cell) } else { None })
    }

    fn punctuation(&self, character: char) -> Option<Token<'a>> {
        match character {
            ',' if self.commas_separate => Some(Token::Comma),
            ';' => Some(Token::Semicolon),
            _ if is_break(character) => Some(Token::Newline),
            _ if OPENING.contains(&character) => Some(Token::Open(character)),
            _ if CLOSING.contains(&character) => Some(Token::Close(character)),
            _ => None,
        }
    }

    /// The cell that `rest` starts with, and the bytes that it takes.
    fn cell(&self, rest: &'a str) -> (&'a str, usize) {
        for quote in ['"', '\''] {
            if let Some(inside) = rest.strip_prefix(quote)
                && let Some(length) = inside.find(|c| c == quote || is_break(c))
                && inside[length..].starts_with(quote)
            {
                return (inside[..length].trim_matches(is_space), length + 2);
            }
        }
        if let Some(found) = wrapped_number(rest) {
            return found;
        }
        // `2#` starts a comment, but `50%` and `1.#INF` are cells, and so errors.
        let mut follows_digit = false;
        let is_end = |c: char| {
            let is_comment = core::mem::replace(&mut follows_digit, c.is_ascii_digit()) && c == '#';
            is_comment || is_space(c) || self.punctuation(c).is_some()
        };
        let length = rest.find(is_end).unwrap_or(rest.len());
        (&rest[..length], length)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut rest = self.text[self.end..].trim_start_matches(is_space);
            // Text copied from Markdown has its fences. What follows one is a note, such as the name
            // of a language, unless it is the first row.
            let is_fence = rest.starts_with("```");
            if is_fence && starts_with_row(rest.trim_start_matches('`')) {
                self.end = self.text.len() - rest.trim_start_matches('`').len();
                continue;
            }
            if is_fence || (rest.starts_with(['#', '%']) && !is_failed_cell(rest)) {
                rest = rest.trim_start_matches(|c| !is_break(c));
            }
            let start = self.text.len() - rest.len();
            let (token, length) = match self.punctuation(rest.chars().next()?) {
                Some(Token::Newline) if rest.starts_with("\r\n") => (Token::Newline, 2),
                Some(token) => (token, 1),
                None => {
                    let (cell, length) = self.cell(rest);
                    (Token::Cell(cell), length)
                }
            };
            self.end = start + length;
            // Empty quotes are an empty cell, which shows as two separators in a row.
            if token != Token::Cell("") {
                return Some((start, token));
            }
        }
    }
}
