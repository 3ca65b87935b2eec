//! The words that files use for row-major and column-major order.

use core::fmt::Write;

use super::{Order, Quote};

/// The name of an order is one of its [`stems`], with perhaps a prefix and a suffix.
pub(crate) const PREFIXES: &[&str] = &["by", "eigen", "cblas"];
pub(crate) const SUFFIXES: &[&str] =
    &["majororder", "major", "order", "wise", "first", "contiguous"];

/// The words that name an order by themselves. `C` and `F` are numpy's.
pub(crate) fn stems(order: Order) -> &'static [&'static str] {
    match order {
        Order::Columns => &["f", "fortran", "col", "cols", "column", "columns"],
        _ => &["c", "row", "rows"],
    }
}

/// The letters and digits of a name, in lower case, so that `ColMajor` and `col_major` are alike.
pub(crate) fn letters(name: &str) -> Quote {
    let mut letters = Quote::of("");
    let mut kept = name.chars().filter(|c| c.is_alphanumeric());
    // A name that does not fit is longer than any that we compare it with.
    let _ = kept.try_for_each(|c| letters.write_char(c.to_ascii_lowercase()));
    letters
}

/// The order that a word names, in a place where it must name one: `F`, `rows`, `ColumnMajor`.
pub(crate) fn named(word: &str) -> Option<Order> {
    let letters = letters(word);
    let name = letters.as_str();
    let name = PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let name = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    [Order::Rows, Order::Columns].into_iter().find(|&order| stems(order).contains(&name))
}

/// The order that [`letters`] name so fully that they can mean nothing else: `colmajor`, `byrow`
/// or `fortranorder`, but not `cols` or `f`.
pub(crate) fn in_full(letters: &str) -> Option<Order> {
    let is_full = letters.starts_with("by")
        || ["major", "wise", "order"].iter().any(|end| letters.ends_with(end));
    named(letters).filter(|_| is_full)
}

/// The one order that the pieces of a sentence mention, and do not deny.
pub(crate) fn mentioned<'a>(pieces: impl IntoIterator<Item = &'a str>) -> Option<Order> {
    let mut mentioned = None;
    let mut window = [Quote::of(""); 3];
    // Without these, `not stored in column-major order` is a denial like `not column-major`.
    let is_filler = |word: &str| ["", "in", "as", "stored"].contains(&word);
    let words = pieces.into_iter().flat_map(|piece| piece.split(|c: char| !c.is_alphanumeric()));
    for word in words.filter(|word| !is_filler(word)) {
        window = [window[1], window[2], letters(word)];
        let (before, order) = match window.each_ref().map(Quote::as_str) {
            [before, "row" | "rows", "major"] | [before, "c", "order"] => (before, Order::Rows),
            [before, "col" | "column" | "columns", "major"] | [before, "fortran", "order"] => {
                (before, Order::Columns)
            }
            ["row", "by", "row"] => ("", Order::Rows),
            ["column", "by", "column"] => ("", Order::Columns),
            [_, before, word] if word.contains("rowmajor") => (before, Order::Rows),
            [_, before, word] if word.contains("colmajor") || word.contains("columnmajor") => {
                (before, Order::Columns)
            }
            _ => continue,
        };
        if !["not", "non", "from"].contains(&before) && *mentioned.get_or_insert(order) != order {
            return None;
        }
    }
    mentioned
}
