//! From a point to a pixel: to the ideal plane, through the distortion, and through the matrix.

use super::lens::Optics;
use super::{Distortion, Lens, fold};
use crate::precision::{Precision, Work, precision};
use crate::{ColumnMajor, Error, Layout, Matrix, Real, Vector2, Vector3};

/// # From points to pixels
impl<T: Real> Lens<T> {
    /// The pixel of a point in the camera's frame.
    ///
    /// # Errors
    /// - [`Error::BehindCamera`] unless `z` is positive, for a fisheye too.
    /// - [`Error::OutsideLens`] past the [fold](Lens#the-fold).
    /// - [`Error::Overflow`] if the pixel does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::from_opencv(&[0.5, 0.0, 0.0, 0.0])?)?;
    /// assert_eq!(lens.project(Vector3::new(2.0, 0.0, 2.0))?, Vector2::new(1.5, 0.0));
    /// assert_eq!(lens.project(Vector3::new(2.0, 0.0, -2.0)), Err(Error::BehindCamera));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("project3dToPixel", "spaceToPlane"))]
    #[inline]
    pub fn project(&self, point: Vector3<T>) -> Result<Vector2<T>, Error> {
        let p = precision::<T>();
        self.image(p, &self.widen(p), point)?.pixel.narrow(p)
    }

    /// [`project`](Self::project) of each point, with the same bits. A point that has no pixel
    /// gets `None`, and the others go on.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless `output` is as long as `points`. It is then unchanged.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::none())?;
    /// let mut pixels = [None; 2];
    /// lens.project_each(&[-Vector3::unit(2), Vector3::new(1.0, 2.0, 4.0)], &mut pixels)?;
    /// assert_eq!(pixels, [None, Some(Vector2::new(0.25, 0.5))]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("projectPoints", "project_points"))]
    pub fn project_each(
        &self,
        points: &[Vector3<T>],
        output: &mut [Option<Vector2<T>>],
    ) -> Result<(), Error> {
        Error::check_length(points.len(), output.len())?;
        let p = precision::<T>();
        let optics = self.widen(p);
        for (&point, place) in points.iter().zip(output) {
            *place = self.image(p, &optics, point).and_then(|image| image.pixel.narrow(p)).ok();
        }
        Ok(())
    }

    /// The pixel of a point, and its derivative by the point's three coordinates.
    ///
    /// # Errors
    /// Those of [`project`](Self::project), and [`Error::Overflow`] if a derivative does not fit.
    ///
    /// ```
    /// # use laymat::{row_major::*, vision::*};
    /// let lens = Lens::new(&Matrix3::identity(), Distortion::none())?;
    /// let (_, jacobian) = lens.project_with_jacobian(Vector3::new(1.0, 0.0, 2.0))?;
    /// assert_eq!(Matrix::from_rows([[0.5, 0.0, -0.25], [0.0, 0.5, 0.0]]), jacobian);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn project_with_jacobian<L: Layout>(
        &self,
        point: Vector3<T>,
    ) -> Result<(Vector2<T>, Matrix<T, 2, 3, L>), Error> {
        let p = precision::<T>();
        let optics = self.widen(p);
        let Image { ideal, pixel } = self.image(p, &optics, point)?;
        let jacobian = jacobian(&optics, point.widen(p), ideal, self.distortion.is_fisheye());
        Ok((pixel.narrow(p)?, jacobian.narrow(p)?.to_layout()))
    }

    #[inline(always)]
    fn image<P: Precision<Scalar = T>>(
        &self,
        p: P,
        optics: &Optics<P::Work>,
        point: Vector3<T>,
    ) -> Result<Image<P::Work>, Error> {
        point.check_finite()?;
        if point.z <= T::zero() {
            return Err(Error::BehindCamera);
        }
        let ideal = ideal_of(point.widen(p), self.distortion.is_fisheye());
        let Some(model) = &optics.model else {
            return Ok(Image { ideal, pixel: optics.pixel_of(ideal) });
        };
        let square = ideal.dot(ideal);
        if square <= optics.safe * optics.safe || self.distortion.reaches(point) {
            Ok(Image { ideal, pixel: optics.pixel_of(model.distort(ideal, square)) })
        } else {
            Err(Error::OutsideLens)
        }
    }
}

impl<T: Real> Distortion<T> {
    /// Whether a point in front of the camera lies short of the fold. This is for points beyond the
    /// safe radius. It works in the careful precision, as the determinant's terms can cancel.
    #[inline(never)]
    pub(super) fn reaches(&self, point: Vector3<T>) -> bool {
        let p = precision::<T>().careful();
        let ideal = ideal_of(point.widen(p), self.is_fisheye());
        let is_beyond = |radius: T| ideal.dot(ideal) >= p.widen(radius) * p.widen(radius);
        !self.fold.folded.is_some_and(is_beyond)
            && self
                .model(p)
                .is_none_or(|model| fold::is_reached(&model, ideal, p.widen(self.fold.safe)))
    }
}

/// Where a point lands, before and after the distortion and the matrix.
struct Image<W> {
    ideal: Vector2<W>,
    pixel: Vector2<W>,
}

/// The ideal point (see [`model`](super::model)) of a point in front of the camera.
#[inline(always)]
fn ideal_of<W: Work>(point: Vector3<W>, is_fisheye: bool) -> Vector2<W> {
    let sideways = point.xy();
    let perspective = sideways / point.z;
    if !is_fisheye || is_on_axis(perspective) {
        return perspective;
    }
    let distance = sideways.length();
    sideways / distance * distance.atan2(point.z)
}

/// Whether an ideal point is so near the axis that an angle equals its tangent. A fisheye's own
/// formula would divide by zero on the axis itself.
#[inline(always)]
pub(super) fn is_on_axis<W: Work>(ideal: Vector2<W>) -> bool {
    ideal.dot(ideal) <= W::eps() * W::lit(0.5)
}

/// The derivative of the pixel by the point, by the chain rule.
fn jacobian<W: Work>(
    optics: &Optics<W>,
    point: Vector3<W>,
    ideal: Vector2<W>,
    is_fisheye: bool,
) -> Matrix<W, 2, 3, ColumnMajor> {
    let [x, y] = [0, 1].map(Vector2::<W>::unit);
    let columns = if is_fisheye && !is_on_axis(ideal) {
        // A step across the ray turns the ideal point, and one along it changes the angle.
        let (sideways, range) = (point.xy(), point.length());
        let distance = sideways.length();
        let (ray, across) = (sideways / distance, ideal.length() / distance);
        let extra = ray * (point.z / range / range - across);
        [x * across + extra * ray.x, y * across + extra * ray.y, -sideways / range / range]
    } else {
        [x, y, -ideal].map(|column| column / point.z)
    };
    let bend = optics.model.map(|model| model.jacobian(ideal, ideal.dot(ideal)));
    let bent = columns.map(|column| bend.map_or(column, |bend| bend * column));
    Matrix::from_columns(bent.map(|column| optics.scaled(column).to_array()))
}
