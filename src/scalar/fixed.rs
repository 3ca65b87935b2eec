//! The `fixed` crate's signed types as scalars. Nothing here computes with floats.

use fixed::types::extra::{LeEqU16, LeEqU32, LeEqU64};
use fixed::{FixedI16, FixedI32, FixedI64};
use typenum::{IsLessOrEqual, True, U12, U14, U28, U30, U60, U62};

use super::{Kind, Number, Real, Scalar, exact_sum};
use crate::kernels::{FixedPoint, Kernels};
use crate::precision::Precision;
use crate::precision::fixed::{InWide, Wide, saturate, widen};

macro_rules! fixed_point {
    ($fixed:ident, $bits:ident, $double:ident, $valid:ident, $leaves_two:ident, $leaves_four:ident, $precision:ident) => {
        impl<Frac> Scalar for $fixed<Frac>
        where
            Frac: $valid + Send + Sync,
            Frac: IsLessOrEqual<$leaves_two, Output = True>,
            Frac: IsLessOrEqual<$leaves_four, Output = True>,
        {
            const __LAYMAT_KIND: Kind = Kind::Fixed { bits: $bits::BITS, fraction: Frac::U32 };

            #[inline]
            fn __laymat_to_number(value: Self) -> Number {
                Number::signed(value.to_bits().into(), Frac::U32)
            }

            #[inline]
            fn __laymat_from_number(number: Number) -> Option<Self> {
                match number {
                    Number::Float(value) => Self::checked_from_num(value),
                    Number::Scaled { .. } => number.to_steps(Frac::U32).map(Self::from_bits),
                }
            }

            /// Wraps at double width, which is exact whenever the result fits. Ties round away
            /// from zero, so that negating a factor negates the result.
            #[inline(always)]
            fn __laymat_sum_of_products<const N: usize>(
                a: &[Self; N],
                b: &[Self; N],
                added: usize,
            ) -> Self {
                exact_sum::debug_assert_fits(a, b, added);
                let mut sum: $double = 0;
                for k in 0..N {
                    let product = $double::from(a[k].to_bits()) * $double::from(b[k].to_bits());
                    sum = if k < added {
                        sum.wrapping_add(product)
                    } else {
                        sum.wrapping_sub(product)
                    };
                }
                if Frac::U32 > 0 {
                    let half = (1 << Frac::U32) / 2 - $double::from(sum < 0);
                    sum = sum.wrapping_add(half) >> Frac::U32;
                }
                Self::from_bits(sum as $bits)
            }

            #[inline(always)]
            fn __laymat_kernels() -> impl Kernels<Self> {
                FixedPoint
            }
        }

        impl<Frac> Real for $fixed<Frac>
        where
            Frac: $valid + Send + Sync,
            Frac: IsLessOrEqual<$leaves_two, Output = True>,
            Frac: IsLessOrEqual<$leaves_four, Output = True>,
        {
            #[inline]
            fn lit(value: f64) -> Self {
                Self::checked_from_num(value).unwrap_or_else(|| match value {
                    _ if value.is_nan() => Self::ZERO,
                    _ if value.is_sign_negative() => Self::MIN,
                    _ => Self::MAX,
                })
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
                saturate(Wide::PI)
            }

            #[inline]
            fn sqrt(&self) -> Self {
                // One more bit than is kept, to round by.
                let doubled =
                    (($double::from(self.to_bits()).max(0) as u128) << (Frac::U32 + 2)).isqrt();
                Self::from_bits(doubled.div_ceil(2) as $bits)
            }

            fn sin(&self) -> Self {
                saturate(widen(*self).sin())
            }

            fn cos(&self) -> Self {
                saturate(widen(*self).cos())
            }

            fn tan(&self) -> Self {
                saturate(widen(*self).tan())
            }

            fn acos(&self) -> Self {
                saturate(widen((*self).clamp(-Self::ONE, Self::ONE)).acos())
            }

            fn atan2(&self, x: Self) -> Self {
                saturate(widen(*self).atan2(widen(x)))
            }

            #[inline]
            fn is_finite(&self) -> bool {
                true
            }

            #[inline(always)]
            fn __laymat_precision() -> impl Precision<Scalar = Self> {
                $precision::NEW
            }
        }
    };
}

fixed_point!(FixedI16, i16, i32, LeEqU16, U14, U12, InWide);
fixed_point!(FixedI32, i32, i64, LeEqU32, U30, U28, InWide);
fixed_point!(FixedI64, i64, i128, LeEqU64, U62, U60, InWide);
