//! The precisions of fixed point. Nothing here computes with floats.
//!
//! A scalar works in a [`Word`] of twice its width: 64 bits for the 16- and 32-bit formats, and
//! 128 for the 64-bit ones. The word holds one of two working types:
//!
//! - [`Soft`], a floating type, which serves every algorithm. With 128 bits it is [`Wide`], the
//!   careful precision of all formats, against which the rest is tested.
//! - [`Bounded`], a fixed-point type, which is several times quicker, for the short formulas in
//!   which every value is known to be near or below one.

mod bounded;
mod exponential;
#[cfg(test)]
mod format_tests;
pub(crate) mod functions;
mod instructions;
mod inverse;
mod kernels;
mod length;
mod minors;
mod numeric_traits;
mod reciprocal;
pub(crate) mod root;
#[cfg(test)]
pub(crate) mod samples;
mod scalar;
mod short_minors;
mod soft;
mod taylor;
#[cfg(test)]
mod tests;
mod trigonometry;
mod unsupported;
mod word;

use core::marker::PhantomData;

pub(crate) use bounded::Bounded;
pub(crate) use kernels::FixedPoint;
pub(crate) use soft::Soft;
pub(crate) use trigonometry::Wave;
pub(crate) use word::Word;

use crate::scalar::checked::fitting;
use crate::scalar::tolerance::{self, Tolerance};
use crate::scalar::{Floating, Portable, Precision, max};
use crate::{Error, Real};

/// The working type with the most digits.
pub(crate) type Wide = Soft<u128>;

/// A fixed-point scalar, as a count of steps.
pub trait Steps: Real {
    /// The word that it works in.
    type Word: Word;
    /// Its bits in all.
    const WIDTH: u32;
    /// Its bits after the point.
    const FRACTION: u32;

    fn to_steps(self) -> i64;

    /// The scalar with the low bits of this count.
    fn wrapping_from_steps(steps: i64) -> Self;

    /// The count as a signed word.
    #[inline(always)]
    fn to_word<M: Word>(self) -> M {
        M::from_signed(self.to_steps())
    }

    /// The exact product, as a count of steps squared.
    #[inline(always)]
    fn times<M: Word>(self, other: Self) -> M {
        self.to_word::<M>().half_product(other.to_word())
    }

    /// `a[0]·b[0] + a[1]·b[1] + …` as a count of steps squared, with the products from index `added`
    /// on subtracted instead. The exact sum is `carries·2^BITS + low`, of the result `(carries, low)`.
    #[inline(always)]
    fn sum_of_products<M: Word, const N: usize>(
        a: &[Self; N],
        b: &[Self; N],
        added: usize,
    ) -> (i32, M) {
        let (mut carries, mut sum) = (0, M::ZERO);
        for k in 0..N {
            let term = a[k].times::<M>(b[k]).negated_if(k >= added);
            let (next, carry) = sum.overflowing_add(term);
            (carries, sum) = (carries + i32::from(carry) - i32::from(term.is_negative()), next);
        }
        (carries, sum)
    }

    /// The scalar that a signed word counts, if it fits.
    #[inline(always)]
    fn from_word<M: Word>(steps: M) -> Option<Self> {
        let scalar = Self::wrapping_from_steps(steps.low_64() as i64);
        (scalar.to_word::<M>() == steps).then_some(scalar)
    }
}

/// A working type of fixed point.
pub trait Holder: Floating {
    type Word: Word;
    /// Whether it holds only values near or below one.
    const IS_BOUNDED: bool;

    /// `steps / 2^fraction`, exactly.
    fn from_steps(steps: Self::Word, fraction: u32) -> Self;

    /// The same for a [sum of products](Steps::sum_of_products).
    fn from_products(sum: (i32, Self::Word), fraction: u32) -> Self;

    /// `constant / 2^fraction`, in a way that the compiler can work out beforehand.
    fn constant(constant: f64, fraction: u32) -> Self;

    /// The nearest count of steps, with ties away from zero, unless it is far beyond any scalar.
    fn nearest_steps(self, fraction: u32) -> Option<Self::Word>;
}

impl<M: Word> Holder for Soft<M> {
    type Word = M;
    const IS_BOUNDED: bool = false;

    #[inline(always)]
    fn from_steps(steps: M, fraction: u32) -> Self {
        Self::from_signed(steps, -(fraction as i32))
    }

    #[inline(always)]
    fn from_products((carries, low): (i32, M), fraction: u32) -> Self {
        Self::from_sum(carries, low, -(fraction as i32))
    }

