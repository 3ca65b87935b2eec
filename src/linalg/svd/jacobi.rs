//! Singular values by one-sided Jacobi rotations.
//!
//! Rotate pairs of columns of `A` until all are orthogonal. Then `A·V = U·Σ`: their lengths are
//! the singular values, their directions are `U`, and `V` is the product of the rotations. `AᵀA` is
//! never formed, so a small value is not drowned in the square of a large one.

use core::hint::black_box;

use crate::Error;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot, interleaved_dot, subtract, vectorized};
use crate::linalg::jacobi::{Convergence, MOST_SWEEPS, Stop, arrange, places, sweep};
use crate::matrix::vector::length_of;
use crate::scalar::scaling::{shift_to, shifted, top_exponent};
use crate::scalar::{Precision, Work, check_finite};

/// A column of up to this length is measured after each rotation. For a longer one it is quicker to
/// work out how its square changes, and to measure it once a sweep.
const SHORT: usize = 4;

/// Decomposes `K` columns of length `M >= K` in place, so that `A·2^shift = U·diag(values)·Vᵀ`,
/// and returns the shift. `a` becomes `U`, the values descend, and `v` becomes `V`. If `V` is zero,
/// only the values are of use.
///
/// It is [`Error::NoConvergence`] also where the values lie too close for [`Stop::AtNearestStep`].
pub(super) fn orthogonalize<P: Precision, const M: usize, const K: usize, const V: usize>(
    p: P,
    stop: Stop,
    a: &mut [[P::Work; M]; K],
    values: &mut [P::Work; K],
    v: &mut [[P::Work; V]; K],
) -> Result<i32, Error> {
    let mut convergence = Convergence::of(p, stop);
    // What rounding leaves of a dot product of `M` terms.
    convergence.relative *= count(1 + M.isqrt());
    v.as_flattened_mut().fill(p.lit(0.0));
    (0..V).for_each(|k| v[k][k] = p.lit(1.0));
    let mut columns = Columns { a, v, squares: [p.lit(0.0); K] };
    (0..K).for_each(|k| columns.measure(k));
    let mut shift = 0;
    if !columns.are_in_range(convergence.floor) {
        shift = rescale(columns.a)?;
        (0..K).for_each(|k| columns.measure(k));
    }
    vectorized::<P::Work, M, _>(
        #[inline(always)]
        || {
            for _ in 0..MOST_SWEEPS {
                let is_done = sweep!(p, q in K => columns.separate::<P>(p, q, &convergence));
                if const { M > SHORT } {
                    (0..K).for_each(|k| columns.measure(k));
                }
                if is_done {
                    return Ok(());
                }
            }
            Err(Error::NoConvergence)
        },
    )?;
    *values = columns.finish(convergence.floor);
    // A tall matrix has further directions, whose value is zero.
    let separated = V == 0 || convergence.separates(values, M > K);
    if separated { Ok(shift) } else { Err(Error::NoConvergence) }
}

/// Scales as high as the sum of all squares allows, which keeps the most of the small ones.
#[cold]
fn rescale<W: Work, const M: usize, const K: usize>(a: &mut [[W; M]; K]) -> Result<i32, Error> {
    check_finite(a.as_flattened())?;
    let room = (16 * M * K + 1).ilog2() as i32;
    let shift = shift_to((top_exponent::<W>() - room) / 2, a.as_flattened());
    a.iter_mut().for_each(|column| *column = shifted(column, shift));
    Ok(shift)
}

/// `a = A·v`, with the squares of its columns.
struct Columns<'a, W, const M: usize, const K: usize, const V: usize> {
    a: &'a mut [[W; M]; K],
    v: &'a mut [[W; V]; K],
    squares: [W; K],
}

