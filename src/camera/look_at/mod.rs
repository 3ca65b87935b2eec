//! The one lookAt.
//!
//! ```text
//! pose = [ right  up  back  eye ]        view = pose⁻¹
//!        [   0     0    0    1  ]
//! ```

mod conditioning;
mod variants;

use super::Axes;
use crate::kernels::xyz::Xyz;
use crate::scalar::{Lanes, Precision, Work, precision};
use crate::{Error, Layout, Matrix4, Real, Rigid, Scalar, Vector3};

/// The axes of a camera, from `to_eye = eye - target` and a rough `up`. This is the derivation for
/// every scalar and layout.
#[inline(always)]
fn camera_axes<W: Work>(to_eye: Xyz<W>, up: Xyz<W>, convention: Axes) -> [Xyz<W>; 3] {
    let back = to_eye.normalize();
    let right = up.cross(to_eye).normalize();
    let up = back.cross(right);

    match convention {
        Axes::OpenGl => [right, up, back],
        Axes::Direct3d => [-right, up, -back],
        Axes::OpenCv => [right, -up, -back],
    }
}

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
        pose(precision::<T>().bounded(), self, axes)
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
        self.pose(axes)?.try_inverse()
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
        match conditioning::conditioned(precision::<T>(), self).map(drop) {
            Err(Error::UpAlongView) => Self { up: conditioning::furthest_axis(&self), ..self },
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
        Ok(LookAt { eye, target, up }.view(Axes::OpenGl)?.into())
    }
}

/// Runs the derivation in the working type, on the input as it is if that is accurate.
#[inline(always)]
fn pose<P: Precision>(
    p: P,
    camera: &LookAt<P::Scalar>,
    convention: Axes,
) -> Result<Rigid<P::Scalar>, Error> {
    let lanes = |v: Vector3<P::Scalar>| {
        Xyz::new([p.widen_length(v.x), p.widen_length(v.y), p.widen_length(v.z)])
    };
    let &LookAt { eye, target, up } = camera;
    let (to_eye, rough_up) = ((lanes(eye) - lanes(target)).magnified(), lanes(up).magnified());

    let [x, y, z] = if conditioning::is_well_conditioned(to_eye, rough_up) {
        rounded(p, camera_axes(to_eye, rough_up, convention))
    } else {
        let p = precision::<P::Scalar>();
        let [to_eye, up] = conditioning::conditioned(p, LookAt { eye, target, up })?;
        rounded(p, camera_axes(Xyz::new(to_eye.to_array()), Xyz::new(up.to_array()), convention))
    };
    Ok(Rigid::from_padded_columns([x, y, z, [eye.x, eye.y, eye.z, eye.z]]))
}

/// Three axes as columns of scalars.
#[inline(always)]
fn rounded<P: Precision>(p: P, [x, y, z]: [Xyz<P::Work>; 3]) -> [[P::Scalar; 4]; 3] {
    let column = |axis: Xyz<P::Work>| {
        let [x, y, z, padding] = axis.0.to_array();
        // Floats keep their fourth lane, which saves a shuffle. Fixed point need not compute it.
        let padding = if P::IS_LOSSLESS { p.round(padding) } else { num_traits::zero() };
        [p.round(x), p.round(y), p.round(z), padding]
    };
    [column(x), column(y), column(z)]
}
