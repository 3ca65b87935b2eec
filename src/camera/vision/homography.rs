//! The homography that fits matched points, by the direct linear transform.
//!
//! Each set of points is first moved to have its mean at the origin, and scaled to a size of one.
//! There the last entry of `H` is the mean of the points' `w`, so it can be fixed at one. A match
//! from `(x, y)` to `(u, v)` then gives two linear equations in the other eight entries:
//!
//! ```text
//! h₀·x + h₁·y + h₂ - u·(h₆·x + h₇·y) = u
//! h₃·x + h₄·y + h₅ - v·(h₆·x + h₇·y) = v
//! ```
//!
//! An error in the last row moves a point in proportion to its distance from the origin, which for
//! map coordinates is many times the size of the set. So that row is rounded first, and the other
//! two are fitted again to the row as it was rounded.

use crate::kernels::vectors::count;
use crate::scalar::{Precision, Work, Working, max, precision, tolerance};
use crate::{Error, Layout, LeastSquares, Matrix3, Real, RowMajor, Scalar, Vector, Vector2};

/// # Fitting a homography
impl<T: Scalar, L: Layout> Matrix3<T, L> {
    /// The homography that [warps](Self::warp_point) each point of `from` to its match in `to`.
    ///
    /// Four matches fix it, and more are fitted by linear least squares, so remove outliers first.
    /// The points of `from` must be on one side of the horizon, as those of a plane in view are.
    ///
    /// It is scaled so that `w` is one at the mean of `from`. OpenCV's has a one as its last entry
    /// instead.
    ///
    /// # Errors
    /// - [`Error::Singular`] if the matches fix no homography: there are fewer than four, or all but
    ///   one of either set are on a line, to within their rounding.
    /// - [`Error::Underflow`] if the scalar's rounding would move the image of a point by over a
    ///   thousandth of the diagonal of `to`'s bounding box. Between large pictures the last row is
    ///   small, so fixed point wants 32 fractional bits.
    /// - [`Error::LengthMismatch`] unless `to` is as long as `from`.
    /// - [`Error::Overflow`] if an entry does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Vector2::from);
    /// let pixels = [[0.0, 300.0], [400.0, 300.0], [300.0, 0.0], [100.0, 0.0]].map(Vector2::from);
    /// let homography = Matrix3::fit_homography(&square, &pixels)?;
    ///
    /// // The square's centre lands where the diagonals cross.
    /// let centre = homography.warp_point(Vector2::new(0.5, 0.5))?;
    /// assert!(centre.distance(Vector2::new(200.0, 100.0)) < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("findHomography", "getPerspectiveTransform", "dlt"))]
    pub fn fit_homography(from: &[Vector2<T>], to: &[Vector2<T>]) -> Result<Self, Error>
    where
        T: Real,
    {
        Error::check_length(from.len(), to.len())?;
        let p = precision::<T>();
        let (source, target) = (Spread::of(p, from)?, Spread::of(p, to)?);
        if source.is_flat(p, from) || target.is_flat(p, to) {
            return Err(Error::Singular);
        }
        let pairs = from.iter().zip(to).map(|(from, to)| (from.widen(p), to.widen(p)));
        let matches = pairs.map(|(from, to)| (from, source.normalize(from), target.normalize(to)));
        let normalized = fit_normalized(
            matches.clone().map(|(_, from, to)| (from, to)),
            [source.extent, target.extent],
        )?;

        // A row's constant is rounded last, so that the row keeps its value at the mean of the points.
        let one = p.lit(1.0);
        let rounded_row = |slope: Vector2<Working<T>>, at_mean: Working<T>| {
            let slope = slope.narrow(p)?.widen(p);
            Ok(slope.extend::<3>(p.widen(p.narrow(at_mean - slope.dot(source.mean))?)))
        };
        let last = rounded_row(normalized.row(2).xy() / source.size, one)?;
        let top_row = |i: usize| {
            let w = |point: Vector2<Working<T>>| last.dot(point.extend(one));
            let mut equations = LeastSquares::<_, 3>::new();
            equations
                .extend(matches.clone().map(|(at, from, to)| (from.extend(one), to[i] * w(at))));
            let (row, mean) = (equations.solve()? * target.size, target.mean[i]);
            rounded_row(row.xy() / source.size + last.xy() * mean, row.z + w(source.mean) * mean)
        };
        let rounded = Matrix3::<_, RowMajor>::from_row_vectors([top_row(0)?, top_row(1)?, last]);

        let limit = target.extent.length() * p.lit(tolerance::HOMOGRAPHY_ROUNDING);
        for (at, from, _) in matches {
            let image = target.normalize(rounded.warp_point(at)?);
            if image.distance(normalized.warp_point(from)?) > limit {
                return Err(Error::Underflow);
            }
        }
        Ok(rounded.narrow(p)?.to_layout())
    }
}

