//! Fixed point never wraps: a bare value that does not fit panics in every build, and only the final
//! value counts.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fixed::traits::Fixed;
use fixed::types::{I4F12, I16F16, I32F32};
use laymat::{Error, Matrix, Matrix2, Matrix3, Matrix4, Real, RowMajor, Vector, Vector2, Vector3};

use crate::support::{cases, matrix, vector};

/// Asserts that a call panics, and that the message names both remedies.
#[track_caller]
fn assert_overflows<R>(call: impl FnOnce() -> R) {
    let payload = catch_unwind(AssertUnwindSafe(call)).err().expect("a panic");
    let message = payload.downcast_ref::<&str>().expect("our own message");
    assert!(message.contains("`checked_") && message.contains("wider type"), "{message}");
}

macro_rules! for_each_width {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            use super::*;
            cases!($law: i4f12<I4F12>, i16f16<I16F16>, i32f32<I32F32>);
        }
    )*};
}

for_each_width!(
    a_vector_call_one_step_past_the_range_panics,
    a_matrix_call_past_the_range_panics,
    only_the_final_value_has_to_fit,
    a_call_that_can_fail_does_not_panic,
);

fn a_vector_call_one_step_past_the_range_panics<T: Real + Fixed>() {
    let (one, two, zero) = (T::one(), T::lit(2.0), T::zero());
    let [top, bottom, step] = [T::MAX, T::MIN, T::DELTA].map(|y| Vector2::new(zero, y));
    assert_overflows(|| top + step);
    assert_overflows(|| bottom - step);
    assert_overflows(|| -bottom);
    assert_overflows(|| bottom.abs());
    assert_overflows(|| bottom.max_abs());
    assert_overflows(|| bottom.perp());
    assert_overflows(|| top * (one + T::DELTA));
    assert_overflows(|| top / (one - T::DELTA));
    assert_overflows(|| bottom / -one);
    assert_overflows(|| step / zero);
    assert_overflows(|| top.component_mul(Vector2::splat(two)));
    assert_overflows(|| top.component_div(Vector2::splat(T::lit(0.5))));
    assert_overflows(|| top.div_euclid(Vector2::splat(T::DELTA)));
    assert_overflows(|| [top, step].iter().sum::<Vector2<T>>());
    assert_overflows(|| top.ceil());
    assert_overflows(|| top.round());
    assert_overflows(|| top.with_x(T::DELTA).element_sum());
    assert_overflows(|| top.with_x(one + T::DELTA).element_product());
    assert_overflows(|| top.dot(top));
    assert_overflows(|| top.perp_dot(Vector2::splat(two)));
    assert_overflows(|| top.extend(zero).cross(Vector3::splat(two)));
    assert_overflows(|| bottom.length());
    assert_overflows(|| top.distance(-step));
    assert_overflows(|| top.distance_squared(bottom));
    assert_overflows(|| step.lerp(top, two));
    assert_overflows(|| top.move_towards(bottom, -T::DELTA));
    assert_overflows(|| bottom.reflect(Vector2::unit(1)));
    // Four such squares make a whole turn of the word in which 32 and 64 bits are summed.
    assert_overflows(|| Vector::<T, 4>::splat(T::MIN).length_squared());
}

fn a_matrix_call_past_the_range_panics<T: Real + Fixed>() {
    let (top, two) = (Matrix2::<T, RowMajor>::splat(T::MAX), T::lit(2.0));
    let (ones, bottom) = (Matrix2::splat(T::one()), top.map(|_| T::MIN));
    assert_overflows(|| top + ones);
    assert_overflows(|| bottom - ones);
    assert_overflows(|| -bottom);
    assert_overflows(|| bottom.abs());
    assert_overflows(|| top * two);
    assert_overflows(|| top / T::lit(0.5));
    assert_overflows(|| top.component_mul(&top));
    assert_overflows(|| [top, ones].into_iter().sum::<Matrix2<T, _>>());
    assert_overflows(|| top * ones);
    assert_overflows(|| top * ones.row(0));
    assert_overflows(|| ones.row(0) * top);
    assert_overflows(|| top.transpose_mul(&ones));
    assert_overflows(|| top.mul_transpose(&ones));
    assert_overflows(|| ones.sandwich(&top));
    assert_overflows(|| top.pow(2));
    assert_overflows(|| top.trace());
    assert_overflows(|| top.norm());
    assert_overflows(|| top.lower_triangle().determinant());
    assert_overflows(|| Matrix3::<T, RowMajor>::from_cross(Vector3::splat(T::MIN)));

    let (up, point) = (Matrix4::<T, RowMajor>::splat(two), Vector3::splat(T::MAX));
    assert_overflows(|| up.transform_point(point));
    assert_overflows(|| up.transform_points_in_place(&mut [point]));
}

