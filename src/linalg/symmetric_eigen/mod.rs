//! Eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's method where that is the better.
//!
//! Each rotation `J` clears one off-diagonal pair of `JᵀAJ`. When none is left, the diagonal holds
//! the values and the product of the rotations the vectors.
//!
//! Beyond 4x4 the QR iteration of [`tridiagonal`] is quicker. But its errors are all relative to
//! the largest value, and it drops the derivative of an entry whose value is zero. So a matrix whose
//! rows differ much in size, and a user's own scalar, take Jacobi's method at every size.

mod tridiagonal;

use num_traits::Zero;

use super::batch::{Answer, Answers, Flags, Problems};
use super::jacobi::{
    Convergence, check_gaps, clear_other_lanes, rescale, sort, sweep, until_converged,
};
use super::symmetry::{check_symmetric, has_small_gaps, midpoint};
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{absolute_sum, identity, narrow};
use crate::scalar::choice::quick_then_careful;
use crate::scalar::scaling::{shifted, top_exponent};
use crate::scalar::{Abreast, Precision, Work, largest_magnitude, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `A = V·diag(values)·Vᵀ` for a symmetric `A`: what [`Matrix::symmetric_eigen`] returns.
///
/// ```
/// # use laymat::row_major::*;
/// let a = Matrix::from_rows([[2.0, 1.0], [1.0, 2.0]]);
/// let laymat::SymmetricEigen { values, vectors } = a.symmetric_eigen()?;
/// assert_eq!(values, Vector2::new(1.0, 3.0));
/// assert!((a * vectors.column(1)).distance(vectors.column(1) * 3.0) < 1e-15);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "SelfAdjointEigenSolver")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct SymmetricEigen<T, const N: usize, L: Layout> {
    /// The eigenvalues, ascending.
    #[doc(alias = "eigenvalues")]
    pub values: Vector<T, N>,
    /// Orthonormal eigenvectors, as columns in the order of the values. Their signs mean nothing.
    #[doc(alias = "eigenvectors")]
    pub vectors: Matrix<T, N, N, L>,
}

/// # Eigenvalues
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The eigenvalues and eigenvectors of a symmetric matrix, computed from its
    /// [symmetric part](Self::symmetric_part). See [`SymmetricEigen`].
    ///
    /// # Errors
    /// - [`Error::NotSymmetric`] as for [`cholesky`](Self::cholesky).
    /// - [`Error::Overflow`] if an eigenvalue does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    /// - [`Error::NoConvergence`] if the iteration reaches its bound, as no known matrix does.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let shear = Matrix::from_rows([[1.0, 1.0], [0.0, 1.0]]);
    /// assert_eq!(shear.symmetric_eigen(), Err(Error::NotSymmetric));
    /// ```
    #[doc(alias("eigh", "findEigenvaluesSymReal"))]
    #[inline]
    pub fn symmetric_eigen(&self) -> Result<SymmetricEigen<T, N, L>, Error> {
        let columns = self.to_columns();
        check_symmetric(precision::<T>(), &columns)?;
        let (values, vectors) = quick_then_careful!(p of T, decompose(p, &columns))?;
        Ok(SymmetricEigen { values: values.into(), vectors: Matrix::from_columns(vectors) })
    }
}

/// Rows that differ in size by more than this suggest eigenvalues so small that the QR iteration
/// would cost them digits.
const GRADED: f64 = 64.0;

/// The values, and the vectors as columns.
type Pairs<T, const N: usize> = ([T; N], [[T; N]; N]);

fn decompose<P: Precision, const N: usize>(
    p: P,
    columns: &[[P::Scalar; N]; N],
) -> Result<Pairs<P::Scalar, N>, Error> {
    let mut a = p.widen_all(columns);
    symmetrize(&mut a);
    let (mut shift, mut is_graded) = (0, false);
    if const { P::IS_LOSSLESS } {
        let sizes = absolute_sum(&a);
        let largest = largest_magnitude(&sizes);
        is_graded = sizes.iter().any(|&size| size * p.lit(GRADED) < largest);
        if !is_in_range(largest) {
            // As high as is safe, which keeps the most of the small entries.
            let room = (8 * N + 1).ilog2() as i32 + 1;
            shift = rescale(&mut a, top_exponent::<P::Work>() - room);
        }
    }
    let (mut vectors, convergence) = (identity(), Convergence::of(p));
    let mut values = if const { N > 4 && !P::MAY_CARRY_DERIVATIVES } && !is_graded {
        tridiagonal::diagonalize(&mut a, &mut vectors)?
    } else if diagonalize(&mut a, &mut vectors, &convergence) {
        from_fn(|k| a[k][k])
    } else {
        return Err(Error::NoConvergence);
    };
    sort(&mut values, Abreast::is_below, (&mut vectors, &mut [[]; N]));
    check_gaps(p, &values, false)?;
    Ok((narrow(p, &shifted(&values, -shift))?, p.round_all(&vectors)))
}

