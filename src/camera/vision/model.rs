//! The one formula of distortion.
//!
//! A point in space first becomes an *ideal* point `x` of the plane, in the same direction from the
//! axis. Its radius `r` is the tangent of the point's angle from the axis, or for a fisheye that
//! angle itself. Distortion then takes it to
//!
//! ```text
//! g·x + r²·t + 2·(t·x)·x          g = N(r²) / D(r²),   t = (p2, p1)
//! ```
//!
//! which is OpenCV's formula written with vectors. A fisheye has `D = 1` and `t = 0`.

use crate::Vector2;
use crate::scalar::Work;

/// The coefficients of the formula. `N` and `D` begin with a 1 that is not stored.
#[derive(Clone, Copy)]
pub(super) struct Model<W> {
    pub(super) numerator: [W; 4],
    pub(super) denominator: Option<[W; 3]>,
    pub(super) tangential: Vector2<W>,
}

/// The radial factor `g` at one radius.
pub(super) struct Gain<W> {
    pub(super) value: W,
    /// The derivative by `r²`.
    pub(super) slope: W,
    /// Whether `D` is positive, as it is from the axis to the first pole.
    pub(super) is_before_pole: bool,
}

impl<W: Work> Model<W> {
    /// Distorts an ideal point, whose squared radius the caller has at hand.
    #[inline(always)]
    pub(super) fn distort(&self, x: Vector2<W>, square: W) -> Vector2<W> {
        let numerator = value_at(&self.numerator, square);
        let gain = self.denominator.map_or(numerator, |d| numerator / value_at(&d, square));
        let along = self.tangential.dot(x);
        x * (gain + (along + along)) + self.tangential * square
    }

    /// The derivative of [`distort`](Self::distort). It is symmetric, and given as columns.
    #[inline(always)]
    pub(super) fn jacobian(&self, x: Vector2<W>, square: W) -> [Vector2<W>; 2] {
        let (gain, t, two) = (self.gain(square), self.tangential, W::lit(2.0));
        let entry =
            |i: usize, j: usize| two * (gain.slope * x[i] * x[j] + (x[i] * t[j] + t[i] * x[j]));
        let (diagonal, mixed) = (gain.value + two * t.dot(x), entry(0, 1));
        [Vector2::new(diagonal + entry(0, 0), mixed), Vector2::new(mixed, diagonal + entry(1, 1))]
    }

    #[inline(always)]
    pub(super) fn gain(&self, square: W) -> Gain<W> {
        let (n, n_slope) = (value_at(&self.numerator, square), slope_at(&self.numerator, square));
        let Some(denominator) = &self.denominator else {
            return Gain { value: n, slope: n_slope, is_before_pole: true };
        };
        let (d, d_slope) = (value_at(denominator, square), slope_at(denominator, square));
        let value = n / d;
        Gain { value, slope: (n_slope - value * d_slope) / d, is_before_pole: d > W::zero() }
    }
}

/// `1 + k₀·s + k₁·s² + …`
#[inline(always)]
fn value_at<W: Work, const N: usize>(k: &[W; N], s: W) -> W {
    W::one() + s * (0..N - 1).rev().fold(k[N - 1], |sum, i| sum * s + k[i])
}

/// `k₀ + 2·k₁·s + 3·k₂·s² + …`
#[inline(always)]
fn slope_at<W: Work, const N: usize>(k: &[W; N], s: W) -> W {
    let term = |i: usize| k[i] * W::lit(i as f64 + 1.0);
    (0..N - 1).rev().fold(term(N - 1), |sum, i| sum * s + term(i))
}
