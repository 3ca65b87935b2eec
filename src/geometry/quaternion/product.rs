//! Applying a quaternion: to a vector, or to another quaternion.

use core::ops::{Mul, MulAssign};

use super::Quaternion;
use crate::geometry::drift::tidied_unit;
use crate::geometry::product_of_iterators;
use crate::kernels::sum_of_products;
use crate::matrix::operator_macros::operator;
use crate::scalar::lanes::{WWWW, YZX, ZXY, order};
use crate::scalar::{Lanes, Precision, Work, in_lanes, precision};
use crate::{Real, Scalar, Vector3, Vector4};

/// # Quaternions of any length
impl<T: Scalar> Vector4<T> {
    /// Hamilton's product, with the real parts last. Unlike that of [`Quaternion`]s it takes any
    /// lengths and does not normalise, so it serves rates of change and dual quaternions.
    ///
    /// # Panics
    /// In fixed point, if the result does not fit.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// // An attitude `q` changes at `q·(spin, 0) / 2`, for a spin in the body's frame.
    /// let (q, spin) = (Quaternion::<f64>::IDENTITY, Vector3::new(0.0, 0.0, 3.0));
    /// let rate = Vector4::from(q.to_xyzw()).hamilton(spin.extend(0.0)) / 2.0;
    /// assert_eq!(rate, Vector4::new(0.0, 0.0, 1.5, 0.0));
    /// ```
    #[doc(alias("mul_quat", "quaternion_product", "quatmultiply"))]
    #[inline(always)]
    pub fn hamilton(&self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self::new(
            sum_of_products(&[a.w, a.x, a.y, a.z], &[b.x, b.w, b.z, b.y], 3),
            sum_of_products(&[a.w, a.y, a.z, a.x], &[b.y, b.w, b.x, b.z], 3),
            sum_of_products(&[a.w, a.z, a.x, a.y], &[b.z, b.w, b.y, b.x], 3),
            sum_of_products(&[a.w, a.x, a.y, a.z], &[b.w, b.x, b.y, b.z], 1),
        )
    }
}

/// [`Vector4::hamilton`] in lanes, with the same bits. It negates components, so it is for rotations,
/// where that cannot overflow.
#[inline(always)]
fn product<T: Real>(a: Vector4<T>, b: Vector4<T>) -> Vector4<T> {
    let one = T::one();
    let (a, b) = (in_lanes(a.to_array()), in_lanes(b.to_array()));
    let last_negated = in_lanes([one, one, one, -one]);
    let left = [
        a.shuffle::<WWWW>(),
        a.shuffle::<{ order(0, 1, 2, 0) }>() * last_negated,
        a.shuffle::<{ order(1, 2, 0, 1) }>() * last_negated,
        a.shuffle::<{ order(2, 0, 1, 2) }>(),
    ];
    let right = [
        b,
        b.shuffle::<{ order(3, 3, 3, 0) }>(),
        b.shuffle::<{ order(2, 0, 1, 1) }>(),
        b.shuffle::<{ order(1, 2, 0, 2) }>(),
    ];
    Lanes::signed_sum(left, right, 3).to_array().into()
}

/// The same quaternion with its imaginary part negated, which for a rotation is its inverse.
#[inline(always)]
pub(super) fn conjugate<T: Real>(q: Vector4<T>) -> Vector4<T> {
    let one = T::one();
    (in_lanes(q.to_array()) * in_lanes([-one, -one, -one, one])).to_array().into()
}

/// `v + 2·(w·c + u × c) / |q|²` with `c = u × v`, where `u` is the imaginary part of `q`. The result
/// is in the unit of [`Precision::widen_length`].
#[inline(always)]
pub(super) fn rotated<W: Work, P: Precision<Work = W>>(
    p: P,
    xyzw: Vector4<P::Scalar>,
    vector: Vector3<P::Scalar>,
) -> [W; 3] {
    let [x, y, z] = vector.to_array();
    let v = W::Lanes::new([p.widen_length(x), p.widen_length(y), p.widen_length(z), W::zero()]);
    let q = W::Lanes::new(xyzw.widen(p).to_array());
    let (w, q_yzx, q_zxy) = (q.shuffle::<WWWW>(), q.shuffle::<YZX>(), q.shuffle::<ZXY>());
    // Leaving the first cross product in the order z, x, y saves a shuffle in the second.
    let c_zxy = W::Lanes::signed_sum([q, q_yzx], [v.shuffle::<YZX>(), v], 1);
    let (c, c_yzx) = (c_zxy.shuffle::<YZX>(), c_zxy.shuffle::<ZXY>());
    let half_change = W::Lanes::signed_sum([w, q_yzx, q_zxy], [c, c_zxy, c_yzx], 2);
    let change = half_change + half_change;
    if const { P::IS_LOSSLESS } {
        return (v + change).to_xyz();
    }
    // In fixed point, a length that is one only to a step would stretch a long vector by many.
    let square = p.dot(&xyzw.to_array(), &xyzw.to_array());
    (Vector3::from(v.to_xyz()) + Vector3::from(change.to_xyz()) / square).to_array()
}

operator!(
    impl[T: Real] Mul::mul(a: Quaternion<T>, b: Quaternion<T>) -> Quaternion<T> {
        Quaternion { xyzw: tidied_unit(product(a.xyzw, b.xyzw)) }
    }
);
operator!(
    impl[T: Real] Mul::mul(q: Quaternion<T>, v: Vector3<T>) -> Vector3<T> {
        let p = precision::<T>().bounded();
        let [x, y, z] = rotated(p, q.xyzw, *v);
        Vector3::new(p.round_length(x), p.round_length(y), p.round_length(z))
    }
);
operator!(impl[T: Real] MulAssign::mul_assign(Quaternion<T>, Quaternion<T>) by *);
product_of_iterators!(Quaternion);
