//! Least squares: of a matrix by its singular values, and of any number of rows by [`streaming`].

mod equilibrated;
mod streaming;
mod triangle;

use num_traits::Signed;
pub use streaming::LeastSquares;

use super::svd::Parts;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot, narrow, subtract};
use crate::matrix::vector::length_of;
use crate::scalar::{Precision, Work, check_finite, largest_magnitude, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Vector};

/// # Least squares
impl<T: Real, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The `x` that brings `self * x` nearest to `b`, and the shortest if there are several.
    ///
    /// In floating point the columns are scaled alike before their rank is judged, so their units
    /// play no part. Fixed point rounds the answer once.
    ///
    /// A column can be so small that it may be rounding: in floats, below both `4·eps` of the largest
    /// entry and `√eps`. In fixed point, so can a singular value that [`rank`](Self::rank) does not
    /// count. `sin(πk)` in a Fourier fit is rounding, and a capacitance in farads is not, so the fit
    /// decides. It is kept if it shrinks a residual that is above rounding a thousandfold. It counts
    /// as zero if it does not halve that, or if there are no more rows than columns.
    ///
    /// For entries that are exact, use [`Qr::solve`](crate::Qr::solve). For a plain cut-off, use
    /// [`pseudo_inverse`](Self::pseudo_inverse).
    ///
    /// # Errors
    /// - [`Error::IllConditioned`] if such a column or value shrinks the residual by a factor between
    ///   two and a thousand.
    /// - [`Error::Overflow`] if `x` does not fit.
    /// - [`Error::NotFinite`] and [`Error::NoConvergence`] as for [`svd`](Self::svd).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // The line y = a + b·t nearest to (0, 1), (1, 3) and (2, 2).
    /// let design = Matrix::from_rows([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]);
    /// let line = design.least_squares(Vector3::new(1.0, 3.0, 2.0))?;
    /// assert!(line.distance(Vector2::new(1.5, 0.5)) < 1e-14);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "lstsq")]
    pub fn least_squares(&self, b: Vector<T, R>) -> Result<Vector<T, C>, Error> {
        check_finite(b.as_slice())?;
        let (p, columns, b) = (precision::<T>(), self.to_columns(), b.to_array());
        if const { T::Precision::IS_LOSSLESS } {
            equilibrated::fit(p, &columns, &b).map(Vector::from)
        } else {
            fit_in_steps(p.careful(), &columns, &b).map(Vector::from)
        }
    }
}

/// The fit in fixed point, where all columns round alike and so are not scaled.
fn fit_in_steps<P: Precision, const R: usize, const C: usize>(
    p: P,
    columns: &[[P::Scalar; R]; C],
    b: &[P::Scalar; R],
) -> Result<[P::Scalar; C], Error> {
    let mut svd = Parts::<_, R, C>::zeros();
    svd.decompose(p, |i, j| p.widen(columns[j][i]))?;
    let b = b.map(|entry| p.widen(entry));
    let (certain, y) = (svd.rank(p, None), from_fn(|k| dot(&svd.u[k], &b)));
    // A value below this is the decomposition's own rounding.
    let least = count::<P::Work>(4 * R) * p.negligible().0 * largest_magnitude(&svd.values);
    let mut rank =
        if R > C { svd.values.iter().filter(|&&value| value > least).count() } else { certain };
    while rank > certain {
        let size: P::Work = svd.divide(&y, certain).iter().map(Signed::abs).sum();
        let rounding = count::<P::Work>(R).sqrt() * p.step() * (p.lit(1.0) + size);
        if is_data(svd.residual(b, rank - 1), svd.residual(b, rank), rounding)? {
            break;
        }
        rank -= 1;
    }
    narrow(p, &svd.divide(&y, rank))
}

/// Whether a column or a singular value that could be rounding is data, given the lengths of the
/// residual without and with it.
fn is_data<W: Work>(without: W, with: W, rounding: W) -> Result<bool, Error> {
    if without <= rounding || without < W::lit(tolerance::GAIN_OF_NOISE) * with {
        Ok(false)
    } else if without >= W::lit(tolerance::GAIN_OF_DATA) * with {
        Ok(true)
    } else {
        Err(Error::IllConditioned)
    }
}

impl<W: Work, const R: usize, const C: usize> Parts<W, R, C> {
    /// The length of what the first `rank` left singular vectors leave of `b`.
    fn residual(&self, mut b: [W; R], rank: usize) -> W {
        project_out(&mut b, &self.u[..rank]);
        length_of(&b)
    }
}

/// Removes what lies along some orthonormal vectors. The second pass removes the first's rounding.
fn project_out<W: Work, const C: usize>(x: &mut [W; C], basis: &[[W; C]]) {
    for vector in basis.iter().chain(basis) {
        subtract(x, dot(vector, x), vector);
    }
}
