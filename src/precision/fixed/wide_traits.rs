//! What makes [`Wide`] a working type, so that the generic algorithms run in it.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, DivAssign, MulAssign, Rem, RemAssign, SubAssign};

use num_traits::{FromPrimitive, Num, One, Signed, ToPrimitive, Zero};

use super::trigonometry;
use super::wide::Wide;
use crate::kernels::{InSoftware, Kernels};
use crate::precision::{Native, Precision, Work};
use crate::scalar::{Number, Real, Scalar};
use crate::simd::Portable;

impl Scalar for Wide {
    #[inline(always)]
    fn __laymat_kernels() -> impl Kernels<Self> {
        InSoftware
    }
}

impl Real for Wide {
    #[inline]
    fn lit(value: f64) -> Self {
        Number::Float(value).into()
    }

    #[inline]
    fn eps() -> Self {
        Self::EPS
    }

    #[inline]
    fn largest() -> Self {
        Self::LARGEST
    }

    #[inline]
    fn pi() -> Self {
        Self::PI
    }

    #[inline]
    fn sqrt(&self) -> Self {
        self.square_root()
    }

    fn sin(&self) -> Self {
        trigonometry::sine(*self, 0)
    }

    fn cos(&self) -> Self {
        trigonometry::sine(*self, 1)
    }

    fn tan(&self) -> Self {
        self.sin() / self.cos()
    }

    fn acos(&self) -> Self {
        ((Self::ONE - *self) * (Self::ONE + *self)).sqrt().atan2(*self)
    }

    fn atan2(&self, x: Self) -> Self {
        trigonometry::angle_of(x, *self)
    }

    #[inline]
    fn is_finite(&self) -> bool {
        !self.is_nan()
    }

    #[inline(always)]
    fn __laymat_precision() -> impl Precision<Scalar = Self> {
        Native::NEW
    }
}

impl Work for Wide {
    type Lanes = Portable<Self>;

    #[inline]
    fn binary_exponent(value: Self) -> i32 {
        value.exponent()
    }

    #[inline]
    fn times_power_of_two(value: Self, exponent: i32) -> Self {
        value.scaled(exponent)
    }

    #[inline]
    fn least_safe_square() -> Self {
        const { Self::ONE.scaled(-Self::LARGEST.exponent() / 2) }
    }
}

impl Zero for Wide {
    #[inline]
    fn zero() -> Self {
        Self::ZERO
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl One for Wide {
    #[inline]
    fn one() -> Self {
        Self::ONE
    }
}

impl Default for Wide {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Num for Wide {
    type FromStrRadixErr = <i128 as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        i128::from_str_radix(text, radix).map(|whole| Number::signed(whole, 0).into())
    }
}

impl Signed for Wide {
    #[inline]
    fn abs(&self) -> Self {
        self.magnitude()
    }

    fn abs_sub(&self, other: &Self) -> Self {
        crate::scalar::max(Self::ZERO, *self - *other)
    }

    fn signum(&self) -> Self {
        if self.is_negative() { -Self::ONE } else { Self::ONE }
    }

    #[inline]
    fn is_positive(&self) -> bool {
        *self > Self::ZERO
    }

    #[inline]
    fn is_negative(&self) -> bool {
        *self < Self::ZERO
    }
}

impl Rem for Wide {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl, reason = "it is the definition of a remainder")]
    fn rem(self, other: Self) -> Self {
        (self / other).to_i64().and_then(Self::from_i64).map_or(Self::NAN, |n| self - n * other)
    }
}

macro_rules! assigning {
    ($($assigning:ident $assign:ident $operator:tt),*) => {$(
        impl $assigning for Wide {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = *self $operator other;
            }
        }
    )*};
}

assigning!(
    AddAssign add_assign +, SubAssign sub_assign -, MulAssign mul_assign *,
    DivAssign div_assign /, RemAssign rem_assign %
);

impl Sum for Wide {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl FromPrimitive for Wide {
    #[inline]
    fn from_i64(value: i64) -> Option<Self> {
        Some(Number::signed(value.into(), 0).into())
    }

    #[inline]
    fn from_u64(value: u64) -> Option<Self> {
        Some(Number::unsigned(value.into()).into())
    }

    #[inline]
    fn from_f64(value: f64) -> Option<Self> {
        Some(Self::lit(value))
    }
}

impl ToPrimitive for Wide {
    fn to_i64(&self) -> Option<i64> {
        let Number::Scaled { negative, magnitude, fraction } = self.to_number()? else {
            return None;
        };
        let magnitude = magnitude.unbounded_shr(fraction);
        Number::Scaled { negative, magnitude, fraction: 0 }.to_steps(0)
    }

    fn to_u64(&self) -> Option<u64> {
        self.to_i64()?.to_u64()
    }

    fn to_f64(&self) -> Option<f64> {
        Some(self.nearest_f64())
    }
}

impl fmt::Display for Wide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nearest_f64().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generic algorithms may use any of these, so each must mean what it means for `f64`.
    #[test]
    fn the_numeric_traits_agree_with_f64() {
        let same = |wide: Wide, float: f64| assert_eq!(wide.to_f64(), Some(float));
        for a in [-7.5, -0.25, 0.0, 3.0, 11.75] {
            let wide = Wide::from_f64(a).unwrap();
            same(wide % Wide::lit(2.0), a % 2.0);
            same(wide.signum(), a.signum());
            same(wide.abs_sub(&Wide::ONE), (a - 1.0).max(0.0));
            same([wide, wide, Wide::default()].into_iter().sum(), a + a);
            assert_eq!((wide.is_positive(), wide.is_negative()), (a > 0.0, a < 0.0));
            assert_eq!((wide.to_i64(), wide.to_u64()), (a.to_i64(), a.to_u64()));
            assert_eq!(std::format!("{wide:.3}"), std::format!("{a:.3}"));
        }
        same(Wide::from_str_radix("-ff", 16).unwrap(), -255.0);
        same(Wide::from_u64(1 << 63).unwrap(), 2_f64.powi(63));
        assert!(!Wide::NAN.is_finite() && Wide::LARGEST.is_finite());
    }
}
