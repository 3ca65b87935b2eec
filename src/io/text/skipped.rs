//! Checks that the titles, names and comments which the reader skips do not change the matrix.
//!
//! They can in four ways: as a factor or an operator before the numbers, as the header of a format
//! whose numbers are not the rows, by naming the other order, or by naming a vector's components in
//! another.

use super::error::Fault;
use super::heading::{after_name, is_meant_as_number};
use super::tokens::{Tokens, is_break, is_space, lines};
use crate::io::format::order_words::{self, letters};
use crate::io::format::{FACTOR_NAMES, Found, Order, Problem, Quote, Wanted, number};

const TIMES: [char; 5] = ['*', '×', '·', '⋅', '∗'];
const OTHER_OPERATORS: [char; 7] = ['+', '-', '\u{2212}', '/', '\\', '^', '@'];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";

const FACTOR: &str = "is a factor or an operation on the numbers that follow; write out the result, \
    with `mat2str` if MATLAB printed a common factor, or start the line with # if it is a title";
const NAMES_COLUMNS: &str = "names column-major order, but the numbers would be read as rows; read \
    them with `parse_column_major`, or remove those words";
const NAMES_ROWS: &str = "names row-major order, but the numbers would be read as columns; read them \
    with `parse_row_major`, or remove those words";

/// A line, split into the parts that the reader reads and those that it skips.
struct Line<'a> {
    at: usize,
    /// The line without its comment.
    code: &'a str,
    /// The part of `code` that comes before the numbers begin.
    heading: &'a str,
    comment: &'a str,
}

/// The lines of a text whose numbers begin at the byte `start`.
fn cut_lines(text: &str, start: usize) -> impl Iterator<Item = Line<'_>> {
    lines(text).map(move |(at, line)| {
        let mut end = line.len();
        if line.contains(['#', '%']) {
            let mut tokens = Tokens::new(line);
            tokens.by_ref().for_each(drop);
            end = tokens.end;
        }
        let (code, comment) = line.split_at(end);
        Line { at, code, heading: &code[..start.saturating_sub(at).min(end)], comment }
    })
}

/// The last words before the numbers, on their line or above it, and the byte at which the line
/// of those words starts. Some words speak of the matrix only in this place.
fn label(text: &str, start: usize) -> (usize, &str) {
    let before = text[..start].trim_end_matches(|c| is_space(c) || is_break(c));
    let at = before.rfind(is_break).map_or(0, |at| at + 1);
    (at, before[at..].trim_start_matches(is_space))
}

/// Refuses a factor, a foreign format or a permuted header, in or above the line on which the numbers
/// begin.
pub(super) fn check_heading(text: &str, start: usize, wanted: Wanted) -> Result<(), Fault> {
    let factor = |words| Problem::About(Quote::of(words), FACTOR);
    let mut is_from_octave = false;
    for line in cut_lines(text, start).take_while(|line| line.at <= start) {
        is_from_octave |= octave_field(line.comment, "name").is_some();
        if let Some(format) = foreign_format(&line, is_from_octave) {
            return Err((line.at, Problem::NotDense(format)));
        }
        let header = if line.heading.is_empty() { line.comment } else { line.heading };
        if matches!(wanted, Wanted::Vector(length) if is_permuted(header, length)) {
            return Err((line.at, Problem::Permuted(Quote::of(header.trim_matches(is_space)))));
        }
        // A full row that ends in `x` is more likely damaged than a factor, and the reader says so.
        let is_damaged_row = line.heading != line.code
            && line.code.trim_end().ends_with('x')
            && Tokens::new(line.code).cells().count() >= wanted.shapes()[1].columns;
        if (ends_in_operator(line.code) && !is_damaged_row)
            || has_power_of_ten_as_factor(line.heading)
        {
            return Err((line.at, factor(line.code.trim_matches(is_space))));
        }
    }
    let (at, label) = label(text, start);
    if sets_a_factor(label) { Err((at, factor(label))) } else { Ok(()) }
}

/// Refuses a text that names another order than the one it was read in.
pub(super) fn check_order(text: &str, start: usize, found: Found) -> Result<(), Fault> {
    if found.shape.is_line() {
        return Ok(());
    }
    // Further up, `Columns:` is more likely to head a description of what each column holds.
    let (at, label) = label(text, start);
    let other = found.order.opposite();
    let advice = if other == Order::Columns { NAMES_COLUMNS } else { NAMES_ROWS };
    if let ("rows", Order::Rows) | ("columns" | "cols", Order::Columns) =
        (letters(label).as_str(), other)
    {
        return Err((at, Problem::About(Quote::of(label), advice)));
    }
    for line in cut_lines(text, start) {
        for words in [line.heading, line.comment].map(|words| words.trim_matches(is_space)) {
            if stated_order(words) == Some(other) {
                return Err((line.at, Problem::About(Quote::of(words), advice)));
            }
        }
    }
    Ok(())
}

