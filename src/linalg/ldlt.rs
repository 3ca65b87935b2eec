//! The pivoted decomposition of a positive semidefinite matrix.
//!
//! It is Cholesky's, but each step takes the diagonal entry of which the largest share is left, and
//! the steps end when all that is left is rounding. What is kept is `L·√D`, in the matrix's own
//! order of rows. Its entries are at most the roots of the diagonal, so none can overflow.
//!
//! Rounding is judged against each row's own diagonal entry, so that units do not matter. If that
//! leaves too large a remainder, a small row may hold nothing but the rounding of a large one. The
//! second attempt therefore judges against the largest entry.

use core::hint::select_unpredictable;

use super::symmetry::check_symmetric;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{
    convert, count, interleaved_dot, map, min, narrow, subtract, unrolled, vectorized,
};
use crate::scalar::choice::careful_in_fixed_point;
use crate::scalar::scaling::{least_normal, shift_to, shifted, top_exponent};
use crate::scalar::{Precision, Work, check_finite, largest_magnitude, max, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// `A = root·rootᵀ` for a positive semidefinite `A`: what [`Matrix::ldlt`] returns.
///
/// ```
/// # use laymat::row_major::*;
/// // What an unknown acceleration adds to a position and a velocity in one second.
/// let noise = Matrix::from_rows([[0.25, 0.5], [0.5, 1.0]]);
/// let ldlt = noise.ldlt()?;
/// assert_eq!(ldlt.rank(), 1);
/// assert_eq!(ldlt.root().to_rows(), [[0.5, 0.0], [1.0, 0.0]]);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("LDLT", "UDU"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ldlt<T, const N: usize, L: Layout> {
    /// The columns of the root; but in fixed point, where those would lose digits, of the matrix.
    columns: [[T; N]; N],
    pivots: Pivots<N>,
    layout: core::marker::PhantomData<L>,
}

/// The rows in the order that they were taken in. The first `rank` have a column of the root.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pivots<const N: usize> {
    order: [usize; N],
    rank: usize,
}

/// # Semidefinite matrices
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The pivoted `L·D·Lᵀ` decomposition of a positive semidefinite matrix, computed from its lower
    /// triangle. See [`Ldlt`].
    ///
    /// It takes the singular covariances that [`cholesky`](Self::cholesky) must refuse, also when
    /// rounding has made an eigenvalue slightly negative. Such a one counts as zero.
    ///
    /// # Errors
    /// - [`Error::NotPositiveDefinite`] if an eigenvalue is negative by more than rounding.
    /// - [`Error::NotSymmetric`] as for [`cholesky`](Self::cholesky).
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1.0_f32, 1.0], [1.0, 0.9999999]]).ldlt()?.rank(), 1);
    /// assert_eq!(Matrix::from_rows([[1.0, 2.0], [2.0, 1.0]]).ldlt(), Err(Error::NotPositiveDefinite));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("ldl", "udu", "pstrf", "pivoted_cholesky", "semidefinite"))]
    #[inline]
    pub fn ldlt(&self) -> Result<Ldlt<T, N, L>, Error> {
        let mut columns = self.to_columns();
        let pivots = decompose(precision::<T>(), &mut columns)?;
        Ok(Ldlt { columns, pivots, layout: core::marker::PhantomData })
    }
}

impl<T: Real, const N: usize, L: Layout> Ldlt<T, N, L> {
    /// A square root: `root·rootᵀ` is the matrix, so `root * z` has that covariance if `z` has the
    /// identity. It is lower triangular but for the order of its rows, and its columns from
    /// [`rank`](Self::rank) on are zero.
    #[doc(alias("sqrt", "matrixL"))]
    #[inline]
    pub fn root(&self) -> Matrix<T, N, N, L> {
        Matrix::from_columns(self.root_columns(precision::<T>()))
    }

    /// How many pivots are more than rounding. In floats the units of a row do not matter, so it can
    /// be more than [`Matrix::rank`].
    #[inline]
    pub fn rank(&self) -> usize {
        self.pivots.rank
    }

