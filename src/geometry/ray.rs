//! [`Ray`]: what a camera casts through a pixel.

use crate::kernels::sum_of_products;
use crate::{Error, Real, Vector3};

/// A half-line, as a camera casts one through a pixel.
///
/// ```
/// # use laymat::row_major::*;
/// let ray = Ray { origin: Vector3::new(1.0, 0.0, 0.0), direction: Vector3::unit(2) };
/// assert_eq!(ray.at(3.0), Vector3::new(1.0, 0.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<T> {
    /// Where it starts.
    pub origin: Vector3<T>,
    /// Where it heads. [`new`](Self::new) and a camera give this length one.
    pub direction: Vector3<T>,
}

impl<T: Real> Ray<T> {
    /// The ray from `origin` along `direction`, which is scaled to length one.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if the direction is zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let ray = Ray::new(Vector3::zeros(), Vector3::new(0.0, 3.0, 4.0))?;
    /// assert_eq!(ray.direction, Vector3::new(0.0, 0.6, 0.8));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "ParametrizedLine")]
    #[inline]
    pub fn new(origin: Vector3<T>, direction: Vector3<T>) -> Result<Self, Error> {
        origin.check_finite()?;
        Ok(Self { origin, direction: direction.normalize()? })
    }

    /// The point `origin + direction·distance`.
    #[doc(alias("point_at", "get_point"))]
    #[inline]
    pub fn at(&self, distance: T) -> Vector3<T> {
        Vector3::from_fn(|i| {
            sum_of_products(&[self.origin[i], self.direction[i]], &[T::one(), distance], 2)
        })
    }
}
