//! Finding out at run time whether the processor has AVX2, and running code compiled for it.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::Registers;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    /// Without `std` only the compiler's flags can tell.
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        #[cfg(feature = "std")]
        let present = std::is_x86_feature_detected!("avx2");
        #[cfg(not(feature = "std"))]
        let present = cfg!(target_feature = "avx2");
        present.then_some(Self(()))
    }

    /// Calls `work` from a function in which the compiler may use AVX2.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { enabled(work) }
    }
}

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
