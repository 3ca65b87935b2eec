//! Conversions and trait implementations for other crates, one to a file.
//!
//! Conversions go by meaning and never by bytes: the entry at a row and a column stays there.

#[cfg(any(feature = "approx-05", feature = "approx-07"))]
mod approx;
#[cfg(feature = "quickcheck")]
#[path = "quickcheck.rs"]
pub mod arbitrary;
#[cfg(feature = "bytemuck")]
mod bytemuck;
#[cfg(feature = "encase-013")]
mod encase;
#[cfg(feature = "glam-034")]
mod glam;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "nalgebra-035")]
mod nalgebra;
#[cfg(feature = "ndarray-017")]
mod ndarray;
#[cfg(feature = "num-dual-016")]
mod num_dual;

#[cfg(feature = "num-dual-016")]
pub use num_dual::AnyDual;

/// Stamps out `From`, or `TryFrom` after `try`, from a closure.
#[cfg(any(feature = "glam-034", feature = "mint", feature = "nalgebra-035"))]
macro_rules! convert {
    ($(#[$docs:meta])* [$($generics:tt)*] |$value:ident: $from:ty| -> $to:ty $body:block) => {
        $(#[$docs])*
        impl<$($generics)*> From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self $body
        }
    };
    ($(#[$docs:meta])* [$($generics:tt)*] try |$value:ident: $from:ty| -> $to:ty $body:block) => {
        $(#[$docs])*
        ///
        /// # Errors
        /// [`NotRigid`](crate::Error::NotRigid) if it is further from a rotation than drift
        /// explains, [`NotFinite`](crate::Error::NotFinite) for NaN or infinity.
        impl<$($generics)*> TryFrom<$from> for $to {
            type Error = crate::Error;

            #[inline]
            fn try_from($value: $from) -> Result<Self, crate::Error> $body
        }
    };
}
#[cfg(any(feature = "glam-034", feature = "mint", feature = "nalgebra-035"))]
use convert;
