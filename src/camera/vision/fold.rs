//! Where a distortion folds over.
//!
//! Along a ray from the axis, the fold is the first zero of `D` or of the Jacobian's determinant
//! (the letters are those of [`model`](super::model)). Let `f = r·g`, and let `a` and `b` be the
//! components of `t` along and across the ray. In those two directions the Jacobian is
//!
//! ```text
//! [ f' + 6·a·r      2·b·r   ]
//! [    2·b·r      g + 2·a·r ]
//! ```
//!
//! Two radii are found once for a lens: within one no ray has folded, and beyond the other all
//! have. They are near each other, and only a point between them has its own ray searched.

use num_traits::Zero;

use super::model::Model;
use super::polynomial::Polynomial;
use crate::scalar::{Precision, Work, max, tolerance};
use crate::{Real, Vector2};

/// If `f' > κ·|t|·r` all the way out, then `g`, which is the mean of `f'`, is above half of that.
/// The determinant is then above `(7κ²/64 - 4)·|t|²·r²` in every direction, so `κ = 16/√7` will do.
/// And where `f' < -κ·|t|·r`, the Jacobian's first entry is negative in every direction.
const KAPPA: f64 = 6.0625;
/// The two radii only choose between the quick test and the search, so three digits are enough.
const RESOLUTION: f64 = 1.0 / 1024.0;

/// The radii between which the fold lies.
#[derive(Clone, Copy)]
pub(super) struct Fold<T> {
    /// No ray has folded at this radius.
    pub(super) safe: T,
    /// Every ray has folded at this radius, if there is one.
    pub(super) folded: Option<T>,
}

impl<T: Real> Fold<T> {
    #[inline]
    pub(super) fn never() -> Self {
        Self { safe: T::largest(), folded: None }
    }

    pub(super) fn of<P: Precision<Scalar = T>>(p: P, model: &Model<P::Work>) -> Self {
        let Fold { safe, folded } =
            Radial::new(model).fold(model.tangential, p.widen(T::largest()));
        let margin = |radius| p.rounding_at(radius) * p.lit(p.roundings(tolerance::FOLD_RADIUS));
        Self {
            safe: p.round(max(safe - margin(safe), Zero::zero())),
            folded: folded.and_then(|radius| p.narrow(radius + margin(radius)).ok()),
        }
    }
}

/// Whether the ray from the axis reaches an ideal point without folding, given that it has not
/// folded at the radius `safe`. Where the arithmetic overflows, the answer is no.
pub(super) fn is_reached<W: Work>(model: &Model<W>, ideal: Vector2<W>, safe: W) -> bool {
    let (Radial { n, d, slope }, radius) = (Radial::new(model), ideal.length());
    if radius <= safe {
        return true;
    }
    let (ray, t) = (ideal / radius, model.tangential);
    let (along, across) = (t.dot(ray), t.x * ray.y - t.y * ray.x);
    let term = |factor: f64, component: W| Polynomial::linear(W::lit(factor) * component) * d;
    // This is the determinant times `D³`.
    let determinant = (slope + term(6.0, along) * d) * (n + term(2.0, along))
        + term(2.0, across) * term(-2.0, across) * d;
    [d, determinant].iter().all(|polynomial| {
        polynomial.at(radius) > W::zero()
            && polynomial.positive_until(safe, radius, W::eps()) >= radius
    })
}

/// The radial part of a model, as polynomials in `r`.
struct Radial<W> {
    n: Polynomial<W>,
    d: Polynomial<W>,
    /// `f'·D²`.
    slope: Polynomial<W>,
}

impl<W: Work> Radial<W> {
    fn new(model: &Model<W>) -> Self {
        let n = Polynomial::even(&model.numerator);
        let d = Polynomial::even(model.denominator.as_ref().map_or(&[], |k| k));
        let [plus_r, minus_r] = [W::one(), -W::one()].map(Polynomial::linear);
        Self { n, d, slope: (plus_r * n).derivative() * d + minus_r * n * d.derivative() }
    }

    /// The two radii, as far as they lie below `limit`.
    fn fold(&self, tangential: Vector2<W>, limit: W) -> Fold<W> {
        let (resolution, spread) = (W::lit(RESOLUTION), W::lit(KAPPA) * tangential.length());
        let [least, most] = [-spread, spread]
            .map(|spread| self.slope + Polynomial::linear(spread) * self.d * self.d);
        let pole = self.d.positive_until(W::zero(), limit, resolution);
        let safe = least.positive_until(W::zero(), pole, resolution);
        let last_fold = most.positive_until(safe, pole, resolution);
        let beyond = last_fold * W::lit(1.0 + 4.0 * RESOLUTION);
        let has_folded = most.at(beyond) <= W::zero() || self.d.at(beyond) <= W::zero();
        Fold { safe, folded: has_folded.then_some(beyond) }
    }
}
