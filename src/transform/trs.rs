//! Translation, rotation and scale, to a matrix and back.

#![allow(clippy::type_complexity, reason = "names for these tuples would hide what they hold")]

use num_traits::Signed;

use super::drift::{Basis, NEXT, Products, is_affine};
use crate::kernels::xyz::Xyz;
use crate::precision::{Precision, Work, precision, tolerance};
use crate::simd::{Lanes, order};
use crate::{Error, Layout, Matrix4, Quaternion, Real, Scalar, Vector, Vector3};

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
        let (p, zero) = (precision::<T>().bounded(), T::zero());
        let ([x, y, z], [width, height, depth]) = (rotation.wide_basis(p), scale.to_array());
        let [xx, xy, xz] = stretched(p, x, width);
        let [yx, yy, yz] = stretched(p, y, height);
        let [zx, zy, zz] = stretched(p, z, depth);
        let [tx, ty, tz] = translation.to_array();
        Self::from_columns([
            [xx, xy, xz, zero],
            [yx, yy, yz, zero],
            [zx, zy, zz, zero],
            [tx, ty, tz, T::one()],
        ])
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
    #[inline]
    pub fn to_trs(&self) -> Result<(Vector3<T>, Quaternion<T>, Vector3<T>), Error>
    where
        T: Real,
    {
        match of_perpendicular(precision::<T>(), self) {
            Some((rotation, scale)) => Ok((self.translation(), rotation, scale)),
            None => {
                // Unpack the cold function's result and pack it again. If it were returned as it is, the
                // compiler would keep the quick path's result in memory too.
                let (translation, rotation, scale) = self.careful_trs()?;
                Ok((translation, rotation, scale))
            }
        }
    }

    #[cold]
    fn careful_trs(&self) -> Result<(Vector3<T>, Quaternion<T>, Vector3<T>), Error>
    where
        T: Real,
    {
        self.check_finite()?;
        if !is_affine(self.row(3).as_slice()) {
            return Err(Error::NotTrs);
        }
        let [x, y, z, translation] = [0, 1, 2, 3].map(|i| self.column(i).truncate());
        let (rotation, scale) = rotation_and_scale(precision::<T>(), [x, y, z])?;
        Ok((translation, rotation, scale))
    }
}

/// A unit axis times its scale, rounded once.
#[inline(always)]
fn stretched<P: Precision>(p: P, axis: Vector3<P::Work>, scale: P::Scalar) -> [P::Scalar; 3] {
    let ([x, y, z], scale) = (axis.to_array(), p.widen_length(scale));
    [p.round_length(x * scale), p.round_length(y * scale), p.round_length(z * scale)]
}

/// The rotation and scale of an affine matrix whose axes are at right angles within rounding, and
/// far from the ends of the range. Any other needs [`rotation_and_scale`].
#[inline(always)]
fn of_perpendicular<P: Precision, L: Layout>(
    p: P,
    matrix: &Matrix4<P::Scalar, L>,
) -> Option<(Quaternion<P::Scalar>, Vector3<P::Scalar>)> {
    const XYZX: i32 = order(0, 1, 2, 0);
    // Rounded to steps, columns are hardly ever at right angles to the working precision.
    if const { !P::IS_LOSSLESS } {
        return None;
    }
    let (lanes, splat) = (<P::Work as Work>::Lanes::new, <P::Work as Work>::Lanes::splat);
    let (zero, one) = (p.lit(0.0), p.lit(1.0));
    let [a, b, c, d] = *matrix.widen(p).stored().arrays;
    let stored = [lanes(a), lanes(b), lanes(c), lanes(d)];
    let [a, b, c, last] = if L::IS_ROW_MAJOR { stored } else { Lanes::transposed(stored) };
    // A translation that is not finite makes this NaN.
    let off_affine = last - lanes([zero, zero, zero, one]) + (a + b + c) * splat(zero);

    let [a, b, c] = [a.shuffle::<XYZX>(), b.shuffle::<XYZX>(), c.shuffle::<XYZX>()];
    let Products { squares, overlaps } = Products::<P::Work>::of_rows([a, b, c]);
    let lengths = squares.sqrt();
    let rounding = splat(p.lit(tolerance::ROTATION_ROUNDING.in_eps) * P::Work::eps());
    let is_fit = off_affine.abs().all_at_most(splat(zero))
        & splat(P::Work::least_safe_square()).all_at_most(squares)
        & squares.all_at_most(splat(P::Work::largest()))
        & overlaps.abs().all_at_most(lengths * lengths.shuffle::<NEXT>() * rounding);
    if !is_fit {
        return None;
    }
    let [a, b, c] = [a / lengths, b / lengths, c / lengths];
    let [first, second, third] = (a * Xyz::<P::Work>(b).cross(Xyz(c)).0).to_xyz();
    let mirror = lanes([if first + second + third < zero { -one } else { one }, one, one, one]);
    let [a, b, c] = [(a * mirror).to_xyz(), (b * mirror).to_xyz(), (c * mirror).to_xyz()];
    let axis = |i: usize| Vector3::new(a[i], b[i], c[i]);
    let scale = Vector3::from((lengths * mirror).to_xyz()).round_to(p);
    Some((Quaternion::from_rotation(p, [axis(0), axis(1), axis(2)]), scale))
}

