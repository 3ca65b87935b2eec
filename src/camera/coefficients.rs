//! The one projection.
//!
//! Take a point `x` to the right, `y` up and `d` ahead of the eye. Let `w` be `d` in perspective
//! and 1 otherwise. Every projection puts the point, in a picture that runs from -1 to 1, at
//!
//! ```text
//! across = (scale.x·x + skew·y) / w + centre.x
//! up     =  scale.y·y           / w + centre.y
//! depth  = (slope·d + offset)   / w
//! ```
//!
//! `slope` and `offset` follow from the depths wanted at `near` and `far`. A convention changes
//! only those two depths and some signs.

use super::convention::negated_if;
use super::{Axes, Depth, Projection};
use crate::scalar::{Precision, Work};
use crate::{ColumnMajor, Error, Matrix4, Vector2, Vector3};

/// The coefficients above, in a working precision.
#[derive(Clone, Copy)]
pub(super) struct Coefficients<W> {
    scale: Vector2<W>,
    skew: W,
    centre: Vector2<W>,
    pub(super) near: W,
    pub(super) far: Option<W>,
    pub(super) is_perspective: bool,
}

impl<W: Work> Coefficients<W> {
    /// The coefficients of a projection that has passed its check.
    #[inline(always)]
    pub(super) fn new<P: Precision<Work = W>>(p: P, projection: &Projection<P::Scalar>) -> Self {
        let (zero, one, two) = (W::zero(), W::one(), W::lit(2.0));
        let (near, far) =
            (p.widen(projection.near()), projection.finite_far().map(|far| p.widen(far)));
        let is_perspective = !matches!(projection, Projection::Orthographic { .. });
        let (scale, skew, centre) = match *projection {
            Projection::Perspective { fov_y, aspect, .. } => {
                let focal = one / (p.widen(fov_y) / two).tan();
                ([focal / p.widen(aspect), focal], zero, [zero, zero])
            }
            Projection::Frustum { left, right, bottom, top, .. }
            | Projection::Orthographic { left, right, bottom, top, .. } => {
                let w = if is_perspective { near } else { one };
                let low = Vector2::new(left, bottom).widen(p);
                let high = Vector2::new(right, top).widen(p);
                let scale = Vector2::splat(two * w).component_div(high - low);
                let centre = (Vector2::zeros() - low - high).component_div(high - low);
                (scale.to_array(), zero, centre.to_array())
            }
            Projection::Pinhole { fx, fy, cx, cy, skew, width, height, .. } => {
                let [fx, fy, cx, cy, skew, width, height] =
                    [fx, fy, cx, cy, skew, width, height].map(|x| p.widen(x));
                // Rows count downwards, and from the centre of the first pixel.
                let centre = [(two * cx + one - width) / width, (height - two * cy - one) / height];
                ([two * fx / width, two * fy / height], zero - two * skew / width, centre)
            }
        };
        Self { scale: scale.into(), skew, centre: centre.into(), near, far, is_perspective }
    }

    /// The same projection with a picture whose y points down, if `y_down`.
    #[inline(always)]
    pub(super) fn flipped_if(mut self, y_down: bool) -> Self {
        self.scale.y = negated_if(y_down, self.scale.y);
        self.centre.y = negated_if(y_down, self.centre.y);
        self
    }

    /// The same projection with a picture that runs from 0 to 1.
    pub(super) fn in_unit_square(self) -> Self {
        let half = W::lit(0.5);
        let centre = self.centre.map(|centre| (centre + W::one()) * half);
        Self { scale: self.scale * half, skew: self.skew * half, centre, ..self }
    }

    /// The formulas above, times `w`, for a point given in `axes`.
    #[inline(always)]
    pub(super) fn matrix(&self, axes: Axes, depth: Depth) -> Matrix4<W, ColumnMajor> {
        let (zero, one) = (W::zero(), W::one());
        let (scale, centre) = (self.scale, self.centre);
        let [at_near, at_far] = depth.ends().map(W::lit);
        let span = at_far - at_near;
        let [ahead, constant] = match self.far {
            Some(far) if !self.is_perspective => {
                let offset = (at_near * far - at_far * self.near) / (far - self.near);
                [[zero, zero, span / (far - self.near), zero], [centre.x, centre.y, offset, one]]
            }
            _ => {
                let slope = at_far + span * self.overshoot();
                let offset = -span * self.near * (one + self.overshoot());
                [[centre.x, centre.y, slope, one], [zero, zero, offset, zero]]
            }
        };
        let signed = |[a, b, c, d]: [W; 4], axis: usize| {
            let sign = |entry| negated_if(axes.reversals()[axis], entry);
            [sign(a), sign(b), sign(c), sign(d)]
        };
        let (across, up) = ([scale.x, zero, zero, zero], [self.skew, scale.y, zero, zero]);
        Matrix4::from_columns([signed(across, 0), signed(up, 1), signed(ahead, 2), constant])
    }

    /// The first two formulas backwards: the point in `axes` that lies at a distance, behind a
    /// spot of the picture.
    pub(super) fn point(&self, spot: Vector2<W>, distance: W, axes: Axes) -> Vector3<W> {
        let w = if self.is_perspective { distance } else { W::one() };
        let y = (spot.y - self.centre.y) / self.scale.y;
        let x = (spot.x - self.centre.x - self.skew * y) / self.scale.x;
        let point = [x * w, y * w, distance];
        Vector3::from_fn(|i| negated_if(axes.reversals()[i], point[i]))
    }

    /// The third formula backwards, for a depth given as shares of the range from the near plane
    /// and from the far one. They add up to one, but only the smaller has all its digits.
    pub(super) fn distance(&self, from_near: W, from_far: W) -> Result<W, Error> {
        if let Some(far) = self.far.filter(|_| !self.is_perspective) {
            return Ok(self.near * from_far + far * from_near);
        }
        let from_infinity = from_far + self.overshoot();
        if from_infinity < W::zero() {
            return Err(Error::BehindCamera);
        }
        Ok(self.near * ((W::one() + self.overshoot()) / from_infinity))
    }

    /// How far a perspective's depth runs on from the far plane to infinity, as a share of its
    /// range. This is all that tells a finite perspective from an infinite one.
    #[inline(always)]
    fn overshoot(&self) -> W {
        self.far.map_or(W::zero(), |far| self.near / (far - self.near))
    }
}
