//! The LU decomposition, and solving square systems.

use core::marker::PhantomData;

use num_traits::{Signed, Zero};

use super::solve::{System, from_column, to_column};
use crate::kernels::elimination::{Factors, Pivots, Rows, careful, quick, square};
use crate::kernels::vectors::narrow;
use crate::kernels::{
    Kernels, {self},
};
use crate::scalar::{Precision, Work, max, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `P·A = L·U`, with partial pivoting: what [`Matrix::lu`] returns.
///
/// A solve gives the bits that [`Matrix::solve`] gives, and beyond 4x4 takes `O(N²)`. The exceptions
/// are fixed point, and floats that are near singular or that defeat partial pivoting. There each
/// call eliminates afresh, so give many right-hand sides to one [`solve_matrix`](Self::solve_matrix).
///
/// ```
/// # use laymat::row_major::*;
/// let a = Matrix::from_rows([[1.0, 3.0], [2.0, 2.0]]);
/// let lu = a.lu()?;
/// assert_eq!(lu.permutation(), [1, 0]);
/// assert_eq!(lu.l().to_rows(), [[1.0, 0.0], [0.5, 1.0]]);
/// assert_eq!(lu.u().to_rows(), [[2.0, 2.0], [0.0, 2.0]]);
/// assert_eq!(lu.p() * a, lu.l() * lu.u());
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("LU", "PartialPivLU"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lu<T, const N: usize, L> {
    system: System<T, N>,
    layout: PhantomData<L>,
}

/// # LU and square systems
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The LU decomposition, to solve several systems with one matrix. See [`Lu`].
    ///
    /// # Errors
    /// - [`Error::Singular`] and [`Error::NotFinite`] as for [`solve`](Self::solve).
    /// - [`Error::Overflow`] if an entry of `U` does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lu = Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]).lu()?;
    /// assert_eq!(lu.solve(Vector2::new(3.0, 8.0))?, Vector2::new(1.0, 1.0));
    /// assert_eq!(lu.solve(Vector2::new(1.0, 0.0))?, Vector2::new(1.0, -1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lu(&self) -> Result<Lu<T, N, L>, Error> {
        let mut lu = Lu { system: System::unfactored(self.to_rows()), layout: PhantomData };
        if !self.has_closed_form() {
            factor(precision::<T>(), &mut lu.system)?;
        }
        Ok(lu)
    }

    /// The `x` for which `self * x = b`. It leaves a smaller residual than `self.inverse()? * b`.
    /// Beyond 4x4 it is also faster; up to 4x4 it is that product, tested and refined.
    ///
    /// Rows and columns may be of any scale. In floating point each entry is within `8·N·eps`
    /// times the largest entry of `|A⁻¹|·(|A||x| + |b|)`. In fixed point it is rounded once.
    ///
    /// # Errors
    /// - [`Error::Singular`] for the matrices that [`inverse`](Self::inverse) calls singular.
    /// - [`Error::Overflow`] if `x` does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let b = Vector2::new(3.0, 8.0);
    /// assert_eq!(Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]).solve(b)?, Vector2::new(1.0, 1.0));
    /// assert_eq!(Matrix::from_rows([[0.1, 0.3], [0.3, 0.9]]).solve(b), Err(Error::Singular));
    /// # Ok::<(), Error>(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        match square::solve_small(precision::<T>(), self.stored(), &b.to_array()) {
            Some(x) => Ok(x.into()),
            None => self.solve_by_elimination(&to_column(b)).map(from_column),
        }
    }

    /// The `X` for which `self * X = B`. Each column is what [`solve`](Self::solve) gives, with the
    /// same errors, for the price of one elimination.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(a.solve_matrix(&(a * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "mldivide")]
    #[inline]
    pub fn solve_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        if !self.has_closed_form() {
            return self.solve_by_elimination(&b.to_rows()).map(Matrix::from_rows);
        }
        let mut x = *b;
        for k in 0..K {
            x.set_column(k, self.solve(b.column(k))?);
        }
        Ok(x)
    }

    #[inline(never)]
    fn solve_by_elimination<const K: usize>(&self, b: &[[T; K]; N]) -> Result<[[T; K]; N], Error> {
        let mut x = *b;
        square::solve(precision::<T>(), &self.to_rows(), b, &mut x).map(|()| x)
    }

    /// Whether this is a matrix of floats whose cofactors can be trusted. It is then not singular.
    #[inline(always)]
    fn has_closed_form(&self) -> bool {
        (const { N <= 4 })
            && precision::<T>().is_lossless()
            && kernels::of::<T>().closed_form_inverse(self.stored()).is_some()
    }
}

