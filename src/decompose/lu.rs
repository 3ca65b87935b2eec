//! The LU decomposition, and solving square systems.

use core::marker::PhantomData;

use super::elimination::{Factors, scaling_for};
use crate::kernels::vectors::{map, narrow, try_each};
use crate::precision::scaling::{Scaling, solve_unscaled};
use crate::precision::{Precision, Work, precision};
use crate::scalar::check_finite;
use crate::{Error, Layout, Matrix, Real, Vector};

/// `P·A = L·U`, with partial pivoting: what [`Matrix::lu`] returns.
///
/// A solve is as accurate as [`Matrix::solve`], and takes `O(N²)`. The exceptions are fixed point
/// and floats that are badly scaled or near singular, whose rounded factors would lose digits.
/// There each call eliminates afresh, so give many right-hand sides to one
/// [`solve_matrix`](Self::solve_matrix).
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
        let p = precision::<T>();
        let mut factors = Factors::start(self.widen(p).to_rows());
        if p.is_lossless() && factors.eliminate() {
            let factors =
                Factors { rows: map(&factors.rows, |x| p.round(x)), order: factors.order };
            return Ok(Lu { system: System::Factored(factors), layout: PhantomData });
        }
        let system = System::unfactored(&self.to_rows())?;
        Ok(Lu { system, layout: PhantomData })
    }

    /// The `x` for which `self * x = b`: faster and more accurate than `self.inverse()? * b`.
    ///
    /// Rows and columns may be of any scale. In fixed point the answer is rounded once.
    ///
    /// # Errors
    /// - [`Error::Singular`] if rounding the entries could have made the matrix singular; fixed
    ///   point takes them as exact. The test is cheaper than that of [`inverse`](Self::inverse),
    ///   which it asks only when a pivot is small.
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
    #[inline]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        let p = precision::<T>();
        let mut factors = Factors::start(self.widen(p).to_rows());
        if p.is_lossless() && factors.eliminate() {
            solve_factored(p, &factors, &b.to_array())
        } else {
            solve_once(&self.to_rows(), &b.to_array())
        }
        .map(Vector::from)
    }
}

impl<T: Real, const N: usize, L: Layout> Lu<T, N, L> {
    /// The `x` for which `A * x = b`.
    ///
    /// # Errors
    /// [`Error::Overflow`] if `x` does not fit, [`Error::NotFinite`] for NaN or infinity in `b`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        self.system.solve(&[b.to_array()]).map(|[x]| x.into())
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
        self.system.solve(&b.to_columns()).map(Matrix::from_columns)
    }

    /// The lower triangular factor. It has ones on its diagonal, and no entry beyond ±1.
    pub fn l(&self) -> Matrix<T, N, N, L> {
        let (rows, identity) = (self.system.factors().rows, Matrix::<T, N, N, L>::identity());
        Matrix::from_fn(|i, j| if j < i { rows[i][j] } else { identity[(i, j)] })
    }

    /// The upper triangular factor.
    pub fn u(&self) -> Matrix<T, N, N, L> {
        let rows = self.system.factors().rows;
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
        self.system.factors().order
    }

    /// The [`permutation`](Self::permutation) as the matrix `P` of `P·A = L·U`.
    pub fn p(&self) -> Matrix<T, N, N, L> {
        Matrix::from_rows(self.permutation().map(|row| Vector::<T, N>::unit(row).to_array()))
    }
}

/// What is kept of an invertible matrix, to solve with it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum System<T, const N: usize> {
    Factored(Factors<T, N>),
    /// Factors in `T` would lose digits, so the matrix itself is kept, as rows.
    Unfactored([[T; N]; N], Scaling<N>),
}

impl<T: Real, const N: usize> System<T, N> {
    #[cold]
    fn unfactored(rows: &[[T; N]; N]) -> Result<Self, Error> {
        let (trusted, fits) = appraise(precision::<T>(), rows);
        let scaling = if trusted { Scaling::NONE } else { scaling_of(rows)? };
        if fits { Ok(Self::Unfactored(*rows, scaling)) } else { Err(Error::Overflow) }
    }

