//! The keys that other programs put beside `rows`, `cols` and `data`.
//!
//! Most are notes, and are skipped. But a key that is skipped must not be able to change the
//! matrix. So one that speaks of its order, shape or scale is either obeyed or refused.

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, MapAccess,
    SeqAccess, VariantAccess, Visitor,
};

use super::literal::{AnyValue, Literal, Sink, WRAPPERS};
use crate::io::format::{FACTOR_NAMES, Order, Quote, Shape, order_words};

const NOT_AN_ORDER: &str = "names no order that is known; write \"row_major\" or \"column_major\"";
const TWO_ORDERS: &str = "contradicts another key about the order of `data`; keep one";
const MAY_BE_COLUMNS: &str =
    "may mean that `data` lists columns; remove it, and if it does, write `order: column_major`";
const UNREADABLE: &str = "has a bare name, which this format does not hand over; put it in quotes";
const SCALED: &str = "may be a factor of `data`; multiply it in, or move it out of this map";
const SPARSE: &str = "marks a sparse matrix, which is not read; save it as a dense one";

/// What a key can say about `data`.
#[derive(Clone, Copy)]
enum Topic {
    /// The name of an order, as in `order: F`.
    Order,
    /// Whether the order is this one, as in `fortran_order: true`.
    IsOrder(Order),
    /// Something that may be an order or a sparse format, as in `format` or `byte_order`.
    Format,
    /// A note, which counts only if it names column order in full: `column` may be about vectors.
    Note,
    Strides,
    Transposed,
    Scale,
    /// A list that only a sparse matrix has. `sparse_sizes` comes from `text::opencv_to_yaml`.
    Indices,
    IsSparse,
    /// OpenCV's list of dimensions.
    Sizes,
    /// OpenCV's type, which may start with a number of channels.
    Channels,
}

impl Topic {
    fn of(key: &str) -> Option<Self> {
        let letters = order_words::letters(key);
        let name = letters.as_str();
        let name = name.strip_prefix("is").unwrap_or(name);
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        Some(match name {
            "order" | "layout" | "storageorder" => Self::Order,
            "convention" | "type" => Self::Note,
            "stride" | "strides" => Self::Strides,
            "transpose" | "transposed" => Self::Transposed,
            "indices" | "indptr" | "sparsesizes" => Self::Indices,
            "sparse" => Self::IsSparse,
            _ if FACTOR_NAMES.contains(&name) => Self::Scale,
            _ if key == "sizes" => Self::Sizes,
            _ if key == "dt" => Self::Channels,
            _ => match order_words::in_full(name) {
                Some(order) => Self::IsOrder(order),
                None if has(&["order", "layout", "major", "storage", "format", "typeid"]) => {
                    Self::Format
                }
                None => return None,
            },
        })
    }
}

/// What the keys beside `data` have said so far. It counts only if the map turns out to have `data`.
#[derive(Default)]
pub(super) struct OtherKeys {
    order: Option<Order>,
    /// A key that calls the matrix transposed, which is an error unless it is one row or column.
    transposed: Option<Quote>,
    /// A key that hints at column order. That is the same error, unless another key states it.
    column_hint: Option<Quote>,
    /// A key that rules the matrix out, and why.
    objection: Option<(Quote, &'static str)>,
    sizes: Option<Summary>,
    pub(super) channels: Option<usize>,
}

impl OtherKeys {
    pub(super) fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: Quote,
        from: D,
    ) -> Result<(), D::Error> {
        let Some(topic) = Topic::of(key.as_str()) else {
            return IgnoredAny::deserialize(from).map(drop);
        };
        let value = AnyValue(Summarizer { opens_lists: true }).deserialize(from);
        value.map(|value| self.note(key, topic, value))
    }

