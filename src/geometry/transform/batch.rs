//! One matrix applied to many points.

use crate::kernels::avx2::with_avx2;
use crate::kernels::product::row_by_row;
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
        self.each(points.iter().copied().zip(output), moved);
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
        self.each(points.iter_mut().map(|point| (*point, point)), moved);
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
        self.each(vectors.iter().copied().zip(output), row_by_row);
        Ok(())
    }

    /// Writes the image of each vector to the place that is paired with it. `image` is a formula for
    /// any scalar, and not one in lanes, so that the compiler is free to give each vector a lane.
    #[inline(always)]
    fn each<'a, const N: usize>(
        &self,
        pairs: impl Iterator<Item = (Vector<T, N>, &'a mut Vector<T, N>)>,
        image: impl Fn(&[[T; 4]; 4], &[T; N]) -> [T; N],
    ) {
        with_avx2(
            #[inline(always)]
            move || {
                let rows = self.to_rows();
                for (vector, place) in pairs {
                    *place = image(&rows, &vector.to_array()).into();
                }
            },
        );
    }
}

#[inline(always)]
fn moved<T: Scalar>(&[a, b, c, _]: &[[T; 4]; 4], &[x, y, z]: &[T; 3]) -> [T; 3] {
    row_by_row(&[a, b, c], &[x, y, z, T::one()])
}
