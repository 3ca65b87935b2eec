//! The sine and cosine of an `f32` together, without a branch on the quadrant.
//!
//! The angle is a whole number of quarter turns and a rest within ±π/4. Two polynomials in `f64` give
//! the rest's sine and cosine, and the quarter turns are a rotation from a table.

use crate::float::simd::{F32x4, F64x4};
use crate::scalar::Lanes;
use crate::scalar::lanes::XOR_2;

/// Adding this to a smaller number rounds it to a whole one, which is left in the lowest bits.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// π/2 in two parts. The first has 33 bits, so its product with the count of quarter turns is exact.
const QUARTER_TURN: [f64; 2] = [1.5707963267341256, 6.077100506506192e-11];

/// Up to this angle, that count has few enough bits.
const LARGEST_ANGLE: f32 = 65536.0;

/// `(sin(r)/r - 1)/r²` and `(cos(r) - 1)/r²` in powers of `r²`, interpolated at Chebyshev's nodes.
/// They leave an error of 2e-10, which is 0.003 of the last place of an `f32`.
const SINE: [f64; 4] =
    [-0.1666666666385243, 0.008333331873598441, -0.000198400861348632, 2.724984794606924e-06];
const COSINE: [f64; 4] =
    [-0.49999999969087916, 0.04166665063231068, -0.0013887588496309736, 2.4463702819998352e-05];

/// `[cos, cos, sin, -sin]` of each quarter turn. The first sine is -0, which keeps that angle's sign.
const QUARTER_TURNS: [[f32; 4]; 4] =
    [[1.0, 1.0, -0.0, 0.0], [0.0, 0.0, 1.0, -1.0], [-1.0, -1.0, 0.0, 0.0], [0.0, 0.0, -1.0, 1.0]];

/// The body of [`Floating::sine_and_cosine`](crate::scalar::Floating::sine_and_cosine) for `f32`.
#[inline(always)]
pub(super) fn of_f32(angle: f32) -> (f32, f32) {
    if angle.abs() <= LARGEST_ANGLE { of_moderate(angle.into()) } else { of_any(angle) }
}

#[cold]
fn of_any(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

#[inline(always)]
fn of_moderate(angle: f64) -> (f32, f32) {
    let rounded = angle * core::f64::consts::FRAC_2_PI + ROUNDER;
    let turns = rounded - ROUNDER;
    let rest = angle - turns * QUARTER_TURN[0] - turns * QUARTER_TURN[1];

    // The sine is in the first lane, and the cosine in the second.
    let pair = |sine: f64, cosine: f64| F64x4::new([sine, cosine, 0.0, 0.0]);
    let (square, term) = (F64x4::splat(rest * rest), |k: usize| pair(SINE[k], COSINE[k]));
    let fourth = square * square;
    let tail = term(1) + square * term(2) + fourth * term(3);
    let series = (F64x4::splat(1.0) + square * term(0)) + fourth * tail;
    let [sin, cos, ..] = (series * pair(rest, 1.0)).to_array();

    let turn = F32x4::new(QUARTER_TURNS[(rounded.to_bits() % 4) as usize]);
    let products = F32x4::new([sin as f32, cos as f32, cos as f32, sin as f32]) * turn;
    let [sin, cos, ..] = (products + products.shuffle::<XOR_2>()).to_array();
    (sin, cos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_are_within_a_hundredth_of_a_place_of_the_nearest() {
        let any = (0..f32::INFINITY.to_bits()).step_by(20_011).map(f32::from_bits);
        let whole_quarters = (0..42_000).map(|k| (f64::from(k) * QUARTER_TURN[0]) as f32);
        for angle in any.chain(whole_quarters).flat_map(|angle| [angle, -angle]) {
            let (ours, truth) = (of_f32(angle), libm::sincos(angle.into()));
            for (ours, truth) in [(ours.0, truth.0), (ours.1, truth.1)] {
                let place = f64::from(ours.abs().next_up() - ours.abs());
                assert!((f64::from(ours) - truth).abs() <= 0.51 * place, "{angle}: {ours}");
            }
        }
        assert!(of_f32(-0.0).0.is_sign_negative() && of_f32(0.0).0.is_sign_positive());
        assert!(of_f32(f32::INFINITY).0.is_nan() && of_f32(f32::NAN).1.is_nan());
    }
}
