//! The determinant and the closed-form inverse of floating types.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use super::simd::{avx2::Avx2, avx2_lanes::OverLanes};
use crate::Error;
use crate::kernels::arrays::Stored;
use crate::kernels::cofactors::{self, Guard};
use crate::kernels::determinant;
use crate::scalar::Work;

#[inline(always)]
pub(super) fn closed_form_of_f32<const N: usize>(
    matrix: Stored<'_, f32, N>,
) -> Option<Result<[[f32; N]; N], Error>> {
    cofactors::inverse::<<f32 as Work>::Lanes, N>(matrix, Guard::F32).map(Ok)
}

#[inline(always)]
pub(super) fn closed_form_of_f64<const N: usize>(
    matrix: Stored<'_, f64, N>,
) -> Option<Result<[[f64; N]; N], Error>> {
    cofactors::inverse::<<f64 as Work>::Lanes, N>(matrix, Guard::F64).map(Ok)
}

#[inline]
pub(super) fn determinant_in_software<W: Work, const N: usize>(matrix: Stored<'_, W, N>) -> W {
    determinant::of_floats(matrix, &Guard::new(W::one()))
}

#[inline(always)]
pub(super) fn determinant_of_f32<const N: usize>(matrix: Stored<'_, f32, N>) -> f32 {
    if const { N <= 4 } {
        cofactors::determinant_in_double(matrix)
    } else {
        determinant::by_elimination(matrix)
    }
}

#[inline(always)]
pub(super) fn determinant_of_f64<const N: usize>(matrix: Stored<'_, f64, N>) -> f64 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if const { N == 4 && !cfg!(debug_assertions) }
        && let Some(avx2) = Avx2::detect()
    {
        return if matrix.are_rows {
            avx2.compute(FourByFour::<true>(matrix.sized().arrays))
        } else {
            avx2.compute(FourByFour::<false>(matrix.sized().arrays))
        };
    }
    determinant::of_floats(matrix, &Guard::F64)
}

/// The determinant of these rows or columns. Its guard doubles the work, which wider registers repay.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
struct FourByFour<'a, const ARE_ROWS: bool>(&'a [[f64; 4]; 4]);

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl<const ARE_ROWS: bool> OverLanes for FourByFour<'_, ARE_ROWS> {
    type Output = f64;

    #[inline(always)]
    fn compute<V: crate::scalar::Lanes<Scalar = f64>>(self) -> f64 {
        determinant::in_lanes::<V, 4>(Stored { arrays: self.0, are_rows: ARE_ROWS }, &Guard::F64)
    }
}
