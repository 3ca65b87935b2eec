//! One operation on two scalars, where the operator could overflow.

use super::{Kind, Number, Scalar};
use crate::kernels::{
    Kernels, checked_sum_of_products, {self},
};

/// `a + b`, or `None` if that does not fit or is not finite.
#[inline(always)]
pub(crate) fn checked_add<T: Scalar>(a: T, b: T) -> Option<T> {
    match Kind::of::<T>() {
        Kind::Integer { bits: ..=32, .. } => T::from_i64(a.to_i64()? + b.to_i64()?),
        _ => kernels::of::<T>().checked_sum([a, b], 2),
    }
}

/// `a - b`, or `None` if that does not fit or is not finite.
#[inline(always)]
pub(crate) fn checked_sub<T: Scalar>(a: T, b: T) -> Option<T> {
    match Kind::of::<T>() {
        Kind::Integer { bits: ..=32, .. } => T::from_i64(a.to_i64()? - b.to_i64()?),
        _ => kernels::of::<T>().checked_sum([a, b], 1),
    }
}

/// [`scaled`](crate::kernels::scaled), or `None` if that does not fit or is not finite.
#[inline(always)]
pub(crate) fn checked_scaled<T: Scalar>(entry: T, factor: T) -> Option<T> {
    match (Kind::of::<T>(), Number::of(entry), Number::of(factor)) {
        (Kind::Integer { bits: ..=32, .. }, ..) => {
            T::from_i64(entry.to_i64()?.checked_mul(factor.to_i64()?)?)
        }
        // A sum of products would round to nearest, where scaling rounds toward zero.
        (
            Kind::Fixed { .. },
            Number::Scaled { negative: a_negative, magnitude: a, fraction },
            Number::Scaled { negative: b_negative, magnitude: b, .. },
        ) => {
            let (negative, magnitude) = (a_negative != b_negative, (a * b) >> fraction);
            Number::Scaled { negative, magnitude, fraction }.to_scalar()
        }
        _ => checked_sum_of_products(&[entry], &[factor], 1),
    }
}

/// `a - b`, or `b - a` if the scalar has no negative numbers and needs that order.
#[inline(always)]
pub(crate) fn difference_up_to_sign<T: Scalar>(a: T, b: T) -> T {
    let is_unsigned = const { matches!(Kind::of::<T>(), Kind::Integer { signed: false, .. }) };
    if is_unsigned && a.to_u128() < b.to_u128() { b - a } else { a - b }
}
