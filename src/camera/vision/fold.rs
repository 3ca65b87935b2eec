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
//!
//! A fitted `N / D` often has a *hairline*: a pole that `N` all but cancels, or a fold a pixel wide,
//! after which `f` goes on as before. That is not the fold. A thin ring round it is left out, and
//! the search goes on from the ring's outer edge.

use num_traits::Zero;

use super::model::Model;
use super::polynomial::Polynomial;
use crate::linalg::Careful;
use crate::scalar::{Precision, Work, max, precision, tolerance};
use crate::{Real, Vector2};

/// If `f' > κ·|t|·r` all the way out, then `g`, which is the mean of `f'`, is above half of that.
/// The determinant is then above `(7κ²/64 - 4)·|t|²·r²` in every direction, so `κ = 16/√7` will do.
/// And where `f' < -κ·|t|·r`, the Jacobian's first entry is negative in every direction.
const KAPPA: f64 = 6.0625;
/// One for each zero that `D` can have, and one to spare. A hairline after these is the fold.
const MOST_RINGS: usize = 4;
/// The margins of a ring grow by this factor, so each ends at most a fifth wider than it must be.
const GROWTH: f64 = 1.1875;

/// The radii at which a distortion holds.
#[derive(Clone, Copy)]
pub(super) struct Fold<T> {
    /// The ranges of radius in which no ray has folded, from the axis outwards, with a ring between
    /// each and the next. The last one is repeated to fill the array.
    pub(super) stretches: [[T; 2]; MOST_RINGS + 1],
    /// Every ray has folded at this radius, if there is one.
    pub(super) folded: Option<T>,
}

impl<T: Real> Fold<T> {
    #[inline]
    pub(super) fn never() -> Self {
        Self { stretches: [[T::zero(), T::largest()]; _], folded: None }
    }

    pub(super) fn of<P: Precision<Scalar = T>>(p: P, model: &Model<P::Work>) -> Self {
        let fold = Radial::new(model).fold(p.widen(T::largest()));
        let margin = |radius| p.rounding_at(radius) * tolerance::FOLD_RADIUS.roundings(p);
        let above = |radius| p.narrow(radius + margin(radius)).ok();
        let stretches = fold.stretches.map(|[start, end]| {
            let start =
                if start.is_zero() { T::zero() } else { above(start).unwrap_or(T::largest()) };
            [start, p.round(max(end - margin(end), p.widen(start)))]
        });
        Self { stretches, folded: fold.folded.and_then(above) }
    }

    /// The radius at which the last stretch ends. The fold is at it or beyond.
    #[inline]
    pub(super) fn last_safe(&self) -> T {
        self.stretches[MOST_RINGS][1]
    }

    /// Whether an ideal point is outside every ring, and its ray reaches it without folding. Where
    /// the arithmetic overflows, the answer is no.
    pub(super) fn admits(&self, model: &Model<Careful<T>>, ideal: Vector2<Careful<T>>) -> bool {
        let p = precision::<T>().careful();
        let (radius, safe) = (ideal.length(), p.widen(self.last_safe()));
        if radius <= safe {
            let holds = |&[start, end]: &[T; 2]| p.widen(start) <= radius && radius <= p.widen(end);
            return self.stretches.iter().any(holds);
        }
        self.folded.is_none_or(|folded| radius < p.widen(folded))
            && Radial::new(model).reaches(ideal, safe)
    }
}

/// The radial part of a model as polynomials in `r`, and its `t`.
struct Radial<W> {
    n: Polynomial<W>,
    d: Polynomial<W>,
    /// `f'·D²`.
    slope: Polynomial<W>,
    tangential: Vector2<W>,
}

impl<W: Work> Radial<W> {
    fn new(model: &Model<W>) -> Self {
        let (one, [a, b, c, fourth], [k4, k5, k6]) = (W::one(), model.bend, model.denominator);
        let d = Polynomial::even(&[one, k4, k5, k6]);
        let n = Polynomial::even(&[W::zero(), a, b, c, fourth]) + d;
        let [plus_r, minus_r] = [one, -one].map(Polynomial::linear);
        let slope = (plus_r * n).derivative() * d + minus_r * n * d.derivative();
        Self { n, d, slope, tangential: model.tangential }
    }

