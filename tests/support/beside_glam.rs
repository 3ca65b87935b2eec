//! Bounds and conversions for the laws that take glam in `f64` as their reference.

use glam::{DQuat, DVec3};
use laymat::{Quaternion, Real, Vector3};

use super::{Source, eps, float, is_fixed};

/// An error bound: so many `eps` of `size` in floats, and so many steps in fixed point.
pub fn bound<T: Real>(in_eps: f64, size: f64, in_steps: f64) -> f64 {
    eps::<T>() * if is_fixed::<T>() { in_steps } else { in_eps * size }
}

/// The same vector for glam, which serves as the reference in `f64`.
pub fn theirs<T: Real>(v: Vector3<T>) -> DVec3 {
    v.map(float).to_array().into()
}

pub fn their_rotation<T: Real>(q: Quaternion<T>) -> DQuat {
    DQuat::from_array(q.to_xyzw().map(float)).normalize()
}

pub fn rotation<T: Real>(source: &mut Source) -> Quaternion<T> {
    let [x, y, z, w] = source.vector::<T, 4>(1.0).to_array();
    Quaternion::from_xyzw(x, y, z, w).unwrap()
}

/// Powers of two from near the bottom of a float's range to near its top.
pub fn scales<T: Real>() -> impl Iterator<Item = T> {
    let top = float(T::largest()).log2() as i32 - 8;
    (-8..=8).map(move |eighths| T::lit(2_f64.powi(top * eighths / 8)))
}

/// Runs each law, a `fn<T: Real>()`, for the two built-in floats.
macro_rules! for_both_floats {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            $crate::support::cases!($law: in_f32<f32>, in_f64<f64>);
        }
    )*};
}
pub(crate) use for_both_floats;