fn rotation_and_scale<P: Precision>(
    p: P,
    columns: Basis<P::Scalar>,
) -> Result<(Quaternion<P::Scalar>, Vector3<P::Scalar>), Error> {
    let (mut axes, lengths) = perpendicular_directions(p, columns)?;
    let mut scale = lengths;
    if axes[0].cross(axes[1]).dot(axes[2]) < p.lit(0.0) {
        (axes[0], scale[0]) = (-axes[0], -scale[0]);
    }
    // Rounding turns a short column most, so the longest fixes the rotation and the shortest
    // follows from the other two.
    let longest = (1..3).fold(0, |best, i| if lengths[i] > lengths[best] { i } else { best });
    let (a, b) = ((longest + 1) % 3, (longest + 2) % 3);
    let from_others = |axes: &Basis<P::Work>, i: usize| axes[(i + 1) % 3].cross(axes[(i + 2) % 3]);
    for i in if lengths[a] < lengths[b] { [a, b] } else { [b, a] } {
        axes[i] = from_others(&axes, i).normalize().or(Err(Error::NotTrs))?;
    }
    Ok((Quaternion::from_rotation(p, axes), Vector3::from(scale).narrow(p)?))
}

/// The directions and lengths of columns that are at right angles to each other.
pub(super) fn perpendicular_directions<P: Precision, const N: usize>(
    p: P,
    columns: [Vector<P::Scalar, N>; N],
) -> Result<([Vector<P::Work, N>; N], [P::Work; N]), Error> {
    let mut axes = columns.map(|column| column.widen(p));
    let lengths = axes.map(|axis| axis.length());
    for axis in &mut axes {
        *axis = axis.normalize().or(Err(Error::Singular))?;
    }
    for i in 0..N {
        for j in 0..i {
            let allowed =
                p.tolerance(tolerance::ROTATION) + p.step() / lengths[i] + p.step() / lengths[j];
            if axes[i].dot(axes[j]).abs() > allowed {
                return Err(Error::NotTrs);
            }
        }
    }
    Ok((axes, lengths))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ColumnMajor, RowMajor};

    /// The careful path would give a right answer too, at several times the cost.
    fn is_quick<T: Real, L: Layout>() -> bool {
        let [translation, turn, scale] = [[1.0, -2.0, 3.0], [0.3, -0.7, 0.2], [2.0, 0.5, -3.0]]
            .map(|components| Vector3::from(components.map(T::lit)));
        let rotation = Quaternion::from_rotation_vector(turn).unwrap();
        let matrix = Matrix4::<T, L>::from_trs(translation, rotation, scale);
        of_perpendicular(precision::<T>(), &matrix).is_some()
    }

    #[test]
    fn what_from_trs_builds_is_split_on_the_quick_path() {
        assert!(is_quick::<f32, RowMajor>() && is_quick::<f64, ColumnMajor>());
    }
}
