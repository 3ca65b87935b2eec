//! Applying a quaternion: to a vector, or to another quaternion.

use core::ops::{Mul, MulAssign};

use super::Quaternion;
use crate::matrix::operator_macros::operator;
use crate::precision::{Precision, Work, is_fixed, precision};
use crate::simd::{Lanes, XOR_1, XOR_2, XOR_3, YZX, ZXY, order};
use crate::transform::product_of_iterators;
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

/// `v + w·t + u × t` with `t = twice·(u × v)`, where `u` is the imaginary part of `q`.
#[inline(always)]
fn rotated<W: Work>(q: Vector4<W>, v: Vector3<W>, twice: W) -> Vector3<W> {
    let (q, v) = (W::Lanes::new(q.to_array()), W::Lanes::from_xyz(v.to_array()));
    let w = q.shuffle::<{ order(3, 3, 3, 3) }>();
    let (q_yzx, q_zxy) = (q.shuffle::<YZX>(), q.shuffle::<ZXY>());
    // Leaving the first cross product in the order z, x, y saves a shuffle in the second.
    let t_zxy = (q * v.shuffle::<YZX>() - q_yzx * v) * W::Lanes::splat(twice);
    let across = q_yzx * t_zxy - q_zxy * t_zxy.shuffle::<ZXY>();
    (v + w * t_zxy.shuffle::<YZX>() + across).to_xyz().into()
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
        let p = precision::<T>();
        let (q, two) = (self.xyzw.widen(p), p.lit(2.0));
        // A length that is one only to a step would stretch a long vector by many.
        let twice = if const { is_fixed::<T>() } { two / q.dot(q) } else { two };
        rotated(q, vector.widen(p), twice).round_to(p)
    }
}
