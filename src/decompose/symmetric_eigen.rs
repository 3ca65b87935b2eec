//! Eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's method.
//!
//! Each rotation `J` clears one off-diagonal pair of `JᵀAJ`. When none is left, the diagonal holds
//! the values and the product of the rotations the vectors.

use core::array;

use super::jacobi::{MOST_SWEEPS, Tolerance, arranged, places, sweep};
use super::symmetry::check_symmetric;
use crate::kernels::vectors::{identity, map, min, narrow};
use crate::precision::scaling::{shift_to, shifted, top_exponent};
use crate::precision::{Precision, Work, precision};
use crate::scalar::max;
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
    /// The eigenvalues and eigenvectors of a symmetric matrix, computed from its lower triangle.
    /// See [`SymmetricEigen`].
    ///
    /// # Errors
    /// - [`Error::NotSymmetric`] as for [`cholesky`](Self::cholesky).
    /// - [`Error::Overflow`] if an eigenvalue does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    /// - [`Error::NoConvergence`] after 100 sweeps, which no known matrix needs.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let shear = Matrix::from_rows([[1.0, 1.0], [0.0, 1.0]]);
    /// assert_eq!(shear.symmetric_eigen(), Err(Error::NotSymmetric));
    /// ```
    #[doc(alias("eigh", "findEigenvaluesSymReal"))]
    #[inline]
    pub fn symmetric_eigen(&self) -> Result<SymmetricEigen<T, N, L>, Error> {
        let (values, vectors) = decompose(precision::<T>(), &self.to_columns())?;
        Ok(SymmetricEigen { values: values.into(), vectors: Matrix::from_columns(vectors) })
    }
}

/// The values, and the vectors as columns.
type Pairs<T, const N: usize> = ([T; N], [[T; N]; N]);

fn decompose<P: Precision, const N: usize>(
    p: P,
    columns: &[[P::Scalar; N]; N],
) -> Result<Pairs<P::Scalar, N>, Error> {
    check_symmetric(p, columns)?;
    let mut a = map(columns, |entry| p.widen(entry));
    let mut shift = 0;
    if const { P::IS_LOSSLESS } && !is_plain(&a) {
        // As high as is safe, which keeps the most of the small entries.
        let room = (8 * N + 1).ilog2() as i32 + 1;
        shift = shift_to(top_exponent::<P::Work>() - room, a.as_flattened());
        a = a.map(|column| shifted(&column, shift));
    }
    let (values, vectors) = diagonalize(a, Tolerance::of(p))?;
    let places = places(&values);
    let values = narrow(p, &shifted(&arranged(&values, &places), -shift))?;
    Ok((values, map(&arranged(&vectors, &places), |entry| p.round(entry))))
}

/// Whether the matrix is far from the ends of the range.
#[inline(always)]
fn is_plain<W: Work, const N: usize>(a: &[[W; N]; N]) -> bool {
    let sums = a.map(|column| column.into_iter().fold(-W::zero(), |sum, x| sum + x.abs()));
    let total = sums.into_iter().fold(-W::zero(), W::add);
    total * W::eps() >= W::least_safe_square() && total <= W::largest() * W::lit(0.25)
}

#[inline]
fn diagonalize<W: Work, const N: usize>(
    mut a: [[W; N]; N],
    tolerance: Tolerance<W>,
) -> Result<Pairs<W, N>, Error> {
    let mut vectors = identity();
    for _ in 0..MOST_SWEEPS {
        if sweep!(p, q in N => clear(&mut a, &mut vectors, (p, q), &tolerance)) {
            return Ok((array::from_fn(|k| a[k][k]), vectors));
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
    tolerance: &Tolerance<W>,
) -> bool {
    let (first, second, b) = (a[p][p], a[q][q], a[p][q]);
    let allowed = max(tolerance.relative * min(first.abs(), second.abs()), tolerance.floor);
    let negligible = b.abs() <= allowed;
    if let Some(rotation) = tolerance.rotation(second - first, b, negligible) {
        let change = rotation.tan * b;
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
