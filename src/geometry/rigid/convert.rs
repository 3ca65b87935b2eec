//! Rigid motions from matrices, which have to be checked, and back.

use super::Rigid;
use crate::geometry::drift::{self, is_affine};
use crate::scalar::{Precision, precision, tolerance};
use crate::{Error, Layout, Matrix, Matrix3, Matrix4, Quaternion, Real, Scalar, Vector3};

impl<T: Real> Rigid<T> {
    /// The motion with this rotation matrix and translation.
    ///
    /// A matrix counts as a rotation when no entry of `|RᵀR - I|` passes 2.5e-3, or 8 steps if
    /// that is more, which admits one typed with three decimals.
    /// It is replaced by the nearest rotation, or kept bit for bit if only rounding
    /// separates them: `16·eps` or two steps, in `RᵀR` or in `RRᵀ`. So this restores every `Rigid`
    /// from its parts.
    ///
    /// # Errors
    /// [`Error::NotRigid`] if it is further off or mirrors, [`Error::NotFinite`] for NaN or
    /// infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let typed = Matrix3::from_rows([[0.707, -0.707, 0.0], [0.707, 0.707, 0.0], [0.0, 0.0, 1.0]]);
    /// let pose = Rigid::from_parts(&typed, Vector3::zeros())?;
    /// assert!((pose.rotation::<RowMajor>()[(0, 0)] - 0.5_f64.sqrt()).abs() < 1e-15);
    /// assert_eq!(Rigid::from_parts(&(typed * 2.0), Vector3::zeros()), Err(Error::NotRigid));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn from_parts<L: Layout>(
        rotation: &Matrix3<T, L>,
        translation: Vector3<T>,
    ) -> Result<Self, Error> {
        let [x, y, z] = rotation.to_columns();
        let basis = [x.into(), y.into(), z.into()];
        let motion = Self::from_basis(basis, translation);
        let is_plausible = drift::may_be_a_rotation(&basis) && translation.is_finite();
        if is_plausible && drift::is_orthonormal_either_way(&basis) {
            return Ok(motion.kept());
        }
        motion.check_finite()?;
        let p = precision::<T>();
        let allowed = p.round(p.tolerance(tolerance::ROTATION));
        let is_tolerable = is_plausible && drift::drifts_at_most(&basis, allowed);
        if is_tolerable { Ok(motion.renormalize()) } else { Err(Error::NotRigid) }
    }

    pub(crate) fn check_finite(&self) -> Result<(), Error> {
        (0..4).try_for_each(|index| self.column(index).check_finite())
    }
}

/// Reads `[R | t]`, with the checks of [`Rigid::from_parts`].
impl<T: Real, L: Layout> TryFrom<Matrix<T, 3, 4, L>> for Rigid<T> {
    type Error = Error;

    #[inline]
    fn try_from(matrix: Matrix<T, 3, 4, L>) -> Result<Self, Error> {
        Self::from_parts(&matrix.block(0, 0), matrix.column(3))
    }
}

/// Reads `[R | t]` over a last row of `(0, 0, 0, 1)`, with the checks of [`Rigid::from_parts`].
/// A last row more than 1e-5 from that, as in a transposed pose, is [`Error::NotRigid`].
impl<T: Real, L: Layout> TryFrom<Matrix4<T, L>> for Rigid<T> {
    type Error = Error;

    #[inline]
    fn try_from(matrix: Matrix4<T, L>) -> Result<Self, Error> {
        matrix.check_finite()?;
        if !is_affine(matrix.row(3).as_slice()) {
            return Err(Error::NotRigid);
        }
        matrix.block::<3, 4>(0, 0).try_into()
    }
}

/// `[R | t]`.
impl<T: Scalar, L: Layout> From<Rigid<T>> for Matrix<T, 3, 4, L> {
    #[inline]
    fn from(rigid: Rigid<T>) -> Self {
        Self::from_fn(|row, column| rigid.columns[column][row])
    }
}

/// `[R | t]` over a last row of `(0, 0, 0, 1)`.
impl<T: Scalar, L: Layout> From<Rigid<T>> for Matrix4<T, L> {
    #[inline(always)]
    fn from(rigid: Rigid<T>) -> Self {
        let [a, b, c, t] = rigid.columns;
        let ending = |[x, y, z, _]: [T; 4], w| [x, y, z, w];
        let (zero, one) = (T::zero(), T::one());
        Self::from_columns([ending(a, zero), ending(b, zero), ending(c, zero), ending(t, one)])
    }
}

/// The rotation about the origin.
impl<T: Real> From<Quaternion<T>> for Rigid<T> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        Self::new(rotation, Vector3::zeros())
    }
}
