//! Where rays meet.
//!
//! The distance of a point `x` from a ray has the components `a·(x - origin)` and `b·(x - origin)`,
//! for two unit vectors `a` and `b` across the ray. So each ray gives two linear equations.

use crate::scalar::{Precision, max, precision, tolerance};
use crate::{Error, LeastSquares, Ray, Real, Vector3};

/// The point with the least sum of squared distances from two or more rays. For two, it is the
/// middle of the shortest line between them.
///
/// [`Lens::ray`](super::Lens::ray) gives the ray through a pixel. Each ray counts the same, however
/// far away its camera is.
///
/// # Errors
/// - [`Error::Singular`] if there are fewer than two rays, or all are parallel but for rounding.
/// - [`Error::BehindCamera`] unless the point is ahead on every ray, as for rays that diverge.
/// - [`Error::ZeroLength`] if a direction is zero.
/// - [`Error::Overflow`] if the point does not fit, [`Error::NotFinite`] for NaN or infinity.
///
/// ```
/// # use laymat::{row_major::*, vision::*};
/// let left = Ray::new(Vector3::zeros(), Vector3::Z)?;
/// let right = Ray::new(Vector3::X, Vector3::new(-0.25, 0.0, 1.0))?;
/// assert!(triangulate(&[left, right])?.distance(Vector3::Z * 4.0) < 1e-14);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("triangulatePoints", "triangulatePoint3", "midpoint"))]
pub fn triangulate<T: Real>(rays: &[Ray<T>]) -> Result<Vector3<T>, Error> {
    let p = precision::<T>();
    let first = rays.first().ok_or(Error::Singular)?;
    // Measuring from one of the rays keeps the digits of cameras that are far from the origin.
    let (base, heading) = (first.origin.widen(p), first.direction.widen(p).normalize()?);
    let rounding = |ray: &Ray<T>| {
        let size = ray.direction.widen(p).max_abs();
        p.rounding_at(size) / size * tolerance::DEPENDENT_ROW.roundings(p)
    };
    let (mut equations, mut are_parallel) = (LeastSquares::new(), true);
    for ray in rays {
        ray.origin.check_finite()?;
        let (origin, direction) = (ray.origin.widen(p) - base, ray.direction.widen(p));
        let (a, b) = direction.orthonormal_pair()?;
        equations.extend([a, b].map(|across| (across, across.dot(origin))));
        let sine = direction.normalize()?.cross(heading).max_abs();
        are_parallel &= sine <= max(rounding(ray), rounding(first));
    }
    // Fixed point's working type is so fine that the equations would place the point by the rounding
    // of the directions.
    if are_parallel {
        return Err(Error::Singular);
    }
    // The rays are finite, so a row that is not has overflowed.
    let overflow = |error| if error == Error::NotFinite { Error::Overflow } else { error };
    let point = equations.solve().map_err(overflow)?;
    let is_ahead = |ray: &Ray<T>| {
        (point - (ray.origin.widen(p) - base)).dot(ray.direction.widen(p)) > p.lit(0.0)
    };
    if rays.iter().all(is_ahead) { (base + point).narrow(p) } else { Err(Error::BehindCamera) }
}
