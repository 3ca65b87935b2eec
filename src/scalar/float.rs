//! `f32` and `f64`.

use libm::Libm;

use super::arrays::Lines;
use super::kernels::batch::Batch;
use super::kernels::cofactors::{self, Guard};
use super::kernels::{determinant, product};
use super::lanes::{F32x4, F64x4, Kernel};
use super::{Kind, Number, Real, Scalar};
use crate::Error;

macro_rules! float {
    ($float:ident, $kind:ident, $lanes:ty, $guard:expr, $avx2:ident) => {
        impl Scalar for $float {
            const SCALAR_KIND: Kind = Kind::$kind;

            #[inline]
            fn into_number(value: Self) -> Number {
                Number::Float(value.into())
            }

            #[inline]
            fn from_number(number: Number) -> Option<Self> {
                let value = match number {
                    Number::Float(value) => value as Self,
                    // Not by way of `f64`, which would round twice.
                    Number::Scaled { negative, magnitude, fraction } => {
                        let size = Self::times_power_of_two(magnitude as Self, -(fraction as i32));
                        if negative { -size } else { size }
                    }
                };
                (value.is_finite() == number.is_finite()).then_some(value)
            }

            #[inline(always)]
            fn is_finite_number(value: Self) -> bool {
                value.is_finite()
            }

            #[inline(always)]
            fn multiply_columns<const R: usize, const K: usize, const C: usize>(
                a: &[[Self; R]; K],
                b: &[[Self; K]; C],
            ) -> [[Self; R]; C] {
                product::of_floats::<$lanes, R, K, C>(a, b)
            }

            #[inline(always)]
            fn multiply_rows<const R: usize, const C: usize>(
                rows: &[[Self; C]; R],
                vector: &[Self; C],
            ) -> [Self; R] {
                product::rows_of_floats::<$lanes, R, C>(rows, vector)
            }

            #[inline]
            fn multiply_batch(columns: &[[Self; 4]; 4], batch: Batch<'_, Self>) {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                if let Some(avx2) = super::kernels::avx2::Avx2::detect() {
                    return avx2.$avx2(columns, batch);
                }
                batch.one_by_one(columns);
            }

            #[inline(always)]
            fn determinant_of<const N: usize>(matrix: Lines<'_, Self, N>) -> Self {
                determinant::of_floats::<$lanes, N>(matrix)
            }
        }

        impl Real for $float {
            #[inline(always)]
            fn lit(value: f64) -> Self {
                let nearest = value as Self;
                if value.is_finite() { nearest.clamp(Self::MIN, Self::MAX) } else { nearest }
            }

            #[inline(always)]
            fn eps() -> Self {
                Self::EPSILON
            }

            #[inline(always)]
            fn largest() -> Self {
                Self::MAX
            }

            #[inline(always)]
            fn pi() -> Self {
                core::$float::consts::PI
            }

            #[inline(always)]
            fn sqrt(&self) -> Self {
                // Both are correctly rounded, so they agree; the first is one instruction.
                #[cfg(feature = "std")]
                return $float::sqrt(*self);
                #[cfg(not(feature = "std"))]
                return Libm::<Self>::sqrt(*self);
            }

            #[inline]
            fn sin(&self) -> Self {
                Libm::<Self>::sin(*self)
            }

            #[inline]
            fn cos(&self) -> Self {
                Libm::<Self>::cos(*self)
            }

            #[inline]
            fn tan(&self) -> Self {
                Libm::<Self>::tan(*self)
            }

            #[inline]
            fn acos(&self) -> Self {
                Libm::<Self>::acos(*self)
            }

            #[inline]
            fn atan2(&self, x: Self) -> Self {
                Libm::<Self>::atan2(*self, x)
            }

            #[inline(always)]
            fn is_finite(&self) -> bool {
                $float::is_finite(*self)
            }

            #[inline]
            fn times_power_of_two(value: Self, exponent: i32) -> Self {
                Libm::<Self>::scalbn(value, exponent)
            }

            #[inline(always)]
            fn run_on_lanes<K: Kernel<Self>>(kernel: K) -> K::Output {
                kernel.run::<$lanes>()
            }

            #[inline(always)]
            fn direct_inverse<const N: usize>(
                matrix: Lines<'_, Self, N>,
            ) -> Option<Result<[[Self; N]; N], Error>> {
                cofactors::inverse::<$lanes, N>(matrix, $guard).map(Ok)
            }
        }
    };
}

float!(f32, F32, F32x4, Guard::F32, batch_f32);
float!(f64, F64, F64x4, Guard::F64, batch_f64);
