//! Gaussian elimination with partial pivoting, and when to trust it.
//!
//! If no pivot is small beside the largest entry of `U`, the matrix is neither near singular nor
//! badly scaled, and the factors serve as they are. Otherwise `inverse` decides whether it is
//! singular. Its answer `X` also gives a scaling under which pivoting chooses well (Skeel, Bauer):
//! take `z = |X||A|·1` for the sizes of the unknowns, and divide each row by its entry of `|A|z`.
//! One step of refinement then makes the residual of each equation small beside its own terms.

use core::array;

use super::lines::{dot, min, unrolled};
use super::scaling::{Scaling, exponent};
use crate::scalar::arrays::transposed;
use crate::scalar::max;
use crate::{Error, Matrix, Real, RowMajor};

/// The least ratio of a trusted pivot to the largest entry: unequal rows then cost ten bits at
/// most, and one random matrix in several hundred falls short.
const LEAST_PIVOT: f64 = 1.0 / 1024.0;

/// `PA = LU`, in which row `i` of `PA` is row `order[i]` of `A`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Factors<W, const N: usize> {
    /// `L` below the diagonal, and `U` on and above it.
    pub(super) rows: [[W; N]; N],
    pub(super) order: [usize; N],
}

impl<W: Real, const N: usize> Factors<W, N> {
    /// Where a column has no pivot, `U` gets a zero and elimination goes on.
    #[inline(always)]
    pub(super) fn of(rows: [[W; N]; N]) -> Self {
        let mut factors = Self { rows, order: array::from_fn(|i| i) };
        factors.eliminate();
        factors
    }

    fn eliminate(&mut self) {
        unrolled!(k in N, of W => self.eliminate_column(k));
    }

    #[inline(always)]
    fn eliminate_column(&mut self, k: usize) {
        let a = &mut self.rows;
        let (mut best, mut largest) = (k, a[k][k].abs());
        for i in k + 1..N {
            let size = a[i][k].abs();
            best = core::hint::select_unpredictable(size > largest, i, best);
            largest = max(size, largest);
        }
        let pivot = a[best];
        a[best] = a[k];
        a[k] = pivot;
        self.order.swap(k, best);
        let divisor = if largest.is_zero() { W::one() } else { pivot[k] };
        for i in k + 1..N {
            let factor = a[i][k] / divisor;
            a[i][k] = factor;
            for j in k + 1..N {
                a[i][j] -= factor * pivot[j];
            }
        }
    }

    /// Whether the pivots are of one size, far from both ends of the range.
    #[inline]
    pub(super) fn are_trusted(&self) -> bool {
        let (mut least, mut sizes) = (W::largest(), [W::zero(); N]);
        // NaN anywhere reaches the last pivot, which `min` passes on.
        unrolled!(k in N, of W => {
            least = min(least, self.rows[k][k].abs());
            for j in k..N {
                sizes[j] = max(sizes[j], self.rows[k][j].abs());
            }
        });
        let largest = sizes.into_iter().fold(W::zero(), max);
        let (ratio, safe) = (least / largest, W::least_safe_square());
        // A matrix that is singular up to rounding may share its `eps` among several pivots.
        ratio >= W::lit(LEAST_PIVOT)
            && ratio * ratio * ratio >= W::eps()
            && least * least >= safe
            && largest * largest * safe <= W::one()
    }

    /// Forward and back substitution.
    #[inline]
    pub(super) fn solve(&self, b: &[W; N]) -> [W; N] {
        let (a, mut x) = (&self.rows, self.order.map(|row| b[row]));
        unrolled!(i in N, of W => for j in 0..i {
            x[i] = x[i] - a[i][j] * x[j];
        });
        unrolled!(step in N, of W => {
            let i = N - 1 - step;
            for j in (i + 1..N).rev() {
                x[i] = x[i] - a[i][j] * x[j];
            }
            x[i] /= a[i][i];
        });
        x
    }

    /// [`solve`](Self::solve) with one step of refinement, for the matrix that was factored.
    pub(super) fn solve_refined(&self, rows: &[[W; N]; N], b: &[W; N]) -> [W; N] {
        let x = self.solve(b);
        let correction = self.solve(&array::from_fn(|i| b[i] - dot(&rows[i], &x)));
        array::from_fn(|i| x[i] + correction[i])
    }
}

/// The scaling for a matrix whose plain factors are not trusted, unless it is singular.
pub(super) fn scaling_for<W: Real, const N: usize>(
    rows: &[[W; N]; N],
) -> Result<Scaling<N>, Error> {
    // `|m|·v`, on exponents alone, so that nothing overflows.
    let times = |m: &[[W; N]; N], v: [i32; N]| {
        m.map(|row| (0..N).filter_map(|j| Some(exponent(row[j])? + v[j])).max().unwrap_or(0))
    };
    let unknowns = match Matrix::<W, N, N, RowMajor>::from_rows(*rows).inverse() {
        Ok(inverse) => times(&inverse.to_rows(), times(rows, [0; N])),
        // A solution can fit where the inverse does not.
        Err(Error::Overflow) => [0; N],
        Err(error) => return Err(error),
    };
    let row_shifts = times(rows, unknowns).map(|size| -size);
    let columns = times(&transposed(rows), row_shifts).map(|size| -size);
    Ok(Scaling { rows: row_shifts, columns })
}