    fn factors(&self) -> Factors<T, N> {
        let p = precision::<T>();
        match self {
            Self::Factored(factors) => *factors,
            Self::Unfactored(rows, _) => {
                let Factors { rows, order } = Factors::of(&map(rows, |entry| p.widen(entry)));
                Factors { rows: map(&rows, |entry| p.round(entry)), order }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solve<const K: usize>(&self, columns: &[[T; N]; K]) -> Result<[[T; N]; K], Error> {
        match self {
            Self::Factored(Factors { rows, order }) => {
                let p = precision::<T>();
                let factors = Factors { rows: map(rows, |x| p.widen(x)), order: *order };
                try_each(columns, |b| solve_factored(p, &factors, b))
            }
            Self::Unfactored(rows, scaling) => solve_scaled(rows, scaling, columns),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn solve_factored<P: Precision, const N: usize>(
    p: P,
    factors: &Factors<P::Work, N>,
    b: &[P::Scalar; N],
) -> Result<[P::Scalar; N], Error> {
    #[cold]
    fn rescaled<W: Work, const N: usize>(f: &Factors<W, N>, b: &[W; N]) -> Result<[W; N], Error> {
        let x = Scaling::NONE.solve(b, |b| f.solve(b))?;
        if x.iter().all(W::is_finite) { Ok(x) } else { Err(Error::Overflow) }
    }
    let b = &b.map(|entry| p.widen(entry));
    let x = solve_unscaled(b, |b| factors.solve(b)).map_or_else(|| rescaled(factors, b), Ok)?;
    Ok(x.map(|entry| p.round(entry)))
}

/// Solves in the working precision, where the factors need not fit `T`.
#[cold]
fn solve_once<T: Real, const N: usize>(rows: &[[T; N]; N], b: &[T; N]) -> Result<[T; N], Error> {
    check_finite(b)?;
    if !precision::<T>().is_lossless()
        && let Some(x) = solve_wide(precision::<T>(), rows, b)
    {
        return x;
    }
    solve_scaled(rows, &scaling_of(rows)?, &[*b]).map(|[x]| x)
}

/// The solution, unless the factors are not trusted.
fn solve_wide<P: Precision, const N: usize>(
    p: P,
    rows: &[[P::Scalar; N]; N],
    b: &[P::Scalar; N],
) -> Option<Result<[P::Scalar; N], Error>> {
    let mut factors = Factors::start(map(rows, |entry| p.widen(entry)));
    factors.eliminate().then(|| narrow(p, &factors.solve(&b.map(|entry| p.widen(entry)))))
}

/// Whether the factors are trusted, and whether they fit the scalar.
fn appraise<P: Precision, const N: usize>(p: P, rows: &[[P::Scalar; N]; N]) -> (bool, bool) {
    let mut factors = Factors::start(map(rows, |entry| p.widen(entry)));
    (factors.eliminate(), factors.rows.iter().all(|row| narrow(p, row).is_ok()))
}

fn scaling_of<T: Real, const N: usize>(rows: &[[T; N]; N]) -> Result<Scaling<N>, Error> {
    scaling_for(&Matrix::from_fn(|i, j| precision::<T>().widen(rows[i][j])))
}

#[cold]
fn solve_scaled<T: Real, const N: usize, const K: usize>(
    rows: &[[T; N]; N],
    scaling: &Scaling<N>,
    columns: &[[T; N]; K],
) -> Result<[[T; N]; K], Error> {
    let p = precision::<T>();
    let scaled = scaling.apply(&map(rows, |entry| p.widen(entry)));
    let factors = Factors::of(&scaled);
    try_each(&map(columns, |entry| p.widen(entry)), |b| {
        narrow(p, &scaling.solve(b, |b| factors.solve_refined(&scaled, b))?)
    })
}