impl<T: Real, const N: usize, L: Layout> Lu<T, N, L> {
    /// The `x` for which `A * x = b`.
    ///
    /// # Errors
    /// [`Error::Overflow`] if `x` does not fit, [`Error::NotFinite`] for NaN or infinity in `b`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        if const { N <= 4 } && !self.system.is_factored() {
            return self.matrix().solve(b);
        }
        self.system.solve(Pivots::LargestInColumn, &to_column(b)).map(from_column)
    }

    /// The `X` for which `A * X = B`, with the errors of [`solve`](Self::solve).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]);
    /// let x = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
    /// assert_eq!(a.lu()?.solve_matrix(&(a * x))?, x);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn solve_matrix<const K: usize>(
        &self,
        b: &Matrix<T, N, K, L>,
    ) -> Result<Matrix<T, N, K, L>, Error> {
        if const { N <= 4 } && !self.system.is_factored() {
            return self.matrix().solve_matrix(b);
        }
        self.system.solve(Pivots::LargestInColumn, &b.to_rows()).map(Matrix::from_rows)
    }

    /// The [`inverse`](Matrix::inverse) of `A`, with its bits and its cost.
    ///
    /// # Errors
    /// [`Error::Overflow`] and [`Error::Underflow`] as for [`Matrix::inverse`].
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let lu = Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]).lu()?;
    /// assert_eq!(lu.inverse()?.to_rows(), [[4.0, -1.0], [-7.0, 2.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_inverse")]
    pub fn inverse(&self) -> Result<Matrix<T, N, N, L>, Error> {
        self.matrix().inverse()
    }

    /// The [`determinant`](Matrix::determinant) of `A`, with its bits and its cost. The product of
    /// these pivots would be quicker, but loses digits where the rows have different units.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]).lu()?.determinant(), 1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn determinant(&self) -> T {
        self.matrix().determinant()
    }

    /// The lower triangular factor. It has ones on its diagonal, and no entry beyond ±1.
    pub fn l(&self) -> Matrix<T, N, N, L> {
        let (rows, identity) = (self.factors().rows, Matrix::<T, N, N, L>::identity());
        Matrix::from_fn(|i, j| if j < i { rows[i][j] } else { identity[(i, j)] })
    }

    /// The upper triangular factor.
    pub fn u(&self) -> Matrix<T, N, N, L> {
        let rows = self.factors().rows;
        Matrix::from_fn(|i, j| if j < i { T::zero() } else { rows[i][j] })
    }

    /// The order of the rows: row `i` of `L·U` is row `permutation()[i]` of `A`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let a = Matrix::from_rows([[1.0, 3.0], [2.0, 4.0]]);
    /// let lu = a.lu()?;
    /// assert_eq!(lu.permutation(), [1, 0]);
    /// assert_eq!((lu.l() * lu.u()).row(0), a.row(lu.permutation()[0]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn permutation(&self) -> [usize; N] {
        self.factors().order
    }

    /// The [`permutation`](Self::permutation) as the matrix `P` of `P·A = L·U`.
    pub fn p(&self) -> Matrix<T, N, N, L> {
        Matrix::from_rows(self.permutation().map(|row| Vector::<T, N>::unit(row).to_array()))
    }

    #[inline(always)]
    fn matrix(&self) -> Matrix<T, N, N, L> {
        Matrix::from_rows(self.system.matrix)
    }

    /// The factors, from the matrix again if they were not kept.
    fn factors(&self) -> Factors<T, N> {
        let mut factors = self.system.factors;
        if !self.system.is_factored() {
            let fits = round_factors(precision::<T>().careful(), &mut factors);
            debug_assert!(fits.is_ok(), "`lu` has seen that the factors fit");
        }
        factors
    }
}

/// Refuses a singular matrix, and keeps the factors of any other if they are good to solve with.
#[inline(always)]
fn factor<P: Precision, const N: usize>(
    p: P,
    system: &mut System<P::Scalar, N>,
) -> Result<(), Error> {
    let is_factored =
        const { P::IS_LOSSLESS } && system.factor(|a, copy| square::factor(p, a, copy));
    if is_factored { Ok(()) } else { check_unfactored(p, &system.matrix) }
}

/// Refuses a matrix that is singular, or whose `U` does not fit.
#[inline(never)]
fn check_unfactored<P: Precision, const N: usize>(
    p: P,
    a: &Rows<P::Scalar, N>,
) -> Result<(), Error> {
    if const { P::IS_LOSSLESS } || !quick::is_regular_with_spare_digits(p, a) {
        careful::check_regular(p.careful(), a)?;
    }
    // Each step of elimination can at most double an entry.
    let sizes = a.as_flattened().iter().map(|&entry| p.widen(entry).abs());
    let bound = Work::times_power_of_two(sizes.fold(P::Work::zero(), max), N as i32);
    if p.narrow(bound).is_ok() {
        Ok(())
    } else {
        round_factors(p.careful(), &mut Factors::start(a))
    }
}

/// Replaces a matrix by its factors, computed in `p`.
#[inline(never)]
fn round_factors<P: Precision, const N: usize>(
    p: P,
    rounded: &mut Factors<P::Scalar, N>,
) -> Result<(), Error> {
    let mut factors = Factors::start_widened(p, &rounded.rows);
    factors.eliminate(&mut Pivots::LargestInColumn);
    for i in 0..N {
        rounded.rows[i] = narrow(p, &factors.rows[i])?;
    }
    rounded.order = factors.order;
    Ok(())
}
