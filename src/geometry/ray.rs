//! [`Ray`]: what a camera casts through a pixel.

use crate::kernels::sum_of_products;
use crate::{Real, Vector3};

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
    /// Where it heads. A camera gives this length one.
    pub direction: Vector3<T>,
}

impl<T: Real> Ray<T> {
    /// The point `origin + direction·distance`.
    #[doc(alias("point_at", "get_point"))]
    #[inline]
    pub fn at(&self, distance: T) -> Vector3<T> {
        Vector3::from_fn(|i| {
            sum_of_products(&[self.origin[i], self.direction[i]], &[T::one(), distance], 2)
        })
    }
}
