//! The LU decomposition.

use core::marker::PhantomData;

use num_traits::{One, Signed, Zero};

use super::solve::{from_column, to_column};
use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::elimination::{Factors, Rows, careful, narrow_all, quick};
use crate::kernels::vectors::count;
use crate::scalar::scaling::shifted;
use crate::scalar::{Precision, Working, largest_magnitude, max, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `P·A = L·U`, with partial pivoting: what [`Matrix::lu`] returns.
///
/// It holds the factors with all the digits that they were computed in, and the matrix, against which
/// a float solution is tested. A solve takes `O(N²)`, and gives the bits that [`Matrix::solve`] gives.
/// Only a matrix that is near singular or defeats partial pivoting is eliminated again in each call.
///
/// ```
/// # use laymat::row_major::*;
/// let a = Matrix::from_rows([[1.0, 3.0], [2.0, 2.0]]);
/// let lu = a.lu()?;
/// assert_eq!(lu.permutation(), [1, 0]);
/// assert_eq!(lu.l().to_rows(), [[1.0, 0.0], [0.5, 1.0]]);
/// assert_eq!(lu.u().to_rows(), [[2.0, 2.0], [0.0, 2.0]]);
/// assert_eq!(lu.p() * a, lu.l() * lu.u());
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("LU", "PartialPivLU"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Lu<T: Real, const N: usize, L> {
    columns: Rows<T, N>,
    factors: Factors<Working<T>, N>,
    /// The [bound](Factors::error) on a solution's error, unless the factors are not fit to solve with.
    error: Option<Working<T>>,
    /// The determinant, unless it has to be found from the matrix.
    determinant: Option<T>,
    layout: PhantomData<L>,
}

/// # LU
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The LU decomposition, to solve several systems with one matrix. See [`Lu`].
    ///
    /// # Errors
    /// - [`Error::Singular`] and [`Error::NotFinite`] as for [`solve`](Self::solve).
    /// - [`Error::Overflow`] if an entry of `U` does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lu = Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]).lu()?;
    /// assert_eq!(lu.solve(Vector2::new(3.0, 8.0))?, Vector2::new(1.0, 1.0));
    /// assert_eq!(lu.solve(Vector2::new(1.0, 0.0))?, Vector2::new(1.0, -1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lu(&self) -> Result<Lu<T, N, L>, Error> {
        let p = precision::<T>();
        let (columns, factors) = (self.to_columns(), Factors::of(p, self.stored()));
        let mut lu = Lu { columns, factors, error: None, determinant: None, layout: PhantomData };
        lu.check_regular()?;
        lu.judge_pivots().map(|()| lu)
    }
}

