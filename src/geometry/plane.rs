//! [`Plane`]: a flat surface with a front and a back.

use crate::kernels::checked_sum_of_products;
use crate::{Error, Real, Scalar, Vector3};

/// The points for which `normal·point + offset` is zero.
///
/// ```
/// # use laymat::row_major::*;
/// let ceiling = Plane { normal: Vector3::new(0.0, -1.0, 0.0), offset: 3.0 };
/// assert_eq!(ceiling.signed_distance(Vector3::new(5.0, 1.0, 5.0)), 2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<T> {
    /// A direction at right angles to the plane. A frustum gives this length one, pointing in.
    pub normal: Vector3<T>,
    /// The signed distance of the origin.
    pub offset: T,
}

impl<T: Scalar> Plane<T> {
    /// `normal·point + offset`, which is positive on the side that the normal points to.
    #[inline]
    pub fn signed_distance(&self, point: Vector3<T>) -> T {
        self.normal.extend(self.offset).dot(point.extend(T::one()))
    }
}

impl<T: Real> Plane<T> {
    /// The plane through `point` that faces the way of `normal`, which is scaled to length one.
    ///
    /// # Errors
    /// - [`Error::ZeroLength`] if the normal is zero.
    /// - [`Error::Overflow`] if the plane's distance from the origin does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let floor = Plane::from_point_normal(Vector3::new(7.0, 2.0, 7.0), Vector3::new(0.0, 5.0, 0.0))?;
    /// assert_eq!(floor, Plane { normal: Vector3::Y, offset: -2.0 });
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "Hyperplane")]
    #[inline]
    pub fn from_point_normal(point: Vector3<T>, normal: Vector3<T>) -> Result<Self, Error> {
        point.check_finite()?;
        // The offset comes from the normal as it is stored, so that the plane holds the point.
        let normal = normal.normalize()?;
        let offset = checked_sum_of_products(&normal.to_array(), &point.to_array(), 0);
        Ok(Self { normal, offset: offset.ok_or(Error::Overflow)? })
    }
}
