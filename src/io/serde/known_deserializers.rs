//! Facts about a format that serde has no method for, told from the names of its types.
//!
//! Rust does not promise what a type's name looks like, so the tests go through each library that
//! is named here.

use core::any::type_name;

/// Whether a deserializer or a list comes from serde's own buffer, as it does under `flatten` and
/// in tagged and untagged enums.
///
/// The buffer calls itself human-readable even when it holds what CBOR or MessagePack wrote in the
/// compact form. So there we also read that form, wherever it cannot be taken for another.
pub(super) fn is_buffered<Source>() -> bool {
    type_name::<Source>().contains("::de::content::")
}

/// Whether a deserializer or a map is that of `#[serde(flatten)]`, which lacks the keys that the outer
/// struct has taken, and holds those of other flattened fields.
pub(super) fn is_flattened<Source>() -> bool {
    type_name::<Source>().contains("::de::FlatMap")
}

/// The crate that defines a format's error type. Adapters keep that type, where they hide the
/// serializer's or deserializer's own.
fn library<E>() -> &'static str {
    type_name::<E>().split("::").next().unwrap_or_default()
}

/// Whether this is serde_yaml or one of its forks. Asked for an enum, they accept only `!variant`,
/// and refuse the map `{variant: ..}` that other YAML libraries write.
pub(super) fn needs_tags_on_enums<E>() -> bool {
    ["yaml", "yml", "norway"].iter().any(|part| library::<E>().contains(part))
}

/// Whether this is RON, which hands over a bare name such as `ColMajor` as a null.
pub(super) fn hides_bare_names<E>() -> bool {
    library::<E>() == "ron"
}

/// Whether this is CSV, which spreads a list or a struct over cells and does not say where it ends.
pub(super) fn is_csv<E>() -> bool {
    library::<E>().starts_with("csv")
}

/// Whether this is XML, which writes a list as a repeated key and so loses its nesting.
pub(super) fn is_xml<E>() -> bool {
    library::<E>().contains("xml")
}

/// Whether a format cannot give a list back as it was written. `core`'s is the `Formatter` that
/// prints the lists within such a format's text.
pub(super) fn has_no_lists<E>() -> bool {
    is_csv::<E>() || is_xml::<E>() || library::<E>() == "core"
}
