//! Translation, rotation and scale, to a matrix and back.

use num_traits::Signed;

use super::nearest_trs::gram_schmidt;
use crate::geometry::drift::{self, Basis, NEXT};
use crate::kernels::vectors::min;
use crate::scalar::{Lanes, Precision, Work, precision, tolerance};
use crate::{Error, Layout, Matrix4, Quaternion, Real, Scalar, Vector, Vector3};

/// The axes of a rotation, and the scale along each.
pub(super) type ScaledAxes<W> = (Basis<W>, Vector3<W>);

/// # Translation, rotation and scale
impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// The matrix that scales, then rotates, then translates, as a glTF node does.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let half_turn = Quaternion::from_xyzw(0.0, 0.0, 1.0, 0.0)?;
    /// let m = Matrix4::from_trs(Vector3::new(10.0, 0.0, 0.0), half_turn, Vector3::splat(2.0));
    /// assert_eq!(m.transform_point(Vector3::unit(0)), Vector3::new(8.0, 0.0, 0.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_scale_rotation_translation", "compose"))]
    #[inline]
    pub fn from_trs(translation: Vector3<T>, rotation: Quaternion<T>, scale: Vector3<T>) -> Self
    where
        T: Real,
    {
        let (p, [tx, ty, tz]) = (precision::<T>().bounded(), translation.to_array());
        let [x, y, z] = rotation.wide_basis(p);
        let [x, y, z] = [column(p, x, scale.x), column(p, y, scale.y), column(p, z, scale.z)];
        Self::from_columns([x, y, z, [tx, ty, tz, T::one()]])
    }

    /// The translation, rotation and scale from which [`from_trs`](Self::from_trs) makes this
    /// matrix. A mirror comes back as a negative x scale, and the other scales are positive.
    ///
    /// # Errors
    /// - [`Error::NotTrs`] if it projects, or shears: if the cosine between two columns passes
    ///   the tolerance of [`Rigid::from_parts`](crate::Rigid::from_parts), plus in fixed point what
    ///   rounding their entries can cause.
    /// - [`Error::Singular`] if a scale is zero, which leaves the rotation open.
    /// - [`Error::Overflow`] if a scale does not fit.
    /// - [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mirror = Vector3::new(-2.0, 3.0, 4.0);
    /// let (_, rotation, scale) = Matrix4::from_scale(mirror).to_trs()?;
    /// assert_eq!((rotation, scale), (Quaternion::identity(), mirror));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("to_scale_rotation_translation", "decompose"))]
    #[allow(clippy::type_complexity, reason = "a name for the tuple would hide what it holds")]
    #[inline]
    pub fn to_trs(&self) -> Result<(Vector3<T>, Quaternion<T>, Vector3<T>), Error>
    where
        T: Real,
    {
        let p = precision::<T>();
        let (axes, scale) = scaled_axes(p, self)?;
        Ok((self.translation(), Quaternion::from_basis(p, axes), scale.narrow(p)?))
    }
}

/// The body of `to_trs`, in space and in the plane.
#[inline(always)]
pub(super) fn scaled_axes<P: Precision, L: Layout>(
    p: P,
    matrix: &Matrix4<P::Scalar, L>,
) -> Result<ScaledAxes<P::Work>, Error> {
    let is_affine = matrix.row(3) == Vector::unit(3) && matrix.translation().is_finite();
    match of_perpendicular(p, wide_columns(p, matrix)) {
        Some(split) if is_affine => Ok(split),
        _ => of_any(p, matrix),
    }
}

/// The column for a unit axis and its scale, rounded once.
#[inline(always)]
fn column<P: Precision>(p: P, axis: Vector3<P::Work>, scale: P::Scalar) -> [P::Scalar; 4] {
    let [x, y, z] = (axis * p.widen_length(scale)).to_array();
    [p.round_length(x), p.round_length(y), p.round_length(z), num_traits::zero()]
}

