//! Number types that a user writes, from the documented items of `Scalar` and `Real` alone.

use std::fmt;
use std::iter::Sum;
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use laymat::{Error, Layout, Matrix, Matrix2, Matrix4, Real, Scalar, Vector3};
use num_dual::{Dual64, DualNum};
use num_traits::{FromPrimitive, Num, One, Signed, ToPrimitive, Zero};

use crate::for_both_layouts;
use crate::support::{assert_within, check, matrix, vector};

/// Gives a newtype the arithmetic of what it wraps: the supertraits of `Scalar`.
macro_rules! arithmetic {
    ($name:ident($inner:ty), |$value:ident| $primitive:expr) => {
        arithmetic!(@operators $name:
            Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign, Div div DivAssign div_assign,
            Rem rem RemAssign rem_assign);

        impl Zero for $name {
            fn zero() -> Self { Self(Zero::zero()) }
            fn is_zero(&self) -> bool { self.0.is_zero() }
        }

        impl One for $name {
            fn one() -> Self { Self(One::one()) }
        }

        impl Num for $name {
            type FromStrRadixErr = <$inner as Num>::FromStrRadixErr;
            fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
                Num::from_str_radix(text, radix).map(Self)
            }
        }

        impl FromPrimitive for $name {
            fn from_i64(n: i64) -> Option<Self> { <$inner>::from_i64(n).map(Self) }
            fn from_u64(n: u64) -> Option<Self> { <$inner>::from_u64(n).map(Self) }
            fn from_f64(n: f64) -> Option<Self> { <$inner>::from_f64(n).map(Self) }
        }

        impl ToPrimitive for $name {
            fn to_i64(&self) -> Option<i64> { let $value = self; $primitive.to_i64() }
            fn to_u64(&self) -> Option<u64> { let $value = self; $primitive.to_u64() }
            fn to_f64(&self) -> Option<f64> { let $value = self; $primitive.to_f64() }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) }
        }
    };
    (
        @operators $name:ident: $($operator:ident $method:ident $assigning:ident $assign:ident),*
    ) => {$(
        impl $operator for $name {
            type Output = Self;
            fn $method(self, other: Self) -> Self { Self(self.0.$method(other.0)) }
        }

        impl $assigning for $name {
            fn $assign(&mut self, other: Self) { self.0.$assign(other.0) }
        }
    )*};
}

/// A whole number with neither an order nor a sign of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Count(i64);

arithmetic!(Count(i64), |count| count.0);

impl Scalar for Count {}

/// A value and its derivative.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Tracked(pub Dual64);

arithmetic!(Tracked(Dual64), |tracked| tracked.0.re);

impl Scalar for Tracked {}

impl Real for Tracked {
    type Precision = laymat::OwnPrecision<Self>;

    fn lit(value: f64) -> Self {
        Self(value.into())
    }
    fn eps() -> Self {
        Self::lit(f64::EPSILON)
    }
    fn largest() -> Self {
        Self::lit(f64::MAX)
    }
    fn pi() -> Self {
        Self::lit(std::f64::consts::PI)
    }
    fn sqrt(&self) -> Self {
        Self(self.0.sqrt())
    }
    fn sin(&self) -> Self {
        Self(self.0.sin())
    }
    fn cos(&self) -> Self {
        Self(self.0.cos())
    }
    fn tan(&self) -> Self {
        Self(self.0.tan())
    }
    fn acos(&self) -> Self {
        Self(self.0.acos())
    }
    fn atan2(&self, x: Self) -> Self {
        Self(self.0.atan2(x.0))
    }
    fn is_finite(&self) -> bool {
        self.0.re.is_finite()
    }
}

impl Signed for Tracked {
    fn abs(&self) -> Self {
        Self(self.0.abs())
    }
    fn abs_sub(&self, other: &Self) -> Self {
        Self(self.0.abs_sub(&other.0))
    }
    fn signum(&self) -> Self {
        Self(self.0.signum())
    }
    fn is_positive(&self) -> bool {
        self.0.is_positive()
    }
    fn is_negative(&self) -> bool {
        self.0.is_negative()
    }
}

impl Neg for Tracked {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Default for Tracked {
    fn default() -> Self {
        Self::zero()
    }
}

impl Sum for Tracked {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::zero(), Add::add)
    }
}

for_both_layouts!(
    an_empty_impl_gives_exact_products_and_determinants,
    the_documented_methods_give_inverses_and_cameras,
);

fn an_empty_impl_gives_exact_products_and_determinants<L: Layout>() {
    let step = Matrix2::<i64, L>::from_rows([[1, 1], [1, 0]]).map(Count);
    let ninetieth_fibonacci = Count(2_880_067_194_370_816_120);
    let power: Matrix2<Count, L> = std::iter::repeat_n(step, 90).product();
    assert_eq!(power[(0, 1)], ninetieth_fibonacci);
    assert_eq!(power.cast::<i128>().unwrap()[(0, 1)], i128::from(ninetieth_fibonacci.0));
    assert_eq!(power.cast::<u8>(), Err(Error::Overflow));

    // Vandermonde's determinant is the product of the differences of its nodes.
    let powers = Matrix::<Count, 5, 5, L>::from_fn(|i, j| Count((i as i64 + 1).pow(j as u32)));
    assert_eq!(powers.determinant(), Count(288));
    assert_eq!(powers.block::<3, 3>(0, 0).determinant(), Count(2));
}

fn the_documented_methods_give_inverses_and_cameras<L: Layout>() {
    check(20, |source| {
        let m: Matrix4<f64, L> = source.conditioned(0.5, 2.0);
        assert_within!(m.map(Tracked::lit).inverse().unwrap(), m.inverse().unwrap(), 1e-13);

        let [eye, target, up] = [(); 3].map(|()| source.vector::<f64, 3>(5.0));
        let own = |v: Vector3<f64>| v.cast::<Tracked>().unwrap();
        let view = Matrix4::<_, L>::look_at(own(eye), own(target), own(up)).unwrap();
        assert_within!(view, Matrix4::<_, L>::look_at(eye, target, up).unwrap(), 1e-13);
    });
    let singular = matrix::<Tracked, 2, 2, L>([[0.1, 0.3], [0.3, 0.9]]);
    assert_eq!(singular.inverse(), Err(Error::Singular));
    let faint = vector::<Tracked, 2>([0.0, 1e-300]);
    assert_within!(faint.normalize().unwrap(), [0.0, 1.0], f64::EPSILON);
}
