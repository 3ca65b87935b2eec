//! Four scalars computed side by side.
//!
//! A derivation written against [`Lanes`] serves SIMD registers and arrays alike. Every
//! operation is one correctly rounded IEEE operation per lane, so all back ends agree bit for bit.

use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::Real;

/// Names four lanes, for [`Lanes::shuffle`] and [`Lanes::mix`].
pub(crate) const fn order(a: i32, b: i32, c: i32, d: i32) -> i32 {
    a | b << 2 | c << 4 | d << 6
}

/// The lanes that an [`order`] names.
pub(crate) const fn lanes_of(order: i32) -> [usize; 4] {
    let order = order as usize;
    [order & 3, order >> 2 & 3, order >> 4 & 3, order >> 6 & 3]
}

/// Lane `i` takes lane `i ^ 1`; likewise the next two.
pub(crate) const XOR_1: i32 = order(1, 0, 3, 2);
pub(crate) const XOR_2: i32 = order(2, 3, 0, 1);
pub(crate) const XOR_3: i32 = order(3, 2, 1, 0);
/// Rotates a 3-vector.
pub(crate) const YZX: i32 = order(1, 2, 0, 3);
pub(crate) const ZXY: i32 = order(2, 0, 1, 3);

/// Spreads the fourth lane over all four.
pub(crate) const WWWW: i32 = order(3, 3, 3, 3);

/// Keeps the compiler from turning the branch that calls it into a selection.
#[cold]
#[inline]
pub(crate) fn keep_as_a_branch() {}

/// Stamps out the operators of a back end, from an expression for each.
macro_rules! lane_operators {
    (
        impl$(<$scalar:ident>)? for $lanes:ty, |$self:ident, $other:ident|
        + $add:expr, - $sub:expr, * $mul:expr, / $div:expr, negated $neg:expr,
    ) => {
        lane_operators!(@one [$($scalar)?] $lanes, Add add($self, $other) $add);
        lane_operators!(@one [$($scalar)?] $lanes, Sub sub($self, $other) $sub);
        lane_operators!(@one [$($scalar)?] $lanes, Mul mul($self, $other) $mul);
        lane_operators!(@one [$($scalar)?] $lanes, Div div($self, $other) $div);
        lane_operators!(@one [$($scalar)?] $lanes, Neg neg($self) $neg);
    };
    (
        @one [$($scalar:ident)?] $lanes:ty,
        $operator:ident $method:ident($self:ident $(, $other:ident)?) $result:expr
    ) => {
        impl$(<$scalar: $crate::Real>)? core::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            fn $method($self $(, $other: Self)?) -> Self {
                $result
            }
        }
    };
}
pub(crate) use lane_operators;

