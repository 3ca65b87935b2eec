//! From a 3x4 projection `s·K·[R | t]` back to its lens `K` and its view `[R | t]`.

use super::{Distortion, Lens};
use crate::scalar::scaling::shift_to;
use crate::scalar::{Precision, Work, precision, tolerance};
use crate::{Error, Layout, Matrix, Real, Rigid, RowMajor};

/// # From a projection
impl<T: Real> Lens<T> {
    /// Splits a 3x4 projection `K·[R | t]` into a lens without distortion and the view, which takes
    /// the world to the camera's frame. Every multiple of the matrix, of either sign, gives the
    /// same two.
    ///
    /// # Errors
    /// - [`Error::Singular`] if the first three columns are dependent but for rounding, as they are
    ///   for an orthographic camera.
    /// - [`Error::Overflow`] if a result does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// // The right camera of a rectified pair, which stands half a metre from the left one.
    /// let p = Matrix::from_rows([
    ///     [700.0, 0.0, 600.0, -350.0],
    ///     [0.0, 700.0, 180.0, 0.0],
    ///     [0.0, 0.0, 1.0, 0.0],
    /// ]);
    /// let (lens, view) = Lens::decompose(&(p * -2.0))?;
    /// assert!((lens.matrix() - p.block::<3, 3>(0, 0)).norm() < 1e-12);
    /// assert!(view.inverse().translation().distance(Vector3::X * 0.5) < 1e-15);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("decomposeProjectionMatrix", "KRt_from_P", "from_projection"))]
    pub fn decompose<L: Layout>(
        projection: &Matrix<T, 3, 4, L>,
    ) -> Result<(Self, Rigid<T>), Error> {
        projection.check_finite()?;
        let p = precision::<T>().careful();
        let projection = projection.to_layout::<RowMajor>().widen(p);
        let shift = shift_to(0, projection.block::<3, 3>(0, 0).as_slice());
        let scaled = projection.map(|entry| Work::times_power_of_two(entry, shift));
        let (upper, orthogonal) = scaled.block::<3, 3>(0, 0).rq()?;

        // A diagonal entry of `upper` is the distance of its row from the span of the rows below.
        for i in 0..3 {
            let [distance, length] = [upper[(i, i)], upper.row(i).length()]
                .map(|size| Work::times_power_of_two(size, -shift));
            if distance <= p.rounding_at(length) * tolerance::DEPENDENT_ROW.roundings(p) {
                return Err(Error::Singular);
            }
        }

        // `upper` is `|s|·K`, so the sign of `s` is in the other factor, where it makes a mirror.
        let sign = p.lit(if orthogonal.determinant() < p.lit(0.0) { -1.0 } else { 1.0 });
        let basis = [0, 1, 2].map(|axis| (orthogonal.column(axis) * sign).round_to(p));
        let translation =
            upper.solve_upper_triangular(scaled.column(3) * sign).or(Err(Error::Overflow))?;
        let lens = Self::new(&(upper / upper[(2, 2)]).narrow(p)?, Distortion::none())?;
        Ok((lens, Rigid::from_basis(basis, translation.narrow(p)?).tidied()))
    }
}