impl<W: Work, const M: usize, const K: usize, const V: usize> Columns<'_, W, M, K, V> {
    #[inline(always)]
    fn measure(&mut self, k: usize) {
        self.squares[k] = interleaved_dot(&self.a[k], &self.a[k]);
    }

    /// Notes that a rotation has added `change` to the square of a column.
    #[inline(always)]
    fn update(&mut self, k: usize, change: W) {
        let square = self.squares[k] + change;
        // A square that has lost most of its size has lost digits too.
        if const { M > SHORT } && square > W::lit(0.25) * self.squares[k] {
            self.squares[k] = square;
        } else {
            self.measure(k);
        }
    }

    /// Whether no square can overflow, nor underflow before its column has lost every digit or has
    /// passed the floor below which it counts as zero.
    #[inline(always)]
    fn are_in_range(&self, floor: W) -> bool {
        let (least, most) = (W::least_safe_square() / W::eps(), W::largest() / count(4 * K));
        self.squares.iter().all(|&square| square <= most && (floor >= least || square >= least))
    }

    /// Makes two columns orthogonal, and says whether they were so already.
    #[inline(always)]
    fn separate<P: Precision>(&mut self, p: usize, q: usize, convergence: &Convergence<W>) -> bool {
        let (first, second) = (self.squares[p], self.squares[q]);
        let (mut overlap, mut gap) = (interleaved_dot(&self.a[p], &self.a[q]), second - first);
        let cosine = match convergence.unseen_angle {
            Some(angle) if convergence.is_unseen(gap, overlap) => angle,
            _ => convergence.relative,
        };
        let bound = (cosine * first) * (cosine * second);
        let orthogonal = if Work::is_safe_square(bound) {
            overlap * overlap <= bound
        } else {
            overlap.abs() <= cosine * first.sqrt() * second.sqrt()
        };
        // Between values that are equal but for rounding, the angle's derivative has no bound.
        if const { P::MAY_CARRY_DERIVATIVES } && gap.abs() + overlap.abs() < W::eps().sqrt() * first
        {
            (overlap, gap) = (constant(overlap), constant(gap));
        }
        let negligible = orthogonal || first < convergence.floor || second < convergence.floor;
        if let Some((rotation, tan)) = convergence.rotation(gap, overlap, negligible) {
            // Hide long columns, or the compiler keeps them from the dot product, and runs out of
            // registers.
            let a = &mut *self.a;
            rotation.turn_lines(if M > 8 { black_box(a) } else { a }, p, q);
            rotation.turn_lines(self.v, p, q);
            self.update(p, -tan * overlap);
            self.update(q, tan * overlap);
        }
        negligible
    }

    /// Normalises and sorts the columns, and returns the lengths that they had.
    #[inline(always)]
    fn finish(self, floor: W) -> [W; K] {
        let (mut lengths, mut known) = (self.squares.map(|square| square.sqrt()), 0);
        for k in 0..K {
            if self.squares[k] < floor {
                lengths[k] = length_of(&{ self.a[k] });
            } else if const { V > 0 } {
                self.a[k] = self.a[k].map(W::divider(lengths[k]));
                known += 1;
            }
        }
        let places = places(&lengths.map(W::neg));
        arrange(&mut lengths, &places);
        if const { V > 0 } {
            arrange(self.a, &places);
            arrange(self.v, &places);
            if known < K {
                complete(self.a, known);
            }
        }
        lengths
    }
}

/// The value as an `f64` holds it, without the derivative that a dual number carries.
pub(in crate::linalg) fn constant<W: Work>(value: W) -> W {
    W::lit(value.to_f64().unwrap_or(0.0))
}

/// Replaces the columns after the first `known`, which are orthonormal, so that all are. Each
/// stays on the side that it pointed to.
#[cold]
pub(super) fn complete<W: Work, const M: usize>(columns: &mut [[W; M]], known: usize) {
    for k in known..columns.len() {
        let earlier = &columns[..k];
        // The axis that the others cover least keeps at least `1/M` of its square.
        let cover: [W; M] = from_fn(|i| earlier.iter().map(|u| u[i] * u[i]).sum());
        let axis = (0..M).fold(0, |best, i| if cover[i] < cover[best] { i } else { best });
        let mut column = [W::zero(); M];
        column[axis] = W::one();
        // The second pass removes what rounding left in the first.
        for other in earlier.iter().chain(earlier) {
            let overlap = dot(other, &column);
            subtract(&mut column, overlap, other);
        }
        let length = length_of(&column);
        let divisor = if dot(&column, &columns[k]) < W::zero() { -length } else { length };
        columns[k] = column.map(|entry| entry / divisor);
    }
}
