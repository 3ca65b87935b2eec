//! The polar decomposition and the nearest rotation: `U·Σ·Vᵀ = (U·Vᵀ)·(V·Σ·Vᵀ)`.

use super::batch::{Answer, Answers, Flags, Problems};
use super::svd::{self, Parts};
use crate::kernels::arrays::{from_fn, reshape};
use crate::kernels::elimination::{Factors, Pivots};
use crate::kernels::vectors::{combination, count, dot, min, narrow, weighted_sum};
use crate::scalar::choice::{in_own_frame, quick_then_careful};
use crate::scalar::scaling::shifted;
use crate::scalar::{Precision, Work, max, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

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
        let (mut orthogonal, mut symmetric) = (self.to_columns(), [[T::zero(); C]; C]);
        quick_then_careful!(p of T, factors(p, &mut orthogonal, &mut symmetric))?;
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
        let mut columns = self.to_columns();
        quick_then_careful!(p of T, rotation(p, &mut columns))?;
        Ok(Self::from_columns(columns))
    }
}

/// `(orthogonal, symmetric)`.
pub(super) type Polar<T, const R: usize, const C: usize, L> =
    (Matrix<T, R, C, L>, Matrix<T, C, C, L>);

/// For [`batch::polar`](super::batch::polar).
impl<T: Real, const R: usize, const C: usize, L: Layout> Answer<T, R, C, L> for Polar<T, R, C, L> {
    fn alone(matrix: &Matrix<T, R, C, L>, _: &Vector<T, R>) -> Result<Self, Error> {
        matrix.polar()
    }

    #[inline(always)]
    fn abreast(problems: &Problems<T>, answers: &mut Answers<T>) -> Flags {
        svd::abreast::<T, R, C>(problems, answers)
    }

    #[inline(always)]
    fn of_lane(answers: &Answers<T>, lane: usize) -> Result<Self, Error> {
        let (mut orthogonal, mut symmetric) = ([[T::zero(); R]; C], [[T::zero(); C]; C]);
        let mut svd = Parts::of_lane(answers, lane);
        multiply_out(precision::<T>(), &mut svd, &mut orthogonal, &mut symmetric)?;
        Ok((Matrix::from_columns(orthogonal), Matrix::from_columns(symmetric)))
    }
}

/// For [`batch::nearest_rotation`](super::batch::nearest_rotation).
impl<T: Real, const N: usize, L: Layout> Answer<T, N, N, L> for Matrix<T, N, N, L> {
    fn alone(matrix: &Matrix<T, N, N, L>, _: &Vector<T, N>) -> Result<Self, Error> {
        matrix.nearest_rotation()
    }

    #[inline(always)]
    fn abreast(problems: &Problems<T>, answers: &mut Answers<T>) -> Flags {
        svd::abreast::<T, N, N>(problems, answers)
    }

    #[inline(always)]
    fn of_lane(answers: &Answers<T>, lane: usize) -> Result<Self, Error> {
        let mut columns = [[T::zero(); N]; N];
        write_rotation(precision::<T>(), &mut Parts::of_lane(answers, lane), &mut columns)?;
        Ok(Matrix::from_columns(columns))
    }
}

/// Replaces the columns of a matrix by those of the orthogonal factor, and writes the other.
fn factors<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &mut [[P::Scalar; R]; C],
    symmetric: &mut [[P::Scalar; C]; C],
) -> Result<(), Error> {
    let mut svd = Parts::<_, R, C>::zeros();
    svd.decompose(p, |i, j| p.widen(columns[j][i]))?;
    multiply_out(p, &mut svd, columns, symmetric)
}

