//! The singular value decomposition, of any shape, and the nearest rotation.

use super::one_sided::{Tall, complete};
use crate::kernels::arrays::transposed;
use crate::kernels::vectors::{map, narrow};
use crate::precision::scaling::shifted;
use crate::precision::{Precision, Work, precision};
use crate::{ColumnMajor, Error, Layout, Matrix, Real, Vector};

/// `A = u·diag(singular_values)·vᵀ`: what [`Matrix::svd`] returns.
///
/// A wide matrix has only `R` singular values, so the last `C - R` are zero, as are those columns
/// of `u`. The columns of `v` whose values are zero span the null space.
///
/// ```
/// # use laymat::row_major::*;
/// let a = Matrix::from_rows([[0.0, 2.0, 0.0], [3.0, 0.0, 0.0]]);
/// let laymat::Svd { u, singular_values, v } = a.svd()?;
/// assert_eq!(singular_values, Vector3::new(3.0, 2.0, 0.0));
/// assert_eq!(u * Matrix::from_diagonal(singular_values) * v.transpose(), a);
/// assert_eq!(a * v.column(2), Vector2::zeros());
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("SVD", "JacobiSVD"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Svd<T, const R: usize, const C: usize, L: Layout> {
    /// The left singular vectors, as columns. The first `min(R, C)` are orthonormal at any rank.
    pub u: Matrix<T, R, C, L>,
    /// The singular values: descending, and none negative.
    pub singular_values: Vector<T, C>,
    /// The right singular vectors, as orthonormal columns. This is `V`, not its transpose.
    pub v: Matrix<T, C, C, L>,
}

/// # Singular values
impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The singular value decomposition, of a matrix of any shape and rank. See [`Svd`].
    ///
    /// # Errors
    /// - [`Error::Overflow`] if a singular value does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    /// - [`Error::NoConvergence`] after 100 sweeps, which no known matrix needs.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // The square of the second value is lost beside that of the first.
    /// let a = Matrix::from_rows([[1.0_f32, 1.0], [1e-4, 0.0], [0.0, 1e-4]]);
    /// assert!((a.svd()?.singular_values.y - 1e-4).abs() < 1e-10);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn svd(&self) -> Result<Svd<T, R, C, L>, Error> {
        let p = precision::<T>();
        let Parts { u, values, v, shift } = Parts::of(p, &self.to_columns())?;
        Ok(Svd {
            singular_values: narrow(p, &shifted(&values, -shift))?.into(),
            u: Matrix::from_columns(map(&u, |entry| p.round(entry))),
            v: Matrix::from_columns(map(&v, |entry| p.round(entry))),
        })
    }
}

impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The rotation nearest to this matrix in the Frobenius [`norm`](Self::norm): orthonormal, with
    /// determinant +1, and never a mirror. Where several are equally near, it is one of them.
    ///
    /// Of `Σ to·fromᵀ` over pairs of centred points, it is the rotation that best fits them.
    ///
    /// # Errors
    /// [`Error::NotFinite`] and [`Error::NoConvergence`] as for [`svd`](Self::svd).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mirror = Matrix::from_diagonal(Vector3::new(3.0, -2.0, 1.0));
    /// assert_eq!(mirror.nearest_rotation()?.diagonal(), Vector3::new(1.0, -1.0, -1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("kabsch", "procrustes", "polar", "orthonormalize"))]
    pub fn nearest_rotation(&self) -> Result<Self, Error> {
        nearest_rotation(precision::<T>(), &self.to_columns()).map(Self::from_columns)
    }
}

/// `U·Vᵀ`. If that is a mirror, reversing the direction of the least value costs the least.
fn nearest_rotation<P: Precision, const N: usize>(
    p: P,
    columns: &[[P::Scalar; N]; N],
) -> Result<[[P::Scalar; N]; N], Error> {
    let Tall { mut u, v, .. } = Tall::of(p, columns)?;
    let product = |u| Matrix::<_, N, N, ColumnMajor>::from_columns(u) * Matrix::from_rows(v);
    let mut rotation = product(u);
    if rotation.determinant() < p.lit(0.0) {
        u[N - 1] = u[N - 1].map(|entry| -entry);
        rotation = product(u);
    }
    Ok(rotation.round_to(p).to_columns())
}

/// An [`Svd`] of `A·2^shift` in a working precision, as columns.
pub(super) struct Parts<W, const R: usize, const C: usize> {
    pub(super) u: [[W; R]; C],
    pub(super) values: [W; C],
    pub(super) v: [[W; C]; C],
    pub(super) shift: i32,
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    #[inline]
    pub(super) fn of<P: Precision<Work = W>>(
        p: P,
        columns: &[[P::Scalar; R]; C],
    ) -> Result<Self, Error> {
        if const { R >= C } {
            let Tall { u, values, v, shift } = Tall::of(p, columns)?;
            Ok(Self { u, values, v, shift })
        } else {
            Tall::of(p, &transposed(columns)).map(Self::from_transpose)
        }
    }

    fn from_transpose(tall: Tall<W, C, R>) -> Self {
        let (zero, shift) = (W::zero(), tall.shift);
        let mut wide = Self { u: [[zero; R]; C], values: [zero; C], v: [[zero; C]; C], shift };
        wide.u[..R].copy_from_slice(&tall.v);
        wide.values[..R].copy_from_slice(&tall.values);
        wide.v[..R].copy_from_slice(&tall.u);
        complete(&mut wide.v, R);
        wide
    }
}
