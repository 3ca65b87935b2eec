//! The QR decomposition, by Householder reflections.
//!
//! Step `k` reflects what is left of column `k` onto axis `k`. `Q` is the product of the
//! reflections, so it is orthonormal whatever the rank. Scaling a column scales only its column
//! of `R`, so each is first brought near one.

use core::array;

use crate::kernels::vectors::{dot, identity, map, narrow, subtract, try_each};
use crate::precision::scaling::{shift_to, shifted};
use crate::precision::{Precision, Work, precision};
use crate::scalar::check_finite;
use crate::{Error, Layout, Matrix, Real};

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
pub struct Qr<T, const R: usize, const C: usize, L: Layout> {
    q: Matrix<T, R, C, L>,
    r: Matrix<T, C, C, L>,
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
        let (q, r) = decompose(precision::<T>(), &self.to_columns())?;
        Ok(Qr { q: Matrix::from_columns(q), r: Matrix::from_columns(r) })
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
}

/// The columns of `Q` and of `R`.
type Columns<T, const R: usize, const C: usize> = ([[T; R]; C], [[T; C]; C]);

fn decompose<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
) -> Result<Columns<P::Scalar, R, C>, Error> {
    check_finite(columns.as_flattened())?;
    let (q, r) = householder(map(columns, |entry| p.widen(entry)));
    Ok((map(&q, |entry| p.round(entry)), try_each(&r, |column| narrow(p, column))?))
}

fn householder<W: Work, const R: usize, const C: usize>(mut a: [[W; R]; C]) -> Columns<W, R, C> {
    let mut mirrors = [Mirror::<W, R> { normal: [W::zero(); R], weight: W::zero() }; C];
    let (mut r, mut signs) = ([[W::zero(); C]; C], [W::one(); C]);
    for k in 0..C {
        let shift = shift_to(0, &a[k]);
        let mut column = shifted(&a[k], shift);
        for i in 0..k {
            mirrors[i].reflect(&mut column);
            r[k][i] = signs[i] * core::mem::replace(&mut column[i], W::zero());
        }
        if let Some(found) = Mirror::onto_axis(k, &column) {
            (mirrors[k], r[k][k], signs[k]) = found;
        }
        r[k] = shifted(&r[k], -shift);
    }
    a = identity();
    for k in 0..C {
        a[k][k] = signs[k];
        mirrors[..=k].iter().rev().for_each(|mirror| mirror.reflect(&mut a[k]));
    }
    (a, r)
}

/// The reflection `I - weight·normal·normalᵀ`.
#[derive(Clone, Copy)]
struct Mirror<W, const R: usize> {
    normal: [W; R],
    weight: W,
}

impl<W: Work, const R: usize> Mirror<W, R> {
    /// The mirror that takes a column onto an axis, its length, and the sign that it has there:
    /// whichever avoids cancellation. `None` for a column of zeros.
    fn onto_axis(axis: usize, column: &[W; R]) -> Option<(Self, W, W)> {
        let shift = shift_to(0, column);
        let x = shifted(column, shift);
        let square = dot(&x, &x);
        let length = (square > W::zero()).then(|| square.sqrt())?;
        let sign = if x[axis] < W::zero() { W::one() } else { -W::one() };
        let lead = x[axis] - sign * length;
        let normal = array::from_fn(|i| if i == axis { W::one() } else { x[i] / lead });
        let mirror = Self { normal, weight: lead.abs() / length };
        Some((mirror, W::times_power_of_two(length, -shift), sign))
    }

    fn reflect(&self, column: &mut [W; R]) {
        subtract(column, self.weight * dot(&self.normal, column), &self.normal);
    }
}
