//! Rank, least squares and the pseudo-inverse: `A⁺ = Σ v·uᵀ/σ` over the values that count.

use super::svd::Parts;
use crate::kernels::arrays::transposed;
use crate::kernels::vectors::{count, dot, narrow, subtract, try_each};
use crate::precision::scaling::{shift_to, shifted};
use crate::precision::{Precision, Work, precision};
use crate::scalar::check_finite;
use crate::scalar::largest_magnitude;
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
        let p = precision::<T>();
        Ok(Parts::of(p, &self.to_columns())?.rank(p))
    }

    /// The `x` that brings `self * x` nearest to `b`, and the shortest if there are several.
    ///
    /// Singular values that [`rank`](Self::rank) does not count are taken as zero, so give the
    /// columns comparable units. In fixed point the answer is rounded once.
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
        least_squares(precision::<T>(), &self.to_columns(), &b.to_array()).map(Vector::from)
    }

    /// The Moore-Penrose pseudo-inverse: the matrix that takes `b` to
    /// [`least_squares(b)`](Self::least_squares), with the same errors.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[2.0, 0.0, 0.0], [0.0, 0.0, 0.0]]);
    /// assert_eq!(a.pseudo_inverse()?.to_rows(), [[0.5, 0.0], [0.0, 0.0], [0.0, 0.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "pinv")]
    pub fn pseudo_inverse(&self) -> Result<Matrix<T, C, R, L>, Error> {
        pseudo_inverse(precision::<T>(), &self.to_columns()).map(Matrix::from_columns)
    }
}

fn least_squares<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    b: &[P::Scalar; R],
) -> Result<[P::Scalar; C], Error> {
    check_finite(b)?;
    let (svd, b) = (Parts::of(p, columns)?, b.map(|entry| p.widen(entry)));
    let shift = shift_to(0, &b);
    let b = shifted(&b, shift);
    let x = svd.divide(&svd.u.map(|u| dot(&u, &b)), svd.rank(p));
    narrow(p, &shifted(&x, svd.shift - shift))
}

fn pseudo_inverse<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
) -> Result<[[P::Scalar; C]; R], Error> {
    let svd = Parts::of(p, columns)?;
    let rank = svd.rank(p);
    try_each(&transposed(&svd.u), |row| narrow(p, &shifted(&svd.divide(row, rank), svd.shift)))
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    fn rank<P: Precision<Work = W>>(&self, p: P) -> usize {
        let noise = count::<W>(R.max(C)) * p.rounding_at(largest_magnitude(&self.values));
        self.values.iter().filter(|&&value| value > noise).count()
    }

    /// `V·Σ⁺·y`, with the first `rank` values.
    fn divide(&self, y: &[W; C], rank: usize) -> [W; C] {
        let mut x = [W::zero(); C];
        for k in 0..rank {
            subtract(&mut x, -y[k] / self.values[k], &self.v[k]);
        }
        x
    }
}
