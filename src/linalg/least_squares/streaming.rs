//! [`LeastSquares`], which fits any number of rows by keeping only their [triangle](super::triangle).

use core::fmt;

use num_traits::{One, ToPrimitive, Zero};

use super::triangle::Triangle;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, narrow};
use crate::linalg::Careful;
use crate::linalg::cholesky::factor::{factor, invert};
use crate::linalg::svd::Parts;
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Precision, Work, check_finite, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// Fits `N` unknowns to any number of equations `row·x = value`, in constant memory.
///
/// Each row takes time in proportion to `N²`. `AᵀA` is never formed, so its squared condition number
/// costs no digits. The sums are kept in `f64` for `f32`, and in a 128-bit floating type for fixed
/// point, so they neither overflow nor lose the scalar's digits. It holds about `(N + 6)²` of them.
///
/// To weight an equation, multiply its row and its value by `1/σ`. For a number of rows that is
/// known at compile time, and for dependent columns, see [`Matrix::least_squares`].
///
/// With dual numbers, add `N` independent rows first. Until then, a row that depends on the earlier
/// ones, or is zero in a column that they leave open, can lose its derivative.
///
/// ```
/// use laymat::{LeastSquares, Vector2};
///
/// // The line y = a + b·t nearest to some points.
/// let mut fit = LeastSquares::new();
/// for (t, y) in [(2020.0_f32, 10.0), (2021.0, 12.0), (2022.0, 14.0), (2023.0, 16.0)] {
///     fit.add_row(Vector2::new(1.0, t), y);
/// }
/// assert_eq!(fit.solve()?, Vector2::new(-4030.0, 2.0));
/// assert!(fit.residual() < 1e-9);
/// # Ok::<(), laymat::Error>(())
/// ```
#[doc(alias("lstsq", "regression", "polyfit", "streaming", "recursive_least_squares"))]
#[derive(Clone, Copy)]
#[must_use]
pub struct LeastSquares<T: Real, const N: usize> {
    sums: Triangle<Careful<T>, N>,
    rows: u64,
    is_finite: bool,
}

impl<T: Real, const N: usize> LeastSquares<T, N> {
    /// A fit with no rows yet.
    pub fn new() -> Self {
        Self { sums: Triangle::zeros(), rows: 0, is_finite: true }
    }

    /// Adds the equation `row·x = value`. If it holds NaN or an infinity, every later result is
    /// [`Error::NotFinite`].
    #[doc(alias = "push")]
    #[inline]
    pub fn add_row(&mut self, row: Vector<T, N>, value: T) {
        self.rows = self.rows.saturating_add(1);
        self.is_finite &= row.is_finite() && value.is_finite();
        if self.is_finite {
            let p = precision::<T>().careful();
            self.sums.push(&row.widen(p).to_array(), p.widen(value));
        }
    }

    /// Adds all the rows of another fit, so that threads can each take a share. The last bits of a
    /// result depend on how the rows were shared.
    ///
    /// ```
    /// use laymat::{LeastSquares, Vector};
    ///
    /// let (mut first, mut second) = (LeastSquares::new(), LeastSquares::new());
    /// first.add_row(Vector::from([1.0_f32]), 2.0);
    /// second.add_row(Vector::from([1.0]), 4.0);
    /// first.merge(&second);
    /// assert_eq!((first.rows(), first.solve()?[0]), (2, 3.0));
    /// # Ok::<(), laymat::Error>(())
    /// ```
    pub fn merge(&mut self, other: &Self) {
        let mut smaller = other.sums;
        // Only the triangle that is added is rounded again, so it must be the smaller one.
        if other.rows > self.rows {
            core::mem::swap(&mut self.sums, &mut smaller);
        }
        self.sums.merge(&mut smaller);
        self.rows = self.rows.saturating_add(other.rows);
        self.is_finite &= other.is_finite;
    }

