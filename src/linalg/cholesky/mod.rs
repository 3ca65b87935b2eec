//! The Cholesky decomposition.
//!
//! Elimination down the diagonal of a symmetric matrix gives `A = L₁·D·L₁ᵀ`, with the pivots in `D`
//! and ones on the diagonal of `L₁`. Solving needs no more than that, and `L` is `L₁·√D`.
//!
//! Positive pivots alone prove nothing, since rounding decides the sign of one that should be
//! zero. The matrix must also be as far from singular as `inverse` asks.

mod gaussian;
mod lower;
mod update;

use core::marker::PhantomData;

use num_traits::{One, Zero};

use super::solve::{System, from_column, to_column};
use super::symmetry::check_symmetric;
use crate::kernels::elimination::lending::widened;
use crate::kernels::elimination::{Factors, Rows, Symmetric, careful, is_small, quick};
use crate::kernels::vectors::unrolled;
use crate::scalar::choice::in_own_frame;
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `A = L·Lᵀ` for a symmetric positive definite `A`: what [`Matrix::cholesky`] returns.
///
/// A solve is as accurate as [`Matrix::solve`]. In fixed point, and near a singular matrix, a
/// rounded factor would lose digits, so each call factors afresh and rounds once. Give many
/// right-hand sides to one [`solve_matrix`](Self::solve_matrix).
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
    system: System<T, N>,
    layout: PhantomData<L>,
}

/// # Cholesky
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The Cholesky decomposition, computed from the lower triangle. See [`Cholesky`].
    ///
    /// # Errors
    /// - [`Error::NotSymmetric`] if an entry and its mirror image differ by more than rounding:
    ///   about `√eps` of their own scale, `√(aᵢᵢ·aⱼⱼ)`, or in fixed point of the largest entry. See
    ///   [`symmetric_part`](Self::symmetric_part).
    /// - [`Error::NotPositiveDefinite`] if an eigenvalue is negative, or [`inverse`](Self::inverse)
    ///   calls the matrix singular. The units of each variable play no part.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert!(Matrix::from_rows([[1e20, 0.5], [0.5, 1e-20]]).cholesky().is_ok());
    /// let flat = Matrix::from_rows([[0.1, 0.3], [0.3, 0.9]]);
    /// assert_eq!(flat.cholesky(), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cholesky(&self) -> Result<Cholesky<T, N, L>, Error> {
        let p = precision::<T>();
        check_symmetric(p, self.stored().arrays)?;
        let factors = apart_if_large::<T, N, _>(
            #[inline(always)]
            || factor(p, self),
        );
        if !factors.are_eliminated() {
            check_unfactored(p, self)?;
        }
        let matrix = apart_if_large::<T, N, _>(
            #[inline(always)]
            || mirrored_lower_triangle(self),
        );
        Ok(Cholesky { system: System { matrix, factors }, layout: PhantomData })
    }
}

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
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
        self.system.solve(Symmetric, &to_column(b)).map(from_column)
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
        self.system.solve(Symmetric, &b.to_rows()).map(Matrix::from_rows)
    }

    /// Lends the factors of the matrix whose entry `(i, j)` is `2^(shifts[i] + shifts[j])` of ours.
    #[inline]
    fn with_factors<P: Precision<Scalar = T>, R>(
        &self,
        p: P,
        work: impl FnOnce(&Factors<P::Work, N>, &[i32; N]) -> R,
    ) -> R {
        if self.system.is_factored() {
            return self.system.factors.widened(p, |factors| work(factors, &[0; N]));
        }
        let mut factors = Factors::zeros();
        let shifts = careful::factor_symmetric(p, &self.system.matrix, &mut factors);
        work(&factors, &shifts)
    }
}

/// Builds a small matrix in registers, and a larger one in a function of its own, straight into its
/// place. Inlined, that one would be taken apart into entries and copied several times.
#[inline(always)]
fn apart_if_large<T, const N: usize, R>(build: impl FnOnce() -> R) -> R {
    if const { is_small::<T, N>() } { build() } else { in_own_frame(build) }
}

/// The symmetric matrix that has this one's lower triangle.
#[cfg_attr(not(debug_assertions), inline(always))]
fn mirrored_lower_triangle<T: Real, const N: usize, L: Layout>(
    a: &Matrix<T, N, N, L>,
) -> Rows<T, N> {
    let mut rows = *a.stored().arrays;
    mirror(a, &mut rows);
    rows
}

