//! The test of a solution in floats, and the refinement of one that fails it.
//!
//! A solution is good if each equation's residual is small beside that equation's own terms. It
//! then solves exactly a system whose every entry is within rounding of the given one (Oettli and
//! Prager). If it is not, solving for the residual gives a correction.

use super::{Factors, Rows};
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::vectors::{fits_a_register, vectorized};
use crate::kernels::{
    Kernels, {self},
};
use crate::scalar::{Lanes, Work, tolerance};

/// Working in the scalar itself, refinement mends a solution in a step or two, or not at all.
const MOST_REFINEMENTS: usize = 2;

/// For each equation, the sum of its terms and the sum of their magnitudes.
type Sums<W, const N: usize> = ([W; N], [W; N]);

#[inline(always)]
fn allowed_share<W: Work>() -> W {
    W::lit(tolerance::SOLUTION_RESIDUAL) * W::eps()
}

/// The solution by a closed form of the inverse, up to 4x4, if there is one and it is good.
#[inline(always)]
pub(super) fn solve_in_closed_form<W: Work, const N: usize>(
    a: Stored<'_, W, N>,
    b: &[W; N],
) -> Option<[W; N]> {
    let arrays = &kernels::of::<W>().closed_form_inverse(a)?.ok()?;
    let (columns, inverse, b) = (in_lanes(a), in_lanes(Stored { arrays, ..a }), padded(b));
    let (mut x, _) = times(&inverse, b);
    let (residual, is_good) = test_in_lanes(&columns, b, x);
    if !is_good {
        x = x + times(&inverse, residual).0;
        if !test_in_lanes(&columns, b, x).1 {
            return None;
        }
    }
    let x = x.to_array();
    Some(from_fn(|i| x[i]))
}

/// Up to four values in lanes. The lanes that are left over repeat the last.
#[inline(always)]
fn padded<W: Work, const N: usize>(values: &[W; N]) -> W::Lanes {
    Lanes::new(from_fn(|i| values[i.min(N - 1)]))
}

#[inline(always)]
fn in_lanes<W: Work, const N: usize>(matrix: Stored<'_, W, N>) -> [W::Lanes; N] {
    let columns = matrix.to_columns();
    from_fn(|j| padded(&columns[j]))
}

/// A matrix times a vector, and the same sum with the magnitudes of its terms.
#[inline(always)]
fn times<V: Lanes, const N: usize>(columns: &[V; N], vector: V) -> (V, V) {
    let weights = vector.spread();
    let first = columns[0] * weights[0];
    let (mut sum, mut size) = (first, first.abs());
    for j in 1..N {
        let term = columns[j] * weights[j];
        (sum, size) = (sum + term, size + term.abs());
    }
    (sum, size)
}

/// The residual of `x`, and whether `x` is good. Underflow could hide a residual, but the guard on
/// the cofactors has bounded it already.
#[inline(always)]
fn test_in_lanes<V: Lanes<Scalar: Work>, const N: usize>(
    columns: &[V; N],
    b: V,
    x: V,
) -> (V, bool) {
    let (sum, size) = times(columns, x);
    let (residual, size) = (b - sum, size + b.abs());
    (residual, residual.abs().all_at_most(size * V::splat(allowed_share())) & size.is_finite())
}

impl<W: Work, const N: usize> Factors<W, N> {
    /// Writes into `x` the solution for each column of `b`, and says which of them are good.
    #[inline]
    pub(super) fn solve<const K: usize>(
        &self,
        a: &Rows<W, N>,
        b: &[[W; K]; N],
        x: &mut [[W; K]; N],
    ) -> [bool; K] {
        (0..N).for_each(|i| x[i] = b[self.order[i]]);
        self.substitute(x);
        let mut are_good = [false; K];
        for k in 0..K {
            let mut column = from_fn(|i| x[i][k]);
            are_good[k] = self.refine(a, &from_fn(|i| b[i][k]), &mut column);
            (0..N).for_each(|i| x[i][k] = column[i]);
        }
        are_good
    }

    /// Refines `x` until it is good, and says whether it became so.
    #[inline(always)]
    fn refine(&self, a: &Rows<W, N>, b: &[W; N], x: &mut [W; N]) -> bool {
        let mut residual = *b;
        for _ in 0..MOST_REFINEMENTS {
            if test(a, b, x, &mut residual) {
                return true;
            }
            self.correct(&residual, x);
        }
        test(a, b, x, &mut residual)
    }

    #[inline(never)]
    fn correct(&self, residual: &[W; N], x: &mut [W; N]) {
        let mut correction = from_fn(|i| [residual[self.order[i]]]);
        self.substitute(&mut correction);
        (0..N).for_each(|i| x[i] += correction[i][0]);
    }
}

/// Writes the residual of `x`, and says whether `x` is good.
#[inline(never)]
fn test<W: Work, const N: usize>(
    a: &Rows<W, N>,
    b: &[W; N],
    x: &[W; N],
    residual: &mut [W; N],
) -> bool {
    let (allowed, safe) = (allowed_share::<W>(), W::least_safe_square());
    vectorized::<W, N, _>(
        #[inline(always)]
        || {
            let (sums, sizes) = sums_of_rows(a, x);
            let (rest, mut is_good): ([W; N], _) = (from_fn(|i| b[i] - sums[i]), true);
            for i in 0..N {
                let size = sizes[i] + b[i].abs();
                // Underflow could hide a residual, and overflow would allow any.
                let in_range = ((size >= safe) & (size <= W::largest())) | size.is_zero();
                is_good &= in_range & (rest[i].abs() <= allowed * size);
            }
            *residual = rest;
            is_good
        },
    )
}

/// The sums of `a·x`. A long row is taken as four interleaved sums, which fill a register.
#[inline(always)]
fn sums_of_rows<W: Work, const N: usize>(a: &Rows<W, N>, x: &[W; N]) -> Sums<W, N> {
    if const { N < 8 || !fits_a_register::<W>() } {
        let (mut sums, mut sizes) = ([-W::zero(); N], [-W::zero(); N]);
        for j in 0..N {
            for i in 0..N {
                let term = a[i][j] * x[j];
                sums[i] += term;
                sizes[i] += term.abs();
            }
        }
        return (sums, sizes);
    }
    // The last four columns overlap those before them, whose terms these zeros leave out.
    let (whole, start) = (N.saturating_sub(1) / 4, N.saturating_sub(4));
    let last: [W; 4] = from_fn(|k| if start + k < 4 * whole { W::zero() } else { x[start + k] });
    let mut parts = [([W::zero(); 4], [W::zero(); 4]); N];
    for i in 0..N {
        let mut sums: [W; 4] = from_fn(|k| a[i][start + k] * last[k]);
        let mut sizes: [W; 4] = from_fn(|k| sums[k].abs());
        for block in 0..whole {
            for k in 0..4 {
                let term = a[i][4 * block + k] * x[4 * block + k];
                sums[k] += term;
                sizes[k] += term.abs();
            }
        }
        parts[i] = (sums, sizes);
    }
    let total = |[p, q, r, s]: [W; 4]| (p + r) + (q + s);
    (from_fn(|i| total(parts[i].0)), from_fn(|i| total(parts[i].1)))
}
