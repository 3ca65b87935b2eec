//! What counts as symmetric.

use num_traits::Zero;

use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::Rows;
use crate::kernels::vectors::{count, unrolled};
use crate::scalar::choice::in_own_frame;
use crate::scalar::{
    Abreast, Mask, Precision, check_finite, largest_magnitude, max, precision, tolerance,
};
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
    pub fn symmetric_part(&self) -> Self {
        let p = precision::<T>();
        Self::from_fn(|i, j| p.round(midpoint(p.widen(self[(i, j)]), p.widen(self[(j, i)]))))
    }
}

/// `(a + b)/2`, with the same bits in either order. It never overflows.
#[inline(always)]
pub(super) fn midpoint<X: Abreast>(a: X, b: X) -> X {
    let (half, fits) = (X::lit(0.5), (a + b).finite_lanes());
    // Halving first would cost a subnormal its last bit.
    if fits.all() { (a + b) * half } else { X::select(fits, (a + b) * half, a * half + b * half) }
}

/// Refuses a matrix unless it is finite, and symmetric up to what a filter's rounding does.
#[inline(always)]
pub(super) fn check_symmetric<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
) -> Result<(), Error> {
    let root_of_eps = p.eps().sqrt();
    if const { P::IS_LOSSLESS } {
        let own = root_of_eps.sqrt();
        let of_largest = p.lit(tolerance::LOPSIDED) * count(N) * p.eps();
        let is_close = has_small_gaps::<_, N>(|i, j| p.widen(a[i][j]));
        if is_close { Ok(()) } else { check_each_gap(p, a, own, of_largest) }
    } else if (0..N).all(|i| (0..i).all(|j| a[i][j] == a[j][i])) {
        Ok(())
    } else {
        // The rounding of fixed point does not shrink with an entry, so neither does its allowance.
        check_each_gap(p, a, Zero::zero(), root_of_eps)
    }
}

/// Whether a matrix of floats is finite, and no entry is further than `eps^¼·√|aᵢᵢ·aⱼⱼ|` from its
/// mirror image.
#[inline(always)]
pub(super) fn has_small_gaps<X: Abreast, const N: usize>(a: impl Fn(usize, usize) -> X) -> X::Mask {
    let root_of_share = X::splat(Real::eps()).sqrt().sqrt().sqrt();
    let (mut roots, mut sum) = ([X::zero(); N], -X::zero());
    unrolled!(k in N, of X::Lane => {
        roots[k] = a(k, k).abs().sqrt() * root_of_share;
        sum += roots[k];
    });
    let mut are_small = sum.finite_lanes();
    unrolled!(j in N, of X::Lane => for i in j + 1..N {
        are_small = are_small & (a(j, i) - a(i, j)).abs().is_at_most(roots[i] * roots[j]);
    });
    are_small
}

/// Allows each gap a share of its entry's `own` scale, and a share of the matrix's largest entry.
#[inline(never)]
fn check_each_gap<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
    own: P::Work,
    of_largest: P::Work,
) -> Result<(), Error> {
    check_finite(a.as_flattened())?;
    // A call for each row keeps this from being unrolled, as the flat loop below does.
    let largest = |row: &[_; N]| in_own_frame(|| largest_magnitude(&p.widen_all(&[*row])[0]));
    let anywhere = of_largest * a.iter().map(largest).fold(P::Work::zero(), max);
    let roots: [P::Work; N] = from_fn(|k| p.widen(a[k][k]).abs().sqrt());
    let is_within = |i: usize, j: usize| {
        let (x, y) = (p.widen(a[i][j]), p.widen(a[j][i]));
        (x - y).abs() <= own * max(roots[i] * roots[j], max(x.abs(), y.abs())) + anywhere
    };
    // Two nested loops would be unrolled, which costs a microcontroller more than a KiB of flash.
    let is_symmetric = (0..N * N).all(|k| k / N <= k % N || is_within(k / N, k % N));
    if is_symmetric { Ok(()) } else { Err(Error::NotSymmetric) }
}
