//! [`Trs`]: a translation, a rotation and a scale, kept apart as a scene file keeps them.

use crate::scalar::{Precision, Working, precision};
use crate::{ColumnMajor, Error, Layout, Matrix4, Quaternion, Real, Rigid, Scalar, Vector3};

/// A scale along each axis, then a rotation, then a translation: a node of a scene, as in glTF.
///
/// There is no `a * b` and no inverse, because a rotated scale is a shear, which a `Trs` cannot
/// hold. Convert to a [`Matrix4`] for those, and to move directions or many points.
///
/// ```
/// # use laymat::row_major::*;
/// let parent = Trs { scale: Vector3::splat(2.0), ..Trs::default() };
/// let child = Trs { translation: Vector3::new(1.0, 2.0, 3.0), ..Trs::default() };
/// let world = Matrix4::from(parent) * Matrix4::from(child);
/// assert_eq!(Trs::try_from(world)?.translation, Vector3::new(2.0, 4.0, 6.0));
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("Transform", "Similarity3", "Sim3"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trs<T> {
    /// Where the origin goes.
    pub translation: Vector3<T>,
    /// The rotation about the origin.
    pub rotation: Quaternion<T>,
    /// The factor along each axis, before the rotation. A negative one mirrors.
    pub scale: Vector3<T>,
}

impl<T> Trs<T> {
    /// The three fields.
    #[doc(alias = "from_scale_rotation_translation")]
    #[inline]
    pub const fn new(translation: Vector3<T>, rotation: Quaternion<T>, scale: Vector3<T>) -> Self {
        Self { translation, rotation, scale }
    }
}

impl<T: Scalar> Trs<T> {
    /// The transform that leaves everything where it is.
    #[inline]
    pub fn identity() -> Self {
        Self::new(Vector3::zeros(), Quaternion::identity(), Vector3::splat(T::one()))
    }
}

impl<T: Real> Trs<T> {
    /// Scales a point, rotates it and translates it. Fixed point rounds only the result, and
    /// panics if that does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let half_turn = Quaternion::from_xyzw(0.0, 0.0, 1.0, 0.0)?;
    /// let node = Trs::new(Vector3::X * 10.0, half_turn, Vector3::new(2.0, 3.0, 4.0));
    /// assert_eq!(node.transform_point(Vector3::splat(1.0)), Vector3::new(8.0, -3.0, 4.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("transform_point3", "TransformPoint"))]
    #[inline]
    pub fn transform_point(&self, point: Vector3<T>) -> Vector3<T> {
        let p = precision::<T>();
        self.working_matrix().transform_point(point.widen(p)).round_to(p)
    }

    /// The transform a share `t` of the way to `other`, as glTF animates a node: the
    /// [`slerp`](Quaternion::slerp) of the rotations, and straight lines between the other parts.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let grown = Trs { scale: Vector3::splat(5.0), ..Trs::default() };
    /// assert_eq!(Trs::identity().interpolate(grown, 0.25).scale.x, 2.0);
    /// ```
    #[doc(alias("lerp_slerp", "blend"))]
    #[inline]
    #[must_use]
    pub fn interpolate(&self, other: Self, t: T) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, t),
            rotation: self.rotation.slerp(other.rotation, t),
            scale: self.scale.lerp(other.scale, t),
        }
    }

    /// The same transform in another scalar, with a rotation to that scalar's precision.
    ///
    /// # Errors
    /// [`Error::Overflow`] if a part does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Trs::<f64>::identity().cast::<f32>()?, Trs::identity());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast<U: Real>(&self) -> Result<Trs<U>, Error> {
        Ok(Trs::new(self.translation.cast()?, self.rotation.cast()?, self.scale.cast()?))
    }

    /// Whether no number in it is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// The matrix in the working type. Rounding its entries to fixed point would cost a small scale
    /// most of its digits.
    #[inline]
    pub(super) fn working_matrix(&self) -> Matrix4<Working<T>, ColumnMajor> {
        let p = precision::<T>();
        let [x, y, z, w] = self.rotation.to_xyzw().map(|part| p.widen(part));
        // `from_trs` divides by the squared length, which takes out the rounding of the quaternion.
        let rotation = Quaternion::from_xyzw_unchecked(x, y, z, w);
        Matrix4::from_trs(self.translation.widen(p), rotation, self.scale.widen(p))
    }
}

/// The identity.
impl<T: Scalar> Default for Trs<T> {
    #[inline]
    fn default() -> Self {
        Self::identity()
    }
}

/// [`Matrix4::from_trs`] of the three fields.
impl<T: Real, L: Layout> From<Trs<T>> for Matrix4<T, L> {
    #[inline]
    fn from(trs: Trs<T>) -> Self {
        Self::from_trs(trs.translation, trs.rotation, trs.scale)
    }
}

/// [`Matrix4::to_trs`], with its errors. A mirror comes back as a negative x scale.
impl<T: Real, L: Layout> TryFrom<Matrix4<T, L>> for Trs<T> {
    type Error = Error;

    #[inline]
    fn try_from(matrix: Matrix4<T, L>) -> Result<Self, Error> {
        let (translation, rotation, scale) = matrix.to_trs()?;
        Ok(Self { translation, rotation, scale })
    }
}

/// The same motion, with a scale of one.
impl<T: Real> From<Rigid<T>> for Trs<T> {
    #[inline]
    fn from(rigid: Rigid<T>) -> Self {
        Self::new(rigid.translation(), rigid.to_quaternion(), Vector3::splat(T::one()))
    }
}
