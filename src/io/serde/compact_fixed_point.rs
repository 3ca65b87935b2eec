//! Fixed point in its compact form, `(steps, ())`, after serde has buffered it.
//!
//! It then arrives as a list of a whole number and a null, where a reader expects a number or a row.

use serde::de::{IgnoredAny, SeqAccess};

use super::known_deserializers::is_buffered;
use crate::Scalar;
use crate::scalar::{Kind, Number};

/// The fraction bits of a fixed-point scalar.
pub(super) fn fixed_fraction<T: Scalar>() -> Option<u32> {
    if let Kind::Fixed { fraction, .. } = Kind::of::<T>() { Some(fraction) } else { None }
}

/// The fraction bits of `T`, if this list could be the steps of a `T`.
pub(super) fn fraction_if_pair<'de, T: Scalar, A: SeqAccess<'de>>(list: &A) -> Option<u32> {
    fixed_fraction::<T>().filter(|_| is_buffered::<A>() && list.size_hint() == Some(2))
}

/// Reads a list where only a number may stand. Gives `None` unless it is the steps of a `T`.
pub(super) fn read_steps<'de, T: Scalar, A: SeqAccess<'de>>(mut list: A) -> Option<Number> {
    let fraction = fraction_if_pair::<T, A>(&list)?;
    let steps: i64 = list.next_element().ok()??;
    let unit: Option<IgnoredAny> = list.next_element().ok()??;
    unit.is_none().then(|| Number::signed(steps.into(), fraction))
}
