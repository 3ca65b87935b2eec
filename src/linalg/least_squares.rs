//! Rank, least squares and the pseudo-inverse: `A⁺ = Σ v·uᵀ/σ` over the values that count.

use num_traits::{Signed, Zero};

use super::jacobi::Stop;
use super::scaled_fit;
use super::svd::Parts;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot, narrow, subtract};
use crate::scalar::scaling::shifted;
use crate::scalar::{Precision, Work, check_finite, largest_magnitude, max, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// # Rank and least squares
impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The number of singular values above `max(R, C)·eps` times the largest, or in fixed point
    /// above `max(R, C)` steps. Smaller ones could come from rounding the entries.
    ///
    /// # Errors
    /// [`Error::NotFinite`] and [`Error::NoConvergence`] as for [`svd`](Self::svd).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[0.1, 0.2, 0.3], [0.3, 0.6, 0.9]]).rank()?, 1);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "matrix_rank")]
    pub fn rank(&self) -> Result<usize, Error> {
        rank(precision::<T>(), &self.to_columns(), None)
    }

    /// The number of singular values above `tolerance` times the largest: the rank of measured
    /// data, whose noise is larger than rounding. A negative tolerance counts as zero.
    ///
    /// # Errors
    /// Those of [`rank`](Self::rank), and [`Error::NotFinite`] for such a tolerance.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let measured = Matrix::from_rows([[1.0, 2.0], [2.0, 4.001]]);
    /// assert_eq!((measured.rank()?, measured.rank_with(1e-3)?), (2, 1));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("matrix_rank", "setThreshold"))]
    pub fn rank_with(&self, tolerance: T) -> Result<usize, Error> {
        check_finite(&[tolerance])?;
        rank(precision::<T>(), &self.to_columns(), Some(tolerance))
    }

    /// The `x` that brings `self * x` nearest to `b`, and the shortest if there are several.
    ///
    /// In floating point the columns are scaled alike before their rank is judged, so their units
    /// play no part. Only a column that is below both `4·eps` of the largest entry and `√eps` is
    /// taken for rounding noise, and counts as zero. Fixed point drops the singular values that
    /// [`rank`](Self::rank) does not count, and rounds the answer once.
    ///
    /// # Errors
    /// [`Error::Overflow`] if `x` does not fit; [`Error::NotFinite`] and [`Error::NoConvergence`]
    /// as for [`svd`](Self::svd).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // The line y = a + b·t nearest to (0, 1), (1, 3) and (2, 2).
    /// let design = Matrix::from_rows([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]);
    /// let line = design.least_squares(Vector3::new(1.0, 3.0, 2.0))?;
    /// assert!(line.distance(Vector2::new(1.5, 0.5)) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "lstsq")]
    pub fn least_squares(&self, b: Vector<T, R>) -> Result<Vector<T, C>, Error> {
        check_finite(b.as_slice())?;
        least_squares(precision::<T>(), &mut self.to_columns(), &b.to_array()).map(Vector::from)
    }

    /// The Moore-Penrose pseudo-inverse, of the singular values that [`rank`](Self::rank) counts.
    ///
    /// That count depends on the units of the columns. To fit a model, call
    /// [`least_squares`](Self::least_squares), whose answer does not.
    ///
    /// # Errors
    /// - [`Error::Overflow`] if an entry does not fit.
    /// - [`Error::Underflow`] if, in fixed point, rounding leaves fewer rows or columns that are not
    ///   zero than the rank.
    /// - [`Error::NotFinite`] and [`Error::NoConvergence`] as for [`svd`](Self::svd).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[2.0, 0.0, 0.0], [0.0, 0.0, 0.0]]);
    /// assert_eq!(a.pseudo_inverse()?.to_rows(), [[0.5, 0.0], [0.0, 0.0], [0.0, 0.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "pinv")]
    pub fn pseudo_inverse(&self) -> Result<Matrix<T, C, R, L>, Error> {
        pseudo_inverse(precision::<T>(), &self.to_columns(), None)
    }

    /// The pseudo-inverse of the singular values that [`rank_with`](Self::rank_with) counts.
    ///
    /// # Errors
    /// Those of [`pseudo_inverse`](Self::pseudo_inverse), and [`Error::NotFinite`] for such a
    /// tolerance.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let jacobian = Matrix::from_diagonal(Vector2::new(2.0, 1e-4));
    /// assert_eq!(jacobian.pseudo_inverse_with(1e-3)?.diagonal(), Vector2::new(0.5, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("pinv", "rcond"))]
    pub fn pseudo_inverse_with(&self, tolerance: T) -> Result<Matrix<T, C, R, L>, Error> {
        check_finite(&[tolerance])?;
        pseudo_inverse(precision::<T>(), &self.to_columns(), Some(tolerance))
    }
}