/// Writes the lower triangle of `a` over the upper one in a copy of its storage.
#[cfg_attr(not(debug_assertions), inline(always))]
fn mirror<T: Real, const N: usize, L: Layout>(a: &Matrix<T, N, N, L>, to: &mut Rows<T, N>) {
    let from = a.stored().arrays;
    unrolled!(i in N, of T => for j in 0..i {
        if L::IS_ROW_MAJOR { to[j][i] = from[i][j] } else { to[i][j] = from[j][i] }
    });
}

/// The factors of a float matrix if they show it to be positive definite, and otherwise zeros.
#[cfg_attr(not(debug_assertions), inline(always))]
fn factor<P: Precision, const N: usize, L: Layout>(
    p: P,
    a: &Matrix<P::Scalar, N, N, L>,
) -> Factors<P::Scalar, N> {
    let unfactored = || Factors::start(&[[Zero::zero(); N]; N]);
    if const { !P::IS_LOSSLESS } {
        return unfactored();
    }
    // Elimination reads only the upper triangle, which is where stored columns have the lower.
    let mut factors = Factors::start(a.stored().arrays);
    if L::IS_ROW_MAJOR {
        mirror(a, &mut factors.rows);
    }
    if !factors.change_widened(
        p,
        #[inline(always)]
        |factors| eliminate(p, a, factors),
    ) {
        // With one value to return, the compiler builds it in the caller's place.
        factors = unfactored();
    }
    factors
}

/// Eliminates a copy of `a` in place, and says whether that shows `a` to be positive definite.
#[cfg_attr(not(debug_assertions), inline(always))]
fn eliminate<P: Precision, const N: usize, L: Layout>(
    p: P,
    a: &Matrix<P::Scalar, N, N, L>,
    factors: &mut Factors<P::Work, N>,
) -> bool {
    let Some(decay) = eliminate_symmetric(p, |k| a[(k, k)], factors) else { return false };
    // `N` times the decay bounds the trace of the scaled inverse, and `N` times that trace bounds `ρ`.
    decay < quick::ceiling(2 * N * N * N)
        || if const { is_small::<P::Work, N>() } {
            // Lending the factors themselves would keep them out of registers on the quick path too.
            show_regular(p, &{ *factors }, a)
        } else {
            show_regular(p, factors, a)
        }
}

/// Eliminates in place a matrix that has this diagonal. If all pivots are positive, it returns their
/// decay: one over the determinant of the matrix scaled to a unit diagonal.
#[cfg_attr(not(debug_assertions), inline(always))]
fn eliminate_symmetric<P: Precision, const N: usize>(
    p: P,
    diagonal: impl Fn(usize) -> P::Scalar,
    factors: &mut Factors<P::Work, N>,
) -> Option<P::Work> {
    factors.eliminate(&mut Symmetric);
    let (mut decay, mut is_positive) = (P::Work::one(), true);
    for k in 0..N {
        let pivot = factors.rows[k][k];
        decay *= p.widen(diagonal(k)) * factors.reciprocals[k];
        is_positive &= (pivot > Zero::zero()) & Work::is_moderate(pivot);
    }
    is_positive.then_some(decay)
}

#[inline(never)]
fn show_regular<P: Precision, const N: usize, L: Layout>(
    p: P,
    factors: &Factors<P::Work, N>,
    a: &Matrix<P::Scalar, N, N, L>,
) -> bool {
    if const { P::IS_LOSSLESS } {
        widened(p, &mirrored_lower_triangle(a), |a| factors.show_regular(a))
    } else {
        factors.bound_shows_regular()
    }
}

/// Refuses a symmetric matrix that is not positive definite.
#[inline(never)]
fn check_unfactored<P: Precision, const N: usize, L: Layout>(
    p: P,
    a: &Matrix<P::Scalar, N, N, L>,
) -> Result<(), Error> {
    if const { !P::IS_LOSSLESS } && is_definite_with_spare_digits(p, a) {
        return Ok(());
    }
    let (p, a) = (p.careful(), &mirrored_lower_triangle(a));
    let is_definite = has_positive_pivots(p, a) && careful::check_regular(p, a).is_ok();
    if is_definite { Ok(()) } else { Err(Error::NotPositiveDefinite) }
}

#[inline(never)]
fn is_definite_with_spare_digits<P: Precision, const N: usize, L: Layout>(
    p: P,
    a: &Matrix<P::Scalar, N, N, L>,
) -> bool {
    eliminate(p, a, &mut Factors::start_widened(p, &a.to_columns()))
}

#[inline(never)]
fn has_positive_pivots<P: Precision, const N: usize>(p: P, a: &Rows<P::Scalar, N>) -> bool {
    let mut factors = Factors::zeros();
    careful::factor_symmetric(p, a, &mut factors);
    (0..N).all(|k| factors.rows[k][k] > Zero::zero())
}
