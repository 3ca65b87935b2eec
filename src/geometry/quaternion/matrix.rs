//! Quaternions and rotation matrices.
//!
//! The rotation's entries are sums and differences of the products `4·qᵢ·qⱼ`, so they give the
//! whole symmetric matrix `4·q·qᵀ`. Each of its rows is a multiple of `q`, and the one with the
//! largest diagonal entry suffers least from rounding. If the rotation has drifted, the quaternion
//! of the nearest one is that matrix's leading eigenvector, and multiplying the row by the matrix
//! once more squares its distance from it.

use super::Quaternion;
use super::arc::side;
use crate::geometry::drift::Basis;
use crate::scalar::lanes::{WWWW, YZX, ZXY};
use crate::scalar::{Lanes, Precision, Work};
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
    #[inline(always)]
    pub fn from_matrix<L: Layout>(matrix: &Matrix3<T, L>) -> Result<Self, Error> {
        Ok(Rigid::from_parts(matrix, Vector3::zeros())?.to_quaternion())
    }

    /// The quaternion of a basis that only rounding separates from a rotation, with a `w` that is not
    /// negative.
    #[inline(always)]
    pub(in crate::geometry) fn from_basis<W: Work>(
        p: impl Precision<Scalar = T, Work = W>,
        [x, y, z]: Basis<W>,
    ) -> Self {
        let (zero, one) = (W::zero(), W::one());
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let (above, below, sum, difference) = (one + z.z, one - z.z, x.x + y.y, x.x - y.y);
        let rows = [
            W::Lanes::new([below + difference, xy, xz, wx]),
            W::Lanes::new([xy, below - difference, yz, wy]),
            W::Lanes::new([xz, yz, above - sum, wz]),
            W::Lanes::new([wx, wy, wz, above + sum]),
        ];
        // The larger of the pair of diagonal entries with the larger sum is at least one. Indexing takes
        // no branch, which would often be mispredicted.
        let larger = [usize::from(difference < zero), 3 - usize::from(sum < zero)];
        let best = rows[larger[usize::from(z.z >= zero)]];
        let q = Vector4::from(Lanes::sum_of_products(rows, best.spread()).to_array());
        Self { xyzw: (q / (q.length_squared().sqrt() * side(q.w))).round_to(p) }
    }

    /// The rotation matrix in the working type. It is divided by the squared length, so that the
    /// quaternion's drift does not become a scale.
    #[inline(always)]
    pub(in crate::geometry) fn wide_basis<P>(self, p: P) -> Basis<P::Work>
    where
        P: Precision<Scalar = T>,
    {
        let q = <P::Work as Work>::Lanes::new(self.xyzw.widen(p).to_array());
        let (squares, twice) = (q * q, q + q);
        let own = squares.shuffle::<WWWW>() + squares;
        let others = squares.shuffle::<YZX>() + squares.shuffle::<ZXY>();
        // Dividing takes off this share. A reciprocal next to one would tend to round upwards.
        let square = (own + others).to_array()[0];
        let excess = Lanes::splat(P::Work::divider(square)(square - p.lit(1.0)));
        let divided = |entries: <P::Work as Work>::Lanes| (entries - entries * excess).to_xyz();
        // `2·(xy, yz, zx)` and `2·(wz, wx, wy)`.
        let (pairs, turns) =
            (twice * q.shuffle::<YZX>(), twice.shuffle::<WWWW>() * q.shuffle::<ZXY>());
        let [xx, yy, zz] = divided(own - others);
        let [xy, yz, zx] = divided(pairs + turns);
        let [yx, zy, xz] = divided(pairs - turns);
        [Vector3::new(xx, xy, xz), Vector3::new(yx, yy, yz), Vector3::new(zx, zy, zz)]
    }
}

/// The rotation matrix.
impl<T: Real, L: Layout> From<Quaternion<T>> for Matrix3<T, L> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        Rigid::from(rotation).rotation()
    }
}

/// The rotation about the origin.
impl<T: Real, L: Layout> From<Quaternion<T>> for Matrix4<T, L> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        Rigid::from(rotation).into()
    }
}
