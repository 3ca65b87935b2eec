//! Eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's method where that is the better.
//!
//! Each rotation `J` clears one off-diagonal pair of `JᵀAJ`. When none is left, the diagonal holds
//! the values and the product of the rotations the vectors.
//!
//! Beyond 4x4 the QR iteration of [`tridiagonal`] is quicker. But its errors are all relative to
//! the largest value, and it drops the derivative of an entry whose value is zero. So a matrix whose
//! rows differ much in size, and a user's own scalar, take Jacobi's method at every size.

mod tridiagonal;

use super::symmetry::{check_symmetric, midpoint};
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{absolute_sum, identity, min, narrow};
use crate::linalg::jacobi::{Convergence, MOST_SWEEPS, Stop, arrange, places, sweep};
use crate::scalar::choice::quick_then_careful;
use crate::scalar::scaling::{shift_to, shifted, top_exponent};
use crate::scalar::{Precision, Work, largest_magnitude, max, precision};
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
        let (values, vectors) = pairs(precision::<T>(), &self.to_columns())?;
        Ok(SymmetricEigen { values: values.into(), vectors: Matrix::from_columns(vectors) })
    }
}

/// Rows that differ in size by more than this suggest eigenvalues so small that the QR iteration
/// would cost them digits.
const GRADED: f64 = 64.0;

/// The values, and the vectors as columns.
type Pairs<T, const N: usize> = ([T; N], [[T; N]; N]);

#[inline]
fn pairs<P: Precision, const N: usize>(
    p: P,
    columns: &[[P::Scalar; N]; N],
) -> Result<Pairs<P::Scalar, N>, Error> {
    check_symmetric(p, columns)?;
    quick_then_careful!(
        p: P,
        decompose(p, Stop::AtNearestStep, columns),
        decompose(p, Stop::AtWorkingPrecision, columns)
    )
}

fn decompose<P: Precision, const N: usize>(
    p: P,
    stop: Stop,
    columns: &[[P::Scalar; N]; N],
) -> Result<Pairs<P::Scalar, N>, Error> {
    let mut a = [[p.lit(0.0); N]; N];
    for j in 0..N {
        a[j][j] = p.widen(columns[j][j]);
        for i in j + 1..N {
            a[j][i] = midpoint(p.widen(columns[j][i]), p.widen(columns[i][j]));
            a[i][j] = a[j][i];
        }
    }
    let (mut shift, mut is_graded) = (0, false);
    if const { P::IS_LOSSLESS } {
        let sizes = absolute_sum(&a);
        let largest = largest_magnitude(&sizes);
        is_graded = sizes.iter().any(|&size| size * p.lit(GRADED) < largest);
        let least = <P::Work as Work>::least_safe_square() / p.eps();
        if !(least..=p.lit(0.125) * Real::largest()).contains(&largest) {
            shift = rescale(&mut a);
        }
    }
    let (mut vectors, convergence) = (identity(), Convergence::of(p, stop));
    let mut values = if const { N > 4 && !P::MAY_CARRY_DERIVATIVES } && !is_graded {
        tridiagonal::diagonalize(&mut a, &mut vectors)?
    } else {
        diagonalize(&mut a, &mut vectors, &convergence)?
    };
    let places = places(&values);
    arrange(&mut values, &places);
    if !convergence.separates(&values, false) {
        return Err(Error::NoConvergence);
    }
    let mut rounded = [[num_traits::zero(); N]; N];
    for k in 0..N {
        rounded[places[k]] = vectors[k].map(|entry| p.round(entry));
    }
    Ok((narrow(p, &shifted(&values, -shift))?, rounded))
}

/// Scales as high as is safe, which keeps the most of the small entries, and returns the shift.
#[cold]
fn rescale<W: Work, const N: usize>(a: &mut [[W; N]; N]) -> i32 {
    let room = (8 * N + 1).ilog2() as i32 + 1;
    let shift = shift_to(top_exponent::<W>() - room, a.as_flattened());
    a.iter_mut().for_each(|column| *column = shifted(column, shift));
    shift
}

/// The eigenvalues of the lower triangle of `a`, in no order.
#[inline]
fn diagonalize<W: Work, const N: usize>(
    a: &mut [[W; N]; N],
    vectors: &mut [[W; N]; N],
    convergence: &Convergence<W>,
) -> Result<[W; N], Error> {
    for _ in 0..MOST_SWEEPS {
        if sweep!(p, q in N => clear(a, vectors, (p, q), convergence)) {
            return Ok(from_fn(|k| a[k][k]));
        }
    }
    Err(Error::NoConvergence)
}

/// Clears entry `(q, p)` of the lower triangle, and says whether it was negligible already.
#[inline(always)]
fn clear<W: Work, const N: usize>(
    a: &mut [[W; N]; N],
    vectors: &mut [[W; N]; N],
    (p, q): (usize, usize),
    convergence: &Convergence<W>,
) -> bool {
    let (first, second, b) = (a[p][p], a[q][q], a[p][q]);
    let allowed = max(convergence.relative * min(first.abs(), second.abs()), convergence.floor);
    let negligible = b.abs() <= allowed || convergence.is_unseen(second - first, b);
    if let Some((rotation, tan)) = convergence.rotation(second - first, b, negligible) {
        let change = tan * b;
        (a[p][p], a[q][q], a[p][q]) = (first - change, second + change, W::zero());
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
