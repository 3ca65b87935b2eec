//! What makes [`Soft`] and [`Bounded`] working types, so that the generic algorithms run in them.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, DivAssign, MulAssign, Rem, RemAssign, SubAssign};

use num_traits::{FromPrimitive, Num, One, Signed, ToPrimitive, Zero};

use super::trigonometry::Wave;
use super::word::WHOLE_BITS;
use super::{Bounded, Soft, Word};
use crate::float::{InSoftware, Native};
use crate::kernels::Kernels;
use crate::scalar::{Floating, Lanes, Portable, Real, Scalar, Work, max};

impl<M: Word> Scalar for Soft<M> {
    /// One copy for each length, with its loops unrolled. A microcontroller shares them all.
    #[inline]
    fn __laymat_sum_of_products<const N: usize>(
        a: &[Self; N],
        b: &[Self; N],
        added: usize,
    ) -> Self {
        Self::sum_of_products(a, b, added)
    }

    #[inline(always)]
    fn __laymat_kernels() -> impl Kernels<Self> {
        InSoftware
    }
}

impl<M: Word> Scalar for Bounded<M> {
    #[inline(always)]
    fn __laymat_sum_of_products<const N: usize>(
        a: &[Self; N],
        b: &[Self; N],
        added: usize,
    ) -> Self {
        Self::sum_of_products(a, b, added)
    }

    #[inline(always)]
    fn __laymat_kernels() -> impl Kernels<Self> {
        InSoftware
    }
}

impl<M: Word> Work for Soft<M> {
    type Lanes = Portable<Self>;

    #[inline(always)]
    fn binary_exponent(value: Self) -> i32 {
        value.exponent()
    }

    #[inline(always)]
    fn times_power_of_two(value: Self, exponent: i32) -> Self {
        value.scaled(exponent)
    }

    #[inline(always)]
    fn least_safe_square() -> Self {
        const { Self::power_of_two(-Self::LARGEST.exponent() / 2) }
    }

    #[inline(always)]
    fn is_safe_square(square: Self) -> bool {
        let safe = Self::least_safe_square().exponent()..=Self::LARGEST.exponent();
        safe.contains(&square.exponent()) & !square.is_below_zero()
    }

    #[inline(always)]
    fn is_moderate(value: Self) -> bool {
        value.exponent().abs() < Self::LARGEST.exponent() / 4
    }

    #[inline(always)]
    fn divider(divisor: Self) -> impl Fn(Self) -> Self + Copy {
        divisor.divider()
    }
}

impl<M: Word> Floating for Bounded<M> {
    type Careful = Native<Self>;
}

impl<M: Word> Work for Bounded<M> {
    type Lanes = Portable<Self>;

    #[inline(always)]
    fn least_safe_square() -> Self {
        Self::power_of_two(-16)
    }

    #[inline(always)]
    fn divider(divisor: Self) -> impl Fn(Self) -> Self + Copy {
        divisor.divider()
    }

    #[inline(always)]
    fn over_root(lanes: Self::Lanes, square: Self) -> Self::Lanes {
        let ([x, y, z, w], divide) = (lanes.to_array(), square.root_divider());
        Lanes::new([divide(x), divide(y), divide(z), divide(w)])
    }

    /// Values below one, times the power of two that brings the largest into `1/4..1/2`.
    #[inline(always)]
    fn magnified(lanes: Self::Lanes) -> Self::Lanes {
        let [x, y, z, w] = lanes.to_array();
        let spare = (x.0.magnitude() | y.0.magnitude() | z.0.magnitude() | M::ONE).leading_zeros();
        let shifted = |value: Self| Self(value.0.signed_shr(1) << (spare - WHOLE_BITS));
        Lanes::new([shifted(x), shifted(y), shifted(z), shifted(w)])
    }
}

impl<M: Word> Soft<M> {
    #[inline(always)]
    fn from_soft(value: Self) -> Self {
        value
    }

    #[inline(always)]
    fn to_soft(self) -> Self {
        self
    }
}

