//! A vector's memory seen as another type: named fields, or a bare array.

#![allow(unsafe_code)]

use core::ops::{Deref, DerefMut};
use core::slice;

use super::Vector;

macro_rules! named_fields {
    ($($view:ident $size:literal [$($field:ident)*]),*) => {$(
        /// The components of a vector, by name.
        #[repr(C)]
        pub struct $view<T> {
            $(pub $field: T),*
        }

        /// Gives the components their names:
        $(#[doc = concat!("`.", stringify!($field), "`")])*
        impl<T> Deref for Vector<T, $size> {
            type Target = $view<T>;

            #[inline(always)]
            fn deref(&self) -> &$view<T> {
                // SAFETY: a `repr(C)` struct of N fields of one type is laid out as `[T; N]` is.
                unsafe { &*(&raw const self.0).cast() }
            }
        }

        impl<T> DerefMut for Vector<T, $size> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $view<T> {
                // SAFETY: as in `deref`, and the borrow is exclusive.
                unsafe { &mut *(&raw mut self.0).cast() }
            }
        }
    )*};
}

named_fields!(X 1 [x], Xy 2 [x y], Xyz 3 [x y z], Xyzw 4 [x y z w]);

impl<T, const N: usize> Vector<T, N> {
    /// An array of vectors as the nested arrays from which a matrix is made.
    #[inline(always)]
    pub(crate) const fn as_nested<const K: usize>(vectors: &[Self; K]) -> &[[T; N]; K] {
        // SAFETY: `Vector` is a `repr(transparent)` wrapper of `[T; N]`.
        unsafe { &*(&raw const *vectors).cast() }
    }

    /// Vectors as bare arrays.
    #[inline(always)]
    pub(crate) fn as_arrays(vectors: &[Self]) -> &[[T; N]] {
        // SAFETY: `Vector` is a `repr(transparent)` wrapper of `[T; N]`.
        unsafe { slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_arrays_alias_the_components() {
        let mut vectors = [Vector::from([1_u8, 2, 3, 4]); 2];
        vectors[1].z = 9;
        vectors[0][3] = 7;
        assert_eq!(Vector::as_arrays(&vectors), [[1, 2, 3, 7], [1, 2, 9, 4]]);
        assert_eq!(Vector::as_nested(&vectors), Vector::as_arrays(&vectors));
        let v = vectors[0];
        assert_eq!([v.x, v.y, v.z, v.w], [1, 2, 3, 7]);
        assert_eq!([v.truncate().z, v.truncate().truncate().y, Vector::from([5]).x], [3, 2, 5]);
    }
}