    fn note(&mut self, key: Quote, topic: Topic, value: Summary) {
        let word = value.word.as_ref().map(Quote::as_str);
        match (topic, value.flag(), word) {
            // A type's bare name, such as `d`, has no number of channels in front.
            (Topic::Channels, _, None) => {}
            _ if value.is_unreadable => self.rule_out(key, UNREADABLE),
            (Topic::IsOrder(order), Some(flag), _) => {
                self.set_order(key, if flag { order } else { order.opposite() });
            }
            // Under `col_major`, "F" could be Fortran or false.
            (Topic::IsOrder(_), _, Some("F" | "f")) if !key.as_str().contains("ortran") => {
                self.rule_out(key, NOT_AN_ORDER);
            }
            (Topic::Order | Topic::IsOrder(_), _, Some(word)) => match order_words::named(word) {
                Some(order) => self.set_order(key, order),
                None => self.rule_out(key, NOT_AN_ORDER),
            },
            (Topic::Format | Topic::Note, _, Some(word))
                if order_words::mentioned([word]) == Some(Order::Columns) =>
            {
                self.column_hint = Some(key);
            }
            (Topic::Format, _, Some(word)) => self.note_format(key, word),
            (Topic::Strides, ..) if value.count == 2 && value.numbers[0] < value.numbers[1] => {
                self.column_hint = Some(key);
            }
            (Topic::Transposed, Some(true), _) => self.transposed = Some(key),
            // A scale of 1 changes nothing, and one of 0 or `false` is not in use.
            (Topic::Scale, None, _) if value.count == 1 => self.rule_out(key, SCALED),
            (Topic::Indices, ..) if value.count > 0 => self.rule_out(key, SPARSE),
            (Topic::IsSparse, Some(true), _) => self.rule_out(key, SPARSE),
            // A second `sizes` leaves the shape unknown.
            (Topic::Sizes, ..) => self.sizes = Some(self.sizes.map_or(value, |_| Summary::OTHER)),
            (Topic::Channels, _, Some(word)) => {
                // In XML the quotes round `"3d"` are part of the text.
                let count = word.trim_matches('"').strip_suffix(char::is_alphabetic);
                self.channels = count.and_then(|count| count.parse().ok());
            }
            _ => {}
        }
    }

    fn note_format(&mut self, key: Quote, word: &str) {
        let letters = order_words::letters(word);
        // As a `format`, "f" means a float.
        let may_be_order =
            word.len() > 1 || order_words::letters(key.as_str()).as_str().contains("order");
        if letters.as_str().contains("sparse") || ["coo", "csr", "csc"].contains(&letters.as_str())
        {
            self.rule_out(key, SPARSE);
        } else if may_be_order && order_words::named(word) == Some(Order::Columns) {
            self.column_hint = Some(key);
        }
    }

    fn set_order(&mut self, key: Quote, order: Order) {
        if *self.order.get_or_insert(order) != order {
            self.rule_out(key, TWO_ORDERS);
        }
    }

    fn rule_out(&mut self, key: Quote, reason: &'static str) {
        self.objection.get_or_insert((key, reason));
    }

    fn refuse<E: Error>((key, reason): (Quote, &str)) -> E {
        E::custom(format_args!("the key {key:?} {reason}"))
    }

    /// Refuses a map whose other keys rule the matrix out.
    pub(super) fn check<E: Error>(&self) -> Result<(), E> {
        self.objection.map_or(Ok(()), |objection| Err(Self::refuse(objection)))
    }

    /// The order of `data`, for a matrix of this shape.
    pub(super) fn order<E: Error>(&self, shape: Shape) -> Result<Order, E> {
        let order = self.order.unwrap_or(Order::Rows);
        match self.transposed.or(self.column_hint.filter(|_| order == Order::Rows)) {
            _ if shape.is_line() => Ok(Order::Rows),
            Some(key) => Err(Self::refuse((key, MAY_BE_COLUMNS))),
            None => Ok(order),
        }
    }

    /// The shape that `sizes` gives, if there is that key, and whether it had only one dimension.
    pub(super) fn sizes<E: Error>(&self) -> Result<Option<(Shape, bool)>, E> {
        let Some(Summary { numbers, count, .. }) = self.sizes else { return Ok(None) };
        let size = |size: f64| num_traits::cast(size).filter(|&whole: &usize| whole as f64 == size);
        match (count, numbers.map(size)) {
            (1, [Some(length), _]) => Ok(Some((Shape::new(length, 1), true))),
            (2, [Some(rows), Some(columns)]) => Ok(Some((Shape::new(rows, columns), false))),
            _ => Err(E::custom(
                "`sizes` must come once, with one or two whole numbers; reshape the array to a \
                 vector or a matrix",
            )),
        }
    }
}

