//! The Cholesky decomposition.
//!
//! Each step takes the pivot `d`, subtracts `c·cᵀ/d` from the rest, where `c` is the column below
//! it, and keeps `c/√d`. The next step thus waits for a division, but not for the root.
//!
//! Positive pivots alone prove nothing, since rounding decides the sign of one that should be
//! zero. So unless each keeps a fair share of its diagonal entry, the matrix is scaled to a unit
//! diagonal, and the diagonal of its inverse tells whether an eigenvalue is lost in rounding.

use core::array;
use core::marker::PhantomData;

use super::symmetry::{check_symmetric, is_plainly_symmetric};
use crate::kernels::arrays::transposed;
use crate::kernels::vectors::{count, dot, identity, map, narrow, try_each, unrolled};
use crate::precision::scaling::{Scaling, exponent, shift_to, solve_unscaled};
use crate::precision::{Precision, Work, precision};
use crate::scalar::max;
use crate::{Error, Layout, Matrix, Real, Vector};

/// Up to this size, copying the matrix in and out of a call would add a third to the time.
const LARGEST_INLINED: usize = 6;

/// `A = L·Lᵀ` for a symmetric positive definite `A`: what [`Matrix::cholesky`] returns.
///
/// In fixed point a rounded factor would lose digits, so each solve factors afresh and rounds
/// once. Give many right-hand sides to one [`solve_matrix`](Self::solve_matrix).
///
/// ```
/// # use laymat::row_major::*;
/// let cholesky = Matrix::from_rows([[4.0, 2.0], [2.0, 5.0]]).cholesky()?;
/// assert_eq!(cholesky.l().to_rows(), [[2.0, 0.0], [1.0, 2.0]]);
/// assert_eq!(cholesky.solve(Vector2::new(6.0, 7.0))?, Vector2::new(1.0, 1.0));
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "LLT")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cholesky<T, const N: usize, L> {
    /// The columns of `L`, or in fixed point those of `A`.
    columns: [[T; N]; N],
    layout: PhantomData<L>,
}

/// # Cholesky
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The Cholesky decomposition, computed from the lower triangle. See [`Cholesky`].
    ///
    /// # Errors
    /// - [`Error::NotSymmetric`] if an entry and its mirror image differ by more than `√eps` times
    ///   the largest entry. See [`symmetric_part`](Self::symmetric_part).
    /// - [`Error::NotPositiveDefinite`] if an eigenvalue is negative or zero, or rounding the
    ///   entries could have made it so. Fixed point takes them as exact. The units of each
    ///   variable play no part.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert!(Matrix::from_rows([[1e20, 0.5], [0.5, 1e-20]]).cholesky().is_ok());
    /// let flat = Matrix::from_rows([[0.1, 0.3], [0.3, 0.9]]);
    /// assert_eq!(flat.cholesky(), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn cholesky(&self) -> Result<Cholesky<T, N, L>, Error> {
        let p = precision::<T>();
        let factor = checked_factor(p, &self.to_columns())?;
        let columns =
            if p.is_lossless() { map(&factor, |x| p.round(x)) } else { self.to_columns() };
        Ok(Cholesky { columns, layout: PhantomData })
    }
}

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
    /// The lower triangular factor, whose diagonal is positive unless it rounds to zero.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[4.0, 2.0], [2.0, 2.0]]);
    /// assert_eq!(a.cholesky()?.l().to_rows(), [[2.0, 0.0], [1.0, 1.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn l(&self) -> Matrix<T, N, N, L> {
        let p = precision::<T>();
        Matrix::from_columns(working_factor(p, &self.columns)).round_to(p)
    }

    /// The `x` for which `A * x = b`.
    ///
    /// # Errors
    /// [`Error::Overflow`] if `x` does not fit, [`Error::NotFinite`] for NaN or infinity in `b`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[4.0, 2.0], [2.0, 2.0]]);
    /// assert_eq!(a.cholesky()?.solve(Vector2::new(6.0, 4.0))?, Vector2::new(1.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        solve(&self.columns, &[b.to_array()]).map(|[x]| x.into())
    }

    /// The `X` for which `A * X = B`, with the errors of [`solve`](Self::solve).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[4.0, 2.0], [2.0, 5.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(a.cholesky()?.solve_matrix(&(a * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        solve(&self.columns, &b.to_columns()).map(Matrix::from_columns)
    }
}

/// Turns the columns of `A` into those of `L`.
fn factor<W: Work, const N: usize>(a: &mut [[W; N]; N]) {
    for k in 0..N {
        eliminate_column(a, k);
    }
}

/// One step of [`factor`], which returns its pivot.
#[inline(always)]
fn eliminate_column<W: Work, const N: usize>(a: &mut [[W; N]; N], k: usize) -> W {
    let (column, pivot) = (a[k], a[k][k]);
    let (reciprocal, root) = (W::one() / pivot, pivot.sqrt());
    for j in k + 1..N {
        let factor = column[j] * reciprocal;
        for i in j..N {
            a[j][i] -= factor * column[i];
        }
        a[k][j] = factor * root;
        a[j][k] = W::zero();
    }
    a[k][k] = root;
    pivot
}

