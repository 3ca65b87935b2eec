//! The singular value decomposition, of any shape.

mod batch;
mod jacobi;

pub(super) use self::batch::abreast;
use self::jacobi::{complete, orthogonalize};
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{dot, narrow, subtract};
use crate::linalg::jacobi::check_gaps;
use crate::scalar::choice::quick_then_careful;
use crate::scalar::scaling::shifted;
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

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
#[must_use]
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
        quick_then_careful!(p of T, {
            let mut parts = Parts::<_, R, C>::zeros();
            parts.decompose(p, |i, j| p.widen(self[(i, j)]))?;
            // A matrix that is not square has further directions, whose value is zero.
            check_gaps(p, &parts.values[..R.min(C)], R != C)?;
            parts.rounded(p)
        })
    }

    /// The singular values alone, for less work: those of [`svd`](Self::svd), with its errors.
    /// They descend. There is one for each column, so those of a wide matrix end in `C - R` zeros,
    /// and its least true value is at index `R - 1`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let values = Matrix::from_rows([[0.0, 2.0], [-8.0, 0.0]]).singular_values()?;
    /// assert_eq!(values.x / values.y, 4.0); // the condition number
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("svdvals", "singularValues", "cond"))]
    #[inline]
    pub fn singular_values(&self) -> Result<Vector<T, C>, Error> {
        let (p, mut values) = (precision::<T>(), Vector::zeros());
        if const { R >= C } {
            values = values_of_lines(p, &self.to_columns())?.into();
        } else {
            values.as_mut_slice()[..R].copy_from_slice(&values_of_lines(p, &self.to_rows())?);
        }
        Ok(values)
    }
}

/// The singular values of `K` lines of length `M >= K`.
fn values_of_lines<P: Precision, const M: usize, const K: usize>(
    p: P,
    lines: &[[P::Scalar; M]; K],
) -> Result<[P::Scalar; K], Error> {
    let (mut a, mut values) = (p.widen_all(lines), [p.lit(0.0); K]);
    let shift = orthogonalize(p, &mut a, &mut values, &mut [[]; K])?;
    narrow(p, &shifted(&values, -shift))
}

/// An [`Svd`] of `A·2^shift` in a working precision, as columns.
pub(super) struct Parts<W, const R: usize, const C: usize> {
    pub(super) u: [[W; R]; C],
    pub(super) values: [W; C],
    pub(super) v: [[W; C]; C],
    pub(super) shift: i32,
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    /// Room for [`decompose`](Self::decompose), which works in place to spare the stack.
    #[inline]
    pub(super) fn zeros() -> Self {
        let zero = W::zero();
        Self { u: [[zero; R]; C], values: [zero; C], v: [[zero; C]; C], shift: 0 }
    }

    /// Decomposes the matrix that has `entry(row, column)`.
    #[inline]
    pub(super) fn decompose<P: Precision<Work = W>>(
        &mut self,
        p: P,
        entry: impl Fn(usize, usize) -> W,
    ) -> Result<(), Error> {
        if const { R >= C } {
            (0..C).for_each(|j| self.u[j] = from_fn(|i| entry(i, j)));
            self.shift = orthogonalize(p, &mut self.u, &mut self.values, &mut self.v)?;
        } else {
            // The transpose of a wide matrix is tall, and has `u` and `v` exchanged.
            (0..R).for_each(|i| self.v[i] = from_fn(|j| entry(i, j)));
            let (rows, values) = (first::<_, R>(&mut self.v), first(&mut self.values));
            self.shift = orthogonalize(p, rows, values, first(&mut self.u))?;
            complete(&mut self.v, R);
        }
        Ok(())
    }

    #[inline]
    fn rounded<P: Precision<Work = W>, L: Layout>(
        &self,
        p: P,
    ) -> Result<Svd<P::Scalar, R, C, L>, Error> {
        Ok(Svd {
            singular_values: narrow(p, &shifted(&self.values, -self.shift))?.into(),
            u: Matrix::from_fn(|i, j| p.round(self.u[j][i])),
            v: Matrix::from_fn(|i, j| p.round(self.v[j][i])),
        })
    }

    /// Prepares dual numbers for a product of the factors.
    ///
    /// The vectors of equal values have no derivative, though their products do. The iteration
    /// leaves that in the overlaps of the vectors, whose own value is zero. Taking a `share` of each
    /// overlap from both vectors moves it to where it belongs: a half for `U·Vᵀ`, and all for
    /// `V·Σ⁻¹·Uᵀ`.
    #[inline]
    pub(super) fn mend_derivatives<P: Precision<Work = W>>(&mut self, share: W) {
        fn separate<W: Work, const M: usize>(vectors: &mut [[W; M]], share: W) {
            for (i, j) in (0..vectors.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
                let (first, second) = (vectors[i], vectors[j]);
                let overlap = share * dot(&first, &second);
                subtract(&mut vectors[i], overlap, &second);
                subtract(&mut vectors[j], overlap, &first);
            }
        }
        if const { P::MAY_CARRY_DERIVATIVES } {
            separate(&mut self.u, share);
            separate(&mut self.v, share);
        }
    }
}

#[inline(always)]
fn first<A, const COUNT: usize>(items: &mut [A]) -> &mut [A; COUNT] {
    items.first_chunk_mut().expect("a wide matrix has more columns than rows")
}
