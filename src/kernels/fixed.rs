//! The kernels of fixed point, which round once.

use fixed::traits::Fixed;

use super::arrays::Stored;
use super::minors::Steps;
use super::{Kernels, determinant};
use crate::precision::fixed::{Wide, narrow, round, widen};
use crate::scalar::exact_sum;
use crate::{Error, Real};

#[derive(Clone, Copy)]
pub(crate) struct FixedPoint;

impl<T: Real + Fixed<Bits: Into<i64>>> Kernels<T> for FixedPoint {
    #[inline]
    fn checked_sum_of_products<const N: usize>(
        self,
        a: &[T; N],
        b: &[T; N],
        added: usize,
    ) -> Option<T> {
        exact_sum::checked_sum(a, b, added)
    }

    fn power<const N: usize>(self, columns: &[[T; N]; N], exponent: u32) -> [[T; N]; N] {
        super::power::rounded_once(columns, exponent)
    }

    #[inline]
    fn scaled(self, entry: T, factor: T) -> T {
        // The operator rounds down, which is away from zero if it cut bits off a negative product.
        let product = entry * factor;
        let low_bits = i64::wrapping_mul(entry.to_bits().into(), factor.to_bits().into());
        let was_cut = low_bits & ((1 << T::FRAC_NBITS) - 1) != 0;
        if was_cut & (product < T::ZERO) { product + T::DELTA } else { product }
    }

    fn determinant<const N: usize>(self, matrix: Stored<'_, T, N>) -> T {
        let columns = matrix.to_columns();
        round(match Steps::new(&columns, |x| x.to_bits().into(), T::FRAC_NBITS) {
            Some(steps) => steps.determinant(),
            None => determinant::by_elimination(columns.map(|column| column.map(widen))),
        })
    }

    fn closed_form_inverse<const N: usize>(
        self,
        matrix: Stored<'_, T, N>,
    ) -> Option<Result<[[T; N]; N], Error>> {
        // Exact arithmetic gives the same inverse for rows as for columns.
        let steps = Steps::new(matrix.arrays, |x| x.to_bits().into(), T::FRAC_NBITS)?;
        Some(steps.inverse().and_then(narrow_corner))
    }
}

/// The top left N x N entries, each rounded to a `T`.
fn narrow_corner<T: Real, const N: usize>(wide: [[Wide; 4]; 4]) -> Result<[[T; N]; N], Error> {
    let mut result = [[T::zero(); N]; N];
    for i in 0..N {
        for j in 0..N {
            result[i][j] = narrow(wide[i][j])?;
        }
    }
    Ok(result)
}