/// Factors in place, and says whether the matrix was plainly fit for it.
#[inline(always)]
fn factor_plainly<W: Work, const N: usize>(a: &mut [[W; N]; N], eps: W) -> bool {
    fn shared<W: Work, const N: usize>(a: &mut [[W; N]; N], eps: W) -> bool {
        factor_and_check(a, eps)
    }
    if const { N <= LARGEST_INLINED } { factor_and_check(a, eps) } else { shared(a, eps) }
}

#[inline(always)]
fn factor_and_check<W: Work, const N: usize>(a: &mut [[W; N]; N], eps: W) -> bool {
    let diagonal: [W; N] = array::from_fn(|k| a[k][k]);
    let (size, safe) = (diagonal.into_iter().fold(W::zero(), max), W::least_safe_square());
    let mut plain = is_plainly_symmetric(a, eps, size) & (size * safe <= W::one());
    let mut pivots = diagonal;
    unrolled!(k in N, of W => pivots[k] = eliminate_column(a, k));
    // A matrix that is singular up to rounding may share its `eps` among several pivots.
    let share = W::eps().sqrt().sqrt();
    for k in 0..N {
        plain &= pivots[k] >= share * diagonal[k].abs() + safe;
    }
    plain
}

#[cold]
fn factor_carefully<W: Work, const N: usize>(
    a: &[[W; N]; N],
    eps: W,
) -> Result<[[W; N]; N], Error> {
    check_symmetric(a, eps)?;
    let shifts = array::from_fn(|k| -exponent(a[k][k]).unwrap_or(0) / 2);
    let scaled = Scaling { rows: shifts, columns: shifts }.apply(a);
    let mut l = scaled;
    factor(&mut l);
    // Rounding moves an eigenvalue by up to `N·eps`, and factoring does so again.
    let rounding = count::<W>(2 * N) * W::eps();
    // A pivot that is not positive leaves NaN or an infinity in its column of `L⁻¹`.
    let is_clear_of_zero = |(k, unit): (usize, [W; N])| {
        let column = forward(&l, unit);
        dot(&column, &column) * scaled[k][k] * rounding < W::one()
    };
    if !identity::<W, N, N>().into_iter().enumerate().all(is_clear_of_zero) {
        return Err(Error::NotPositiveDefinite);
    }
    Ok(Scaling { rows: [0; N], columns: shifts.map(|shift| -shift) }.apply(&l))
}

/// The factor in the working type, if the matrix passes the checks.
#[inline(always)]
fn checked_factor<P: Precision, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
) -> Result<[[P::Work; N]; N], Error> {
    let (a, eps) = (map(a, |entry| p.widen(entry)), p.eps());
    let mut l = a;
    if factor_plainly(&mut l, eps) { Ok(l) } else { factor_carefully(&a, eps) }
}

/// The factor in the working type, from what a [`Cholesky`] keeps.
#[inline(always)]
fn working_factor<P: Precision, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
) -> [[P::Work; N]; N] {
    let mut l = map(a, |entry| p.widen(entry));
    if const { !P::IS_LOSSLESS } {
        factor(&mut l);
    }
    l
}

#[inline]
fn solve<T: Real, const N: usize, const K: usize>(
    kept: &[[T; N]; N],
    columns: &[[T; N]; K],
) -> Result<[[T; N]; K], Error> {
    let p = precision::<T>();
    let l = working_factor(p, kept);
    try_each(&map(columns, |entry| p.widen(entry)), |b| {
        let x = solve_unscaled(b, |b| substitute(&l, b));
        narrow(p, &x.map_or_else(|| solve_rescaled(&l, b), Ok)?)
    })
}

#[cold]
fn solve_rescaled<W: Work, const N: usize>(l: &[[W; N]; N], b: &[W; N]) -> Result<[W; N], Error> {
    let shifts = transposed(l).map(|row| shift_to(0, &row));
    let l = Scaling { rows: [0; N], columns: shifts }.apply(l);
    Scaling { rows: shifts, columns: shifts }.solve(b, |b| substitute(&l, b))
}

/// `L⁻¹·b`.
#[inline(always)]
fn forward<W: Work, const N: usize>(l: &[[W; N]; N], mut b: [W; N]) -> [W; N] {
    unrolled!(k in N, of W => {
        b[k] /= l[k][k];
        for i in k + 1..N {
            b[i] -= l[k][i] * b[k];
        }
    });
    b
}

/// `L⁻ᵀ·L⁻¹·b`.
#[inline]
fn substitute<W: Work, const N: usize>(l: &[[W; N]; N], b: &[W; N]) -> [W; N] {
    let mut x = forward(l, *b);
    unrolled!(step in N, of W => {
        let k = N - 1 - step;
        for i in (k + 1..N).rev() {
            x[k] -= l[k][i] * x[i];
        }
        x[k] /= l[k][k];
    });
    x
}
