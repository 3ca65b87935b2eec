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
//!
//! `g` is computed as `1 + (N - D) / D`. A fitted `N` and `D` are often nearly equal, and both
//! nearly zero somewhere in the picture, where their own quotient would keep few digits.

use super::distortion::Family;
use crate::Vector2;
use crate::scalar::Work;

/// The coefficients of the formula, from that of `r²` upwards. Those that the family lacks are zero.
#[derive(Clone, Copy)]
pub(super) struct Model<W> {
    pub(super) family: Family,
    /// Those of `N - D`.
    pub(super) bend: [W; 4],
    pub(super) denominator: [W; 3],
    pub(super) tangential: Vector2<W>,
}

/// The radial factor `g` at one radius.
pub(super) struct Gain<W> {
    pub(super) value: W,
    /// The derivative by `r²`.
    pub(super) slope: W,
    pub(super) denominator: W,
}

impl<W: Work> Model<W> {
    /// Distorts an ideal point.
    #[inline(always)]
    pub(super) fn distort(&self, x: Vector2<W>) -> Vector2<W> {
        let (square, along) = (x.dot(x), self.tangential.dot(x));
        x * (self.gain(square).value + (along + along)) + self.tangential * square
    }

    /// The derivative of [`distort`](Self::distort), as columns. It is the symmetric matrix
    /// `(g + 2·t·x)·I + 2·(g'·x + t)·xᵀ + 2·x·tᵀ`, with `g'` the derivative of `g` by `r²`.
    #[inline(always)]
    pub(super) fn jacobian(&self, x: Vector2<W>) -> [Vector2<W>; 2] {
        let (gain, t, twice_x) = (self.gain(x.dot(x)), self.tangential, x + x);
        let (along, lean) = (t.dot(x), x * gain.slope + t);
        let diagonal = |i: usize| gain.value + (along + along) + twice_x[i] * (lean[i] + t[i]);
        let mixed = lean.x * twice_x.y + twice_x.x * t.y;
        [Vector2::new(diagonal(0), mixed), Vector2::new(mixed, diagonal(1))]
    }

    #[inline(always)]
    pub(super) fn gain(&self, square: W) -> Gain<W> {
        let (one, [a, b, c, _]) = (W::one(), self.bend);
        let ([bend, slope], denominator) = match self.family {
            Family::Pinhole | Family::Polynomial => (series([a, b, c], square), one),
            Family::Fisheye => (series(self.bend, square), one),
            Family::Rational | Family::Tilted => {
                let [bend, slope] = series([a, b, c], square);
                let [rest, d_slope] = series(self.denominator, square);
                let d = one + rest;
                ([bend / d, (slope - bend / d * d_slope) / d], d)
            }
        };
        Gain { value: one + bend, slope, denominator }
    }
}

/// `k₀·s + k₁·s² + …` and its derivative, by Horner's rule.
#[inline(always)]
fn series<W: Work, const N: usize>(k: [W; N], s: W) -> [W; 2] {
    let terms = |i: usize| [k[i], k[i] * W::lit(i as f64 + 1.0)];
    let step = |[value, slope]: [W; 2], [a, b]: [W; 2]| [value * s + a, slope * s + b];
    let [value, slope] = (0..N - 1).rev().map(terms).fold(terms(N - 1), step);
    [s * value, slope]
}
