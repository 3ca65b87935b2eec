//! Quaternions and rotation matrices.
//!
//! The rotation's entries are sums and differences of the products `4·qᵢ·qⱼ`, so they give the
//! whole symmetric matrix `4·q·qᵀ`. Each of its rows is a multiple of `q`, and the one with the
//! largest diagonal entry suffers least from rounding. If the rotation has drifted, the quaternion
//! of the nearest one is that matrix's leading eigenvector, and multiplying the row by the matrix
//! once more squares its distance from it.

use super::Quaternion;
use crate::precision::{Precision, Work, precision};
use crate::simd::{Lanes, WWWW, YZX, ZXY, order};
use crate::transform::drift::{Basis, Drift, check_rotation, without_drift};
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
        let [x, y, z] = matrix.to_columns();
        let basis = [x.into(), y.into(), z.into()];
        match check_rotation(&basis) {
            Ok(drift) => Ok(Self::nearest_to(&basis, drift)),
            Err(error) => matrix.check_finite().and(Err(error)),
        }
    }

    /// The rotation nearest to a basis that has this drift, and does not mirror.
    #[inline(always)]
    pub(in crate::transform) fn nearest_to(basis: &Basis<T>, drift: Drift) -> Self {
        #[cold]
        fn of_drifted<T: Real>(basis: Basis<T>) -> Quaternion<T> {
            let p = precision::<T>();
            Quaternion::from_rotation(p, without_drift(p, &basis))
        }
        let (p, [x, y, z]) = (precision::<T>(), basis);
        if drift == Drift::Rounding {
            Self::from_rotation(p, [x.widen(p), y.widen(p), z.widen(p)])
        } else {
            of_drifted(*basis)
        }
    }

    /// The caller vouches that only rounding separates the basis from a rotation.
    #[inline(always)]
    pub(in crate::transform) fn from_rotation<P>(p: P, [x, y, z]: Basis<P::Work>) -> Self
    where
        P: Precision<Scalar = T>,
    {
        let (zero, one) = (p.lit(0.0), p.lit(1.0));
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let (above, below, sum, difference) = (one + z.z, one - z.z, x.x + y.y, x.x - y.y);
        let row = <P::Work as Work>::Lanes::new;
        let rows = [
            row([below + difference, xy, xz, wx]),
            row([xy, below - difference, yz, wy]),
            row([xz, yz, above - sum, wz]),
            row([wx, wy, wz, above + sum]),
        ];
        // The larger of the pair of diagonal entries with the larger sum is at least one.
        let best = if z.z < zero {
            if difference < zero { rows[1] } else { rows[0] }
        } else if sum < zero {
            rows[2]
        } else {
            rows[3]
        };
        let q = Lanes::sum_of_products(rows, best.spread());
        let length = q.dot(q).sqrt();
        let divisor = if q.to_array()[3] < zero { -length } else { length };
        Self { xyzw: Vector4::from(P::Work::lanes_divider(divisor)(q).to_array()).round_to(p) }
    }

    #[inline(always)]
    pub(in crate::transform) fn to_basis(self) -> Basis<T> {
        let p = precision::<T>().bounded();
        let [x, y, z] = self.wide_basis(p);
        [x.round_to(p), y.round_to(p), z.round_to(p)]
    }

    /// Dividing by the squared length makes this a rotation however the quaternion has drifted.
    /// A reciprocal would not do: next to one it rounds upwards, and long products would grow.
    #[inline(always)]
    pub(in crate::transform) fn wide_basis<P>(self, p: P) -> Basis<P::Work>
    where
        P: Precision<Scalar = T>,
    {
        let q = <P::Work as Work>::Lanes::new(self.xyzw.widen(p).to_array());
        let (squares, twice) = (q * q, q + q);
        let own = squares.shuffle::<WWWW>() + squares;
        let others = squares.shuffle::<YZX>() + squares.shuffle::<ZXY>();
        let over_square = P::Work::lanes_divider((own + others).shuffle::<{ order(0, 0, 0, 0) }>());
        // `2·(xy, yz, zx)` and `2·(wz, wx, wy)`.
        let (pairs, turns) =
            (twice * q.shuffle::<YZX>(), twice.shuffle::<WWWW>() * q.shuffle::<ZXY>());
        let [xx, yy, zz, _] = over_square(own - others).to_array();
        let [xy, yz, zx, _] = over_square(pairs + turns).to_array();
        let [yx, zy, xz, _] = over_square(pairs - turns).to_array();
        [Vector3::new(xx, xy, xz), Vector3::new(yx, yy, yz), Vector3::new(zx, zy, zz)]
    }
}

/// The rotation matrix.
impl<T: Real, L: Layout> From<Quaternion<T>> for Matrix3<T, L> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        let [x, y, z] = rotation.to_basis();
        Self::from_columns([x.to_array(), y.to_array(), z.to_array()])
    }
}

/// The rotation about the origin.
impl<T: Real, L: Layout> From<Quaternion<T>> for Matrix4<T, L> {
    #[inline]
    fn from(rotation: Quaternion<T>) -> Self {
        Rigid::from(rotation).into()
    }
}
