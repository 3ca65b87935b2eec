//! Singular values by one-sided Jacobi rotations.
//!
//! Rotate pairs of columns of `A` until all are orthogonal. Then `A·V = U·Σ`: their lengths are
//! the singular values, their directions are `U`, and `V` is the product of the rotations. `AᵀA` is
//! never formed, so a small value is not drowned in the square of a large one.

use core::array;

use super::jacobi::{MOST_SWEEPS, Tolerance, arranged, places, sweep};
use crate::Error;
use crate::kernels::vectors::{count, dot, identity, map, subtract};
use crate::precision::scaling::{shift_to, shifted, top_exponent};
use crate::precision::{Precision, Work};
use crate::scalar::check_finite;
use crate::vector::length_of;

/// `A·2^shift = U·diag(values)·Vᵀ`, for `K` columns of length `M >= K`.
pub(super) struct Tall<W, const M: usize, const K: usize> {
    pub(super) u: [[W; M]; K],
    /// Descending.
    pub(super) values: [W; K],
    pub(super) v: [[W; K]; K],
    pub(super) shift: i32,
}

impl<W: Work, const M: usize, const K: usize> Tall<W, M, K> {
    pub(super) fn of<P: Precision<Work = W>>(
        p: P,
        columns: &[[P::Scalar; M]; K],
    ) -> Result<Self, Error> {
        let mut tolerance = Tolerance::of(p);
        // What rounding leaves of a dot product of `M` terms.
        tolerance.relative *= count(1 + M.isqrt());
        let mut columns = Columns::new(map(columns, |entry| p.widen(entry)));
        let mut shift = 0;
        if const { !P::IS_LOSSLESS } {
            // A wider working type has room for every square, and its floor assumes no shift.
            check_finite(columns.a.as_flattened())?;
        } else if !columns.are_in_range() {
            let entries = columns.a.as_flattened();
            check_finite(entries)?;
            // As high as the sum of all squares allows, which keeps the most of the small ones.
            let room = (16 * M * K + 1).ilog2() as i32;
            shift = shift_to((top_exponent::<W>() - room) / 2, entries);
            columns = Columns::new(columns.a.map(|column| shifted(&column, shift)));
        }
        for _ in 0..MOST_SWEEPS {
            if sweep!(p, q in K => columns.separate(p, q, &tolerance)) {
                return Ok(columns.finish(tolerance.floor, shift));
            }
        }
        Err(Error::NoConvergence)
    }
}

/// `a = A·v`, with the lengths of its columns and their squares.
struct Columns<W, const M: usize, const K: usize> {
    a: [[W; M]; K],
    v: [[W; K]; K],
    squares: [W; K],
    lengths: [W; K],
}

impl<W: Work, const M: usize, const K: usize> Columns<W, M, K> {
    #[inline]
    fn new(a: [[W; M]; K]) -> Self {
        let mut columns =
            Self { a, v: identity(), squares: [W::zero(); K], lengths: [W::zero(); K] };
        for k in 0..K {
            columns.measure(k);
        }
        columns
    }

    #[inline(always)]
    fn measure(&mut self, k: usize) {
        self.squares[k] = dot(&self.a[k], &self.a[k]);
        self.lengths[k] = self.squares[k].sqrt();
    }

    /// Whether no square can overflow, nor underflow before its column has lost every digit.
    #[inline(always)]
    fn are_in_range(&self) -> bool {
        let range = W::least_safe_square() / W::eps()..=W::largest() / count(4 * K);
        self.squares.iter().all(|square| range.contains(square))
    }

    /// Makes two columns orthogonal, and says whether they were so already.
    #[inline(always)]
    fn separate(&mut self, p: usize, q: usize, tolerance: &Tolerance<W>) -> bool {
        let (first, second) = (self.squares[p], self.squares[q]);
        let overlap = dot(&self.a[p], &self.a[q]);
        let negligible = overlap.abs() <= tolerance.relative * self.lengths[p] * self.lengths[q]
            || first < tolerance.floor
            || second < tolerance.floor;
        if let Some(rotation) = tolerance.rotation(second - first, overlap, negligible) {
            rotation.turn_lines(&mut self.a, p, q);
            rotation.turn_lines(&mut self.v, p, q);
            self.measure(p);
            self.measure(q);
        }
        negligible
    }

    #[inline]
    fn finish(mut self, floor: W, shift: i32) -> Tall<W, M, K> {
        let mut known = 0;
        for k in 0..K {
            if self.squares[k] < floor {
                self.lengths[k] = length_of(&{ self.a[k] });
            } else {
                self.a[k] = self.a[k].map(|entry| entry / self.lengths[k]);
                known += 1;
            }
        }
        let places = places(&self.lengths.map(W::neg));
        let mut u = arranged(&self.a, &places);
        if known < K {
            complete(&mut u, known);
        }
        Tall { u, values: arranged(&self.lengths, &places), v: arranged(&self.v, &places), shift }
    }
}

/// Replaces the columns after the first `known`, which are orthonormal, so that all are. Each
/// stays on the side that it pointed to.
#[cold]
pub(super) fn complete<W: Work, const M: usize>(columns: &mut [[W; M]], known: usize) {
    for k in known..columns.len() {
        let earlier = &columns[..k];
        // The axis that the others cover least keeps at least `1/M` of its square.
        let cover: [W; M] = array::from_fn(|i| earlier.iter().map(|u| u[i] * u[i]).sum());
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