/// Writes `U·Vᵀ` over the columns of the matrix, and `V·Σ·Vᵀ`.
#[inline(always)]
fn multiply_out<P: Precision, const R: usize, const C: usize>(
    p: P,
    svd: &mut Parts<P::Work, R, C>,
    columns: &mut [[P::Scalar; R]; C],
    symmetric: &mut [[P::Scalar; C]; C],
) -> Result<(), Error> {
    if const { R > 0 && C > 0 } {
        // Rounding moves the stretch by its own size, and turns the rest by that over the least value.
        let rounding = svd.rounding(p);
        let least = min(max(svd.values[R.min(C) - 1], rounding), p.lit(1.0));
        if !p.suffices(rounding / least) {
            return Err(Error::NoConvergence);
        }
    }
    svd.mend_derivatives::<P>(p.lit(0.5));
    for j in 0..C {
        let column = if const { P::MAY_CARRY_DERIVATIVES } {
            // `Qᵀ·A` has the derivative that `V·Σ·Vᵀ` lacks between equal values.
            from_fn(|i| dot(&svd.orthogonal_column(i), &columns[j].map(|entry| p.widen(entry))))
        } else {
            shifted(&svd.stretch_column(j), -svd.shift)
        };
        symmetric[j] = narrow(p, &column)?;
        (0..j).for_each(|i| symmetric[j][i] = symmetric[i][j]);
    }
    (0..C).for_each(|j| columns[j] = svd.orthogonal_column(j).map(|entry| p.round(entry)));
    Ok(())
}

fn rotation<P: Precision, const N: usize>(
    p: P,
    columns: &mut [[P::Scalar; N]; N],
) -> Result<(), Error> {
    let mut svd = Parts::<_, N, N>::zeros();
    svd.decompose(p, |i, j| p.widen(columns[j][i]))?;
    write_rotation(p, &mut svd, columns)
}

/// Writes the columns of `U·Vᵀ`. If that is a mirror, reversing the direction of the least value costs
/// the least.
#[inline(always)]
fn write_rotation<P: Precision, const N: usize>(
    p: P,
    svd: &mut Parts<P::Work, N, N>,
    columns: &mut [[P::Scalar; N]; N],
) -> Result<(), Error> {
    svd.mend_derivatives::<P>(p.lit(0.5));
    if is_mirror(&svd.u) != is_mirror(&svd.v) {
        svd.u[N - 1] = svd.u[N - 1].map(|entry| -entry);
        svd.values[N - 1] = -svd.values[N - 1];
    }
    if const { N > 1 } {
        // Rounding turns the result by its own size over the least sum of two values.
        let rounding = svd.rounding(p);
        if !p.suffices(rounding / max(svd.values[N - 2] + svd.values[N - 1], rounding)) {
            return Err(Error::NoConvergence);
        }
    }
    (0..N).for_each(|j| columns[j] = svd.orthogonal_column(j).map(|entry| p.round(entry)));
    Ok(())
}

/// Whether an orthogonal matrix has the determinant -1. Its sign needs no careful path.
fn is_mirror<W: Work, const N: usize>(lines: &[[W; N]; N]) -> bool {
    if const { N == 3 } {
        let [a, b, c] = reshape::<W, N, N, 3, 3>(lines).map(Vector::from);
        return a.cross(b).dot(c) < W::zero();
    }
    let mut factors = Factors::start(lines);
    factors.eliminate(&mut Pivots::LargestInColumn);
    factors.determinant().0 < W::zero()
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    /// A bound on how far rounding has moved the matrix.
    fn rounding<P: Precision<Work = W>>(&self, p: P) -> W {
        count::<W>(8 * R.max(C)) * W::eps() * max(self.values[0], p.step())
    }

    /// Column `j` of `U·Vᵀ`.
    #[inline(always)]
    fn orthogonal_column(&self, j: usize) -> [W; R] {
        Self::in_place(|| combination(&self.u, &from_fn(|k| self.v[k][j])))
    }

    /// Column `j` of `V·Σ·Vᵀ`, from the diagonal down.
    #[inline(always)]
    fn stretch_column(&self, j: usize) -> [W; C] {
        Self::in_place(|| {
            weighted_sum(&self.v, &from_fn::<W, C>(|k| self.values[k] * self.v[k][j]), j)
        })
    }

    /// Runs work on large parts out of line. In its caller's loop, the compiler would copy them to
    /// the stack.
    #[inline(always)]
    fn in_place<A>(work: impl FnOnce() -> A) -> A {
        if const { size_of::<Self>() <= 512 } { work() } else { in_own_frame(work) }
    }
}
