//! Number types that a user writes, from the documented items of `Scalar` and `Real` alone.

use std::fmt;
use std::iter::Sum;
use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use laymat::Real;
use laymat::row_major::*;
use num_traits::{FromPrimitive, Num, One, Signed, ToPrimitive, Zero};

use crate::support::{assert_within, check, matrix, vector};

/// Gives a newtype the arithmetic of what it wraps: the supertraits of `Scalar`.
macro_rules! arithmetic {
    ($name:ident($inner:ty)) => {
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
            fn to_i64(&self) -> Option<i64> { self.0.to_i64() }
            fn to_u64(&self) -> Option<u64> { self.0.to_u64() }
            fn to_f64(&self) -> Option<f64> { self.0.to_f64() }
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

arithmetic!(Count(i64));

impl Scalar for Count {}

/// Makes a `Real` of a newtype, from the documented items alone.
macro_rules! real {
    ($name:ident($inner:ty)) => {
        arithmetic!($name($inner));

        impl Scalar for $name {}

        impl Real for $name {
            type Precision = laymat::OwnPrecision<Self>;

            fn lit(value: f64) -> Self { Self(Real::lit(value)) }
            fn eps() -> Self { Self(Real::eps()) }
            fn largest() -> Self { Self(Real::largest()) }
            fn pi() -> Self { Self(Real::pi()) }
            fn atan2(&self, x: Self) -> Self { Self(Real::atan2(&self.0, x.0)) }
            fn is_finite(&self) -> bool { Real::is_finite(&self.0) }
            real!(@functions Real: sqrt, sin, cos, tan, acos);
        }

        impl Signed for $name {
            fn abs_sub(&self, other: &Self) -> Self { Self(Signed::abs_sub(&self.0, &other.0)) }
            fn is_positive(&self) -> bool { Signed::is_positive(&self.0) }
            fn is_negative(&self) -> bool { Signed::is_negative(&self.0) }
            real!(@functions Signed: abs, signum);
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self { Self(-self.0) }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self::zero(), Add::add)
            }
        }
    };
    (@functions $owner:ident: $($function:ident),*) => {$(
        fn $function(&self) -> Self { Self($owner::$function(&self.0)) }
    )*};
}

/// A number with fractions, of which laymat knows only the methods above.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Measured(f64);

real!(Measured(f64));

#[test]
fn an_empty_impl_gives_exact_products_and_determinants() {
    let step = Matrix2::<i64>::from_rows([[1, 1], [1, 0]]).map(Count);
    let ninetieth_fibonacci = Count(2_880_067_194_370_816_120);
    let power: Matrix2<Count> = std::iter::repeat_n(step, 90).product();
    assert_eq!(power[(0, 1)], ninetieth_fibonacci);
    assert_eq!(power.cast::<i128>().unwrap()[(0, 1)], i128::from(ninetieth_fibonacci.0));
    assert_eq!(power.cast::<u8>(), Err(Error::Overflow));

    // Vandermonde's determinant is the product of the differences of its nodes.
    let powers = Matrix::<Count, 5, 5>::from_fn(|i, j| Count((i as i64 + 1).pow(j as u32)));
    assert_eq!(powers.determinant(), Count(288));
    assert_eq!(powers.block::<3, 3>(0, 0).determinant(), Count(2));
}

#[test]
fn the_documented_methods_give_inverses_and_cameras() {
    check(20, |source| {
        let m: Matrix4<f64> = source.conditioned(0.5, 2.0);
        assert_within!(m.map(Measured::lit).inverse().unwrap(), m.inverse().unwrap(), 1e-13);

        let [eye, target, up] = [(); 3].map(|()| source.vector::<f64, 3>(5.0));
        let own = |v: Vector3<f64>| v.cast::<Measured>().unwrap();
        let view = Matrix4::look_at(own(eye), own(target), own(up)).unwrap();
        assert_within!(view, Matrix4::look_at(eye, target, up).unwrap(), 1e-13);
    });
    let singular = matrix::<Measured, 2, 2, RowMajor>([[0.1, 0.3], [0.3, 0.9]]);
    assert_eq!(singular.inverse(), Err(Error::Singular));
    let faint = vector::<Measured, 2>([0.0, 1e-300]);
    assert_within!(faint.normalize().unwrap(), [0.0, 1.0], f64::EPSILON);
}

#[cfg(feature = "fixed")]
#[test]
fn a_real_that_is_fixed_point_inside_panics_and_says_why() {
    #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
    struct Stepped(fixed::types::I16F16);

    real!(Stepped(fixed::types::I16F16));

    fn point() -> Vector3<Stepped> {
        vector([1.0, 2.0, 3.0])
    }
    let calls: [fn(); 5] = [
        || _ = point().length(),
        || _ = point().normalize(),
        || _ = Matrix3::from_diagonal(point()).inverse(),
        || _ = Matrix3::from_diagonal(point()).cholesky(),
        || _ = Matrix4::look_at(point(), Vector3::zeros(), Vector3::unit(1)),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        let panic = std::panic::catch_unwind(call).expect_err(&format!("call {index}"));
        assert!(panic.downcast_ref::<&str>().unwrap().contains("fixed point inside"));
    }
}
