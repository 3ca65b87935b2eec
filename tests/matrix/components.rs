//! Vectors component by component, and in parts.

use glam::{DVec4, IVec3};
use laymat::{Real, Vector, Vector2, Vector3, Vector4, Vector6};

use crate::support::{assert_within, check, eps, float, for_every_scalar};

for_every_scalar!(each_operation_matches_glam);

fn each_operation_matches_glam<T: Real>() {
    check(100, |source| {
        // Quarters make ties and halves common.
        let quarters = |_| T::lit((source.below(41) as f64 - 20.0) / 4.0);
        let all = Vector::<T, 12>::from_fn(quarters);
        let [v, w, u] = [0, 4, 8].map(|start| all.segment::<4>(start));
        let theirs = |v: Vector4<T>| DVec4::from(v.map(float).to_array());
        let (a, b, high) = (theirs(v), theirs(w), w.max(u));
        let ours = [v.abs(), v.min(w), v.max(w), v.clamp(w, high), v.floor(), v.ceil(), v.round()];
        let clamped = a.clamp(b, theirs(high));
        assert_eq!(
            ours.map(theirs),
            [a.abs(), a.min(b), a.max(b), clamped, a.floor(), a.ceil(), a.round()]
        );
        assert_eq!(
            [v.element_sum(), v.min_element(), v.max_element(), v.max_abs()].map(float),
            [a.element_sum(), a.min_element(), a.max_element(), a.abs().max_element()]
        );
        assert_eq!([v.min_position(), v.max_position()], [a.min_position(), a.max_position()]);
        assert_eq!(float(v.distance_squared(w)), a.distance_squared(b));
        assert_eq!(float(v.element_product()), a.element_product());
        assert_eq!(theirs(v.signum()), a.map(|x| if x == 0.0 { x } else { x.signum() }));
        let size = w.map(|x| if x.is_zero() { T::one() } else { x });
        let (s, mut rest) = (theirs(size), v);
        rest %= size.x;
        assert_eq!(
            [v % size, rest, v.div_euclid(size), v.rem_euclid(size)].map(theirs),
            [a % s, a % s.x, a.div_euclid(s), a.rem_euclid(s)]
        );
        let divisor = w.abs() + Vector::splat(T::one());
        assert_within!(
            v.component_div(divisor),
            (a / theirs(divisor)).to_array(),
            3.0 * eps::<T>()
        );
    });
}

#[test]
fn integers_have_them_too() {
    let (v, w) = (Vector3::new(3, -7, 3), Vector3::new(-1, 2, 5));
    let (a, b) = (IVec3::from(v.to_array()), IVec3::from(w.to_array()));
    assert_eq!(
        [v.abs(), v.min(w), v.component_div(w)].map(|v| IVec3::from(v.to_array())),
        [a.abs(), a.min(b), a / b]
    );
    assert_eq!((v.max_position(), v.distance_squared(w)), (0, a.distance_squared(b)));
    assert_eq!(v.xy().perp().to_array(), a.truncate().perp().to_array());
    assert_eq!(v.xy().perp_dot(w.xy()), a.truncate().perp_dot(b.truncate()));
    assert_eq!(Vector2::new(0_u128, 9).distance_squared(Vector2::new(3, 5)), 25);
    assert_eq!(Vector2::new(100_i8, 100).perp_dot(Vector2::new(100, 101)), 100);
}

#[test]
fn a_grid_of_integers_is_that_of_the_language() {
    let pairs = (i8::MIN..=i8::MAX).flat_map(|a| (i8::MIN..=i8::MAX).map(move |b| (a, b)));
    for (a, b) in pairs.filter(|&(a, b)| a.checked_div(b).is_some()) {
        let (v, w) = (Vector::from([a]), Vector::from([b]));
        let ours = [v % w, v.div_euclid(w), v.rem_euclid(w), v.signum()].map(|v| v.x);
        assert_eq!(ours, [a % b, a.div_euclid(b), a.rem_euclid(b), a.signum()], "{a} and {b}");
    }
    let (v, w) = (Vector2::new(0_u8, 255), Vector2::splat(16));
    assert_eq!([v.div_euclid(w), v.signum()], [Vector2::new(0, 15), Vector2::new(0, 1)]);
}

