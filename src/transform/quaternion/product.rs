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

/// `v + w·t + u × t` with `t = twice·(u × v)`, where `u` is the imaginary part of `q`.
#[inline(always)]
fn rotated<W: Work>(q: Vector4<W>, v: [W; 3], twice: W) -> [W; 3] {
    let (q, v) = (W::Lanes::new(q.to_array()), W::Lanes::from_xyz(v));
    let w = q.shuffle::<{ order(3, 3, 3, 3) }>();
    let (q_yzx, q_zxy) = (q.shuffle::<YZX>(), q.shuffle::<ZXY>());
    // Leaving the first cross product in the order z, x, y saves a shuffle in the second.
    let t_zxy = (q * v.shuffle::<YZX>() - q_yzx * v) * W::Lanes::splat(twice);
    let across = q_yzx * t_zxy - q_zxy * t_zxy.shuffle::<ZXY>();
    (v + w * t_zxy.shuffle::<YZX>() + across).to_xyz()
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
        let (p, [x, y, z]) = (precision::<T>().bounded(), vector.to_array());
        let (q, two) = (self.xyzw.widen(p), p.lit(2.0));
        // A length that is one only to a step would stretch a long vector by many.
        let twice = if const { is_fixed::<T>() } { Work::divider(q.dot(q))(two) } else { two };
        let [x, y, z] =
            rotated(q, [p.widen_length(x), p.widen_length(y), p.widen_length(z)], twice);
        Vector3::new(p.round_length(x), p.round_length(y), p.round_length(z))
    }
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use super::*;
    use crate::precision::fixed::samples::{Samples, assert_rounds_to, fractions, widened};
    use crate::precision::fixed::{Bounded, Holder, Wide, Word};

    /// The vector counts steps of `2^-width`, as `widen_length` has it.
    fn rotated_in<W: Holder>(q: [i64; 4], fraction: u32, v: [i64; 3], width: u32) -> [W; 3] {
        let q = Vector4::from(q).map(|steps| widened::<W>(steps, fraction));
        rotated(q, v.map(|steps| widened(steps, width)), W::divider(q.dot(q))(W::lit(2.0)))
    }

    fn agrees_with_the_careful_path<M: Word>(width: u32) {
        let mut samples = Samples::new();
        for fraction in fractions(width) {
            for _ in 0..samples.count(30) {
                let any = Vector4::from_fn(|_| widened::<Wide>(samples.steps(32), 0));
                let unit = any.normalize().unwrap_or(Vector4::unit(3)) * Wide::lit(1.0 + 1e-15);
                let q = unit.to_array().map(|x| x.rounded(fraction).unwrap() as i64);
                let v = [(); 3].map(|()| samples.steps(width));
                let ours = rotated_in::<Bounded<M>>(q, fraction, v, width);
                for (ours, truth) in ours.into_iter().zip(rotated_in::<Wide>(q, fraction, v, width))
                {
                    if truth.magnitude() < Wide::lit(0.499) {
                        assert_rounds_to(ours, width, truth, &(q, fraction, v));
                    }
                }
            }
        }
    }

    #[test]
    fn rotating_a_vector_agrees_with_the_careful_path_at_every_fraction() {
        agrees_with_the_careful_path::<u64>(16);
        agrees_with_the_careful_path::<u64>(32);
        agrees_with_the_careful_path::<u128>(64);
    }
}
