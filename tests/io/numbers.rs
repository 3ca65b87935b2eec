//! One written number becomes the nearest scalar, or an error.

use laymat::text::ParseError;
use laymat::{AnyFloat, Real, Scalar, Vector};

use crate::assert_refused;
use crate::support::{check, for_every_scalar};

fn parse<T: Scalar>(text: &str) -> Result<T, ParseError> {
    // After a first number, no word is taken for a title.
    format!("[0, {text}]").parse::<Vector<T, 2>>().map(|v| v[1])
}

fn every_spelling_of_a_number_is_read<T: Real>() {
    let spellings = [
        ("+1", 1.0),
        ("1.", 1.0),
        (".5", 0.5),
        ("-.5", -0.5),
        ("125E-3", 0.125),
        ("125D-3", 0.125),
        ("1.5d+2", 150.0),
        ("\u{2212}2", -2.0),
        ("\u{2013}2", -2.0),
        ("5e\u{2212}1", 0.5),
        ("007", 7.0),
        ("0.0625", 0.0625),
        ("0.00625e1", 0.0625),
        ("0e99999999999999999999", 0.0),
        ("1e-99999999999999999999", 0.0),
        ("'2'", 2.0),
        ("\" 2 \"", 2.0),
        ("10.03125", 10.03125),
    ];
    for (text, value) in spellings {
        assert_eq!(parse(text), Ok(T::lit(value)), "{text}");
    }
}

fn what_is_not_a_number_is_named<T: Real>() {
    for text in [
        ".", "-", "e5", "1e", "1e+", "--1", "1.2.3", "0x10", "1_000", "1e1.5", "50%", "1.#INF", "٣",
    ] {
        assert_refused(parse::<T>(text), &format!("{text:?} is not a number"));
    }
    assert_refused(parse::<T>("1e99999999999999999999"), "does not fit");
}

for_every_scalar!(every_spelling_of_a_number_is_read, what_is_not_a_number_is_named);

#[test]
fn floats_read_nan_infinities_and_negative_zero() {
    for text in ["nan", "NaN", ".Nan", "-nan"] {
        assert!(parse::<f32>(text).unwrap().is_nan());
    }
    for text in ["inf", "+Inf", ".inf", "Infinity"] {
        assert_eq!(parse(text), Ok(f64::INFINITY));
    }
    assert_eq!(parse("-inf"), Ok(f32::NEG_INFINITY));
    assert_eq!(parse("-0").map(f64::to_bits), Ok((-0.0_f64).to_bits()));
}

#[test]
fn floats_agree_with_the_standard_library() {
    check(2000, |source| {
        let (whole, fraction) =
            (source.bits() >> source.below(64), source.bits() >> source.below(64));
        let text = format!("{whole}.{fraction:012}e{}", source.below(90) as i32 - 70);
        assert_eq!(parse::<f32>(&text).ok(), text.parse().ok().filter(|x: &f32| x.is_finite()));
        assert_eq!(parse::<f64>(&text).ok(), text.parse().ok());
    });
}

#[test]
fn a_digit_far_beyond_a_tie_breaks_it() {
    let tie = format!("9007199254740993.{:0>3000}", 0);
    assert_eq!(parse(&tie), Ok(9007199254740992.0_f64));
    assert_eq!(parse(&format!("{tie}1")), Ok(9007199254740994.0_f64));
    // An `f64` would round this to the tie itself.
    assert_eq!(parse("16777217.00000000001"), Ok(16777218.0_f32));
    assert_eq!(parse(&format!("0.{:0>3000}e3000", 7)), Ok(7.0_f64));
}

#[test]
fn a_value_that_does_not_fit_is_refused_with_the_scalars_name() {
    assert_refused(parse::<f32>("1e39"), r#""1e39" does not fit f32"#);
    assert_refused(parse::<f64>("-1e309"), "does not fit f64");
    assert_refused(parse::<i8>("128"), "does not fit i8");
    assert_refused(parse::<u16>("-1"), "does not fit u16");
    assert_refused(parse::<i32>("NaN"), "does not fit i32");
    assert_refused(parse::<u128>("340282366920938463463374607431768211456"), "does not fit u128");
    assert_refused(parse::<AnyFloat<half::f16>>("70000"), "does not fit the scalar");
    for text in ["1.5", "1.1", "1e-50", "1.0000000000000000000000000000000000000000000001"] {
        assert_refused(parse::<i32>(text), "whole numbers only");
    }
}

#[test]
fn integers_are_read_exactly() {
    assert_eq!(parse("-128"), Ok(i8::MIN));
    assert_eq!(parse("-0"), Ok(0_u8));
    assert_eq!(parse("5.850000e+02"), Ok(585));
    assert_eq!(parse(&u128::MAX.to_string()), Ok(u128::MAX));
    assert_eq!(parse(&i128::MIN.to_string()), Ok(i128::MIN));
}

#[cfg(feature = "fixed")]
mod fixed_point {
    use fixed::types::{I4F12, I4F60, I16F16, I32F32};

    use super::*;

    #[test]
    fn it_agrees_with_the_fixed_crates_parser() {
        check(2000, |source| {
            let (sign, whole) = (source.pick(&["", "-"]), source.bits() >> (31 + source.below(33)));
            let text =
                format!("{sign}{whole}.{:020}{}", source.bits() >> source.below(64), source.bits());
            assert_eq!(parse::<I4F12>(&text).ok(), text.parse().ok(), "{text}");
            assert_eq!(parse::<I16F16>(&text).ok(), text.parse().ok(), "{text}");
            assert_eq!(parse::<I32F32>(&text).ok(), text.parse().ok(), "{text}");
            assert_eq!(parse::<I4F60>(&text).ok(), text.parse().ok(), "{text}");
        });
    }

    #[test]
    fn ties_go_to_the_even_step() {
        // These are 0.5, 1.5 and a little over 0.5 steps of 2^-12.
        let steps = |text| parse::<I4F12>(text).unwrap().to_bits();
        assert_eq!(steps("0.0001220703125"), 0);
        assert_eq!(steps("-0.0003662109375"), -2);
        assert_eq!(steps("1.220703125000000000000000000000000000000000000001e-4"), 1);
    }

    #[test]
    fn the_ends_of_the_range_are_exact() {
        assert_eq!(parse("2147483647.9999999998"), Ok(I32F32::MAX));
        assert_eq!(parse("-2147483648"), Ok(I32F32::MIN));
        assert_eq!(parse("8.7e-19"), Ok(I4F60::DELTA));
        assert_refused(parse::<I32F32>("2147483647.9999999999"), "does not fit I32F32");
        assert_refused(parse::<I4F12>("inf"), "does not fit I4F12");
    }
}
