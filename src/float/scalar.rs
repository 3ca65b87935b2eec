//! `f32` and `f64`.

use libm::Libm;

use crate::float::{InRegisters, Native};
use crate::kernels::Kernels;
use crate::scalar::{Kind, Number, Real, Scalar, Work};

macro_rules! float {
    ($float:ident, $kind:ident) => {
        impl Scalar for $float {
            const __LAYMAT_KIND: Kind = Kind::$kind;

            #[inline]
            fn __laymat_to_number(value: Self) -> Number {
                Number::Float(value.into())
            }

            #[inline]
            fn __laymat_from_number(number: Number) -> Option<Self> {
                let value = match number {
                    Number::Float(value) => value as Self,
                    // Convert directly, since going through `f64` would round twice.
                    Number::Scaled { negative, magnitude, fraction } => {
                        let size = Self::times_power_of_two(magnitude as Self, -(fraction as i32));
                        if negative { -size } else { size }
                    }
                };
                (value.is_finite() == number.is_finite()).then_some(value)
            }

            #[inline(always)]
            fn __laymat_kernels() -> impl Kernels<Self> {
                InRegisters
            }
        }

        impl Real for $float {
            type Precision = Native<Self>;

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
        }
    };
}

float!(f32, F32);
float!(f64, F64);
