//! `Elementary` in the built-in floats, and what is the same in every scalar.

use laymat::Real;
use laymat::math::Elementary;
use libm::Libm;

use crate::support::beside_glam::bound;
use crate::support::{assert_within, check, eps, float, for_every_scalar};

for_every_scalar!(exact_answers_are_exact, halves_round_away_from_zero, the_angles_match_std);

fn exact_answers_are_exact<T: Real>() {
    let n = T::lit;
    assert_eq!(
        [n(0.0).exp(), n(1.0).ln(), n(0.0).asin(), n(0.0).atan()],
        [1.0, 0.0, 0.0, 0.0].map(n)
    );
    assert_eq!(
        [n(-3.0).powi(3), n(2.0).powi(-4), n(-2.0).powi(14)],
        [-27.0, 0.0625, 16384.0].map(n)
    );
    assert_eq!([n(0.0).powi(0), n(0.0).powi(2), n(-1.0).powi(i32::MIN)], [1.0, 0.0, 1.0].map(n));
    for [base, exponent, power] in
        [[4.0, 1.5, 8.0], [-2.0, 3.0, -8.0], [0.0, 0.5, 0.0], [0.0, 0.0, 1.0], [-1.0, 1001.0, -1.0]]
    {
        assert_eq!(n(base).powf(n(exponent)), n(power), "{base}^{exponent}");
    }
    assert_eq!([n(-3000.0).hypot(n(4000.0)), n(0.0).hypot(n(0.0))], [5000.0, 0.0].map(n));
    assert_eq!(n(0.0).sin_cos(), (n(0.0), n(1.0)));
    assert_eq!(
        [n(1.0).min(n(2.0)), n(2.0).min(n(1.0)), n(1.0).max(n(2.0))],
        [1.0, 1.0, 2.0].map(n)
    );
    let clamped = [-5.0, 0.5, 5.0].map(|x| n(x).clamp(n(0.0), n(1.0)));
    assert_eq!((clamped, n(0.0).clamp(n(2.0), n(1.0))), ([0.0, 0.5, 1.0].map(n), n(1.0)));
}

fn halves_round_away_from_zero<T: Real>() {
    for quarters in -12..=12 {
        let x = T::lit(f64::from(quarters) / 4.0);
        for x in [x, x - T::eps() - T::eps(), x + T::eps() + T::eps()] {
            let same = float(x);
            let ours = [x.floor(), x.ceil(), x.round()].map(float);
            assert_eq!(ours, [same.floor(), same.ceil(), same.round()], "{x}");
        }
    }
}

fn the_angles_match_std<T: Real>() {
    check(200, |source| {
        let x: T = source.scalar(1.0);
        let ((sin, cos), same) = (x.sin_cos(), float(x));
        let expected = [same.sin(), same.cos(), same.asin(), same.atan(), same.to_radians()];
        assert_within!([sin, cos, x.asin(), x.atan(), x.to_radians()], expected, eps::<T>());
        assert_within!([x.to_degrees()], [same.to_degrees()], bound::<T>(1.0, 58.0, 0.51));
    });
}

macro_rules! by_libm {
    ($($name:ident: $float:ty),*) => {$(
        #[test]
        fn $name() {
            check(500, |source| {
                let (x, y): ($float, $float) = (source.scalar(30.0), source.scalar(3.0));
                let ours = [
                    Elementary::exp(&x), Elementary::ln(&x), Elementary::powf(&x, y),
                    Elementary::asin(&y), Elementary::atan(&x), Elementary::hypot(&x, y),
                    Elementary::floor(&y), Elementary::ceil(&y), Elementary::round(&y),
                ];
                type M = Libm<$float>;
                let libm = [
                    M::exp(x), M::log(x), M::pow(x, y), M::asin(y), M::atan(x), M::hypot(x, y),
                    M::floor(y), M::ceil(y), M::round(y),
                ];
                assert_eq!(format!("{ours:?}"), format!("{libm:?}"));

                let n = source.below(41) as i32 - 20;
                let power = f64::from(x).powf(n.into()) as $float;
                if power.is_normal() {
                    assert_within!([Elementary::powi(&x, n) / power], [1.0], 2.0 * eps::<$float>());
                }
            });
        }
    )*};
}

by_libm!(f32_has_the_bits_of_libm: f32, f64_has_the_bits_of_libm: f64);

#[test]
fn min_and_max_pass_over_nan_and_clamp_keeps_it() {
    for (a, b) in [(f32::NAN, 2.0), (2.0, f32::NAN)] {
        assert_eq!([Elementary::min(&a, b), Elementary::max(&a, b)], [2.0; 2]);
    }
    assert!(Elementary::clamp(&f32::NAN, 0.0, 1.0).is_nan());
}

#[test]
fn the_methods_meet_no_ambiguity_beside_those_of_float_or_ord() {
    fn with_float<T: Real + num_traits::Float>(x: T) -> T {
        x.exp().ln().powi(2).min(x).floor()
    }
    #[cfg(feature = "fixed")]
    fn with_ord<T: Real + Ord>(x: T) -> T {
        x.max(T::one()).clamp(T::zero(), x.exp())
    }
    assert_eq!(with_float(2.5), 2.0);
    #[cfg(feature = "fixed")]
    assert_eq!(with_ord(fixed::types::I16F16::ZERO), 1);
}
