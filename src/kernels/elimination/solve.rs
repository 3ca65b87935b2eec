//! Solving with the factors, and the test of each solution.
//!
//! In floats a solution is good if each equation's residual is small beside that equation's own terms.
//! It then solves exactly a system whose every entry is within rounding of the given one (Oettli and
//! Prager). If it is not, solving for the residual gives a correction: iterative refinement.

use super::quick::keeps_nearest_step;
use super::{Factors, Rows, careful};
use crate::Error;
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::vectors::{narrow, vectorized};
use crate::scalar::{Precision, Work, largest_magnitude, tolerance};

/// Working in the scalar itself, refinement mends a solution in a step or two, or not at all.
const MOST_REFINEMENTS: usize = 2;

impl<W: Work, const N: usize> Factors<W, N> {
    /// The rows of the `X` for which `A·X = B`. It takes the [`error`](Self::error) of these factors,
    /// the columns of `A`, and the rows of `B`.
    #[inline]
    pub(crate) fn solve<P: Precision<Work = W>, const K: usize>(
        &self,
        p: P,
        error: Option<W>,
        columns: &Rows<P::Scalar, N>,
        b: &[[P::Scalar; K]; N],
    ) -> Result<[[P::Scalar; K]; N], Error> {
        let mut x = *b;
        let solved =
            error.map_or([false; K], |error| self.solve_quickly(p, error, columns, &mut x));
        if solved.contains(&false) {
            let matrix = Stored { arrays: columns, are_rows: false };
            careful::solve(p.careful(), matrix, x.as_flattened_mut(), &solved)?;
        }
        Ok(x)
    }

    /// Replaces each column of `b` by its solution if that is good, and says which those are.
    #[inline(never)]
    pub(super) fn solve_quickly<P: Precision<Work = W>, const K: usize>(
        &self,
        p: P,
        error: W,
        columns: &Rows<P::Scalar, N>,
        b: &mut [[P::Scalar; K]; N],
    ) -> [bool; K] {
        let mut solutions: [[W; K]; N] = from_fn(|i| from_fn(|k| p.widen(b[self.order[i]][k])));
        self.substitute(&mut solutions);
        let mut are_good = [false; K];
        for k in 0..K {
            let mut solution = from_fn(|i| solutions[i][k]);
            let is_good = if const { P::IS_LOSSLESS } {
                self.refine(p, columns, &from_fn(|i| p.widen(b[i][k])), &mut solution)
            } else {
                keeps_nearest_step(p, error, largest_magnitude(&solution))
            };
            if is_good && let Ok(solution) = narrow(p, &solution) {
                (0..N).for_each(|i| b[i][k] = solution[i]);
                are_good[k] = true;
            }
        }
        are_good
    }

    /// Refines `x` until it is good, and says whether it became so.
    #[inline(always)]
    fn refine<P: Precision<Work = W>>(
        &self,
        p: P,
        columns: &Rows<P::Scalar, N>,
        b: &[W; N],
        x: &mut [W; N],
    ) -> bool {
        for _ in 0..MOST_REFINEMENTS {
            let (residual, is_good) = residual(p, columns, b, x);
            if is_good {
                return true;
            }
            let mut correction = from_fn(|i| [residual[self.order[i]]]);
            self.substitute(&mut correction);
            (0..N).for_each(|i| x[i] += correction[i][0]);
        }
        residual(p, columns, b, x).1
    }
}

/// `b - A·x`, and whether that shows `x` to be good.
#[inline(never)]
fn residual<W: Work, P: Precision<Work = W>, const N: usize>(
    p: P,
    columns: &Rows<P::Scalar, N>,
    b: &[W; N],
    x: &[W; N],
) -> ([W; N], bool) {
    let (allowed, safe) = (W::lit(tolerance::SOLUTION_RESIDUAL) * W::eps(), W::least_safe_square());
    vectorized::<W, N, _>(
        #[inline(always)]
        || {
            let (mut sums, mut sizes) = ([-W::zero(); N], b.map(|entry| entry.abs()));
            for j in 0..N {
                for i in 0..N {
                    let term = p.widen(columns[j][i]) * x[j];
                    (sums[i], sizes[i]) = (sums[i] + term, sizes[i] + term.abs());
                }
            }
            let (rest, mut is_good): ([W; N], _) = (from_fn(|i| b[i] - sums[i]), true);
            for (i, size) in sizes.into_iter().enumerate() {
                // Underflow could hide a residual, and overflow would allow any.
                let in_range = ((size >= safe) & (size <= W::largest())) | size.is_zero();
                is_good &= in_range & (rest[i].abs() <= allowed * size);
            }
            (rest, is_good)
        },
    )
}
