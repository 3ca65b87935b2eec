//! The built-in integers as scalars, and their kernels, which are exact whenever the result fits.

use num_traits::AsPrimitive;

use super::arrays::Stored;
use super::{Kernels, determinant};
use crate::scalar::{Kind, Number, Operation, Scalar, exact_sum};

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
        debug_assert!(
            self.checked_determinant(matrix).is_some(),
            "the determinant overflows its scalar"
        );
        determinant::wrapping(matrix.arrays)
    }

    #[inline]
    fn checked_determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> Option<T> {
        Some(determinant::wrapping(matrix.arrays))
            .filter(|&value| determinant::is_exactly(matrix.arrays, value))
    }
}

/// Sums of products wrap. That gives the exact result whenever it fits, whatever happens on the way.
/// Whether it fits is a separate question, which debug builds and the `checked_` calls ask.
macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Scalar for $integer {
            const __LAYMAT_KIND: Kind = Kind::Integer { signed: Self::MIN != 0, bits: Self::BITS };

            #[inline]
            fn __laymat_to_number(value: Self) -> Number {
                if Self::MIN == 0 {
                    Number::Scaled { negative: false, magnitude: value as u128, fraction: 0 }
                } else {
                    Number::signed(value as i128, 0)
                }
            }

            #[inline]
            fn __laymat_from_number(number: Number) -> Option<Self> {
                number.to_steps(0)
            }

            #[inline(always)]
            fn __laymat_checked(operation: Operation, a: Self, b: Self) -> Option<Self> {
                match operation {
                    Operation::Add => a.checked_add(b),
                    Operation::Sub => a.checked_sub(b),
                    Operation::Scale => a.checked_mul(b),
                    Operation::Div => a.checked_div(b),
                }
            }

            #[inline]
            fn __laymat_sum_of_products<const N: usize>(a: &[Self; N], b: &[Self; N], added: usize) -> Self {
                debug_assert!(
                    exact_sum::checked_sum(a, b, added).is_some(),
                    "a sum of products overflows its scalar"
                );
                (0..N).fold(0, |sum: Self, k| {
                    let product = a[k].wrapping_mul(b[k]);
                    if k < added { sum.wrapping_add(product) } else { sum.wrapping_sub(product) }
                })
            }

            #[inline(always)]
            fn __laymat_kernels() -> impl Kernels<Self> {
                Integers
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
