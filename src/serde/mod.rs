//! The file forms.

/// Other people's formats, for `#[serde(with = "…")]`.
pub mod with {}
