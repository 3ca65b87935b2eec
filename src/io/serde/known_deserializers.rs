//! Two facts about a deserializer that serde has no method for, told from the name of its type.
//!
//! Rust does not promise what a type's name looks like. So each fact only lets a further spelling
//! load: if a name changes, that spelling is refused again, and no file is read differently.

use core::any::type_name;

/// Whether a deserializer or a list comes from serde's own buffer, as it does under `flatten` and
/// in tagged and untagged enums.
///
/// The buffer calls itself human-readable even when it holds what CBOR or MessagePack wrote in the
/// compact form. So there we also read that form, wherever it cannot be taken for another.
pub(super) fn is_buffered<Source>() -> bool {
    type_name::<Source>().contains("::de::content::")
}

/// Whether an error type is that of serde_yaml or one of its forks. Asked for an enum, they accept
/// only `!variant`, and refuse the map `{variant: ..}` that other YAML libraries write.
pub(super) fn needs_tags_on_enums<E>() -> bool {
    let library = type_name::<E>().split("::").next().unwrap_or_default();
    ["yaml", "yml", "norway"].iter().any(|part| library.contains(part))
}