/// The top left 3x3 in the working type.
#[inline(always)]
pub(super) fn wide_columns<P: Precision, L: Layout>(
    p: P,
    matrix: &Matrix4<P::Scalar, L>,
) -> Basis<P::Work> {
    let column = |i| matrix.column(i).xyz().widen(p);
    [column(0), column(1), column(2)]
}

/// The quick way, for columns that are at right angles within rounding, and far from the ends of
/// the range.
#[inline(always)]
fn of_perpendicular<W: Work, P: Precision<Work = W>>(
    p: P,
    columns @ [x, y, z]: Basis<W>,
) -> Option<ScaledAxes<W>> {
    let (squares, overlaps) = drift::squares_and_overlaps::<W::Lanes>(&columns);
    let (lengths, splat) = (squares.sqrt(), W::Lanes::splat);
    let rounding = splat(p.tolerance(tolerance::ROTATION_ROUNDING));
    let is_fit = splat(W::least_safe_square()).all_at_most(squares)
        & squares.is_finite()
        & overlaps.abs().all_at_most(lengths * lengths.shuffle::<NEXT>() * rounding);
    let lengths @ [width, height, depth] = lengths.to_xyz();
    if is_fit { Some(unmirrored([x / width, y / height, z / depth], lengths)) } else { None }
}

/// The careful way, which also names the errors.
#[cold]
fn of_any<P: Precision, L: Layout>(
    p: P,
    matrix: &Matrix4<P::Scalar, L>,
) -> Result<ScaledAxes<P::Work>, Error> {
    matrix.check_finite()?;
    if !drift::is_affine(matrix.row(3).as_slice()) {
        return Err(Error::NotTrs);
    }
    let columns = wide_columns(p, matrix);
    let lengths = columns.map(|column| column.length());
    let [x, y, z] = columns.map(|column| column.normalize().or(Err(Error::Singular)));
    let (axes, scale) = unmirrored([x?, y?, z?], lengths);
    for (i, j) in [(0, 1), (1, 2), (2, 0)] {
        let allowed =
            p.tolerance(tolerance::ROTATION) + p.step() / lengths[i] + p.step() / lengths[j];
        // However short two columns are, rounding does not excuse their being parallel.
        if axes[i].dot(axes[j]).abs() > min(allowed, p.lit(1.0 - tolerance::MATRIX_DRIFT)) {
            return Err(Error::NotTrs);
        }
    }
    // A float holds the direction of every column equally well. Fixed point turns a short column
    // most in rounding it, so there the longest has the first say.
    if p.is_lossless() {
        Ok((drift::orthonormalized(p, axes), scale))
    } else {
        Ok((gram_schmidt([0, 1, 2].map(|i| axes[i] * lengths[i])), scale))
    }
}

/// Moves a mirror out of three directions, into the sign of the x scale.
#[inline(always)]
fn unmirrored<W: Work>([x, y, z]: Basis<W>, [width, height, depth]: [W; 3]) -> ScaledAxes<W> {
    let sign = if x.cross(y).dot(z) < W::zero() { -W::one() } else { W::one() };
    ([x * sign, y, z], Vector3::new(width * sign, height, depth))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RowMajor;

    /// The careful way would give a right answer too, at several times the cost.
    fn is_quick<T: Real>() -> bool {
        let [translation, turn, scale] = [[1.0, -2.0, 3.0], [0.3, -0.7, 0.2], [2.0, 1.0, -3.0]]
            .map(|components| Vector3::from(components.map(T::lit)));
        let (p, rotation) = (precision::<T>(), Quaternion::from_rotation_vector(turn).unwrap());
        let matrix = Matrix4::<T, RowMajor>::from_trs(translation, rotation, scale);
        of_perpendicular(p, wide_columns(p, &matrix)).is_some()
    }

    #[test]
    fn what_from_trs_builds_is_split_the_quick_way() {
        assert!(is_quick::<f32>() && is_quick::<f64>());
        #[cfg(feature = "fixed")]
        assert!(is_quick::<fixed::types::I16F16>());
    }
}
