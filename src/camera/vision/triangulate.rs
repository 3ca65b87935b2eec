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
    // Measuring from one of the rays keeps the digits of cameras that are far from the origin.
    let base = rays.first().ok_or(Error::Singular)?.origin.widen(p);
    let mut equations = LeastSquares::new();
    for ray in rays {
        ray.origin.check_finite()?;
        let (origin, (a, b)) =
            (ray.origin.widen(p) - base, ray.direction.widen(p).orthonormal_pair()?);
        equations.extend([a, b].map(|across| (across, across.dot(origin))));
    }
    if are_parallel(p, rays)? {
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

/// Whether the directions differ from the first by no more than their rounding. Fixed point's
/// working type is so much finer than that, that the equations would place the point by it.
fn are_parallel<P: Precision>(p: P, rays: &[Ray<P::Scalar>]) -> Result<bool, Error> {
    let heading = |ray: &Ray<P::Scalar>| {
        let direction = ray.direction.widen(p);
        let size = direction.abs().max_element();
        direction.normalize().map(|unit| (unit, p.rounding_at(size) / size))
    };
    let (first, first_rounding) = heading(&rays[0])?;
    for ray in &rays[1..] {
        let (unit, rounding) = heading(ray)?;
        let slack = max(rounding, first_rounding) * p.lit(p.roundings(tolerance::DEPENDENT_ROW));
        if unit.cross(first).abs().max_element() > slack {
            return Ok(false);
        }
    }
    Ok(true)
}
