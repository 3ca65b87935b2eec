//! The plane rotation that the eigenvalue and singular value iterations share.
//!
//! To make `[a b; b d]` diagonal, turn by the smaller angle with `tan 2θ = 2b / (d - a)`. With
//! `h = √((d - a)² + 4b²)` and `u = |d - a| + h`, that is `(cos θ, sin θ) = (u, ±2b) / √(2hu)`.
//! Sweeping over all pairs converges quadratically.

use crate::precision::{Precision, Work};
use crate::scalar::{Kind, max};

/// Quadratic convergence needs few. But a column that should be zero only shrinks by `eps` in
/// each, and takes 20 to cross the range of an `f64`.
pub(super) const MOST_SWEEPS: usize = 100;

/// When an iteration may stop.
#[derive(Clone, Copy)]
pub(super) struct Tolerance<W> {
    /// An off-diagonal entry this small, relative to the diagonal, counts as zero.
    pub(super) relative: W,
    /// So does any entry, or square of a length, below this.
    pub(super) floor: W,
    /// Angles below this are within rounding of their series.
    small_angle: W,
    /// A user's scalar may carry a derivative, which must turn even where its value need not.
    turns_always: bool,
}

impl<W: Work> Tolerance<W> {
    #[inline(always)]
    pub(super) fn of<P: Precision<Work = W>>(p: P) -> Self {
        let (relative, floor) = p.negligible();
        let turns_always = const { matches!(Kind::of::<P::Scalar>(), Kind::Other) };
        Self { relative, floor, small_angle: p.lit(0.5) * W::eps().sqrt().sqrt(), turns_always }
    }

    /// The rotation for an off-diagonal entry `b`, between diagonal entries that differ by `gap`.
    #[inline(always)]
    pub(super) fn rotation(&self, gap: W, b: W, negligible: bool) -> Option<Rotation<W>> {
        if negligible && !self.turns_always {
            None
        } else if b.abs() < self.small_angle * gap.abs() {
            Some(Rotation::slight(b / gap))
        } else {
            (!negligible).then(|| Rotation::new(gap, b))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rotation<W> {
    cos: W,
    sin: W,
    pub(super) tan: W,
}

impl<W: Work> Rotation<W> {
    #[inline(always)]
    fn new(mut gap: W, b: W) -> Self {
        let mut twice = b + b;
        let mut square = gap * gap + twice * twice;
        if !(square >= W::least_safe_square() && square * W::least_safe_square() <= W::one()) {
            (gap, twice, square) = near_one(gap, twice);
        }
        let h = square.sqrt();
        let (u, v) = (gap.abs() + h, twice * gap.signum());
        // The root and the division do not wait for each other.
        let square = (h + h) * u;
        let (root, reciprocal) = (square.sqrt(), W::one() / square);
        Self { cos: u * reciprocal * root, sin: v * reciprocal * root, tan: v / u }
    }

    /// The same from `x = b / gap`, up to terms in `x⁴`.
    #[inline(always)]
    fn slight(x: W) -> Self {
        let square = x * x;
        Self {
            cos: W::one() - W::lit(0.5) * square,
            sin: x - W::lit(1.5) * x * square,
            tan: x - x * square,
        }
    }

    #[inline(always)]
    pub(super) fn turn(&self, x: W, y: W) -> (W, W) {
        (self.cos * x - self.sin * y, self.sin * x + self.cos * y)
    }

    /// Turns lines `p` and `q` into each other.
    #[inline(always)]
    pub(super) fn turn_lines<const M: usize>(&self, lines: &mut [[W; M]], p: usize, q: usize) {
        for i in 0..M {
            (lines[p][i], lines[q][i]) = self.turn(lines[p][i], lines[q][i]);
        }
    }
}

/// Two numbers scaled alike, and the sum of their squares, which is now safe.
#[inline(always)]
fn near_one<W: Work>(x: W, y: W) -> (W, W, W) {
    let size = max(x.abs(), y.abs());
    let (x, y) = (x / size, y / size);
    (x, y, x * x + y * y)
}

/// `sweep!(p, q in N => visit)` evaluates `visit` for each pair `p < q`, and is true if it always
/// was. A 3x3 is written out, so that it stays in registers.
macro_rules! sweep {
    ($p:ident, $q:ident in $count:ident => $visit:expr) => {
        if const { $count == 3 } {
            sweep!(@ $p, $q, 0, 1, $visit) & sweep!(@ $p, $q, 0, 2, $visit) & sweep!(@ $p, $q, 1, 2, $visit)
        } else {
            let mut always = true;
            for $p in 0..$count {
                for $q in $p + 1..$count {
                    always &= $visit;
                }
            }
            always
        }
    };
    (@ $p:ident, $q:ident, $first:literal, $second:literal, $visit:expr) => {{
        let ($p, $q) = ($first, $second);
        $visit
    }};
}
pub(super) use sweep;

/// Where each value belongs in ascending order. Equal values keep their order.
#[inline(always)]
pub(super) fn places<W: Work, const N: usize>(values: &[W; N]) -> [usize; N] {
    let mut places = [0; N];
    for i in 0..N {
        for j in i + 1..N {
            let swapped = values[j] < values[i];
            places[i] += usize::from(swapped);
            places[j] += usize::from(!swapped);
        }
    }
    places
}

/// Moves each item to its place.
#[inline]
pub(super) fn arranged<A: Copy, const N: usize>(items: &[A; N], places: &[usize; N]) -> [A; N] {
    let mut result = *items;
    for i in 0..N {
        result[places[i]] = items[i];
    }
    result
}
