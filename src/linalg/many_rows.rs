//! Least squares over any number of rows, by Givens rotations.
//!
//! Only the triangle `R` of `A = Q·R` is kept, with the matching entries of `Qᵀb`. A new row is
//! rotated against each row of `R` in turn until it is zero, and what is then left of its value
//! joins the residual. Rotations keep lengths, so `|Ax - b|² = |Rx - Qᵀb|² + residual²`.

use core::fmt;

use super::jacobi::Stop;
use super::svd::Parts;
use crate::kernels::arrays::from_fn;
use crate::kernels::givens::Rotation;
use crate::kernels::vectors::{count, dot, narrow};
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Packed, Precision, Work, check_finite, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// Fits `N` unknowns to any number of equations `row·x = value`, in constant memory.
///
/// Each row takes time in proportion to `N²`. `AᵀA` is never formed, so its squared condition number
/// costs no digits. The sums are kept in `f64` for `f32`, and in a 128-bit floating type for fixed
/// point, so they neither overflow nor lose the scalar's digits. It takes about `24·N·(N + 1)` bytes.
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
pub struct LeastSquares<T, const N: usize> {
    /// The rows of `R`.
    triangle: [[Packed<T>; N]; N],
    /// The first entries of `Qᵀb`.
    values: [Packed<T>; N],
    /// The length of the other entries.
    residual: Packed<T>,
    rows: u64,
    is_finite: bool,
}

impl<T: Real, const N: usize> LeastSquares<T, N> {
    /// A fit with no rows yet.
    pub fn new() -> Self {
        let p = precision::<T>().careful();
        let zero = p.pack(num_traits::zero());
        let (values, residual) = ([zero; N], zero);
        Self { triangle: [values; N], values, residual, rows: 0, is_finite: true }
    }

