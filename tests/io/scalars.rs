//! One scalar in a file: a number, or a string where a number would not survive.

use std::fmt;
use std::ops::*;

use laymat::{AnyFloat, Scalar};
use num_traits::{FromPrimitive, Num, One, ToPrimitive, Zero};
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use crate::assert_refused;

fn load<T: Scalar>(json: &str) -> Result<T, String> {
    laymat::with::scalar::deserialize(&mut serde_json::Deserializer::from_str(json))
        .map_err(|e| e.to_string())
}

fn save<T: Scalar>(value: T) -> Result<String, serde_json::Error> {
    let mut json = Vec::new();
    laymat::with::scalar::serialize(&value, &mut serde_json::Serializer::new(&mut json))?;
    Ok(String::from_utf8(json).unwrap())
}

fn handed<'de, T: Scalar>(value: impl IntoDeserializer<'de, Error>) -> Result<T, Error> {
    laymat::with::scalar::deserialize(value.into_deserializer())
}

#[test]
fn what_json_has_no_number_for_is_a_string() {
    assert_eq!(save(0.1_f32).unwrap(), "0.1");
    assert_eq!(save(f32::NAN).unwrap(), r#""NaN""#);
    assert_eq!(save(f64::NEG_INFINITY).unwrap(), r#""-inf""#);
    assert_eq!(save(i64::MIN).unwrap(), "-9223372036854775808");
    assert_eq!(save(1_u64 << 63).unwrap(), r#""9223372036854775808""#);
    assert_eq!(save(AnyFloat(9007199254740992.0_f64)).unwrap(), "9007199254740992.0");
}

#[test]
fn a_scalar_reads_numbers_and_strings() {
    for json in
        ["-2", "-2.0", r#""-2""#, r#"" -2e0 ""#, r#"{"$serde_json::private::Number": "-2"}"#]
    {
        assert_eq!((load(json), load(json)), (Ok(-2.0_f32), Ok(-2_i8)), "{json}");
    }
    assert_eq!((handed(u128::MAX), handed(i128::MIN)), (Ok(u128::MAX), Ok(i128::MIN)));
}

#[test]
fn what_is_no_number_is_refused() {
    assert_refused(load::<f32>("null"), r#"null is not a number; where JSON has lost a NaN"#);
    assert_refused(load::<f32>("true"), "expected a number");
    assert_refused(load::<f32>("[1]"), "sequence, expected a number");
    assert_refused(load::<f32>(r#"{"bits": 1}"#), "map, expected a number");
    assert_refused(load::<f32>(r#""1,5""#), "write a decimal point");
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    assert_refused(load::<f32>("1e39"), r#""1e39" does not fit f32"#);
    assert_refused(load::<i32>("1.5"), "whole numbers only");
    assert_refused(load::<u8>("256"), "does not fit u8");
    assert_refused(load::<u8>("-1.0"), "does not fit u8");
}

#[test]
fn a_whole_number_that_the_format_has_rounded_is_refused() {
    assert_eq!(load("9007199254740991.0"), Ok((1_i64 << 53) - 1));
    assert_refused(load::<i64>("-9007199254740993.0"), "may have lost digits");
    assert_refused(load::<u128>("18446744073709551617"), "write it as a string");
    assert_eq!(load("1e300"), Ok(1e300_f64));
}

#[test]
fn an_f32_is_rounded_once() {
    // By way of the nearest `f64`, this one lands on its neighbour.
    assert_ne!(7.038531e-26_f64 as f32, 7.038531e-26_f32);
    assert_eq!(load("7.038531e-26"), Ok(7.038531e-26_f32));
    assert_eq!(load("3.4028235e38"), Ok(f32::MAX));
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_is_a_number_up_to_48_bits_and_then_all_its_digits() {
    use fixed::types::{I4F60, I16F16, I32F32};

    assert_eq!(save(I16F16::from_bits(6554)).unwrap(), "0.100006103515625");
    assert_eq!(save(I32F32::from_bits((1 << 48) - 1)).unwrap(), "65535.99999999977");
    assert_eq!(
        save(I32F32::from_bits((1 << 48) + 1)).unwrap(),
        r#""65536.00000000023283064365386962890625""#
    );
    assert_eq!(
        save(I32F32::MIN + I32F32::DELTA).unwrap(),
        r#""-2147483647.99999999976716935634613037109375""#
    );
    // A short decimal is safe at any size.
    assert_eq!(save(I32F32::from_num(1e9 + 0.25)).unwrap(), "1000000000.25");
    assert_eq!(save(I32F32::from_num(1e9 + 1.0 / 32.0)).unwrap(), "1000000000.03125");
    assert_eq!(save(I32F32::from_num(1e9 + 1.0 / 64.0)).unwrap(), r#""1000000000.015625""#);
    assert_eq!(save(I4F60::ONE).unwrap(), "1.0");
    assert_eq!(save(fixed::types::I64F0::from_bits((1 << 48) - 1)).unwrap(), "281474976710655.0");
    assert_eq!(save(fixed::types::I64F0::from_bits(1 << 48)).unwrap(), r#""281474976710656""#);
    assert_eq!(load(r#""0.1""#), Ok("0.1".parse::<I4F60>().unwrap()));
    assert_refused(load::<I16F16>("32768"), "does not fit I16F16");
}

/// A user's scalar that has only what num-traits requires: conversions by way of integers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plain(f64);

macro_rules! operators {
    ($($operator:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl $operator for Plain {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
        impl $assigning for Plain {
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}

operators!(
    Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign, Rem rem RemAssign rem_assign
);

impl Zero for Plain {
    fn zero() -> Self {
        Self(0.0)
    }
    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

impl One for Plain {
    fn one() -> Self {
        Self(1.0)
    }
}

impl Num for Plain {
    type FromStrRadixErr = ();
    fn from_str_radix(_: &str, _: u32) -> Result<Self, ()> {
        Err(())
    }
}

impl FromPrimitive for Plain {
    fn from_i64(value: i64) -> Option<Self> {
        Some(Self(value as f64))
    }
    fn from_u64(value: u64) -> Option<Self> {
        Some(Self(value as f64))
    }
}

impl ToPrimitive for Plain {
    fn to_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }
    fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Scalar for Plain {}

#[test]
fn a_users_scalar_that_converts_through_integers_never_loses_a_fraction() {
    assert_eq!((load("-3.0"), load("0")), (Ok(Plain(-3.0)), Ok(Plain(0.0))));
    assert_eq!(
        (save(Plain(-3.0)).unwrap().as_str(), save(Plain(0.0)).unwrap().as_str()),
        ("-3", "0")
    );
    assert_refused(load::<Plain>("1.5"), "whole numbers only");
    assert_refused(save(Plain(1.5)), "must override `to_f64` and `from_f64`");
    let compact = postcard::to_stdvec(&laymat::Vector::from([Plain(-3.0)]));
    assert_eq!(compact, postcard::to_stdvec(&-3_i128));
}
