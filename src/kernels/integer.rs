//! The kernels of the built-in integers, which are exact whenever the result fits.

use num_traits::AsPrimitive;

use super::arrays::Stored;
use super::{Kernels, determinant};
use crate::scalar::{Scalar, exact_sum};

#[derive(Clone, Copy)]
pub(crate) struct Integers;

impl<T> Kernels<T> for Integers
where
    T: Scalar + AsPrimitive<u128>,
    u128: AsPrimitive<T>,
{
    #[inline]
    fn checked_sum_of_products<const N: usize>(
        self,
        a: &[T; N],
        b: &[T; N],
        added: usize,
    ) -> Option<T> {
        exact_sum::checked_sum(a, b, added)
    }

    #[inline]
    fn determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> T {
        determinant::of_integers(matrix.arrays)
    }
}
