//! Translation, rotation and scale, to a matrix and back.

use super::nearest_trs::gram_schmidt;
use crate::geometry::drift::{self, Basis};
use crate::kernels::vectors::min;
use crate::scalar::{Precision, Work, precision, tolerance};
use crate::{Error, Layout, Matrix4, Quaternion, Real, Scalar, Vector3, Vector4};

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

/// The column for a unit axis and its scale, rounded once.
#[inline(always)]
fn column<P: Precision>(p: P, axis: Vector3<P::Work>, scale: P::Scalar) -> [P::Scalar; 4] {
    let [x, y, z] = (axis * p.widen_length(scale)).to_array();
    [p.round_length(x), p.round_length(y), p.round_length(z), num_traits::zero()]
}

/// The body of `to_trs`, in space and in the plane.
#[inline(always)]
pub(super) fn scaled_axes<P: Precision, L: Layout>(
    p: P,
    matrix: &Matrix4<P::Scalar, L>,
) -> Result<ScaledAxes<P::Work>, Error> {
    let column = |i| matrix.column(i).xyz().widen(p);
    let [x, y, z] = [column(0), column(1), column(2)];
    let (lengths, one) = (Vector3::new(x.length(), y.length(), z.length()), p.lit(1.0));
    let is_affine = matrix.row(3) == Vector4::unit(3) && matrix.translation().is_finite();
    if !(is_affine && Work::is_safe_square(lengths.element_product())) {
        matrix.check_finite()?;
        if !drift::is_affine(matrix.row(3).as_slice()) {
            return Err(Error::NotTrs);
        } else if lengths.min_element() <= p.lit(0.0) {
            return Err(Error::Singular);
        }
        lengths.check_finite().or(Err(Error::Overflow))?;
    }
    let [x, y, z] = [x / lengths.x, y / lengths.y, z / lengths.z];
    // A mirror goes into the sign of the x scale.
    let sign = if x.cross(y).dot(z) < p.lit(0.0) { -one } else { one };
    let (axes, scale) = ([x * sign, y, z], lengths.with_x(lengths.x * sign));
    let is_square = drift::drifts_at_most(&axes, p.tolerance(tolerance::ROTATION_ROUNDING));
    Ok((if is_square { axes } else { squared_up(p, axes, lengths)? }, scale))
}

/// The rotation for the directions of columns that have these lengths, unless they shear too much.
#[cold]
fn squared_up<W: Work>(
    p: impl Precision<Work = W>,
    axes: Basis<W>,
    lengths: Vector3<W>,
) -> Result<Basis<W>, Error> {
    // A subnormal length has too few digits to have made a unit vector.
    let axes = axes.map(|axis| axis / axis.length());
    // Rounding to steps turns a column by up to this angle, which is zero in floats.
    let blur = lengths.map(|length| p.step() / length);
    for (i, j) in [(0, 1), (1, 2), (2, 0)] {
        let allowed = p.tolerance(tolerance::ROTATION) + blur[i] + blur[j];
        // However short two columns are, rounding does not excuse their being parallel.
        if axes[i].dot(axes[j]).abs() > min(allowed, p.lit(1.0 - tolerance::MATRIX_DRIFT)) {
            return Err(Error::NotTrs);
        }
    }
    // If a column is so short that its direction is coarser than the result, the longest leads.
    if blur.max_element() > p.eps() {
        Ok(gram_schmidt([0, 1, 2].map(|i| axes[i] * lengths[i])))
    } else {
        Ok(drift::orthonormalized(p, axes))
    }
}
