//! Makes YAML of the dialect that OpenCV reads and writes.

use core::fmt;

use super::tokens::{is_break, is_space, lines};

/// An OpenCV file without its opening `%YAML:1.0`, which is not YAML and which parsers refuse.
///
/// The line break stays, so that the parser's line numbers are the file's. Any other text comes
/// back as it is. For a file that was edited by hand, see [`opencv_to_yaml`].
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

/// An OpenCV file as YAML, also where it has no space after a key's colon.
///
/// OpenCV takes `Size:2` and `data:[0.5, 0.25]`, which to a YAML parser are strings. This adds the
/// spaces, and drops the first line as [`opencv_yaml`] does. Strings and comments stay as they are,
/// and so do the lines below the first. Printing takes linear time and does not allocate.
///
/// YAML parsers drop the tag `!!opencv-sparse-matrix`, which would let its indices pass for entries.
/// So the `sizes` of such a matrix becomes `sparse_sizes`, and loading it is an error.
///
/// ```
/// let file = "%YAML:1.0\nSize:2\nurl: http://a:80 # b:c\npoint: {x:1, y:2}";
/// let yaml = laymat::text::opencv_to_yaml(file).to_string();
/// assert_eq!(yaml, "\nSize: 2\nurl: http://a:80 # b:c\npoint: {x: 1, y: 2}");
/// ```
pub fn opencv_to_yaml(text: &str) -> impl fmt::Display + Copy {
    Yaml(opencv_yaml(text))
}

#[derive(Clone, Copy)]
struct Yaml<'a>(&'a str);

impl fmt::Display for Yaml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut copier = Copier { rest: self.0, to: f, follows_sparse_tag: false };
        while !copier.rest.is_empty() {
            copier.line()?;
        }
        Ok(())
    }
}

/// Copies a text piece by piece, following just enough of YAML to tell keys from strings.
struct Copier<'a, 'b> {
    rest: &'a str,
    to: &'a mut fmt::Formatter<'b>,
    /// Whether the tag of a sparse matrix has come, and its `sizes` has not yet.
    follows_sparse_tag: bool,
}

const FLOW_PUNCTUATION: [char; 5] = [',', '[', ']', '{', '}'];

fn starts_with_gap(text: &str) -> bool {
    text.chars().next().is_none_or(|c| is_space(c) || is_break(c))
}

