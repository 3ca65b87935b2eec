//! The 2x2 blocks on the diagonal of a Schur form.
//!
//! With `p = (a - d)/2`, the eigenvalues of `[a b; c d]` are `d + p ± √(p² + b·c)`. A rotation from
//! both sides keeps `a + d`, `b - c` and `p² + b·c`, which gives the new entries with little rounding.

use num_complex::Complex;

use super::Form;
use crate::kernels::givens::Rotation;
use crate::scalar::{Work, max};

/// `[a b; c d]`, with what its eigenvalues are made of.
#[derive(Clone, Copy)]
pub(super) struct Block<W> {
    b: W,
    c: W,
    d: W,
    p: W,
    /// `√|p² + b·c|`.
    root: W,
    is_complex: bool,
}

impl<W: Work> Block<W> {
    /// The block whose first entry is `t[k][k]`.
    #[inline(always)]
    pub(super) fn at<const N: usize>(t: &[[W; N]; N], k: usize) -> Self {
        let (b, c, d) = (t[k][k + 1], t[k + 1][k], t[k + 1][k + 1]);
        let p = W::lit(0.5) * (t[k][k] - d);
        let (mut square, mut unit) = (p * p + b * c, W::one());
        if !Work::is_safe_square(p * p + (b * c).abs()) {
            // `b` and `c` can be far apart, so only their geometric mean is safe to scale.
            let mean = b.abs().sqrt() * c.abs().sqrt();
            unit = max(p.abs(), mean);
            if unit > W::zero() {
                let (p, mean) = (p / unit, mean / unit);
                square = p * p + b.signum() * c.signum() * mean * mean;
            }
        }
        Self { b, c, d, p, root: square.abs().sqrt() * unit, is_complex: square < W::zero() }
    }

    /// How far the real eigenvalue that is farther from `d` lies from it. The sum does not cancel.
    #[inline(always)]
    fn farther_offset(&self) -> W {
        if self.p < W::zero() { self.p - self.root } else { self.p + self.root }
    }

    /// The eigenvalue nearer to `d`, or of a complex pair the one above the real axis.
    #[inline(always)]
    pub(super) fn nearer_value(&self) -> Complex<W> {
        let offset = self.farther_offset();
        if self.is_complex {
            Complex::new(self.d + self.p, self.root)
        } else if offset.abs() > W::zero() {
            // The two offsets multiply to `-b·c`.
            Complex::from(self.d - self.b / offset * self.c)
        } else {
            Complex::from(self.d)
        }
    }

    /// The rotation that makes the block triangular, or if its eigenvalues are complex gives it
    /// equal diagonal entries; and the block after it.
    fn standard_form(&self) -> (Rotation<W>, [[W; 2]; 2]) {
        let (Self { b, c, d, p, root, .. }, value) = (*self, self.nearer_value().re);
        if !self.is_complex {
            // `(offset, c)` is an eigenvector.
            let offset = self.farther_offset();
            let rotation = Rotation::onto_first_axis(offset, c).0;
            return (rotation, [[d + offset, b - c], [W::zero(), value]]);
        }
        // Turning by θ turns `(mean, p)` by 2θ. It is to end on the nearer side of the first axis.
        let (mean, skew) = (W::lit(0.5) * (b + c), W::lit(0.5) * (b - c));
        let side = if mean < W::zero() { -W::one() } else { W::one() };
        let length = Rotation::onto_first_axis(mean, p).1;
        let rotation = Rotation::onto_first_axis(mean.abs() + length, -side * p).0;
        let (b, c) = (side * length + skew, side * length - skew);
        // The smaller of the two has cancelled. Their product is known.
        let (b, c) =
            if b.abs() < c.abs() { (-root * (root / c), c) } else { (b, -root * (root / b)) };
        (rotation, [[value, b], [c, value]])
    }
}

impl<W: Work, const N: usize, const V: usize> Form<W, N, V> {
    /// Brings the block that starts at `k` to its standard form.
    pub(super) fn standardize(&mut self, k: usize) {
        let (rotation, block) = Block::at(&self.t, k).standard_form();
        if const { V > 0 } {
            rotation.turn_lines(&mut self.q, k, k + 1);
            rotation.turn_lines(&mut self.t, k, k + 1);
            for row in &mut self.t[..k] {
                (row[k], row[k + 1]) = rotation.turn(row[k], row[k + 1]);
            }
        }
        self.t[k][k..k + 2].copy_from_slice(&block[0]);
        self.t[k + 1][k..k + 2].copy_from_slice(&block[1]);
    }
}

/// Whether the block of a complex pair starts at row `k` of a Schur form.
#[inline]
pub(super) fn starts_pair<W: Work, const N: usize>(t: &[[W; N]; N], k: usize) -> bool {
    k + 1 < N && t[k + 1][k].abs() > W::zero()
}

/// The eigenvalue of diagonal entry `k` of a Schur form. The first of a pair is the one above the
/// real axis.
pub(super) fn eigenvalue<W: Work, const N: usize>(t: &[[W; N]; N], k: usize) -> Complex<W> {
    let imaginary = if starts_pair(t, k) {
        Block::at(t, k).root
    } else if k > 0 && starts_pair(t, k - 1) {
        -Block::at(t, k - 1).root
    } else {
        W::zero()
    };
    Complex::new(t[k][k], imaginary)
}
