//! The inverse, and the ways to judge one.
//!
//! Each kind of scalar chooses its method by size in one file: `f32` and `f64` in `float/inverse.rs`,
//! and fixed point in `fixed/inverse.rs`. Any other goes straight to `kernels/elimination`.

use num_traits::{Signed, ToPrimitive, Zero};

use crate::kernels::arrays::from_fn;
use crate::kernels::elimination::{Factors, Rows, careful, check_not_vanished};
use crate::kernels::vectors::subtract;
use crate::kernels::{self, Kernels};
use crate::scalar::scaling::shift_to;
use crate::scalar::{Precision, largest_magnitude, max, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Scalar};

/// # Inverse
impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The inverse, if this scalar's precision determines it.
    ///
    /// The test does not depend on the scale of rows or columns, so `diag(1e20, 1, 1e-20)` and a
    /// transform with a huge translation are accepted. In fixed point each entry is within one
    /// step. In floating point the error is a multiple of `eps` times the largest entry of
    /// `|A⁻¹||A||A⁻¹|`: at most 4 beyond 4x4. Up to 4x4 it is at most 32 for random and graphics
    /// matrices, and 256 for any that a search can find. The manual bounds the
    /// [stack](crate::manual::decompositions#stack) that it takes.
    ///
    /// # Errors
    /// - [`Error::Singular`] if rounding the entries could have made the matrix singular. Fixed
    ///   point takes its entries as exact, so up to 4x4 only if the determinant is zero.
    /// - [`Error::Overflow`] if an entry of the inverse does not fit.
    /// - [`Error::Underflow`] if a whole row or column of it rounds to zero, in fixed point.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]);
    /// assert_eq!(m.inverse()?.to_rows(), [[4.0, -1.0], [-7.0, 2.0]]);
    /// assert_eq!(Matrix::from_rows([[0.1, 0.3], [0.3, 0.9]]).inverse(), Err(Error::Singular));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "try_inverse")]
    #[inline(always)]
    pub fn inverse(&self) -> Result<Self, Error>
    where
        T: Real,
    {
        kernels::of::<T>().inverse(self.stored()).map(Self::from_storage)
    }

    /// `‖A‖∞·‖A⁻¹‖∞`: by how much a relative error can grow in [`solve`](Self::solve).
    ///
    /// It informs, and is not the test that [`inverse`](Self::inverse) applies: a badly scaled
    /// matrix has a huge condition number and an exact inverse.
    ///
    /// # Errors
    /// [`Error::Singular`] and [`Error::NotFinite`] as for `inverse`; [`Error::Overflow`] beyond
    /// the range of `f64`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[2.0, 1.0], [4.0, 4.0]]).condition_number()?, 12.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "cond")]
    pub fn condition_number(&self) -> Result<f64, Error>
    where
        T: Real,
    {
        self.check_finite()?;
        let (p, matrix) = (precision::<T>(), self.stored());
        let (a, mut x) = (self.approximate(), [[Zero::zero(); N]; N]);
        // Scaling the matrix to a size near one changes nothing in the result, and keeps the inverse
        // in the range of `f64`.
        let scale = shift_to(0, a.as_slice());
        let size = |value: Option<f64>, shift| libm::scalbn(value.unwrap_or(f64::NAN), shift).abs();
        let sums: [f64; N] = from_fn(|i| (0..N).map(|j| size(Some(a[(i, j)]), scale)).sum());
        let mut sums_of_inverse = [0.0; N];
        if Factors::of(p, matrix).inverse(p, matrix, &mut x) {
            sums_of_inverse =
                x.map(|row| row.iter().map(|entry| size(entry.to_f64(), -scale)).sum());
        } else {
            careful::entries_of_inverse(p.careful(), matrix, &mut |i, _, value, shift| {
                sums_of_inverse[i] += size(value.to_f64(), shift - scale);
                Ok(())
            })?;
        }
        let number = largest_magnitude(&sums) * largest_magnitude(&sums_of_inverse);
        if number.is_finite() { Ok(number) } else { Err(Error::Overflow) }
    }

    /// The largest entry of `|A·X - I|` for a candidate inverse `X`, computed in `f64`. It is NaN
    /// if either matrix holds NaN.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[3.0_f32, 1.0], [1.0, 5.0]]);
    /// assert!(m.inverse_residual(&m.inverse()?) < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn inverse_residual(&self, candidate: &Self) -> f64
    where
        T: Real,
    {
        let residual = self.approximate() * candidate.approximate() - Matrix::identity();
        let worse =
            |worst: f64, entry: f64| if entry > worst || entry.is_nan() { entry } else { worst };
        residual.as_slice().iter().map(|entry| entry.abs()).fold(0.0, worse)
    }

    /// Whether either matrix is the other's [`inverse`](Self::inverse), up to rounding: entry by
    /// entry within `64·eps·|X||A||X|` in floating point, and within two steps in fixed point.
    /// However much that allows, each row and column must also be right to half its largest entry.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[3.0_f32, 1.0], [1.0, 5.0]]);
    /// assert!(m.inverse()?.is_inverse_of(&m));
    /// assert!(!m.is_inverse_of(&m));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn is_inverse_of(&self, other: &Self) -> bool
    where
        T: Real,
    {
        let matches = |candidate: &Self, a: &Self| {
            let (p, candidate) = (precision::<T>(), candidate.to_rows());
            a.inverse().is_ok_and(|x| is_near(p, &candidate, &x.to_rows(), &a.to_rows()))
        };
        matches(self, other) || matches(other, self)
    }

    fn approximate(&self) -> Matrix<f64, N, N, L> {
        self.map(|entry| entry.to_f64().unwrap_or(f64::NAN))
    }
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// An inverse of this rank, unless rounding has left too few rows or columns that are not zero.
    #[inline]
    pub(crate) fn unless_vanished(self, rank: usize) -> Result<Self, Error> {
        check_not_vanished(&self.to_rows(), rank).map(|()| self)
    }
}

