//! The functions of the angle `θ` that weigh the terms of a twist's exponential and Jacobians.
//!
//! ```text
//! cₙ = 1/n! - θ²/(n + 2)! + θ⁴/(n + 4)! - …           so   cₙ = 1/n! - θ²·cₙ₊₂
//! c₁ = sin θ / θ      c₂ = (1 - cos θ) / θ²           and  dcₙ/d(θ²) = (n·cₙ₊₂ - cₙ₊₁) / 2
//! ```
//!
//! For a large angle the recurrence runs upwards from the closed forms. For a small one that would
//! cancel, so it runs downwards from the series of `c₄` and `c₅`. The series needs no square root,
//! so a dual number keeps its derivative at an angle of zero.

use crate::math::Elementary;
use crate::scalar::{Precision, Work, tolerance};
use crate::{Error, Vector3};

/// Below an angle of one, the terms after these are under 2^-128 of the first.
const MOST_TERMS: u8 = 16;

/// `c₂` to `c₅` at one angle.
#[derive(Clone, Copy)]
pub(in crate::geometry) struct Weights<W> {
    pub(in crate::geometry) c2: W,
    pub(in crate::geometry) c3: W,
    pub(in crate::geometry) c4: W,
    pub(in crate::geometry) c5: W,
}

impl<W: Work> Weights<W> {
    /// The weights at the length of a rotation vector.
    #[inline]
    pub(in crate::geometry) fn of(angular: Vector3<W>) -> Self {
        let square = angular.dot(angular);
        // From one on, the upward recurrence divides rounding errors by `θ²`, and they do not grow.
        if square < W::one() { Self::by_series(square) } else { Self::by_sines(square) }
    }

    /// The weight of `[w]²` in the inverse of a rotation's Jacobian: `(1 - θ/2·cot(θ/2)) / θ²`.
    #[inline]
    pub(in crate::geometry) fn of_inverse(&self) -> W {
        (self.c3 * W::lit(0.5) - self.c4) / self.c2
    }

    /// [`Error::Singular`] if the angle is within rounding of one or more whole turns, where a
    /// rotation's Jacobian has no inverse.
    pub(in crate::geometry) fn check_invertible(
        &self,
        p: impl Precision<Work = W>,
    ) -> Result<(), Error> {
        // The Jacobian's singular values are 1 and, twice, the root of `2·c₂`.
        let least = p.tolerance(tolerance::WHOLE_TURN);
        if self.c2 * W::lit(2.0) <= least * least { Err(Error::Singular) } else { Ok(()) }
    }

    #[inline]
    fn by_series(square: W) -> Self {
        let over = |n: u8| W::one() / W::lit(n.into());
        let (mut c4, mut c5) = (over(24), over(120));
        let (mut term, negligible) = (c5, c5 * W::eps());
        for k in 1..MOST_TERMS {
            let last = W::lit((2 * k + 5).into());
            term *= -square / (last * (last - W::one()));
            c4 += term * last;
            c5 += term;
            if term.abs() <= negligible {
                break;
            }
        }
        Self { c2: over(2) - square * c4, c3: over(6) - square * c5, c4, c5 }
    }

    #[inline]
    fn by_sines(square: W) -> Self {
        let (one, half) = (W::one(), W::lit(0.5));
        // The half angle keeps the digits of `1 - cos θ` near a whole turn.
        let half_angle = square.sqrt() * half;
        let (sine, cosine) = half_angle.sin_cos();
        let sinc = sine / half_angle;
        let (c1, c2) = (sinc * cosine, sinc * sinc * half);
        let c3 = (one - c1) / square;
        Self { c2, c3, c4: (half - c2) / square, c5: (one / W::lit(6.0) - c3) / square }
    }
}
