//! One rigid motion applied to many points.

use super::Rigid;
use crate::{ColumnMajor, Error, Matrix4, Real, Vector3};

/// # Batches
///
/// Each gives the same bits as a loop over single points, at the speed of a matrix's batches.
impl<T: Real> Rigid<T> {
    /// [`transform_point`](Self::transform_point) of each point.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut moved = [Vector3::<f32>::ZERO; 100];
    /// Rigid::from_translation(Vector3::Y).transform_points(&[Vector3::X; 100], &mut moved)?;
    /// assert_eq!(moved[99], Vector3::new(1.0, 1.0, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn transform_points(
        &self,
        points: &[Vector3<T>],
        output: &mut [Vector3<T>],
    ) -> Result<(), Error> {
        Matrix4::<T, ColumnMajor>::from(*self).transform_points(points, output)
    }

    /// Replaces each point by its [`transform_point`](Self::transform_point).
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut points = [Vector3::<f32>::X; 100];
    /// Rigid::from_translation(Vector3::Y).transform_points_in_place(&mut points);
    /// assert_eq!(points[99], Vector3::new(1.0, 1.0, 0.0));
    /// ```
    #[inline]
    pub fn transform_points_in_place(&self, points: &mut [Vector3<T>]) {
        Matrix4::<T, ColumnMajor>::from(*self).transform_points_in_place(points);
    }
}
