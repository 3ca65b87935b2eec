//! Scaling a vector or a matrix in fixed point rounds toward zero.

use fixed::traits::Fixed;
use fixed::types::{I4F60, I8F8, I16F16, I32F0, I32F32};
use laymat::{Matrix2, Real, RowMajor, Vector2};
use num_traits::Signed;

use crate::support::exact::exact;
use crate::support::{cases, check, vector};

mod a_scaled_entry_is_cut_toward_zero {
    use super::*;
    cases!(a_scaled_entry_is_cut_toward_zero:
        i8f8<I8F8>, i16f16<I16F16>, i32f0<I32F0>, i32f32<I32F32>, i4f60<I4F60>);
}

fn a_scaled_entry_is_cut_toward_zero<T: Real + Fixed>() {
    check(200, |source| {
        let (v, t) = (source.vector::<T, 2>(2.5), source.scalar::<T>(2.5));
        let scaled = v * t;
        for i in 0..2 {
            let truth = exact(v[i]) * exact(t);
            let cut = (&truth - exact(scaled[i])) * truth.signum();
            assert!(!cut.is_negative() && cut < exact(T::DELTA), "{v:?} * {t}");
        }
        assert_eq!(v.component_mul(Vector2::splat(t)), scaled);
        assert_eq!((Matrix2::<T, RowMajor>::from_diagonal(v) * t).diagonal(), scaled);
    });
}

#[test]
fn damping_brings_both_signs_to_rest() {
    let mut velocity = vector::<I16F16, 2>([5.0, -5.0]);
    for _ in 0..3000 {
        velocity *= I16F16::from_num(0.995);
        assert_eq!(velocity.x, -velocity.y);
    }
    assert_eq!(velocity, Vector2::zeros());
}