impl<T: Real, const N: usize, L: Layout> Lu<T, N, L> {
    /// The `x` for which `A * x = b`.
    ///
    /// # Errors
    /// [`Error::Overflow`] if `x` does not fit, [`Error::NotFinite`] for NaN or infinity in `b`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        self.factors
            .solve(precision::<T>(), self.error, &self.columns, &to_column(b))
            .map(from_column)
    }

    /// The `X` for which `A * X = B`, with the errors of [`solve`](Self::solve).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(a.lu()?.solve_matrix(&(a * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        self.factors
            .solve(precision::<T>(), self.error, &self.columns, &b.to_rows())
            .map(Matrix::from_rows)
    }

    /// The [`inverse`](Matrix::inverse) of `A`, within the same bound. Beyond 4x4 it comes from the factors.
    ///
    /// # Errors
    /// [`Error::Overflow`] and [`Error::Underflow`] as for [`Matrix::inverse`].
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lu = Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]).lu()?;
    /// assert_eq!(lu.inverse()?.to_rows(), [[4.0, -1.0], [-7.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_inverse")]
    pub fn inverse(&self) -> Result<Matrix<T, N, N, L>, Error> {
        let (p, mut x) = (precision::<T>(), [[Zero::zero(); N]; N]);
        if const { N > 4 } && self.factors.inverse(p, self.stored(), &mut x) {
            return Matrix::from_rows(narrow_all(p, &x)?).unless_vanished(N);
        }
        self.matrix().inverse()
    }

    /// The [`determinant`](Matrix::determinant) of `A`, within the same bound.
    ///
    /// Beyond 4x4 it is the product of the pivots, unless that could have lost digits, as it can where
    /// the rows have different units. It is then found from the matrix.
    ///
    /// # Panics
    /// In fixed point, if it does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]).lu()?.determinant(), 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn determinant(&self) -> T {
        self.determinant.unwrap_or_else(|| self.matrix().determinant())
    }

    /// The lower triangular factor. It has ones on its diagonal, and no entry beyond ±1.
    pub fn l(&self) -> Matrix<T, N, N, L> {
        let (rows, identity) = (self.rounded().0, Matrix::<T, N, N, L>::identity());
        Matrix::from_fn(|i, j| if j < i { rows[i][j] } else { identity[(i, j)] })
    }

    /// The upper triangular factor.
    pub fn u(&self) -> Matrix<T, N, N, L> {
        let rows = self.rounded().0;
        Matrix::from_fn(|i, j| if j < i { T::zero() } else { rows[i][j] })
    }

    /// The order of the rows: row `i` of `L·U` is row `permutation()[i]` of `A`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[1.0, 3.0], [2.0, 4.0]]);
    /// let lu = a.lu()?;
    /// assert_eq!(lu.permutation(), [1, 0]);
    /// assert_eq!((lu.l() * lu.u()).row(0), a.row(lu.permutation()[0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn permutation(&self) -> [usize; N] {
        self.rounded().1
    }

    /// The [`permutation`](Self::permutation) as the matrix `P` of `P·A = L·U`.
    pub fn p(&self) -> Matrix<T, N, N, L> {
        Matrix::from_rows(self.permutation().map(|row| Vector::<T, N>::unit(row).to_array()))
    }

    #[inline(always)]
    fn matrix(&self) -> Matrix<T, N, N, L> {
        Matrix::from_columns(self.columns)
    }

    #[inline(always)]
    fn stored(&self) -> Stored<'_, T, N> {
        Stored { arrays: &self.columns, are_rows: false }
    }

    /// Bounds the error of new factors, or has careful elimination say whether the matrix is singular.
    #[inline(never)]
    fn check_regular(&mut self) -> Result<(), Error> {
        let p = precision::<T>();
        self.error = self.factors.error(p);
        if self.error.is_none() {
            careful::solve(p.careful(), self.stored(), &mut [], &[])?;
        }
        Ok(())
    }

    /// Refuses a `U` that does not fit, and keeps the determinant if the pivots give it.
    #[inline(never)]
    fn judge_pivots(&mut self) -> Result<(), Error> {
        let peaks = self.peaks();
        if !self.can_be_rounded(&peaks) {
            self.rounded_carefully()?;
        }
        self.determinant = if const { N <= 4 } {
            self.matrix().checked_determinant()
        } else {
            self.product_of_pivots(&peaks)
        };
        Ok(())
    }

    /// The largest magnitude in each column of `U`.
    #[inline(always)]
    fn peaks(&self) -> [Working<T>; N] {
        let rows = &self.factors.rows;
        from_fn(|j| (0..j).fold(rows[j][j].abs(), |peak, i| max(peak, rows[i][j].abs())))
    }

    /// The determinant, if the product of the pivots is good enough and fits.
    ///
    /// A float pivot is off by about `eps` times the entries above it, whose multiples it is the
    /// remainder of, and such losses can multiply. The bound allows `8·N·ρ·eps`, and `ρ` is at least the
    /// last entry of `PA` over the last pivot.
    #[inline(always)]
    fn product_of_pivots(&self, peaks: &[Working<T>; N]) -> Option<T> {
        let (p, one) = (precision::<T>(), Working::<T>::one());
        let Factors { reciprocals, order, .. } = &self.factors;
        let loss = |k: usize| {
            peaks[k] * reciprocals[k].abs() * p.lit(1.0 / tolerance::ORDINARY_PIVOT_LOSS)
        };
        let losses = (0..N).fold(one, |losses, k| losses * max(loss(k), one));
        let radius =
            max((p.widen(self.columns[N - 1][order[N - 1]]) * reciprocals[N - 1]).abs(), one);
        let is_balanced = losses <= p.lit(tolerance::PIVOT_LOSSES) * count(N) * radius;

        let (product, shift) = self.factors.determinant();
        let ([determinant], error) = (shifted(&[product], shift), self.error? * count(N));
        let is_good = is_balanced && p.suffices(error * determinant.abs())
            || quick::keeps_nearest_step(p, error, determinant.abs());
        p.narrow(determinant).ok().filter(|_| is_good)
    }

    /// Whether the factors fit the scalar, and have all the digits that it can show.
    #[inline(always)]
    fn can_be_rounded(&self, peaks: &[Working<T>; N]) -> bool {
        let (p, size) = (precision::<T>(), largest_magnitude(peaks));
        let suffices = |error| p.suffices(max(size, One::one()) * error);
        self.error.is_some_and(suffices) && p.narrow(size).is_ok()
    }

    /// `L` and `U` in one matrix of scalars, and the order of the rows.
    fn rounded(&self) -> (Rows<T, N>, [usize; N]) {
        if self.can_be_rounded(&self.peaks()) {
            return (precision::<T>().round_all(&self.factors.rows), self.factors.order);
        }
        self.rounded_carefully().expect("`lu` has seen that the factors fit")
    }

    #[cold]
    #[inline(never)]
    fn rounded_carefully(&self) -> Result<(Rows<T, N>, [usize; N]), Error> {
        let p = precision::<T>().careful();
        let factors = Factors::of(p, self.stored());
        Ok((narrow_all(p, &factors.rows)?, factors.order))
    }
}
