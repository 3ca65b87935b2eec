//! [`Rigid`]: a rotation and a translation.

mod convert;
mod inverse;
mod product;

use core::fmt;
use core::hash::{Hash, Hasher};

use num_traits::{ConstOne, ConstZero};

use super::drift::{self, Basis};
use crate::scalar::{Precision, precision};
use crate::{Error, Layout, Matrix, Matrix3, Matrix4, Quaternion, Real, RowMajor, Scalar, Vector3};

/// A rotation followed by a translation: a pose, or the view that undoes one.
///
/// It holds the rotation as a matrix, so it moves points as fast as one, and its inverse is a
/// transpose. As with matrices, `a * b` applies `b` first. It stays rigid through any number of
/// operations: a result that is further from a rotation than rounding explains is replaced by the
/// nearest one.
///
/// There is no `rigid * v`, which could mean [`transform_point`](Self::transform_point) or
/// [`transform_vector`](Self::transform_vector). `rigid * twist` takes a [`Twist`](crate::Twist) to
/// the frame that the motion maps to.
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
    /// The three axes and the translation, each padded to four lanes. The padding may hold anything,
    /// and no result depends on it. Only in fixed point must that of the axes be zero, so that the
    /// fourth lane of a product cannot overflow.
    columns: [[T; 4]; 4],
}

impl<T: Copy + ConstZero + ConstOne> Rigid<T> {
    /// [`identity`](Self::identity) as a constant, for scalars with num-traits' `ConstZero` and
    /// `ConstOne`.
    ///
    /// ```
    /// # use laymat::Rigid;
    /// const AT_REST: [Rigid<f32>; 4] = [Rigid::IDENTITY; 4];
    /// assert_eq!(AT_REST[0], Rigid::identity());
    /// ```
    pub const IDENTITY: Self = Self { columns: Matrix4::<T, RowMajor>::IDENTITY.to_columns() };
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

    /// The same rotation, with another translation.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::from(Quaternion::from_rotation_z(0.5)).with_translation(Vector3::X);
    /// assert_eq!(pose, Rigid::new(Quaternion::from_rotation_z(0.5), Vector3::X));
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn with_translation(&self, translation: Vector3<T>) -> Self {
        let [a, b, c, _] = self.columns;
        Self { columns: [a, b, c, translation.extend(T::zero()).to_array()] }
    }

    /// Replaces the translation, and keeps the rotation.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut pose = Rigid::<f32>::IDENTITY;
    /// pose.set_translation(pose.translation() + Vector3::X);
    /// assert_eq!(pose, Rigid::from_translation(Vector3::X));
    /// ```
    #[doc(alias("set_position", "translation_mut", "setOrigin"))]
    #[inline(always)]
    pub fn set_translation(&mut self, translation: Vector3<T>) {
        *self = self.with_translation(translation);
    }

    #[inline(always)]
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
        let p = precision::<T>().bounded();
        let [x, y, z] = rotation.wide_basis(p);
        Self::from_basis([x.round_to(p), y.round_to(p), z.round_to(p)], translation)
    }

    /// The rotation, as a quaternion whose `w` is not negative.
    #[inline(always)]
    pub fn to_quaternion(&self) -> Quaternion<T> {
        let (p, [x, y, z]) = (precision::<T>(), self.basis());
        Quaternion::from_basis(p, [x.widen(p), y.widen(p), z.widen(p)])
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

    /// The same motion, with a matrix as near a rotation as the scalar allows. No chain of operations
    /// needs this, since each keeps the matrix within rounding of one.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let rounded = Rigid::from_parts(&(Matrix3::identity() * 1.000_000_5_f32), Vector3::ZERO)?;
    /// assert!(rounded != Rigid::identity() && rounded.renormalize() == Rigid::identity());
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("orthonormalize", "normalize"))]
    #[must_use = "this returns the result, and leaves the original as it is"]
    pub fn renormalize(&self) -> Self {
        Self::from_basis(drift::nearest_rotation(self.basis()), self.translation())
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
        let basis = [x.cast()?, y.cast()?, z.cast()?];
        let cast = Rigid::from_basis(basis, self.translation().cast()?);
        Ok(if drift::is_orthonormal_either_way(&basis) { cast } else { cast.renormalize() })
    }

    /// Whether no entry is NaN or infinite.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert!(!Rigid::from_translation(Vector3::splat(f32::INFINITY)).is_finite());
    /// ```
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.check_finite().is_ok()
    }

    /// This motion, renormalised unless only rounding separates its matrix from a rotation.
    #[inline(always)]
    pub(crate) fn tidied(self) -> Self {
        if drift::is_orthonormal(self.columns) { self.kept() } else { self.renormalize() }
    }

    /// A motion that is rigid within rounding, bit for bit. Dual numbers get the derivatives of the
    /// nearest rotation.
    #[inline(always)]
    fn kept(self) -> Self {
        if !T::Precision::MAY_CARRY_DERIVATIVES {
            return self;
        }
        let nearest = drift::nearest_rotation(self.basis());
        let basis = [0, 1, 2].map(|i| drift::with_derivatives_of(self.column(i), nearest[i]));
        Self::from_basis(basis, self.translation())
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

impl<T: Eq> Eq for Rigid<T> {}

impl<T: Hash> Hash for Rigid<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries().hash(state);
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
