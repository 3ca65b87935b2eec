//! Quaternions and rotation matrices.
//!
//! The rotation's entries are sums and differences of the products `4·qᵢ·qⱼ`, so they give the
//! whole symmetric matrix `4·q·qᵀ`. Each of its rows is a multiple of `q`, and the one with the
//! largest diagonal entry suffers least from rounding. If the rotation has drifted, the quaternion
//! of the nearest one is that matrix's leading eigenvector, and multiplying the row by the matrix
//! once more squares its distance from it.

use super::Quaternion;
use crate::geometry::drift::{
    Basis, are_rotations_bounded, check_rotation, is_orthonormal, without_drift,
};
use crate::kernels::vectors::min;
use crate::scalar::lanes::{WWWW, YZX, ZXY, order};
use crate::scalar::{Lanes, Precision, Work, precision, tolerance};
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
        #[cold]
        fn of_drifted<T: Real, L: Layout>(matrix: &Matrix3<T, L>) -> Result<Quaternion<T>, Error> {
            let basis = matrix.to_columns().map(Vector3::from);
            matrix.check_finite()?;
            check_rotation(&basis)?;
            Ok(Quaternion::nearest_to(&basis))
        }
        let [x, y, z] = matrix.to_columns();
        match Self::of_undrifted(&[x.into(), y.into(), z.into()]) {
            Some(rotation) => Ok(rotation),
            // Unpack the cold function's result and pack it again. If it were returned as it is, the
            // compiler would keep the quick path's result in memory too.
            None => Ok(Self { xyzw: of_drifted(matrix)?.xyzw }),
        }
    }

    /// The rotation nearest to a basis that may have drifted, and does not mirror.
    #[cold]
    pub(in crate::geometry) fn nearest_to(basis: &Basis<T>) -> Self {
        let p = precision::<T>();
        Self::from_rotation(p, without_drift(p, basis))
    }

    /// The rotation of a basis, or `None` if more than rounding separates the basis from one.
    ///
    /// Only a rotation gives a matrix of the form `4·q·qᵀ`. So one comparison rules out scales,
    /// shears, mirrors and NaN.
    #[inline(always)]
    pub(in crate::geometry) fn of_undrifted(basis @ [x, y, z]: &Basis<T>) -> Option<Self> {
        let p = precision::<T>();
        // Fixed point tests its exact sums of products instead, and may then use its bounded type.
        if are_rotations_bounded::<T>() {
            let p = p.bounded();
            return (is_orthonormal(basis) && x.cross(*y).dot(*z) > T::zero())
                .then(|| Self::from_rotation(p, [x.widen(p), y.widen(p), z.widen(p)]));
        }
        let (rows, q) = products_and_quaternion(p, [x.widen(p), y.widen(p), z.widen(p)]);
        let ([a, b, c, d], four_q) = (q.spread(), q * Lanes::splat(p.lit(4.0)));
        let errors = [
            rows[0] - a * four_q,
            rows[1] - b * four_q,
            rows[2] - c * four_q,
            rows[3] - d * four_q,
        ];
        // The root of all sixteen squares bounds each entry of `|RᵀR - I|`. A lane sums four.
        let allowed = min(p.tolerance(tolerance::QUATERNION_FIT), p.tolerance(tolerance::ROTATION));
        let limit = Lanes::splat(allowed * allowed * p.lit(0.25));
        if Lanes::sum_of_products(errors, errors).all_at_most(limit) {
            Some(Self { xyzw: Vector4::from(q.to_array()).round_to(p) })
        } else {
            None
        }
    }

    /// The caller vouches that only rounding separates the basis from a rotation.
    #[inline(always)]
    pub(in crate::geometry) fn from_rotation<P>(p: P, basis: Basis<P::Work>) -> Self
    where
        P: Precision<Scalar = T>,
    {
        Self { xyzw: Vector4::from(products_and_quaternion(p, basis).1.to_array()).round_to(p) }
    }

    #[inline(always)]
    pub(in crate::geometry) fn to_basis(self) -> Basis<T> {
        let p = precision::<T>().bounded();
        let [x, y, z] = self.wide_basis(p);
        [x.round_to(p), y.round_to(p), z.round_to(p)]
    }

    /// Dividing by the squared length makes this a rotation however the quaternion has drifted.
    /// A reciprocal would not do: next to one it rounds upwards, and long products would grow.
    #[inline(always)]
    pub(in crate::geometry) fn wide_basis<P>(self, p: P) -> Basis<P::Work>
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

/// The rows of `4·q·qᵀ`, and the unit `q` whose `w` is not negative.
#[inline(always)]
pub(super) fn products_and_quaternion<W: Work, P: Precision<Work = W>>(
    p: P,
    [x, y, z]: Basis<W>,
) -> ([W::Lanes; 4], W::Lanes) {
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
    // The larger of the pair of diagonal entries with the larger sum is at least one.
    let best = if z.z < zero {
        if difference < zero { rows[1] } else { rows[0] }
    } else if sum < zero {
        rows[2]
    } else {
        rows[3]
    };
    // The product can reach 16, which is beyond the bounded type.
    let best = if p.is_lossless() { best } else { best * Lanes::splat(p.lit(1.0 / 16.0)) };
    let q = Lanes::sum_of_products(rows, best.spread());
    let length = q.dot(q).sqrt();
    (rows, W::lanes_divider(if q.to_array()[3] < zero { -length } else { length })(q))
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
