//! Tells a row of two numbers from one fixed-point number in its compact form, `(steps, ())`.
//!
//! In serde's buffer both are lists of two, and a list can be read only once. So the first element
//! is kept in both meanings, until the second shows which was meant.

use core::marker::PhantomData;

use serde::de::{Error, SeqAccess};

use super::compact_fixed_point::fraction_if_pair;
use super::literal::{Literal, NULL_ADVICE, Sink};
use super::scalar::from_float;
use crate::Scalar;
use crate::io::format::{Problem, number};
use crate::scalar::Number;

/// A list of two, where either a number or a row may stand.
pub(super) enum Pair<T> {
    Steps(T),
    Row([Result<T, Problem>; 2]),
}

/// Reads a list that could be the steps of a `T` or a row of two. Leaves any other list unread.
pub(super) fn read_pair<'de, T: Scalar, A: SeqAccess<'de>>(
    list: &mut A,
) -> Result<Option<Pair<T>>, A::Error> {
    let Some(fraction) = fraction_if_pair::<T, A>(list) else { return Ok(None) };
    let mut next = || list.next_element_seed(Literal(ToElement(PhantomData))).map(Option::flatten);
    let pair = match (next()?, next()?) {
        (Some(first), Some(second)) => Some(Pair::Row([first.value, second.value])),
        (Some(Element { whole: Some(steps), .. }), None) => {
            Number::signed(steps.into(), fraction).to_scalar().map(Pair::Steps)
        }
        _ => None,
    };
    pair.map(Some).ok_or_else(|| Error::custom(NULL_ADVICE))
}

/// One element of a pair, read as a value and as a whole number of steps.
struct Element<T> {
    value: Result<T, Problem>,
    whole: Option<i64>,
}

struct ToElement<T>(PhantomData<T>);

impl<T: Scalar> Sink for ToElement<T> {
    /// `None` for a null.
    type Value = Option<Element<T>>;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(Element { value: number::parse(text, '.'), whole: text.parse().ok() }))
    }

    fn float<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Some(Element { value: from_float(value), whole: None }))
    }

    fn null<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        self.steps::<T, A>(list)
    }
}
