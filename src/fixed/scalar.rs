//! The `fixed` crate's signed types as scalars. Nothing here computes with floats.

use fixed::types::extra::{LeEqU16, LeEqU32, LeEqU64};
use fixed::{FixedI16, FixedI32, FixedI64};
use typenum::{IsLessOrEqual, True, U14, U30, U62};

use super::unsupported::refuse;
use crate::fixed::{FixedPoint, InSoft, Steps, Wave, functions};
use crate::kernels::Kernels;
use crate::scalar::checked::fitting;
use crate::scalar::{Kind, Number, Operation, Precision, Real, Scalar};

/// The bound on `Frac` leaves two integer bits, without which the type has no number one. That it
/// leaves four is checked in `FRACTION`, where we can word the error.
macro_rules! fixed_point {
    ($fixed:ident, $bits:ident, $valid:ident, $leaves_two:ident, $word:ident) => {
        impl<Frac> Scalar for $fixed<Frac>
        where
            Frac: $valid + Send + Sync + IsLessOrEqual<$leaves_two, Output = True>,
        {
            const __LAYMAT_KIND: Kind = Kind::Fixed { bits: $bits::BITS, fraction: Self::FRACTION };

            #[inline]
            fn __laymat_to_number(value: Self) -> Number {
                Number::signed(value.to_bits().into(), Self::FRACTION)
            }

            #[inline]
            fn __laymat_from_number(number: Number) -> Option<Self> {
                match number {
                    Number::Float(value) => Self::checked_from_num(value),
                    Number::Scaled { .. } => number.to_steps(Self::FRACTION).map(Self::from_bits),
                }
            }

            #[inline(always)]
            fn __laymat_checked(operation: Operation, a: Self, b: Self) -> Option<Self> {
                match operation {
                    Operation::Add => a.checked_add(b),
                    Operation::Sub => a.checked_sub(b),
                    Operation::Scale => functions::product_toward_zero(a, b),
                    Operation::Div => a.checked_div(b),
                }
            }

            #[inline(always)]
            fn __laymat_sum_of_products<const N: usize>(
                a: &[Self; N],
                b: &[Self; N],
                added: usize,
            ) -> Self {
                fitting(FixedPoint.checked_sum_of_products(a, b, added))
            }

            #[inline(always)]
            fn __laymat_kernels() -> impl Kernels<Self> {
                FixedPoint
            }
        }

        impl<Frac> Steps for $fixed<Frac>
        where
            Frac: $valid + Send + Sync + IsLessOrEqual<$leaves_two, Output = True>,
        {
            type Word = $word;
            const WIDTH: u32 = $bits::BITS;
            const FRACTION: u32 = if Frac::U32 + 4 <= $bits::BITS { Frac::U32 } else { refuse() };

            #[inline(always)]
            fn to_steps(self) -> i64 {
                self.to_bits().into()
            }

            #[inline(always)]
            fn wrapping_from_steps(steps: i64) -> Self {
                Self::from_bits(steps as $bits)
            }
        }

        impl<Frac> Real for $fixed<Frac>
        where
            Frac: $valid + Send + Sync + IsLessOrEqual<$leaves_two, Output = True>,
        {
            type Precision = InSoft<Self>;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn lit(value: f64) -> Self {
                functions::nearest_to_float(value)
            }

            #[inline]
            fn eps() -> Self {
                Self::DELTA
            }

            #[inline]
            fn largest() -> Self {
                Self::MAX
            }

            #[inline]
            fn pi() -> Self {
                InSoft::NEW.round(Real::pi())
            }

            #[inline]
            fn sqrt(&self) -> Self {
                functions::square_root(*self)
            }

            #[inline]
            fn sin(&self) -> Self {
                functions::wave(Wave::Sine, *self)
            }

            #[inline]
            fn cos(&self) -> Self {
                functions::wave(Wave::Cosine, *self)
            }

            #[inline]
            fn tan(&self) -> Self {
                functions::tangent(*self)
            }

            #[inline]
            fn acos(&self) -> Self {
                functions::angle_of_cosine(*self)
            }

            #[inline]
            fn atan2(&self, x: Self) -> Self {
                functions::angle_of(x, *self)
            }

            #[inline]
            fn is_finite(&self) -> bool {
                true
            }
        }
    };
}

fixed_point!(FixedI16, i16, LeEqU16, U14, u64);
fixed_point!(FixedI32, i32, LeEqU32, U30, u64);
fixed_point!(FixedI64, i64, LeEqU64, U62, u128);
