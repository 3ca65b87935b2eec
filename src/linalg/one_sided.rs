//! Singular values by one-sided Jacobi rotations.
//!
//! Rotate pairs of columns of `A` until all are orthogonal. Then `A·V = U·Σ`: their lengths are
//! the singular values, their directions are `U`, and `V` is the product of the rotations. `AᵀA` is
//! never formed, so a small value is not drowned in the square of a large one.

use core::hint::black_box;

use super::jacobi::{Convergence, MOST_SWEEPS, Stop, arrange, places, sweep};
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot, interleaved_dot, subtract, vectorized};
use crate::matrix::vector::length_of;
use crate::scalar::scaling::{shift_to, shifted, top_exponent};
use crate::scalar::{Precision, Work, check_finite};
use crate::{Error, Vector};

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
    let zeros = [p.lit(0.0); K];
    let mut columns = Columns::<P, M, K, V> { a, v, squares: zeros, lengths: zeros };
    (0..K).for_each(|k| columns.measure(k));
    let mut shift = 0;
    if const { !P::IS_LOSSLESS } {
        // A wider working type has room for every square, and its floor assumes no shift.
        check_finite(columns.a.as_flattened())?;
    } else if !columns.are_in_range() {
        shift = rescale(columns.a)?;
        (0..K).for_each(|k| columns.measure(k));
    }
    vectorized::<P::Work, M, _>(
        #[inline(always)]
        || {
            for _ in 0..MOST_SWEEPS {
                let is_done = sweep!(p, q in K => columns.separate(p, q, &convergence));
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
struct Columns<'a, P: Precision, const M: usize, const K: usize, const V: usize> {
    a: &'a mut [[P::Work; M]; K],
    v: &'a mut [[P::Work; V]; K],
    squares: [P::Work; K],
    /// Their roots, kept up only where a product of two squares could leave the range.
    lengths: [P::Work; K],
}

impl<W, P, const M: usize, const K: usize, const V: usize> Columns<'_, P, M, K, V>
where
    W: Work,
    P: Precision<Work = W>,
{
    #[inline(always)]
    fn measure(&mut self, k: usize) {
        self.set_square(k, interleaved_dot(&self.a[k], &self.a[k]));
    }

    /// Notes that a rotation has added `change` to the square of a column.
    #[inline(always)]
    fn update(&mut self, k: usize, change: W) {
        let square = self.squares[k] + change;
        // A square that has lost most of its size has lost digits too.
        if const { M > SHORT } && square > W::lit(0.25) * self.squares[k] {
            self.set_square(k, square);
        } else {
            self.measure(k);
        }
    }

    #[inline(always)]
    fn set_square(&mut self, k: usize, square: W) {
        self.squares[k] = square;
        if const { P::IS_LOSSLESS } {
            self.lengths[k] = self.squares[k].sqrt();
        }
    }

    /// Whether no square can overflow, nor underflow before its column has lost every digit.
    #[inline(always)]
    fn are_in_range(&self) -> bool {
        let range = W::least_safe_square() / W::eps()..=W::largest() / count(4 * K);
        self.squares.iter().all(|square| range.contains(square))
    }

    /// Makes two columns orthogonal, and says whether they were so already.
    #[inline(always)]
    fn separate(&mut self, p: usize, q: usize, convergence: &Convergence<W>) -> bool {
        let (first, second) = (self.squares[p], self.squares[q]);
        let (overlap, gap) = (interleaved_dot(&self.a[p], &self.a[q]), second - first);
        let orthogonal = if const { P::IS_LOSSLESS } {
            overlap.abs() <= convergence.relative * self.lengths[p] * self.lengths[q]
        } else {
            let cosine = match convergence.unseen_angle {
                Some(angle) if convergence.is_unseen(gap, overlap) => angle,
                _ => convergence.relative,
            };
            overlap * overlap <= (cosine * first) * (cosine * second)
        };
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
    fn finish(mut self, floor: W) -> [W; K] {
        let mut known = 0;
        for k in 0..K {
            if self.squares[k] < floor {
                self.lengths[k] = length_of(&{ self.a[k] });
                continue;
            }
            if const { !P::IS_LOSSLESS } {
                self.lengths[k] = self.squares[k].sqrt();
            }
            if const { V > 0 } {
                self.a[k] = (Vector::from(self.a[k]) / self.lengths[k]).to_array();
            }
            known += 1;
        }
        let places = places(&self.lengths.map(W::neg));
        arrange(&mut self.lengths, &places);
        if const { V > 0 } {
            arrange(self.a, &places);
            arrange(self.v, &places);
            if known < K {
                complete(self.a, known);
            }
        }
        self.lengths
    }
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
