//! One matrix applied to many points.

use crate::kernels::batch::Batch;
use crate::kernels::{self, Kernels};
use crate::{Error, Layout, Matrix4, Scalar, Vector, Vector3, Vector4};

/// # Batches
///
/// Each gives the same bits as a loop over single points. For `f32` and `f64` on x86-64 they use
/// AVX2 where the processor has it, which is asked once a call.
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// [`transform_point`](Self::transform_point) of each point.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let up = Matrix4::from_translation(Vector3::new(0.0, 1.0, 0.0));
    /// let mut moved = [Vector3::zeros(); 100];
    /// up.transform_points(&[Vector3::new(1.0, 2.0, 3.0); 100], &mut moved)?;
    /// assert_eq!(moved[99], Vector3::new(1.0, 3.0, 3.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn transform_points(
        &self,
        points: &[Vector3<T>],
        output: &mut [Vector3<T>],
    ) -> Result<(), Error> {
        Error::check_length(points.len(), output.len())?;
        self.run(Batch::Points(Vector::as_arrays(points), Vector::as_arrays_mut(output)));
        Ok(())
    }

    /// Replaces each point by its [`transform_point`](Self::transform_point).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut points = [Vector3::new(1.0, 2.0, 3.0); 100];
    /// Matrix4::from_scale(Vector3::splat(2.0)).transform_points_in_place(&mut points);
    /// assert_eq!(points[99], Vector3::new(2.0, 4.0, 6.0));
    /// ```
    #[inline]
    pub fn transform_points_in_place(&self, points: &mut [Vector3<T>]) {
        self.run(Batch::PointsInPlace(Vector::as_arrays_mut(points)));
    }

    /// `self * v` for each vector.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `vectors`. It is then unchanged.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut doubled = [Vector4::zeros(); 100];
    /// (Matrix4::identity() * 2.0).mul_vectors(&[Vector4::unit(3); 100], &mut doubled)?;
    /// assert_eq!(doubled[99].w, 2.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn mul_vectors(
        &self,
        vectors: &[Vector4<T>],
        output: &mut [Vector4<T>],
    ) -> Result<(), Error> {
        Error::check_length(vectors.len(), output.len())?;
        self.run(Batch::Vectors(Vector::as_arrays(vectors), Vector::as_arrays_mut(output)));
        Ok(())
    }

    #[inline]
    fn run(&self, batch: Batch<'_, T>) {
        kernels::of::<T>().multiply_batch(&self.to_columns(), batch);
    }
}
