//! The kernels of fixed point, which round once.

use super::{inverse, length};
use crate::Error;
use crate::fixed::{Steps, Word};
use crate::float::simd::with_avx2;
use crate::kernels::arrays::Stored;
use crate::kernels::{Kernels, product};
use crate::scalar::exact_sum;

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
        let Some(sum) = T::sum_of_products::<T::Word, N>(a, b, added) else {
            return beyond_a_word(*a, *b, added);
        };
        // If adding half a step wraps, the count is still far beyond the scalar's range.
        T::from_word(sum.rounded_shr(T::FRACTION))
    }

    #[inline(always)]
    fn checked_sum(self, [a, b]: [T; 2], added: usize) -> Option<T> {
        T::from_word(
            a.to_word::<T::Word>().wrapping_add(b.to_word::<T::Word>().negated_if(added < 2)),
        )
    }

    #[inline]
    fn multiply_columns<const R: usize, const K: usize, const C: usize>(
        self,
        a: &[[T; R]; K],
        b: &[[T; K]; C],
    ) -> [[T; R]; C] {
        // AVX2 multiplies four pairs of 32-bit counts into 64 bits at once, and SSE2 cannot.
        if const { T::WIDTH == 32 && R >= 4 && K >= 4 && C >= 4 } {
            with_avx2(
                #[inline(always)]
                || product::entry_by_entry_inlined(a, b),
            )
        } else {
            product::entry_by_entry(a, b)
        }
    }

    #[inline]
    fn power<const N: usize>(self, columns: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        crate::kernels::power::rounded_once(columns, exponent)
    }

    #[inline]
    fn scaled(self, entry: T, factor: T) -> T {
        // Shifting rounds down, so a negative product first gains all but a unit of a step.
        let product = entry.times::<T::Word>(factor);
        let below_step = (T::Word::ONE << T::FRACTION) - T::Word::ONE;
        let gain = below_step & T::Word::mask(product.is_negative());
        let steps = product.wrapping_add(gain).signed_shr(T::FRACTION);
        debug_assert!(T::from_word(steps).is_some(), "a product overflows its scalar");
        T::wrapping_from_steps(steps.low_64() as i64)
    }

    #[inline(always)]
    fn exact_length(self, components: &[T]) -> Option<Result<T, Error>> {
        Some(length::length(components).ok_or(Error::Overflow))
    }

    #[inline(always)]
    fn exact_power(self, base: T, exponent: i32) -> Option<T> {
        crate::kernels::power::of_scalar(base, u32::try_from(exponent).ok()?, T::FRACTION)
    }

    #[inline(always)]
    fn exact_direction<const N: usize>(self, vector: &[T; N]) -> Option<Result<[T; N], Error>> {
        Some(length::direction(vector, T::FRACTION).ok_or(Error::ZeroLength))
    }

    #[inline]
    fn determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> T {
        inverse::determinant(matrix)
    }

    #[inline]
    fn closed_form_inverse<const N: usize>(
        self,
        matrix: Stored<'_, T, N>,
    ) -> Option<Result<[[T; N]; N], Error>> {
        inverse::closed_form(matrix)
    }
}

/// A sum that has left its word may yet come back.
#[cold]
#[inline(never)]
fn beyond_a_word<T: Steps, const N: usize>(a: [T; N], b: [T; N], added: usize) -> Option<T> {
    exact_sum::checked_sum(&a, &b, added)
}
