//! Fixed point in its compact form, `(steps, ())`, after serde has buffered it.
//!
//! It then arrives as a list of a whole number and a null, where a reader expects a number or a row.

use serde::de::{IgnoredAny, SeqAccess};

use super::known_deserializers::is_buffered;
use super::literal::{NULL, one_literal};
use super::record::required;
use crate::Scalar;
use crate::io::format::Problem;
use crate::scalar::{Kind, Number};

/// The fraction bits of a fixed-point scalar.
pub(super) fn fixed_fraction<T: Scalar>() -> Option<u32> {
    if let Kind::Fixed { fraction, .. } = Kind::of::<T>() { Some(fraction) } else { None }
}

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
///
/// A list can be read only once. So the first element is kept in both meanings, until the second
/// shows which was meant.
pub(super) fn read_pair<'de, T: Scalar, A: SeqAccess<'de>>(
    list: &mut A,
) -> Result<Option<Pair<T>>, A::Error> {
    let Some(fraction) = fraction_if_pair::<T, A>(list) else { return Ok(None) };
    let mut next = || {
        let both = one_literal::<T, _, Problem>(|it| Ok((it.to_scalar(), it.to_scalar::<i64>())));
        required(list.next_element_seed(both)?, "the rest of the list")
    };
    let ((first, steps), (second, _)) = (next()?, next()?);
    let steps = steps.ok().filter(|_| second == Err(NULL));
    let number = steps.and_then(|steps| Number::signed(steps.into(), fraction).to_scalar());
    Ok(Some(number.map_or(Pair::Row([first, second]), Pair::Steps)))
}
