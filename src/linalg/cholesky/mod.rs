//! The Cholesky decomposition.
//!
//! Positive pivots alone prove nothing, since rounding decides the sign of one that should be zero.
//! The matrix must also be as far from singular as `inverse` asks: `n·ρ·eps` must be well below two,
//! where `ρ` is the spectral radius of `|A⁻¹||A|`.
//!
//! The arithmetic is in [`factor`], and is the same for every scalar. This file widens the input to the
//! [`Working`] type, judges the factor, and rounds the results. For fixed point that type is the software
//! float of `fixed/soft.rs`.

mod batch;
pub(super) mod factor;
mod from_roots;
mod gaussian;
mod update;

use core::marker::PhantomData;

use num_traits::Zero;

use self::factor::Columns;
use super::solve::{from_column, to_column};
use super::symmetry::check_symmetric;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::narrow_all;
use crate::kernels::elimination::quick::{has_radius_below, times_magnitudes};
use crate::kernels::vectors::{fits_a_register, narrow, vectorized};
use crate::scalar::choice::in_own_frame;
use crate::scalar::scaling::least_normal;
use crate::scalar::{Abreast, Precision, Work, Working, check_finite, max, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `A = L·Lᵀ` for a symmetric positive definite `A`: what [`Matrix::cholesky`] returns.
///
/// It holds `L` and nothing else, in fixed point with all the digits that it was computed in. A solve
/// is two triangular solves, whose error does not depend on the units: with `D = diag(√aᵢᵢ)`, that of
/// `D·x` is within `4·N·eps·κ(D⁻¹AD⁻¹)·‖D·x‖`. In fixed point that `eps` is 2⁻⁵⁸, or 2⁻¹²² for a
/// 64-bit format, and one rounding follows.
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
#[must_use]
pub struct Cholesky<T: Real, const N: usize, L> {
    /// The factor. Its diagonal is positive, and each entry fits the scalar.
    columns: Columns<Working<T>, N>,
    layout: PhantomData<L>,
}

/// # Cholesky
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The Cholesky decomposition of the [`symmetric_part`](Self::symmetric_part). See [`Cholesky`].
    ///
    /// # Errors
    /// - [`Error::NotSymmetric`] if an entry and its mirror image differ by more than a filter's
    ///   rounding: `eps^¼` of their own scale, `√(aᵢᵢ·aⱼⱼ)`, or in fixed point `√eps` of the largest entry.
    /// - [`Error::NotPositiveDefinite`] if an eigenvalue is negative, or the matrix is singular by the
    ///   [rule](crate::manual::accuracy) of `inverse`. The units of each variable play no part.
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
        // The products of a subnormal variable would lose digits, so it is factored in larger units.
        let diagonal: [Working<T>; N] = from_fn(|k| p.widen(self[(k, k)]));
        let has_tiny = any_is_tiny(diagonal);
        let mut scaled = None;
        let a = if has_tiny { scaled.insert(self.in_units(&diagonal.map(gain))?) } else { self };

        let mut cholesky = Cholesky { columns: [[Zero::zero(); N]; N], layout: PhantomData };
        factor::write_lower_half(|j, i| p.widen(a.stored().arrays[j][i]), &mut cholesky.columns);
        let limit = radius_limit::<Working<T>>(N);
        // The quick bound on `ρ` can be too high by a factor that doubles with each row.
        let is_definite = factor::factor(&mut cholesky.columns) < limit
            || a.is_regular(&{ cholesky.columns }, limit);
        if has_tiny {
            scale_entries(&mut cholesky.columns, diagonal.map(|size| p.lit(1.0) / gain(size)));
        }
        if is_definite { Ok(cholesky) } else { Err(Error::NotPositiveDefinite) }
    }

    /// Each row and column times its gain. No entry of a positive definite matrix overflows in that.
    #[cold]
    fn in_units(&self, gains: &[Working<T>; N]) -> Result<Self, Error> {
        let (p, mut lines) = (precision::<T>(), *self.stored().arrays);
        for (line, &gain) in lines.iter_mut().zip(gains) {
            let scaled = from_fn(|j| p.widen(line[j]) * gain * gains[j]);
            *line = narrow(p, &scaled).or(Err(Error::NotPositiveDefinite))?;
        }
        Ok(Self::from_storage(lines))
    }

    /// Whether the factor `l` has positive pivots, and its inverse shows `ρ` to be below the limit.
    /// Both matrices are scaled as for a unit diagonal, which leaves `ρ` as it is.
    #[inline(never)]
    fn is_regular(&self, l: &Columns<Working<T>, N>, limit: Working<T>) -> bool {
        let p = precision::<T>();
        let roots = from_fn(|k| p.widen(self[(k, k)]).abs().sqrt());
        let reciprocals: [Working<T>; N] = from_fn(|k| p.lit(1.0) / roots[k]);
        let (mut a, mut inverse) = ([[Zero::zero(); N]; N], [[Zero::zero(); N]; N]);
        for (j, line) in a.iter_mut().enumerate() {
            // A call for each line keeps the loops rolled, to spare a microcontroller's flash.
            in_own_frame(|| {
                let half = reciprocals[j] * p.lit(0.5);
                for i in 0..N {
                    let (x, y) = (p.widen(self[(i, j)]), p.widen(self[(j, i)]));
                    line[i] = (x * half + y * half) * reciprocals[i];
                }
            });
        }
        factor::invert(l, &roots, &mut inverse);
        let stretch = |v: &_| {
            vectorized::<Working<T>, N, _>(
                #[inline(always)]
                || times_magnitudes(&times_magnitudes(v, &a), &inverse),
            )
        };
        (0..N).all(|k| l[k][k] > Zero::zero()) && has_radius_below(limit, stretch)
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
        Matrix::from_columns(precision::<T>().round_all(&self.columns))
    }

    /// The `x` for which `A * x = b`.
    ///
    /// # Errors
    /// - [`Error::Overflow`] if `x` does not fit, or in floats a sum on the way to it.
    /// - [`Error::NotFinite`] for NaN or infinity in `b`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[4.0, 2.0], [2.0, 2.0]]);
    /// assert_eq!(a.cholesky()?.solve(Vector2::new(6.0, 4.0))?, Vector2::new(1.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        self.solve_rows(&to_column(b)).map(from_column)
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
        self.solve_rows(&b.to_rows()).map(Matrix::from_rows)
    }

    #[inline(always)]
    fn solve_rows<const K: usize>(&self, b: &[[T; K]; N]) -> Result<[[T; K]; N], Error> {
        let mut x = [[T::zero(); K]; N];
        let fits = vectorized::<Working<T>, K, _>(
            #[inline(always)]
            || {
                if const { K > BLOCK && N <= 8 && fits_a_register::<Working<T>>() } {
                    // The last block overlaps the one before it.
                    let starts = (0..K.div_ceil(BLOCK)).map(|k| (k * BLOCK).min(K - BLOCK));
                    let mut fits = true;
                    for first in starts {
                        fits &= self.solve_block::<K, BLOCK>(b, first, &mut x);
                    }
                    fits
                } else {
                    self.solve_block::<K, K>(b, 0, &mut x)
                }
            },
        );
        if fits { Ok(x) } else { check_finite(b.as_flattened()).and(Err(Error::Overflow)) }
    }

    /// Solves for `WIDTH` columns from `first` on, side by side, and says whether their solutions fit.
    #[inline(always)]
    fn solve_block<const K: usize, const WIDTH: usize>(
        &self,
        b: &[[T; K]; N],
        first: usize,
        x: &mut [[T; K]; N],
    ) -> bool {
        let p = precision::<T>();
        let (mut rows, mut sizes) = ([[Zero::zero(); WIDTH]; N], [Zero::zero(); WIDTH]);
        for i in 0..N {
            for k in 0..WIDTH {
                rows[i][k] = p.widen(b[i][first + k]);
                sizes[k] = max(rows[i][k].abs(), sizes[k]);
            }
        }
        // The sums of a subnormal column would lose digits, so it is solved in larger units.
        let has_tiny = any_is_tiny(sizes);
        if has_tiny {
            scale_entries(&mut rows, sizes.map(gain));
        }
        factor::solve(&self.columns, &mut rows);
        if has_tiny {
            scale_entries(&mut rows, sizes.map(|size| p.lit(1.0) / gain(size)));
        }
        let Ok(rows) = narrow_all(p, &rows) else { return false };
        for i in 0..N {
            x[i][first..first + WIDTH].copy_from_slice(&rows[i]);
        }
        true
    }
}

