//! Our own compile error for the fixed-point types that we do not support.
//!
//! If such a type were simply no [`Scalar`], rustc would refuse a method call with a list of the
//! bounds that failed, spelt out in typenum's binary digits, and no trait can reword that. So these
//! types claim to be scalars, and a constant that fails stops the build where one is first used.

use core::fmt::{Debug, Display};
use core::iter::Sum;

use fixed::{FixedI8, FixedI128, FixedU8, FixedU16, FixedU32, FixedU64, FixedU128};
use num_traits::{FromPrimitive, NumAssign, Signed, ToPrimitive};

use crate::kernels::{ByOperators, Kernels};
use crate::scalar::{Kind, Number, Real, Scalar};

/// The value of the constant that fails.
#[track_caller]
pub(super) const fn refuse() -> ! {
    panic!(
        "laymat does not support this fixed-point type: choose a signed one of 16, 32 or 64 bits \
         with at least four integer bits, such as I16F16, I4F28 or I32F32"
    )
}

/// The body of every function here. No program that calls it can be built.
fn refused<T: Scalar, R>() -> R {
    const { Kind::assert_supported::<T>() };
    refuse()
}

macro_rules! no_scalar {
    ($($fixed:ident),*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<Frac: Send + Sync + 'static> Scalar for $fixed<Frac>
        where
            Self: Debug + Display + NumAssign + FromPrimitive + ToPrimitive,
        {
            const __LAYMAT_KIND: Kind = refuse();

            fn __laymat_to_number(_: Self) -> Number { refused::<Self, _>() }
            fn __laymat_from_number(_: Number) -> Option<Self> { refused::<Self, _>() }
            fn __laymat_kernels() -> impl Kernels<Self> { refused::<Self, ByOperators>() }
            fn __laymat_sum_of_products<const N: usize>(_: &[Self; N], _: &[Self; N], _: usize) -> Self {
                refused::<Self, _>()
            }
        }
    )*};
}

macro_rules! no_real {
    ($($fixed:ident),*) => {$(
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<Frac> Real for $fixed<Frac>
        where
            Self: Scalar + PartialOrd + Signed + Default + Sum,
        {
            type Precision = crate::OwnPrecision<Self>;
            fn lit(_: f64) -> Self { refused::<Self, _>() }
            fn eps() -> Self { refused::<Self, _>() }
            fn largest() -> Self { refused::<Self, _>() }
            fn pi() -> Self { refused::<Self, _>() }
            fn sqrt(&self) -> Self { refused::<Self, _>() }
            fn sin(&self) -> Self { refused::<Self, _>() }
            fn cos(&self) -> Self { refused::<Self, _>() }
            fn tan(&self) -> Self { refused::<Self, _>() }
            fn acos(&self) -> Self { refused::<Self, _>() }
            fn atan2(&self, _: Self) -> Self { refused::<Self, _>() }
            fn is_finite(&self) -> bool { refused::<Self, _>() }
        }
    )*};
}

no_scalar!(FixedI8, FixedI128, FixedU8, FixedU16, FixedU32, FixedU64, FixedU128);
no_real!(FixedI8, FixedI128);
