//! The inverse of any size by elimination, with a proof that it means something.
//!
//! Let `X` be an approximate inverse, `R = I - AX`, and `G = |R| + n·eps·|A||X|`, which bounds
//! the residual of every matrix within rounding of `A`. If the spectral radius of `G` is below
//! one, all those matrices are invertible. That is so exactly when eliminating `I - G` meets
//! only positive pivots. One Newton step, `X + XR`, then removes most of the error.

use num_traits::abs;

use super::balance::Balance;
use crate::precision::Work;
use crate::{Error, Matrix, RowMajor};

pub(super) type Square<W, const N: usize> = Matrix<W, N, N, RowMajor>;

/// The inverse of a finite matrix in a working precision. Entries that overflow are infinite.
pub(super) fn inverse<W: Work, const N: usize>(a: &Square<W, N>) -> Result<Square<W, N>, Error> {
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

fn residual<W: Work, const N: usize>(a: &Square<W, N>, x: &Square<W, N>) -> Square<W, N> {
    Matrix::identity() - a * x
}

/// `G`.
fn worst_residual<W: Work, const N: usize>(
    a: &Square<W, N>,
    x: &Square<W, N>,
    residual: &Square<W, N>,
) -> Square<W, N> {
    let rounding = W::from_usize(N).unwrap_or_else(W::largest) * W::eps();
    let sizes = a.map(abs) * x.map(abs);
    Matrix::from_fn(|i, j| residual[(i, j)].abs() + sizes[(i, j)] * rounding)
}

fn refined<W: Work, const N: usize>(x: &Square<W, N>, residual: &Square<W, N>) -> Square<W, N> {
    x + x * residual
}

/// Gaussian elimination on `[A | I]`. `None` if a pivot is zero.
///
/// It pivots on rows and columns: with rows alone, entries can double at every step.
fn eliminate<W: Work, const N: usize>(a: &Square<W, N>) -> Option<Square<W, N>> {
    let (mut a, mut x) = (a.to_rows(), Square::<W, N>::identity().to_rows());
    let mut swapped_with = [0; N];
    for k in 0..N {
        let remaining = (k..N).flat_map(|i| (k..N).map(move |j| (i, j)));
        let size = |(i, j): (usize, usize)| a[i][j].abs();
        let (row, column) =
            remaining.reduce(|best, at| if size(at) > size(best) { at } else { best })?;
        a.swap(k, row);
        x.swap(k, row);
        a.iter_mut().for_each(|row| row.swap(k, column));
        swapped_with[k] = column;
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
    (0..N).rev().for_each(|k| x.swap(k, swapped_with[k]));
    Some(Matrix::from_rows(x))
}

/// Whether the spectral radius of a non-negative matrix is below one. With NaN it is not.
fn contracts<W: Work, const N: usize>(g: &Square<W, N>) -> bool {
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
fn subtract_row<W: Work, const N: usize>(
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refinement_squares_the_error() {
        let a = Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]);
        let exact = Matrix::from_rows([[4.0, -1.0], [-7.0, 2.0]]);
        let rough = exact * (1.0 + 1.0 / 1024.0);
        assert_eq!(refined(&rough, &residual(&a, &rough)), exact * (1.0 - 1.0 / 1024.0 / 1024.0));
    }

    #[test]
    fn contraction_is_judged_by_the_spectral_radius_and_not_by_a_norm() {
        // The radius is 1/2 + √(100·corner).
        let g = |corner: f64| Matrix::from_rows([[0.5, 100.0], [corner, 0.5]]);
        assert!(contracts(&g(0.0024)));
        assert!(!contracts(&g(0.0026)) && !contracts(&g(f64::NAN)));
        assert!(!contracts(&Square::<f64, 1>::identity()));
    }
}