#[test]
fn a_float_cell_is_whole_and_agrees_with_the_place_in_it() {
    check(300, |source| {
        let (v, size) = (source.vector::<f32, 2>(1000.0), source.vector::<f32, 2>(3.0));
        let (cell, place) = (v.div_euclid(size), v.rem_euclid(size));
        assert_eq!(cell, cell.round());
        assert_within!(cell.component_mul(size) + place, v, 1000.0 * eps::<f32>());
    });
    // 0.1 is a little over a tenth, so it fits only nine times.
    assert_eq!(
        Vector2::new(1.0, f64::MAX).div_euclid(Vector2::splat(0.1)),
        Vector2::new(9.0, f64::INFINITY)
    );
}

#[test]
fn the_sign_of_either_zero_is_zero_and_that_of_nan_is_nan() {
    assert_eq!(format!("{:?}", Vector3::new(-0.0, 0.0, f32::NAN).signum()), "[0.0, 0.0, NaN]");
}

#[test]
fn what_picks_one_component_does_not_overlook_nan() {
    for place in 0..6 {
        let mut v = Vector6::new(1.0, -2.0, 3.0, f32::INFINITY, 0.0, -6.0);
        v[place] = f32::NAN;
        assert!([v.min_element(), v.max_element(), v.max_abs()].iter().all(|x| x.is_nan()));
        assert_eq!([v.min_position(), v.max_position()], [place; 2]);
        assert!(v.clamp(Vector::ZERO, Vector::ONE)[place].is_nan());
        assert_eq!([Vector6::ONE.min(v)[place], Vector6::ONE.max(v)[place]], [1.0; 2]);
    }
}

#[test]
fn a_vector_is_iterated_and_lent_in_order() {
    let mut v = Vector3::from((1, 2, 3));
    for x in &mut v {
        *x *= 10;
    }
    AsMut::<[i32]>::as_mut(&mut v)[0] += 1;
    AsMut::<[i32; 3]>::as_mut(&mut v)[1] += 2;
    assert!(v.into_iter().eq([11, 22, 30]) && (&v).into_iter().eq(&[11, 22, 30]));
    let (slice, array): (&[i32], &[i32; 3]) = (v.as_ref(), v.as_ref());
    assert_eq!((slice, array, v.into()), (&[11, 22, 30][..], &[11, 22, 30], (11, 22, 30)));

    let mut calls = Vec::new();
    let _ = v.zip_map(Vector3::new('a', 'b', 'c'), |n, letter| calls.push((n, letter)));
    assert_eq!(calls, [(11, 'a'), (22, 'b'), (30, 'c')]);
}

#[test]
fn segments_undo_concatenation() {
    let (head, tail) = (Vector2::new(1, 2), Vector4::from((3, 4, 5, 6)));
    let mut whole: Vector6<i32> = head.concat(tail);
    assert_eq!((whole.segment(0), whole.segment(2)), (head, tail));
    whole.set_segment(4, head);
    assert_eq!((whole.to_array(), whole.segment::<0>(6).to_array()), ([1, 2, 3, 4, 1, 2], []));
}

#[test]
#[should_panic(expected = "a vector of 3 components has no segment of 2 from index 2")]
fn a_segment_past_the_end_panics() {
    let _ = Vector3::new(1, 2, 3).segment::<2>(2);
}

#[test]
#[should_panic(expected = "has no segment of 2")]
fn a_start_that_would_wrap_round_panics() {
    Vector3::new(1, 2, 3).set_segment(usize::MAX, Vector2::ONE);
}

#[test]
fn the_constants_are_the_unit_vectors() {
    const AXES: [Vector4<u8>; 4] = [Vector::X, Vector::Y, Vector::Z, Vector::W];
    assert_eq!(AXES, [0, 1, 2, 3].map(Vector::unit));
    assert_eq!([Vector6::<f64>::ZERO, Vector6::ONE], [0.0, 1.0].map(Vector::splat));
    #[cfg(feature = "fixed")]
    assert_eq!(Vector2::<fixed::types::I16F16>::Y, Vector::unit(1));
}
