//! Least squares over any number of rows, by Householder reflections of blocks.
//!
//! Only the triangle `R` of `A = Q·R` is kept, with the matching entries of `Qᵀb`. Rows are gathered
//! in a block, which `N` reflections merge into the triangle. What is then left of their values joins
//! the residual. Reflections keep lengths, so `|Ax - b|² = |Rx - Qᵀb|² + residual²`.
//!
//! A block changes a large triangle only slightly. So the change is computed apart, where its error
//! is relative to the block, and is added by compensated summation (Kahan). The error of `R` then
//! does not grow in proportion to the rows.

use core::fmt;

use num_traits::{One, Zero};

use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot, interleaved_dot, narrow, subtract};
use crate::linalg::jacobi::Stop;
use crate::linalg::svd::Parts;
use crate::matrix::vector::length_of;
use crate::scalar::scaling::{shift_to, shifted};
use crate::scalar::{Precision, Work, check_finite, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// The rows of a block. They share one root and one pass over the triangle.
const BLOCK: usize = 8;

/// The type that a fit of `T` keeps its sums in.
type Careful<T> = <<<T as Real>::Precision as Precision>::Careful as Precision>::Work;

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
    sums: Sums<Careful<T>, N>,
    rows: u64,
    is_finite: bool,
}

impl<T: Real, const N: usize> LeastSquares<T, N> {
    /// A fit with no rows yet.
    pub fn new() -> Self {
        Self { sums: Sums::zeros(), rows: 0, is_finite: true }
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
        smaller.merge_block();
        for i in 0..N {
            self.sums.push(&from_fn(|j| smaller.entry(i, j)), smaller.values[i]);
        }
        self.sums.push(&[Zero::zero(); N], smaller.residual);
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
        let shifts = self.make_regular(&mut sums)?;
        let (r, values) = (&sums.triangle, sums.values);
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
        let mut sums = self.sums;
        sums.merge_block();
        p.narrow(sums.residual).unwrap_or_else(|_| T::lit(f64::INFINITY))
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
        let mut sums = self.sums;
        let shifts = self.make_regular(&mut sums)?;
        let r = &mut sums.triangle;
        // A row of the inverse needs only the rows of `R` from its own on, so it can take its place.
        for i in 0..N {
            r[i] = row_of_inverse(r, i);
        }
        let mut covariance = Matrix::<T, N, N, L>::zeros();
        for i in 0..N {
            for j in 0..=i {
                let entry = Work::times_power_of_two(dot(&r[i], &r[j]), shifts[i] + shifts[j]);
                covariance[(i, j)] = p.narrow(entry)?;
                covariance[(j, i)] = covariance[(i, j)];
            }
        }
        // A float's relative rounding is no underflow, and this margin on the diagonal covers it.
        let margin = count::<Careful<T>>(4 * N * N) * (p.eps() - p.step());
        for i in 0..N {
            let entry = |j: usize| p.widen(covariance[(i, j)]);
            r[i] = from_fn(|j| Work::times_power_of_two(entry(j), -shifts[i] - shifts[j]));
            r[i][i] *= margin + One::one();
        }
        if has_positive_pivots(r) { Ok(covariance) } else { Err(Error::Underflow) }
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
        svd.decompose(p, Stop::AtWorkingPrecision, |i, j| sums.entry(i, j))?;
        let x = Vector::from(narrow(p, &svd.v[N - 1])?);
        Ok(if x[x.abs().max_position()] < T::zero() { -x } else { x })
    }

    /// Merges the last rows into a copy of the sums. It is an error unless all rows were finite, and
    /// the triangle has stayed so.
    fn finish(&self, sums: &mut Sums<Careful<T>, N>) -> Result<(), Error> {
        if !self.is_finite {
            return Err(Error::NotFinite);
        }
        sums.merge_block();
        check_finite(sums.triangle.as_flattened()).or(Err(Error::Overflow))
    }

    /// [Finishes](Self::finish) the sums, brings each column of the triangle near one, and returns
    /// the powers of two that did so. It is an error if rounding could make the columns dependent.
    fn make_regular(&self, sums: &mut Sums<Careful<T>, N>) -> Result<[i32; N], Error> {
        self.finish(sums)?;
        let p = precision::<T>().careful();
        let (mut shifts, mut squares) = ([0; N], [p.lit(0.0); N]);
        for j in 0..N {
            let column: [_; N] = from_fn(|i| sums.entry(i, j));
            shifts[j] = shift_to(0, &column);
            let column = shifted(&column, shifts[j]);
            squares[j] = dot(&column, &column);
            (0..N).for_each(|i| sums.triangle[i][j] = column[i]);
        }
        // The share of each column that may be rounding: that of the rows as they came, which is
        // none in fixed point, and that of the reflections.
        let in_rows = count::<Careful<T>>(N) * (p.eps() - p.step());
        let roundings = count::<Careful<T>>(2 * N + self.rows.max(1).ilog2() as usize);
        let noise =
            in_rows + roundings * p.lit(tolerance::MERGED_BLOCK_IN_WORKING_EPS) * Real::eps();
        // With columns of length one, `1/σ²` of the least singular value is at most this sum.
        let mut sum = p.lit(0.0);
        for i in 0..N {
            let row = row_of_inverse(&sums.triangle, i).map(|entry| entry * noise);
            sum += dot(&row, &row) * squares[i];
        }
        if sum < p.lit(1.0) { Ok(shifts) } else { Err(Error::Singular) }
    }
}