/// Implements `Real` and the traits that it needs, from the operators and by way of [`Soft`].
macro_rules! real {
    ($type:ident, zero: $zero:expr) => {
        impl<M: Word> Real for $type<M> {
            type Precision = Native<Self>;

            #[inline(always)]
            fn lit(value: f64) -> Self {
                Self::from_soft(Soft::from_float(value))
            }

            #[inline(always)]
            fn eps() -> Self {
                Self::from_soft(Soft::EPS)
            }

            #[inline(always)]
            fn largest() -> Self {
                Self::from_soft(Soft::LARGEST)
            }

            #[inline(always)]
            fn pi() -> Self {
                Self::from_soft(Soft::PI)
            }

            #[inline(always)]
            fn sqrt(&self) -> Self {
                self.square_root()
            }

            #[inline(always)]
            fn sin(&self) -> Self {
                self.wave(Wave::Sine)
            }

            #[inline(always)]
            fn cos(&self) -> Self {
                self.wave(Wave::Cosine)
            }

            fn tan(&self) -> Self {
                self.sin() / self.cos()
            }

            fn acos(&self) -> Self {
                ((Self::one() - *self) * (Self::one() + *self)).sqrt().atan2(*self)
            }

            #[inline(always)]
            fn atan2(&self, x: Self) -> Self {
                self.angle(x)
            }

            #[inline(always)]
            fn is_finite(&self) -> bool {
                !self.to_soft().is_nan()
            }
        }

        impl<M: Word> Zero for $type<M> {
            #[inline(always)]
            fn zero() -> Self {
                $zero
            }

            #[inline(always)]
            fn is_zero(&self) -> bool {
                *self == $zero
            }
        }

        impl<M: Word> One for $type<M> {
            #[inline(always)]
            fn one() -> Self {
                Self::power_of_two(0)
            }
        }

        impl<M: Word> Default for $type<M> {
            #[inline(always)]
            fn default() -> Self {
                $zero
            }
        }

        impl<M: Word> Num for $type<M> {
            type FromStrRadixErr = <i64 as Num>::FromStrRadixErr;

            fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
                let whole = M::from_signed(i64::from_str_radix(text, radix)?);
                Ok(Self::from_soft(Soft::from_signed(whole, 0)))
            }
        }

        impl<M: Word> Signed for $type<M> {
            #[inline(always)]
            fn abs(&self) -> Self {
                self.magnitude()
            }

            fn abs_sub(&self, other: &Self) -> Self {
                max($zero, *self - *other)
            }

            #[inline]
            fn signum(&self) -> Self {
                if self.is_negative() { -Self::one() } else { Self::one() }
            }

            #[inline]
            fn is_positive(&self) -> bool {
                *self > $zero
            }

            #[inline]
            fn is_negative(&self) -> bool {
                *self < $zero
            }
        }

        impl<M: Word> Rem for $type<M> {
            type Output = Self;

            fn rem(self, other: Self) -> Self {
                let (a, b) = (self.to_soft(), other.to_soft());
                let whole = (a / b).to_i64().and_then(Soft::from_i64).unwrap_or(Soft::NAN);
                Self::from_soft(a - whole * b)
            }
        }

        real!(@assigning $type:
            AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *,
            DivAssign div_assign /, RemAssign rem_assign %);

        impl<M: Word> Sum for $type<M> {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold($zero, Add::add)
            }
        }

        impl<M: Word> FromPrimitive for $type<M> {
            #[inline(always)]
            fn from_i64(value: i64) -> Option<Self> {
                Some(Self::from_soft(Soft::from_signed(M::from_signed(value), 0)))
            }

            #[inline(always)]
            fn from_u64(value: u64) -> Option<Self> {
                Some(Self::from_soft(Soft::new(false, value.into(), 0)))
            }

            #[inline(always)]
            fn from_f64(value: f64) -> Option<Self> {
                Some(Self::lit(value))
            }
        }

        impl<M: Word> ToPrimitive for $type<M> {
            #[inline]
            fn to_i64(&self) -> Option<i64> {
                let size = self.magnitude().to_u64()?;
                if self.is_negative() { 0_i64.checked_sub_unsigned(size) } else { size.to_i64() }
            }

            #[inline]
            fn to_u64(&self) -> Option<u64> {
                let value = self.to_soft();
                let fits = value.exponent() < if value.is_below_zero() { 0 } else { 64 };
                fits.then(|| value.truncated(0).low_64())
            }

            fn to_f64(&self) -> Option<f64> {
                Some(self.to_soft().nearest_f64())
            }
        }

        impl<M: Word> fmt::Display for $type<M> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_soft().nearest_f64().fmt(f)
            }
        }
    };
    (@assigning $type:ident: $($assigning:ident $assign:ident $operator:tt),*) => {$(
        impl<M: Word> $assigning for $type<M> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = *self $operator other;
            }
        }
    )*};
}

real!(Soft, zero: Self::ZERO);
real!(Bounded, zero: Self(M::ZERO));
