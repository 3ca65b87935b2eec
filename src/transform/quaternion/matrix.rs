//! Quaternions and rotation matrices.
//!
//! The rotation's entries are sums and differences of the products `4·qᵢ·qⱼ`, so they give the
//! whole symmetric matrix `4·q·qᵀ`. Each of its rows is a multiple of `q`, and the one with the
//! largest diagonal entry suffers least from rounding.

use super::Quaternion;
use crate::precision::{Precision, precision};
use crate::transform::drift::{Basis, check_rotation, without_drift};
use crate::{Error, Layout, Matrix3, Matrix4, Real, Rigid, Vector3, Vector4};

impl<T: Real> Quaternion<T> {
    /// The quaternion of a rotation matrix, with a `w` that is not negative. A matrix that has
    /// drifted, within the tolerance of [`Rigid::from_parts`], gives the nearest rotation.
    ///
    /// # Errors
    /// [`Error::NotRigid`] if it scales, shears or mirrors, [`Error::NotFinite`] for NaN or
    /// infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let cycle = Matrix3::from_rows([[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    /// let q = Quaternion::from_matrix(&cycle)?;
    /// assert_eq!((q.to_xyzw(), Matrix3::from(q)), ([0.5; 4], cycle));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_mat3", "from_rotation_matrix", "quat_cast"))]
    #[inline]
    pub fn from_matrix<L: Layout>(matrix: &Matrix3<T, L>) -> Result<Self, Error> {
        matrix.check_finite()?;
        let basis = matrix.to_columns().map(Vector3::from);
        check_rotation(&basis)?;
        Ok(Self::nearest_to(&basis))
    }

    pub(in crate::transform) fn nearest_to(basis: &Basis<T>) -> Self {
        let p = precision::<T>();
        Self::from_rotation(p, without_drift(p, basis))
    }

    /// The caller vouches that the basis is a rotation.
    pub(in crate::transform) fn from_rotation<P>(p: P, [x, y, z]: Basis<P::Work>) -> Self
    where
        P: Precision<Scalar = T>,
    {
        let one = p.lit(1.0);
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let rows = [
            [one + x.x - y.y - z.z, xy, xz, wx],
            [xy, one - x.x + y.y - z.z, yz, wy],
            [xz, yz, one - x.x - y.y + z.z, wz],
            [wx, wy, wz, one + x.x + y.y + z.z],
        ];
        let best = (0..3).fold(3, |best, i| if rows[i][i] > rows[best][best] { i } else { best });
        let q = Vector4::from(rows[best]);
        Self::from_work(p, if q.w < p.lit(0.0) { -q } else { q })
    }

    #[inline]
    pub(in crate::transform) fn to_basis(self) -> Basis<T> {
        let p = precision::<T>();
        self.wide_basis(p).map(|axis| axis.round(p))
    }

    /// Dividing by the squared length makes this a rotation however the quaternion has drifted.
    /// A reciprocal would not do: next to one it rounds upwards, and long products would grow.
    #[inline]
    pub(in crate::transform) fn wide_basis<P>(self, p: P) -> Basis<P::Work>
    where
        P: Precision<Scalar = T>,
    {
        let ([x, y, z, w], two) = (self.xyzw.widen(p).to_array(), p.lit(2.0));
        let (xx, yy, zz, ww) = (x * x, y * y, z * z, w * w);
        let square = (ww + xx) + (yy + zz);
        [
            [(ww + xx) - (yy + zz), two * (x * y + w * z), two * (x * z - w * y)],
            [two * (x * y - w * z), (ww + yy) - (xx + zz), two * (y * z + w * x)],
            [two * (x * z + w * y), two * (y * z - w * x), (ww + zz) - (xx + yy)],
        ]
        .map(|axis| Vector3::from(axis) / square)
    }
}

/// The rotation matrix.
impl<T: Real, L: Layout> From<Quaternion<T>> for Matrix3<T, L> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        Self::from_columns(rotation.to_basis().map(Vector3::into))
    }
}

/// The rotation about the origin.
impl<T: Real, L: Layout> From<Quaternion<T>> for Matrix4<T, L> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        Rigid::from(rotation).into()
    }
}
