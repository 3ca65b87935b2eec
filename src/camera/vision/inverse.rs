//! Undoing a distortion, by a search in one dimension.
//!
//! In the letters of [`model`](super::model), the distorted point is `y = (g + 2·t·x)·x + r²·t`. So
//! the ideal point `x` lies in the direction `u` of `y - r²·t`, and only its radius is unknown:
//!
//! ```text
//! excess(r) = r·g + 2·r²·(t·u) - |y - r²·t| = 0
//! ```
//!
//! The excess starts at `-|y|`, and at a zero its slope has the sign of the Jacobian's determinant.
//! So the answer is its first zero, and if it turns downwards before that there is none. Newton's
//! method finds the zero, kept by bisection inside an interval that holds it.
//!
//! The excess also rises across the ring round a [hairline](super::fold), so its sign at the edges
//! of the rings tells which stretch between them holds the zero. Only that stretch is searched.

use super::fold::Fold;
use super::model::{Gain, Model};
use crate::Vector2;
use crate::math::Elementary;
use crate::scalar::{Precision, Work, max};

/// A pixel in a picture takes about four steps, and one past the fold a step for every two binary
/// digits of the scalar. The rest lets the radius double, to 2^64 and more.
const MOST_STEPS: usize = 128;

/// The excess at one radius.
struct Sample<W> {
    excess: W,
    slope: W,
    denominator: W,
}

impl<W: Work> Model<W> {
    /// The ideal point that distorts to `target`. The caller must still check one that lies beyond
    /// the first stretch against the fold.
    pub(super) fn undistort<P: Precision<Work = W>>(
        &self,
        p: P,
        target: Vector2<W>,
        fold: &Fold<P::Scalar>,
    ) -> Option<Vector2<W>> {
        let (zero, half, size_squared) = (W::zero(), W::lit(0.5), target.dot(target));
        if size_squared < W::least_safe_square() {
            // The centre has no direction. Returning the target keeps a dual number's derivative.
            return Some(target);
        }
        let size = size_squared.sqrt();
        // Newton's method squares a relative error, so after a step of `√eps/4` it is done.
        let is_small =
            |part: W, whole: W| (part / whole) * (part / whole) * W::lit(16.0) <= W::eps();

        let is_passed_at = |r| self.sample(target, p.widen(r)).is_some_and(|at| at.excess >= zero);
        let holds_first_zero = |&&[_, end]: &&[_; 2]| end >= fold.last_safe() || is_passed_at(end);
        let &[start, end] = fold.stretches.iter().find(holds_first_zero)?;
        if start > num_traits::zero() && is_passed_at(start) {
            return None;
        }
        let (mut low, safe, mut holds_zero) =
            (p.widen(start), p.widen(end), end < fold.last_safe());
        let mut high = if holds_zero { Some(safe) } else { fold.folded.map(|r| p.widen(r)) };
        // Undoing the gain at the target's own radius saves about one step.
        let near = size.min(W::one());
        let guess = near / max(self.gain(near * near).value, half).min(W::lit(2.0));
        let (mut radius, mut last_step) = (max(guess, low), W::largest());
        for _ in 0..MOST_STEPS {
            // Within the stretch there is one zero at most, so that is searched first.
            if low < safe {
                radius = radius.min(safe);
            }
            let is_before_pole = |at: &Sample<W>| {
                radius <= safe || at.denominator * self.gain(safe * safe).denominator > zero
            };
            let sample = self.sample(target, radius).filter(is_before_pole);
            let rising = sample.as_ref().filter(|sample| sample.slope > zero);
            let step = rising.map(|sample| -sample.excess / sample.slope);
            match rising.zip(step) {
                Some((at, step)) if is_small(step, radius) && is_small(at.excess, size) => {
                    return Some(self.ideal_at(target, radius + step));
                }
                Some((at, _)) if at.excess < zero => low = radius,
                _ => {
                    (high, holds_zero) = (Some(radius), sample.is_some_and(|at| at.excess >= zero))
                }
            }

            // Climbing to a zero near a fold is slow, but bisection could leap over that zero and the
            // dip behind it, to one that has folded.
            let is_climbing = |step: W| !holds_zero && step > zero;
            let newton = step.filter(|&step| is_climbing(step) || step.abs() <= last_step * half);
            let next = match (newton.map(|step| radius + step), high) {
                (Some(next), _) if low < next && high.is_none_or(|high| next < high) => next,
                // The interval has closed on the top of the excess, which is below zero.
                (_, Some(high)) if !holds_zero && is_small(high - low, high) => return None,
                // It has closed on a zero so near the fold that rounding keeps the steps large.
                (_, Some(high)) if high - low <= W::eps() * high => {
                    return Some(self.ideal_at(target, low));
                }
                (_, high) => (low + high?) * half,
            };
            let next = next.min(radius + radius);
            (radius, last_step) = (next, (next - radius).abs());
        }
        None
    }

    /// The excess and its slope, or `None` beyond the range of the arithmetic.
    #[inline(always)]
    fn sample(&self, target: Vector2<W>, r: W) -> Option<Sample<W>> {
        let (t, square, two) = (self.tangential, r * r, W::lit(2.0));
        let (gain @ Gain { denominator, .. }, rest) = (self.gain(square), target - t * square);
        let length = rest.dot(rest).sqrt();
        let u = rest / length;
        let (along, across) = (two * r * t.dot(u), two * r * (t.x * u.y - t.y * u.x));
        let excess = r * (gain.value + along) - length;
        let slope = gain.value + two * square * gain.slope + W::lit(3.0) * along
            - across * across * r / length;
        (excess + slope).is_finite().then_some(Sample { excess, slope, denominator })
    }

    #[inline]
    fn ideal_at(&self, target: Vector2<W>, radius: W) -> Vector2<W> {
        let rest = target - self.tangential * (radius * radius);
        rest * (radius / rest.dot(rest).sqrt())
    }
}
