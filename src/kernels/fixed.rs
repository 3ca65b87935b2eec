//! The kernels of fixed point, which round once.

use super::arrays::Stored;
use super::minors::Counts;
use super::{Kernels, determinant, exact_length, short_minors};
use crate::Error;
use crate::precision::Precision;
use crate::precision::fixed::{InSoft, InWide, Steps, Word};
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
        let mut sum = T::Word::ZERO;
        for k in 0..N {
            let product = a[k].to_word::<T::Word>().half_product(b[k].to_word());
            let (next, wrapped) = sum.signed_overflowing_add(product.negated_if(k >= added));
            if wrapped {
                return beyond_a_word(*a, *b, added);
            }
            sum = next;
        }
        // If adding half a step wraps, the count is still far beyond the scalar's range.
        T::from_word(sum.rounded_shr(T::FRACTION))
    }

    fn power<const N: usize>(self, columns: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        super::power::rounded_once(columns, exponent)
    }

    #[inline]
    fn scaled(self, entry: T, factor: T) -> T {
        // Shifting rounds down, so a negative product first gains all but a unit of a step.
        let product = entry.to_word::<T::Word>().half_product(factor.to_word());
        let below_step = (T::Word::ONE << T::FRACTION) - T::Word::ONE;
        let gain = below_step & T::Word::mask(product.is_negative());
        let steps = product.wrapping_add(gain).signed_shr(T::FRACTION);
        debug_assert!(T::from_word(steps).is_some(), "a product overflows its scalar");
        T::wrapping_from_steps(steps.low_64() as i64)
    }

    #[inline(always)]
    fn exact_length(self, components: &[T]) -> Option<T> {
        let length = exact_length::length(components);
        debug_assert!(length.is_some(), "the result overflows its scalar");
        Some(length.unwrap_or(T::largest()))
    }

    #[inline(always)]
    fn exact_direction<const N: usize>(self, vector: &[T; N]) -> Option<Result<[T; N], Error>> {
        Some(exact_length::direction(vector, T::FRACTION).ok_or(Error::ZeroLength))
    }

    #[inline]
    fn determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> T {
        // Exact arithmetic gives the same result for rows as for columns.
        match short_minors::determinant(matrix.arrays, T::FRACTION) {
            Some(determinant) => InSoft::NEW.round(determinant),
            None => careful_determinant(matrix),
        }
    }

    #[inline]
    fn closed_form_inverse<const N: usize>(
        self,
        matrix: Stored<'_, T, N>,
    ) -> Option<Result<[[T; N]; N], Error>> {
        if const { N > 4 } {
            return None;
        }
        short_minors::inverse(matrix.arrays, T::FRACTION).or_else(|| careful_inverse(matrix.arrays))
    }
}

#[inline(never)]
fn careful_determinant<T: Steps, const N: usize>(matrix: Stored<'_, T, N>) -> T {
    if const { N > 4 } {
        return determinant::by_elimination(matrix);
    }
    let counts = Counts::new(matrix.arrays, T::to_steps, T::FRACTION);
    InWide::NEW.round(counts.expect("exact minors reach 4x4").determinant())
}

#[cold]
#[inline(never)]
fn careful_inverse<T: Steps, const N: usize>(
    matrix: &[[T; N]; N],
) -> Option<Result<[[T; N]; N], Error>> {
    let inverse = Counts::new(matrix, T::to_steps, T::FRACTION)?.inverse();
    Some(inverse.and_then(|wide| {
        let mut result = *matrix;
        for i in 0..N {
            for j in 0..N {
                result[i][j] = InWide::NEW.narrow(wide[i][j])?;
            }
        }
        Ok(result)
    }))
}

/// A sum that has left its word may yet come back.
#[cold]
#[inline(never)]
fn beyond_a_word<T: Steps, const N: usize>(a: [T; N], b: [T; N], added: usize) -> Option<T> {
    exact_sum::checked_sum(&a, &b, added)
}