    /// Adds the equation `row·x = value`. If it holds NaN or an infinity, every later result is
    /// [`Error::NotFinite`].
    #[doc(alias = "push")]
    pub fn add_row(&mut self, row: Vector<T, N>, value: T) {
        self.rows = self.rows.saturating_add(1);
        self.is_finite &= row.is_finite() && value.is_finite();
        if self.is_finite {
            let p = precision::<T>().careful();
            self.absorb(p, 0, row.widen(p).to_array(), p.widen(value));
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
        let p = precision::<T>().careful();
        self.rows = self.rows.saturating_add(other.rows);
        self.is_finite &= other.is_finite;
        for k in 0..N {
            let row = other.triangle[k].map(|entry| p.unpack(entry));
            self.absorb(p, k, row, p.unpack(other.values[k]));
        }
        self.absorb(p, N, [num_traits::zero(); N], p.unpack(other.residual));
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
        let mut r = [[num_traits::zero(); N]; N];
        let shifts = self.regular_triangle(p, &mut r)?;
        let values = self.values.map(|value| p.unpack(value));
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
    /// It is NaN after a row that was not finite. If it does not fit, it is infinite in floats and
    /// the largest value in fixed point.
    pub fn residual(&self) -> T {
        let p = precision::<T>().careful();
        if !self.is_finite {
            return T::lit(f64::NAN);
        }
        p.narrow(p.unpack(self.residual)).unwrap_or_else(|_| T::lit(f64::INFINITY))
    }

    /// `(AᵀA)⁻¹`: the covariance of `x` if each value has variance one. If the variance is unknown,
    /// multiply by its estimate, `residual² / (rows - N)`.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve), and [`Error::Underflow`] if a whole row rounds to zero, as
    /// it does in fixed point for a fit of very many equations.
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
        let mut r = [[num_traits::zero(); N]; N];
        let shifts = self.regular_triangle(p, &mut r)?;
        // A row of the inverse needs only the rows of `R` from its own on, so it can take its place.
        for i in 0..N {
            r[i] = row_of_inverse(&r, i);
        }
        let mut covariance = Matrix::<T, N, N, L>::zeros();
        for i in 0..N {
            for j in 0..=i {
                let entry = Work::times_power_of_two(dot(&r[i], &r[j]), shifts[i] + shifts[j]);
                covariance[(i, j)] = p.narrow(entry)?;
                covariance[(j, i)] = covariance[(i, j)];
            }
        }
        // Squaring can take a float below its range too.
        let has_vanished = (0..N).any(|i| covariance.row(i).iter().all(|x| x.abs() <= T::zero()));
        if has_vanished { Err(Error::Underflow) } else { Ok(covariance) }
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
        self.check(p)?;
        let mut svd = Parts::<_, N, N>::zeros();
        svd.decompose(p, Stop::AtWorkingPrecision, |i, j| p.unpack(self.triangle[i][j]))?;
        let x = Vector::from(narrow(p, &svd.v[N - 1])?);
        Ok(if x[x.abs().max_position()] < T::zero() { -x } else { x })
    }

    /// Rotates a row that is zero before entry `first` into the triangle.
    #[inline]
    fn absorb<P>(&mut self, p: P, first: usize, mut row: [P::Work; N], mut value: P::Work)
    where
        P: Precision<Scalar = T>,
    {
        for k in first..N {
            let (rotation, length) =
                Rotation::onto_first_axis(p.unpack(self.triangle[k][k]), row[k]);
            self.triangle[k][k] = p.pack(length);
            let turn = |kept: &mut Packed<T>, new: &mut P::Work| {
                let (first, second) = rotation.turn(p.unpack(*kept), *new);
                (*kept, *new) = (p.pack(first), second);
            };
            for j in k + 1..N {
                turn(&mut self.triangle[k][j], &mut row[j]);
            }
            turn(&mut self.values[k], &mut value);
        }
        self.residual = p.pack(Rotation::onto_first_axis(p.unpack(self.residual), value).1);
    }

    /// An error unless the rows were finite, and the triangle has stayed so.
    fn check<P: Precision<Scalar = T>>(&self, p: P) -> Result<(), Error> {
        let fits = |&entry| p.unpack(entry).is_finite();
        match (self.is_finite, self.triangle.as_flattened().iter().all(fits)) {
            (false, _) => Err(Error::NotFinite),
            (true, false) => Err(Error::Overflow),
            (true, true) => Ok(()),
        }
    }

    /// Fills `r` with the triangle, each column brought near one, and returns the powers of two
    /// that did so. It is an error if rounding could make the columns dependent.
    fn regular_triangle<P>(&self, p: P, r: &mut [[P::Work; N]; N]) -> Result<[i32; N], Error>
    where
        P: Precision<Scalar = T>,
    {
        self.check(p)?;
        let (mut shifts, mut squares) = ([0; N], [p.lit(0.0); N]);
        for j in 0..N {
            let column: [_; N] = from_fn(|i| p.unpack(self.triangle[i][j]));
            shifts[j] = shift_to(0, &column);
            let column = shifted(&column, shifts[j]);
            squares[j] = dot(&column, &column);
            (0..N).for_each(|i| r[i][j] = column[i]);
        }
        // The share of each column that may be rounding: that of the rows as they came, which is
        // none in fixed point, and that of the rotations.
        let rows = usize::try_from(self.rows).unwrap_or(usize::MAX);
        let in_rows = count::<P::Work>(N) * (p.eps() - p.step());
        let per_row = p.lit(tolerance::ROTATED_ROW_IN_WORKING_EPS) * Real::eps();
        let noise = in_rows + per_row * count(rows.saturating_add(16 * N));
        // With columns of length one, `1/σ²` of the least singular value is at most this sum.
        let mut sum = p.lit(0.0);
        for i in 0..N {
            let row = row_of_inverse(r, i).map(|entry| entry * noise);
            sum += dot(&row, &row) * squares[i];
        }
        if sum < p.lit(1.0) { Ok(shifts) } else { Err(Error::Singular) }
    }
}

/// Row `i` of the inverse of an upper triangle. It is not finite if a later pivot is zero.
fn row_of_inverse<W: Work, const N: usize>(r: &[[W; N]; N], i: usize) -> [W; N] {
    let mut row = [W::zero(); N];
    row[i] = W::one();
    for k in i..N {
        row[k] /= r[k][k];
        for j in k + 1..N {
            row[j] -= row[k] * r[k][j];
        }
    }
    row
}

impl<T: Real, const N: usize> Default for LeastSquares<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, const N: usize> fmt::Debug for LeastSquares<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("LeastSquares").field("rows", &self.rows))
            .field("residual", &self.residual())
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
