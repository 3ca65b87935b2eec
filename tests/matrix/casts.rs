//! Changing the scalar: to the nearest value, or not at all.

use laymat::{Error, Matrix, RowMajor, Scalar, Vector};

fn cast<T: Scalar, U: Scalar>(value: T) -> Result<U, Error> {
    let of_matrix = Matrix::<T, 1, 1, RowMajor>::from_rows([[value]]).cast::<U>();
    let of_vector = Vector::from([value]).cast::<U>().map(|v| v[0]);
    assert_eq!(of_matrix.map(|m| m[(0, 0)]), of_vector);
    of_vector
}

#[test]
fn floats_round_to_the_nearest_integer() {
    assert_eq!([0.4, 0.6, -0.6, 2.5, -127.9].map(cast::<f64, i8>), [0, 1, -1, 3, -128].map(Ok));
    assert_eq!(cast::<f32, u8>(-0.4), Ok(0));
    assert_eq!(cast::<f64, u128>(2_f64.powi(127)), Ok(1 << 127));
}

#[test]
fn what_does_not_fit_is_an_error() {
    assert_eq!(cast::<f64, i8>(127.5), Err(Error::Overflow));
    assert_eq!(cast::<f64, u128>(1e39), Err(Error::Overflow));
    assert_eq!(cast::<f64, f32>(1e39), Err(Error::Overflow));
    assert_eq!(cast::<i32, u32>(-1), Err(Error::Overflow));
    assert_eq!(cast::<u128, i128>(u128::MAX), Err(Error::Overflow));
    assert_eq!(cast::<f32, f64>(f32::NAN), Err(Error::NotFinite));
    assert_eq!(cast::<f32, f32>(f32::INFINITY), Err(Error::NotFinite));
}

#[test]
fn wide_integers_lose_no_digit_on_the_way() {
    assert_eq!(cast::<i64, i128>(i64::MIN + 1), Ok(i128::from(i64::MIN + 1)));
    assert_eq!(cast::<u128, u64>(u64::MAX.into()), Ok(u64::MAX));
    // Just above a tie in `f32`, and exactly on it once rounded to `f64`.
    let awkward = (1_i64 << 60) + (1 << 36) + 1;
    assert_eq!(cast::<i64, f32>(-awkward), Ok(-awkward as f32));
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_rounds_once_and_to_nearest() {
    use fixed::types::{I16F16, I32F32};

    let below_a_tie = I32F32::from_bits((1 << 15) - 1);
    assert_eq!(cast(below_a_tie), Ok(I16F16::ZERO));
    assert_eq!(cast(-below_a_tie - 2 * I32F32::DELTA), Ok(-I16F16::DELTA));
    assert_eq!(cast(I16F16::MIN), Ok(I32F32::from_num(-32768)));
    assert_eq!(cast(I32F32::MAX), Ok(I32F32::MAX));
    assert_eq!(cast(I16F16::from_num(-1.75)), Ok(-2_i32));
    assert_eq!(cast(I16F16::from_num(-1.75)), Ok(-1.75_f32));
    assert_eq!(cast(0.1), Ok(I16F16::from_num(0.1)));
    assert_eq!(cast::<_, I16F16>(32768), Err(Error::Overflow));
    assert_eq!(cast::<_, I16F16>(u128::MAX), Err(Error::Overflow));
    assert_eq!(cast::<_, I16F16>(32767.999995), Err(Error::Overflow));
}
