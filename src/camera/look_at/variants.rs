//! The lookAt for other arguments: a direction in place of a target, and points in typed frames.

use super::{Axes, LookAt};
use crate::frames::{Frame, Offset, Point, Pose};
use crate::{Error, Layout, Matrix4, Real, Scalar, Vector3};

impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// [`look_at`](Self::look_at) for an eye that looks along `direction`, whose length does not
    /// matter. It never forms `eye + direction`, which far from the origin would lose the direction.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if the direction is zero, and otherwise those of [`LookAt::view`].
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// let eye = Vector3::new(0.0_f32, 0.0, 1e9);
    /// let view = Matrix4::look_to(eye, -Vector3::Z, Vector3::Y)?;
    /// assert_eq!(view, Matrix4::from_translation(-eye));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("look_to_rh", "look_to_mat4", "XMMatrixLookToRH"))]
    #[inline(always)]
    pub fn look_to(eye: Vector3<T>, direction: Vector3<T>, up: Vector3<T>) -> Result<Self, Error>
    where
        T: Real,
    {
        let at_origin = LookAt::new(Vector3::zeros(), direction, up).pose(Axes::OpenGl);
        match at_origin.and_then(|pose| pose.with_translation(eye).try_inverse()) {
            Ok(view) => Ok(view.into()),
            Err(error) => Err(in_terms_of_direction(error, eye)),
        }
    }
}

/// The lookAt saw neither the eye nor a direction, so two of its errors need another name.
#[cold]
fn in_terms_of_direction<T: Real>(error: Error, eye: Vector3<T>) -> Error {
    match error {
        _ if !eye.is_finite() => Error::NotFinite,
        Error::EyeAtTarget => Error::ZeroLength,
        other => other,
    }
}

impl<T: Real, To: Frame, From: Frame> Pose<T, To, From> {
    /// The pose of a camera that stands at `eye` and looks at `target`, by [`LookAt::pose`]. `From`
    /// is the camera's frame, with these `axes`. The view is the [`inverse`](Self::inverse).
    ///
    /// # Errors
    /// Those of [`LookAt::pose`].
    ///
    /// ```
    /// # use laymat::{Axes, Error, Vector3, frames::*};
    /// laymat::frame!(World = "world"; Eye = "eye");
    /// let (target, up) = (Point::new(Vector3::new(5.0, 0.0, 0.0)), Offset::new(Vector3::unit(2)));
    /// let pose = Pose::<f64, World, Eye>::look_at(Point::origin(), target, up, Axes::OpenCv)?;
    /// assert_eq!((pose.inverse() * target).coordinates(), Vector3::new(0.0, 0.0, 5.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn look_at(
        eye: Point<T, To>,
        target: Point<T, To>,
        up: Offset<T, To>,
        axes: Axes,
    ) -> Result<Self, Error> {
        LookAt::new(eye.coordinates(), target.coordinates(), up.coordinates())
            .pose(axes)
            .map(Self::new)
    }
}
