//! Which input the lookAt derivation is accurate on, and how to make other input fit for it.
//!
//! The derivation squares lengths and takes one cross product. So it needs lengths far from the
//! ends of the range, and an `up` well away from the view direction. Any other valid camera has
//! an equivalent one that meets both needs.

use num_traits::Signed;

use super::LookAt;
use crate::precision::{Precision, Work, precision, tolerance};
use crate::simd::{Lanes, Xyz};
use crate::vector::rescaled;
use crate::{Error, Real, Vector3};

/// Below this sine, the rounding of `up × back` would tilt `right` by more than `8·eps`.
const COMFORTABLE_SINE: f64 = 1.0 / 8.0;

/// Whether the derivation is accurate on this input. With NaN or infinity it is not.
#[inline(always)]
pub(super) fn is_well_conditioned<W: Work, V: Lanes<Scalar = W>>(
    to_eye: Xyz<V>,
    up: Xyz<V>,
) -> bool {
    let right = up.cross(to_eye).length_squared();
    let (back, up, zero) = (to_eye.length_squared(), up.length_squared(), W::zero());
    // `right²` must reach a share of `back²·up²`, and no square may have underflowed. One that
    // overflowed meets a zero share, and becomes NaN.
    let products = V::new([back, back, back, right]) * V::splat(up);
    let shares = V::new([W::lit(COMFORTABLE_SINE * COMFORTABLE_SINE), zero, zero, zero]);
    (products * shares + V::splat(W::least_safe_square()))
        .all_at_most(V::new([right, back, up, up]))
}

/// A `back` and an `up` for the same camera, with lengths near one and at right angles.
#[cold]
pub(super) fn conditioned<P: Precision>(
    p: P,
    camera: LookAt<P::Scalar>,
) -> Result<[Vector3<P::Work>; 2], Error> {
    [camera.eye, camera.target, camera.up].iter().try_for_each(Vector3::check_finite)?;
    let back = rescaled(backwards(p, &camera)).ok_or(Error::EyeAtTarget)?;
    let up = rescaled(camera.up.widen(p)).ok_or(Error::UpAlongView)?;

    let right = up.cross(back);
    let least_sine = p.tolerance(tolerance::UP_ALONG_VIEW);
    let sine = right.length() / (up.length() * back.length());
    // The second test matters to scalars with so few digits that `least_sine` is no small angle.
    if sine <= least_sine && sine < p.lit(COMFORTABLE_SINE) {
        return Err(Error::UpAlongView);
    }
    Ok([back, rescaled(back.cross(right)).ok_or(Error::UpAlongView)?])
}

/// The world axis at the widest angle to the view direction. Of equals: y, then z.
pub(super) fn furthest_axis<T: Real>(camera: &LookAt<T>) -> Vector3<T> {
    let p = precision::<T>();
    Vector3::unit({
        let along = backwards(p, camera).map(|component| Signed::abs(&component));
        [2, 0].into_iter().fold(1, |best, axis| if along[axis] < along[best] { axis } else { best })
    })
}

/// `eye - target`, or half of it if that overflows.
fn backwards<P: Precision>(p: P, camera: &LookAt<P::Scalar>) -> Vector3<P::Work> {
    let (eye, target) = (camera.eye.widen(p), camera.target.widen(p));
    if (eye - target).is_finite() { eye - target } else { eye * p.lit(0.5) - target * p.lit(0.5) }
}
