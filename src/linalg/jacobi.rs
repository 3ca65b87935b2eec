//! What the two Jacobi iterations share: the order of a sweep, when to stop, and sorting.
//!
//! A sweep rotates every pair of lines once. Sweeps converge quadratically.
//!
//! In a batch, a lane that needs no rotation is turned by the identity. That keeps the bits of every
//! number but -0, which a rotation never makes. So the iterations clear it from their input.

use crate::kernels::givens::Rotation;
use crate::kernels::vectors::{count, min};
use crate::scalar::{Abreast, Mask, Precision, Work, largest_magnitude, max};

/// Quadratic convergence needs few. But a column that should be zero only shrinks by `eps` in
/// each, and takes 20 to cross the range of an `f64`.
const MOST_SWEEPS: usize = 100;

/// How far an iteration goes. Floats always go to their working precision.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// Far enough that the factors can still be divided by each other.
    AtWorkingPrecision,
    /// Only until the factors are right to the nearest step of a fixed-point scalar.
    AtNearestStep,
}

/// When an iteration may stop.
#[derive(Clone, Copy)]
pub(crate) struct Convergence<W> {
    /// An off-diagonal entry this small, relative to the diagonal, counts as zero.
    pub(crate) relative: W,
    /// So does any entry, or square of a length, below this.
    pub(crate) floor: W,
    /// With [`Stop::AtNearestStep`], an angle this small need not be turned.
    pub(crate) unseen_angle: Option<W>,
    /// Angles below this are within rounding of their series.
    small_angle: W,
    /// A user's scalar may carry a derivative, which must be rotated even where its value need not.
    turns_always: bool,
}

impl<W: Work> Convergence<W> {
    #[inline(always)]
    pub(crate) fn of<P: Precision<Work = W>>(p: P, stop: Stop) -> Self {
        let (relative, floor) = p.negligible();
        let unseen_angle = (!P::IS_LOSSLESS && stop == Stop::AtNearestStep).then(|| {
            // The angle moves a vector by itself, and a value by its square times that value. Both
            // must stay below 1/4096 of a step, for values up to the top of the range.
            let step = W::binary_exponent(p.eps());
            let range = W::binary_exponent(p.widen(crate::Real::largest())) + 1 - step;
            W::times_power_of_two(W::one(), (step - 12).min(-7 - range / 2))
        });
        let small_angle = p.lit(0.5) * W::eps().sqrt().sqrt();
        Self { relative, floor, unseen_angle, small_angle, turns_always: P::MAY_CARRY_DERIVATIVES }
    }

    /// Whether the rotation that [`rotation`](Self::rotation) would give is too small to be seen.
    #[inline(always)]
    pub(crate) fn is_unseen<X: Abreast<Lane = W>>(&self, gap: X, b: X) -> X::Mask {
        match self.unseen_angle {
            Some(angle) => b.abs().is_at_most(X::splat(angle) * gap.abs()),
            None => false.into(),
        }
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

    /// Whether the vectors of these sorted values are as accurate as the stop promised. What
    /// rounding and unturned angles leave is magnified by the largest value over the least gap.
    #[inline(always)]
    pub(crate) fn separates(&self, values: &[W], from_zero_too: bool) -> bool {
        self.unseen_angle.is_none_or(|angle| {
            let gaps = values.windows(2).map(|pair| (pair[0] - pair[1]).abs());
            let gaps = gaps.chain(values.last().copied().filter(|_| from_zero_too));
            let left = max(count::<W>(values.len()) * W::eps(), angle * angle);
            gaps.reduce(min).is_none_or(|gap| left * largest_magnitude(values) <= angle * gap)
        })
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
/// where it always held. A 3x3 is written out, so that it stays in registers. Otherwise pairs with the same sum
/// modulo `N` follow each other: they share no line, so the processor can overlap their rotations.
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

/// Sorts each lane as [`places`] would, by exchanging neighbours. `follow` is told of each exchange,
/// so that it can [`exchange`] the vectors too.
#[inline(always)]
pub(crate) fn sort_lanes<X: Abreast, const N: usize>(
    values: &mut [X; N],
    mut follow: impl FnMut(usize, X::Mask),
) {
    for last in (1..N).rev() {
        for k in 0..last {
            let lanes = values[k + 1].is_below(values[k]);
            exchange(values.as_chunks_mut::<1>().0, k, lanes);
            follow(k, lanes);
        }
    }
}

/// Exchanges lines `k` and `k + 1` in some lanes.
#[inline(always)]
pub(crate) fn exchange<X: Abreast, const M: usize>(lines: &mut [[X; M]], k: usize, lanes: X::Mask) {
    for i in 0..M {
        let (a, b) = (lines[k][i], lines[k + 1][i]);
        (lines[k][i], lines[k + 1][i]) = (X::select(lanes, b, a), X::select(lanes, a, b));
    }
}

/// Where each value belongs in ascending order. Equal values keep their order.
#[inline(always)]
pub(crate) fn places<A: PartialOrd, const N: usize>(values: &[A; N]) -> [usize; N] {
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
#[inline(always)]
pub(crate) fn arrange<A: Copy, const N: usize>(items: &mut [A; N], places: &[usize; N]) {
    if const { size_of::<[A; N]>() <= 512 } {
        // A copy needs no branch, which the processor would mispredict.
        let unsorted = *items;
        for i in 0..N {
            items[places[i]] = unsorted[i];
        }
    } else {
        let mut places = *places;
        for i in 0..N {
            while places[i] != i {
                let place = places[i];
                items.swap(i, place);
                places.swap(i, place);
            }
        }
    }
}
