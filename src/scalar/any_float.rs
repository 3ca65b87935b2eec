//! [`AnyFloat`], the bridge from `num_traits::Float` to [`Real`].

use core::fmt::{self, Debug, Display};
use core::iter::Sum;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use num_traits::{Float, FromPrimitive, Num, One, Signed, ToPrimitive, Zero};

use super::arrays::Lines;
use super::kernels::determinant;
use super::lanes::Plain;
use super::{Real, Scalar};

/// Makes a [`Real`] of another crate's `num_traits::Float`: a half float, a dual number.
///
/// It runs the same algorithms as `f32`, without SIMD and without the closed-form inverse.
///
/// ```
/// use half::f16;
/// use laymat::{AnyFloat, Real, Vector2};
///
/// type Half = AnyFloat<f16>;
///
/// // The squares of these are beyond `f16`.
/// let v = Vector2::new(Half::lit(300.0), Half::lit(400.0));
/// assert_eq!(v.length().0, f16::from_f32(500.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct AnyFloat<F>(pub F);

impl<F: Float + Debug + Display + Send + Sync + 'static> Scalar for AnyFloat<F> {
    #[inline]
    fn determinant_of<const N: usize>(matrix: Lines<'_, Self, N>) -> Self {
        determinant::of_floats::<Plain<Self>, N>(matrix)
    }
}

/// Implements methods by the wrapped float's method of the same name.
macro_rules! delegate {
    ($($method:ident),*) => {$(
        #[inline]
        fn $method(&self) -> Self {
            Self(self.0.$method())
        }
    )*};
}

impl<F: Float + Debug + Display + Send + Sync + 'static> Real for AnyFloat<F> {
    fn lit(value: f64) -> Self {
        Self(match F::from(value) {
            Some(nearest) if nearest.is_finite() == value.is_finite() => nearest,
            _ if value < 0.0 => F::min_value(),
            _ => F::max_value(),
        })
    }

    fn eps() -> Self {
        Self(F::epsilon())
    }

    fn largest() -> Self {
        Self(F::max_value())
    }

    fn pi() -> Self {
        Self::lit(core::f64::consts::PI)
    }

    delegate!(sqrt, sin, cos, tan, acos);

    fn atan2(&self, x: Self) -> Self {
        Self(self.0.atan2(x.0))
    }

    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl<F: Float> $operator for AnyFloat<F> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<F: Float> $assigning for AnyFloat<F> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

operators!(
    Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign, Rem rem RemAssign rem_assign
);

impl<F: Float> Neg for AnyFloat<F> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<F: Float> Zero for AnyFloat<F> {
    fn zero() -> Self {
        Self(F::zero())
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }
}

impl<F: Float> One for AnyFloat<F> {
    fn one() -> Self {
        Self(F::one())
    }
}

impl<F: Float> Num for AnyFloat<F> {
    type FromStrRadixErr = F::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        F::from_str_radix(text, radix).map(Self)
    }
}

impl<F: Float> Signed for AnyFloat<F> {
    delegate!(abs, signum);

    fn abs_sub(&self, other: &Self) -> Self {
        Self(self.0.abs_sub(other.0))
    }

    fn is_positive(&self) -> bool {
        self.0.is_sign_positive()
    }

    fn is_negative(&self) -> bool {
        self.0.is_sign_negative()
    }
}

impl<F: Float> FromPrimitive for AnyFloat<F> {
    fn from_i64(value: i64) -> Option<Self> {
        F::from(value).map(Self)
    }

    fn from_u64(value: u64) -> Option<Self> {
        F::from(value).map(Self)
    }

    fn from_f64(value: f64) -> Option<Self> {
        F::from(value).map(Self)
    }
}

impl<F: Float> ToPrimitive for AnyFloat<F> {
    fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    fn to_f64(&self) -> Option<f64> {
        self.0.to_f64()
    }
}

impl<F: Float> Default for AnyFloat<F> {
    fn default() -> Self {
        Self::zero()
    }
}

impl<F: Float> Sum for AnyFloat<F> {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::zero(), Add::add)
    }
}

impl<F: Display> Display for AnyFloat<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<F> From<F> for AnyFloat<F> {
    fn from(value: F) -> Self {
        Self(value)
    }
}
