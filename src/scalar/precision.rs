//! The precision in which an algorithm works.
//!
//! An algorithm with more than one rounding is written once, for a floating [working type](super::Work).
//! A public method takes its scalar's [`precision`], widens its input, runs the algorithm, and narrows the
//! result. Floats work in their own type. Fixed point widens to a floating type made of integers
//! and is rounded once at the end, so nothing overflows or vanishes on the way, and the answer is
//! right whenever it fits.
//!
//! The working type is opaque to its caller. So a scalar that was not widened cannot be passed to
//! an algorithm, whichever scalars the build happens to be tested with.

use super::tolerance::Tolerance;
use super::{Floating, scaling};
use crate::scalar::{Kind, Lanes, is_fixed, max};
use crate::{Error, Real, Scalar};

/// The precision in which the algorithms of `T` work.
#[inline(always)]
pub(crate) fn precision<T: Real>() -> T::Precision {
    Precision::NEW
}

/// Four scalars in their fastest lanes.
#[inline(always)]
pub(crate) fn in_lanes<T: Real>(scalars: [T; 4]) -> <T::Precision as Precision>::Lanes {
    Lanes::new(scalars)
}

/// The type in which the algorithms of `T` compute, and in which a decomposition keeps its factors.
pub(crate) type Working<T> = <<T as Real>::Precision as Precision>::Work;

