//! The decomposition of a positive semidefinite matrix.
//!
//! It is Cholesky's, and what is kept is `L·√D`, in the matrix's own order of rows. A matrix that is
//! clearly definite needs no pivoting. In any other, each step chooses its pivot, and the steps end
//! when all that is left is rounding. That is judged against each row's own diagonal entry, so that
//! units do not matter.
//!
//! A small row can also hold nothing but the rounding of a large one, as after an exact measurement.
//! Such a row is no pivot, and what is left of it may be as large as that rounding.

use core::marker::PhantomData;

use num_traits::Signed;

use super::cholesky::factor::factor;
use super::symmetry::{check_symmetric, midpoint};
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, interleaved_dot, min, narrow, subtract, unrolled};
use crate::scalar::scaling::{least_normal, shift_to, shifted, top_exponent};
use crate::scalar::{
    Precision, Work, Working, check_finite, largest_magnitude, max, precision, tolerance,
};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `A = root·rootᵀ` for a positive semidefinite `A`: what [`Matrix::ldlt`] returns.
///
/// ```
/// # use laymat::row_major::*;
/// // What an unknown acceleration adds to a position and a velocity in one second.
/// let noise = Matrix::from_rows([[0.25, 0.5], [0.5, 1.0]]);
/// let ldlt = noise.ldlt()?;
/// assert_eq!(ldlt.rank(), 1);
/// assert_eq!(ldlt.root().to_rows(), [[0.5, 0.0], [1.0, 0.0]]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("LDLT", "UDU"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Ldlt<T: Real, const N: usize, L: Layout> {
    /// The columns of the root.
    columns: [[Working<T>; N]; N],
    /// The rows in the order that they were taken in. The first `rank` were pivots.
    order: [usize; N],
    rank: usize,
    layout: PhantomData<L>,
}

/// # Semidefinite matrices
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The pivoted `L·D·Lᵀ` decomposition of a positive semidefinite matrix, computed from its
    /// [symmetric part](Self::symmetric_part). See [`Ldlt`].
    ///
    /// It takes the singular covariances that [`cholesky`](Self::cholesky) must refuse, also when
    /// rounding has made an eigenvalue slightly negative. Such a one counts as zero. It is not
    /// SciPy's `ldl`, which takes indefinite matrices: for those, use [`lu`](Self::lu).
    ///
    /// # Errors
    /// - [`Error::NotPositiveDefinite`] if an eigenvalue is negative by more than rounding.
    /// - [`Error::NotSymmetric`] as for [`cholesky`](Self::cholesky).
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1.0_f32, 1.0], [1.0, 0.9999999]]).ldlt()?.rank(), 1);
    /// assert_eq!(Matrix::from_rows([[1.0, 2.0], [2.0, 1.0]]).ldlt(), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("ldl", "udu", "pstrf", "pivoted_cholesky", "semidefinite"))]
    #[inline]
    pub fn ldlt(&self) -> Result<Ldlt<T, N, L>, Error> {
        let (p, a) = (precision::<T>(), self.to_columns());
        check_symmetric(p, &a)?;
        let columns = [[p.lit(0.0); N]; N];
        let mut ldlt = Ldlt { columns, order: from_fn(|k| k), rank: N, layout: PhantomData };
        if !ldlt.factor_if_definite(&a) {
            ldlt.factor_with_pivoting(&a)?;
        }
        Ok(ldlt)
    }
}

impl<T: Real, const N: usize, L: Layout> Ldlt<T, N, L> {
    /// A square root: `root·rootᵀ` is the matrix, so `root * z` has that covariance if `z` has the
    /// identity. It is lower triangular but for the order of its rows, and its columns from
    /// [`rank`](Self::rank) on are zero.
    #[doc(alias("sqrt", "matrixL"))]
    #[inline]
    pub fn root(&self) -> Matrix<T, N, N, L> {
        Matrix::from_columns(precision::<T>().round_all(&self.columns))
    }