    /// Whether the ray of an ideal point reaches it without folding, from the radius `safe`.
    fn reaches(&self, ideal: Vector2<W>, safe: W) -> bool {
        let (&Self { n, d, slope, tangential: t }, radius) = (self, ideal.length());
        let ray = ideal / radius;
        let (along, across) = (t.dot(ray), t.x * ray.y - t.y * ray.x);
        let term = |factor: f64, component: W| Polynomial::linear(W::lit(factor) * component) * d;
        // This is the determinant times `D³`.
        let determinant = (slope + term(6.0, along) * d) * (n + term(2.0, along))
            + term(2.0, across) * term(-2.0, across) * d;
        [d, determinant].iter().all(|polynomial| {
            polynomial.at(radius) * polynomial.at(safe) > W::zero()
                && polynomial.first_zero(safe, radius, W::eps()) >= radius
        })
    }

    /// The stretches and the fold, as far as they lie below `limit`.
    fn fold(&self, limit: W) -> Fold<W> {
        let (resolution, spread) =
            (W::lit(tolerance::FOLD_RESOLUTION), W::lit(KAPPA) * self.tangential.length());
        let [least, most] = [-spread, spread]
            .map(|spread| self.slope + Polynomial::linear(spread) * self.d * self.d);
        let (mut stretches, mut start, mut rings) = ([[W::zero(); 2]; _], W::zero(), 0);
        loop {
            let pole = self.d.first_zero(start, limit, resolution);
            let safe = least.first_zero(start, pole, resolution);
            stretches[rings..].fill([start, safe]);

            let may_be_hairline = rings < MOST_RINGS && self.d.length > 1 && safe < limit;
            if may_be_hairline && let Some([inner, outer]) = self.ring(spread, start, safe) {
                stretches[rings][1] = inner;
                (start, rings) = (outer, rings + 1);
                continue;
            }
            let last_fold = most.first_zero(safe, pole, resolution);
            let beyond = last_fold * (W::one() + W::lit(4.0) * resolution);
            let has_folded =
                most.at(beyond) <= W::zero() || self.d.at(beyond) * self.d.at(start) <= W::zero();
            return Fold { stretches, folded: has_folded.then_some(beyond) };
        }
    }

    /// The edges of a thin ring round `root` across which the lens looks smooth, if there is one:
    /// `f` rises from edge to edge, and its slope at each is near that of the secant. The ring
    /// begins no further in than `start`, where it joins the one before.
    ///
    /// It judges `f - spread·r²/2`, which takes off the most that the tangential terms can.
    fn ring(&self, spread: W, start: W, root: W) -> Option<[W; 2]> {
        let height = |r: W| r * (self.n.at(r) / self.d.at(r) - spread * r * W::lit(0.5));
        let slope = |r: W| self.slope.at(r) / self.d.at(r) / self.d.at(r) - spread * r;
        let mut margins =
            Vector2::splat(W::lit(tolerance::LEAST_RING_MARGIN) * max(root, W::one()));
        while margins.element_sum() <= W::lit(tolerance::WIDEST_RING) {
            let [inner, outer] = [max(root - margins[0], start), root + margins[1]];
            let secant = (height(outer) - height(inner)) / (outer - inner);
            let factor = W::lit(tolerance::RING_SLOPE_FACTOR);
            let is_smooth = |r: W| secant < slope(r) * factor && slope(r) < secant * factor;
            let is_done = [inner == start || is_smooth(inner), is_smooth(outer)];
            if is_done == [true; 2] {
                return Some([inner, outer]);
            }
            margins =
                Vector2::from_fn(|i| margins[i] * W::lit(if is_done[i] { 1.0 } else { GROWTH }));
        }
        None
    }
}
