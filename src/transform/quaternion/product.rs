//! Applying a quaternion: to a vector, or to another quaternion.

use core::ops::{Mul, MulAssign};

use super::Quaternion;
use crate::matrix::stamps::operator;
use crate::scalar::lanes::{Kernel, Lanes, XOR_1, XOR_2, XOR_3, YZX, ZXY, order};
use crate::scalar::precision::{Precision, is_fixed, with_precision};
use crate::transform::product_of_iterators;
use crate::{Real, Vector3, Vector4};

/// Hamilton's product, as `a.w·b + a.x·(i·b) + a.y·(j·b) + a.z·(k·b)`. Multiplying by a unit only
/// swaps components and changes signs.
pub(super) struct Hamilton<T>(pub(super) Vector4<T>, pub(super) Vector4<T>);

impl<T: Real> Kernel<T> for Hamilton<T> {
    type Output = Vector4<T>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = T>>(self) -> Vector4<T> {
        let ([x, y, z, w], b) = (V::new(self.0.to_array()).spread(), V::new(self.1.to_array()));
        let (plus, minus) = (T::one(), -T::one());
        let ib = b.shuffle::<XOR_3>() * V::new([plus, minus, plus, minus]);
        let jb = b.shuffle::<XOR_2>() * V::new([plus, plus, minus, minus]);
        let kb = b.shuffle::<XOR_1>() * V::new([minus, plus, plus, minus]);
        V::sum_of_products([w, x, y, z], [b, ib, jb, kb]).to_array().into()
    }
}

/// `v + w·t + u × t` with `t = twice·(u × v)`, where `u` is the imaginary part.
struct Rotate<W> {
    q: Vector4<W>,
    v: Vector3<W>,
    twice: W,
}

impl<W: Real> Kernel<W> for Rotate<W> {
    type Output = Vector3<W>;

    #[inline(always)]
    fn run<V: Lanes<Scalar = W>>(self) -> Vector3<W> {
        let (q, v) = (V::new(self.q.to_array()), V::from_xyz(self.v.to_array()));
        let w = q.shuffle::<{ order(3, 3, 3, 3) }>();
        let (q_yzx, q_zxy) = (q.shuffle::<YZX>(), q.shuffle::<ZXY>());
        // Leaving the first cross product in the order z, x, y saves a shuffle in the second.
        let t_zxy = (q * v.shuffle::<YZX>() - q_yzx * v) * V::splat(self.twice);
        let across = q_yzx * t_zxy - q_zxy * t_zxy.shuffle::<ZXY>();
        (v + w * t_zxy.shuffle::<YZX>() + across).to_xyz().into()
    }
}

operator!(
    impl[T: Real] Mul::mul(a: Quaternion<T>, b: Quaternion<T>) -> Quaternion<T> {
        let product = Quaternion { xyzw: T::run_on_lanes(Hamilton(a.xyzw, b.xyzw)) };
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
        with_precision!(T, |p| {
            let (q, two) = (self.xyzw.widen(p), p.lit(2.0));
            // A length that is one only to a step would stretch a long vector by many.
            let twice = if const { is_fixed::<T>() } { two / q.dot(q) } else { two };
            Real::run_on_lanes(Rotate { q, v: vector.widen(p), twice }).round(p)
        })
    }
}