/// A way from a scalar to the type that its algorithms work in, and back; and how much the scalar
/// rounds. The defaults suit a floating-point scalar.
pub trait Precision: Copy + Send + Sync + 'static {
    /// What the user holds.
    type Scalar: Real;
    /// What the algorithm computes in.
    type Work: Floating;
    /// Four scalars side by side, for sums of products, which need no working type.
    type Lanes: Lanes<Scalar = Self::Scalar>;

    /// The precision with the most digits that this scalar has, which may be this one.
    type Careful: Precision<Scalar = Self::Scalar>;

    /// The one value of the type.
    const NEW: Self;

    /// Whether the working type has only the scalar's digits and range. Working values can then be
    /// stored in the scalar as they are, but squares and products can leave the range.
    const IS_LOSSLESS: bool;

    /// Whether the scalar is a user's own. It may then be a dual number, and an entry that compares
    /// equal to zero may still matter.
    const MAY_CARRY_DERIVATIVES: bool = matches!(Kind::of::<Self::Scalar>(), Kind::Other);

    /// The same value, exactly.
    fn widen(self, value: Self::Scalar) -> Self::Work;

    /// The nearest scalar, or [`Error::Overflow`] if that is out of range or not finite.
    #[inline(always)]
    fn narrow(self, value: Self::Work) -> Result<Self::Scalar, Error> {
        let nearest = self.round(value);
        if nearest.is_finite() { Ok(nearest) } else { Err(Error::Overflow) }
    }

    /// The nearest scalar, for methods that return a bare value: floats keep NaN and infinities,
    /// and fixed point that does not fit panics, in every build.
    fn round(self, value: Self::Work) -> Self::Scalar;

    /// [`widen`](Self::widen) of each value.
    #[inline(always)]
    fn widen_all<const M: usize, const K: usize>(
        self,
        values: &[[Self::Scalar; M]; K],
    ) -> [[Self::Work; M]; K] {
        converted(values, |value| self.widen(value))
    }

    /// [`round`](Self::round) of each value.
    #[inline(always)]
    fn round_all<const M: usize, const K: usize>(
        self,
        values: &[[Self::Work; M]; K],
    ) -> [[Self::Scalar; M]; K] {
        converted(values, |value| self.round(value))
    }

    /// The dot product of scalars, in the working type. Fixed point sums it exactly and widens only
    /// the sum, which is several times quicker than widening each factor.
    #[inline(always)]
    fn dot<const N: usize>(self, a: &[Self::Scalar; N], b: &[Self::Scalar; N]) -> Self::Work {
        let ([a], [b]) = (self.widen_all(&[*a]), self.widen_all(&[*b]));
        Scalar::__laymat_sum_of_products(&a, &b, N)
    }

    /// The [`Careful`](Self::Careful) precision.
    #[inline(always)]
    fn careful(self) -> Self::Careful {
        Precision::NEW
    }

    /// Whether an error of this size in a result may be left. If not, compute the result again in
    /// the [`careful`](Self::careful) precision.
    ///
    /// Fixed point promises the nearest step, which its smaller working type can keep only if the
    /// problem is well conditioned. Floats promise less, and have nothing to redo.
    #[inline(always)]
    fn suffices(self, _error: Self::Work) -> bool {
        true
    }

    /// The quickest precision for a short formula over rotations and unit vectors. Every value in it
    /// must stay within ±8, and every divisor above 1/4. A debug build checks the range.
    ///
    /// The formula may also be linear in some lengths of any size. Those go in by
    /// [`widen_length`](Self::widen_length), and come out by [`round_length`](Self::round_length).
    #[inline(always)]
    fn bounded(self) -> impl Precision<Scalar = Self::Scalar> {
        self
    }

    /// The same value, in a unit in which the working type can hold every scalar. In a bounded
    /// precision that unit is the scalar's whole span, so the result must not be added to, or compared
    /// with, one of [`widen`](Self::widen).
    #[inline(always)]
    fn widen_length(self, value: Self::Scalar) -> Self::Work {
        self.widen(value)
    }

    /// [`round`](Self::round) of a value in the unit of [`widen_length`](Self::widen_length).
    #[inline(always)]
    fn round_length(self, value: Self::Work) -> Self::Scalar {
        self.round(value)
    }

    /// A constant in the working type.
    #[inline(always)]
    fn lit(self, value: f64) -> Self::Work {
        Self::Work::lit(value)
    }

    /// The scalar's `eps`, which is coarser than the working type's own if that has more digits.
    #[inline(always)]
    fn eps(self) -> Self::Work {
        self.widen(Real::eps())
    }

    /// The spacing of a fixed-point scalar. It is zero for a float, whose errors are relative.
    #[inline(always)]
    fn step(self) -> Self::Work {
        if const { is_fixed::<Self::Scalar>() } { self.eps() } else { num_traits::zero() }
    }

    /// The spacing of scalars of this size, within a factor of two.
    #[inline(always)]
    fn rounding_at(self, size: Self::Work) -> Self::Work {
        if const { is_fixed::<Self::Scalar>() } { self.eps() } else { self.eps() * size }
    }

    /// The value of a tolerance for this scalar.
    #[inline(always)]
    fn tolerance(self, tolerance: Tolerance) -> Self::Work {
        let rounding = self.lit(tolerance.in_eps) * self.eps();
        tolerance.at_least.map_or(rounding, |least| max(self.lit(least), rounding))
    }

    /// What an iteration may neglect: a share of a neighbouring value, and any value below a floor.
    #[inline(always)]
    fn negligible(self) -> (Self::Work, Self::Work) {
        (Real::eps(), scaling::least_normal())
    }
}

/// [`Precision::narrow`] of each value. A float needs only to be finite, which `are_finite` can test
/// of all at once, and so more cheaply than by a branch for each.
#[inline(always)]
pub(crate) fn narrow_all<P: Precision, const M: usize, const K: usize>(
    p: P,
    values: &[[P::Work; M]; K],
    are_finite: impl FnOnce() -> bool,
) -> Result<[[P::Scalar; M]; K], Error> {
    if const { P::IS_LOSSLESS } {
        return if are_finite() { Ok(p.round_all(values)) } else { Err(Error::Overflow) };
    }
    let mut result = [[num_traits::zero(); M]; K];
    for (to, &from) in result.as_flattened_mut().iter_mut().zip(values.as_flattened()) {
        *to = p.narrow(from)?;
    }
    Ok(result)
}

/// Applies a function to each entry.
#[inline]
fn converted<A: Copy, B: Real, const M: usize, const K: usize>(
    values: &[[A; M]; K],
    convert: impl Fn(A) -> B,
) -> [[B; M]; K] {
    let mut result = [[B::zero(); M]; K];
    for (to, &from) in result.as_flattened_mut().iter_mut().zip(values.as_flattened()) {
        *to = convert(from);
    }
    result
}
