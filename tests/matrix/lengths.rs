//! Lengths and directions, from one end of each scalar's range to the other.

use laymat::{Error, Matrix, Real, RowMajor, Vector, Vector2, Vector3};

use crate::support::{assert_within, check, eps, float, for_every_scalar, is_fixed, vector};

/// The powers of two by which a vector of length 13 can be scaled exactly.
fn scales<T: Real>() -> impl Iterator<Item = f64> {
    let fits = |scale: &f64| float(T::lit(*scale)) == *scale && 16.0 * scale <= float(T::largest());
    (-1074..1020).map(|exponent| libm::scalbn(1.0, exponent)).filter(fits)
}

fn lengths_are_right_at_every_scale<T: Real>() {
    for scale in scales::<T>() {
        let v = vector::<T, 3>([3.0 * scale, -4.0 * scale, 12.0 * scale]);
        assert_eq!(float(v.length()), 13.0 * scale);
        assert_eq!(Matrix::<T, 1, 3, RowMajor>::from_rows([v.to_array()]).norm(), v.length());
        assert_eq!(float(v.distance(Vector3::new(T::zero(), T::zero(), v.z))), 5.0 * scale);
        assert_within!(v.normalize().unwrap(), Vector3::new(3.0, -4.0, 12.0) / 13.0, eps::<T>());
    }
}

fn the_length_along_an_axis_is_the_component<T: Real>() {
    assert_eq!(vector::<T, 2>([0.0, -3.0]).length_squared(), T::lit(9.0));
    for length in [T::lit(200.0), T::lit(0.003), T::largest(), T::zero()] {
        assert_eq!(Vector3::new(length, T::zero(), T::zero()).length(), length);
    }
}

fn a_vector_too_long_to_measure_still_has_a_direction<T: Real>() {
    let direction = Vector::<T, 4>::splat(-T::largest()).normalize().unwrap();
    assert_within!(direction, Vector::<f64, 4>::splat(-0.5), eps::<T>());
}

fn only_zero_and_non_finite_vectors_have_no_direction<T: Real>() {
    assert_eq!(Vector3::<T>::zeros().normalize(), Err(Error::ZeroLength));
    for bad in [f64::NAN, f64::INFINITY].into_iter().filter(|_| !is_fixed::<T>()) {
        let v = vector::<T, 2>([1.0, bad]);
        assert_eq!(v.normalize(), Err(Error::NotFinite));
        assert_eq!(float(v.length()).to_string(), bad.to_string());
    }
}

fn lerp_hits_both_ends_and_does_not_overflow_between_them<T: Real>() {
    check(20, |source| {
        let (a, b) = (source.vector::<T, 3>(100.0), source.vector(100.0));
        assert_eq!((a.lerp(b, T::zero()), a.lerp(b, T::one())), (a, b));
    });
    let far = Vector2::new(T::largest(), T::lit(8.0));
    assert_eq!(far.lerp(-far, T::lit(0.5)), Vector2::zeros());
    assert_eq!(far.lerp(-far, T::lit(0.25)).y, T::lit(4.0));
}

for_every_scalar!(
    lengths_are_right_at_every_scale,
    the_length_along_an_axis_is_the_component,
    a_vector_too_long_to_measure_still_has_a_direction,
    only_zero_and_non_finite_vectors_have_no_direction,
    lerp_hits_both_ends_and_does_not_overflow_between_them,
);
