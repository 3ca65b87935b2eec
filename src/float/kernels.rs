//! The kernels of floating types.

use core::marker::PhantomData;

use super::tiles::Tiles;
use super::{inverse, product};
use crate::Error;
use crate::float::simd::InLanes;
use crate::kernels::arrays::Stored;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::kernels::avx2::Avx2;
use crate::kernels::cofactors::Guard;
use crate::kernels::product::Weights;
use crate::kernels::{ByOperators, Kernels};
use crate::scalar::scaling::top_exponent;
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
        inverse::determinant(matrix, Guard::new(top_exponent::<W>(), 1.0))
    }
}

/// The kernels of `f32` and `f64`, which use SIMD.
#[derive(Clone, Copy)]
pub(crate) struct InRegisters;

macro_rules! in_registers {
    ($float:ty, $guard:expr, $determinant:ident) => {
        impl Kernels<$float> for InRegisters {
            #[inline(always)]
            fn multiply<const LOWER: bool, const R: usize, const K: usize, const C: usize>(
                self,
                a: &[[$float; R]; K],
                b: impl Weights<$float, K, C>,
            ) -> [[$float; R]; C] {
                /// Not inlined, so that a program has one copy for each shape.
                #[inline(never)]
                fn in_tiles<const LOWER: bool, const R: usize, const K: usize, const C: usize>(
                    a: &[[$float; R]; K],
                    b: impl Weights<$float, K, C>,
                ) -> [[$float; R]; C] {
                    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                    if const { R >= <Avx2 as crate::float::simd::Registers<$float>>::WIDTH }
                        && let Some(avx2) = Avx2::detect()
                    {
                        return avx2.run(
                            #[inline(always)]
                            move || Tiles::<_, _, _, LOWER, R, K, C> { simd: avx2, a, b }.product(),
                        );
                    }
                    let simd = InLanes(PhantomData::<<$float as Work>::Lanes>);
                    Tiles::<_, _, _, LOWER, R, K, C> { simd, a, b }.product()
                }

                if const { product::is_worth_tiles::<$float>(R, K, C) } {
                    in_tiles::<LOWER, R, K, C>(a, b)
                } else {
                    product::small::<<$float as Work>::Lanes, R, K, C>(a, b)
                }
            }

            #[inline(always)]
            fn affine(
                self,
                matrix: Stored<'_, $float, 4>,
                xyz: [$float; 3],
                is_point: bool,
            ) -> [$float; 3] {
                product::affine::<<$float as Work>::Lanes>(matrix, xyz, is_point)
            }

            /// Left to itself, the compiler pairs the entries of a sum at odd offsets, and shuffles them.
            #[inline(always)]
            fn accumulate(self, entries: &mut [$float], terms: &[$float], adds: bool) {
                let ((fours, rest), terms) = (entries.as_chunks_mut(), terms.as_chunks());
                for (four, &term) in fours.iter_mut().zip(terms.0) {
                    let (a, b): (<$float as Work>::Lanes, _) =
                        (Lanes::new(*four), Lanes::new(term));
                    *four = if adds { a + b } else { a - b }.to_array();
                }
                ByOperators.accumulate(rest, terms.1, adds);
            }

            #[inline(always)]
            fn scale(self, entries: &mut [$float], factor: $float) {
                let (fours, rest) = entries.as_chunks_mut();
                for four in fours {
                    *four = (<$float as Work>::Lanes::new(*four) * Lanes::splat(factor)).to_array();
                }
                ByOperators.scale(rest, factor);
            }

            #[inline(always)]
            fn multiply_rows<const R: usize, const C: usize>(
                self,
                rows: &[[$float; C]; R],
                vector: &[$float; C],
            ) -> [$float; R] {
                product::rows::<<$float as Work>::Lanes, R, C>(rows, vector)
            }

            #[inline(always)]
            fn determinant<const N: usize>(self, matrix: Stored<'_, $float, N>) -> $float {
                inverse::$determinant(matrix, $guard)
            }

            #[inline(always)]
            fn inverse<const N: usize>(
                self,
                matrix: Stored<'_, $float, N>,
            ) -> Result<[[$float; N]; N], Error> {
                inverse::inverse(matrix, $guard)
            }
        }
    };
}

in_registers!(f32, Guard::F32, determinant_of_f32);
in_registers!(f64, Guard::F64, determinant);
