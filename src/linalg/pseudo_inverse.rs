//! The rank and the pseudo-inverse: `A⁺ = Σ v·uᵀ/σ` over the values that count.

use super::svd::Parts;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, narrow, subtract};
use crate::scalar::choice::careful_in_fixed_point;
use crate::scalar::scaling::shifted;
use crate::scalar::{Precision, Work, check_finite, largest_magnitude, max};
use crate::{Error, Layout, Matrix, Real};

/// # Rank and the pseudo-inverse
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
        self.count_values(None)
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
        self.count_values(Some(tolerance))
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
        careful_in_fixed_point!(p of T, invert(p, &self.to_columns(), None))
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
        careful_in_fixed_point!(p of T, invert(p, &self.to_columns(), Some(tolerance)))
    }

    fn count_values(&self, tolerance: Option<T>) -> Result<usize, Error> {
        careful_in_fixed_point!(p of T, {
            let mut svd = Parts::<_, R, C>::zeros();
            svd.decompose(p, |i, j| p.widen(self[(i, j)]))?;
            Ok(svd.rank(p, tolerance))
        })
    }
}

fn invert<P: Precision, const R: usize, const C: usize, L: Layout>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    tolerance: Option<P::Scalar>,
) -> Result<Matrix<P::Scalar, C, R, L>, Error> {
    let (mut svd, mut inverse) = (Parts::<_, R, C>::zeros(), Matrix::zeros());
    svd.decompose(p, |i, j| p.widen(columns[j][i]))?;
    let rank = svd.rank(p, tolerance);
    svd.mend_derivatives::<P>(p.lit(1.0));
    for i in 0..R {
        inverse.set_column(i, narrow(p, &svd.divide(&from_fn(|k| svd.u[k][i]), rank))?.into());
    }
    inverse.unless_vanished(rank)
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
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
}