    #[inline(always)]
    fn constant(constant: f64, fraction: u32) -> Self {
        Self::from_float(constant).scaled(-(fraction as i32))
    }

    #[inline(always)]
    fn nearest_steps(self, fraction: u32) -> Option<M> {
        self.rounded(fraction)
    }
}

impl<M: Word> Holder for Bounded<M> {
    type Word = M;
    const IS_BOUNDED: bool = true;

    #[inline(always)]
    fn from_steps(steps: M, fraction: u32) -> Self {
        let shift = Self::FRACTION - fraction;
        Self::from_shifted(steps, shift, steps.half_shl(shift))
    }

    #[inline(always)]
    fn from_products((_, steps): (i32, M), fraction: u32) -> Self {
        let shift = Self::FRACTION - fraction;
        Self::from_shifted(steps, shift, steps << shift)
    }

    #[inline(always)]
    fn constant(constant: f64, fraction: u32) -> Self {
        Self::from_soft(Soft::constant(constant, fraction))
    }

    #[inline(always)]
    fn nearest_steps(self, fraction: u32) -> Option<M> {
        Some(self.0.rounded_shr(Self::FRACTION - fraction))
    }
}

/// The precision of `T` that works in `W`.
#[derive(Clone, Copy)]
pub struct FixedIn<T, W>(PhantomData<(T, W)>);

/// The precision that `T` names.
pub(crate) type InSoft<T> = FixedIn<T, Soft<<T as Steps>::Word>>;

/// The careful precision of `T`.
pub(crate) type InWide<T> = FixedIn<T, Wide>;

impl<T: Steps, W: Holder> FixedIn<T, W> {
    /// A bounded type holds a length as a share of the scalar's whole span, and so within ±1/2.
    const FRACTION_OF_LENGTHS: u32 = if W::IS_BOUNDED { T::WIDTH } else { T::FRACTION };
}

impl<T: Steps, W: Holder> Precision for FixedIn<T, W> {
    type Scalar = T;
    type Work = W;
    type Lanes = Portable<T>;
    type Careful = InWide<T>;

    const NEW: Self = Self(PhantomData);
    const IS_LOSSLESS: bool = false;

    #[inline(always)]
    fn widen(self, value: T) -> W {
        W::from_steps(value.to_word(), T::FRACTION)
    }

    #[inline]
    fn narrow(self, value: W) -> Result<T, Error> {
        value.nearest_steps(T::FRACTION).and_then(T::from_word).ok_or(Error::Overflow)
    }

    #[inline(always)]
    fn round(self, value: W) -> T {
        fitting(value.nearest_steps(T::FRACTION).and_then(T::from_word))
    }

    #[inline(always)]
    fn dot<const N: usize>(self, a: &[T; N], b: &[T; N]) -> W {
        W::from_products(T::sum_of_products(a, b, N), 2 * T::FRACTION)
    }

    #[inline(always)]
    fn suffices(self, error: W) -> bool {
        let is_careful = const { W::Word::BITS == u128::BITS && !W::IS_BOUNDED };
        is_careful || error <= W::constant(1.0, T::FRACTION + tolerance::GUARD_BITS)
    }

    #[inline(always)]
    fn bounded(self) -> impl Precision<Scalar = T> {
        FixedIn::<T, Bounded<T::Word>>::NEW
    }

    #[inline(always)]
    fn widen_length(self, value: T) -> W {
        W::from_steps(value.to_word(), Self::FRACTION_OF_LENGTHS)
    }

    #[inline(always)]
    fn round_length(self, value: W) -> T {
        fitting(value.nearest_steps(Self::FRACTION_OF_LENGTHS).and_then(T::from_word))
    }

    #[inline(always)]
    fn eps(self) -> W {
        W::constant(1.0, T::FRACTION)
    }

    #[inline(always)]
    fn tolerance(self, tolerance: Tolerance) -> W {
        let rounding = W::constant(tolerance.in_steps, T::FRACTION);
        tolerance.at_least.map_or(rounding, |least| max(W::lit(least), rounding))
    }

    #[inline]
    fn negligible(self) -> (W, W) {
        // A result can span the whole range, and a condition number can multiply its error by that
        // range once more. What is left after both must be a small part of a step.
        let share = max(W::eps(), W::constant(1.0, 2 * (T::WIDTH - 1) + 8));
        (share, (share * self.step()) * (share * self.step()))
    }
}
