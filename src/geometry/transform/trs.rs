//! Translation, rotation and scale, to a matrix and back.

#![allow(clippy::type_complexity, reason = "names for these tuples would hide what they hold")]

use num_traits::Signed;

use crate::geometry::drift::{Basis, NEXT, Products, are_rotations_bounded, is_affine};
use crate::kernels::xyz::Xyz;
use crate::kernels::{
    Kernels, {self},
};
use crate::scalar::lanes::order;
use crate::scalar::{Lanes, Precision, Work, precision, tolerance};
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
        let p = precision::<T>();
        let split =
            if p.is_lossless() { of_perpendicular(p, self) } else { of_rounded(p.bounded(), self) };
        match split {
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

/// The same for fixed point, in its bounded precision. Besides the errors, it leaves to
/// [`rotation_and_scale`] the coarsest formats, a last row that is not exact, and columns so short that
/// their rounding alone passes the tolerance.
#[inline]
fn of_rounded<P: Precision, L: Layout>(
    p: P,
    matrix: &Matrix4<P::Scalar, L>,
) -> Option<(Quaternion<P::Scalar>, Vector3<P::Scalar>)> {
    if !(are_rotations_bounded::<P::Scalar>() && matrix.row(3) == Vector::unit(3)) {
        return None;
    }
    let (mut axes, mut scale) = ([Vector3::zeros(); 3], Vector3::zeros());
    for i in 0..3 {
        let column = matrix.column(i).truncate::<3>();
        axes[i] = column.direction_in(p).ok()?;
        scale[i] = kernels::of::<P::Scalar>().exact_length(column.as_slice())?.ok()?;
    }
    let allowed = p.tolerance(tolerance::ROTATION);
    if (0..3).any(|i| axes[i].dot(axes[(i + 1) % 3]).abs() > allowed) {
        return None;
    }
    let squares = [0, 1, 2].map(|i| {
        let column = matrix.column(i).truncate::<3>().to_array();
        precision::<P::Scalar>().dot(&column, &column)
    });
    let unit = |v: Vector3<P::Work>| Some(Xyz::new(v.to_array()).normalize().0.to_xyz().into());
    if square_up(&mut axes, squares, unit)? {
        scale.x = -scale.x;
    }
    Some((Quaternion::from_rotation(p, axes), scale))
}

fn rotation_and_scale<P: Precision>(
    p: P,
    columns: Basis<P::Scalar>,
) -> Result<(Quaternion<P::Scalar>, Vector3<P::Scalar>), Error> {
    let (mut axes, mut scale) = perpendicular_directions(p, columns)?;
    if square_up(&mut axes, scale, |v| v.normalize().ok()).ok_or(Error::NotTrs)? {
        scale[0] = -scale[0];
    }
    Ok((Quaternion::from_rotation(p, axes), Vector3::from(scale).narrow(p)?))
}

/// Makes a rotation of the directions of columns with these sizes, and says whether that took
/// reversing the first.
#[inline(always)]
fn square_up<W: Work, S: PartialOrd>(
    axes: &mut Basis<W>,
    sizes: [S; 3],
    unit: impl Fn(Vector3<W>) -> Option<Vector3<W>>,
) -> Option<bool> {
    let is_mirror = axes[0].cross(axes[1]).dot(axes[2]) < W::zero();
    if is_mirror {
        axes[0] = -axes[0];
    }
    // Rounding turns a short column most, so the longest fixes the rotation and the shortest
    // follows from the other two.
    let longest = (1..3).fold(0, |best, i| if sizes[i] > sizes[best] { i } else { best });
    let (a, b) = ((longest + 1) % 3, (longest + 2) % 3);
    for i in if sizes[a] < sizes[b] { [a, b] } else { [b, a] } {
        axes[i] = unit(axes[(i + 1) % 3].cross(axes[(i + 2) % 3]))?;
    }
    Some(is_mirror)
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

    /// Scales are of any size and sign, and those of a quarter and more must take the quick path.
    #[cfg(feature = "fixed")]
    fn agrees_with_the_careful_path<T: crate::fixed::Steps>() {
        use crate::fixed::Wide;
        use crate::fixed::samples::{Samples, assert_nearest, widened};
        let mut samples = Samples::new();
        for _ in 0..samples.count(150) {
            let [x, y, z, w] = samples.rotation(T::FRACTION).map(T::wrapping_from_steps);
            let scale = Vector3::from_fn(|_| T::wrapping_from_steps(samples.steps(T::WIDTH - 1)));
            let rotation = Quaternion::from_xyzw_unchecked(x, y, z, w);
            let matrix = Matrix4::<T, RowMajor>::from_trs(scale, rotation, scale);
            let Some((rotation, scale)) = of_rounded(precision::<T>().bounded(), &matrix) else {
                assert!(scale.abs().min_element() < T::lit(0.25), "{matrix:?}");
                continue;
            };
            let wide = matrix.map(|x| widened::<Wide>(x.to_steps(), T::FRACTION));
            let axes = [0, 1, 2].map(|i| wide.column(i).truncate());
            let (mut axes, mut lengths) =
                (axes.map(|v| v.normalize().unwrap()), axes.map(|v| v.length()));
            let is_mirror = square_up(&mut axes, lengths, |v| v.normalize().ok()).unwrap();
            lengths[0] = lengths[0].negated_if(is_mirror);
            let truth = Quaternion::from_rotation(crate::float::Native::NEW, axes).to_xyzw();
            // A half turn has two quaternions whose `w` is not negative.
            let ours = rotation.to_xyzw().map(|x| widened::<Wide>(x.to_steps(), 0));
            let is_opposite = Vector::from(ours).dot(truth.into()) < Wide::ZERO;
            let truth = truth.map(|x| x.negated_if(is_opposite)).into_iter().chain(lengths);
            for (ours, truth) in rotation.to_xyzw().into_iter().chain(scale).zip(truth) {
                assert_nearest(ours.to_steps(), T::FRACTION, truth, &matrix);
            }
        }
    }

    #[test]
    #[cfg(feature = "fixed")]
    fn fixed_point_is_split_to_the_nearest_step() {
        use fixed::types::{I4F12, I4F28, I4F60, I16F16, I26F6};
        agrees_with_the_careful_path::<I4F12>();
        agrees_with_the_careful_path::<I26F6>();
        agrees_with_the_careful_path::<I16F16>();
        agrees_with_the_careful_path::<I4F28>();
        agrees_with_the_careful_path::<I4F60>();
    }

    #[test]
    fn what_from_trs_builds_is_split_on_the_quick_path() {
        assert!(is_quick::<f32, RowMajor>() && is_quick::<f64, ColumnMajor>());
    }
}
