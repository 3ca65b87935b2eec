//! What counts as symmetric.

use crate::kernels::vectors::unrolled;
use crate::precision::{Precision, Work, precision};
use crate::scalar::check_finite;
use crate::scalar::largest_magnitude;
use crate::{Error, Layout, Matrix, Real};

/// # Symmetry
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// `(A + Aᵀ)/2`, the nearest symmetric matrix. It never overflows.
    ///
    /// Rounding leaves a product such as `F·P·Fᵀ` a little lopsided. This removes that before it
    /// builds up, or before it is too much for [`cholesky`](Self::cholesky), as one step is in a
    /// small fixed-point matrix.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1.0, 2.0], [4.0, 5.0]]);
    /// assert_eq!(m.symmetric_part().to_rows(), [[1.0, 3.0], [3.0, 5.0]]);
    /// ```
    #[doc(alias = "symmetrize")]
    #[must_use]
    pub fn symmetric_part(&self) -> Self {
        Self::from_fn(|i, j| midpoint(self[(i, j)], self[(j, i)]))
    }
}

#[inline]
fn midpoint<T: Real>(a: T, b: T) -> T {
    let p = precision::<T>();
    let (a, b, half) = (p.widen(a), p.widen(b), p.lit(0.5));
    // Halving first would cost a subnormal its last bit.
    p.round(if Real::is_finite(&(a + b)) { (a + b) * half } else { a * half + b * half })
}

/// Refuses a matrix unless it is finite, and each entry is within `√eps` of its mirror image,
/// relative to the largest entry. `eps` is that of the user's scalar.
#[cold]
pub(super) fn check_symmetric<W: Work, const N: usize>(
    a: &[[W; N]; N],
    eps: W,
) -> Result<(), Error> {
    check_finite(a.as_flattened())?;
    let allowed = eps.sqrt() * largest_magnitude(a.as_flattened());
    let symmetric = (0..N).all(|i| (0..i).all(|j| (a[i][j] - a[j][i]).abs() <= allowed));
    if symmetric { Ok(()) } else { Err(Error::NotSymmetric) }
}

/// A quick test that implies [`check_symmetric`], if the diagonal is finite and some entry is as
/// large as `size`.
#[inline(always)]
pub(super) fn is_plainly_symmetric<W: Work, const N: usize>(
    a: &[[W; N]; N],
    eps: W,
    size: W,
) -> bool {
    let mut gaps = [-W::zero(); N];
    unrolled!(j in N, of W => for i in j + 1..N {
        gaps[i] += (a[j][i] - a[i][j]).abs();
    });
    gaps.into_iter().fold(-W::zero(), W::add) < eps.sqrt() * size
}
