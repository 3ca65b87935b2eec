//! Polynomials in a radius, and how far they keep their sign.

use core::ops::{Add, Mul};

use crate::scalar::Work;

/// The determinant of a rational distortion has the degree 20, the highest that is needed.
const MOST_TERMS: usize = 21;
/// A march takes about three trials for each binary digit of a simple zero, and one for each
/// doubling of the radius. One that runs out of trials reports how far it came.
const MOST_TRIALS: usize = 600;

/// The coefficients from the constant upwards. Those from `length` on are zero.
#[derive(Clone, Copy)]
pub(super) struct Polynomial<W> {
    terms: [W; MOST_TERMS],
    pub(super) length: usize,
}

impl<W: Work> Polynomial<W> {
    /// `factor·r`.
    pub(super) fn linear(factor: W) -> Self {
        Self::from_fn(2, |power| if power == 1 { factor } else { W::zero() })
    }

    /// `k₀ + k₁·r² + k₂·r⁴ + …`
    pub(super) fn even(k: &[W]) -> Self {
        Self::from_fn(2 * k.len(), |power| if power % 2 == 0 { k[power / 2] } else { W::zero() })
    }

    /// Leading zeros are left off, so that a lens pays only for the terms that it has.
    fn from_fn(length: usize, term: impl Fn(usize) -> W) -> Self {
        let terms = core::array::from_fn(|i| if i < length { term(i) } else { W::zero() });
        let length = terms.iter().rposition(|term| !term.is_zero()).map_or(1, |last| last + 1);
        Self { terms, length }
    }

    pub(super) fn derivative(&self) -> Self {
        Self::from_fn(self.length - 1, |i| self.terms[i + 1] * W::lit(i as f64 + 1.0))
    }

    pub(super) fn at(&self, radius: W) -> W {
        self.terms[..self.length].iter().rev().fold(W::zero(), |sum, &term| sum * radius + term)
    }

    /// A radius up to `end` such that the polynomial keeps its sign all the way from `start` to it.
    /// Unless that is `end`, the march stopped where its steps fell below `resolution` times the
    /// radius, which is just short of a zero.
    ///
    /// It samples nothing, so it cannot step over a pair of zeros. A step is taken only if the
    /// Taylor expansion at its start keeps its sign even without the terms that have that sign.
    pub(super) fn first_zero(&self, start: W, end: W, resolution: W) -> W {
        let (mut radius, mut step) = (start, W::one());
        let positive =
            if self.at(start) < W::zero() { *self * Self::even(&[-W::one()]) } else { *self };
        let mut floor = positive.floor_from(radius);
        for _ in 0..MOST_TRIALS {
            let left = end - radius;
            if floor.at(left) > W::zero() {
                return end;
            } else if step < left && floor.at(step) > W::zero() {
                radius += step;
                step += step;
                floor = positive.floor_from(radius);
            } else if step > resolution * radius {
                step *= W::lit(0.5);
            } else {
                break;
            }
        }
        radius
    }

    /// A polynomial in `h` that never rises and is at most `self.at(start + h)`, for `h >= 0`.
    fn floor_from(&self, start: W) -> Self {
        let mut shifted = self.terms;
        for done in 0..self.length {
            for i in (done + 1..self.length).rev() {
                let carried = shifted[i] * start;
                shifted[i - 1] += carried;
            }
        }
        let is_dropped = |i: usize| i > 0 && shifted[i] > W::zero();
        Self::from_fn(self.length, |i| if is_dropped(i) { W::zero() } else { shifted[i] })
    }
}

impl<W: Work> Add for Polynomial<W> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_fn(self.length.max(other.length), |i| self.terms[i] + other.terms[i])
    }
}

impl<W: Work> Mul for Polynomial<W> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let length = self.length + other.length - 1;
        debug_assert!(length <= MOST_TERMS);
        Self::from_fn(length, |power| {
            let own = (power + 1).saturating_sub(other.length)..self.length.min(power + 1);
            own.map(|i| self.terms[i] * other.terms[power - i]).sum()
        })
    }
}