/// The `ρ` from which a matrix of this size counts as singular.
#[inline(always)]
fn radius_limit<W: Work>(size: usize) -> W {
    W::lit(tolerance::INDEFINITE_FROM / size.max(1) as f64) / W::eps()
}

/// A small system is solved for this many columns at a time, so that they stay in registers.
const BLOCK: usize = 4;

#[inline(always)]
fn any_is_tiny<W: Work, const N: usize>(sizes: [W; N]) -> bool {
    sizes.into_iter().fold(false, |any, size| any | is_tiny(size))
}

/// Whether sums of this size could lose digits to underflow.
#[inline(always)]
fn is_tiny<X: Abreast>(size: X) -> X::Mask {
    size.is_below(X::lit(16.0) * X::splat(least_normal()))
}

/// The power of two that lifts a tiny size among the normal numbers, or else one.
#[inline(always)]
fn gain<W: Work>(size: W) -> W {
    if is_tiny(size) { W::one() / W::eps() } else { W::one() }
}

/// Multiplies entry `k` of each line by factor `k`.
#[inline(always)]
fn scale_entries<W: Work, const K: usize>(lines: &mut [[W; K]], factors: [W; K]) {
    for line in lines {
        *line = from_fn(|k| line[k] * factors[k]);
    }
}
