//! Records whose compact form is wrapped in a tuple of one.
//!
//! MessagePack writes a struct as a list. Under `flatten` or an internal tag, serde buffers that
//! list and then calls it human-readable. So the two halves of a twist would look like a bare list,
//! and the four fields of a pose like the rows of a matrix. A list of one looks like neither, and
//! costs postcard nothing.

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserializer, Serialize, Serializer};

use super::known_deserializers::is_buffered;
use super::record::{Record, expect_end, read_map, read_struct};

pub(super) fn write_wrapped<S: Serializer>(
    fields: impl Serialize,
    to: S,
) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() { fields.serialize(to) } else { (fields,).serialize(to) }
}

/// Reads a record from a map, or from its wrapped compact form. Any other list is refused.
pub(super) fn read_wrapped<'de, R: Record, D: Deserializer<'de>>(
    name: &'static str,
    record: R,
    from: D,
) -> Result<R::Value, D::Error> {
    let is_compact = !from.is_human_readable();
    let wrapped = Wrapped { name, record, is_compact };
    if is_compact { from.deserialize_tuple(1, wrapped) } else { from.deserialize_any(wrapped) }
}

/// As a visitor it takes the wrapper off, and as a seed it reads the struct inside.
pub(super) struct Wrapped<R> {
    pub(super) name: &'static str,
    pub(super) record: R,
    pub(super) is_compact: bool,
}

impl<'de, R: Record> Visitor<'de> for Wrapped<R> {
    type Value = R::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of a `{}`", self.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<R::Value, A::Error> {
        read_map(self.record, map)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<R::Value, A::Error> {
        if !(self.is_compact || (is_buffered::<A>() && list.size_hint() == Some(1))) {
            return Err(self.record.refuse_list());
        }
        let (value, one) = (list.next_element_seed(self)?, &"a tuple of one");
        expect_end(list, one)?;
        value.ok_or_else(|| Error::invalid_length(0, one))
    }

    /// Refuses a string without quoting it, as serde's own message would, however long it is.
    fn visit_str<E: Error>(self, _text: &str) -> Result<R::Value, E> {
        Err(E::invalid_type(Unexpected::Other("a string"), &self))
    }
}

impl<'de, R: Record> DeserializeSeed<'de> for Wrapped<R> {
    type Value = R::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<R::Value, D::Error> {
        read_struct(self.name, self.record, from)
    }
}
