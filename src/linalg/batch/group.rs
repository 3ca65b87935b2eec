//! Eight floats as one number. They are a plain array, which the compiler keeps in SIMD registers.

use core::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, Neg, Not, Sub, SubAssign};

use num_traits::{One, Zero};

use crate::scalar::{Abreast, Mask, Work};

/// One register of AVX2 in `f32`. In `f64` it is two, whose roots and divisions overlap.
pub(in crate::linalg) const LANES: usize = 8;

/// A value of each problem in a group.
#[derive(Clone, Copy)]
pub(in crate::linalg) struct Group<A>(pub(super) [A; LANES]);

impl<A: Copy> Group<A> {
    #[inline(always)]
    pub(super) fn from_fn(lane: impl Fn(usize) -> A) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3), lane(4), lane(5), lane(6), lane(7)])
    }
}

impl<W: Work> Abreast for Group<W> {
    type Lane = W;
    type Mask = Flags;

    #[inline(always)]
    fn splat(value: W) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn each(self, function: impl Fn(W) -> W) -> Self {
        Self::from_fn(|i| function(self.0[i]))
    }

    #[inline(always)]
    fn compare(self, other: Self, test: impl Fn(W, W) -> bool) -> Flags {
        Group::from_fn(|i| -i32::from(test(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn select(mask: Flags, yes: Self, no: Self) -> Self {
        Self::from_fn(|i| if mask.has(i) { yes.0[i] } else { no.0[i] })
    }

    #[inline(always)]
    fn sum_of_products<const N: usize>(a: &[Self; N], b: &[Self; N], added: usize) -> Self {
        let mut sum = if added > 0 { a[0] * b[0] } else { Self::zero() - a[0] * b[0] };
        for k in 1..N {
            sum = if k < added { sum + a[k] * b[k] } else { sum - a[k] * b[k] };
        }
        sum
    }
}

/// Some of the lanes: all bits are set in those, and none in the others, as SIMD comparisons give
/// them. The compiler would pack eight `bool`s into one integer, and then not vectorise.
pub(in crate::linalg) type Flags = Group<i32>;

impl Flags {
    #[inline(always)]
    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane] < 0
    }
}

impl Mask for Flags {
    #[inline(always)]
    fn all(self) -> bool {
        let [a, b, c, d, e, f, g, h] = self.0;
        (a & b & c & d & e & f & g & h) < 0
    }
}

impl From<bool> for Flags {
    #[inline(always)]
    fn from(value: bool) -> Self {
        Self([-i32::from(value); LANES])
    }
}

impl<W: Work> Zero for Group<W> {
    #[inline(always)]
    fn zero() -> Self {
        Self::splat(W::zero())
    }

    fn is_zero(&self) -> bool {
        self.0.iter().all(W::is_zero)
    }
}

impl<W: Work> One for Group<W> {
    #[inline(always)]
    fn one() -> Self {
        Self::splat(W::one())
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $(($other:ident))? $(=> $assign:ident $in_place:ident)?),*) => {$(
        impl<A: Copy + $operator<Output = A>> $operator for Group<A> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self::from_fn(|i| self.0[i].$method($($other.0[i])?))
            }
        }

        $(impl<A: Copy + $operator<Output = A>> $assign for Group<A> {
            #[inline(always)]
            fn $in_place(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )*};
}

operators!(Add add(other) => AddAssign add_assign, Sub sub(other) => SubAssign sub_assign);
operators!(Mul mul(other), Div div(other), Neg neg);
operators!(BitAnd bitand(other), BitOr bitor(other), Not not);
