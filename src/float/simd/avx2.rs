//! The registers of AVX2, for large products.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::Registers;
use crate::kernels::avx2::Avx2;

macro_rules! registers {
    ($float:ty, $register:ty, $load:ident, $store:ident, $splat:ident, $mul:ident, $add:ident) => {
        impl Registers<$float> for Avx2 {
            type Register = $register;
            const WIDTH: usize = size_of::<$register>() / size_of::<$float>();

            #[inline(always)]
            fn load(self, values: &[$float]) -> $register {
                let values = &values[..<Self as Registers<$float>>::WIDTH];
                // SAFETY: `self` proves that the processor has AVX2; the slice fills a register.
                unsafe { $load(values.as_ptr()) }
            }

            #[inline(always)]
            fn store(self, register: $register, values: &mut [$float]) {
                let values = &mut values[..<Self as Registers<$float>>::WIDTH];
                // SAFETY: as in `load`.
                unsafe { $store(values.as_mut_ptr(), register) }
            }

            #[inline(always)]
            fn times(self, register: $register, factor: $float) -> $register {
                // SAFETY: `self` proves that the processor has AVX2.
                unsafe { $mul(register, $splat(factor)) }
            }

            #[inline(always)]
            fn add(self, a: $register, b: $register) -> $register {
                // SAFETY: `self` proves that the processor has AVX2.
                unsafe { $add(a, b) }
            }
        }
    };
}

registers!(
    f32,
    __m256,
    _mm256_loadu_ps,
    _mm256_storeu_ps,
    _mm256_set1_ps,
    _mm256_mul_ps,
    _mm256_add_ps
);
registers!(
    f64,
    __m256d,
    _mm256_loadu_pd,
    _mm256_storeu_pd,
    _mm256_set1_pd,
    _mm256_mul_pd,
    _mm256_add_pd
);
