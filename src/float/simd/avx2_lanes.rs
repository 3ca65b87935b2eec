//! Four `f64` in one AVX2 register.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Neg, Sub};

use super::avx2::Avx2;
use crate::scalar::Lanes;

/// A computation that any lanes of `f64` can do.
pub(crate) trait OverLanes {
    type Output;

    fn compute<V: Lanes<Scalar = f64>>(self) -> Self::Output;
}

impl Avx2 {
    /// Does a computation with each four lanes in one register.
    #[inline(always)]
    pub(crate) fn compute<C: OverLanes>(self, computation: C) -> C::Output {
        self.run(
            #[inline(always)]
            || computation.compute::<F64x4>(),
        )
    }
}

/// Calls intrinsics that touch no memory.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: only `Avx2::compute` names this type, and it holds proof of the processor's support.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
struct F64x4(__m256d);

impl Lanes for F64x4 {
    type Scalar = f64;

    #[inline(always)]
    fn new(lanes: [f64; 4]) -> Self {
        // SAFETY: both types are four `f64`, and every bit pattern is valid in both.
        Self(unsafe { transmute::<[f64; 4], __m256d>(lanes) })
    }

    #[inline(always)]
    fn to_array(self) -> [f64; 4] {
        // SAFETY: as in `new`.
        unsafe { transmute::<__m256d, [f64; 4]>(self.0) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(avx2!(_mm256_andnot_pd(_mm256_set1_pd(-0.0), self.0)))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(avx2!(_mm256_sqrt_pd(self.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(avx2!(_mm256_max_pd(self.0, other.0)))
    }

    #[inline(always)]
    fn all_at_most(self, other: Self) -> bool {
        avx2!(_mm256_movemask_pd(_mm256_cmp_pd::<_CMP_LE_OQ>(self.0, other.0))) == 0b1111
    }

    #[inline(always)]
    fn transposed([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        avx2!({
            let (ab_even, ab_odd) = (_mm256_unpacklo_pd(a.0, b.0), _mm256_unpackhi_pd(a.0, b.0));
            let (cd_even, cd_odd) = (_mm256_unpacklo_pd(c.0, d.0), _mm256_unpackhi_pd(c.0, d.0));
            [
                Self(_mm256_permute2f128_pd::<0x20>(ab_even, cd_even)),
                Self(_mm256_permute2f128_pd::<0x20>(ab_odd, cd_odd)),
                Self(_mm256_permute2f128_pd::<0x31>(ab_even, cd_even)),
                Self(_mm256_permute2f128_pd::<0x31>(ab_odd, cd_odd)),
            ]
        })
    }

    #[inline(always)]
    fn shuffle<const ORDER: i32>(self) -> Self {
        Self(avx2!(_mm256_permute4x64_pd::<ORDER>(self.0)))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for F64x4 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}

operators!(Add add _mm256_add_pd, Sub sub _mm256_sub_pd, Mul mul _mm256_mul_pd, Div div _mm256_div_pd);

impl Neg for F64x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(avx2!(_mm256_xor_pd(self.0, _mm256_set1_pd(-0.0))))
    }
}
