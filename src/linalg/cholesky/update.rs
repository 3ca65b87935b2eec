//! The factors of `A ± v·vᵀ` from those of `A`, in `O(N²)` (Gill, Golub, Murray and Saunders).
//!
//! Eliminating the first column of `A + t·v·vᵀ` leaves what eliminating that of `A` does, plus a
//! term of the same form. So one pass down the diagonal carries `t` and `v` along.

use super::Cholesky;
use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::{Factors, Rows};
use crate::kernels::vectors::{count, dot};
use crate::scalar::{Precision, Work, check_finite, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

impl<T: Real, const N: usize, L: Layout> Cholesky<T, N, L> {
    /// The decomposition of `A + v·vᵀ`.
    ///
    /// For floats it takes `O(N²)`, and `L` keeps what adding a large `v·vᵀ` to `A` would round
    /// away. Where each call factors afresh, as in fixed point, the sum is rounded and factored.
    ///
    /// # Errors
    /// - [`Error::Overflow`] if an entry of the sum does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity in `v`.
    /// - [`Error::NotPositiveDefinite`] if the sum is factored afresh, and rounding it has made it so.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector2::new(9.0, 1.0)).cholesky()?;
    /// assert_eq!(cholesky.update(Vector2::new(4.0, 0.0))?.l().diagonal(), Vector2::new(5.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rank_one_update", "rankUpdate", "cholupdate"))]
    pub fn update(&self, v: Vector<T, N>) -> Result<Self, Error> {
        self.changed(precision::<T>(), v, T::one())
    }

    /// The decomposition of `A - v·vᵀ`, as [`update`](Self::update) gives that of the sum.
    ///
    /// # Errors
    /// - [`Error::NotPositiveDefinite`] if the difference is not, or the rounding of `A` could
    ///   have made it so.
    /// - [`Error::NotFinite`] for NaN or infinity in `v`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cholesky = Matrix::from_diagonal(Vector2::new(25.0, 1.0)).cholesky()?;
    /// assert_eq!(cholesky.downdate(Vector2::new(4.0, 0.0))?.l()[(0, 0)], 3.0);
    /// assert_eq!(cholesky.downdate(Vector2::new(0.0, 1.0)), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("rank_one_update", "rankUpdate", "cholupdate"))]
    pub fn downdate(&self, v: Vector<T, N>) -> Result<Self, Error> {
        // An entry of a positive definite difference is within those of the diagonal of `A`.
        let refusal =
            |error| if error == Error::NotFinite { error } else { Error::NotPositiveDefinite };
        self.changed(precision::<T>(), v, -T::one()).map_err(refusal)
    }

    fn changed<P>(&self, p: P, v: Vector<T, N>, sign: T) -> Result<Self, Error>
    where
        P: Precision<Scalar = T>,
    {
        check_finite(v.as_slice())?;
        let mut result = *self;
        if const { P::IS_LOSSLESS } {
            add_outer(p, &mut result.system.matrix, v, sign)?;
            if self.system.is_factored() {
                let v = from_fn(|i| p.widen(v[i]));
                let is_kept = result.system.factors.change_widened(p, |factors| {
                    let is_definite = sign > T::zero() || leaves_a_margin(factors, &v);
                    is_definite.then(|| change_factors(factors, v, p.widen(sign)))
                });
                if is_kept.ok_or(Error::NotPositiveDefinite)? {
                    return Ok(result);
                }
            }
        } else {
            add_outer(p.careful(), &mut result.system.matrix, v, sign)?;
        }
        Matrix::from_rows(result.system.matrix).cholesky()
    }
}

/// Adds `sign·v·vᵀ`, which keeps a matrix exactly symmetric.
fn add_outer<P: Precision, const N: usize>(
    p: P,
    a: &mut Rows<P::Scalar, N>,
    v: Vector<P::Scalar, N>,
    sign: P::Scalar,
) -> Result<(), Error> {
    let v: [P::Work; N] = from_fn(|i| p.widen(v[i]));
    let mut fits = true;
    for i in 0..N {
        let factor = p.widen(sign) * v[i];
        for j in 0..N {
            let sum = p.narrow(p.widen(a[i][j]) + factor * v[j]);
            fits &= sum.is_ok();
            a[i][j] = sum.unwrap_or_default();
        }
    }
    if fits { Ok(()) } else { Err(Error::Overflow) }
}

/// Whether `A - v·vᵀ` is positive definite, and stays so if `A` is moved by its rounding.
///
/// The first holds if `v·z < 1`, where `z = A⁻¹v`. An error `E` in `A` moves that by `zᵀEz`.
fn leaves_a_margin<W: Work, const N: usize>(factors: &Factors<W, N>, v: &[W; N]) -> bool {
    let mut z = v.map(|entry| [entry]);
    factors.substitute(&mut z);
    let z = z.map(|[entry]| entry);
    let reach = |k: usize| {
        let sum: W = (k..N).map(|j| (factors.rows[k][j] * z[j]).abs()).sum();
        sum * factors.reciprocals[k] * sum
    };
    let rounding = count::<W>(2 * N) * W::eps() * (0..N).map(reach).sum();
    dot(v, &z) + rounding < W::one()
}

/// Adds `t·v·vᵀ` to the factored matrix, and says whether the new pivots are fit to keep.
fn change_factors<W: Work, const N: usize>(
    factors: &mut Factors<W, N>,
    mut v: [W; N],
    mut t: W,
) -> bool {
    let (rows, is_sum) = (&mut factors.rows, t > W::zero());
    for k in 0..N {
        let (old, weight) = (rows[k][k], t * v[k]);
        let pivot = old + weight * v[k];
        let reciprocal = W::one() / pivot;
        for i in k + 1..N {
            let rest = v[i] - v[k] * rows[i][k];
            // The two forms are equal. Each avoids the cancellation that the other has there.
            rows[k][i] = if is_sum {
                rows[k][i] + weight * v[i]
            } else {
                rows[i][k] * pivot + weight * rest
            };
            (rows[i][k], v[i]) = (rows[k][i] * reciprocal, rest);
        }
        (rows[k][k], factors.reciprocals[k], t) = (pivot, reciprocal, t * old * reciprocal);
    }
    factors.are_in_range() && (0..N).all(|k| factors.rows[k][k] > W::zero())
}
