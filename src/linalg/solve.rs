//! What [`Lu`](super::Lu) and [`Cholesky`](super::Cholesky) keep of a matrix, to solve with it.

use crate::kernels::arrays::{from_fn, reshape};
use crate::kernels::elimination::{Factors, Pivoting, Rows, square};
use crate::scalar::{Precision, precision};
use crate::{Error, Real, Vector};

/// A matrix that is not singular. It is kept beside its factors, since each solution is tested
/// against it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct System<T, const N: usize> {
    pub(super) matrix: Rows<T, N>,
    /// Its factors, unless they would lose digits in `T`: in fixed point, and for floats that are near
    /// singular or near the ends of their range. Each call then eliminates afresh.
    pub(super) factors: Factors<T, N>,
}

impl<T: Real, const N: usize> System<T, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unfactored(matrix: Rows<T, N>) -> Self {
        Self { factors: Factors::start(&matrix), matrix }
    }

    #[inline(always)]
    pub(super) fn is_factored(&self) -> bool {
        self.factors.are_eliminated()
    }

    /// Lets `factor` eliminate the copy in place, and keeps the result if it says that it is good.
    #[inline(always)]
    pub(super) fn factor(
        &mut self,
        factor: impl FnOnce(&Rows<T, N>, &mut Factors<T, N>) -> bool,
    ) -> bool {
        let is_good = factor(&self.matrix, &mut self.factors);
        if !is_good {
            self.factors = Factors::start(&self.matrix);
        }
        is_good
    }

    /// The `X` for which `A·X = B`, as rows. `pivoting` is for a matrix that has no factors.
    #[inline(always)]
    pub(super) fn solve<const K: usize>(
        &self,
        pivoting: impl Pivoting<N> + Copy,
        b: &[[T; K]; N],
    ) -> Result<[[T; K]; N], Error> {
        let mut x = *b;
        self.solve_in(precision::<T>(), pivoting, b, &mut x).map(|()| x)
    }

    #[inline(always)]
    fn solve_in<P: Precision<Scalar = T>, const K: usize>(
        &self,
        p: P,
        pivoting: impl Pivoting<N> + Copy,
        b: &[[T; K]; N],
        x: &mut [[T; K]; N],
    ) -> Result<(), Error> {
        if const { P::IS_LOSSLESS } {
            square::solve_factored(
                p,
                self.is_factored().then_some(&self.factors),
                &self.matrix,
                b,
                x,
            )
        } else {
            square::solve_afresh(p, pivoting, &self.matrix, b, x)
        }
    }
}

/// A vector as the rows of a matrix of one column.
#[inline(always)]
pub(super) fn to_column<T: Copy, const N: usize>(v: Vector<T, N>) -> [[T; 1]; N] {
    *reshape(&[v.to_array()])
}

#[inline(always)]
pub(super) fn from_column<T: Copy, const N: usize>(column: [[T; 1]; N]) -> Vector<T, N> {
    from_fn(|i| column[i][0]).into()
}
