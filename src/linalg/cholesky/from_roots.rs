//! A decomposition from square roots of its matrix, which is never formed: what a square-root filter needs.

use core::marker::PhantomData;

use num_traits::Zero;

use super::Cholesky;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{dot, subtract};
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Precision, Work, largest_magnitude, precision};
use crate::{Error, Layout, Matrix, Real};

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
    /// The decomposition of `l * l.transpose()`, for a lower triangular `l`.
    ///
    /// It trusts the factor, so that product may be too near singular for [`Matrix::cholesky`]. A column
    /// whose diagonal entry is negative is negated, which leaves the product as it is.
    ///
    /// # Errors
    /// - [`Error::NotTriangular`] if an entry above the diagonal is not zero.
    /// - [`Error::NotPositiveDefinite`] if one on the diagonal is zero.
    /// - [`Error::NotFinite`] for NaN or infinity.
    /// - [`Error::Overflow`] if a column to be negated holds the least value of fixed point.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let l = Matrix::from_rows([[1.0_f32, 0.0], [1.0, 1e-4]]);
    /// assert_eq!(Cholesky::from_factor(&l)?.l(), l);
    /// assert_eq!(l.mul_transpose(&l).cholesky(), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("pack_dirty", "new_unchecked"))]
    pub fn from_factor(l: &Matrix<T, N, N, L>) -> Result<Self, Error> {
        l.check_finite()?;
        if (0..N).any(|j| (0..j).any(|i| !l[(i, j)].is_zero())) {
            return Err(Error::NotTriangular);
        }
        let mut cholesky = Self { columns: [[Zero::zero(); N]; N], layout: PhantomData };
        for j in 0..N {
            for i in j..N {
                let entry = precision::<T>().widen(l[(i, j)]);
                cholesky.columns[j][i] = if l[(j, j)] < T::zero() { -entry } else { entry };
            }
        }
        cholesky.check().map(|()| cholesky)
    }

    /// The decomposition of `A·Aᵀ + B·Bᵀ`, for any widths. The sum is never formed, so it keeps twice the
    /// digits of a small eigenvalue, and need not fit the scalar.
    ///
    /// A square-root filter predicts by `from_roots(&(f * p.l()), &noise_root)`. Each row of the factor is
    /// exact for a row of `[A B]` that is within rounding of the given one, beside that row's length.
    ///
    /// # Errors
    /// - [`Error::NotPositiveDefinite`] if `A` and `B` have fewer than `N` columns in all, or the factor
    ///   has a zero on its diagonal. As in [`from_factor`](Self::from_factor), a tiny entry there is trusted.
    /// - [`Error::Overflow`] if the factor does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (a, b) = (Matrix::from_rows([[3.0], [0.0]]), Matrix::from_rows([[4.0, 0.0], [0.0, 2.0]]));
    /// assert_eq!(Cholesky::from_roots(&a, &b)?.l().to_rows(), [[5.0, 0.0], [0.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("tria", "triangularize", "square_root_filter"))]
    pub fn from_roots<const A: usize, const B: usize>(
        a: &Matrix<T, N, A, L>,
        b: &Matrix<T, N, B, L>,
    ) -> Result<Self, Error> {
        a.check_finite().and(b.check_finite())?;
        if A + B < N {
            return Err(Error::NotPositiveDefinite);
        }
        // `[A B] = L·Q` with orthonormal rows in `Q`, by modified Gram-Schmidt. Its `L` is as accurate as
        // that of Householder reflections (Björck and Paige), and it needs no matrix of width `A + B`.
        let p = precision::<T>();
        let (mut a, mut b) = (p.widen_all(&a.to_rows()), p.widen_all(&b.to_rows()));
        let mut cholesky = Self { columns: [[Zero::zero(); N]; N], layout: PhantomData };
        for (k, column) in cholesky.columns.iter_mut().enumerate() {
            let (mut front, mut back) = (a[k], b[k]);
            column[k] = normalize(&mut front, &mut back)?;
            for i in k + 1..N {
                column[i] = dot(&a[i], &front) + dot(&b[i], &back);
                subtract(&mut a[i], column[i], &front);
                subtract(&mut b[i], column[i], &back);
            }
        }
        cholesky.check().map(|()| cholesky)
    }
}

/// Scales a row, which comes in two parts, to length one, and returns the length that it had.
#[inline]
fn normalize<W: Work, const A: usize, const B: usize>(
    front: &mut [W; A],
    back: &mut [W; B],
) -> Result<W, Error> {
    let (mut square, mut shift) = (dot(front, front) + dot(back, back), 0);
    if !Work::is_safe_square(square) {
        shift = shift_to(0, &[largest_magnitude(front), largest_magnitude(back)]);
        (*front, *back) = (shifted(front, shift), shifted(back, shift));
        square = dot(front, front) + dot(back, back);
    }
    if square.is_zero() {
        return Err(Error::NotPositiveDefinite);
    }
    let length = square.sqrt();
    let over_length = W::divider(length);
    (*front, *back) = (from_fn(|j| over_length(front[j])), from_fn(|j| over_length(back[j])));
    Ok(shifted(&[length], -shift)[0])
}
