//! The inverse, and the ways to judge one.

mod balance;
mod certified;

use certified::Square;
use num_traits::Signed;

use super::{Layout, Matrix, RowMajor};
use crate::kernels::{self, Kernels};
use crate::precision::{Precision, Work, precision, tolerance};
use crate::scalar::largest_magnitude;
use crate::{Error, Real, Scalar};

/// # Inverse
impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The inverse, if this scalar's precision determines it.
    ///
    /// The test does not depend on the scale of rows or columns, so `diag(1e20, 1, 1e-20)` and a
    /// transform with a huge translation are accepted. In fixed point each entry is within one
    /// step. In floating point, for dense and graphics matrices, the error is at most `32·eps`
    /// times the largest entry of `|A⁻¹||A||A⁻¹|`.
    ///
    /// # Errors
    /// - [`Error::Singular`] if rounding the entries could have made the matrix singular. Fixed
    ///   point takes its entries as exact, so up to 4x4 only if the determinant is zero.
    /// - [`Error::Overflow`] if an entry of the inverse does not fit.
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
        match kernels::of::<T>().closed_form_inverse(self.stored()) {
            Some(result) => result.map(Self::from_storage),
            None => {
                // Write into a separate local. If both paths shared one, the compiler would keep
                // the closed form's result in memory.
                let mut inverse = Self::zeros();
                self.invert_by_elimination(&mut inverse)?;
                Ok(inverse)
            }
        }
    }

    #[inline(never)]
    fn invert_by_elimination(&self, inverse: &mut Self) -> Result<(), Error>
    where
        T: Real,
    {
        self.check_finite()?;
        let rows = self.to_layout::<RowMajor>();
        let p = precision::<T>();
        *inverse = certified::inverse(&rows.widen(p))?.narrow(p)?.to_layout();
        Ok(())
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
    /// assert_eq!(Matrix::from_rows([[2.0, 1.0], [7.0, 4.0]]).condition_number()?, 99.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "cond")]
    pub fn condition_number(&self) -> Result<f64, Error>
    where
        T: Real,
    {
        self.check_finite()?;
        let rows = self.to_layout::<RowMajor>();
        let number = condition_number(&rows.widen(precision::<T>()))?;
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
        self.matches_inverse_of(other) || other.matches_inverse_of(self)
    }

    fn matches_inverse_of(&self, a: &Self) -> bool
    where
        T: Real,
    {
        let Ok(x) = a.inverse() else { return false };
        let p = precision::<T>();
        let size = x.widen(p).map(|entry| entry.abs());
        // A float's rounding is all relative, and that of fixed point all in steps.
        let roundings = p.lit(p.roundings(tolerance::SAME_INVERSE));
        let (relative, steps) = (roundings * (p.eps() - p.step()), roundings * p.step());
        let allowed =
            (size * a.widen(p).map(|entry| entry.abs()) * relative * size).map(|x| x + steps);
        let error = self.widen(p) - x.widen(p);
        let mut pairs = error.as_slice().iter().zip(allowed.as_slice());
        pairs.all(|(error, allowed)| error.is_finite() && error.abs() <= *allowed)
    }

    fn approximate(&self) -> Matrix<f64, N, N, L> {
        self.map(|entry| entry.to_f64().unwrap_or(f64::NAN))
    }
}

/// `‖A‖∞·‖A⁻¹‖∞` of a finite matrix in a working precision.
fn condition_number<W: Work, const N: usize>(a: &Square<W, N>) -> Result<f64, Error> {
    // Scaling changes nothing in the result. Centring the exponents keeps the inverse in range.
    let nonzero = a.as_slice().iter().filter(|entry| !entry.is_zero());
    let lowest = nonzero.map(|&entry| W::binary_exponent(entry)).min().unwrap_or(0);
    let highest = W::binary_exponent(largest_magnitude(a.as_slice()));
    let room = W::binary_exponent(W::largest()) - highest;
    let a = a.map(|entry| W::times_power_of_two(entry, room.min(-lowest.midpoint(highest))));

    let norm = |m: &Square<W, N>| {
        let row_sums = m.approximate().to_rows().map(|row| row.iter().map(|x| x.abs()).sum());
        largest_magnitude::<f64>(&row_sums)
    };
    Ok(norm(&a) * norm(&a.inverse()?))
}
