//! What the two Jacobi iterations share: the order of a sweep, when to stop, sorting and scaling.
//!
//! A sweep rotates every pair of lines once. Sweeps converge quadratically.
//!
//! In a batch, a lane that needs no rotation is turned by the identity. That keeps the bits of every
//! number but -0, which a rotation never makes. So the iterations clear it from their input.

use crate::kernels::givens::Rotation;
use crate::kernels::vectors::{count, min};
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Abreast, Mask, Precision, Work, largest_magnitude};
use crate::{Error, Real};

/// Quadratic convergence needs few. But a column that should be zero only shrinks by `eps` in
/// each, and takes 20 to cross the range of an `f64`.
const MOST_SWEEPS: usize = 100;

/// When an iteration may stop.
#[derive(Clone, Copy)]
pub(crate) struct Convergence<W> {
    /// An off-diagonal entry this small, relative to the diagonal, counts as zero.
    pub(crate) relative: W,
    /// So does any entry, or square of a length, below this.
    pub(crate) floor: W,
    /// Angles below this are within rounding of their series.
    small_angle: W,
    /// A user's scalar may carry a derivative, which must be rotated even where its value need not.
    turns_always: bool,
}

impl<W: Work> Convergence<W> {
    #[inline(always)]
    pub(crate) fn of<P: Precision<Work = W>>(p: P) -> Self {
        let (relative, floor) = p.negligible();
        let small_angle = p.lit(0.5) * W::eps().sqrt().sqrt();
        Self { relative, floor, small_angle, turns_always: P::MAY_CARRY_DERIVATIVES }
    }

    /// The rotation for an off-diagonal entry `b`, between diagonal entries that differ by `gap`;
    /// its tangent; and the lanes that it turns, if there are any.
    #[inline(always)]
    pub(crate) fn rotation<X: Abreast<Lane = W>>(
        &self,
        (gap, b): (X, X),
        negligible: X::Mask,
    ) -> Option<(Rotation<X>, X, X::Mask)> {
        if negligible.all() && !self.turns_always {
            return None;
        }
        let is_slight = b.abs().is_below(X::splat(self.small_angle) * gap.abs());
        let turns = !negligible | is_slight & self.turns_always.into();
        let (gap, b) = (X::select(turns, gap, X::one()), X::select(turns, b, X::zero()));
        let is_slight = is_slight | !turns;
        let (mut rotation, mut tan) = if is_slight.all() {
            Rotation::slight(b / gap)
        } else {
            Rotation::diagonalizing(gap, b)
        };
        if is_slight.any() && !is_slight.all() {
            let (slight, slight_tan) = Rotation::slight(b / gap);
            rotation.cos = X::select(is_slight, slight.cos, rotation.cos);
            rotation.sin = X::select(is_slight, slight.sin, rotation.sin);
            tan = X::select(is_slight, slight_tan, tan);
        }
        turns.any().then_some((rotation, tan, turns))
    }
}

/// Gives up on a quick precision if it leaves the vectors of these sorted values short of the nearest
/// step. Rounding turns them by its own size over the least gap.
#[inline(always)]
pub(crate) fn check_gaps<P: Precision>(
    p: P,
    values: &[P::Work],
    from_zero_too: bool,
) -> Result<(), Error> {
    let gaps = values.windows(2).map(|pair| (pair[0] - pair[1]).abs());
    let gap = gaps.chain(values.last().copied().filter(|_| from_zero_too)).reduce(min);
    let rounding = count::<P::Work>(8 * values.len()) * Real::eps() * largest_magnitude(values);
    if gap.is_none_or(|gap| p.suffices(rounding / gap)) {
        Ok(())
    } else {
        Err(Error::NoConvergence)
    }
}

/// Repeats a sweep until it turns no lane, and says which lanes got so far.
#[inline(always)]
pub(crate) fn until_converged<M: Mask>(mut sweep: impl FnMut() -> M) -> M {
    let mut has_converged = M::from(false);
    for _ in 0..MOST_SWEEPS {
        has_converged = sweep();
        if has_converged.all() {
            break;
        }
    }
    has_converged
}

/// Zeroes the problems that will be redone alone, so that they do not hold up the others.
#[inline(always)]
pub(crate) fn clear_other_lanes<X: Abreast>(kept: X::Mask, entries: &mut [X]) {
    if !kept.all() {
        for entry in entries {
            *entry = X::select(kept, *entry, X::zero());
        }
    }
}

/// `sweep!(p, q in N => visit)` evaluates the mask `visit` for each pair `p < q`, and gives the lanes
/// where it always held. A 3x3 is written out, so that it stays in registers. Otherwise pairs with the
/// same sum modulo `N` follow each other: they share no line, so the processor can overlap their rotations.
macro_rules! sweep {
    ($p:ident, $q:ident in $count:ident => $visit:expr) => {
        if const { $count == 3 } {
            sweep!(@ $p, $q, 0, 1, $visit) & sweep!(@ $p, $q, 0, 2, $visit) & sweep!(@ $p, $q, 1, 2, $visit)
        } else {
            let mut always = true.into();
            for round in 0..2 * $count {
                let sum = round / 2 + round % 2 * $count;
                for $p in (sum + 1).saturating_sub($count)..sum.div_ceil(2) {
                    let $q = sum - $p;
                    always = $visit & always;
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
pub(crate) use sweep;

/// Sorts the values of each lane by exchanging neighbours, so equal ones keep their order. Each value
/// takes its line of `left` and of `right` with it.
#[inline(always)]
pub(crate) fn sort<X: Abreast, const N: usize, const A: usize, const B: usize>(
    values: &mut [X; N],
    is_before: impl Fn(X, X) -> X::Mask,
    (left, right): (&mut [[X; A]; N], &mut [[X; B]; N]),
) {
    for last in (1..N).rev() {
        for k in 0..last {
            let lanes = is_before(values[k + 1], values[k]);
            exchange(values.as_chunks_mut::<1>().0, k, lanes);
            exchange(left, k, lanes);
            exchange(right, k, lanes);
        }
    }
}

/// Exchanges lines `k` and `k + 1` in some lanes.
#[inline(always)]
fn exchange<X: Abreast, const M: usize>(lines: &mut [[X; M]], k: usize, lanes: X::Mask) {
    for i in 0..M {
        let (a, b) = (lines[k][i], lines[k + 1][i]);
        (lines[k][i], lines[k + 1][i]) = (X::select(lanes, b, a), X::select(lanes, a, b));
    }
}

/// Scales finite lines until the largest entry has this binary exponent, and returns the shift.
#[cold]
pub(crate) fn rescale<W: Work, const M: usize>(lines: &mut [[W; M]], exponent: i32) -> i32 {
    let shift = shift_to(exponent, lines.as_flattened());
    lines.iter_mut().for_each(|line| *line = shifted(line, shift));
    shift
}
