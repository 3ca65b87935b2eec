//! What a filter asks of a covariance: its inverse, and the two terms of a Gaussian's logarithm.

use num_traits::Zero;

use super::Cholesky;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::Factors;
use crate::math::Elementary;
use crate::scalar::{Field, Precision, Work, check_finite, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
    /// `A⁻¹`, which is exactly symmetric, and as accurate as [`Matrix::inverse`].
    ///
    /// # Errors
    /// [`Error::Overflow`] and [`Error::Underflow`] as for [`Matrix::inverse`]. [`Error::Singular`]
    /// only if an [`update`](Self::update) or a [`downdate`](Self::downdate) has made `A` so.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_rows([[2.0, 1.0], [1.0, 1.0]]).cholesky()?;
    /// assert_eq!(cholesky.inverse()?.to_rows(), [[1.0, -1.0], [-1.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn inverse(&self) -> Result<Matrix<T, N, N, L>, Error> {
        Ok(Matrix::<T, N, N, L>::from_rows(self.system.matrix).inverse()?.symmetric_part())
    }

    /// The natural logarithm of the determinant of `A`. The determinant itself need not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector3::splat(1e-20_f32)).cholesky()?;
    /// assert!((cholesky.ln_determinant() - 3.0 * 1e-20_f32.ln()).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("log_determinant", "logdet", "slogdet"))]
    pub fn ln_determinant(&self) -> T {
        let p = precision::<T>().careful();
        p.round(self.with_factors(p, ln_determinant))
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
        let p = precision::<T>().careful();
        p.narrow(self.with_factors(p, |factors, shifts| {
            let mut y = from_fn(|i| [p.widen(v[i]).shifted(shifts[i])]);
            factors.substitute_forward(&mut y);
            (0..N).map(|k| y[k][0] * factors.reciprocals[k] * y[k][0]).sum()
        }))
    }
}

fn ln_determinant<W: Work, const N: usize>(factors: &Factors<W, N>, shifts: &[i32; N]) -> W {
    let (product, shift) = factors.determinant();
    let doublings = shift - 2 * shifts.iter().sum::<i32>();
    let rest = if doublings.is_zero() { W::zero() } else { W::lit(2.0).ln() };
    product.ln() + rest * W::lit(doublings.into())
}
