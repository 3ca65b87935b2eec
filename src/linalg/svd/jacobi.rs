//! Singular values by one-sided Jacobi rotations.
//!
//! Rotate pairs of columns of `A` until all are orthogonal. Then `A·V = U·Σ`: their lengths are
//! the singular values, their directions are `U`, and `V` is the product of the rotations. `AᵀA` is
//! never formed, so a small value is not drowned in the square of a large one.

use core::hint::black_box;

use num_traits::Zero;

use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot, interleaved_dot, subtract, vectorized};
use crate::linalg::batch::{Flags, Group};
use crate::linalg::jacobi::{
    Convergence, clear_other_lanes, rescale, sort, sweep, until_converged,
};
use crate::matrix::vector::length_of;
use crate::scalar::scaling::top_exponent;
use crate::scalar::{Abreast, Mask, Precision, Work, check_finite, constant};
use crate::{Error, Real};

/// A column of up to this length is measured after each rotation. For a longer one it is quicker to
/// work out how its square changes, and to measure it once a sweep.
const SHORT: usize = 4;

/// Decomposes `K` columns of length `M >= K` in place, so that `A·2^shift = U·diag(values)·Vᵀ`,
/// and returns the shift. `a` becomes `U`, the values descend, and `v` becomes `V`. If `V` is zero,
/// only the values are of use.
pub(super) fn orthogonalize<P: Precision, const M: usize, const K: usize, const V: usize>(
    p: P,
    a: &mut [[P::Work; M]; K],
    values: &mut [P::Work; K],
    v: &mut [[P::Work; V]; K],
) -> Result<i32, Error> {
    let mut columns = Columns::new(Convergence::of(p), a, v);
    let mut shift = 0;
    if !columns.are_in_range() {
        // As high as the sum of all squares allows, which keeps the most of the small ones.
        check_finite(columns.a.as_flattened())?;
        let room = (16 * M * K + 1).ilog2() as i32;
        shift = rescale(columns.a, (top_exponent::<P::Work>() - room) / 2);
        columns.measure_all();
    }
    let has_converged = vectorized::<P::Work, M, _>(
        #[inline(always)]
        || columns.iterate::<P>(),
    );
    let mut known = 0;
    for k in 0..K {
        let is_nothing = columns.is_nothing(k);
        known += usize::from(!is_nothing);
        values[k] = if is_nothing { length_of(&{ columns.a[k] }) } else { columns.normalize(k) };
    }
    sort(values, |a, b| a > b, (a, v));
    if V > 0 && known < K {
        complete(a, known);
    }
    if has_converged { Ok(shift) } else { Err(Error::NoConvergence) }
}

/// [`orthogonalize`] for a batch. It says which lanes it has served: those that
/// need no scaling, and have no value of zero.
#[inline(always)]
pub(super) fn orthogonalize_abreast<P: Precision, const M: usize, const K: usize>(
    p: P,
    a: &mut [[Group<P::Work>; M]; K],
    values: &mut [Group<P::Work>; K],
    v: &mut [[Group<P::Work>; K]; K],
) -> Flags {
    let mut columns = Columns::new(Convergence::of(p), a, v);
    let mut is_served = columns.are_in_range();
    clear_other_lanes(is_served, columns.a.as_flattened_mut());
    clear_other_lanes(is_served, &mut columns.squares);
    is_served = is_served & columns.iterate::<P>();
    for k in 0..K {
        is_served = is_served & !columns.is_nothing(k);
        values[k] = columns.normalize(k);
    }
    sort(values, |a, b| b.is_below(a), (a, v));
    is_served
}

/// `a = A·v`, with the squares of its columns.
struct Columns<'a, X: Abreast, const M: usize, const K: usize, const V: usize> {
    a: &'a mut [[X; M]; K],
    v: &'a mut [[X; V]; K],
    squares: [X; K],
    convergence: Convergence<X::Lane>,
}