fn only_the_final_value_has_to_fit<T: Real + Fixed>() {
    let (one, two, half) = (T::one(), T::lit(2.0), T::lit(0.5));
    let [top, bottom] = [T::MAX, T::MIN].map(Vector2::splat);
    assert_eq!([top, top, top, -top, -top].iter().sum::<Vector2<T>>(), top);
    assert_eq!(
        [bottom, bottom, top].into_iter().chain([top]).sum::<Vector2<T>>().x,
        -T::DELTA * two
    );
    assert_eq!(Vector3::new(T::MAX, two, half).element_product(), T::MAX);
    assert_eq!(Vector3::new(T::MIN, T::MIN, T::zero()).element_product(), T::zero());
    assert_eq!(top.lerp(top, T::MIN), top);
    assert_eq!(bottom.lerp(top, one), top);
    assert_eq!([bottom % -T::DELTA, bottom.rem_euclid(bottom)], [Vector2::zeros(); 2]);
    assert_eq!((-top).rem_euclid(bottom), Vector2::splat(T::DELTA));

    // The sum leaves its word, and comes back.
    let long = Vector::from([T::MIN, T::MIN, T::MIN, T::MIN, T::MIN, T::MIN, T::MIN]);
    let weights =
        Vector::from([T::MIN, T::MIN, T::MIN, T::MAX, T::MAX, T::MAX, T::DELTA * T::lit(3.0)]);
    assert_eq!(long.dot(weights), T::zero());

    let difference = Matrix::<T, 1, 2, RowMajor>::from_rows([[two, -two]]);
    assert_eq!(
        difference.sandwich(&Matrix2::from_rows([
            [T::MAX - half, T::MAX - one],
            [T::MAX - one, T::MAX - one]
        ]))[(0, 0)],
        two
    );
}

fn a_call_that_can_fail_does_not_panic<T: Real + Fixed>() {
    let ends = [T::MIN, T::MAX, T::DELTA, T::zero(), -T::one()];
    let vectors = || ends.into_iter().flat_map(|x| ends.map(|y| Vector2::new(x, y)));
    let mut overflows = 0;
    for (v, w) in vectors().flat_map(|v| vectors().map(move |w| (v, w))) {
        assert!(v.is_finite() && v.extend(w.x).is_finite());
        let zero_only =
            [v.normalize().err(), v.angle_to(v).err(), v.extend(v.x).orthonormal_pair().err()];
        assert_eq!(zero_only, [(v == Vector2::zeros()).then_some(Error::ZeroLength); 3]);
        let results = [v.project_onto(w), v.reject_from(w), v.slerp(w, w.x)];
        let options = [v.refract(w, w.y), v.checked_add(w), v.checked_sub(w), v.checked_scale(w.x)];
        let scalars = [v.checked_dot(w), v.checked_distance_squared(w)];
        if results.contains(&Err(Error::Overflow))
            && options.contains(&None)
            && scalars == [None; 2]
        {
            overflows += 1;
        }
    }
    assert!(overflows > 0);
}

#[test]
fn distant_points_do_not_collide() {
    let (origin, at) = (Vector3::zeros(), |x| vector::<I16F16, 3>([x, 0.0, 0.0]));
    assert_eq!(origin.checked_distance_squared(at(181.0)), Some(I16F16::from_num(32761)));
    for x in [200.0, 256.0] {
        assert_eq!(origin.checked_distance_squared(at(x)), None);
        assert_eq!(origin.distance(at(x)), x);
        assert_overflows(|| origin.distance_squared(at(x)));
    }
    assert_overflows(|| at(-20_000.0).distance(at(20_000.0)));
    assert_overflows(|| at(300.0).cross(vector([0.0, 0.0, 200.0])));
}

#[test]
fn a_sandwich_keeps_what_the_first_product_would_round_away() {
    let a: Matrix<I16F16, 2, 1, RowMajor> = matrix([[1.0 / 1024.0], [1024.0]]);
    assert_eq!(a.sandwich(&matrix([[1.0 / 1024.0]]))[(1, 0)], 1.0 / 1024.0);
}
