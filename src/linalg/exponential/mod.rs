//! The matrix exponential, by a Taylor series with scaling and squaring.
//!
//! `exp(A) = exp(A/2^s)^(2^s)`, where `s` is chosen so that the [`series`] converges quickly. That is
//! all that a matrix of small norm needs. A larger one is balanced, and its squarings are
//! [`watched`] for lost digits. A [`nilpotent`] one has a finite series, and needs no squarings.

mod nilpotent;
mod series;
mod watched;

use num_traits::Signed;

use self::nilpotent::sum_if_nilpotent;
use self::series::{halve, square, sum_series};
use crate::kernels::elimination::narrow_all;
use crate::kernels::vectors::convert;
use crate::scalar::choice::in_own_frame;
use crate::scalar::{Precision, check_finite, precision};
use crate::{Error, Layout, Matrix, Real};

/// Each squaring doubles the error. Beyond this norm there are more than five, and the scalar's
/// careful precision takes over.
const LARGEST_QUICK_NORM: f64 = 32.0;

/// # The exponential
impl<T: Real, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The matrix exponential `I + A + A²/2 + …`, which solves `x' = A·x`: after a time `t`, the
    /// state is `(A * t).exp()? * x`. It is not the exponential of each entry.
    ///
    /// Stiff and nilpotent matrices are welcome, and so are states in very different units. In fixed
    /// point the result is the nearest step. In floats the error is about what changing the entries
    /// of the balanced matrix by `eps` of the largest can cause. That is a few `eps` times its norm,
    /// and more for a matrix that is far from normal.
    ///
    /// # Errors
    /// - [`Error::IllConditioned`] if rounding could cost a float all its digits, or fixed point its
    ///   last, as in a rotation by 1e18 radians or a dense Jordan block with huge entries.
    /// - [`Error::Overflow`] if an entry does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // Position, velocity and a constant acceleration, two seconds on.
    /// let a = Matrix::from_rows([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 0.0]]);
    /// assert_eq!((a * 2.0).exp()?.to_rows(), [[1.0, 2.0, 2.0], [0.0, 1.0, 2.0], [0.0, 0.0, 1.0]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("expm", "matrix_exp", "c2d"))]
    pub fn exp(&self) -> Result<Self, Error> {
        let mut rows = self.to_rows();
        check_finite(rows.as_flattened())?;
        let p = precision::<T>();
        let size = |row: &[T; N]| row.iter().map(|&entry| p.widen(entry).abs()).sum();
        if rows.iter().all(|row| p.lit(LARGEST_QUICK_NORM) >= size(row)) {
            in_own_frame(|| quickly(p, &mut rows))?;
        } else {
            in_own_frame(|| watched::exponentiate(p.careful(), &mut rows))?;
        }
        Ok(Self::from_rows(rows))
    }
}

type Square<W, const N: usize> = [[W; N]; N];

/// Replaces the rows of a finite matrix of small norm by those of its exponential.
fn quickly<P: Precision, const N: usize>(
    p: P,
    rows: &mut Square<P::Scalar, N>,
) -> Result<(), Error> {
    let mut a = [[p.lit(0.0); N]; N];
    let mut room = [a; 4];
    convert(rows, &mut a, |entry| p.widen(entry));
    let halvings = halve(&mut a);
    if !sum_if_nilpotent::<P, N>(&a, halvings, &mut room) {
        let squarings = halvings + sum_series(&a, &mut room);
        let ([f, copy, ..], mut ones) = (&mut room, [p.lit(1.0); N]);
        for _ in 0..squarings {
            square(core::slice::from_mut(f), &mut ones, copy);
        }
        (0..N).for_each(|k| f[k][k] += ones[k]);
    }
    *rows = narrow_all(p, &room[0])?;
    Ok(())
}
