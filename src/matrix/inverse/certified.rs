//! The inverse of any size by elimination, with a proof that it means something.
//!
//! Let `X` be an approximate inverse, `R = I - AX`, and `G = |R| + n·eps·|A||X|`, which bounds
//! the residual of every matrix within rounding of `A`. If the spectral radius of `G` is below
//! one, all those matrices are invertible. That is so exactly when eliminating `I - G` meets
//! only positive pivots. One Newton step, `X + XR`, then removes most of the error.

use num_traits::abs;

use super::balance::Balance;
use crate::{Error, Matrix, Real, RowMajor};

pub(super) type Square<W, const N: usize> = Matrix<W, N, N, RowMajor>;

/// The inverse of a finite matrix in a working precision. Entries that overflow are infinite.
pub(super) fn inverse<W: Real, const N: usize>(a: &Square<W, N>) -> Result<Square<W, N>, Error> {
    let balance = Balance::of(a).ok_or(Error::Singular)?;
    let a = balance.apply(a);
    let x = eliminate(&a).ok_or(Error::Singular)?;

    let residual = residual(&a, &x);
    if !contracts(&worst_residual(&a, &x, &residual)) {
        return Err(Error::Singular);
    }
    Ok(balance.undo_on_inverse(&refined(&x, &residual)))
}

// Each step is a function so that, unoptimised, their temporaries are not all on the stack at once.

fn residual<W: Real, const N: usize>(a: &Square<W, N>, x: &Square<W, N>) -> Square<W, N> {
    Matrix::identity() - a * x
}

/// `G`.
fn worst_residual<W: Real, const N: usize>(
    a: &Square<W, N>,
    x: &Square<W, N>,
    residual: &Square<W, N>,
) -> Square<W, N> {
    let rounding = W::from_usize(N).unwrap_or_else(W::largest) * W::eps();
    let sizes = a.map(abs) * x.map(abs);
    Matrix::from_fn(|i, j| residual[(i, j)].abs() + sizes[(i, j)] * rounding)
}

fn refined<W: Real, const N: usize>(x: &Square<W, N>, residual: &Square<W, N>) -> Square<W, N> {
    x + x * residual
}

/// Gaussian elimination with partial pivoting on `[A | I]`. `None` if a pivot is zero.
fn eliminate<W: Real, const N: usize>(a: &Square<W, N>) -> Option<Square<W, N>> {
    let (mut a, mut x) = (a.to_rows(), Square::<W, N>::identity().to_rows());
    for k in 0..N {
        let pivot =
            (k..N).fold(k, |best, i| if a[i][k].abs() > a[best][k].abs() { i } else { best });
        a.swap(k, pivot);
        x.swap(k, pivot);
        if a[k][k].is_zero() {
            return None;
        }
        for i in k + 1..N {
            let factor = a[i][k] / a[k][k];
            subtract_row(&mut a, i, factor, k);
            subtract_row(&mut x, i, factor, k);
        }
    }
    for k in (0..N).rev() {
        x[k] = x[k].map(|entry| entry / a[k][k]);
        for i in 0..k {
            subtract_row(&mut x, i, a[i][k], k);
        }
    }
    Some(Matrix::from_rows(x))
}

/// Whether the spectral radius of a non-negative matrix is below one. With NaN it is not.
fn contracts<W: Real, const N: usize>(g: &Square<W, N>) -> bool {
    let mut m = (Matrix::identity() - g).to_rows();
    (0..N).all(|k| {
        let positive = m[k][k] > W::zero();
        for i in (k + 1..N).filter(|_| positive) {
            let factor = m[i][k] / m[k][k];
            subtract_row(&mut m, i, factor, k);
        }
        positive
    })
}

#[inline]
fn subtract_row<W: Real, const N: usize>(
    m: &mut [[W; N]; N],
    target: usize,
    factor: W,
    source: usize,
) {
    let source = m[source];
    for j in 0..N {
        m[target][j] -= factor * source[j];
    }
}
