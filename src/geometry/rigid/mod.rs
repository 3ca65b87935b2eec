//! [`Rigid`]: a rotation and a translation.

mod batch;
mod convert;
mod inverse;
mod parts;
mod product;

use core::fmt;

use super::drift::{Basis, Drift, without_drift};
use crate::scalar::precision;
use crate::{Error, Layout, Matrix, Matrix3, Quaternion, Real, RowMajor, Scalar, Vector3};

/// A rotation followed by a translation: a pose, or the view that undoes one.
///
/// It holds the rotation as a matrix, so it moves points as fast as one, and its inverse is a
/// transpose. As with matrices, `a * b` applies `b` first. Long chains of products drift away from
/// a rotation in floating point: see [`renormalize`](Self::renormalize).
///
/// There is no `rigid * v`, which could mean [`transform_point`](Self::transform_point) or
/// [`transform_vector`](Self::transform_vector).
///
/// ```
/// # use laymat::row_major::*;
/// let half_turn = Quaternion::from_xyzw(0.0, 0.0, 1.0, 0.0)?;
/// let pose = Rigid::new(half_turn, Vector3::new(10.0, 0.0, 0.0));
/// assert_eq!(pose.transform_point(Vector3::new(1.0, 2.0, 3.0)), Vector3::new(9.0, -2.0, 3.0));
/// assert_eq!(pose * pose.inverse(), Rigid::identity());
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("Isometry3", "SE3", "Pose"))]
#[derive(Clone, Copy)]
pub struct Rigid<T> {
    /// The three axes and the translation, each padded to four lanes. The padding means nothing;
    /// that of the axes is zero, so that it cannot overflow in a product.
    columns: [[T; 4]; 4],
}

impl<T: Scalar> Rigid<T> {
    /// The caller vouches that the first three columns are a rotation.
    #[inline(always)]
    pub(crate) fn from_padded_columns(columns: [[T; 4]; 4]) -> Self {
        Self { columns }
    }

    /// The caller vouches that the basis is a rotation.
    #[inline]
    pub(crate) fn from_basis([x, y, z]: Basis<T>, translation: Vector3<T>) -> Self {
        let padded = |v: Vector3<T>| [v.x, v.y, v.z, T::zero()];
        Self { columns: [padded(x), padded(y), padded(z), padded(translation)] }
    }

    /// The motion that leaves everything where it is.
    #[doc(alias = "IDENTITY")]
    #[inline]
    pub fn identity() -> Self {
        Self::from_translation(Vector3::zeros())
    }

    /// The motion that moves every point by `offset`, and does not rotate.
    #[inline]
    pub fn from_translation(offset: Vector3<T>) -> Self {
        Self::from_basis([Vector3::unit(0), Vector3::unit(1), Vector3::unit(2)], offset)
    }

    /// The rotation, as a matrix whose columns are the rotated axes.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // To rotate a vector, `transform_vector` needs no layout.
    /// assert_eq!(Rigid::<f32>::identity().rotation::<RowMajor>(), Matrix3::identity());
    /// ```
    #[inline]
    pub fn rotation<L: Layout>(&self) -> Matrix3<T, L> {
        Matrix3::from_fn(|row, column| self.columns[column][row])
    }

    /// The translation: where the origin goes.
    #[inline]
    pub fn translation(&self) -> Vector3<T> {
        self.column(3)
    }

    #[inline]
    pub(crate) fn basis(&self) -> Basis<T> {
        [self.column(0), self.column(1), self.column(2)]
    }

    #[inline(always)]
    fn column(&self, index: usize) -> Vector3<T> {
        let [x, y, z, _] = self.columns[index];
        Vector3::new(x, y, z)
    }
}

