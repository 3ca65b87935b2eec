//! An error that belongs to no format, so that it can be kept and reported later, or never.

use core::fmt;

use serde::de::{Error, StdError};

use crate::io::format::StackString;

/// The text of an error. It has room for the longest advice that the readers give.
pub(super) type Message = StackString<320>;

impl StdError for Message {}

impl Error for Message {
    fn custom<Text: fmt::Display>(text: Text) -> Self {
        Self::of(text)
    }
}