    /// How many rows were added.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The `x` with the least `|Ax - b|`. The units of a column do not matter.
    ///
    /// # Errors
    /// - [`Error::Singular`] if the columns are dependent, as they are with fewer than `N` rows. In
    ///   floats that includes columns that are dependent but for rounding. Fixed point takes its
    ///   rows as exact.
    /// - [`Error::NotFinite`] if a row held NaN or an infinity.
    /// - [`Error::Overflow`] if `x` does not fit, or the length of a column of `f64` does not.
    pub fn solve(&self) -> Result<Vector<T, N>, Error> {
        let p = precision::<T>().careful();
        let mut sums = self.sums;
        let shifts = self.invert(&mut sums, &mut [[Zero::zero(); N]; N])?;
        let (r, values) = (&sums.rows, sums.values);
        check_finite(&values).or(Err(Error::Overflow))?;
        let shift = shift_to(0, &values);
        let mut x = shifted(&values, shift);
        for i in (0..N).rev() {
            x[i] = (i + 1..N).fold(x[i], |rest, j| rest - r[i][j] * x[j]) / r[i][i];
        }
        let x = from_fn(|j| Work::times_power_of_two(x[j], shifts[j] - shift));
        narrow(p, &x).map(Vector::from)
    }

    /// The length of `Ax - b` for the `x` of [`solve`](Self::solve), if that has one.
    ///
    /// It is NaN after a row that was not finite, and infinite if it is too large for a float.
    ///
    /// # Panics
    /// In fixed point, if it does not fit.
    pub fn residual(&self) -> T {
        precision::<T>().careful().round(self.wide_residual())
    }

    fn wide_residual(&self) -> Careful<T> {
        let mut sums = self.sums;
        sums.merge_block();
        // A sum that has overflowed can have become NaN.
        let beyond = Real::lit(if self.is_finite { f64::INFINITY } else { f64::NAN });
        if self.is_finite && sums.residual.is_finite() { sums.residual } else { beyond }
    }

    /// `(AᵀA)⁻¹`: the covariance of `x` if each value has variance one. If the variance is unknown,
    /// multiply by its estimate, `residual² / (rows - N)`.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve), and [`Error::Underflow`] if the entries are so small that
    /// rounding leaves a matrix that is not positive definite, as it does in fixed point for a fit
    /// of very many equations.
    ///
    /// ```
    /// use laymat::{LeastSquares, RowMajor, Vector};
    ///
    /// // The mean of four samples has a quarter of their variance.
    /// let samples = [3.0_f32, 5.0, 4.0, 4.0];
    /// let mean: LeastSquares<_, 1> = samples.map(|y| (Vector::from([1.0]), y)).into_iter().collect();
    /// assert_eq!(mean.covariance::<RowMajor>()?[(0, 0)], 0.25);
    /// # Ok::<(), laymat::Error>(())
    /// ```
    pub fn covariance<L: Layout>(&self) -> Result<Matrix<T, N, N, L>, Error> {
        let p = precision::<T>().careful();
        let mut scaled = [[Zero::zero(); N]; N];
        let shifts = self.invert(&mut { self.sums }, &mut scaled)?;
        // A float's relative rounding is no underflow, and this margin on the diagonal covers it.
        let margin = count::<Careful<T>>(4 * N * N) * (p.eps() - p.step());
        let mut covariance = Matrix::zeros();
        for (i, row) in scaled.iter_mut().enumerate() {
            let shift = |j: usize| shifts[i] + shifts[j];
            let rounded =
                narrow::<_, N>(p, &from_fn(|j| Work::times_power_of_two(row[j], shift(j))))?;
            covariance.set_row(i, rounded.into());
            *row = from_fn(|j| Work::times_power_of_two(p.widen(rounded[j]), -shift(j)));
            row[i] *= margin + One::one();
        }
        if factor(&mut scaled).is_finite() { Ok(covariance) } else { Err(Error::Underflow) }
    }

