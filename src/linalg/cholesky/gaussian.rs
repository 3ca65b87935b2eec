//! What a filter asks of a covariance: its inverse, and the two terms of a Gaussian's logarithm.

use num_traits::{One, Zero};

use super::{Cholesky, factor};
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::{narrow_all, scaled_product};
use crate::math::Elementary;
use crate::scalar::{Precision, Working, check_finite, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
    /// `A⁻¹`, which is exactly symmetric. Each column is as accurate as a [`solve`](Self::solve).
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry does not fit, [`Error::Underflow`] if a whole row rounds to zero.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_rows([[4.0, 2.0], [2.0, 2.0]]).cholesky()?;
    /// assert_eq!(cholesky.inverse()?.to_rows(), [[0.5, -0.5], [-0.5, 1.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn inverse(&self) -> Result<Matrix<T, N, N, L>, Error> {
        let mut inverse = [[Zero::zero(); N]; N];
        factor::invert(&self.columns, &[One::one(); N], &mut inverse);
        Matrix::from_storage(narrow_all(precision::<T>(), &inverse)?).unless_vanished(N)
    }

    /// The natural logarithm of the determinant of `A`. The determinant itself need not fit.
    ///
    /// # Panics
    /// In fixed point, if the logarithm does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector3::splat(1e-20_f32)).cholesky()?;
    /// assert!((cholesky.ln_determinant() - 3.0 * 1e-20_f32.ln()).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("log_determinant", "logdet", "slogdet"))]
    pub fn ln_determinant(&self) -> T {
        let p = precision::<T>();
        let (product, shift) = scaled_product::<Working<T>, N>(from_fn(|k| self.columns[k][k]));
        let rest = if shift == 0 { Zero::zero() } else { p.lit(2.0).ln() * p.lit(shift.into()) };
        p.round((product.ln() + rest) * p.lit(2.0))
    }

    /// `vᵀ·A⁻¹·v`: the squared length of `v` in standard deviations, if `A` is a covariance. It is
    /// never negative.
    ///
    /// # Errors
    /// [`Error::Overflow`] if it does not fit, [`Error::NotFinite`] for NaN or infinity in `v`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector2::new(4.0, 16.0)).cholesky()?;
    /// assert_eq!(cholesky.mahalanobis_squared(Vector2::new(6.0, 4.0))?, 10.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("mahalanobis", "nees", "nis"))]
    pub fn mahalanobis_squared(&self, v: Vector<T, N>) -> Result<T, Error> {
        check_finite(v.as_slice())?;
        let p = precision::<T>();
        let mut y = from_fn(|i| [p.widen(v[i])]);
        factor::solve_lower(&self.columns, &mut y);
        p.narrow(y.iter().map(|&[entry]| entry * entry).sum())
    }
}