impl<'a, X: Abreast, const M: usize, const K: usize, const V: usize> Columns<'a, X, M, K, V> {
    /// Starts from `v = I`, and an `a` in which no entry is -0.
    #[inline(always)]
    fn new(
        mut convergence: Convergence<X::Lane>,
        a: &'a mut [[X; M]; K],
        v: &'a mut [[X; V]; K],
    ) -> Self {
        // What rounding leaves of a dot product of `M` terms.
        convergence.relative *= count(1 + const { M.isqrt() });
        a.as_flattened_mut().iter_mut().for_each(|entry| *entry += X::zero());
        v.as_flattened_mut().fill(X::zero());
        (0..V).for_each(|k| v[k][k] = X::one());
        let mut columns = Self { a, v, squares: [X::zero(); K], convergence };
        columns.measure_all();
        columns
    }

    #[inline(always)]
    fn measure(&mut self, k: usize) {
        self.squares[k] = interleaved_dot(&self.a[k], &self.a[k]);
    }

    #[inline(always)]
    fn measure_all(&mut self) {
        for k in 0..K {
            self.measure(k);
        }
    }

    /// Notes that a rotation has added `change` to the square of a column.
    #[inline(always)]
    fn update(&mut self, k: usize, change: X) {
        let square = self.squares[k] + change;
        // A square that has lost most of its size has lost digits too.
        if const { M > SHORT } && (X::lit(0.25) * self.squares[k]).is_below(square).all() {
            self.squares[k] = square;
        } else {
            self.measure(k);
        }
    }

    /// Whether a column is so short that it counts as zero.
    #[inline(always)]
    fn is_nothing(&self, k: usize) -> X::Mask {
        self.squares[k].is_below(X::splat(self.convergence.floor))
    }

    /// Whether no square can overflow, nor underflow before its column has lost every digit or has
    /// passed the floor below which it counts as zero.
    #[inline(always)]
    fn are_in_range(&self) -> X::Mask {
        let least = X::Lane::least_safe_square() / X::Lane::eps();
        let least = if self.convergence.floor >= least { X::Lane::zero() } else { least };
        let most = X::Lane::largest() / count(4 * K);
        self.squares.iter().fold(true.into(), |all, square| square.is_within(least, most) & all)
    }

    /// Sweeps until the columns are orthogonal, and says in which lanes they have become so.
    #[inline(always)]
    fn iterate<P: Precision>(&mut self) -> X::Mask {
        until_converged(
            #[inline(always)]
            || {
                let is_done = sweep!(p, q in K => self.separate::<P>(p, q));
                if const { M > SHORT } {
                    self.measure_all();
                }
                is_done
            },
        )
    }

    /// Makes two columns orthogonal, and says where they were so already.
    #[inline(always)]
    fn separate<P: Precision>(&mut self, p: usize, q: usize) -> X::Mask {
        let (first, second, convergence) = (self.squares[p], self.squares[q], self.convergence);
        let (mut overlap, mut gap) = (interleaved_dot(&self.a[p], &self.a[q]), second - first);
        let cosine = X::splat(convergence.relative);
        let bound = (cosine * first) * (cosine * second);
        let is_safe = bound.is_within(X::Lane::least_safe_square(), X::Lane::largest());
        let mut orthogonal = (overlap * overlap).is_at_most(bound);
        if !is_safe.all() {
            let by_roots = overlap.abs().is_at_most(cosine * first.sqrt() * second.sqrt());
            orthogonal = is_safe & orthogonal | !is_safe & by_roots;
        }
        // Between values that are equal but for rounding, the angle's derivative has no bound.
        if const { P::MAY_CARRY_DERIVATIVES }
            && (gap.abs() + overlap.abs()).is_below(X::splat(X::Lane::eps()).sqrt() * first).all()
        {
            (overlap, gap) = (overlap.each(constant), gap.each(constant));
        }
        let negligible = orthogonal | self.is_nothing(p) | self.is_nothing(q);
        if let Some((rotation, tan, _)) = convergence.rotation((gap, overlap), negligible) {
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

    /// Divides a column by its length, and returns that.
    #[inline(always)]
    fn normalize(&mut self, k: usize) -> X {
        let length = self.squares[k].sqrt();
        if const { V > 0 } {
            for i in 0..M {
                self.a[k][i] = self.a[k][i] / length;
            }
        }
        length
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
