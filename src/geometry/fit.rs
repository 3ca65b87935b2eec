//! The motion that best carries one set of points onto another, after Kabsch and Umeyama.
//!
//! With `p` and `q` for the points less their centroids, the best rotation `R` makes the trace of
//! `Rᵀ·H` greatest, where `H = Σ q·pᵀ`. If `H = U·Σ·Vᵀ` with rotations `U` and `V`, so that the last
//! singular value may be negative, it is `U·Vᵀ`. The best scale is `trace Σ / Σ |p|²`.
//!
//! `H` holds squares. So for a long, thin set such as a vehicle's path, its rounding drowns the
//! width, which alone decides the roll about the long axis. So the first sum only gives axes: `V`, and
//! the first column of `U`. We sum `H` again along those, where the small entries have digits of their
//! own, and Givens rotations take the roll, and what rounding left, out of that sum.

use core::ops::Range;

use crate::scalar::scaling::{least_normal, shift_to, top_exponent};
use crate::scalar::{Precision, Work, Working, constant, max, precision, tolerance};
use crate::{ColumnMajor, Error, Matrix, Matrix3, Quaternion, Real, Rigid, Trs, Vector2, Vector3};

type Block<W> = Matrix3<W, ColumnMajor>;

/// A run of up to this many terms is summed in order, and a longer one is halved.
const SHORT_RUN: usize = 16;

/// One sweep of Givens rotations settles the value. Each also settles one more order of a dual
/// number's derivatives.
const SWEEPS: usize = 3;

/// # Aligning points
impl<T: Real> Rigid<T> {
    /// The motion that best carries each point of `from` to the point of `to` at the same index: it
    /// has the least sum of squared distances. It is never a mirror.
    ///
    /// It takes three or more points, in time that is linear in their number. They may lie in a
    /// plane, and far from the origin.
    ///
    /// # Errors
    /// - [`Error::LengthMismatch`] unless `to` is as long as `from`.
    /// - [`Error::Singular`] if the points do not determine the rotation: if either set lies on a
    ///   line to within the rounding of its coordinates, or several rotations fit equally well.
    /// - [`Error::Overflow`] if the translation does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let pose = Rigid::new(Quaternion::from_rotation_z(0.5), Vector3::new(1.0, 2.0, 3.0));
    /// let from = [Vector3::ZERO, Vector3::X, Vector3::Y];
    /// let to = from.map(|point| pose.transform_point(point));
    /// assert!(Rigid::fit(&from, &to)?.to_quaternion().angle_to(pose.to_quaternion()) < 1e-14);
    /// assert_eq!(Rigid::fit(&from[..2], &to[..2]), Err(Error::Singular));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("kabsch", "umeyama", "procrustes", "align_vectors", "Align"))]
    pub fn fit(from: &[Vector3<T>], to: &[Vector3<T>]) -> Result<Self, Error> {
        let (p, fit) = (precision::<T>(), Fit::new(from, to)?);
        let turn = Self::from_parts(&Block::from(fit.rotation).narrow(p)?, Vector3::zeros())?;
        let turned = turn.rotation::<ColumnMajor>().widen(p) * fit.from_centroid;
        Ok(turn.with_translation((fit.to_centroid - turned).narrow(p)?))
    }
}

/// # Aligning points
impl<T: Real> Trs<T> {
    /// [`Rigid::fit`] with a scale as well, which is positive and the same along every axis.
    ///
    /// # Errors
    /// Those of [`Rigid::fit`]; [`Error::Overflow`] or [`Error::Underflow`] if the scale is too
    /// large or too small for the scalar.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let metres = [Vector3::ZERO, Vector3::X, Vector3::Y, Vector3::<f64>::Z];
    /// let centimetres = metres.map(|point| point * 100.0);
    /// assert!((Trs::fit(&metres, &centimetres)?.scale.x - 100.0).abs() < 1e-12);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("umeyama", "procrustes", "estimateAffine3D", "Align"))]
    pub fn fit(from: &[Vector3<T>], to: &[Vector3<T>]) -> Result<Self, Error> {
        let (p, fit) = (precision::<T>(), Fit::new(from, to)?);
        let scale = p.narrow(fit.scale)?;
        if scale.is_zero() {
            return Err(Error::Underflow);
        }
        let [x, y, z, w] = fit.rotation.to_xyzw().map(|part| p.round(part));
        let rotation = Quaternion::from_xyzw(x, y, z, w)?;
        let linear = Self::new(Vector3::zeros(), rotation, Vector3::splat(scale));
        let moved = linear.working_matrix().transform_vector(fit.from_centroid);
        Ok(Self { translation: (fit.to_centroid - moved).narrow(p)?, ..linear })
    }
}

/// All of a fit but its translation. That is worked out from the rotation and the scale as they are
/// stored, so that their rounding moves a point by its distance from the centroid, and not by that
/// from the origin.
struct Fit<T: Real> {
    rotation: Quaternion<Working<T>>,
    scale: Working<T>,
    from_centroid: Vector3<Working<T>>,
    to_centroid: Vector3<Working<T>>,
}