impl Copier<'_, '_> {
    fn copy(&mut self, bytes: usize) -> fmt::Result {
        let (piece, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.to.write_str(piece)
    }

    fn copy_until(&mut self, is_end: impl FnMut(char) -> bool) -> fmt::Result {
        self.copy(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    fn copy_spaces(&mut self) -> fmt::Result {
        self.copy_until(|c| !is_space(c))
    }

    fn copy_rest_of_line(&mut self) -> fmt::Result {
        self.copy_until(is_break)?;
        self.copy_until(|c| !is_break(c))
    }

    fn note_tag(&mut self) {
        self.follows_sparse_tag |= self.rest.starts_with("!!opencv-sparse-matrix");
    }

    /// Copies one line outside brackets, and the further lines that its value takes.
    fn line(&mut self) -> fmt::Result {
        self.copy_until(|c| c != '\u{feff}')?;
        let length_at_start = self.rest.len();
        // The column of the key or dash that the value belongs to.
        let mut owner = None;
        self.copy_spaces()?;
        while self.rest.strip_prefix('-').is_some_and(starts_with_gap) {
            owner = Some(length_at_start - self.rest.len());
            self.copy(1)?;
            self.copy_spaces()?;
        }
        let column = length_at_start - self.rest.len();
        if self.key(owner.is_some())? {
            owner = Some(column);
        }

        self.copy_spaces()?;
        while self.rest.starts_with(['!', '&']) {
            self.note_tag();
            self.copy_until(|c| is_space(c) || is_break(c))?;
            self.copy_spaces()?;
        }
        match self.rest.chars().next() {
            Some('[' | '{') => self.brackets()?,
            Some('"' | '\'') => self.quoted()?,
            Some('#' | '\n' | '\r') | None => {}
            Some(_) => return self.unquoted_string(owner),
        }
        self.copy_rest_of_line()
    }

    /// Copies a key and its colon, if one comes next, and adds a space where there is none. In a
    /// list a path or an address such as `C:/data` is taken for a string.
    fn key(&mut self, is_in_list: bool) -> Result<bool, fmt::Error> {
        if self.rest.starts_with(['"', '\'']) {
            self.quoted()?;
            let has_colon = self.rest.starts_with(':');
            return self.copy(has_colon.into()).map(|()| has_colon);
        }
        let is_end = |c| c == ':' || c == '#' || is_break(c) || FLOW_PUNCTUATION.contains(&c);
        let (name, rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(0));
        let Some(value) = rest.strip_prefix(':') else { return Ok(false) };
        if name == "sizes" && core::mem::take(&mut self.follows_sparse_tag) {
            self.to.write_str("sparse_")?;
        }
        if starts_with_gap(value) {
            return self.copy(name.len() + 1).map(|()| true);
        }
        let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || "_.-/ ".contains(c));
        let is_string = value.starts_with(':') || (is_in_list && value.starts_with(['/', '\\']));
        if !is_name || is_string || value.starts_with("//") {
            return Ok(false);
        }
        self.copy(name.len() + 1)?;
        self.to.write_str(" ").map(|()| true)
    }

    /// Copies a string with its quotes.
    fn quoted(&mut self) -> fmt::Result {
        let quote = if self.rest.starts_with('"') { '"' } else { '\'' };
        // A doubled `'` ends one turn of the loop and starts the next, so it stays in the string.
        while self.rest.starts_with(quote) {
            self.copy(1)?;
            let mut is_escaped = false;
            self.copy_until(|c| {
                let is_end = c == quote && !is_escaped;
                is_escaped = quote == '"' && c == '\\' && !is_escaped;
                is_end
            })?;
            self.copy(self.rest.starts_with(quote).into())?;
        }
        Ok(())
    }

    /// Copies a number or string, which goes on over the lines that are indented beyond its owner.
    fn unquoted_string(&mut self, owner: Option<usize>) -> fmt::Result {
        self.copy_rest_of_line()?;
        while let Some(column) = owner {
            let text = self.rest.trim_start_matches(is_space);
            if self.rest.len() - text.len() <= column && !text.starts_with(is_break) {
                break;
            }
            self.copy_rest_of_line()?;
        }
        Ok(())
    }

    /// Copies from an opening bracket to its partner.
    fn brackets(&mut self) -> fmt::Result {
        // A bit for each open bracket, set for a map. Beyond 64 levels, keys are left as they are.
        let (mut is_map, mut depth) = (0_u64, 0_usize);
        let mut expects_key = false;
        loop {
            self.copy_until(|c| !is_space(c) && !is_break(c))?;
            let Some(next) = self.rest.chars().next() else { return Ok(()) };
            match next {
                '#' => self.copy_until(is_break)?,
                '[' | '{' | ']' | '}' | ',' => {
                    self.copy(1)?;
                    (is_map, depth) = match next {
                        '[' | '{' => (is_map << 1 | u64::from(next == '{'), depth + 1),
                        ']' | '}' if depth == 1 => return Ok(()),
                        ']' | '}' => (is_map >> 1, depth - 1),
                        _ => (is_map, depth),
                    };
                    expects_key = is_map & 1 == 1 && matches!(next, '{' | ',');
                }
                _ if core::mem::take(&mut expects_key) => _ = self.key(false)?,
                '"' | '\'' => self.quoted()?,
                _ => {
                    self.note_tag();
                    // A value ends at punctuation, at a comment, or with the colon of a key.
                    let mut last = next;
                    self.copy_until(|c| {
                        let last = core::mem::replace(&mut last, c);
                        let is_comment = c == '#' && is_space(last);
                        let is_after_key = last == ':' && is_space(c);
                        is_break(c) || is_comment || is_after_key || FLOW_PUNCTUATION.contains(&c)
                    })?;
                }
            }
        }
    }
}
