//! `Elementary` for scalars that laymat does not know: their values, and their derivatives.

use half::f16;
use laymat::math::Elementary;
use laymat::{AnyFloat, Real, Vector2};

use crate::dual_numbers::{Autodiff, Dual, for_both_crates};
use crate::own_scalars::Measured;
use crate::support::{assert_within, check, eps, float};

for_both_crates!(each_function_has_its_derivative);

/// A function's name, its result for a dual number, and the value and slope that are right.
type Case<D> = (&'static str, D, f64, f64);

fn each_function_has_its_derivative<D: Dual>() {
    // At the whole numbers a shortcut would be tempting, and would drop the derivative.
    for a in [0.0, 1.0, 2.0, -1.0, 0.3, -0.7, 17.5_f64] {
        let (x, n) = (D::variable(a), D::lit);
        let mut cases: Vec<Case<D>> = vec![
            ("exp", x.exp(), a.exp(), a.exp()),
            ("powi 0", x.powi(0), 1.0, 0.0),
            ("powi 1", x.powi(1), a, 1.0),
            ("powi 3", x.powi(3), a * a * a, 3.0 * a * a),
            ("powf 1", x.powf(n(1.0)), a, 1.0),
            ("powf 2", x.powf(n(2.0)), a * a, 2.0 * a),
            ("power of 3", n(3.0).powf(x), 3_f64.powf(a), 3_f64.powf(a) * 3_f64.ln()),
            ("atan", x.atan(), a.atan(), 1.0 / (1.0 + a * a)),
            ("sin_cos", x.sin_cos().1, a.cos(), -a.sin()),
            ("hypot", x.hypot(n(2.0)), a.hypot(2.0), a / a.hypot(2.0)),
            ("floor", x.floor(), a.floor(), 0.0),
            ("ceil", x.ceil(), a.ceil(), 0.0),
            ("round", x.round(), a.round(), 0.0),
            ("to_degrees", x.to_degrees(), a.to_degrees(), 1_f64.to_degrees()),
            (
                "clamp",
                x.clamp(n(-0.5), n(1.5)),
                a.clamp(-0.5, 1.5),
                (-0.5..1.5).contains(&a).into(),
            ),
        ];
        if a > 0.0 {
            cases.push(("ln", x.ln(), a.ln(), 1.0 / a));
            cases.push(("powf", x.powf(n(-1.5)), a.powf(-1.5), -1.5 * a.powf(-2.5)));
            cases.push(("powi -2", x.powi(-2), a.powi(-2), -2.0 * a.powi(-3)));
        }
        if a.abs() < 1.0 {
            cases.push(("asin", x.asin(), a.asin(), 1.0 / (1.0 - a * a).sqrt()));
        }
        for (name, found, value, slope) in cases {
            for (found, expected) in [(float(found), value), (found.slope(), slope)] {
                let error = (found - expected).abs();
                assert!(
                    error <= 4.0 * f64::EPSILON * expected.abs(),
                    "{name} of {a}: {found}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn a_projection_keeps_its_derivative_where_it_is_zero() {
    let v = Vector2::new(Autodiff::variable(0.0), Autodiff::lit(3.0));
    let along = v.project_onto(Vector2::unit(0) * Autodiff::lit(2.0)).unwrap();
    assert_eq!(along.map(Autodiff::slope), Vector2::X);
}

#[test]
fn the_series_are_accurate_over_the_whole_range() {
    check(500, |source| {
        let (x, y) = (source.between(-700.0, 709.0), source.magnitude(1e-320, 1e308));
        let near_one = 1.0 + source.between(-0.4, 0.4) * source.magnitude(1e-12, 1.0);
        let ratios = [
            float(Measured::lit(x).exp()) / x.exp(),
            float(Measured::lit(y).ln()) / y.ln(),
            float(Measured::lit(near_one).ln()) / near_one.ln(),
            float(Measured::lit(x * 1e300).hypot(Measured::lit(y))) / (x * 1e300).hypot(y),
        ];
        assert_within!(ratios, [1.0; 4], 3.0 * f64::EPSILON);
    });
}

#[test]
fn what_is_out_of_range_or_undefined_is_as_in_f64() {
    let (inf, nan) = (f64::INFINITY, f64::NAN);
    let values = [0.0, -1.0, -2.0, 0.5, 3.0, 1e300, -1e300, inf, -inf, nan];
    let same = |found: Measured, expected: f64, call: String| {
        let found = float(found);
        let is_close = found == expected || (found / expected - 1.0).abs() < 1e-12;
        assert!(
            is_close || (found.is_nan() && expected.is_nan()),
            "{call}: {found}, not {expected}"
        );
    };
    for a in values {
        let x = Measured::lit(a);
        same(x.exp(), a.exp(), format!("exp {a}"));
        same(x.ln(), a.ln(), format!("ln {a}"));
        same(x.round(), a.round(), format!("round {a}"));
        for n in [-3, 0, 2, 1001, i32::MIN] {
            same(x.powi(n), a.powf(n.into()), format!("powi {a} {n}"));
        }
        for b in values.into_iter().chain([1001.0]) {
            same(x.powf(Measured::lit(b)), a.powf(b), format!("powf {a} {b}"));
        }
    }
}

#[test]
fn half_floats_are_within_two_of_their_own_eps() {
    type Half = AnyFloat<f16>;
    check(100, |source| {
        let x = Half::lit(source.between(0.1, 9.0));
        let (a, n) = (float(x), Half::lit);
        let found =
            [x.exp(), x.powf(n(2.5)), x.powi(-3), x.hypot(n(300.0)), x.ceil(), x.to_radians()];
        let expected = [a.exp(), a.powf(2.5), a.powi(-3), a.hypot(300.0), a.ceil(), a.to_radians()];
        let ratios: Vec<f64> = found.iter().zip(expected).map(|(&x, y)| float(x) / y).collect();
        assert_within!(ratios, [1.0; 6], 2.0 * eps::<Half>());
    });
}
