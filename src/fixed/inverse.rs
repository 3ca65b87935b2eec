//! How fixed point inverts a matrix and finds its determinant: by exact minors up to 4x4, and beyond
//! by elimination in the working type.

use super::{InSoft, InWide, Soft, Steps, minors, short_minors};
use crate::Error;
use crate::kernels::arrays::Stored;
use crate::kernels::elimination::{Factors, Rows, careful, check_not_vanished, narrow_all, quick};
use crate::kernels::vectors::count;
use crate::scalar::Precision;

/// The inverse, in the matrix's own order.
#[inline]
pub(super) fn inverse<T: Steps, const N: usize>(
    matrix: Stored<'_, T, N>,
) -> Result<Rows<T, N>, Error> {
    // Exact arithmetic gives the same result for rows as for columns.
    let mut inverse = *matrix.arrays;
    if const { N == 0 || N > 4 } {
        quick::invert(matrix, &mut inverse)?;
    } else if let Some(rows) = short_minors::rows_of(matrix.arrays) {
        inverse = short_minors::inverse(&rows, T::FRACTION)?;
    } else {
        inverse = narrow_all(InWide::NEW, &minors::inverse(matrix.arrays, T::FRACTION)?)?;
    }
    check_not_vanished(&inverse, N).map(|()| inverse)
}

/// The determinant, if it fits.
#[inline]
pub(super) fn determinant<T: Steps, const N: usize>(matrix: Stored<'_, T, N>) -> Option<T> {
    if const { N == 0 || N > 4 } {
        determinant_by_elimination(matrix).ok()
    } else if let Some(rows) = short_minors::rows_of(matrix.arrays) {
        InSoft::NEW.narrow(short_minors::determinant::<_, N>(&rows, T::FRACTION)).ok()
    } else {
        InWide::NEW.narrow(minors::determinant(matrix.arrays, T::FRACTION)).ok()
    }
}

#[inline(never)]
fn determinant_by_elimination<T: Steps, const N: usize>(
    matrix: Stored<'_, T, N>,
) -> Result<T, Error> {
    let p = InSoft::<T>::NEW;
    let factors = Factors::of(p, matrix);
    let (product, shift) = factors.determinant();
    let determinant = product.scaled(shift);
    let is_good =
        |error| quick::keeps_nearest_step(p, count::<Soft<_>>(N) * error, determinant.magnitude());
    if factors.error(p).is_some_and(is_good) {
        return p.narrow(determinant);
    }
    p.careful().narrow(careful::determinant(p.careful(), matrix))
}
