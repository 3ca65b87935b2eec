//! Reads the vectors, angles and frame names of a pose.
//!
//! An error in a vector or an angle is deferred. Keys come in any order, so `rows`, `cols` and `data`
//! may still follow a key such as `position`. The map is then a matrix, and `position: left` is only
//! a note on it. So a value that is no part is read to its end, which lets the format go on to the
//! next key, and its error is kept.

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::rotation::PartMap;
use crate::io::format::{Form, Found, Message, Wanted};
use crate::io::serde::lists::scan;
use crate::io::serde::literal::{AnyValue, Literal, Sink};
use crate::io::serde::matrix_map::MatrixMap;
use crate::io::serde::read::Entries;
use crate::io::serde::record::{Key, Keys, Record, fill};
use crate::{Real, Vector};

/// An angle beyond this is taken to be in degrees. It is a whole turn, rounded up as people type it.
pub(in crate::io::serde) const LARGEST_RADIANS: f64 = 6.3;

/// A value, or the reason that the file's is not one.
pub(super) type Deferred<V> = Result<V, Message>;

/// Reads what is wanted into a slice, which has room for it.
pub(super) fn read_numbers<'de, T: Real, D: Deserializer<'de>>(
    wanted: Wanted,
    numbers: &mut [T],
    from: D,
) -> Result<Deferred<Found>, D::Error> {
    let entries = Entries { wanted, form: Form::Rows, numbers };
    // We write no lone number, so a compact format that has one can say what it holds.
    if from.is_human_readable() || wanted == Wanted::Vector(1) {
        return AnyValue(entries).deserialize(from);
    }
    entries.deserialize(from).map(Ok)
}

/// Reads a vector in any of its forms. A bare number is a vector of one.
pub(super) fn read_vector<'de, T: Real, const N: usize, D: Deserializer<'de>>(
    from: D,
) -> Result<Deferred<Vector<T, N>>, D::Error> {
    let mut vector = Vector::<T, N>::zeros();
    Ok(read_numbers(Wanted::Vector(N), vector.as_mut_slice(), from)?.map(|_| vector))
}

/// Reads a scale: a vector of three, or one number for all of them.
pub(super) fn read_scale<'de, T: Real, D: Deserializer<'de>>(
    from: D,
) -> Result<Deferred<Vector<T, 3>>, D::Error> {
    let mut scale = Vector::<T, 3>::zeros();
    let count = read_numbers(Wanted::Scale, scale.as_mut_slice(), from)?.map(|f| f.shape.count());
    Ok(count.map(|count| if count == Some(1) { Vector::splat(scale[0]) } else { scale }))
}

/// Reads angles, which are in degrees if their key says so, and gives them in radians.
pub(super) fn read_angles<'de, T: Real, const N: usize, D: Deserializer<'de>>(
    key: &str,
    from: D,
) -> Result<Deferred<Vector<T, N>>, D::Error> {
    if key.ends_with("degrees") {
        // Degrees need not fit the scalar. A quaternion repeats after two turns, and the exact
        // remainder by those is at most 2π in radians, which fits any.
        let to_radians = |degrees| libm::remainder(degrees, 720.0).to_radians();
        let degrees = read_vector::<f64, N, D>(from)?;
        return Ok(degrees.and_then(|all| all.map(to_radians).cast().map_err(Message::custom)));
    }
    let limit = T::lit(LARGEST_RADIANS);
    let is_beyond = |&angle: &T| angle > limit || angle < -limit;
    let instead = if matches!(key, "angle" | "theta") { "degrees" } else { "{xyz, rpy_degrees}" };
    Ok(read_vector::<T, N, D>(from)?.and_then(|all| {
        match all.to_array().into_iter().find(is_beyond) {
            None => Ok(all),
            Some(angle) => Err(Message::custom(format_args!(
                "{angle} radians is more than a turn; if that is in degrees, write `{instead}`"
            ))),
        }
    }))
}

/// Reads the value of the key `to` or `from`, which must name that one of a type's `frames`.
pub(super) fn check_frame<'de, D: Deserializer<'de>>(
    frames: Option<Keys>,
    key: &str,
    value: D,
) -> Result<(), D::Error> {
    let Some(frames @ &[to, from]) = frames else {
        return IgnoredAny::deserialize(value).map(drop);
    };
    let expected = format_args!("where a pose to {to:?} from {from:?} is expected");
    match Key(frames).deserialize(value)?.map(|index| frames[index]) {
        Ok(name) if name == if key == "to" { to } else { from } => Ok(()),
        Ok(other) => Err(Error::custom(format_args!(
            "the file holds the inverse: `{key}` is {other:?}, {expected}; swap the frames of the \
             field's type, and call `inverse`"
        ))),
        Err(unknown) => Err(Error::custom(format_args!("`{key}` is {unknown:?}, {expected}"))),
    }
}

/// Takes any value, and defers its error.
impl<T: Real> Sink for Entries<'_, T> {
    type Value = Deferred<Found>;

    fn literal<E: Error>(self, literal: Literal<'_>) -> Result<Self::Value, E> {
        Ok(match literal {
            Literal::Text(text) if self.wanted != Wanted::Vector(1) => self.visit_str(text),
            _ => literal.to_scalar().map_err(Message::custom).and_then(|number| {
                self.numbers[0] = number;
                self.judge_lists(1, None)
            }),
        })
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let mut bad_entry = None;
        let (count, lists) = scan(list, self.numbers, Some(&mut bad_entry))?;
        Ok(bad_entry.map_or_else(|| self.judge_lists(count, lists), Err))
    }

    fn map<'de, A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        let matrix = MatrixMap::new(self.wanted, self.numbers);
        let mut part = PartMap { matrix, axis: None, angle: None };
        fill(&mut part, map)?;
        Ok(part.finish())
    }
}
