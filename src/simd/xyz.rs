//! [`Xyz`]: a 3-vector in four lanes, so that a derivation can be written without shuffles.

use core::ops::{Neg, Sub};

use super::{Lanes, YZX};
use crate::Real;

/// A 3-vector in the first three lanes of `V`. The fourth lane means nothing.
#[derive(Clone, Copy)]
pub(crate) struct Xyz<V>(pub(crate) V);

impl<V: Lanes> Xyz<V> {
    #[inline(always)]
    pub(crate) fn new([x, y, z]: [V::Scalar; 3]) -> Self {
        // Repeating z takes one shuffle fewer than loading a zero.
        Self(V::new([x, y, z, z]))
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        // The difference holds the components in the order z, x, y.
        let (a, b) = (self.0, other.0);
        Self((a * b.shuffle::<YZX>() - a.shuffle::<YZX>() * b).shuffle::<YZX>())
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> V::Scalar {
        let [x, y, z] = (self.0 * self.0).to_xyz();
        x + y + z
    }

    /// The unit vector. The caller makes sure that the squared length is well within the range.
    #[inline(always)]
    pub(crate) fn normalize(self) -> Self {
        Self(self.0 / V::splat(self.length_squared().sqrt()))
    }
}

impl<V: Lanes> Sub for Xyz<V> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<V: Lanes> Neg for Xyz<V> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
