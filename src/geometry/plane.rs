//! [`Plane`]: a flat surface with a front and a back.

use crate::{Scalar, Vector3};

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
