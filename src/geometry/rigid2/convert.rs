//! Planar motions from matrices, which have to be checked, and back.

use super::Rigid2;
use crate::geometry::drift::is_affine;
use crate::{Error, Layout, Matrix3, Real, Rigid, Scalar, Vector2, Vector3};

/// Reads `[R | t]` over a last row of `(0, 0, 1)`.
///
/// An `R` within the tolerance of [`Rigid::from_parts`], which admits one typed with three decimals,
/// is replaced by the nearest rotation. What `Matrix3::from` gave is kept bit for bit.
///
/// # Errors
/// [`Error::NotRigid`] if `R` is further off or mirrors, or if the last row is more than 1e-5 off, as
/// in a transposed pose. [`Error::NotFinite`] for NaN or infinity.
///
/// ```
/// # use laymat::row_major::*;
/// let typed = Matrix3::from_rows([[0.707_f64, -0.707, 5.0], [0.707, 0.707, 0.0], [0.0, 0.0, 1.0]]);
/// assert!((Rigid2::try_from(typed)?.angle().to_degrees() - 45.0).abs() < 1e-13);
/// assert_eq!(Rigid2::try_from(typed.transpose()), Err(Error::NotRigid));
/// # Ok::<(), Error>(())
/// ```
impl<T: Real, L: Layout> TryFrom<Matrix3<T, L>> for Rigid2<T> {
    type Error = Error;

    fn try_from(matrix: Matrix3<T, L>) -> Result<Self, Error> {
        matrix.check_finite()?;
        if !is_affine(matrix.row(2).as_slice()) {
            return Err(Error::NotRigid);
        }
        Rigid::from_parts(&matrix.block::<2, 2>(0, 0).to_homogeneous::<3>(), Vector3::zeros())?;
        // Each column says where +x goes, and the nearest rotation is along their mean.
        let [[a, b, x], [c, d, y], _] = matrix.to_rows();
        Ok(Self::from_x_axis(Vector2::new(a + d, c - b) / T::lit(2.0), Vector2::new(x, y)))
    }
}

/// `[R | t]` over a last row of `(0, 0, 1)`.
impl<T: Scalar, L: Layout> From<Rigid2<T>> for Matrix3<T, L> {
    #[inline]
    fn from(pose: Rigid2<T>) -> Self {
        let mut matrix = Self::from_translation(pose.translation);
        matrix.set_block(0, 0, &pose.rotation());
        matrix
    }
}

/// The same motion of the plane `z = 0`: a rotation about the z axis.
impl<T: Real> From<Rigid2<T>> for Rigid<T> {
    #[inline]
    fn from(pose: Rigid2<T>) -> Self {
        let lifted = |v: Vector2<T>| v.extend(T::zero());
        let axes = [lifted(pose.x_axis), lifted(pose.x_axis.perp()), Vector3::unit(2)];
        Self::from_basis(axes, lifted(pose.translation))
    }
}
