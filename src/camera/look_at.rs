//! The one lookAt.
//!
//! ```text
//! back  = normalize(eye - target)          pose = [ right  up'  back  eye ]
//! right = normalize(up × back)                    [   0     0     0    1  ]
//! up'   = back × right                     view = pose⁻¹
//! ```
//!
//! The other conventions change only the signs of the axes.

use super::Axes;
use super::sight::{self, Sight};
use crate::scalar::lanes::{Kernel, Lanes};
use crate::scalar::precision::{Precision, with_precision};
use crate::{Error, Layout, Matrix4, Real, Rigid, Scalar, Vector3, Vector4};

/// A camera placed by where it stands and what it looks at.
///
/// ```
/// # use laymat::row_major::*;
/// let camera = LookAt::new(Vector3::new(0.0, 0.0, 5.0), Vector3::zeros(), Vector3::unit(1));
/// let view = camera.view(Axes::OpenGl)?;
/// assert_eq!(view.translation(), Vector3::new(0.0, 0.0, -5.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LookAt<T> {
    /// Where the camera is.
    pub eye: Vector3<T>,
    /// A point that it sees in the middle of the picture.
    pub target: Vector3<T>,
    /// A direction that is to point upwards in the picture. Its length does not matter, and it
    /// need not be at right angles to the view.
    pub up: Vector3<T>,
}

impl<T> LookAt<T> {
    /// The three fields, in the order of `gluLookAt`.
    #[inline(always)]
    pub const fn new(eye: Vector3<T>, target: Vector3<T>, up: Vector3<T>) -> Self {
        Self { eye, target, up }
    }
}

impl<T: Scalar> LookAt<T> {
    /// The pose, which takes camera space to the world: its columns are the camera's axes, and
    /// its translation is the eye.
    ///
    /// # Errors
    /// - [`Error::EyeAtTarget`] if they are equal.
    /// - [`Error::UpAlongView`] if `up` is zero, or its sine to the view direction is at most
    ///   `64·eps` (in fixed point, four steps). See [`with_fallback_up`](Self::with_fallback_up).
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let camera = LookAt::new(Vector3::zeros(), Vector3::new(5.0, 0.0, 0.0), Vector3::unit(2));
    /// let ahead = camera.pose(Axes::OpenCv)?.transform_vector(Vector3::unit(2));
    /// assert_eq!(ahead, Vector3::unit(0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("face_towards", "camera_to_world"))]
    #[inline(always)]
    pub fn pose(&self, axes: Axes) -> Result<Rigid<T>, Error>
    where
        T: Real,
    {
        with_precision!(T, |p| Real::run_on_lanes(Pose { p, camera: self, axes }))
    }

    /// The view, which takes the world to camera space: the inverse of the [`pose`](Self::pose).
    ///
    /// # Errors
    /// Those of `pose`, and [`Error::Overflow`] if the translation does not fit the scalar.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let camera = LookAt::new(Vector3::zeros(), Vector3::new(5.0, 0.0, 0.0), Vector3::unit(2));
    /// let target = camera.view(Axes::OpenGl)?.transform_point(camera.target);
    /// assert_eq!(target, Vector3::new(0.0, 0.0, -5.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("look_at_rh", "look_at_lh", "lookAtRH", "lookAtLH", "world_to_camera"))]
    #[inline(always)]
    pub fn view(&self, axes: Axes) -> Result<Rigid<T>, Error>
    where
        T: Real,
    {
        self.pose(axes)?.checked_inverse()
    }

    /// Replaces an unusable `up` by the world axis furthest from the view direction, so that an
    /// orbit camera can pass over the pole. A usable one is kept.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let above = LookAt::new(Vector3::new(0.0, 5.0, 0.0), Vector3::zeros(), Vector3::unit(1));
    /// assert_eq!(above.view(Axes::OpenGl), Err(Error::UpAlongView));
    /// assert!(above.with_fallback_up().view(Axes::OpenGl).is_ok());
    /// ```
    #[must_use]
    pub fn with_fallback_up(self) -> Self
    where
        T: Real,
    {
        match with_precision!(T, |p| sight::conditioned(p, self).map(drop)) {
            Err(Error::UpAlongView) => Self { up: sight::furthest_axis(&self), ..self },
            _ => self,
        }
    }
}

/// # Views
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// The view matrix of `gluLookAt`: [`LookAt::view`] in [`Axes::OpenGl`].
    ///
    /// # Errors
    /// Those of [`LookAt::view`].
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// let eye = Vector3::new(0.0, 0.0, 5.0);
    /// let view = Matrix4::look_at(eye, Vector3::zeros(), Vector3::new(0.0, 1.0, 0.0))?;
    /// assert_eq!(view.transform_point(eye), Vector3::zeros());
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("look_at_rh", "look_at_mat4", "lookAt", "gluLookAt"))]
    #[inline(always)]
    pub fn look_at(eye: Vector3<T>, target: Vector3<T>, up: Vector3<T>) -> Result<Self, Error>
    where
        T: Real,
    {
        Ok(LookAt { eye, target, up }.view(Axes::OpenGl)?.to_homogeneous())
    }
}

/// The derivation, in the precision `P`.
struct Pose<'a, P: Precision> {
    p: P,
    camera: &'a LookAt<P::Scalar>,
    axes: Axes,
}

impl<P: Precision> Kernel<P::Work> for Pose<'_, P> {
    type Output = Result<Rigid<P::Scalar>, Error>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = P::Work>>(self) -> Self::Output {
        let (p, &LookAt { eye, target, up }) = (self.p, self.camera);
        let lanes = |v: Vector3<P::Work>| V::new([v.x, v.y, v.z, v.z]);

        let mut sight =
            Sight::new(lanes(eye.widen(p)) - lanes(target.widen(p)), lanes(up.widen(p)));
        if !sight.is_well_conditioned() {
            let [back, up] = sight::conditioned(p, LookAt { eye, target, up })?;
            sight = Sight::new(lanes(back), lanes(up));
        }
        let (right, back) = sight.unit_right_and_back();
        let up = back.cross(right);

        let [x, y, z] = match self.axes {
            Axes::OpenGl => [right, up, back],
            Axes::Direct3d => [-right, up, -back],
            Axes::OpenCv => [right, -up, -back],
        };
        let column = |axis: V| Vector4::from(axis.to_array()).round(p).to_array();
        Ok(Rigid::from_padded_columns([
            column(x),
            column(y),
            column(z),
            column(lanes(eye.widen(p))),
        ]))
    }
}
