//! Checks that the numbers of a file are a rotation or a pose, and says why they are not.
//!
//! The constructors decide what loads, in the value's own scalar. They keep its bits if only
//! rounding separates it from a rotation, and otherwise take the nearest one. The figures in the
//! messages are worked out in `f64`.

use serde::de::Error;

use crate::io::format::StackString;
use crate::scalar::tolerance::{MATRIX_DRIFT, QUATERNION_DRIFT};
use crate::{Matrix3, Matrix4, Quaternion, Real, Rigid, RowMajor, Vector4};

pub(super) fn checked_quaternion<T: Real, E: Error>(xyzw: [T; 4]) -> Result<Quaternion<T>, E> {
    Quaternion::from_saved(xyzw).or_else(|_| {
        let length = Vector4::from(xyzw).cast::<f64>().map_err(E::custom)?.length();
        Err(E::custom(format_args!(
            "not a rotation: a quaternion's length must be within {QUATERNION_DRIFT} of 1, and \
             this one's is {}; write more decimals, or load a `Vector4` and give it to \
             `Quaternion::from_xyzw`, which normalises",
            rounded(length, 5)
        )))
    })
}

pub(super) fn checked_pose<T: Real, E: Error>(pose: &Matrix4<T, RowMajor>) -> Result<Rigid<T>, E> {
    match Rigid::try_from(*pose) {
        Err(crate::Error::NotRigid) => {}
        other => return other.map_err(E::custom),
    }
    let wide = pose.cast::<f64>().map_err(E::custom)?;
    let rotation: Matrix3<f64, RowMajor> = wide.block(0, 0);
    let drift = rounded((rotation.transpose() * rotation - Matrix3::identity()).max_abs(), 2);
    let remedy = "or load a `Matrix` and take the `nearest_rotation` of its 3x3 block";
    Err(if Rigid::try_from(pose.transpose()).is_ok() {
        E::custom(
            "not a pose: its last row is not `0 0 0 1`; its transpose is a pose, so the numbers \
             are likely in the other order",
        )
    } else if Rigid::try_from(pose.block::<3, 4>(0, 0)).is_ok() {
        let [a, b, c, d] = wide.row(3).to_array().map(|entry| rounded(entry, 7));
        E::custom(format_args!(
            "not a pose: its last row is `{a} {b} {c} {d}`, not `0 0 0 1` (the drift of its \
             rotation is {drift}); correct that row or leave it out, {remedy}"
        ))
    } else if rotation.row(0).cross(rotation.row(1)).dot(rotation.row(2)) < 0.0 {
        E::custom(format_args!(
            "not a rotation: it mirrors, as its determinant is negative (its drift is {drift}); \
             check the signs and the order of the axes, {remedy}"
        ))
    } else {
        E::custom(format_args!(
            "not a rotation: it scales or shears, with a drift from orthonormal of {drift} where \
             {MATRIX_DRIFT} is allowed; write three decimals or more, {remedy}"
        ))
    })
}

/// The most significant digits of a number, for a message.
fn rounded(number: f64, digits: usize) -> StackString<32> {
    let long = StackString::<32>::of(format_args!("{:.*e}", digits - 1, number));
    // `Debug` uses an exponent for extreme values, where `Display` would print every zero.
    let short =
        StackString::<32>::of(format_args!("{:?}", long.as_str().parse().unwrap_or(number)));
    StackString::of(short.as_str().trim_end_matches(".0"))
}