/// What a fit keeps of its rows.
#[derive(Clone, Copy)]
struct Sums<W, const N: usize> {
    /// The rows of `R`. Below the diagonal is what rounding left out of each mirror image above it.
    triangle: [[W; N]; N],
    /// The first entries of `Qᵀb`.
    values: [W; N],
    /// What rounding left out of each entry of the diagonal, and of each value.
    lost: [[W; 2]; N],
    /// The length of the other entries of `Qᵀb`.
    residual: W,
    /// The columns of the rows that are not merged yet, and their values. Zeros follow the first
    /// `waiting` entries.
    block: ([[W; BLOCK]; N], [W; BLOCK]),
    waiting: usize,
}

impl<W: Work, const N: usize> Sums<W, N> {
    fn zeros() -> Self {
        let (residual, values, column) = (W::zero(), [W::zero(); N], [W::zero(); BLOCK]);
        let (triangle, lost) = ([values; N], [[W::zero(); 2]; N]);
        Self { triangle, values, lost, residual, block: ([column; N], column), waiting: 0 }
    }

    /// An entry of `R`.
    fn entry(&self, i: usize, j: usize) -> W {
        if i <= j { self.triangle[i][j] } else { W::zero() }
    }

    #[inline]
    fn push(&mut self, row: &[W; N], value: W) {
        (0..N).for_each(|j| self.block.0[j][self.waiting] = row[j]);
        self.block.1[self.waiting] = value;
        self.waiting += 1;
        if self.waiting == BLOCK {
            self.merge_block();
        }
    }

    /// Reflects each column of the block onto the diagonal of `R`, and empties the block.
    fn merge_block(&mut self) {
        let (r, (columns, values)) = (&mut self.triangle, &mut self.block);
        for k in 0..N {
            let length = length_with(r[k][k], &columns[k]);
            if length <= W::zero() {
                continue;
            }
            // The reflection's first row is the unit vector `(cos, u)`.
            let over_length = W::divider(length);
            let u: [W; BLOCK] = from_fn(|i| over_length(columns[k][i]));
            let weight = W::one() / (W::one() + over_length(r[k][k]));
            let one_less_cos = interleaved_dot(&u, &u) * weight;
            let reflect = |kept: W, lost: W, column: &mut [W; BLOCK]| {
                let along = interleaved_dot(&u, column);
                subtract(column, kept + along * weight, &u);
                compensated_sum(kept, lost, along - one_less_cos * kept)
            };
            let [diagonal, value] = &mut self.lost[k];
            (r[k][k], *diagonal) = compensated_sum(r[k][k], *diagonal, one_less_cos * length);
            for j in k + 1..N {
                (r[k][j], r[j][k]) = reflect(r[k][j], r[j][k], &mut columns[j]);
            }
            (self.values[k], *value) = reflect(self.values[k], *value, values);
        }
        self.residual = length_with(self.residual, values);
        (self.block, self.waiting) = (([[W::zero(); BLOCK]; N], [W::zero(); BLOCK]), 0);
    }
}

/// The length of a column of the block with one more entry.
#[inline(always)]
fn length_with<W: Work>(entry: W, column: &[W; BLOCK]) -> W {
    let square = entry * entry + interleaved_dot(column, column);
    if Work::is_safe_square(square) {
        square.sqrt()
    } else {
        length_of(&[entry, length_of(column)])
    }
}

/// `kept + lost + change`, and what its rounding leaves out if the change is the smaller part.
#[inline(always)]
fn compensated_sum<W: Work>(kept: W, lost: W, change: W) -> (W, W) {
    let sum = kept + (change + lost);
    (sum, (change + lost) - (sum - kept))
}

/// Whether a symmetric matrix is positive definite. Elimination overwrites it.
fn has_positive_pivots<W: Work, const N: usize>(a: &mut [[W; N]; N]) -> bool {
    (0..N).all(|k| {
        let pivot = a[k];
        a[k + 1..].iter_mut().for_each(|row| subtract(row, row[k] / pivot[k], &pivot));
        pivot[k] > W::zero()
    })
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
