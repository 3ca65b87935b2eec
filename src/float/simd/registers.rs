//! [`Registers`]: the few operations that a large product needs, at any register width.

use core::marker::PhantomData;

use crate::scalar::Lanes;

/// A way to compute on `WIDTH` scalars at once. Its methods take `self` so that a value can stand
/// as proof that the processor has the instructions.
pub(crate) trait Registers<T>: Copy {
    type Register: Copy;
    const WIDTH: usize;

    /// The first `WIDTH` of `values`.
    fn load(self, values: &[T]) -> Self::Register;

    /// Overwrites the first `WIDTH` of `values`.
    fn store(self, register: Self::Register, values: &mut [T]);

    fn times(self, register: Self::Register, factor: T) -> Self::Register;

    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
}

/// The four lanes `V`, which every target has.
#[derive(Clone, Copy)]
pub(crate) struct InLanes<V>(pub(crate) PhantomData<V>);

impl<V: Lanes> Registers<V::Scalar> for InLanes<V> {
    type Register = V;
    const WIDTH: usize = 4;

    #[inline(always)]
    fn load(self, values: &[V::Scalar]) -> V {
        V::load(values)
    }

    #[inline(always)]
    fn store(self, register: V, values: &mut [V::Scalar]) {
        values[..4].copy_from_slice(&register.to_array());
    }

    #[inline(always)]
    fn times(self, register: V, factor: V::Scalar) -> V {
        register * V::splat(factor)
    }

    #[inline(always)]
    fn add(self, a: V, b: V) -> V {
        a + b
    }
}
