//! bytemuck: the bytes of a matrix are its [`as_slice`](Matrix::as_slice), so the layout shows.
//!
//! Not every pattern of bits is a rotation, so a `Quaternion` can be read as bytes but not made
//! from them.

#![allow(unsafe_code)]

use bytemuck::{NoUninit, Pod, Zeroable};

use crate::{AnyFloat, Layout, Matrix, Quaternion, Vector};

// SAFETY: `Matrix` is a `repr(transparent)` wrapper of `[[T; R]; C]`, and any array is a matrix.
unsafe impl<T: Zeroable, const R: usize, const C: usize, L: Layout> Zeroable
    for Matrix<T, R, C, L>
{
}
// SAFETY: as above; arrays have no padding.
unsafe impl<T: Pod, const R: usize, const C: usize, L: Layout> Pod for Matrix<T, R, C, L> {}

// SAFETY: `Vector` is a `repr(transparent)` wrapper of `[T; N]`, and any array is a vector.
unsafe impl<T: Zeroable, const N: usize> Zeroable for Vector<T, N> {}
// SAFETY: as above; arrays have no padding.
unsafe impl<T: Pod, const N: usize> Pod for Vector<T, N> {}

/// The bytes are those of [`to_xyzw`](Quaternion::to_xyzw).
// SAFETY: `Quaternion` is a `repr(transparent)` wrapper of a `Vector4`, which has no padding.
unsafe impl<T: NoUninit> NoUninit for Quaternion<T> {}

// SAFETY: `AnyFloat` is a `repr(transparent)` wrapper of a public `F`.
unsafe impl<F: Zeroable> Zeroable for AnyFloat<F> {}
// SAFETY: as above.
unsafe impl<F: Pod> Pod for AnyFloat<F> {}
