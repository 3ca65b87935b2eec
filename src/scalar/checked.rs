//! Arithmetic on single scalars that fixed point cannot wrap.
//!
//! The operators of the `fixed` crate wrap in a release build. The `checked_` functions here return
//! `None` instead, and the others panic in every build. For any other scalar those others are its
//! own operators.

use core::ops::Neg;

use num_traits::Signed;

use super::{Kind, Number, Scalar, is_fixed};

/// An operation on two scalars, which each built-in one checks in its own way.
#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Sub,
    Scale,
    Div,
}

/// The value of a checked fixed-point operation, for a call that cannot return an error.
#[inline(always)]
pub(crate) fn fitting<T>(value: Option<T>) -> T {
    // One message for all calls keeps the check to a branch, and formats nothing on a small chip.
    #[cold]
    #[inline(never)]
    fn overflow() -> ! {
        panic!(
            "a fixed-point result does not fit its type, or its divisor is zero: use a wider type, \
             or a `checked_` call such as `checked_add`, `checked_mul` or `checked_distance_squared`"
        )
    }
    let Some(value) = value else { overflow() };
    value
}

/// `a + b`, or `None` if that does not fit or is not finite.
#[inline(always)]
pub(crate) fn checked_add<T: Scalar>(a: T, b: T) -> Option<T> {
    T::__laymat_checked(Operation::Add, a, b)
}

/// `a - b`, or `None` if that does not fit or is not finite.
#[inline(always)]
pub(crate) fn checked_sub<T: Scalar>(a: T, b: T) -> Option<T> {
    T::__laymat_checked(Operation::Sub, a, b)
}

/// [`scaled`], or `None` if that does not fit or is not finite.
#[inline(always)]
pub(crate) fn checked_scaled<T: Scalar>(entry: T, factor: T) -> Option<T> {
    T::__laymat_checked(Operation::Scale, entry, factor)
}

#[inline(always)]
pub(crate) fn add<T: Scalar>(a: T, b: T) -> T {
    if const { is_fixed::<T>() } { fitting(checked_add(a, b)) } else { a + b }
}

#[inline(always)]
pub(crate) fn sub<T: Scalar>(a: T, b: T) -> T {
    if const { is_fixed::<T>() } { fitting(checked_sub(a, b)) } else { a - b }
}

/// One entry of a vector or matrix times a factor. Fixed point rounds toward zero: rounding down
/// would never let a negative entry decay, and rounding to nearest would let no small one decay.
#[inline(always)]
pub(crate) fn scaled<T: Scalar>(entry: T, factor: T) -> T {
    if const { is_fixed::<T>() } { fitting(checked_scaled(entry, factor)) } else { entry * factor }
}

#[inline(always)]
pub(crate) fn div<T: Scalar>(a: T, b: T) -> T {
    if const { is_fixed::<T>() } {
        fitting(T::__laymat_checked(Operation::Div, a, b))
    } else {
        a / b
    }
}

#[inline(always)]
pub(crate) fn neg<T: Scalar + Neg<Output = T>>(value: T) -> T {
    if const { is_fixed::<T>() } { sub(T::zero(), value) } else { -value }
}

#[inline(always)]
pub(crate) fn abs<T: Scalar + Signed>(value: T) -> T {
    if const { is_fixed::<T>() } && value.is_negative() { neg(value) } else { value.abs() }
}

/// `a - b`, or `b - a` if the scalar has no negative numbers and needs that order.
#[inline(always)]
pub(crate) fn difference_up_to_sign<T: Scalar>(a: T, b: T) -> T {
    let is_unsigned = const { matches!(Kind::of::<T>(), Kind::Integer { signed: false, .. }) };
    if is_unsigned && a.to_u128() < b.to_u128() { b - a } else { sub(a, b) }
}

/// A running sum of fixed-point values as a count of steps, which may pass beyond the scalar's range.
#[derive(Clone, Copy)]
pub(crate) struct Total(pub(crate) i128);

impl Total {
    #[inline(always)]
    pub(crate) fn add<T: Scalar>(&mut self, term: T) {
        self.0 += fitting(Number::of(term).to_steps::<i128>(Kind::of::<T>().fraction()));
    }

    #[inline(always)]
    pub(crate) fn to_scalar<T: Scalar>(self) -> T {
        fitting(Number::signed(self.0, Kind::of::<T>().fraction()).to_scalar())
    }
}
