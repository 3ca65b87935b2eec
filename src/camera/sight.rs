//! The input of the lookAt derivation, and how to make awkward input fit for it.
//!
//! The derivation squares lengths and takes one cross product. So it needs lengths far from the
//! ends of the range, and an `up` well away from the view direction. Any other valid camera has
//! an equivalent one that meets both needs.

use super::LookAt;
use crate::scalar::lanes::Lanes;
use crate::scalar::precision::{Precision, is_fixed};
use crate::vector::rescaled;
use crate::{Error, Real, Vector3};

/// Below this sine, the rounding of `up × back` would tilt `right` by more than `8·eps`.
const COMFORTABLE_SINE: f64 = 1.0 / 8.0;
/// Up to this many `eps`, a sine may be nothing but the rounding of parallel vectors.
const PARALLEL_IN_EPS: f64 = 64.0;
/// The same in fixed point, in steps.
const PARALLEL_IN_STEPS: f64 = 4.0;

/// The two directions that orient a camera, of any length, in a working precision.
#[derive(Clone, Copy)]
pub(super) struct Sight<W> {
    pub(super) back: Vector3<W>,
    pub(super) up: Vector3<W>,
}

/// Judges the squared lengths of `up × back`, `back`, `up` and `up`. NaN fails.
#[inline(always)]
pub(super) fn is_well_conditioned<W: Real, V: Lanes<Scalar = W>>(squares: V) -> bool {
    let [right, back, up, _] = squares.to_array();
    let least = W::least_safe_square();
    let comfortable = back * up * W::lit(COMFORTABLE_SINE * COMFORTABLE_SINE);
    V::splat(least).all_at_most(squares)
        & squares.all_at_most(V::splat(W::largest()))
        & (comfortable <= right)
}

impl<W: Real> Sight<W> {
    #[inline(always)]
    pub(super) fn of<P: Precision<Work = W>>(p: P, camera: &LookAt<P::Scalar>) -> Self {
        Self { back: camera.eye.widen(p) - camera.target.widen(p), up: camera.up.widen(p) }
    }

    /// The same orientation, with lengths near one and `up` at right angles to `back`.
    #[cold]
    pub(super) fn conditioned<P: Precision<Work = W>>(
        p: P,
        camera: &LookAt<P::Scalar>,
    ) -> Result<Self, Error> {
        [camera.eye, camera.target, camera.up].iter().try_for_each(Vector3::check_finite)?;
        let Self { mut back, up } = Self::of(p, camera);
        if !back.is_finite() {
            back = camera.eye.widen(p) * W::lit(0.5) - camera.target.widen(p) * W::lit(0.5);
        }
        let back = rescaled(back).ok_or(Error::EyeAtTarget)?;
        let up = rescaled(up).ok_or(Error::UpAlongView)?;

        let right = up.cross(back);
        let parallel = if is_fixed::<P::Scalar>() { PARALLEL_IN_STEPS } else { PARALLEL_IN_EPS };
        let least_sine = W::lit(parallel) * p.widen(Real::eps());
        if right.length() <= least_sine * up.length() * back.length() {
            return Err(Error::UpAlongView);
        }
        Ok(Self { back, up: rescaled(back.cross(right)).ok_or(Error::UpAlongView)? })
    }

    /// The world axis at the widest angle to the view direction. Of equals: y, then z.
    pub(super) fn furthest_axis(&self) -> usize {
        let along = |axis: usize| self.back[axis].abs();
        [2, 0].into_iter().fold(1, |best, axis| if along(axis) < along(best) { axis } else { best })
    }
}