    /// An `x` with `A·x = b`. Below full rank there are many or none; this one is zero in the rows
    /// that were no pivot. For the shortest, see [`Matrix::least_squares`].
    ///
    /// # Errors
    /// [`Error::Singular`] if no `x` gives `b`, [`Error::Overflow`] if `x` does not fit,
    /// [`Error::NotFinite`] for NaN or infinity in `b`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ldlt = Matrix::from_rows([[1.0, 1.0], [1.0, 1.0]]).ldlt()?;
    /// assert_eq!(ldlt.solve(Vector2::new(3.0, 3.0))?, Vector2::new(3.0, 0.0));
    /// assert_eq!(ldlt.solve(Vector2::new(3.0, 4.0)), Err(Error::Singular));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn solve(&self, b: Vector<T, N>) -> Result<Vector<T, N>, Error> {
        check_finite(b.as_slice())?;
        self.solve_in(precision::<T>(), &b.to_array()).map(Vector::from)
    }

    #[inline]
    fn root_columns<P: Precision<Scalar = T>>(&self, p: P) -> [[T; N]; N] {
        if const { P::IS_LOSSLESS } {
            return self.columns;
        }
        let p = p.careful();
        let mut root = [[p.lit(0.0); N]; N];
        factor(p, &self.columns, &mut root).expect("the same matrix was factored before");
        map(&root, |entry| p.round(entry))
    }

    fn solve_in<P: Precision<Scalar = T>>(&self, p: P, b: &[T; N]) -> Result<[T; N], Error> {
        if const { P::IS_LOSSLESS } {
            return substitute(p, |k| self.columns[k].map(|x| p.widen(x)), &self.pivots, b);
        }
        let p = p.careful();
        let mut root = [[p.lit(0.0); N]; N];
        let pivots = factor(p, &self.columns, &mut root)?;
        substitute(p, |k| root[k], &pivots, b)
    }
}

/// Checks and factors a matrix. Floats get the columns of the root in its place.
#[inline]
fn decompose<P: Precision, const N: usize>(
    p: P,
    columns: &mut [[P::Scalar; N]; N],
) -> Result<Pivots<N>, Error> {
    check_symmetric(p, columns)?;
    unrolled!(j in N, of P::Work => (0..j).for_each(|i| columns[j][i] = columns[i][j]));
    careful_in_fixed_point!(p: P, {
        let mut root = [[p.lit(0.0); N]; N];
        let pivots = factor(p, columns, &mut root)?;
        if const { P::IS_LOSSLESS } {
            convert(&root, columns, |entry| p.round(entry));
        }
        Ok(pivots)
    })
}

/// Writes the columns of the root over zeros.
#[inline]
fn factor<P: Precision, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
    root: &mut [[P::Work; N]; N],
) -> Result<Pivots<N>, Error> {
    let roundings = p.lit(p.roundings(tolerance::SEMIDEFINITE_ENTRY));
    let least = max(least_normal(), p.step());
    let mut sizes: [_; N] = from_fn(|k| max(p.widen(a[k][k]), least));
    let mut noise = from_fn(|k| roundings * p.rounding_at(sizes[k]));
    for _ in 0..2 {
        let found = vectorized::<P::Work, N, _>(
            #[inline(always)]
            || eliminate(p, a, root, &sizes, &noise),
        );
        if let Some(pivots) = found {
            return Ok(pivots);
        }
        root.as_flattened_mut().fill(p.lit(0.0));
        sizes = [largest_magnitude(&sizes); N];
        noise = [p.lit(tolerance::SEMIDEFINITE_SLACK) * largest_magnitude(&noise); N];
    }
    Err(Error::NotPositiveDefinite)
}

/// A pivot's rounding passes to each row with the square of their ratio: once directly, and twice
/// through the entry between them. That is at most this many times the row's own rounding.
const PASSED_ON: f64 = 3.0;

/// Takes pivots while any is more than rounding, given the size of each diagonal entry and the
/// rounding in it. `None` if what is then left is more than rounding.
#[inline(always)]
fn eliminate<W: Work, P: Precision<Work = W>, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
    root: &mut [[W; N]; N],
    sizes: &[W; N],
    own_noise: &[W; N],
) -> Option<Pivots<N>> {
    // In fixed point all rows round alike, and the largest entry is the best pivot.
    let weights: [W; N] = from_fn(|i| if P::IS_LOSSLESS { W::one() / sizes[i] } else { W::one() });
    // What is left of the diagonal. `open` is one until a row has been a pivot, and then zero.
    let (mut left, mut open) = (from_fn(|k| p.widen(a[k][k])), [W::one(); N]);
    let (mut order, mut most_noise) = ([0; N], W::one());
    for k in 0..N {
        let mut row = largest_share(&left, &weights);
        // Most pivots are far above any rounding. NaN, from an indefinite matrix, is not.
        let is_clear = left[row] > most_noise * own_noise[row];
        if !is_clear {
            let noise = noise_after(&root[..k], &order, own_noise);
            left = from_fn(|i| if left[i] > noise[i] { left[i] } else { W::zero() });
            row = largest_share(&left, &weights);
            if left[row] <= W::zero() {
                return finish(p, a, root, Pivots { order, rank: k }, &noise);
            }
        }
        let (column, length) = (remainder(p, a, &root[..k], row), left[row].sqrt());
        let (reciprocal, taken) = (W::one() / length, &mut root[k]);
        for i in 0..N {
            // Writing one entry apart would stall the next step, which loads them side by side.
            let entry = column[i] * open[i] * reciprocal;
            taken[i] = select_unpredictable(i == row, length, entry);
            left[i] = select_unpredictable(i == row, W::zero(), left[i] - entry * entry);
            open[i] = select_unpredictable(i == row, W::zero(), open[i]);
        }
        order[k] = row;
        most_noise += W::lit(PASSED_ON);
    }
    Some(Pivots { order, rank: N })
}