/// Whether the first line of a text leaves an operator open, for the lines below it.
pub(super) fn starts_with_operation(text: &str) -> bool {
    cut_lines(text, 0).next().is_some_and(|line| ends_in_operator(line.code))
}

/// The order that a line states, in its words or its comment.
pub(super) fn order_on_line(line: &str) -> Option<Order> {
    cut_lines(line, line.len())
        .find_map(|line| stated_order(line.heading).or(stated_order(line.comment)))
}

/// Whether a header names `length` components, out of their order: `z,y,x`, `qw qx qy qz` or
/// `Position Z, Position Y`. Its other words must be the same for each, which rules out prose.
fn is_permuted(header: &str, length: usize) -> bool {
    let names =
        header.trim_end().trim_end_matches([':', '=']).rsplit(':').next().unwrap_or_default();
    // The limit keeps the time linear. No header of four names has so many words.
    let words = || names.split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()).take(32);
    let component = |word: &str| {
        let is_letter_apart = word.len() <= 2 || !word.ends_with(char::is_lowercase);
        "xyzw".find(word.chars().next_back()?.to_ascii_lowercase()).filter(|_| is_letter_apart)
    };
    let is_shared = |word| words().filter(|&other| other == word).count() == length;
    words().filter_map(component).count() == length
        && !words().filter_map(component).is_sorted()
        && words().all(|word| component(word).is_some() || is_shared(word))
}

/// The value in a comment of Octave's `save`, such as `# type: matrix`.
fn octave_field<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    let field = comment.trim_start_matches(|c| is_space(c) || c == '#' || c == '%');
    Some(field.strip_prefix(name)?.strip_prefix(':')?.trim())
}

