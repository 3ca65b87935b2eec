//! The [`Real`] trait.

use core::iter::Sum;

use num_traits::Signed;

use super::Scalar;
use crate::Error;
use crate::scalar::Precision;

/// A scalar with fractions: the only bound that generic numerical code needs.
///
/// It covers `f32`, `f64` and, with the `fixed` feature, that crate's `FixedI16`, `FixedI32` and
/// `FixedI64` with at least four integer bits. [`AnyFloat`](crate::AnyFloat) adds any
/// `num_traits::Float`, and a type of your own implements the methods listed here. It must behave
/// as floating point does: a newtype over fixed point is refused with a panic.
///
/// The methods take `&self`, so they do not clash with those of `num_traits::Float`. For the
/// built-in scalars they give the same bits on every platform, which the inherent `f32::sin` and
/// its kin do not. In fixed point they use integers only, and are within one step of exact.
///
/// ```
/// use laymat::Real;
///
/// fn circle_area<T: Real>(diameter: T) -> T {
///     T::lit(0.25) * T::pi() * diameter * diameter
/// }
///
/// assert_eq!(circle_area(2.0_f32), core::f32::consts::PI);
/// ```
#[doc(alias = "RealField")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Real`: this operation needs a scalar with fractions",
    label = "needs `f32`, `f64` or fixed point",
    note = "convert an integer matrix or vector first, as in `.cast::<f64>()?`",
    note = "fixed point needs laymat's `fixed` feature, a signed type of 16, 32 or 64 bits, and four integer bits",
    note = "wrap another crate's float in `laymat::AnyFloat`"
)]
pub trait Real: Scalar + PartialOrd + Signed + Default + Sum {
    /// How the algorithms compute with this scalar. For a type of your own, write
    /// `type Precision = laymat::OwnPrecision<Self>;`. The bound is a private trait, so
    /// [`OwnPrecision`](crate::OwnPrecision) is the only choice, and generic code has no use for this type.
    type Precision: Precision<Scalar = Self>;

    /// A constant: the value nearest to `value`, saturating at the ends of the range.
    ///
    /// Floats keep NaN and infinities. Fixed point reads NaN as zero.
    fn lit(value: f64) -> Self;

    /// The gap between one and the next value: machine epsilon, or one fixed-point step.
    fn eps() -> Self;

    /// The largest finite value.
    fn largest() -> Self;

    /// The value nearest to π.
    fn pi() -> Self;

    /// The square root. Of a negative number it is NaN, or zero in fixed point.
    fn sqrt(&self) -> Self;

    /// The sine of an angle in radians.
    fn sin(&self) -> Self;

    /// The cosine of an angle in radians.
    fn cos(&self) -> Self;

    /// The tangent of an angle in radians. Fixed point saturates near the poles.
    fn tan(&self) -> Self;

    /// The angle in `0..=π` that has this cosine. Outside `-1..=1` it is NaN, or in fixed point
    /// the angle of the nearer end.
    fn acos(&self) -> Self;

    /// The angle in `-π..=π` of the point `(x, self)`, and zero for the origin.
    fn atan2(&self, x: Self) -> Self;

    /// Whether the value is neither NaN nor infinite.
    fn is_finite(&self) -> bool;
}

/// The value as an `f64` holds it, without the derivative that a dual number carries.
pub(crate) fn constant<T: Real>(value: T) -> T {
    value.to_f64().map_or(value, T::lit)
}

/// The larger of two values, or `b` if either is NaN.
#[inline(always)]
pub(crate) fn max<T: Real>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The largest absolute value, or zero of none. NaN is passed over.
#[inline]
pub(crate) fn largest_magnitude<T: Real>(values: &[T]) -> T {
    values.iter().fold(T::zero(), |largest, value| max(value.abs(), largest))
}

/// [`Error::NotFinite`] if an entry is NaN or infinite.
#[inline]
pub(crate) fn check_finite<T: Real>(entries: &[T]) -> Result<(), Error> {
    if entries.iter().all(T::is_finite) { Ok(()) } else { Err(Error::NotFinite) }
}