/// Four lanes of one scalar. A 3-vector takes the first three, and the fourth means nothing.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    type Scalar: Real;

    fn new(lanes: [Self::Scalar; 4]) -> Self;

    fn to_array(self) -> [Self::Scalar; 4];

    fn abs(self) -> Self;

    /// The larger of each pair. With NaN it may be either.
    fn max(self, other: Self) -> Self;

    /// Whether every lane is at most the other's, which no NaN is.
    fn all_at_most(self, other: Self) -> bool;

    /// Two lanes of `self`, then two of `other`, by their [`order`].
    #[inline(always)]
    fn mix<const ORDER: i32>(self, other: Self) -> Self {
        let (front, back) = (self.to_array(), other.to_array());
        let [a, b, c, d] = const { lanes_of(ORDER) };
        Self::new([front[a], front[b], back[c], back[d]])
    }

    /// `a[0]·b[0] + a[1]·b[1] + …` in each lane, with the products from index `added` on subtracted
    /// instead. It is rounded as the scalar's own sums of products are.
    #[inline(always)]
    fn signed_sum<const N: usize>(a: [Self; N], b: [Self; N], added: usize) -> Self {
        let first = a[0] * b[0];
        let (mut sum, mut k) =
            (if added > 0 { first } else { Self::splat(num_traits::zero()) - first }, 1);
        while k < N {
            sum = if k < added { sum + a[k] * b[k] } else { sum - a[k] * b[k] };
            k += 1;
        }
        sum
    }

    /// The same, with every product added.
    #[inline(always)]
    fn sum_of_products<const N: usize>(a: [Self; N], b: [Self; N]) -> Self {
        Self::signed_sum(a, b, N)
    }

    #[inline(always)]
    fn splat(value: Self::Scalar) -> Self {
        Self::new([value; 4])
    }

    /// The first four of `values`.
    #[inline(always)]
    fn load(values: &[Self::Scalar]) -> Self {
        Self::new(*values.first_chunk().expect("four values"))
    }

    /// Nine values as four, four, and the last in each lane.
    ///
    /// These are the pieces that [`to_nine`](Self::to_nine) writes. A load across two recent stores
    /// would have to wait for both to reach the cache.
    #[inline(always)]
    fn from_nine(nine: &[[Self::Scalar; 3]; 3]) -> [Self; 3] {
        let flat = nine.as_flattened();
        [Self::load(flat), Self::load(&flat[4..]), Self::splat(flat[8])]
    }

    /// Three 3-vectors that lie end to end. The last two repeat their z in the fourth lane.
    #[inline(always)]
    fn from_triples(triples: &[[Self::Scalar; 3]; 3]) -> [Self; 3] {
        let [first, second, last] = Self::from_nine(triples);
        let middle = first.mix::<{ order(3, 3, 0, 1) }>(second).shuffle::<{ order(0, 2, 3, 3) }>();
        [first, middle, second.mix::<{ order(2, 3, 0, 0) }>(last)]
    }

    /// Nine values that are to lie end to end.
    #[inline(always)]
    fn to_nine(first: Self, second: Self, last: Self::Scalar) -> [[Self::Scalar; 3]; 3] {
        let mut nine = [[last; 3]; 3];
        nine.as_flattened_mut()[..4].copy_from_slice(&first.to_array());
        nine.as_flattened_mut()[4..8].copy_from_slice(&second.to_array());
        nine
    }

    #[inline(always)]
    fn to_xyz(self) -> [Self::Scalar; 3] {
        let [x, y, z, _] = self.to_array();
        [x, y, z]
    }

    #[inline(always)]
    fn shuffle<const ORDER: i32>(self) -> Self {
        self.mix::<ORDER>(self)
    }

    /// Each lane, spread over all four.
    #[inline(always)]
    fn spread(self) -> [Self; 4] {
        [
            self.shuffle::<{ order(0, 0, 0, 0) }>(),
            self.shuffle::<{ order(1, 1, 1, 1) }>(),
            self.shuffle::<{ order(2, 2, 2, 2) }>(),
            self.shuffle::<{ order(3, 3, 3, 3) }>(),
        ]
    }

    #[inline(always)]
    fn transposed([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        const LOW: i32 = order(0, 1, 0, 1);
        const HIGH: i32 = order(2, 3, 2, 3);
        const EVEN: i32 = order(0, 2, 0, 2);
        const ODD: i32 = order(1, 3, 1, 3);
        let (ab_low, ab_high) = (a.mix::<LOW>(b), a.mix::<HIGH>(b));
        let (cd_low, cd_high) = (c.mix::<LOW>(d), c.mix::<HIGH>(d));
        [
            ab_low.mix::<EVEN>(cd_low),
            ab_low.mix::<ODD>(cd_low),
            ab_high.mix::<EVEN>(cd_high),
            ab_high.mix::<ODD>(cd_high),
        ]
    }

    /// Whether no lane is NaN or infinite.
    #[inline(always)]
    fn is_finite(self) -> bool {
        self.abs().all_at_most(Self::splat(Self::Scalar::largest()))
    }
}
