//! How floating types invert a matrix and find its determinant.
//!
//! The quick way is [`cofactors`] up to 4x4, and [`quick`] elimination beyond. Each tests its own
//! result, and what fails goes to [`careful`] elimination. Cofactors that cancel are common in graphics,
//! so they get more digits first, at a small share of the cost of the careful way.

use num_traits::ToPrimitive;

use super::simd::F64x4;
use crate::Error;
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::cofactors::{self, Guard};
use crate::kernels::elimination::{Rows, careful, narrow_all, quick, to_rows};
use crate::scalar::{Precision, Work, precision, tolerance};

/// The inverse, in the matrix's own order.
#[inline(always)]
pub(super) fn inverse<W: Work, const N: usize>(
    matrix: Stored<'_, W, N>,
    guard: Guard,
) -> Result<Rows<W, N>, Error> {
    if let Some(inverse) = cofactors::inverse::<W::Lanes, N>(matrix, guard) {
        return Ok(inverse);
    }
    // The calls below borrow copies, so that the closed form's matrix and result can stay in registers.
    let mut inverse = [[W::zero(); N]; N];
    if const { N > 4 } {
        quick::invert(matrix, &mut inverse)?;
    } else {
        let copy = from_fn(|i| from_fn(|j| matrix.arrays[i][j]));
        let arrays = if const { N < 4 } { &copy } else { matrix.arrays };
        after_cancellation(precision::<W>().careful(), Stored { arrays, ..matrix }, &mut inverse)?;
    }
    Ok(inverse)
}

/// The inverse where cofactors cancel too much to be trusted unseen, as they do for a view-projection
/// far from the origin. `f32` computes them in `f64`, and `f64` tests and refines them.
#[inline(never)]
fn after_cancellation<P: Precision, const N: usize>(
    p: P,
    matrix: Stored<'_, P::Scalar, N>,
    inverse: &mut Rows<P::Scalar, N>,
) -> Result<(), Error> {
    let a = p.widen_all(&to_rows(matrix));
    // The ratio of permanent to determinant, times `N`, bounds `ρ`.
    let guard = Guard::new(f64::MAX_EXP - 1, 1.0 / 32.0 / p.eps().to_f64().unwrap_or(1.0));
    let rows = Stored { arrays: &a, are_rows: true };
    if let Some(mut x) = cofactors::inverse::<<P::Work as Work>::Lanes, N>(rows, guard)
        && (!P::IS_LOSSLESS || quick::test_and_refine(&a, &mut x, tolerance::COFACTOR_RESIDUAL))
        && let Ok(x) = narrow_all(p, &x)
    {
        *inverse = to_rows(Stored { arrays: &x, ..matrix });
        return Ok(());
    }
    careful::invert(p, matrix, inverse)
}

/// The determinant of any floating type.
#[inline(always)]
pub(super) fn determinant<W: Work, const N: usize>(matrix: Stored<'_, W, N>, guard: Guard) -> W {
    if const { N <= 4 }
        && let (determinant, true) = cofactors::determinant::<W::Lanes, N>(matrix, guard)
    {
        return determinant;
    }
    quick::determinant(matrix)
}

/// The determinant of `f32`. Up to 4x4 it is expanded in `f64`, where the 2x2 minors are rounded only
/// once and nothing leaves the range. The error is about `2⁻⁵⁰·ρ²` of the result, which needs no guard.
#[inline(always)]
pub(super) fn determinant_of_f32<const N: usize>(matrix: Stored<'_, f32, N>, _: Guard) -> f32 {
    if const { N > 4 } {
        return quick::determinant(matrix);
    }
    let arrays = &from_fn(|i| from_fn(|j| f64::from(matrix.arrays[i][j])));
    cofactors::determinant::<F64x4, N>(Stored { arrays, are_rows: matrix.are_rows }, Guard::F64).0
        as f32
}
