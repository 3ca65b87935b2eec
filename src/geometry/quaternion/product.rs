//! Applying a quaternion: to a vector, or to another quaternion.

use core::ops::{Mul, MulAssign};

use super::Quaternion;
use crate::geometry::product_of_iterators;
use crate::matrix::operator_macros::operator;
use crate::scalar::lanes::{XOR_1, XOR_2, XOR_3, YZX, ZXY, order};
use crate::scalar::{Lanes, Precision, Work, is_fixed, precision};
use crate::{Real, Vector3, Vector4};

/// Hamilton's product, as `a.w·b + a.x·(i·b) + a.y·(j·b) + a.z·(k·b)`. Multiplying by a unit only
/// swaps components and changes signs.
#[inline(always)]
pub(super) fn hamilton<T: Real>(a: Vector4<T>, b: Vector4<T>) -> Vector4<T> {
    let p = precision::<T>();
    let ([x, y, z, w], b) = (p.lanes(a.to_array()).spread(), p.lanes(b.to_array()));
    let (plus, minus) = (T::one(), -T::one());
    let ib = b.shuffle::<XOR_3>() * p.lanes([plus, minus, plus, minus]);
    let jb = b.shuffle::<XOR_2>() * p.lanes([plus, plus, minus, minus]);
    let kb = b.shuffle::<XOR_1>() * p.lanes([minus, plus, plus, minus]);
    Lanes::sum_of_products([w, x, y, z], [b, ib, jb, kb]).to_array().into()
}

/// The same quaternion with its imaginary part negated, which for a rotation is its inverse.
#[inline(always)]
pub(super) fn conjugate<T: Real>(q: Vector4<T>) -> Vector4<T> {
    let (p, plus, minus) = (precision::<T>(), T::one(), -T::one());
    if p.is_lossless() {
        // One product of four lanes is quicker than three negations.
        (p.lanes(q.to_array()) * p.lanes([minus, minus, minus, plus])).to_array().into()
    } else {
        Vector4::new(-q.x, -q.y, -q.z, q.w)
    }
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
    let v = W::Lanes::from_xyz([p.widen_length(x), p.widen_length(y), p.widen_length(z)]);
    let q = W::Lanes::new(xyzw.widen(p).to_array());
    let w = q.shuffle::<{ order(3, 3, 3, 3) }>();
    let (q_yzx, q_zxy) = (q.shuffle::<YZX>(), q.shuffle::<ZXY>());
    // Leaving the first cross product in the order z, x, y saves a shuffle in the second.
    let c_zxy = p.turned_cross(xyzw.to_array(), [x, y, z]);
    let (c, c_yzx) = (c_zxy.shuffle::<YZX>(), c_zxy.shuffle::<ZXY>());
    let half_change = W::Lanes::sum_less_last_product([w, q_yzx, q_zxy], [c, c_zxy, c_yzx]);
    let change = half_change + half_change;
    if const { P::IS_LOSSLESS } {
        return (v + change).to_xyz();
    }
    // In fixed point, a length that is one only to a step would stretch a long vector by many.
    let square = p.dot(&xyzw.to_array(), &xyzw.to_array());
    (v + W::lanes_divider(W::Lanes::splat(square))(change)).to_xyz()
}

operator!(
    impl[T: Real] Mul::mul(a: Quaternion<T>, b: Quaternion<T>) -> Quaternion<T> {
        let product = Quaternion { xyzw: hamilton(a.xyzw, b.xyzw) };
        if const { is_fixed::<T>() } { product.tidied() } else { product }
    }
);
operator!(
    impl[T: Real] Mul::mul(q: Quaternion<T>, v: Vector3<T>) -> Vector3<T> { q.rotate(*v) }
);
operator!(impl[T: Real] MulAssign::mul_assign(Quaternion<T>, Quaternion<T>) by *);
product_of_iterators!(Quaternion);

impl<T: Real> Quaternion<T> {
    #[inline(always)]
    fn rotate(&self, vector: Vector3<T>) -> Vector3<T> {
        let p = precision::<T>().bounded();
        let [x, y, z] = rotated(p, self.xyzw, vector);
        Vector3::new(p.round_length(x), p.round_length(y), p.round_length(z))
    }
}
