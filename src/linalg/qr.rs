//! The QR and RQ decompositions, by Householder reflections.
//!
//! Step `k` reflects what is left of column `k` onto axis `k`. `Q` is the product of the
//! reflections, so it is orthonormal whatever the rank. Scaling a column scales only its column
//! of `R`, so each is first brought near one by a power of two.

use super::LeastSquares;
use crate::kernels::arrays::from_fn;
use crate::kernels::householder::Mirror;
use crate::kernels::vectors::{convert, vectorized};
use crate::scalar::choice::careful_in_fixed_point;
use crate::scalar::scaling::shift_to;
use crate::scalar::{Precision, Work, check_finite, largest_magnitude, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `A = Q·R` for a tall or square `A`: what [`Matrix::qr`] returns.
///
/// ```
/// # use laymat::row_major::*;
/// let a = Matrix::from_rows([[0.0, 3.0], [2.0, 1.0], [0.0, 4.0]]);
/// let qr = a.qr()?;
/// assert!((qr.q() - Matrix::from_rows([[0.0, 0.6], [1.0, 0.0], [0.0, 0.8]])).norm() < 1e-15);
/// assert!((qr.r() - Matrix::from_rows([[2.0, 1.0], [0.0, 5.0]])).norm() < 1e-15);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("QR", "HouseholderQR"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Qr<T, const R: usize, const C: usize, L: Layout> {
    q: Matrix<T, R, C, L>,
    r: Matrix<T, C, C, L>,
    /// The matrix itself, for the answers that rounded factors cannot give.
    matrix: Matrix<T, R, C, L>,
}

/// # QR
impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The thin QR decomposition, of a matrix of any rank. See [`Qr`].
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry of `R` does not fit, [`Error::NotFinite`] for NaN or
    /// infinity.
    ///
    /// With fewer rows than columns the call does not build (`cargo check` does not notice):
    ///
    /// ```compile_fail,E0080
    /// # use laymat::row_major::*;
    /// let _ = Matrix::<f32, 2, 3>::identity().qr();
    /// ```
    #[inline]
    pub fn qr(&self) -> Result<Qr<T, R, C, L>, Error> {
        const {
            assert!(
                R >= C,
                "`qr` needs at least as many rows as columns; for a wide matrix use \
                 `transpose().qr()`, `svd()` or `least_squares(..)`"
            );
        }
        let (mut q, mut r) = (self.to_rows(), [[T::zero(); C]; C]);
        careful_in_fixed_point!(p of T, decompose(p, &mut q, &mut r))?;
        Ok(Qr { q: Matrix::from_rows(q), r: Matrix::from_rows(r), matrix: *self })
    }

    /// `(upper, orthogonal)`, whose product is this square or wide matrix. `upper` is triangular
    /// with no negative diagonal entry, and the rows of `orthogonal` are orthonormal.
    ///
    /// It splits a camera matrix `K·R` into its intrinsics and its rotation. The second factor is a
    /// mirror if the determinant is negative.
    ///
    /// # Errors
    /// As for [`qr`](Self::qr). With more rows than columns the call does not build.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let k = Matrix::from_rows([[500.0, 0.0, 320.0], [0.0, 500.0, 240.0], [0.0, 0.0, 1.0]]);
    /// let turn = Matrix::from_rows([[0.6, 0.0, 0.8], [0.0, 1.0, 0.0], [-0.8, 0.0, 0.6]]);
    /// let (upper, orthogonal) = (k * turn).rq()?;
    /// assert!((upper - k).norm() < 1e-12 && (orthogonal - turn).norm() < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("RQ", "RQDecomp3x3"))]
    pub fn rq(&self) -> Result<(Matrix<T, R, R, L>, Self), Error> {
        const { assert!(R <= C, "`rq` needs at least as many columns as rows; use `qr()`") }
        // Mirroring in the other diagonal reverses products, and keeps a triangle upper.
        let (mut q, mut r) = (self.to_columns(), [[T::zero(); R]; R]);
        q.as_flattened_mut().reverse();
        careful_in_fixed_point!(p of T, decompose(p, &mut q, &mut r))?;
        q.as_flattened_mut().reverse();
        r.as_flattened_mut().reverse();
        Ok((Matrix::from_columns(r), Self::from_columns(q)))
    }
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Qr<T, R, C, L> {
    /// The factor with orthonormal columns.
    #[inline]
    pub fn q(&self) -> Matrix<T, R, C, L> {
        self.q
    }

    /// The upper triangular factor. No entry of its diagonal is negative.
    #[inline]
    pub fn r(&self) -> Matrix<T, C, C, L> {
        self.r
    }

    /// The `x` with `A·x = b`, or for a tall matrix the one that brings `A·x` nearest to `b`.
    ///
    /// A well-conditioned matrix of floats takes one product and one substitution. Any other, and
    /// fixed point, whose factors are rounded, is solved afresh: by [`Matrix::solve`] if it is
    /// square, and otherwise by [`LeastSquares`].
    ///
    /// # Errors
    /// [`Error::Singular`] if the columns are dependent, [`Error::Overflow`] if `x` does not fit,
    /// [`Error::NotFinite`] for NaN or infinity in `b`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let qr = Matrix::from_rows([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]).qr()?;
    /// assert!(qr.solve(Vector3::new(1.0, 3.0, 2.0))?.distance(Vector2::new(1.5, 0.5)) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve(&self, b: Vector<T, R>) -> Result<Vector<T, C>, Error> {
        let p = precision::<T>();
        // Factors that were rounded to a narrower scalar have lost the digits. With half of them
        // left, the matrix is far from what `Matrix::solve` calls singular.
        if const { T::Precision::IS_LOSSLESS }
            && amplification::<_, C>(|i, j| p.widen(self.r[(i, j)])) * p.eps().sqrt() <= p.lit(1.0)
            && p.widen(largest_magnitude(b.as_slice())) >= Work::least_safe_square()
            && let Ok(x) = self.r.solve_upper_triangular(b * self.q)
        {
            return Ok(x);
        }
        if const { R == C } {
            let square = Matrix::<T, C, C, L>::from_fn(|i, j| self.matrix[(i, j)]);
            square.solve(Vector::from_fn(|i| b[i]))
        } else {
            (0..R).map(|i| (self.matrix.row(i), b[i])).collect::<LeastSquares<T, C>>().solve()
        }
    }
}

