//! The kernels of fixed point, which round once.

use super::{inverse, length};
use crate::Error;
use crate::fixed::{InSoft, InWide, Steps, Word};
use crate::kernels::arrays::Stored;
use crate::kernels::{ByOperators, Kernels};
use crate::scalar::Precision;
use crate::scalar::checked::fitting;

#[derive(Clone, Copy)]
pub(crate) struct FixedPoint;

impl<T: Steps> Kernels<T> for FixedPoint {
    #[inline(always)]
    fn checked_sum_of_products<const N: usize>(
        self,
        a: &[T; N],
        b: &[T; N],
        added: usize,
    ) -> Option<T> {
        let (carries, sum) = T::sum_of_products::<T::Word, N>(a, b, added);
        // A product fills at most a quarter of a word. So three cannot wrap far enough to come back
        // into the scalar's range, and neither can a sum that wraps when half a step is added.
        let fits_a_word = N <= 3 || carries == -i32::from(sum.is_negative());
        T::from_word(sum.rounded_shr(T::FRACTION)).filter(|_| fits_a_word)
    }

    #[inline]
    fn element_product<const N: usize>(self, factors: &[T; N]) -> T {
        let p = InSoft::<T>::NEW;
        p.round(factors.iter().fold(p.lit(1.0), |product, &factor| product * p.widen(factor)))
    }

    #[inline]
    fn power<const N: usize>(self, columns: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        // Squaring multiplies an error by the exponent, so this takes the most digits that there are.
        InWide::NEW.round_all(&ByOperators.power(&InWide::NEW.widen_all(columns), exponent))
    }

    #[inline(always)]
    fn exact_length(self, components: &[T]) -> Option<T> {
        Some(fitting(length::length(components)))
    }

    #[inline(always)]
    fn exact_direction<const N: usize>(self, vector: &[T; N]) -> Option<Result<[T; N], Error>> {
        Some(length::direction(vector, T::FRACTION).ok_or(Error::ZeroLength))
    }

    #[inline]
    fn determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> T {
        inverse::determinant(matrix).unwrap_or_else(|| {
            panic!(
                "the determinant overflows its scalar: use `checked_determinant` or a wider type"
            )
        })
    }

    #[inline]
    fn checked_determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> Option<T> {
        inverse::determinant(matrix)
    }

    #[inline]
    fn inverse<const N: usize>(self, matrix: Stored<'_, T, N>) -> Result<[[T; N]; N], Error> {
        inverse::inverse(matrix)
    }
}
