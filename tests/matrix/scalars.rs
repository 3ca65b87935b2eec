//! The methods of `Real`.

use std::f64::consts::PI;

use laymat::{Error, Real};

use crate::support::{check, eps, float, for_every_scalar, is_fixed};

fn constants_are_what_they_say<T: Real>() {
    assert!((float(T::pi()) - PI).abs() <= eps::<T>());
    assert!(T::one() + T::eps() > T::one());
    assert_eq!(T::one() + T::lit(eps::<T>() / 4.0), T::one());
    assert_eq!(T::lit(f64::MAX), T::largest());
    assert!(T::lit(f64::MIN) <= -T::largest() && T::lit(f64::MIN).is_finite());
    assert_eq!(T::lit(f64::NAN).is_finite(), is_fixed::<T>());
    assert_eq!(T::lit(f64::INFINITY).is_finite(), is_fixed::<T>());
}

fn functions_agree_with_those_of_f64<T: Real>() {
    check(200, |source| {
        let (x, y): (T, T) = (source.scalar(7.0), source.scalar(1.0));
        let pairs = [
            (x.abs().sqrt(), float(x).abs().sqrt()),
            (x.sin(), float(x).sin()),
            (x.cos(), float(x).cos()),
            (y.tan(), float(y).tan()),
            (y.acos(), float(y).acos()),
            (y.atan2(x), float(y).atan2(float(x))),
        ];
        for (index, (ours, truth)) in pairs.into_iter().enumerate() {
            let bound = eps::<T>() * if is_fixed::<T>() { 1.0 } else { truth.abs() };
            assert!((float(ours) - truth).abs() <= bound, "function {index} at {x} and {y}");
        }
    });
    assert_eq!(T::zero().atan2(T::zero()), T::zero());
}

for_every_scalar!(constants_are_what_they_say, functions_agree_with_those_of_f64);

#[test]
fn a_bound_on_both_real_and_float_is_not_ambiguous() {
    fn hypotenuse<T: Real + num_traits::Float>(a: T, b: T) -> T {
        (a * a + b * b).sqrt() * T::zero().cos().abs()
    }
    assert_eq!(hypotenuse(3.0, 4.0), 5.0);
}

#[test]
fn errors_say_what_to_do() {
    let error: Box<dyn std::error::Error> = Box::new(Error::UpAlongView);
    assert!(error.to_string().contains("with_fallback_up"));
    assert!(Error::InvalidProjection.to_string().contains("radians"));
}
