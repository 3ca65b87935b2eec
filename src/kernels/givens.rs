//! Rotations in the plane of two axes: Givens', which clears an entry of a vector, and Jacobi's,
//! which clears an entry of a symmetric matrix.
//!
//! To make `[a b; b d]` diagonal, turn by the smaller angle with `tan 2θ = 2b / (d - a)`. With
//! `h = √((d - a)² + 4b²)` and `u = |d - a| + h`, that is `(cos θ, sin θ) = (u, ±2b) / √(2hu)`.

use crate::kernels::sum_of_products;
use crate::scalar::{Abreast, Mask, Real, Work, max};

/// The matrix `[cos -sin; sin cos]`.
#[derive(Clone, Copy)]
pub(crate) struct Rotation<W> {
    pub(crate) cos: W,
    pub(crate) sin: W,
}

impl<W: Work> Rotation<W> {
    /// The rotation that takes `(x, y)` to `(length, 0)`, and that length.
    #[inline(always)]
    pub(crate) fn onto_first_axis(mut x: W, mut y: W) -> (Self, W) {
        let (mut square, mut size) = (sum_of_products(&[x, y], &[x, y], 2), W::one());
        if !Work::is_safe_square(square) {
            if x.abs() + y.abs() <= W::zero() {
                return (Self { cos: W::one(), sin: W::zero() }, W::zero());
            }
            size = max(x.abs(), y.abs());
            (x, y) = (x / size, y / size);
            square = x * x + y * y;
        }
        let length = square.sqrt();
        (Self { cos: x / length, sin: -y / length }, length * size)
    }
}

impl<W: Abreast> Rotation<W> {
    /// The rotation that makes `[a b; b a + gap]` diagonal, and its tangent. `b` is not zero.
    #[inline(always)]
    pub(crate) fn diagonalizing(mut gap: W, b: W) -> (Self, W) {
        let mut twice = b + b;
        let mut square = W::sum_of_products(&[gap, twice], &[gap, twice], 2);
        // Four times the square must fit too.
        let most = W::Lane::largest() * Real::lit(0.125);
        let is_safe = square.is_within(Work::least_safe_square(), most);
        if !is_safe.all() {
            let size = W::select(is_safe, W::one(), gap.abs().larger(twice.abs()));
            (gap, twice) = (gap / size, twice / size);
            square = gap * gap + twice * twice;
        }
        let h = square.sqrt();
        let (u, v) = (gap.abs() + h, W::select(gap.is_below(W::zero()), -twice, twice));
        // Written so, the root and the division can run at the same time.
        let square = (h + h) * u;
        let (root, reciprocal) = (square.sqrt(), W::one() / square);
        (Self { cos: u * reciprocal * root, sin: v * reciprocal * root }, v / u)
    }

    /// [`diagonalizing`](Self::diagonalizing) as a series in `x = b / gap`, up to terms in `x⁴`.
    #[inline(always)]
    pub(crate) fn slight(x: W) -> (Self, W) {
        let square = x * x;
        let cube = x * square;
        (Self { cos: W::one() - W::lit(0.5) * square, sin: x - W::lit(1.5) * cube }, x - cube)
    }

    #[inline(always)]
    pub(crate) fn turn(&self, x: W, y: W) -> (W, W) {
        let Self { cos, sin } = *self;
        (W::sum_of_products(&[cos, sin], &[x, y], 1), W::sum_of_products(&[sin, cos], &[x, y], 2))
    }

    /// Turns lines `p` and `q` into each other.
    #[inline(always)]
    pub(crate) fn turn_lines<const M: usize>(&self, lines: &mut [[W; M]], p: usize, q: usize) {
        // The compiler cannot tell that `p != q`, and vectorises only if the loop reads copies.
        let (mut x, mut y) = (lines[p], lines[q]);
        for i in 0..M {
            (x[i], y[i]) = self.turn(x[i], y[i]);
        }
        (lines[p], lines[q]) = (x, y);
    }
}