impl<T: Real> Fit<T> {
    fn new(from: &[Vector3<T>], to: &[Vector3<T>]) -> Result<Self, Error> {
        Error::check_length(from.len(), to.len())?;
        let all = 0..from.len();
        let (from, to) = (Points::new(from)?, Points::new(to)?);
        let (u, v) =
            axes(&mean(all.clone(), &|i| Block::from_outer(to.centred(i), from.centred(i))))?;

        // Beside `H` along the new axes go the squares of each set's coordinates.
        let moments = mean(all, &|i| {
            let (a, b) = (from.centred(i) * v, to.centred(i) * u);
            let columns = [b * a.x, b * a.y, b * a.z, a.component_mul(a), b.component_mul(b)];
            Matrix::from_column_vectors(columns)
        });
        let (h, from_squares, to_squares) =
            (moments.block(0, 0), moments.column(3), moments.column(4));

        // The roll about the first axis is the least determined. It has to stand out from what the
        // rounding of one set, times the width of the other, can put there.
        let width = |squares: Vector3<Working<T>>| (squares.y + squares.z).sqrt();
        let noise = from.rounding * width(to_squares) + to.rounding * width(from_squares);
        if best_turn(&h, 1, 2).length() <= noise {
            return Err(Error::Singular);
        }

        let rest = remaining_rotation(h)?;
        let scale = (rest.transpose() * h).trace() / from_squares.element_sum();
        Ok(Self {
            rotation: Quaternion::from_matrix(&(u * rest * v.transpose()))?,
            scale: Work::times_power_of_two(scale, from.shift - to.shift),
            from_centroid: from.centroid / from.factor,
            to_centroid: to.centroid / to.factor,
        })
    }
}

/// A set of points, seen in a unit in which the largest coordinate is about one. No square then
/// leaves the range of a float.
struct Points<'a, T: Real> {
    points: &'a [Vector3<T>],
    shift: i32,
    /// `2^shift`, which takes a point to that unit.
    factor: Working<T>,
    centroid: Vector3<Working<T>>,
    /// How far rounding may have moved a point.
    rounding: Working<T>,
}

impl<'a, T: Real> Points<'a, T> {
    fn new(points: &'a [Vector3<T>]) -> Result<Self, Error> {
        let p = precision::<T>();
        let mut largest = p.lit(0.0);
        for point in points {
            point.check_finite()?;
            largest = max(point.widen(p).max_abs(), largest);
        }
        let shift = shift_to(0, &[largest]).min(top_exponent::<Working<T>>());
        let factor = Work::times_power_of_two(p.lit(1.0), shift);
        // Measuring from one of the points keeps the digits of a set that is far from the origin.
        let first = points.first().ok_or(Error::Singular)?.widen(p) * factor;
        let offset = |i: usize| Matrix::from_column_vectors([points[i].widen(p) * factor - first]);
        let centroid = first + mean(0..points.len(), &offset).column(0);
        let spacing = p.rounding_at(max(largest, least_normal())) * factor;
        let rounding = spacing * tolerance::FITTED_POINT.roundings(p);
        Ok(Self { points, shift, factor, centroid, rounding })
    }

    #[inline]
    fn centred(&self, index: usize) -> Vector3<Working<T>> {
        self.points[index].widen(precision::<T>()) * self.factor - self.centroid
    }
}

/// The mean of the terms at some indices, of which there is at least one. It is taken by halves, so
/// rounding grows with the logarithm of their number, and no sum can overflow.
fn mean<W: Work, const C: usize>(
    run: Range<usize>,
    term: &impl Fn(usize) -> Matrix<W, 3, C, ColumnMajor>,
) -> Matrix<W, 3, C, ColumnMajor> {
    let count = run.len() as f64;
    if run.len() <= SHORT_RUN {
        return run.map(term).sum::<Matrix<W, 3, C, ColumnMajor>>() / W::lit(count);
    }
    let middle = run.start.midpoint(run.end);
    let (first, second) = (mean(run.start..middle, term), mean(middle..run.end, term));
    first + (second - first) * W::lit((run.end - middle) as f64 / count)
}

/// Rotations `(U, V)` that are the singular vectors of `H`, but for a roll of `U` about its first
/// column.
fn axes<W: Work>(h: &Block<W>) -> Result<(Block<W>, Block<W>), Error> {
    let largest = h.max_abs();
    if largest.is_zero() {
        return Err(Error::Singular);
    }
    // Where singular values are equal the vectors have no derivative, though the fit has one. So the
    // axes are constants, and a dual number's derivative comes in with the second sum.
    let h = (h / largest).map(constant);
    let ascending = h.transpose_mul(&h).symmetric_eigen()?.vectors;
    let (v1, v2) = (ascending.column(2), ascending.column(1));
    let u1 = (h * v1).normalize()?;
    let (u2, u3) = u1.orthonormal_pair()?;
    let [u, v] = [[u1, u2, u3], [v1, v2, v1.cross(v2)]].map(Block::from_column_vectors);
    Ok((u, v))
}

/// The cosine and sine of the turn from axis `i` towards `j` that fits `h` best, both times how
/// much the fit depends on that turn.
fn best_turn<W: Work>(h: &Block<W>, i: usize, j: usize) -> Vector2<W> {
    Vector2::new(h[(i, i)] + h[(j, j)], h[(j, i)] - h[(i, j)])
}

/// The rotation that best fits an `H` which is diagonal but for a roll about the first axis, and
/// the rounding of its first sum.
fn remaining_rotation<W: Work>(mut h: Block<W>) -> Result<Block<W>, Error> {
    let mut rotation = Block::identity();
    for _ in 0..SWEEPS {
        for (i, j) in [(1, 2), (0, 1), (0, 2)] {
            let turn = best_turn(&h, i, j).normalize().or(Err(Error::Singular))?;
            let mut givens = Block::identity();
            (givens[(i, i)], givens[(i, j)]) = (turn.x, -turn.y);
            (givens[(j, i)], givens[(j, j)]) = (turn.y, turn.x);
            (rotation, h) = (rotation * givens, givens.transpose() * h);
        }
    }
    Ok(rotation)
}
