//! Macros that pass arithmetic on from a wrapper to the one number that it holds.

/// Implements methods that take `&self` by the wrapped number's method of the same name.
macro_rules! delegate {
    ($($method:ident),*) => {$(
        #[inline]
        fn $method(&self) -> Self {
            Self(self.0.$method())
        }
    )*};
}

/// Implements the operators, and each trait that `Real` needs but `Signed` and `FromPrimitive`.
/// `@basics` also leaves out `%`, parsing and `ToPrimitive`, which a dual number lacks.
/// `@signed` adds `Signed` and `FromPrimitive`, for a number that has them itself.
macro_rules! newtype_arithmetic {
    ($wrapper:ident<$inner:ident: $bound:path>) => {
        newtype_arithmetic!(@basics $wrapper<$inner: $bound>);
        newtype_arithmetic!(@operators $wrapper<$inner: $bound> Rem rem RemAssign rem_assign);

        impl<$inner: $bound> num_traits::Num for $wrapper<$inner> {
            type FromStrRadixErr = $inner::FromStrRadixErr;

            fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
                $inner::from_str_radix(text, radix).map(Self)
            }
        }

        impl<$inner: $bound> num_traits::ToPrimitive for $wrapper<$inner> {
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
    };
    (@basics $wrapper:ident<$inner:ident: $bound:path>) => {
        newtype_arithmetic!(@operators $wrapper<$inner: $bound>
            Add add AddAssign add_assign, Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

        impl<$inner: $bound> core::ops::Neg for $wrapper<$inner> {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl<$inner: $bound> num_traits::Zero for $wrapper<$inner> {
            fn zero() -> Self {
                Self($inner::zero())
            }

            fn is_zero(&self) -> bool {
                self.0.is_zero()
            }
        }

        impl<$inner: $bound> num_traits::One for $wrapper<$inner> {
            fn one() -> Self {
                Self($inner::one())
            }
        }

        impl<$inner: $bound> Default for $wrapper<$inner> {
            fn default() -> Self {
                Self($inner::zero())
            }
        }

        impl<$inner: $bound> core::iter::Sum for $wrapper<$inner> {
            fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
                values.fold(Self::default(), core::ops::Add::add)
            }
        }

        impl<$inner: core::fmt::Display> core::fmt::Display for $wrapper<$inner> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
    (@signed $wrapper:ident<$inner:ident: $bound:path>) => {
        impl<$inner: $bound> num_traits::Signed for $wrapper<$inner> {
            delegate!(abs, signum);

            fn abs_sub(&self, other: &Self) -> Self {
                Self(self.0.abs_sub(&other.0))
            }

            fn is_positive(&self) -> bool {
                self.0.is_positive()
            }

            fn is_negative(&self) -> bool {
                self.0.is_negative()
            }
        }

        impl<$inner: $bound> num_traits::FromPrimitive for $wrapper<$inner> {
            fn from_i64(value: i64) -> Option<Self> {
                $inner::from_i64(value).map(Self)
            }

            fn from_u64(value: u64) -> Option<Self> {
                $inner::from_u64(value).map(Self)
            }

            fn from_f64(value: f64) -> Option<Self> {
                $inner::from_f64(value).map(Self)
            }
        }
    };
    (
        @operators $wrapper:ident<$inner:ident: $bound:path>
        $($operator:ident $method:ident $assigning:ident $assign:ident),*
    ) => {$(
        impl<$inner: $bound> core::ops::$operator for $wrapper<$inner> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(core::ops::$operator::$method(self.0, other.0))
            }
        }

        impl<$inner: $bound> core::ops::$assigning for $wrapper<$inner> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = core::ops::$operator::$method(*self, other);
            }
        }
    )*};
}

pub(crate) use delegate;
pub(crate) use newtype_arithmetic;
