//! [`Pose`]: a rigid motion that knows which frames it connects.

use core::marker::PhantomData;
use core::ops::{Mul, MulAssign};

use super::{Frame, Offset, Point, like_its_contents};
use crate::matrix::operator_macros::operator;
use crate::{Error, Real, Rigid, Scalar};

/// A [`Rigid`] that takes coordinates in the frame `From` to the frame `To`. It is also where
/// `From` stands, as seen from `To`.
///
/// The frames are in the order of a product, whose inner frames must match:
/// `Pose<T, A, B> * Pose<T, B, C>` is a `Pose<T, A, C>`. Kalibr's `T_cam_imu` is a
/// `Pose<T, Camera, Imu>`, and EuRoC's `T_BS` a `Pose<T, Body, Sensor>`.
///
/// ```
/// # use laymat::{Rigid, Vector3, frames::Pose};
/// laymat::frame!(World = "world"; Imu = "imu"; Eye = "eye");
/// let world_from_imu = Pose::<f64, World, Imu>::new(Rigid::from_translation(Vector3::unit(0)));
/// let eye_from_imu = Pose::<f64, Eye, Imu>::new(Rigid::from_translation(Vector3::unit(1)));
///
/// // Without `inverse`, this would not compile.
/// let world_from_eye = world_from_imu * eye_from_imu.inverse();
/// assert_eq!(world_from_eye.position().coordinates(), Vector3::new(1.0, -1.0, 0.0));
/// ```
#[doc(alias("RigidTransform3D", "Transform"))]
#[repr(transparent)]
pub struct Pose<T, To, From> {
    rigid: Rigid<T>,
    frames: PhantomData<fn() -> (To, From)>,
}

like_its_contents!(Pose<T, To, From>.rigid: Rigid<T>);

impl<T: Scalar, To: Frame, From: Frame> Pose<T, To, From> {
    /// Declares that a motion takes coordinates in `From` to `To`.
    #[inline(always)]
    pub const fn new(rigid: Rigid<T>) -> Self {
        Self { rigid, frames: PhantomData }
    }

    /// The pose of two frames that coincide.
    #[inline]
    pub fn identity() -> Self {
        Self::new(Rigid::identity())
    }

    /// The motion, without its frames.
    #[inline(always)]
    pub const fn rigid(&self) -> Rigid<T> {
        self.rigid
    }

    /// Where the origin of `From` is: the translation.
    #[doc(alias("translation", "origin"))]
    #[inline]
    pub fn position(&self) -> Point<T, To> {
        Point::new(self.rigid.translation())
    }
}

impl<T: Real, To: Frame, From: Frame> Pose<T, To, From> {
    /// The pose that takes coordinates back from `To` to `From`.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Pose<T, From, To> {
        Pose::new(self.rigid.inverse())
    }

    /// Takes a point back to `From`, as [`Rigid::inverse_transform_point`] does.
    #[inline]
    #[must_use]
    pub fn inverse_transform_point(&self, point: Point<T, To>) -> Point<T, From> {
        Point::new(self.rigid.inverse_transform_point(point.coordinates()))
    }

    /// The pose a share `t` of the way to `other`, as [`Rigid::interpolate`] gives it.
    #[inline]
    #[must_use]
    pub fn interpolate(&self, other: Self, t: T) -> Self {
        Self::new(self.rigid.interpolate(other.rigid, t))
    }

    /// The same pose, as [`Rigid::renormalize`] gives it. No chain of operations needs this.
    #[inline]
    #[must_use = "this returns the result, and leaves the original as it is"]
    pub fn renormalize(&self) -> Self {
        Self::new(self.rigid.renormalize())
    }

    /// The same pose in another scalar.
    ///
    /// # Errors
    /// Those of [`Rigid::cast`].
    pub fn cast<U: Real>(&self) -> Result<Pose<U, To, From>, Error> {
        self.rigid.cast().map(Pose::new)
    }
}

/// The identity.
impl<T: Scalar, To: Frame, From: Frame> Default for Pose<T, To, From> {
    #[inline]
    fn default() -> Self {
        Self::identity()
    }
}

operator!(
    impl[T: Real, A: Frame, B: Frame, C: Frame] Mul::mul(a: Pose<T, A, B>, b: Pose<T, B, C>)
    -> Pose<T, A, C> { Pose::new(a.rigid * b.rigid) }
);
operator!(
    impl[T: Real, A: Frame, B: Frame] Mul::mul(pose: Pose<T, A, B>, point: Point<T, B>)
    -> Point<T, A> { Point::new(pose.rigid.transform_point(point.coordinates())) }
);
operator!(
    impl[T: Real, A: Frame, B: Frame] Mul::mul(pose: Pose<T, A, B>, offset: Offset<T, B>)
    -> Offset<T, A> { Offset::new(pose.rigid.transform_vector(offset.coordinates())) }
);
operator!(impl[T: Real, A: Frame, B: Frame] MulAssign::mul_assign(Pose<T, A, B>, Pose<T, B, B>) by *);
