//! What counts as symmetric.

use num_traits::{Signed, Zero};

use crate::kernels::vectors::{count, min, unrolled};
use crate::scalar::{Precision, check_finite, max, precision, tolerance};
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

/// Refuses a matrix unless it is finite, and symmetric up to rounding in the units of each entry.
#[inline(always)]
pub(super) fn check_symmetric<P: Precision, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
) -> Result<(), Error> {
    let is_clear = if const { P::IS_LOSSLESS } {
        has_small_gaps(p, a)
    } else {
        (0..N).all(|i| (0..=i).all(|j| a[i][j] == a[j][i] && a[i][j].is_finite()))
    };
    if is_clear { Ok(()) } else { check_each_gap(p, a) }
}

/// Whether the gaps between all entries and their mirror images add up to less than any one may be.
#[inline(always)]
fn has_small_gaps<P: Precision, const N: usize>(p: P, a: &[[P::Scalar; N]; N]) -> bool {
    let zero = P::Work::zero();
    let (mut gaps, mut least, mut trace) = ([-zero; N], Real::largest(), -zero);
    unrolled!(j in N, of P::Work => {
        let size = p.widen(a[j][j]).abs();
        (least, trace) = (min(size, least), trace + size);
        for i in j + 1..N {
            gaps[i] += (p.widen(a[j][i]) - p.widen(a[i][j])).abs();
        }
    });
    // The trace is at most `N` times the largest entry.
    let allowed = p.eps().sqrt() * least + p.lit(tolerance::LOPSIDED) * p.eps() * trace;
    (gaps.into_iter().fold(-zero, |sum, gap| sum + gap) <= allowed) & trace.is_finite()
}

#[inline(never)]
fn check_each_gap<P: Precision, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
) -> Result<(), Error> {
    check_finite(a.as_flattened())?;
    let size = |i: usize, j: usize| p.widen(a[i][j]).abs();
    let sizes = (0..N).flat_map(|i| (0..N).map(move |j| size(i, j)));
    let (largest, share) = (sizes.fold(P::Work::zero(), max), p.eps().sqrt());
    let roots: [P::Work; N] = core::array::from_fn(|k| size(k, k).sqrt());
    // The rounding of fixed point does not shrink with an entry, so neither does its allowance.
    let anywhere = if p.step().is_zero() {
        p.lit(tolerance::LOPSIDED) * count(N) * p.eps() * largest
    } else {
        share * largest
    };
    let is_within = |i: usize, j: usize| {
        let own = share * max(roots[i] * roots[j], max(size(i, j), size(j, i)));
        let allowed = if p.step().is_zero() { own + anywhere } else { anywhere };
        (p.widen(a[i][j]) - p.widen(a[j][i])).abs() <= allowed
    };
    let is_symmetric = (0..N).all(|i| (0..i).all(|j| is_within(i, j)));
    if is_symmetric { Ok(()) } else { Err(Error::NotSymmetric) }
}