/// The format that a line announces, if its numbers are indices, sizes or only some entries.
fn foreign_format(line: &Line<'_>, is_from_octave: bool) -> Option<&'static str> {
    let octave_type = octave_field(line.comment, "type").unwrap_or_default();
    let has = |word| octave_type.split(' ').any(|part| part == word);
    let header = letters(line.heading);
    if line.comment.contains("%MatrixMarket") || line.comment.contains("%matrixmarket") {
        Some("Matrix Market format")
    } else if has("sparse") {
        Some("Octave's sparse matrix format")
    } else if is_from_octave && ["diagonal", "permutation", "complex"].into_iter().any(has) {
        Some("Octave's format for a diagonal, permutation or complex matrix")
    } else if is_from_octave && octave_type.ends_with("range") {
        Some("Octave's format for a range")
    } else if is_from_octave && octave_field(line.comment, "ndims").is_some() {
        Some("Octave's format for an array of any dimensions")
    } else if ["rowcolval", "rowcolvalue", "rowcolumnvalue"].contains(&header.as_str()) {
        Some("a sparse format of row, column and value")
    } else {
        None
    }
}

/// Whether a line ends in an operator that awaits the matrix: `10³ ×`, `A = -`, `G = B + ...`.
/// Titles such as `*** K ***`, `C++` and `Notes: -` do not.
fn ends_in_operator(code: &str) -> bool {
    // MATLAB continues a line with `...`, and Python with a backslash.
    let code = code.trim_matches(is_space);
    let in_python = code.strip_suffix('\\').filter(|_| code.contains('='));
    let continued = code.split_once("...").map(|(head, _)| head).or(in_python);
    let head = continued.unwrap_or(code);
    let value = after_name(head).unwrap_or(head);
    let name = &head[..head.len() - value.len()];
    let is_assigned = name.ends_with('=');

    let mut characters = value.trim_matches(is_space).chars();
    let Some(operator) = characters.next_back() else { return false };
    let before = characters.as_str().trim_end_matches('.');
    let operand = before.trim_matches(is_space);
    let stands_apart = before.is_empty() || before.ends_with(is_space);

    let is_times = TIMES.contains(&operator);
    if operator == 'x' {
        stands_apart && is_formula(operand)
    } else if before.ends_with(operator) || !(is_times || OTHER_OPERATORS.contains(&operator)) {
        false
    } else if is_assigned && is_symbol(name) && operand.chars().all(char::is_alphanumeric) {
        // `K = s*` needs no space to be a formula, as `files = left*` would.
        true
    } else if is_times {
        // Without a name, only a short operand makes a product: `s *`, but not `Intrinsics *`.
        let is_factor = operand.chars().count() <= 2 || FACTOR_NAMES.contains(&operand);
        let is_product = operator == '×' || (stands_apart && (is_assigned || is_factor));
        continued.is_some() || is_formula(operand) || (is_product && !operand.is_empty())
    } else {
        let is_formula_alone = code == "-" || (operand.ends_with(')') && is_formula(operand));
        continued.is_some()
            || is_formula_alone
            || (is_assigned && (stands_apart || operand.ends_with(')')))
    }
}

/// Whether a label gives a factor with no operator after it: `scale: 0.001`, or `G = 1/9` as a
/// paper prints it. `exposure = 1/60` is a title, since that name is no symbol for a matrix.
fn sets_a_factor(label: &str) -> bool {
    let Some(value) = after_name(label) else { return false };
    let mut cells = Tokens::new(value).cells();
    let (Some(cell), None) = (cells.next(), cells.next()) else { return false };
    let name = &label[..label.len() - value.len()];
    let is_factor = if FACTOR_NAMES.contains(&letters(name).as_str()) {
        // A scale of 1 changes nothing, and one of 0 is not in use.
        !matches!(number::parse::<u8>(cell, '.'), Ok(0 | 1))
    } else {
        is_symbol(name) && cell.contains(|c| c == '/' || c == '^' || SUPERSCRIPTS.contains(c))
    };
    is_factor && is_meant_as_number(cell)
}

/// Whether a name is one that formulas give to a matrix, such as `K` or `R1`.
fn is_symbol(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && letters(name).as_str().len() <= 2
}

/// Whether this is a number or a formula of numbers, such as `10^3`, `1 / 9` or `1/sqrt(2)`.
fn is_formula(text: &str) -> bool {
    let is_one_term = !text.contains(is_space) || !text.contains(char::is_alphabetic);
    let starts_as_one = text.starts_with(|c: char| c.is_numeric() || "-+\u{2212}.(√".contains(c))
        || text.contains('(');
    is_one_term && starts_as_one && text.contains(char::is_numeric)
}

/// Whether a title has a factor with the sign in front: `K (×10³)`, `x 1e-3`. A size such as
/// `100 × 100` is not a factor.
fn has_power_of_ten_as_factor(title: &str) -> bool {
    title.match_indices(['×', '*', 'x']).any(|(at, sign)| {
        let (before, after) = (&title[..at], title[at + sign.len()..].trim_start_matches(is_space));
        let is_times = sign == "×" || before.ends_with('(');
        let is_power = ["10^", "1e", "1E", "1.0e"].iter().any(|power| after.starts_with(power))
            || after.strip_prefix("10").is_some_and(|rest| {
                rest.starts_with(|c| SUPERSCRIPTS.contains(c) || (c == '0' && is_times))
            });
        is_power
            && !before.trim_end_matches(is_space).ends_with(char::is_numeric)
            && !(sign == "x" && before.ends_with(char::is_alphabetic))
    })
}

/// The order that a title, name or comment states: `by rows`, `order = F`, `K, column-major`.
/// Words that name both orders, deny one, or are a file's name state none.
fn stated_order(words: &str) -> Option<Order> {
    // Eigen's type names its storage order, but Eigen prints rows.
    if words.is_empty() || words.contains("Matrix<") {
        return None;
    }
    match letters(words).as_str() {
        "byrow" | "byrows" | "rowwise" => return Some(Order::Rows),
        "bycolumn" | "bycolumns" | "columnwise" | "colwise" | "forder" => {
            return Some(Order::Columns);
        }
        _ => {}
    }
    let (name, value) = words.split_once([':', '=']).unwrap_or((words, ""));
    let name_ends_with = |end| letters(name).as_str().ends_with(end);
    if (name_ends_with("order") || name_ends_with("layout"))
        && let Some(order) = order_words::named(value)
    {
        return Some(order);
    }
    // `see column_major.rs` names a file. Before a `:` or `=`, such a word names the matrix.
    let is_prose = |word: &&str| words.ends_with([':', '=']) || !is_file_name(word);
    let order = order_words::mentioned(words.split(is_space).filter(is_prose))?;
    Some(if letters(value).as_str() == "false" { order.opposite() } else { order })
}

/// Whether a word ends in a dot and an extension of up to four lower-case letters.
fn is_file_name(word: &str) -> bool {
    let word = word.trim_end_matches(|c: char| c.is_ascii_punctuation());
    let stem = word.trim_end_matches(|c: char| c.is_ascii_lowercase());
    stem.ends_with('.') && word.len() - stem.len() <= 4
}