    /// How many pivots are more than rounding. In floats the units of a row do not matter, so it can
    /// be more than [`Matrix::rank`].
    #[inline]
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// An `x` with `A·x = b`. Below full rank there are many or none; this one is zero in the rows
    /// that were no pivot. For the shortest, see [`Matrix::least_squares`].
    ///
    /// # Errors
    /// [`Error::Singular`] if no `x` gives `b`, [`Error::Overflow`] if `x` does not fit,
    /// [`Error::NotFinite`] for NaN or infinity in `b`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ldlt = Matrix::from_rows([[1.0, 1.0], [1.0, 1.0]]).ldlt()?;
    /// assert_eq!(ldlt.solve(Vector2::new(3.0, 3.0))?, Vector2::new(3.0, 0.0));
    /// assert_eq!(ldlt.solve(Vector2::new(3.0, 4.0)), Err(Error::Singular));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        check_finite(b.as_slice())?;
        let p = precision::<T>();
        let (Self { columns, order, rank, .. }, b) = (self, b.widen(p).to_array());
        let rounding_of_b = p.rounding_at(max(largest_magnitude(&b), least_normal()));
        // A tiny `b` is scaled up, so that its products keep their digits.
        let shift = (shift_to(0, &b) - top_exponent::<Working<T>>() / 2).max(0);
        // First `root·y = b`, and then `rootᵀ·x = y`.
        let (mut rest, mut y, mut x) = (shifted(&b, shift), [p.lit(0.0); N], [p.lit(0.0); N]);
        for k in 0..*rank {
            y[k] = rest[order[k]] / columns[k][order[k]];
            subtract(&mut rest, y[k], &columns[k]);
        }
        for k in (0..*rank).rev() {
            x[order[k]] = (y[k] - interleaved_dot(&columns[k], &x)) / columns[k][order[k]];
        }
        // The other rows must follow from the pivots' rows. `b` may be a product that has cancelled, so
        // half of the digits will do, beside the rounding of `b` and the least spacing of the entries.
        for &row in &order[*rank..] {
            let terms: Working<T> = (0..*rank).map(|k| (columns[k][row] * y[k]).abs()).sum();
            let spacings = p.rounding_at(least_normal()) * x.iter().map(Signed::abs).sum();
            let rounding = (Work::times_power_of_two(rounding_of_b, shift) + spacings) * count(N);
            let slack = p.lit(tolerance::SEMIDEFINITE_SLACK) * rounding;
            if rest[row].abs() > Working::<T>::eps().sqrt() * terms + slack {
                return Err(Error::Singular);
            }
        }
        narrow(p, &shifted(&x, -shift)).map(Vector::from)
    }
}

/// A pivot's rounding passes to each row with the square of their ratio: once directly, and twice
/// through the entry between them. That is at most this many times the row's own rounding.
const PASSED_ON: f64 = 3.0;

impl<T: Real<Precision: Precision<Work = W>>, W: Work, const N: usize, L: Layout> Ldlt<T, N, L> {
    /// Factors in the order of the rows, and says whether no eigenvalue is near their rounding.
    #[inline(always)]
    fn factor_if_definite(&mut self, a: &[[T; N]; N]) -> bool {
        let lines = &mut self.columns;
        unrolled!(j in N, of W => (j..N).for_each(|i| lines[j][i] = entry(a, i, j)));
        let share =
            (0..N).map(|k| rounding_of::<T>(lines[k][k]) / lines[k][k]).fold(W::zero(), max);
        // Cholesky's bound is also one on the trace of `A⁻¹·diag(A)`. The product thus bounds the
        // share of any eigenvalue that is rounding.
        factor(lines) * share * W::lit(PASSED_ON) * count(N + 1) < W::one()
    }

