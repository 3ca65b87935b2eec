//! [`Abreast`], the bound of an algorithm that can run several problems at once, one to a lane.
//!
//! A working type is the case of one lane, where a mask is a `bool` and a selection is a branch.
//! Each operation does to every lane what it does to a working type, so the bits are the same.

use core::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

use num_traits::{One, Signed, Zero};

use super::{Real, Work};

/// The outcome of a test in each lane.
pub(crate) trait Mask:
    Copy + From<bool> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn all(self) -> bool;

    #[inline(always)]
    fn any(self) -> bool {
        !(!self).all()
    }
}

impl Mask for bool {
    #[inline(always)]
    fn all(self) -> bool {
        self
    }
}

/// One number of each of one or more problems.
pub(crate) trait Abreast:
    Copy
    + Zero
    + One
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    /// The number of one problem.
    type Lane: Work;
    type Mask: Mask;

    /// The same value in every lane.
    fn splat(value: Self::Lane) -> Self;

    /// Applies a function to each lane.
    fn each(self, function: impl Fn(Self::Lane) -> Self::Lane) -> Self;

    /// Compares each lane with the other's.
    fn compare(self, other: Self, test: impl Fn(Self::Lane, Self::Lane) -> bool) -> Self::Mask;

    /// `yes` in the lanes of the mask, and `no` in the others.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// `a[0]·b[0] + a[1]·b[1] + …`, with the products from index `added` on subtracted instead.
    fn sum_of_products<const N: usize>(a: &[Self; N], b: &[Self; N], added: usize) -> Self;

    #[inline(always)]
    fn lit(value: f64) -> Self {
        Self::splat(Real::lit(value))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.each(|value| Signed::abs(&value))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.each(|value| Real::sqrt(&value))
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> Self::Mask {
        self.compare(other, |a, b| a < b)
    }

    #[inline(always)]
    fn is_at_most(self, other: Self) -> Self::Mask {
        self.compare(other, |a, b| a <= b)
    }

    /// The lanes in `least..=most`, which NaN is not.
    #[inline(always)]
    fn is_within(self, least: Self::Lane, most: Self::Lane) -> Self::Mask {
        Self::splat(least).is_at_most(self) & self.is_at_most(Self::splat(most))
    }

    /// The lanes that are neither NaN nor infinite.
    #[inline(always)]
    fn finite_lanes(self) -> Self::Mask {
        self.compare(self, |value, _| value.is_finite())
    }

    /// The larger of each pair, or `other` if either is NaN.
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self::select(other.is_below(self), self, other)
    }

    /// The smaller of each pair, or `other` if either is NaN.
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self::select(self.is_below(other), self, other)
    }
}

impl<W: Work> Abreast for W {
    type Lane = W;
    type Mask = bool;

    #[inline(always)]
    fn splat(value: W) -> W {
        value
    }

    #[inline(always)]
    fn each(self, function: impl Fn(W) -> W) -> W {
        function(self)
    }

    #[inline(always)]
    fn compare(self, other: W, test: impl Fn(W, W) -> bool) -> bool {
        test(self, other)
    }

    #[inline(always)]
    fn select(mask: bool, yes: W, no: W) -> W {
        if mask { yes } else { no }
    }

    #[inline(always)]
    fn sum_of_products<const N: usize>(a: &[W; N], b: &[W; N], added: usize) -> W {
        W::__laymat_sum_of_products(a, b, added)
    }
}
