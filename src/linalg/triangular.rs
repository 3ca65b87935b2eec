//! Systems whose matrix is triangular, and so needs no elimination.

use num_traits::{Signed, Zero};

use crate::kernels::arrays::{Stored, from_fn};
use crate::kernels::elimination::careful;
use crate::kernels::vectors::narrow;
use crate::scalar::choice::careful_in_fixed_point;
use crate::scalar::{Precision, Work, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// # Triangular systems
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The `x` for which `self * x = b`, taking the entries above the diagonal as zero.
    ///
    /// It takes `O(N²)`, and is as accurate as [`solve`](Self::solve).
    ///
    /// # Errors
    /// - [`Error::Singular`] if the diagonal holds a zero.
    /// - [`Error::Overflow`] if `x` does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity in the triangle or in `b`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let l = Matrix::from_rows([[2.0, 0.0], [1.0, 4.0]]);
    /// assert_eq!(l.solve_lower_triangular(Vector2::new(2.0, 9.0))?, Vector2::new(1.0, 2.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("solve_triangular", "forward_substitution"))]
    #[inline]
    pub fn solve_lower_triangular(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        solve_lower(|i, j| self[(i, j)], b)
    }

    /// The `x` for which `self * x = b`, taking the entries below the diagonal as zero. Its cost and
    /// its errors are those of [`solve_lower_triangular`](Self::solve_lower_triangular).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let u = Matrix::from_rows([[2.0, 1.0], [0.0, 4.0]]);
    /// assert_eq!(u.solve_upper_triangular(Vector2::new(4.0, 8.0))?, Vector2::new(1.0, 2.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("solve_triangular", "back_substitution"))]
    #[inline]
    pub fn solve_upper_triangular(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        // Reversing both the equations and the unknowns makes the upper triangle the lower.
        let reversed = |v: Vector<T, N>| Vector::from_fn(|i| v[N - 1 - i]);
        solve_lower(|i, j| self[(N - 1 - i, N - 1 - j)], reversed(b)).map(reversed)
    }

    /// The `X` for which `self * X = B`, taking the entries above the diagonal as zero. Each column is
    /// what [`solve_lower_triangular`](Self::solve_lower_triangular) gives, with the same errors.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let l = Matrix::from_rows([[2.0, 0.0], [1.0, 4.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(l.solve_lower_triangular_matrix(&(l * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("solve_triangular", "trsm"))]
    pub fn solve_lower_triangular_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        each_column(b, |column| self.solve_lower_triangular(column))
    }

    /// The `X` for which `self * X = B`, taking the entries below the diagonal as zero. Each column is
    /// what [`solve_upper_triangular`](Self::solve_upper_triangular) gives, with the same errors.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let u = Matrix::from_rows([[2.0, 1.0], [0.0, 4.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(u.solve_upper_triangular_matrix(&(u * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("solve_triangular", "trsm"))]
    pub fn solve_upper_triangular_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        each_column(b, |column| self.solve_upper_triangular(column))
    }
}

#[inline(always)]
fn each_column<T: Real, const N: usize, const K: usize, L: Layout>(
    b: &Matrix<T, N, K, L>,
    solve: impl Fn(Vector<T, N>) -> Result<Vector<T, N>, Error>,
) -> Result<Matrix<T, N, K, L>, Error> {
    let mut x = *b;
    for k in 0..K {
        x.set_column(k, solve(b.column(k))?);
    }
    Ok(x)
}

#[inline(always)]
fn solve_lower<T: Real, const N: usize>(
    entry: impl Fn(usize, usize) -> T,
    b: Vector<T, N>,
) -> Result<Vector<T, N>, Error> {
    careful_in_fixed_point!(p of T, substitute(p, &entry, &b.to_array()))
        .map_or_else(|| solve_as_square(&entry, b), |x| Ok(x.into()))
}

/// Forward substitution, unless it comes near the ends of the range.
#[inline(always)]
fn substitute<P: Precision, const N: usize>(
    p: P,
    entry: impl Fn(usize, usize) -> P::Scalar,
    b: &[P::Scalar; N],
) -> Option<[P::Scalar; N]> {
    let (mut x, mut is_good, least) = ([P::Work::zero(); N], true, Work::least_safe_square());
    let is_safe = |value: P::Work| value.abs() >= least;
    for i in 0..N {
        let (mut sum, pivot) = (p.widen(b[i]), p.widen(entry(i, i)));
        for j in 0..i {
            sum -= p.widen(entry(i, j)) * x[j];
        }
        x[i] = sum / pivot;
        // A sum of zero is right, unless that is because a term has underflowed.
        let is_whole = |j: usize| {
            let factor = p.widen(entry(i, j));
            factor.is_zero() || x[j].is_zero() || is_safe(factor * x[j])
        };
        is_good &= pivot.is_finite()
            && (is_safe(sum) & is_safe(x[i]) || sum.is_zero() && (0..i).all(is_whole));
    }
    narrow(p, &x).ok().filter(|_| is_good)
}

#[cold]
#[inline(never)]
fn solve_as_square<T: Real, const N: usize>(
    entry: &dyn Fn(usize, usize) -> T,
    b: Vector<T, N>,
) -> Result<Vector<T, N>, Error> {
    let rows: [_; N] = from_fn(|i| from_fn(|j| if j <= i { entry(i, j) } else { T::zero() }));
    let (matrix, mut x) = (Stored { arrays: &rows, are_rows: true }, b.to_array());
    careful::solve(precision::<T>().careful(), matrix, &mut x, &[false]).map(|()| x.into())
}
