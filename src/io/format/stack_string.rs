//! Strings on the stack, since there may be no allocator.

use core::fmt::{self, Write};

/// The first `N` bytes of what was written to it, cut between characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct StackString<const N: usize> {
    bytes: [u8; N],
    length: u16,
    pub(crate) is_cut: bool,
}

impl<const N: usize> StackString<N> {
    pub(crate) fn of(value: impl fmt::Display) -> Self {
        let mut string = Self { bytes: [0; N], length: 0, is_cut: false };
        string.is_cut = write!(string, "{value}").is_err();
        string
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl<const N: usize> Write for StackString<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let free = &mut self.bytes[self.length.into()..];
            let place = free.get_mut(..character.len_utf8()).ok_or(fmt::Error)?;
            self.length += character.encode_utf8(place).len() as u16;
        }
        Ok(())
    }
}

impl<const N: usize> fmt::Display for StackString<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A piece of a user's input, for a message. `{:?}` prints it quoted and escaped.
pub(crate) type Quote = StackString<32>;

/// An error that belongs to no format, so that a reader can keep it and report it later, or never.
/// It has room for the longest advice that the readers give.
pub(crate) type Message = StackString<320>;

impl core::error::Error for Message {}

#[cfg(feature = "serde")]
impl serde::de::Error for Message {
    fn custom<Text: fmt::Display>(text: Text) -> Self {
        Self::of(text)
    }
}

impl<const N: usize> fmt::Debug for StackString<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{}", self.as_str(), if self.is_cut { "..." } else { "" })
    }
}