impl<T: Real, const N: usize, L: Layout> Qr<T, N, N, L> {
    /// The [`determinant`](Matrix::determinant) of the matrix. It is computed from the matrix, since
    /// the diagonal of `R` loses the digits of small rows.
    ///
    /// # Panics
    /// In fixed point, if it does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1.0, 2.0], [3.0, 4.0]]).qr()?.determinant(), -2.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn determinant(&self) -> T {
        self.matrix.determinant()
    }

    /// The [`inverse`](Matrix::inverse) of the matrix, with the same digits and the same errors.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let qr = Matrix::from_rows([[2.0, 1.0], [1.0, 1.0]]).qr()?;
    /// assert_eq!(qr.inverse()?.to_rows(), [[1.0, -1.0], [-1.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_inverse")]
    #[inline]
    pub fn inverse(&self) -> Result<Matrix<T, N, N, L>, Error> {
        self.matrix.inverse()
    }
}

/// Replaces the rows of a matrix by those of `Q`, and writes the upper triangle of `R`.
fn decompose<P: Precision, const R: usize, const C: usize>(
    p: P,
    rows: &mut [[P::Scalar; C]; R],
    r: &mut [[P::Scalar; C]; C],
) -> Result<(), Error> {
    check_finite(rows.as_flattened())?;
    let shifts: [i32; C] = from_fn(|j| shift_to(0, &from_fn::<_, R>(|i| p.widen(rows[i][j]))));
    let mut a = [[p.lit(0.0); C]; R];
    for i in 0..R {
        a[i] = from_fn(|j| Work::times_power_of_two(p.widen(rows[i][j]), shifts[j]));
    }
    let (zero, one) = (p.lit(0.0), p.lit(1.0));
    let (mut mirrors, mut signs) = ([None; C], [one; C]);
    vectorized::<P::Work, C, _>(
        #[inline(always)]
        || {
            for k in 0..C {
                // One entry is on its axis already.
                if k + 1 < R
                    && let Some((mirror, image)) = Mirror::onto_axis(k, from_fn(|i| a[i][k]))
                {
                    mirror.reflect_across(&mut a, k + 1);
                    (mirrors[k], a[k][k]) = (Some(mirror), image);
                }
                signs[k] = if a[k][k] < zero { -one } else { one };
            }
            for i in 0..C {
                for j in i..C {
                    r[i][j] = p.narrow(Work::times_power_of_two(signs[i] * a[i][j], -shifts[j]))?;
                }
            }
            // The working copy now becomes Q, from the last reflection to the first.
            a.as_flattened_mut().fill(zero);
            for k in (0..C).rev() {
                a[k][k] = signs[k];
                if let Some(mirror) = &mirrors[k] {
                    mirror.reflect_across(&mut a, k);
                }
            }
            Ok::<_, Error>(())
        },
    )?;
    convert(&a, rows, |entry| p.round(entry));
    Ok(())
}

/// A bound on how much relative errors in the columns grow on the way to a solution.
/// Column `j` of `Q` is what the earlier ones leave of column `j`, over `r(j, j)`.
#[inline]
fn amplification<W: Work, const C: usize>(r: impl Fn(usize, usize) -> W) -> W {
    let (mut growths, mut total) = ([W::zero(); C], W::zero());
    for j in 0..C {
        // A pivot near underflow counts as an error too, and one of zero leaves no finite bound.
        let (pivot, least) = (r(j, j).abs(), W::least_safe_square());
        let inherited = (0..j).fold(pivot, |sum, i| sum + r(i, j).abs() * (growths[i] + W::one()));
        growths[j] = (inherited + least) / pivot;
        total += growths[j];
    }
    total
}