/// For [`batch::symmetric_eigen`](super::batch::symmetric_eigen).
impl<T: Real, const N: usize, L: Layout> Answer<T, N, N, L> for SymmetricEigen<T, N, L> {
    fn alone(matrix: &Matrix<T, N, N, L>, _: &Vector<T, N>) -> Result<Self, Error> {
        matrix.symmetric_eigen()
    }

    #[inline(always)]
    fn abreast(problems: &Problems<T>, answers: &mut Answers<T>) -> Flags {
        let mut a = problems.lines::<N, N>(0);
        let is_symmetric = has_small_gaps::<_, N>(|i, j| a[i][j]);
        symmetrize(&mut a);
        let largest = absolute_sum(&a).into_iter().fold(Zero::zero(), Abreast::larger);
        let is_ordinary = is_symmetric & is_in_range(largest);
        clear_other_lanes(is_ordinary, a.as_flattened_mut());
        let mut vectors = identity::<_, N, N>();
        let convergence = Convergence::of(precision::<T>());
        let has_converged = diagonalize(&mut a, &mut vectors, &convergence);
        let mut values: [_; N] = from_fn(|k| a[k][k]);
        sort(&mut values, Abreast::is_below, (&mut vectors, &mut [[]; N]));
        answers.write(0, vectors.as_flattened());
        answers.write(N * N, &values);
        is_ordinary & has_converged
    }

    #[inline(always)]
    fn of_lane(answers: &Answers<T>, lane: usize) -> Result<Self, Error> {
        let (vectors, [values]) = (answers.lane(0, lane), answers.lane(N * N, lane));
        Ok(SymmetricEigen { values: values.into(), vectors: Matrix::from_columns(vectors) })
    }
}

/// Replaces a matrix by its symmetric part, in which no entry is -0.
#[inline(always)]
fn symmetrize<X: Abreast, const N: usize>(a: &mut [[X; N]; N]) {
    for j in 0..N {
        a[j][j] += X::zero();
        for i in j + 1..N {
            a[j][i] = midpoint(a[j][i], a[i][j]) + X::zero();
            a[i][j] = a[j][i];
        }
    }
}

/// Whether a matrix with this largest sum of a row needs no scaling.
#[inline(always)]
fn is_in_range<X: Abreast>(largest: X) -> X::Mask {
    let least = X::Lane::least_safe_square() / X::Lane::eps();
    largest.is_within(least, X::Lane::largest() * Real::lit(0.125))
}

/// Rotates the lower triangle of `a` until it is diagonal, and says in which lanes it has become so.
#[inline(always)]
fn diagonalize<X: Abreast, const N: usize>(
    a: &mut [[X; N]; N],
    vectors: &mut [[X; N]; N],
    convergence: &Convergence<X::Lane>,
) -> X::Mask {
    until_converged(
        #[inline(always)]
        || sweep!(p, q in N => clear(a, vectors, (p, q), convergence)),
    )
}

/// Clears entry `(q, p)` of the lower triangle, and says where it was negligible already.
#[inline(always)]
fn clear<X: Abreast, const N: usize>(
    a: &mut [[X; N]; N],
    vectors: &mut [[X; N]; N],
    (p, q): (usize, usize),
    convergence: &Convergence<X::Lane>,
) -> X::Mask {
    let (first, second, b) = (a[p][p], a[q][q], a[p][q]);
    let allowed = X::splat(convergence.relative) * first.abs().smaller(second.abs());
    let negligible = b.abs().is_at_most(allowed.larger(X::splat(convergence.floor)));
    if let Some((rotation, tan, turns)) = convergence.rotation((second - first, b), negligible) {
        let change = tan * b;
        (a[p][p], a[q][q]) = (first - change, second + change);
        a[p][q] = X::select(turns, X::zero(), b);
        for k in 0..N {
            if k != p && k != q {
                let ((i, j), (m, n)) = ((k.min(p), k.max(p)), (k.min(q), k.max(q)));
                (a[i][j], a[m][n]) = rotation.turn(a[i][j], a[m][n]);
            }
        }
        rotation.turn_lines(vectors, p, q);
    }
    negligible
}
