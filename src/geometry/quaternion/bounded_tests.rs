//! The formulas over rotations that fixed point runs in its bounded type, against the same formulas
//! in the careful precision, at every width and fraction.

use core::fmt::Debug;

use fixed::types::I64F0;

use super::Quaternion;
use super::arc::along_arc;
use super::product::rotated;
use crate::fixed::samples::{AtFraction, Samples, assert_rounds_to, at_every_fraction, widened};
use crate::fixed::{Bounded, Holder, Wide, Word};
use crate::geometry::drift::orthonormalized;
use crate::scalar::Precision;
use crate::{Real, Vector3, Vector4};

/// The coarsest fraction at which `slerp` takes the bounded type.
const COARSEST_BOUNDED: u32 = 6;

fn quaternion<W: Holder>(steps: [i64; 4], fraction: u32) -> Vector4<W> {
    Vector4::from(steps).map(|steps| widened(steps, fraction))
}

fn basis<W: Holder>(steps: [i64; 4], fraction: u32) -> [Vector3<W>; 3] {
    Quaternion { xyzw: steps.map(I64F0::from_bits).into() }.wide_basis(AtFraction::new(fraction))
}

/// Counts beyond an `i64` are passed over, since no scalar holds them.
#[track_caller]
fn assert_all_round_to<W: Holder>(ours: &[W], fraction: u32, truth: &[Wide], input: &dyn Debug) {
    for (&ours, &truth) in ours.iter().zip(truth) {
        if truth.scaled(fraction as i32).magnitude() < widened(i64::MAX, 0) {
            assert_rounds_to(ours, fraction, truth, input);
        }
    }
}

fn rotating_a_vector<M: Word>(samples: &mut Samples, width: u32, fraction: u32) {
    let input @ (q, v) =
        (samples.rotation(fraction).map(I64F0::from_bits).into(), samples.lengths(width));
    let ours = rotated(AtFraction::<Bounded<M>>::new(fraction).of_width(width), q, v);
    let truth = rotated(AtFraction::<Wide>::new(fraction).of_width(width), q, v);
    assert_all_round_to(&ours, width, &truth, &input);
}

/// This is `from_trs`. Its largest scale needs more digits than a bare rotation matrix does.
fn scaling_a_basis<M: Word>(samples: &mut Samples, width: u32, fraction: u32) {
    let input @ (q, scale) = (samples.rotation(fraction), samples.steps(width));
    for (ours, truth) in basis::<Bounded<M>>(q, fraction).into_iter().zip(basis(q, fraction)) {
        let scaled =
            (ours * widened::<Bounded<M>>(scale, width), truth * widened::<Wide>(scale, width));
        assert_all_round_to(scaled.0.as_slice(), width, scaled.1.as_slice(), &input);
    }
}

fn interpolating<M: Word>(samples: &mut Samples, _width: u32, fraction: u32) {
    fn result<W: Holder>((a, b, t): ([i64; 4], [i64; 4], i64), fraction: u32) -> [W; 4] {
        let (a, b, t) = (quaternion(a, fraction), quaternion(b, fraction), widened(t, fraction));
        along_arc(a, b, t).to_array()
    }
    // The second rotation is anything from unrelated to the first to equal to it.
    let (a, nearness) = (samples.rotation(fraction), samples.below(fraction + 2) as i32);
    let offset = quaternion::<Wide>(samples.rotation(fraction), fraction) * Wide::lit(0.9);
    let near = quaternion::<Wide>(a, fraction) + offset * Wide::ONE.scaled(1 - nearness);
    let b = near.normalize().unwrap().to_array().map(|x| x.rounded(fraction).unwrap() as i64);
    let input = (a, b, samples.steps(fraction + 1).abs());
    if fraction >= COARSEST_BOUNDED {
        let (ours, truth) = (result::<Bounded<M>>(input, fraction), result(input, fraction));
        assert_all_round_to(&ours, fraction, &truth, &input);
    }
}

/// This is what a product of two `Rigid`s does when it has drifted.
fn restoring_a_basis<M: Word>(samples: &mut Samples, _width: u32, fraction: u32) {
    let careful = AtFraction::<Wide>::new(fraction);
    let drifted = basis::<Wide>(samples.rotation(fraction), fraction).map(|axis| {
        let offset = Vector3::from_fn(|_| I64F0::from_num(samples.below(7) as i32 - 3));
        axis.map(|x| careful.round(x)) + offset
    });
    if fraction >= COARSEST_BOUNDED {
        let bounded = AtFraction::<Bounded<M>>::new(fraction);
        let ours = orthonormalized(bounded, drifted.map(|axis| axis.widen(bounded)));
        let truth = orthonormalized(careful, drifted.map(|axis| axis.widen(careful)));
        for (ours, truth) in ours.iter().zip(truth) {
            assert_all_round_to(ours.as_slice(), fraction, truth.as_slice(), &drifted);
        }
    }
}

#[test]
fn rotating_a_vector_agrees_with_the_careful_path() {
    at_every_fraction(rotating_a_vector::<u64>, rotating_a_vector::<u128>);
}

#[test]
fn a_scaled_rotation_matrix_agrees_with_the_careful_path() {
    at_every_fraction(scaling_a_basis::<u64>, scaling_a_basis::<u128>);
}

#[test]
fn slerp_agrees_with_the_careful_path() {
    at_every_fraction(interpolating::<u64>, interpolating::<u128>);
}

#[test]
fn removing_drift_agrees_with_the_careful_path() {
    at_every_fraction(restoring_a_basis::<u64>, restoring_a_basis::<u128>);
}