/// The first row in which `left·weight` is the largest.
#[inline(always)]
fn largest_share<W: Work, const N: usize>(left: &[W; N], weights: &[W; N]) -> usize {
    let (mut best, mut largest) = (0, left[0] * weights[0]);
    for i in 1..N {
        let share = left[i] * weights[i];
        best = select_unpredictable(share > largest, i, best);
        largest = max(share, largest);
    }
    best
}

/// The rounding in what these columns of the root leave of each diagonal entry.
#[inline(never)]
fn noise_after<W: Work, const N: usize>(
    root: &[[W; N]],
    order: &[usize; N],
    own_noise: &[W; N],
) -> [W; N] {
    let mut noise = *own_noise;
    for (column, &row) in root.iter().zip(order) {
        let share = own_noise[row] / (column[row] * column[row]);
        for i in 0..N {
            noise[i] += W::lit(PASSED_ON) * min(column[i] * column[i] * share, own_noise[i]);
        }
    }
    noise
}

/// Lists the rows that were no pivot. `None` if what is left of them is more than rounding.
#[inline(never)]
fn finish<W: Work, P: Precision<Work = W>, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
    root: &[[W; N]; N],
    Pivots { mut order, rank }: Pivots<N>,
    noise: &[W; N],
) -> Option<Pivots<N>> {
    let (taken, rest) = order.split_at_mut(rank);
    rest.iter_mut().zip((0..N).filter(|row| !taken.contains(row))).for_each(|(to, row)| *to = row);
    let spread = noise.map(|square| square.sqrt());
    let is_rounding = rest.iter().all(|&j| {
        let column = remainder(p, a, &root[..rank], j);
        let allowed = W::lit(tolerance::SEMIDEFINITE_SLACK) * spread[j];
        rest.iter().all(|&i| column[i].abs() <= allowed * spread[i])
    });
    is_rounding.then_some(Pivots { order, rank })
}

/// Column `j` of what these columns of the root leave of the matrix.
#[inline(always)]
fn remainder<P: Precision, const N: usize>(
    p: P,
    a: &[[P::Scalar; N]; N],
    root: &[[P::Work; N]],
    j: usize,
) -> [P::Work; N] {
    let [mut column] = p.widen_all(&[a[j]]);
    for taken in root {
        subtract(&mut column, taken[j], taken);
    }
    column
}

/// Solves `root·y = b` and then `rootᵀ·x = y`, given each column of the root.
fn substitute<W: Work, P: Precision<Work = W>, const N: usize>(
    p: P,
    column: impl Fn(usize) -> [W; N],
    &Pivots { order, rank }: &Pivots<N>,
    b: &[P::Scalar; N],
) -> Result<[P::Scalar; N], Error> {
    let b = b.map(|entry| p.widen(entry));
    // A tiny `b` is scaled up, so that its products keep their digits.
    let shift = (shift_to(0, &b) - top_exponent::<W>() / 2).max(0);
    let b = shifted(&b, shift);
    let (mut rest, mut y, mut x) = (b, [W::zero(); N], [W::zero(); N]);
    for k in 0..rank {
        let column = column(k);
        y[k] = rest[order[k]] / column[order[k]];
        subtract(&mut rest, y[k], &column);
    }
    for k in (0..rank).rev() {
        let column = column(k);
        x[order[k]] = (y[k] - interleaved_dot(&column, &x)) / column[order[k]];
    }
    // The other rows must follow from the pivots' rows. `b` may be a product that has cancelled, so
    // half of the digits will do, beside the rounding of the largest entries.
    for &row in &order[rank..] {
        let terms: W = (0..rank).map(|k| (column(k)[row] * y[k]).abs()).sum();
        let steps = p.step() * x.iter().map(W::abs).sum();
        let rounding = count::<W>(N) * (p.rounding_at(largest_magnitude(&b)) + steps);
        if rest[row].abs()
            > W::eps().sqrt() * terms + W::lit(tolerance::SEMIDEFINITE_SLACK) * rounding
        {
            return Err(Error::Singular);
        }
    }
    narrow(p, &shifted(&x, -shift))
}
