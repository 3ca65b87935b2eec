//! The polar decomposition and the nearest rotation: `U·Σ·Vᵀ = (U·Vᵀ)·(V·Σ·Vᵀ)`.

use super::jacobi::Stop;
use super::svd::Parts;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{narrow, weighted_sum};
use crate::precision::choice::{careful_in_fixed_point, quick_then_careful};
use crate::precision::scaling::shifted;
use crate::precision::{Precision, Work, precision};
use crate::{ColumnMajor, Error, Layout, Matrix, Real};

/// # The orthogonal part
impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// `(orthogonal, symmetric)`, whose product is this matrix: a stretch along perpendicular axes,
    /// none of it negative, and then a rotation or a mirror.
    ///
    /// The first factor is the nearest matrix with orthonormal columns, or rows if it is wide. For
    /// one that is never a mirror, see [`nearest_rotation`](Self::nearest_rotation).
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry of the stretch does not fit; [`Error::NotFinite`] and
    /// [`Error::NoConvergence`] as for [`svd`](Self::svd).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (turn, stretch) = Matrix::from_rows([[0.0, -3.0], [2.0, 0.0]]).polar()?;
    /// assert_eq!(turn.to_rows(), [[0.0, -1.0], [1.0, 0.0]]);
    /// assert_eq!(stretch.to_rows(), [[2.0, 0.0], [0.0, 3.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("try_polar", "computeRotationScaling"))]
    pub fn polar(&self) -> Result<(Self, Matrix<T, C, C, L>), Error> {
        let (orthogonal, symmetric) = polar(precision::<T>(), &self.to_columns())?;
        Ok((Self::from_columns(orthogonal), Matrix::from_columns(symmetric)))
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
    #[doc(alias("kabsch", "procrustes", "orthonormalize"))]
    pub fn nearest_rotation(&self) -> Result<Self, Error> {
        nearest_rotation(precision::<T>(), &self.to_columns()).map(Self::from_columns)
    }
}

/// The columns of the orthogonal factor and of the symmetric one.
type Factors<T, const R: usize, const C: usize> = ([[T; R]; C], [[T; C]; C]);

fn polar<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
) -> Result<Factors<P::Scalar, R, C>, Error> {
    // An error in `V` enters the stretch multiplied by its size, so no early stop would do.
    careful_in_fixed_point!(p: P, polar_factors(p, columns))
}

fn polar_factors<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
) -> Result<Factors<P::Scalar, R, C>, Error> {
    let mut svd = Parts::<_, R, C>::zeros();
    svd.decompose(p, Stop::AtWorkingPrecision, |i, j| p.widen(columns[j][i]))?;
    let orthogonal = svd.orthogonal_part(p);
    let mut symmetric = [[num_traits::zero(); C]; C];
    for j in 0..C {
        let weights: [_; C] = from_fn(|k| svd.values[k] * svd.v[k][j]);
        symmetric[j] = narrow(p, &shifted(&weighted_sum(&svd.v, &weights, j), -svd.shift))?;
        (0..j).for_each(|i| symmetric[j][i] = symmetric[i][j]);
    }
    Ok((orthogonal, symmetric))
}

fn nearest_rotation<P: Precision, const N: usize>(
    p: P,
    columns: &[[P::Scalar; N]; N],
) -> Result<[[P::Scalar; N]; N], Error> {
    quick_then_careful!(
        p: P,
        rotation(p, Stop::AtNearestStep, columns),
        rotation(p, Stop::AtWorkingPrecision, columns)
    )
}

/// `U·Vᵀ`. If that is a mirror, reversing the direction of the least value costs the least.
fn rotation<P: Precision, const N: usize>(
    p: P,
    stop: Stop,
    columns: &[[P::Scalar; N]; N],
) -> Result<[[P::Scalar; N]; N], Error> {
    let mut svd = Parts::<_, N, N>::zeros();
    svd.decompose(p, stop, |i, j| p.widen(columns[j][i]))?;
    let mut rotation = Matrix::<_, N, N, ColumnMajor>::zeros();
    for j in 0..N {
        rotation.set_column(j, svd.orthogonal_column(j).into());
    }
    if rotation.determinant() < p.lit(0.0) {
        svd.u[N - 1] = svd.u[N - 1].map(|entry| -entry);
        return Ok(svd.orthogonal_part(p));
    }
    Ok(rotation.round_to(p).to_columns())
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    /// Column `j` of `U·Vᵀ`.
    #[inline]
    fn orthogonal_column(&self, j: usize) -> [W; R] {
        weighted_sum(&self.u, &self.v.each_ref().map(|v| v[j]), 0)
    }

    /// The columns of `U·Vᵀ`, rounded.
    fn orthogonal_part<P: Precision<Work = W>>(&self, p: P) -> [[P::Scalar; R]; C] {
        from_fn(|j| self.orthogonal_column(j).map(|entry| p.round(entry)))
    }
}