/// What a [`Topic`] needs to know about the value of its key, which may be of any type.
#[derive(Clone, Copy)]
struct Summary {
    /// The value, if it is a string.
    word: Option<Quote>,
    /// Whether it is a name that the format does not hand over.
    is_unreadable: bool,
    /// How many numbers the value is: alone, in a list or in a string. A `bool` is 0 or 1.
    count: usize,
    /// The first two of them.
    numbers: [f64; 2],
}

impl Summary {
    const OTHER: Self = Self { word: None, is_unreadable: false, count: 0, numbers: [0.0; 2] };

    /// Counts one more number.
    fn with(mut self, number: f64) -> Self {
        if let Some(place) = self.numbers.get_mut(self.count) {
            *place = number;
        }
        Self { count: self.count + 1, ..self }
    }

    /// The value as true or false, if it is one of their spellings.
    fn flag(&self) -> Option<bool> {
        let is = |name| self.word.is_some_and(|word| word.as_str().eq_ignore_ascii_case(name));
        let equals = |number| (self.count, self.numbers[0]) == (1, number);
        let is_true = is("true") || is("yes") || equals(1.0);
        (is_true || is("false") || is("no") || equals(0.0)).then_some(is_true)
    }
}

/// Reads a [`Summary`], and passes over the rest of the value.
struct Summarizer {
    /// False within a list or a map, which bounds the recursion.
    opens_lists: bool,
}

/// Reads a value within a list or a map.
const INNER: AnyValue<Summarizer> = AnyValue(Summarizer { opens_lists: false });

impl Sink for Summarizer {
    type Value = Summary;

    fn literal<E: Error>(self, literal: Literal<'_>) -> Result<Summary, E> {
        Ok(match literal {
            Literal::Text(text) => {
                let cells = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '[' | ']'));
                let numbers = cells
                    .filter(|cell| !cell.is_empty())
                    .try_fold(Summary::OTHER, |so_far, cell| Some(so_far.with(cell.parse().ok()?)));
                Summary { word: Some(Quote::of(text.trim())), ..numbers.unwrap_or(Summary::OTHER) }
            }
            Literal::Bool(flag) => Summary::OTHER.with(flag.into()),
            Literal::Unreadable => Summary { is_unreadable: true, ..Summary::OTHER },
            _ => literal.to_scalar().map_or(Summary::OTHER, |number| Summary::OTHER.with(number)),
        })
    }

    fn list<'de, A: SeqAccess<'de>>(self, mut list: A) -> Result<Summary, A::Error> {
        if !self.opens_lists {
            return IgnoredAny.visit_seq(list).map(|_| Summary::OTHER);
        }
        let mut numbers = Some(Summary::OTHER);
        while let Some(element) = list.next_element_seed(INNER)? {
            numbers = numbers.filter(|_| element.count == 1).map(|n| n.with(element.numbers[0]));
        }
        Ok(numbers.unwrap_or(Summary::OTHER))
    }

    fn map<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<Summary, A::Error> {
        let mut wrapped = Summary::OTHER;
        while let Some(key) = map.next_key_seed(INNER)? {
            if key.word.is_some_and(|word| WRAPPERS.contains(&word.as_str())) {
                // A wrapper holds a number as a string, which must not count as a word.
                wrapped = map.next_value_seed(INNER)?;
                wrapped.word = wrapped.word.filter(|_| wrapped.count == 0);
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(wrapped)
    }

    /// The tag of `!ColMajor` is taken as the word.
    fn tagged<'de, A: EnumAccess<'de>>(self, value: A) -> Result<Summary, A::Error> {
        let (tag, value) = value.variant_seed(INNER)?;
        value.newtype_variant::<IgnoredAny>().map(|_| tag)
    }
}
