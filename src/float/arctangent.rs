//! The arctangent that rotations need, for `f32` and `f64`.
//!
//! A general `atan2` branches on its quadrant and on several ranges, and for varied rotations the
//! processor guesses those branches wrong. A rotation only asks for an angle up to 90°, which one
//! polynomial covers: `atan(r) = r + r³·P(r²)` for the ratio `r` of the shorter side to the longer.
//! `P` interpolates at Chebyshev's nodes in `0..=1`, and the result has a relative error below `2·eps`.

use core::hint::select_unpredictable;

use crate::scalar::Work;

/// The coefficients of `P` for `f32`, two by two from the constant one.
pub(super) const SINGLE: [[f32; 2]; 5] = [
    [-0.333_333_34, 0.199_999_5],
    [-0.142_840_04, 0.110_882_62],
    [-0.089_318_27, 0.070_319_146],
    [-0.048_960_514, 0.026_305_001],
    [-0.009_144_63, 0.001_488_692],
];

/// The same for `f64`.
pub(super) const DOUBLE: [[f64; 2]; 10] = [
    [-0.3333333333333333, 0.1999999999999753],
    [-0.14285714285384132, 0.11111111093490827],
    [-0.09090908590891934, 0.07692298971033217],
    [-0.06666564699289104, 0.05881506877793656],
    [-0.052579733342841106, 0.04737749579527779],
    [-0.04260356632601652, 0.03749486812535247],
    [-0.031277189066996385, 0.023696731580048622],
    [-0.015535152475414177, 0.008368931178450162],
    [-0.0034958859739163094, 0.0010496035084968515],
    [-0.00019996189377901382, 1.806195461861215e-05],
];

/// The body of [`Work::acute_angle`].
#[inline(always)]
pub(super) fn acute_angle<W: Work, const N: usize>(
    opposite: W,
    adjacent: W,
    coefficients: &[[W; 2]; N],
) -> W {
    let is_steep = opposite > adjacent;
    let ratio = select_unpredictable(is_steep, adjacent, opposite)
        / select_unpredictable(is_steep, opposite, adjacent);
    let square = ratio * ratio;
    // The even and the odd terms are summed apart, which halves the chain of dependent steps.
    let (fourth, [mut even, mut odd], mut k) = (square * square, coefficients[N - 1], N - 1);
    while k > 0 {
        k -= 1;
        even = even * fourth + coefficients[k][0];
        odd = odd * fourth + coefficients[k][1];
    }
    let shallow = ratio + (ratio * square) * (even + odd * square);
    (select_unpredictable(is_steep, W::pi() * W::lit(0.5), W::zero()) - shallow).abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_within_two_eps<W: Work>() {
        let tiny = (1..30).map(|power| libm::scalbn(1.0, -power));
        let even = (0..=20_000).map(|step| f64::from(step) * core::f64::consts::PI / 40_000.0);
        for angle in even.chain(tiny) {
            let [sine, cosine] = [libm::sin(angle), libm::cos(angle).abs()].map(W::lit);
            let [ours, y, x, eps] =
                [W::acute_angle(sine, cosine), sine, cosine, W::eps()].map(|x| x.to_f64().unwrap());
            let truth = libm::atan2(y, x);
            assert!((ours - truth).abs() <= 2.0 * eps * truth, "{ours} for {truth}");
        }
        let nan = W::lit(f64::NAN);
        assert!(!W::acute_angle(nan, W::one()).is_finite());
        assert!(!W::acute_angle(W::one(), nan).is_finite());
    }

    #[test]
    fn an_acute_angle_is_within_two_eps() {
        is_within_two_eps::<f32>();
        is_within_two_eps::<f64>();
    }
}
