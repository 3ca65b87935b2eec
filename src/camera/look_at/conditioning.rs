//! Which input the lookAt derivation is accurate on, and how to make other input fit for it.
//!
//! The derivation squares lengths and takes one cross product. So it needs lengths far from the
//! ends of the range, and an `up` well away from the view direction. Any other valid camera has
//! an equivalent one that meets both needs.

use super::LookAt;
use crate::kernels::xyz::Xyz;
use crate::matrix::vector::rescaled;
use crate::scalar::{Lanes, Precision, Work, precision, tolerance};
use crate::{Error, Real, Vector3};

/// Below this sine, the rounding of `up × back` would tilt `right` by more than `8·eps`.
const COMFORTABLE_SINE: f64 = 1.0 / 8.0;

/// Whether the derivation is accurate on this input. With NaN or infinity it is not.
#[inline(always)]
pub(super) fn is_well_conditioned<W: Work>(to_eye: Xyz<W>, up: Xyz<W>) -> bool {
    let right = up.cross(to_eye).length_squared();
    let (back, up, zero) = (to_eye.length_squared(), up.length_squared(), W::zero());
    // The first lane tests the sine: `right²` must reach a share of `back²·up²`. The others test that
    // no square has underflowed. They multiply by zero, so a product that overflowed fails as NaN.
    let products = W::Lanes::new([back, back, back, right]) * W::Lanes::splat(up);
    let shares = W::Lanes::new([W::lit(COMFORTABLE_SINE * COMFORTABLE_SINE), zero, zero, zero]);
    (products * shares + W::Lanes::splat(W::least_safe_square()))
        .all_at_most(W::Lanes::new([right, back, up, up]))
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
    let along = backwards(precision::<T>(), camera).abs();
    let nearer_to_zero = |best, axis| if along[axis] < along[best] { axis } else { best };
    Vector3::unit([2, 0].into_iter().fold(1, nearer_to_zero))
}

/// `eye - target`, or half of it if that overflows.
fn backwards<P: Precision>(p: P, camera: &LookAt<P::Scalar>) -> Vector3<P::Work> {
    let (eye, target) = (camera.eye.widen(p), camera.target.widen(p));
    if (eye - target).is_finite() { eye - target } else { eye * p.lit(0.5) - target * p.lit(0.5) }
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use super::super::camera_axes;
    use super::*;
    use crate::Axes;
    use crate::fixed::samples::{Samples, assert_rounds_to, widened};
    use crate::fixed::{Bounded, Holder, Wide, Word};

    fn lanes<W: Holder>(steps: [i64; 3], width: u32) -> Xyz<W> {
        Xyz::new(steps.map(|steps| widened(steps, width)))
    }

    /// Only the last rounding depends on the fraction, so the finest one stands for all.
    fn agrees_with_the_careful_path<M: Word>(width: u32) {
        let (mut samples, mut accepted) = (Samples::new(), 0);
        let count = samples.count(500);
        for _ in 0..count {
            let input @ [eye, target, up] =
                [(); 3].map(|()| [(); 3].map(|()| samples.steps(width)));
            let to_eye = (lanes::<Bounded<M>>(eye, width) - lanes(target, width)).magnified();
            let rough_up = lanes(up, width).magnified();
            if is_well_conditioned(to_eye, rough_up) {
                accepted += 1;
                let wide = lanes::<Wide>(eye, 0) - lanes(target, 0);
                let truth = camera_axes(wide, lanes(up, 0), Axes::OpenGl);
                for (ours, truth) in camera_axes(to_eye, rough_up, Axes::OpenGl).iter().zip(truth) {
                    for (ours, truth) in ours.0.to_xyz().into_iter().zip(truth.0.to_xyz()) {
                        assert_rounds_to(ours, width - 4, truth, &input);
                    }
                }
            }
        }
        assert!(2 * accepted > count);
    }

    #[test]
    fn the_bounded_type_is_accurate_on_all_that_it_accepts() {
        agrees_with_the_careful_path::<u64>(16);
        agrees_with_the_careful_path::<u64>(32);
        agrees_with_the_careful_path::<u128>(64);
    }
}