    /// The unit `x` with the least `|Ax|`, whatever the values were. Its largest component is
    /// positive. Where several are equally good, it is one of them.
    ///
    /// It fits homogeneous models, such as a plane or a homography. Unlike `solve`, it depends on
    /// the units of the columns.
    ///
    /// # Errors
    /// [`Error::NotFinite`] and [`Error::Overflow`] as for [`solve`](Self::solve), and
    /// [`Error::NoConvergence`] as for [`Matrix::svd`]. With no unknowns the call does not build.
    ///
    /// ```
    /// use laymat::{LeastSquares, Vector2};
    ///
    /// let mut fit = LeastSquares::new();
    /// fit.add_row(Vector2::new(4.0, -3.0), 0.0);
    /// fit.add_row(Vector2::new(-8.0, 6.0), 0.0);
    /// assert!(fit.null_vector()?.distance(Vector2::new(0.6, 0.8)) < 1e-15);
    /// # Ok::<(), laymat::Error>(())
    /// ```
    #[doc(alias("solveZ", "dlt"))]
    pub fn null_vector(&self) -> Result<Vector<T, N>, Error> {
        const { assert!(N > 0, "a null vector needs at least one unknown") }
        let p = precision::<T>().careful();
        let mut sums = self.sums;
        self.finish(&mut sums)?;
        let mut svd = Parts::<_, N, N>::zeros();
        svd.decompose(p, |i, j| sums.entry(i, j))?;
        let x = Vector::from(narrow(p, &svd.v[N - 1])?);
        Ok(if x[x.abs().max_position()] < T::zero() { -x } else { x })
    }

    /// Merges the last rows into a copy of the sums. It is an error unless all rows were finite, and
    /// the triangle has stayed so.
    fn finish(&self, sums: &mut Triangle<Careful<T>, N>) -> Result<(), Error> {
        if !self.is_finite {
            return Err(Error::NotFinite);
        }
        sums.merge_block();
        check_finite(sums.rows.as_flattened()).or(Err(Error::Overflow))
    }

    /// [Finishes](Self::finish) and equilibrates the sums, writes their `(RᵀR)⁻¹` over the zeros in
    /// `inverse`, and returns the exponents that the columns were scaled by. It is an error if
    /// rounding could make the columns dependent.
    fn invert(
        &self,
        sums: &mut Triangle<Careful<T>, N>,
        inverse: &mut [[Careful<T>; N]; N],
    ) -> Result<[i32; N], Error> {
        self.finish(sums)?;
        let (p, (shifts, squares)) = (precision::<T>().careful(), sums.equilibrate());
        // The rows of `R` are the columns of the Cholesky factor of `AᵀA`.
        invert(&sums.rows, &[One::one(); N], inverse);
        // The share of each column that may be rounding: that of the rows as they came, which is
        // none in fixed point, and that of the reflections.
        let in_rows = count::<Careful<T>>(N) * (p.eps() - p.step());
        let roundings = count::<Careful<T>>(2 * N + self.rows.max(1).ilog2() as usize);
        let noise =
            in_rows + roundings * p.lit(tolerance::MERGED_BLOCK_IN_WORKING_EPS) * Real::eps();
        // With columns of length one, `1/σ²` of the least singular value is at most this sum.
        let sum: Careful<T> = (0..N).map(|k| inverse[k][k] * noise * noise * squares[k]).sum();
        if sum < p.lit(1.0) { Ok(shifts) } else { Err(Error::Singular) }
    }
}

impl<T: Real, const N: usize> Default for LeastSquares<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, const N: usize> fmt::Debug for LeastSquares<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LeastSquares").field("rows", &self.rows))
            .field("residual", &self.wide_residual().to_f64().unwrap_or(f64::NAN))
            .finish_non_exhaustive()
    }
}

/// Adds each `(row, value)`.
impl<T: Real, const N: usize> Extend<(Vector<T, N>, T)> for LeastSquares<T, N> {
    fn extend<I: IntoIterator<Item = (Vector<T, N>, T)>>(&mut self, rows: I) {
        rows.into_iter().for_each(|(row, value)| self.add_row(row, value));
    }
}

/// The fit of each `(row, value)`.
impl<T: Real, const N: usize> FromIterator<(Vector<T, N>, T)> for LeastSquares<T, N> {
    fn from_iter<I: IntoIterator<Item = (Vector<T, N>, T)>>(rows: I) -> Self {
        let mut fit = Self::new();
        fit.extend(rows);
        fit
    }
}
