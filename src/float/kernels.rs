//! The kernels of floating types.

use core::marker::PhantomData;

use super::tiles;
use crate::Error;
use crate::float::simd::InLanes;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::float::simd::avx2::Avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::float::simd::avx2_lanes::OverLanes;
use crate::kernels::arrays::Stored;
use crate::kernels::batch::Batch;
use crate::kernels::cofactors::{
    Guard, {self},
};
use crate::kernels::{Kernels, determinant, product};
use crate::scalar::{Lanes, Work};

/// The kernels of a floating type that the processor does not know.
#[derive(Clone, Copy)]
pub(crate) struct InSoftware;

impl<W: Work> Kernels<W> for InSoftware {
    #[inline(always)]
    fn divider(self, divisor: W) -> impl Fn(W) -> W + Copy {
        W::divider(divisor)
    }

    #[inline]
    fn determinant<const N: usize>(self, matrix: Stored<'_, W, N>) -> W {
        determinant::of_floats(matrix, &Guard::new(W::one()))
    }
}

/// The kernels of `f32` and `f64`, which use SIMD.
#[derive(Clone, Copy)]
pub(crate) struct InRegisters;

macro_rules! in_registers {
    ($float:ty, $guard:expr, $determinant:ident, $avx2_batch:ident) => {
        impl Kernels<$float> for InRegisters {
            #[inline(always)]
            fn all_finite<const N: usize>(self, components: &[$float; N]) -> bool {
                if const { N == 3 || N == 4 } {
                    let lanes = [components[0], components[1], components[2], components[N - 1]];
                    <$float as Work>::Lanes::new(lanes).is_finite()
                } else {
                    crate::kernels::each_is_finite(components)
                }
            }

            #[inline(always)]
            fn multiply_columns<const R: usize, const K: usize, const C: usize>(
                self,
                a: &[[$float; R]; K],
                b: &[[$float; K]; C],
            ) -> [[$float; R]; C] {
                /// Not inlined, so that a program has one copy for each shape.
                #[inline(never)]
                fn in_tiles<const R: usize, const K: usize, const C: usize>(
                    a: &[[$float; R]; K],
                    b: &[[$float; K]; C],
                ) -> [[$float; R]; C] {
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    if const { R >= <Avx2 as crate::float::simd::Registers<$float>>::WIDTH }
                        && let Some(avx2) = Avx2::detect()
                    {
                        return avx2.run(
                            #[inline(always)]
                            || tiles::product(avx2, a, b),
                        );
                    }
                    tiles::product(InLanes(PhantomData::<<$float as Work>::Lanes>), a, b)
                }

                if const { R >= 4 && R * K > 16 && R * K * C >= product::WORTH_A_CALL } {
                    in_tiles(a, b)
                } else {
                    product::of_floats::<<$float as Work>::Lanes, R, K, C>(a, b)
                }
            }

            #[inline(always)]
            fn multiply_rows<const R: usize, const C: usize>(
                self,
                rows: &[[$float; C]; R],
                vector: &[$float; C],
            ) -> [$float; R] {
                product::rows_of_floats::<<$float as Work>::Lanes, R, C>(rows, vector)
            }

            #[inline(always)]
            fn affine(
                self,
                matrix: Stored<'_, $float, 4>,
                xyz: [$float; 3],
                is_point: bool,
            ) -> [$float; 3] {
                product::affine_of_floats::<<$float as Work>::Lanes>(matrix, xyz, is_point)
            }

            #[inline]
            fn multiply_batch(self, columns: &[[$float; 4]; 4], batch: Batch<'_, $float>) {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                if let Some(avx2) = Avx2::detect() {
                    return super::batch_avx2::$avx2_batch(avx2, columns, batch);
                }
                batch.one_by_one(columns);
            }

            #[inline(always)]
            fn determinant<const N: usize>(self, matrix: Stored<'_, $float, N>) -> $float {
                $determinant(matrix)
            }

            #[inline(always)]
            fn closed_form_inverse<const N: usize>(
                self,
                matrix: Stored<'_, $float, N>,
            ) -> Option<Result<[[$float; N]; N], Error>> {
                cofactors::inverse::<<$float as Work>::Lanes, N>(matrix, $guard).map(Ok)
            }
        }
    };
}

in_registers!(f32, Guard::F32, determinant_of_f32, of_f32);
in_registers!(f64, Guard::F64, determinant_of_f64, of_f64);

#[inline(always)]
fn determinant_of_f32<const N: usize>(matrix: Stored<'_, f32, N>) -> f32 {
    if const { N <= 4 } {
        cofactors::determinant_in_double(matrix)
    } else {
        determinant::by_elimination(matrix)
    }
}

#[inline(always)]
fn determinant_of_f64<const N: usize>(matrix: Stored<'_, f64, N>) -> f64 {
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
    fn compute<V: Lanes<Scalar = f64>>(self) -> f64 {
        determinant::in_lanes::<V, 4>(Stored { arrays: self.0, are_rows: ARE_ROWS }, &Guard::F64)
    }
}
