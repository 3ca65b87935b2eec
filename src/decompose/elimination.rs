//! Gaussian elimination with partial pivoting, and when to trust it.
//!
//! If no pivot is small beside the largest entry of `U`, the matrix is neither near singular nor
//! badly scaled, and the factors serve as they are. Otherwise `inverse` decides whether it is
//! singular. Its answer `X` also gives a scaling under which pivoting chooses well (Skeel, Bauer):
//! take `z = |X||A|·1` for the sizes of the unknowns, and divide each row by its entry of `|A|z`.
//! One step of refinement then makes the residual of each equation small beside its own terms.

use core::array;
use core::hint::select_unpredictable;

use crate::kernels::vectors::{dot, min, unrolled};
use crate::precision::Work;
use crate::precision::scaling::{Scaling, exponent};
use crate::scalar::max;
use crate::{Error, Matrix, RowMajor};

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

impl<W: Work, const N: usize> Factors<W, N> {
    /// The matrix itself, ready to [`eliminate`](Self::eliminate) in place.
    #[inline]
    pub(super) fn start(rows: [[W; N]; N]) -> Self {
        Self { rows, order: array::from_fn(|i| i) }
    }

    pub(super) fn of(rows: &[[W; N]; N]) -> Self {
        let mut factors = Self::start(*rows);
        factors.eliminate();
        factors
    }

    /// Factors, and says whether the result can be trusted. Where a column has no pivot, `U` gets
    /// a zero and elimination goes on.
    pub(super) fn eliminate(&mut self) -> bool {
        unrolled!(k in N, of W => self.eliminate_column(k));
        self.are_trusted()
    }

    /// The rows are swapped as they are read, so that no store waits for the choice of pivot.
    #[inline(always)]
    fn eliminate_column(&mut self, k: usize) {
        let a = &mut self.rows;
        let (mut best, mut largest) = (k, a[k][k].abs());
        for i in k + 1..N {
            let size = a[i][k].abs();
            best = select_unpredictable(size > largest, i, best);
            largest = max(size, largest);
        }
        let pivot = a[best];
        let divisor = if largest.is_zero() { W::one() } else { pivot[k] };
        for i in k + 1..N {
            let mut row = a[select_unpredictable(i == best, k, i)];
            let factor = row[k] / divisor;
            row[k] = factor;
            for j in k + 1..N {
                row[j] -= factor * pivot[j];
            }
            a[i] = row;
        }
        a[k] = pivot;
        self.order.swap(k, best);
    }

    /// Whether the pivots are of one size, far from both ends of the range.
    #[inline(always)]
    fn are_trusted(&self) -> bool {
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
            x[i] -= a[i][j] * x[j];
        });
        unrolled!(step in N, of W => {
            let i = N - 1 - step;
            for j in (i + 1..N).rev() {
                x[i] -= a[i][j] * x[j];
            }
            // The reciprocal need not wait for the sum.
            x[i] *= W::one() / a[i][i];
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
pub(super) fn scaling_for<W: Work, const N: usize>(
    a: &Matrix<W, N, N, RowMajor>,
) -> Result<Scaling<N>, Error> {
    let unknowns = match &a.inverse() {
        Ok(inverse) => times(|i, j| inverse[(i, j)], times(|i, j| a[(i, j)], [0; N])),
        // A solution can fit where the inverse does not.
        Err(Error::Overflow) => [0; N],
        Err(error) => return Err(*error),
    };
    let rows = times(|i, j| a[(i, j)], unknowns).map(|size| -size);
    Ok(Scaling { rows, columns: times(|i, j| a[(j, i)], rows).map(|size| -size) })
}

/// `|M|·v` on exponents alone, so that nothing overflows.
fn times<W: Work, const N: usize>(m: impl Fn(usize, usize) -> W, v: [i32; N]) -> [i32; N] {
    array::from_fn(|i| (0..N).filter_map(|j| Some(exponent(m(i, j))? + v[j])).max().unwrap_or(0))
}
