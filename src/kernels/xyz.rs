//! [`Xyz`]: a 3-vector in four lanes, so that a derivation can be written without shuffles.

use core::ops::{Neg, Sub};

use crate::scalar::lanes::YZX;
use crate::scalar::{Lanes, Work};

/// A 3-vector in the first three lanes. The fourth lane means nothing.
#[derive(Clone, Copy)]
pub(crate) struct Xyz<W: Work>(pub(crate) W::Lanes);

impl<W: Work> Xyz<W> {
    #[inline(always)]
    pub(crate) fn new([x, y, z]: [W; 3]) -> Self {
        // Repeating z takes one shuffle fewer than loading a zero.
        Self(Lanes::new([x, y, z, z]))
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        // The difference holds the components in the order z, x, y.
        let (a, b) = (self.0, other.0);
        Self((a * b.shuffle::<YZX>() - a.shuffle::<YZX>() * b).shuffle::<YZX>())
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> W {
        let [x, y, z] = (self.0 * self.0).to_xyz();
        x + y + z
    }

    /// The unit vector. The caller makes sure that the squared length is well within the range.
    #[inline(always)]
    pub(crate) fn normalize(self) -> Self {
        Self(W::over_root(self.0, self.length_squared()))
    }

    /// A vector in the same direction, at a length that suits the working type.
    #[inline(always)]
    pub(crate) fn magnified(self) -> Self {
        Self(W::magnified(self.0))
    }
}

impl<W: Work> Sub for Xyz<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<W: Work> Neg for Xyz<W> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