/// The homography between two sets of points that each have a mean of zero and a size of one.
fn fit_normalized<W: Work>(
    matches: impl Iterator<Item = (Vector2<W>, Vector2<W>)>,
    [from_extent, to_extent]: [Vector2<W>; 2],
) -> Result<Matrix3<W, RowMajor>, Error> {
    let (zero, one) = (W::zero(), W::one());
    // The equations across a very thin target are small, and the rounding of the others would drown
    // them. So they are weighted to a size of `√eps`. Any wider target counts both axes alike.
    let weight = to_extent.map(|extent| max(W::eps().sqrt() / extent, one));
    let mut equations = LeastSquares::<_, 8>::new();
    let mut add =
        |row: [W; 8], value: W, by: W| equations.add_row(Vector::from(row) * by, value * by);
    for (from, to) in matches {
        let ([x, y], [u, v]) = (from.to_array(), to.to_array());
        add([x, y, one, zero, zero, zero, -u * x, -u * y], u, weight.x);
        add([zero, zero, zero, x, y, one, -v * x, -v * y], v, weight.y);
    }
    let entries = equations.solve()?.extend::<9>(one);
    let homography = Matrix3::from_fn(|row, column| entries[3 * row + column]);

    // Matches that no homography explains can still be met by a singular matrix. It is judged between
    // two squares, since that of two thin sets has large entries however sound it is.
    let [rows, columns] = [to_extent, from_extent].map(|it| (it * W::lit(0.5)).extend::<3>(one));
    let even = Matrix3::<W, RowMajor>::from_fn(|i, j| homography[(i, j)] * columns[j] / rows[i]);
    let (size, rounding) = (even.max_abs(), W::lit(tolerance::FLATTENED_IN_WORKING_EPS));
    let is_singular = even.determinant().abs() <= rounding * W::eps() * size * size;
    if is_singular { Err(Error::Singular) } else { Ok(homography) }
}

/// Where some points are, and how far they reach from there along an axis.
struct Spread<W> {
    mean: Vector2<W>,
    size: W,
    /// The sides of their bounding box, in units of `size`.
    extent: Vector2<W>,
}

impl<W: Work> Spread<W> {
    fn of<P: Precision<Work = W>>(p: P, points: &[Vector2<P::Scalar>]) -> Result<Self, Error> {
        points.iter().try_for_each(Vector2::check_finite)?;
        let (points, count) = (points.iter().map(|point| point.widen(p)), count::<W>(points.len()));
        let mean = points.clone().fold(Vector2::zeros(), |sum, point| sum + point / count);
        let widened = |[low, high]: [Vector2<W>; 2], x| [low.min(x - mean), high.max(x - mean)];
        let [low, high] = points.fold([Vector2::zeros(); 2], widened);
        let size = high.max(-low).max_element();
        match size {
            _ if !size.is_finite() => Err(Error::Overflow),
            _ if size.is_zero() => Err(Error::Singular),
            _ => Ok(Self { mean, size, extent: high / size - low / size }),
        }
    }

    fn normalize(&self, point: Vector2<W>) -> Vector2<W> {
        (point - self.mean) / self.size
    }

    /// Whether all but one of the points are on a line, for all that their rounding shows. The fit
    /// cannot tell, as it would explain the rounding.
    fn is_flat<P: Precision<Work = W>>(&self, p: P, points: &[Vector2<P::Scalar>]) -> bool {
        let rounding = p.rounding_at(self.mean.abs().max_element()) + p.rounding_at(self.size);
        let slack = rounding * tolerance::DEPENDENT_ROW.roundings(p) / self.size;
        let points = || points.iter().map(|point| self.normalize(point.widen(p)));
        let furthest = |distance: &dyn Fn(Vector2<W>) -> W| {
            let further = |best: (W, _), next: (W, _)| if next.0 > best.0 { next } else { best };
            points().map(|x| (distance(x), x)).fold((W::zero(), Vector2::zeros()), further).1
        };
        // If there is such a line, two of these are its ends, and the third is the point off it.
        let a = furthest(&|x| x.dot(x));
        let b = furthest(&|x| x.distance_squared(a));
        let c = furthest(&|x| (b - a).perp_dot(x - a).abs());
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(|[start, end, off]| {
            let limit = slack * start.distance(end);
            points().all(|x| x == off || (end - start).perp_dot(x - start).abs() <= limit)
        })
    }
}
