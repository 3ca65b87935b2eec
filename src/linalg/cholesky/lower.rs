//! [`Cholesky::l`]: the factor itself, from the pivots and multipliers that elimination leaves.

use num_traits::One;

use super::{Cholesky, eliminate_symmetric};
use crate::kernels::elimination::{Factors, Rows};
use crate::kernels::vectors::count;
use crate::scalar::scaling::shifted;
use crate::scalar::{Precision, Work, max, precision};
use crate::{Layout, Matrix, Real};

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
        let quick =
            if p.is_lossless() { None } else { l_with_spare_digits(p, &self.system.matrix) };
        quick.unwrap_or_else(|| {
            let p = p.careful();
            self.with_factors(p, |factors, shifts| rounded_l(p, factors, shifts))
        })
    }
}

/// `L₁·√D`, with row `i` scaled back by `2^-shifts[i]`.
#[inline(always)]
fn rounded_l<P: Precision, const N: usize, L: Layout>(
    p: P,
    factors: &Factors<P::Work, N>,
    shifts: &[i32; N],
) -> Matrix<P::Scalar, N, N, L> {
    let mut l = Matrix::zeros();
    for j in 0..N {
        let root = factors.rows[j][j].sqrt();
        let over_root = Work::divider(root);
        for i in j..N {
            let entry = if i == j { root } else { over_root(factors.rows[j][i]) };
            l[(i, j)] = p.round(shifted(&[entry], -shifts[i])[0]);
        }
    }
    l
}

/// `L` in the quick precision of fixed point, if that is sure to give the nearest steps.
#[inline(never)]
fn l_with_spare_digits<P: Precision, const N: usize, L: Layout>(
    p: P,
    a: &Rows<P::Scalar, N>,
) -> Option<Matrix<P::Scalar, N, N, L>> {
    let mut factors = Factors::start_widened(p, a);
    let decay = eliminate_symmetric(p, |k| a[k][k], &mut factors)?;
    // Scaled to a unit diagonal, the matrix is off by `N²·eps`, and its inverse has a norm below three
    // times the decay. No entry of `L` is beyond one or its entry of the diagonal.
    let size = (0..N).fold(P::Work::one(), |size, k| max(p.widen(a[k][k]), size));
    let error = count::<P::Work>(3 * N * N) * P::Work::eps() * decay * size;
    p.suffices(error).then(|| rounded_l(p, &factors, &[0; N]))
}
