//! The factor of `A ± v·vᵀ` from that of `A`, by Givens rotations in `O(N²)`.
//!
//! `[L v]` times its transpose is `A + v·vᵀ`, and rotating its columns into each other keeps that so.
//! An update rotates `v` away. A downdate starts from `[L 0]`, and rotates `v` into being.

use num_traits::{One, Zero};

use super::{Cholesky, factor};
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::{each_row, narrow_all};
use crate::kernels::givens::Rotation;
use crate::kernels::vectors::count;
use crate::scalar::{Precision, Working, check_finite, precision, tolerance};
use crate::{Error, Layout, Real, Vector};

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
    /// The decomposition of `A + v·vᵀ`, in `O(N²)`.
    ///
    /// It acts on the factor, which keeps what adding a large `v·vᵀ` to `A` would round away. The sum
    /// need not fit the scalar.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the factor does not fit, [`Error::NotFinite`] for NaN or infinity in `v`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector2::new(9.0, 1.0)).cholesky()?;
    /// assert_eq!(cholesky.update(Vector2::new(4.0, 0.0))?.l().diagonal(), Vector2::new(5.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rank_one_update", "rankUpdate", "cholupdate"))]
    pub fn update(&self, v: Vector<T, N>) -> Result<Self, Error> {
        check_finite(v.as_slice())?;
        let mut updated = *self;
        let mut v: [_; N] = from_fn(|i| precision::<T>().widen(v[i]));
        each_row::<Working<T>, N, 1>(
            #[inline(always)]
            |k| {
                let column = &mut updated.columns[k];
                let (rotation, length) = Rotation::onto_first_axis(column[k], v[k]);
                column[k] = length;
                for i in k + 1..N {
                    (column[i], v[i]) = rotation.turn(column[i], v[i]);
                }
            },
        );
        updated.check().map(|()| updated)
    }

    /// The decomposition of `A - v·vᵀ`, as [`update`](Self::update) gives that of the sum.
    ///
    /// # Errors
    /// - [`Error::NotPositiveDefinite`] unless `‖L⁻¹v‖` is below one by more than rounding, which
    ///   is when the difference is positive definite.
    /// - [`Error::Overflow`] if the factor does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity in `v`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector2::new(25.0, 1.0)).cholesky()?;
    /// let smaller = cholesky.downdate(Vector2::new(4.0, 0.0))?;
    /// assert!(smaller.l().diagonal().distance(Vector2::new(3.0, 1.0)) < 1e-14);
    /// assert_eq!(cholesky.downdate(Vector2::new(0.0, 1.0)), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rank_one_update", "rankUpdate", "cholupdate"))]
    pub fn downdate(&self, v: Vector<T, N>) -> Result<Self, Error> {
        check_finite(v.as_slice())?;
        let p = precision::<T>();
        let mut y = from_fn(|i| [p.widen(v[i])]);
        factor::solve_lower(&self.columns, &mut y);
        let rest = y.iter().fold(Working::<T>::one(), |rest, &[entry]| rest - entry * entry);
        let is_definite = rest > p.lit(tolerance::DOWNDATE_MARGIN) * count(N) * Real::eps();
        if !is_definite {
            return Err(Error::NotPositiveDefinite);
        }
        // `[L 0]` takes the unit vector `(y, √rest)` to `v`. The rotations that turn that vector onto
        // the last axis therefore leave `v` as the last column.
        let (mut downdated, mut length, mut last) = (*self, rest.sqrt(), [Zero::zero(); N]);
        each_row::<Working<T>, N, 1>(
            #[inline(always)]
            |step| {
                let k = N - 1 - step;
                let (rotation, longer) = Rotation::onto_first_axis(length, y[k][0]);
                length = longer;
                let column = &mut downdated.columns[k];
                for i in k..N {
                    (last[i], column[i]) = rotation.turn(last[i], column[i]);
                }
            },
        );
        downdated.check().map(|()| downdated)
    }

    /// Refuses a factor that does not fit the scalar, or has a zero on its diagonal.
    #[inline]
    pub(super) fn check(&self) -> Result<(), Error> {
        narrow_all(precision::<T>(), &self.columns)?;
        let is_definite = (0..N).all(|k| self.columns[k][k] > Zero::zero());
        if is_definite { Ok(()) } else { Err(Error::NotPositiveDefinite) }
    }
}
