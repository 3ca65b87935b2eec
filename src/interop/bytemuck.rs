//! bytemuck: the bytes of a matrix are its [`as_slice`](Matrix::as_slice), so the layout shows.
//!
//! `Quaternion` and `Rigid` are left out, since not every pattern of bits is a rotation.

#![allow(unsafe_code)]

use bytemuck::{Pod, Zeroable};

use crate::{AnyFloat, Layout, Matrix, Vector};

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

// SAFETY: `AnyFloat` is a `repr(transparent)` wrapper of a public `F`.
unsafe impl<F: Zeroable> Zeroable for AnyFloat<F> {}
// SAFETY: as above.
unsafe impl<F: Pod> Pod for AnyFloat<F> {}
