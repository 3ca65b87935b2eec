//! Four lanes as an array: for every scalar, on every target.

use super::lanes::lane_operators;
use super::{Lanes, checked};
use crate::scalar::{Real, max};

/// The reference back end, which each SIMD one must match bit for bit. In fixed point an
/// overflow in any lane panics, so a fourth lane that means nothing must hold a harmless value.
#[derive(Clone, Copy)]
pub struct Portable<T>([T; 4]);

impl<T: Real> Portable<T> {
    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> T) -> Self {
        Self([lane(0), lane(1), lane(2), lane(3)])
    }
}

impl<T: Real> Lanes for Portable<T> {
    type Scalar = T;

    #[inline(always)]
    fn new(lanes: [T; 4]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn to_array(self) -> [T; 4] {
        self.0
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::from_fn(|i| checked::abs(self.0[i]))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::from_fn(|i| max(self.0[i], other.0[i]))
    }

    #[inline(always)]
    fn all_at_most(self, other: Self) -> bool {
        let (a, b) = (self.0, other.0);
        (a[0] <= b[0]) & (a[1] <= b[1]) & (a[2] <= b[2]) & (a[3] <= b[3])
    }

    #[inline(always)]
    fn is_finite(self) -> bool {
        let [a, b, c, d] = self.0;
        a.is_finite() & b.is_finite() & c.is_finite() & d.is_finite()
    }

    /// Sums of products by the scalar's own hook, so that fixed point rounds once.
    #[inline(always)]
    fn signed_sum<const N: usize>(a: [Self; N], b: [Self; N], added: usize) -> Self {
        let lane = |terms: &[Self; N], i: usize| core::array::from_fn::<T, N, _>(|k| terms[k].0[i]);
        Self::from_fn(
            #[inline(always)]
            |i| T::__laymat_sum_of_products(&lane(&a, i), &lane(&b, i), added),
        )
    }
}

lane_operators! {
    impl<T> for Portable<T>, |self, other|
    + Self::from_fn(|i| checked::add(self.0[i], other.0[i])),
    - Self::from_fn(|i| checked::sub(self.0[i], other.0[i])),
    * Self::from_fn(|i| checked::scaled(self.0[i], other.0[i])),
    / Self::from_fn(|i| checked::div(self.0[i], other.0[i])),
    negated Self::from_fn(|i| checked::neg(self.0[i])),
}
