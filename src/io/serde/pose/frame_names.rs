//! The names that a file gives to the frames of a pose, under `to` and `from`.

use serde::de::{DeserializeSeed, Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use crate::io::format::Quote;
use crate::io::serde::record::{Key, Keys};

/// The names of a type's two frames, if it has any, and what a file has said of them.
pub(super) struct FrameNames {
    expected: Option<Keys>,
    /// For `to` and for `from`, the index of the file's name among the expected, or else that name.
    found: [Option<Result<usize, Quote>>; 2],
}

impl FrameNames {
    pub(super) fn new(expected: Option<Keys>) -> Self {
        Self { expected, found: [None; 2] }
    }

    /// Reads the value of the key `to` or `from`.
    pub(super) fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &str,
        from: D,
    ) -> Result<(), D::Error> {
        let Some(expected) = self.expected else { return IgnoredAny::deserialize(from).map(drop) };
        self.found[usize::from(key == "from")] = Some(Key(expected).deserialize(from)?);
        Ok(())
    }

    /// Refuses names that are not the expected ones.
    pub(super) fn check<E: Error>(&self) -> Result<(), E> {
        let Some(expected @ &[to, from]) = self.expected else { return Ok(()) };
        // The name that the file has under a key, if that is not `name`.
        let other_than = |key: usize, name| match self.found[key]? {
            Ok(index) => (expected[index] != name).then(|| Quote::of(expected[index])),
            Err(unknown) => Some(unknown),
        };
        match (other_than(0, to), other_than(1, from)) {
            (None, None) => Ok(()),
            _ if other_than(0, from).or(other_than(1, to)).is_none() => {
                Err(E::custom(format_args!(
                    "the file holds the inverse: a pose to {from:?} from {to:?}, where one to {to:?} \
                 from {from:?} is expected; swap the frames of the field's type, and call `inverse`"
                )))
            }
            (wrong_to @ Some(name), _) | (wrong_to, Some(name)) => Err(E::custom(format_args!(
                "`{}` is {name:?}, where a pose to {to:?} from {from:?} is expected",
                if wrong_to.is_some() { "to" } else { "from" }
            ))),
        }
    }
}
