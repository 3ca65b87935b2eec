//! [`Camera`]: a pose, a projection and a convention, checked together.

mod coefficients;
mod convention;
mod frustum;
mod look_at;
mod per_frame;
mod projection;
mod viewport;
pub mod vision;
mod window;
mod window_map;

use core::fmt;

use convention::negated_if;
pub use convention::{Axes, Convention, Depth};
pub use frustum::Frustum;
pub use look_at::LookAt;
pub use projection::Projection;
pub use viewport::Viewport;
use window_map::WindowMap;

use crate::scalar::{Working, precision};
use crate::{ColumnMajor, Error, Layout, Matrix4, Real, Rigid};

/// A camera in the world: it takes points to pixels, and pixels back to points and rays.
///
/// It is checked once, when it is built, and keeps its matrices.
///
/// ```
/// # use laymat::column_major::*;
/// let look_at = LookAt::new(Vector3::new(0.0, 0.0, 5.0), Vector3::zeros(), Vector3::unit(1));
/// let lens = Projection::Perspective { fov_y: 1.0, aspect: 4.0 / 3.0, near: 0.1, far: None };
/// let camera = Camera::new(look_at, lens, Convention::WEBGPU)?;
///
/// let window = Viewport::from_size(640.0, 480.0);
/// let pixel = camera.project(look_at.target, window)?.truncate();
/// assert_eq!(pixel, Vector2::new(320.0, 240.0));
/// assert_eq!(camera.ray(pixel, window)?.at(5.0), look_at.target);
///
/// let for_the_shader: Matrix4<f32> = camera.view_projection();
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Camera<T: Real> {
    window_map: WindowMap<Working<T>>,
    look_at: Option<LookAt<T>>,
    pose: Rigid<T>,
    view: Rigid<T>,
    projection: Projection<T>,
    convention: Convention,
    projection_matrix: Matrix4<T, ColumnMajor>,
    view_projection: Matrix4<T, ColumnMajor>,
}

/// # Building
impl<T: Real> Camera<T> {
    /// The camera that stands at an eye and looks at a target.
    ///
    /// # Errors
    /// Those of [`LookAt::pose`] and of [`from_pose`](Self::from_pose).
    pub fn new(
        look_at: LookAt<T>,
        projection: Projection<T>,
        convention: Convention,
    ) -> Result<Self, Error> {
        let camera = Self::from_pose(look_at.pose(convention.axes)?, projection, convention)?;
        Ok(Self { look_at: Some(look_at), ..camera })
    }

    /// The camera with this pose, which takes camera space, in the convention's axes, to the
    /// world. Extrinsics such as OpenCV's `[R | t]` are the view: pass their
    /// [`inverse`](Rigid::inverse). For a pose in other axes, see [`Rigid::convert_axes`].
    ///
    /// # Errors
    /// - [`Error::InvalidProjection`] for impossible parameters.
    /// - [`Error::Overflow`] if the view, the projection matrix or their product does not fit.
    /// - [`Error::NotFinite`] if the pose holds NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (fx, fy, cx, cy, width, height) = (500.0, 500.0, 319.5, 239.5, 640.0, 480.0);
    /// let lens = Projection::Pinhole { fx, fy, cx, cy, skew: 0.0, width, height, near: 0.1, far: None };
    /// let camera = Camera::from_pose(Rigid::identity(), lens, Convention::OPENCV)?;
    /// let spot = camera.project(Vector3::new(0.0, 1.0, 5.0), Viewport::from_size(width, height))?;
    /// assert!(spot.truncate().distance(Vector2::new(320.0, 340.0)) < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_pose(
        pose: Rigid<T>,
        projection: Projection<T>,
        convention: Convention,
    ) -> Result<Self, Error> {
        pose.check_finite()?;
        let projection_matrix = Matrix4::projection(projection, convention)?;
        let view = pose.try_inverse()?;
        let view_projection = projection_matrix.checked_mul(&view.into()).ok_or(Error::Overflow)?;
        Ok(Self {
            window_map: WindowMap::new(precision::<T>(), &pose, &projection, convention),
            look_at: None,
            pose,
            view,
            projection,
            convention,
            projection_matrix,
            view_projection,
        })
    }
}

/// # Parts and matrices
impl<T: Real> Camera<T> {
    /// The eye, target and up that it was built from, or `None` if it was built from a pose.
    #[inline]
    pub fn look_at(&self) -> Option<LookAt<T>> {
        self.look_at
    }

    /// The pose, which takes camera space to the world. Its translation is the eye.
    #[doc(alias = "camera_to_world")]
    #[inline]
    pub fn pose(&self) -> Rigid<T> {
        self.pose
    }

    /// The view, which takes the world to camera space.
    #[doc(alias("world_to_camera", "extrinsics"))]
    #[inline]
    pub fn view(&self) -> Rigid<T> {
        self.view
    }

    /// The projection that it was built from.
    #[inline]
    pub fn projection(&self) -> Projection<T> {
        self.projection
    }

    /// The convention that it was built from.
    #[inline]
    pub fn convention(&self) -> Convention {
        self.convention
    }

    /// The matrix that takes camera space to clip space.
    #[inline]
    pub fn projection_matrix<L: Layout>(&self) -> Matrix4<T, L> {
        self.projection_matrix.to_layout()
    }

    /// The matrix that takes the world to clip space: the projection matrix times the view.
    ///
    /// Far from the origin its last column loses digits that [`project`](Self::project) keeps.
    #[inline]
    pub fn view_projection<L: Layout>(&self) -> Matrix4<T, L> {
        self.view_projection.to_layout()
    }
}

impl<T: Real> Rigid<T> {
    /// A camera's pose in other axes: the same eye, line of sight and up. The world stays as it
    /// is. To convert a view, convert its [`inverse`](Self::inverse).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let camera = LookAt::new(Vector3::new(1.0, 2.0, 3.0), Vector3::zeros(), Vector3::unit(1));
    /// let from_blender = camera.pose(Axes::OpenGl)?;
    /// assert_eq!(from_blender.convert_axes(Axes::OpenGl, Axes::OpenCv), camera.pose(Axes::OpenCv)?);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn convert_axes(&self, from: Axes, to: Axes) -> Self {
        let ([_, from_y, from_z], [_, to_y, to_z]) = (from.reversals(), to.reversals());
        let (flip_y, flip_z) = (from_y != to_y, from_z != to_z);
        // A rotation flips an even number of axes, so x flips when only one of y and z does.
        let (flips, basis) = ([flip_y != flip_z, flip_y, flip_z], self.basis());
        let basis = [0, 1, 2].map(|i| basis[i].map(|entry| negated_if(flips[i], entry)));
        Self::from_basis(basis, self.translation())
    }
}

impl<T: Real> PartialEq for Camera<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.look_at, &self.pose, &self.projection, self.convention)
            == (&other.look_at, &other.pose, &other.projection, other.convention)
    }
}

impl<T: Real> fmt::Debug for Camera<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Camera")
            .field("look_at", &self.look_at)
            .field("pose", &self.pose)
            .field("projection", &self.projection)
            .field("convention", &self.convention)
            .finish()
    }
}