    /// Factors any semidefinite matrix.
    ///
    /// The pivot with the largest share left is the most accurate, whatever the units. But a row that
    /// is the rounding of larger ones has all its share left, and spoils them if it comes first. Then
    /// the largest entry is the pivot.
    #[inline(never)]
    fn factor_with_pivoting(&mut self, a: &[[T; N]; N]) -> Result<(), Error> {
        let noise = from_fn(|k| rounding_of::<T>(entry(a, k, k)));
        let is_factored =
            [noise, [W::one(); N]].iter().any(|units| self.eliminate(a, &noise, units));
        if is_factored { Ok(()) } else { Err(Error::NotPositiveDefinite) }
    }

    /// Takes pivots, the largest in these units first, while any is more than the rounding in its row.
    /// Says whether what is then left is within the rounding of the largest row.
    fn eliminate(&mut self, a: &[[T; N]; N], noise: &[W; N], units: &[W; N]) -> bool {
        let allowed = W::lit(tolerance::SEMIDEFINITE_SLACK * tolerance::SEMIDEFINITE_SLACK)
            * largest_magnitude(noise);
        // What is left of the diagonal, and the factor by which the rounding of each entry has grown.
        let (mut left, mut growth): ([W; N], _) = (from_fn(|k| entry(a, k, k)), [W::one(); N]);
        let (mut is_tried, mut is_pivot) = ([false; N], [false; N]);
        self.columns.as_flattened_mut().fill(W::zero());
        self.rank = 0;
        while let Some(row) = (0..N)
            .filter(|&i| !is_tried[i] && left[i] > growth[i] * noise[i])
            .reduce(|best, i| if left[i] / units[i] > left[best] / units[best] { i } else { best })
        {
            is_tried[row] = true;
            let (remainder, length) = (self.remainder(a, row), left[row].sqrt());
            let over_length = W::divider(length);
            let mut column: [W; N] =
                from_fn(|i| if is_pivot[i] { W::zero() } else { over_length(remainder[i]) });
            column[row] = length;
            let share = noise[row] / left[row];
            let passed = |i: usize| min(column[i] * column[i] * share / noise[i], W::one());
            let grown: [W; N] = from_fn(|i| growth[i] + W::lit(PASSED_ON) * passed(i));
            let rest: [W; N] = from_fn(|i| left[i] - column[i] * column[i]);
            // A pivot that would take far more from a row than that has is itself only rounding.
            if (0..N).all(|i| rest[i] >= -allowed * grown[i]) {
                (self.columns[self.rank], self.order[self.rank]) = (column, row);
                (left, growth, is_pivot[row]) = (rest, grown, true);
                self.rank += 1;
            }
        }
        let others = || (0..N).filter(|&i| !is_pivot[i]);
        self.order[self.rank..].iter_mut().zip(others()).for_each(|(place, row)| *place = row);
        others().all(|j| {
            let column = self.remainder(a, j);
            others().all(|i| column[i].abs() <= allowed * max(growth[i], growth[j]))
        })
    }

    /// Column `j` of what the pivots so far leave of the matrix.
    fn remainder(&self, a: &[[T; N]; N], j: usize) -> [W; N] {
        let mut column = from_fn(|i| entry(a, i, j));
        for taken in &self.columns[..self.rank] {
            subtract(&mut column, taken[j], taken);
        }
        column
    }
}

/// An entry of the symmetric part.
#[inline(always)]
fn entry<T: Real, const N: usize>(a: &[[T; N]; N], i: usize, j: usize) -> Working<T> {
    let p = precision::<T>();
    if i == j { p.widen(a[i][i]) } else { midpoint(p.widen(a[i][j]), p.widen(a[j][i])) }
}

/// The rounding to expect in a diagonal entry. It is positive, also for one that is not.
#[inline(always)]
fn rounding_of<T: Real>(diagonal: Working<T>) -> Working<T> {
    let p = precision::<T>();
    tolerance::SEMIDEFINITE_ENTRY.roundings(p) * p.rounding_at(max(diagonal, least_normal()))
}
