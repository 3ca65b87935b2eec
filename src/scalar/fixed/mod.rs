//! The `fixed` crate's signed types as scalars. Nothing here computes with floats.

mod adjugate;
mod trigonometry;
mod wide;
mod wide_traits;

use core::marker::PhantomData;

use fixed::types::extra::{LeEqU16, LeEqU32, LeEqU64};
use fixed::{FixedI16, FixedI32, FixedI64};
use typenum::{IsLessOrEqual, True, U12, U14, U28, U30, U60, U62};

use super::arrays::Lines;
use super::kernels::determinant;
use super::precision::Precision;
use super::{Kind, Number, Real, Scalar, tally};
use crate::Error;
use wide::Wide;

/// The [`Precision`] of fixed point.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extended<T>(PhantomData<T>);

impl<T: Real> Precision for Extended<T> {
    type Scalar = T;
    type Work = Wide;

    #[inline]
    fn widen(self, value: T) -> Wide {
        widen(value)
    }

    #[inline]
    fn narrow(self, value: Wide) -> Result<T, Error> {
        narrow(value)
    }

    #[inline]
    fn round(self, value: Wide) -> T {
        round(value)
    }
}

#[inline]
fn widen<T: Real>(value: T) -> Wide {
    Wide::from(T::into_number(value))
}

#[inline]
fn narrow<T: Real>(value: Wide) -> Result<T, Error> {
    value.to_number().and_then(T::from_number).ok_or(Error::Overflow)
}

#[inline]
fn round<T: Real>(value: Wide) -> T {
    debug_assert!(narrow::<T>(value).is_ok(), "the result overflows its scalar");
    saturate(value)
}

/// The nearest value in range. What is not a number becomes zero.
#[inline]
fn saturate<T: Real>(value: Wide) -> T {
    narrow(value).unwrap_or_else(|_| match value.partial_cmp(&Wide::ZERO) {
        Some(core::cmp::Ordering::Less) => -T::largest() - T::eps(),
        Some(_) => T::largest(),
        None => T::zero(),
    })
}

macro_rules! fixed_point {
    ($fixed:ident, $bits:ident, $double:ident, $valid:ident, $leaves_two:ident, $leaves_four:ident) => {
        impl<Frac> Scalar for $fixed<Frac>
        where
            Frac: $valid + Send + Sync,
            Frac: IsLessOrEqual<$leaves_two, Output = True>,
            Frac: IsLessOrEqual<$leaves_four, Output = True>,
        {
            const SCALAR_KIND: Kind = Kind::Fixed { bits: $bits::BITS, fraction: Frac::U32 };

            #[inline]
            fn into_number(value: Self) -> Number {
                Number::signed(value.to_bits().into(), Frac::U32)
            }

            #[inline]
            fn from_number(number: Number) -> Option<Self> {
                match number {
                    Number::Float(value) => Self::checked_from_num(value),
                    Number::Scaled { .. } => number.to_steps(Frac::U32).map(Self::from_bits),
                }
            }

            /// Wraps at double width, which is exact whenever the result fits. Ties round away
            /// from zero, so that negating a factor negates the result.
            #[inline(always)]
            fn sum_of_products<const N: usize>(a: &[Self; N], b: &[Self; N], added: usize) -> Self {
                tally::debug_assert_fits(a, b, added);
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

            #[inline]
            fn checked_sum_of_products<const N: usize>(
                a: &[Self; N],
                b: &[Self; N],
                added: usize,
            ) -> Option<Self> {
                tally::checked_sum(a, b, added)
            }

            fn determinant_of<const N: usize>(matrix: Lines<'_, Self, N>) -> Self {
                let columns = matrix.to_columns();
                round(match adjugate::Steps::new(&columns, |x| x.to_bits().into(), Frac::U32) {
                    Some(steps) => steps.determinant(),
                    None => determinant::by_elimination(columns.map(|column| column.map(widen))),
                })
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

            fn direct_inverse<const N: usize>(
                matrix: Lines<'_, Self, N>,
            ) -> Option<Result<[[Self; N]; N], Error>> {
                // Exact arithmetic gives the same inverse for rows as for columns.
                let steps = adjugate::Steps::new(matrix.lines, |x| x.to_bits().into(), Frac::U32)?;
                Some(steps.inverse().and_then(narrow_corner))
            }
        }
    };
}

fixed_point!(FixedI16, i16, i32, LeEqU16, U14, U12);
fixed_point!(FixedI32, i32, i64, LeEqU32, U30, U28);
fixed_point!(FixedI64, i64, i128, LeEqU64, U62, U60);

/// The top left N x N entries, each rounded to a `T`.
fn narrow_corner<T: Real, const N: usize>(wide: [[Wide; 4]; 4]) -> Result<[[T; N]; N], Error> {
    let mut result = [[T::zero(); N]; N];
    for i in 0..N {
        for j in 0..N {
            result[i][j] = narrow(wide[i][j])?;
        }
    }
    Ok(result)
}
