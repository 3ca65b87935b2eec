//! Fixed point in its compact form, `(steps, ())`, after serde has buffered it.
//!
//! It then arrives as a list of a whole number and a null, where a reader expects a number or a row.

use core::marker::PhantomData;

use serde::de::{Error, IgnoredAny, SeqAccess};

use super::literal::{Literal, NULL_ADVICE, Sink};
use super::scalar::{fixed_fraction, from_float};
use super::source::is_buffered;
use crate::Scalar;
use crate::format::{Problem, number};
use crate::scalar::Number;

/// The fraction bits of `T`, if this list could be the steps of a `T`.
fn fraction_if_pair<'de, T: Scalar, A: SeqAccess<'de>>(list: &A) -> Option<u32> {
    fixed_fraction::<T>().filter(|_| is_buffered::<A>() && list.size_hint() == Some(2))
}

/// Reads a list where only a number may stand. Gives `None` unless it is the steps of a `T`.
pub(super) fn read_steps<'de, T: Scalar, A: SeqAccess<'de>>(mut list: A) -> Option<Number> {
    let fraction = fraction_if_pair::<T, A>(&list)?;
    let steps: i64 = list.next_element().ok()??;
    let unit: Option<IgnoredAny> = list.next_element().ok()??;
    unit.is_none().then(|| Number::signed(steps.into(), fraction))
}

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
    let mut next = || list.next_element_seed(Literal(ToHalf(PhantomData))).map(Option::flatten);
    let pair = match (next()?, next()?) {
        (Some(first), Some(second)) => Some(Pair::Row([first.value, second.value])),
        (Some(Half { whole: Some(steps), .. }), None) => {
            Number::signed(steps.into(), fraction).to_scalar().map(Pair::Steps)
        }
        _ => None,
    };
    pair.map(Some).ok_or_else(|| Error::custom(NULL_ADVICE))
}

/// One number of a pair, read both ways, since only the second tells what the first means.
struct Half<T> {
    value: Result<T, Problem>,
    whole: Option<i64>,
}

struct ToHalf<T>(PhantomData<T>);

impl<T: Scalar> Sink for ToHalf<T> {
    /// `None` for a null.
    type Value = Option<Half<T>>;

    fn text<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(Half { value: number::parse(text, '.'), whole: text.parse().ok() }))
    }

    fn float<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Some(Half { value: from_float(value), whole: None }))
    }

    fn null<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        self.steps::<T, A>(list)
    }
}