/// Whether a candidate is within rounding of `x`, the inverse of `a`.
fn is_near<P: Precision, const N: usize>(
    p: P,
    candidate: &Rows<P::Scalar, N>,
    x: &Rows<P::Scalar, N>,
    a: &Rows<P::Scalar, N>,
) -> bool {
    // A float's rounding is all relative, and that of fixed point all in steps.
    let roundings = tolerance::SAME_INVERSE.roundings(p);
    let (relative, steps) = (roundings * (p.eps() - p.step()), roundings * p.step());
    let sizes = |row: &[P::Scalar; N]| from_fn(|j| p.widen(row[j]).abs());
    let times = |v: [P::Work; N], m: &Rows<P::Scalar, N>| {
        let mut product = [P::Work::zero(); N];
        (0..N).for_each(|k| subtract(&mut product, -v[k], &sizes(&m[k])));
        product
    };
    let error = |i: usize, j: usize| (p.widen(candidate[i][j]) - p.widen(x[i][j])).abs();
    let row_is_near = |i: usize| {
        let allowed = times(times(sizes(&x[i]), a).map(|size| size * relative), x);
        (0..N).all(|j| error(i, j).is_finite() && error(i, j) <= allowed[j] + steps)
    };
    // Near a singular matrix rounding would allow anything, so a leading digit must agree too.
    let line_is_near = |at: &dyn Fn(usize) -> (usize, usize)| {
        let entries = || (0..N).map(at);
        let size =
            entries().fold(P::Work::zero(), |size, (i, j)| max(p.widen(x[i][j]).abs(), size));
        entries().all(|(i, j)| error(i, j) <= max(p.lit(0.5) * size, steps))
            && entries().any(|(i, j)| !candidate[i][j].is_zero())
    };
    (0..N).all(|k| row_is_near(k) && line_is_near(&|j| (k, j)) && line_is_near(&|i| (i, k)))
}
