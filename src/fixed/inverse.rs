//! The determinant and the closed-form inverse of fixed point, from exact minors.

use super::minors::Counts;
use super::{InSoft, InWide, Steps, short_minors};
use crate::Error;
use crate::kernels::arrays::Stored;
use crate::kernels::determinant;
use crate::scalar::Precision;

#[inline]
pub(super) fn determinant<T: Steps, const N: usize>(matrix: Stored<'_, T, N>) -> T {
    // Exact arithmetic gives the same result for rows as for columns.
    match short_minors::determinant(matrix.arrays, T::FRACTION) {
        Some(determinant) => InSoft::NEW.round(determinant),
        None => careful_determinant(matrix),
    }
}

#[inline]
pub(super) fn closed_form<T: Steps, const N: usize>(
    matrix: Stored<'_, T, N>,
) -> Option<Result<[[T; N]; N], Error>> {
    if const { N > 4 } {
        return None;
    }
    Some(short_minors::inverse(matrix.arrays, T::FRACTION).unwrap_or_else(|| {
        // Building the `Result` here lets the compiler see that the answer is never `None`. A
        // program with only small inverses then links no elimination.
        let mut inverse = *matrix.arrays;
        invert_carefully(&mut inverse).map(|()| inverse)
    }))
}

#[inline(never)]
fn careful_determinant<T: Steps, const N: usize>(matrix: Stored<'_, T, N>) -> T {
    if const { N > 4 } {
        return determinant::by_elimination(matrix);
    }
    InWide::NEW.round(counts(matrix.arrays).determinant())
}

#[cold]
#[inline(never)]
fn invert_carefully<T: Steps, const N: usize>(matrix: &mut [[T; N]; N]) -> Result<(), Error> {
    let wide = counts(matrix).inverse()?;
    for i in 0..N {
        for j in 0..N {
            matrix[i][j] = InWide::NEW.narrow(wide[i][j])?;
        }
    }
    Ok(())
}

fn counts<T: Steps, const N: usize>(matrix: &[[T; N]; N]) -> Counts {
    Counts::new(matrix, T::to_steps, T::FRACTION).expect("exact minors reach 4x4")
}