impl<T: Real> Rigid<T> {
    /// The motion that rotates about the origin, and then translates.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let half_turn = Quaternion::from_xyzw(0.0, 0.0, 1.0, 0.0)?;
    /// let pose = Rigid::new(half_turn, Vector3::new(5.0, 0.0, 0.0));
    /// assert_eq!(pose.transform_point(Vector3::unit(0)), Vector3::new(4.0, 0.0, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_rotation_translation"))]
    #[inline]
    pub fn new(rotation: Quaternion<T>, translation: Vector3<T>) -> Self {
        Self::from_basis(rotation.to_basis(), translation)
    }

    /// The rotation, as a quaternion whose `w` is not negative.
    #[inline(always)]
    pub fn to_quaternion(&self) -> Quaternion<T> {
        #[cold]
        fn of_drifted<T: Real>(rigid: &Rigid<T>) -> Quaternion<T> {
            Quaternion::nearest_to(&rigid.basis())
        }
        match Quaternion::of_undrifted(&self.basis()) {
            Some(rotation) => rotation,
            None => of_drifted(self),
        }
    }

    /// The motion a share `t` of the way to `other`: the [`slerp`](Quaternion::slerp) of the
    /// rotations, and a straight line between the translations.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let end = Rigid::from_translation(Vector3::new(8.0, 0.0, 0.0));
    /// assert_eq!(Rigid::identity().interpolate(end, 0.25).translation().x, 2.0);
    /// ```
    #[doc(alias = "lerp_slerp")]
    #[inline]
    #[must_use]
    pub fn interpolate(&self, other: Self, t: T) -> Self {
        let rotation = self.to_quaternion().slerp(other.to_quaternion(), t);
        Self::new(rotation, self.translation().lerp(other.translation(), t))
    }

    /// The same motion with the nearest true rotation, which removes the drift of many products.
    ///
    /// Floating point needs this every few thousand products. In fixed point `*` does it itself.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let step = Rigid::from(Quaternion::from_axis_angle(Vector3::new(1.0_f32, 2.0, 3.0), 0.1)?);
    /// let pose: Rigid<f32> = core::iter::repeat_n(step, 10_000).product();
    /// assert!((pose.renormalize().rotation::<RowMajor>().determinant() - 1.0).abs() < 1e-6);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("orthonormalize", "normalize"))]
    #[must_use = "this returns the result, and leaves the original as it is"]
    pub fn renormalize(&self) -> Self {
        let p = precision::<T>();
        let basis = without_drift(p, &self.basis()).map(|axis| axis.round_to(p));
        Self::from_basis(basis, self.translation())
    }

    /// The same motion in another scalar, and a rotation to that scalar's precision.
    ///
    /// # Errors
    /// [`Error::Overflow`] if the translation does not fit, [`Error::NotFinite`] for NaN or
    /// infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Rigid::<f64>::identity().cast::<f32>()?, Rigid::identity());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn cast<U: Real>(&self) -> Result<Rigid<U>, Error> {
        let [x, y, z] = self.basis();
        Ok(Rigid::from_basis([x.cast()?, y.cast()?, z.cast()?], self.translation().cast()?)
            .tidied())
    }

    /// This motion, renormalised unless only rounding separates it from a rigid one.
    pub(crate) fn tidied(&self) -> Self {
        if Drift::of_basis(&self.basis()) == Drift::Rounding { *self } else { self.renormalize() }
    }
}

/// The identity.
impl<T: Scalar> Default for Rigid<T> {
    #[inline]
    fn default() -> Self {
        Self::identity()
    }
}

impl<T> Rigid<T> {
    /// `[R | t]`, without the padding.
    pub(crate) fn entries(&self) -> Matrix<&T, 3, 4, RowMajor> {
        Matrix::from_fn(|row, column| &self.columns[column][row])
    }
}

impl<T: PartialEq> PartialEq for Rigid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries() == other.entries()
    }
}

impl<T: fmt::Debug> fmt::Debug for Rigid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rigid")
            .field("rotation", &self.entries().block::<3, 3>(0, 0))
            .field("translation", &self.entries().column(3))
            .finish()
    }
}