fn rank<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    tolerance: Option<P::Scalar>,
) -> Result<usize, Error> {
    let mut svd = Parts::zeros();
    svd.decompose_columns(p, columns)?;
    Ok(svd.rank(p, tolerance))
}

fn least_squares<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &mut [[P::Scalar; R]; C],
    b: &[P::Scalar; R],
) -> Result<[P::Scalar; C], Error> {
    if const { P::IS_LOSSLESS } {
        return scaled_fit::fit(p, columns, b);
    }
    let mut x = [P::Scalar::zero(); C];
    if !fit_with_spare_digits(p, columns, b, &mut x)? {
        fit_with_spare_digits(p.careful(), columns, b, &mut x)?;
    }
    Ok(x)
}

/// Writes the fit into `x`, unless this precision has too few digits to round it correctly.
#[inline(never)]
fn fit_with_spare_digits<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    b: &[P::Scalar; R],
    x: &mut [P::Scalar; C],
) -> Result<bool, Error> {
    let mut svd = Parts::zeros();
    svd.decompose_columns(p, columns)?;
    let (rank, b) = (svd.rank(p, None), b.map(|entry| p.widen(entry)));
    if !p.suffices(svd.error_of_inverse(p, rank) * b.iter().map(Signed::abs).sum()) {
        return Ok(false);
    }
    *x = narrow(p, &svd.divide(&from_fn(|k| dot(&svd.u[k], &b)), rank))?;
    Ok(true)
}

fn pseudo_inverse<P: Precision, const R: usize, const C: usize, L: Layout>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    tolerance: Option<P::Scalar>,
) -> Result<Matrix<P::Scalar, C, R, L>, Error> {
    let mut inverse = Matrix::zeros();
    let mut rank = invert(p, columns, tolerance, &mut inverse)?;
    if const { !P::IS_LOSSLESS } && rank.is_none() {
        rank = invert(p.careful(), columns, tolerance, &mut inverse)?;
    }
    inverse.unless_vanished(rank.unwrap_or(0))
}

/// Writes the pseudo-inverse and returns its rank, unless this precision has too few digits.
#[inline(never)]
fn invert<P: Precision, const R: usize, const C: usize, L: Layout>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    tolerance: Option<P::Scalar>,
    inverse: &mut Matrix<P::Scalar, C, R, L>,
) -> Result<Option<usize>, Error> {
    let mut svd = Parts::zeros();
    svd.decompose_columns(p, columns)?;
    let rank = svd.rank(p, tolerance);
    if !p.suffices(svd.error_of_inverse(p, rank)) {
        return Ok(None);
    }
    for i in 0..R {
        inverse.set_column(i, narrow(p, &svd.divide(&from_fn(|k| svd.u[k][i]), rank))?.into());
    }
    Ok(Some(rank))
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    #[inline]
    pub(super) fn decompose_columns<P: Precision<Work = W>>(
        &mut self,
        p: P,
        columns: &[[P::Scalar; R]; C],
    ) -> Result<(), Error> {
        self.decompose(p, Stop::AtWorkingPrecision, |i, j| p.widen(columns[j][i]))
    }

    /// How many values pass a share of the largest, or with none given, the rounding of the entries.
    pub(super) fn rank<P: Precision<Work = W>>(&self, p: P, share: Option<P::Scalar>) -> usize {
        let largest = largest_magnitude(&self.values);
        let noise = match share {
            Some(share) => max(p.widen(share), W::zero()) * largest,
            None => count::<W>(R.max(C)) * p.rounding_at(largest),
        };
        self.values.iter().filter(|&&value| value > noise).count()
    }

    /// `V·Σ⁺·y`, with the first `rank` values, for the matrix as it was before its shift.
    pub(super) fn divide(&self, y: &[W; C], rank: usize) -> [W; C] {
        let mut x = [W::zero(); C];
        for k in 0..rank {
            subtract(&mut x, -y[k] / self.values[k], &self.v[k]);
        }
        shifted(&x, self.shift)
    }

    /// A bound on what the working type's rounding does to the pseudo-inverse of this rank: the
    /// error of the matrix, over the least value that counts and its gap from the next (Wedin).
    fn error_of_inverse<P: Precision<Work = W>>(&self, p: P, rank: usize) -> W {
        let Some(&least) = self.values[..rank].last() else { return W::zero() };
        let gap = least - self.values.get(rank).copied().unwrap_or_default();
        count::<W>(4 * R.max(C)) * p.negligible().0 * self.values[0] / (least * gap)
    }
}
