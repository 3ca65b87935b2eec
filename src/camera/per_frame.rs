//! What a renderer asks of a camera in each frame: to move, to undo its matrix, to project a cloud.

use super::coefficients::Coefficients;
use super::{Camera, Viewport};
use crate::geometry::drift::reciprocal;
use crate::scalar::{Precision, Work, precision};
use crate::{ColumnMajor, Error, Layout, Matrix2, Matrix3, Matrix4, Real, Rigid, Vector3};

/// # In each frame
impl<T: Real> Camera<T> {
    /// The camera with the same projection and convention at another pose. It has no
    /// [`look_at`](Self::look_at).
    ///
    /// # Errors
    /// Those of [`from_pose`](Self::from_pose).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: None };
    /// let camera = Camera::from_pose(Rigid::IDENTITY, lens, Convention::OPENGL)?;
    /// let raised = camera.with_pose(camera.pose().with_translation(Vector3::Y))?;
    /// assert_eq!(raised.view().translation(), -Vector3::Y);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_pose(&self, pose: Rigid<T>) -> Result<Self, Error> {
        Self::from_pose(pose, self.projection, self.convention)
    }

    /// The matrix that takes clip space to the world, as a shader needs it to find a point from a
    /// depth. It comes from the pose and the projection in closed form, so it is accurate where
    /// [`view_projection`](Self::view_projection) is too ill-conditioned to invert.
    ///
    /// # Errors
    /// [`Error::Overflow`] if an entry does not fit.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 2.0, far: None };
    /// let camera = Camera::from_pose(Rigid::IDENTITY, lens, Convention::WEBGPU)?;
    /// let to_world: Matrix4<f32> = camera.inverse_view_projection()?;
    /// assert_eq!(to_world.project_point(Vector3::ZERO)?, Vector3::new(0.0, 0.0, -2.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("world_from_clip", "clip_to_world"))]
    pub fn inverse_view_projection<L: Layout>(&self) -> Result<Matrix4<T, L>, Error> {
        let (p, convention) = (precision::<T>(), self.convention);
        let projection = Coefficients::new(p, &self.projection)
            .flipped_if(convention.clip_y_down)
            .matrix(convention.axes, convention.depth);
        // The view holds the transposed axes. They are orthonormal only within rounding, so invert
        // that transpose in place of taking the pose's own axes.
        let axes = reciprocal(self.pose.basis().map(|axis| axis.widen(p)));
        let mut pose = Matrix3::from_column_vectors(axes).to_homogeneous();
        pose.set_column(3, self.pose.translation().widen(p).extend(p.lit(1.0)));
        Ok((pose * inverse_projection(&projection)).narrow(p)?.to_layout())
    }

    /// [`project`](Self::project) of each point, or `None` for one that it refuses: a point that is
    /// behind the eye or not finite, or whose place in the window does not fit. Unlike
    /// [`project_points`](Self::project_points) it goes on after those.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `points`, and
    /// [`Error::InvalidViewport`] for an impossible viewport. The output is then unchanged.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// # let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: None };
    /// let camera = Camera::from_pose(Rigid::IDENTITY, lens, Convention::DIRECT3D)?;
    /// let mut spots = [None; 2];
    /// camera.project_each(&[-Vector3::Z, Vector3::Z], Viewport::from_size(8.0, 8.0), &mut spots)?;
    /// assert_eq!(spots, [None, Some(Vector3::new(4.0, 4.0, 0.0))]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "projectPoints")]
    #[inline]
    pub fn project_each(
        &self,
        points: &[Vector3<T>],
        viewport: Viewport<T>,
        output: &mut [Option<Vector3<T>>],
    ) -> Result<(), Error> {
        Error::check_length(points.len(), output.len())?;
        viewport.check()?;
        for (&point, result) in points.iter().zip(output) {
            *result = self.project(point, viewport).ok();
        }
        Ok(())
    }
}

/// In blocks of 2x2, every projection is `[A B; 0 D]`, with the inverse `[A⁻¹ -A⁻¹·B·D⁻¹; 0 D⁻¹]`.
/// `A` is triangular. `D` holds a zero and a ±1, so its determinant is exact.
fn inverse_projection<W: Work>(projection: &Matrix4<W, ColumnMajor>) -> Matrix4<W, ColumnMajor> {
    let (zero, one) = (W::zero(), W::one());
    let [[width, skew], [_, height]] = projection.block::<2, 2>(0, 0).to_rows();
    let picture = Matrix2::from_rows([[one / width, -skew / width / height], [zero, one / height]]);
    let [[a, b], [c, d]] = projection.block::<2, 2>(2, 2).to_rows();
    let depth = Matrix2::from_rows([[d, -b], [-c, a]]) / (a * d - b * c);
    let corner = -(picture * projection.block::<2, 2>(0, 2) * depth);
    picture.hstack(&corner).vstack(&Matrix2::zeros().hstack(&depth))
}
