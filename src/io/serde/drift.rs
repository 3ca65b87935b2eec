//! Rotations that have drifted: what is saved of them, what is loaded, and why one is refused.
//!
//! Saving asks only for a `Scalar`, which has no square root, so drift is measured here in `f64`.
//! Whether a value loads is decided by the constructors, in its own scalar.

use core::fmt;

use crate::geometry::drift::{Basis, excesses};
use crate::io::format::StackString;
use crate::scalar::tolerance::{MATRIX_DRIFT, QUATERNION_DRIFT, SAVED_DRIFT};
use crate::scalar::{is_fixed, largest_magnitude};
use crate::{Error, Matrix4, Quaternion, Real, Rigid, RowMajor, Scalar, Vector3, Vector4};

/// What loading does with a rotation whose drift is tolerable.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnDrift {
    /// Replaces it by the nearest rotation.
    Snap,
    KeepBits,
}

/// Whether to renormalise a value before saving it. Fixed point never needs that: its products
/// renormalise, and what drift a coarse type has is its own rounding.
fn needs_renormalizing<T: Scalar>(drift: f64) -> bool {
    !is_fixed::<T>() && drift > SAVED_DRIFT
}

fn matrix_drift(basis: &Basis<f64>) -> f64 {
    largest_magnitude(&excesses(basis))
}

/// The `x`, `y`, `z` and `w` to save, which are sure to load.
pub(super) fn quaternion_to_save<T: Scalar>(rotation: &Quaternion<T>) -> [T; 4] {
    let own = Vector4::from(rotation.to_xyzw());
    let renormalized = |q: Vector4<f64>| {
        if needs_renormalizing::<T>((q.length() - 1.0).abs()) {
            q.normalize()?.cast()
        } else {
            Ok(own)
        }
    };
    own.cast().and_then(renormalized).unwrap_or(own).to_array()
}

/// The motion to save, which is sure to load.
pub(super) fn pose_to_save<T: Scalar>(pose: &Rigid<T>) -> Rigid<T> {
    let renormalized = || -> Result<Rigid<T>, Error> {
        let basis = cast_basis(pose.basis())?;
        if !needs_renormalizing::<T>(matrix_drift(&basis)) {
            return Ok(*pose);
        }
        let rotation = Rigid::from_basis(basis, Vector3::zeros()).renormalize();
        Ok(Rigid::from_basis(cast_basis(rotation.basis())?, pose.translation()))
    };
    renormalized().unwrap_or(*pose)
}

fn cast_basis<T: Scalar, U: Scalar>([x, y, z]: Basis<T>) -> Result<Basis<U>, Error> {
    Ok([x.cast()?, y.cast()?, z.cast()?])
}

pub(super) fn checked_quaternion<T: Real>(
    xyzw: [T; 4],
    on_drift: OnDrift,
) -> Result<Quaternion<T>, Refusal> {
    let [x, y, z, w] = xyzw;
    match Quaternion::from_saved(xyzw) {
        Ok(_) if on_drift == OnDrift::KeepBits => Ok(Quaternion::from_xyzw_unchecked(x, y, z, w)),
        Ok(snapped) => Ok(snapped),
        Err(_) => Err(Refusal::Length(Vector4::from(xyzw).cast::<f64>()?.length())),
    }
}

pub(super) fn checked_pose<T: Real>(
    matrix: &Matrix4<T, RowMajor>,
    on_drift: OnDrift,
) -> Result<Rigid<T>, Refusal> {
    let column = |index| matrix.column(index).truncate();
    match Rigid::try_from(*matrix) {
        Ok(_) if on_drift == OnDrift::KeepBits => {
            Ok(Rigid::from_basis([0, 1, 2].map(column), column(3)))
        }
        Ok(snapped) => Ok(snapped),
        Err(Error::NotRigid) => {
            let basis = cast_basis([0, 1, 2].map(column))?;
            let cause = if Rigid::try_from(matrix.transpose()).is_ok() {
                Cause::Transposed
            } else if Rigid::try_from(matrix.block::<3, 4>(0, 0)).is_ok() {
                Cause::LastRow(matrix.row(3).cast()?.to_array())
            } else if basis[0].cross(basis[1]).dot(basis[2]) < 0.0 {
                Cause::Mirror
            } else {
                Cause::Drift
            };
            Err(Refusal::Pose { cause, drift: matrix_drift(&basis) })
        }
        Err(other) => Err(other.into()),
    }
}

/// Why numbers are not a rotation or a pose. It prints the cause, the drift and the remedy.
pub(super) enum Refusal {
    /// A quaternion has this length.
    Length(f64),
    Pose {
        cause: Cause,
        drift: f64,
    },
    Other(Error),
}

pub(super) enum Cause {
    Transposed,
    LastRow([f64; 4]),
    Mirror,
    Drift,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, drift) = match self {
            Self::Other(error) => return error.fmt(f),
            Self::Length(length) => {
                return write!(
                    f,
                    "not a rotation: a quaternion's length must be within {QUATERNION_DRIFT} of 1, \
                     and this one's is {}; write more decimals, or load a `Vector4` and give it to \
                     `Quaternion::from_xyzw`, which normalises",
                    Rounded(*length, 5)
                );
            }
            Self::Pose { cause, drift } => (cause, Rounded(*drift, 2)),
        };
        match cause {
            Cause::Transposed => {
                return f.write_str(
                    "not a pose: its last row is not `0 0 0 1`; its transpose is a pose, so the \
                     numbers are likely in the other order",
                );
            }
            Cause::LastRow(row) => {
                let [a, b, c, d] = row.map(|entry| Rounded(entry, 7));
                write!(
                    f,
                    "not a pose: its last row is `{a} {b} {c} {d}`, not `0 0 0 1` (the drift of \
                     its rotation is {drift}); correct that row or leave it out"
                )
            }
            Cause::Mirror => write!(
                f,
                "not a rotation: it mirrors, as its determinant is negative (its drift is \
                 {drift}); check the signs and the order of the axes"
            ),
            Cause::Drift => write!(
                f,
                "not a rotation: it scales or shears, with a drift from orthonormal of {drift} \
                 where {MATRIX_DRIFT} is allowed; write three decimals or more"
            ),
        }?;
        f.write_str(", or load a `Matrix` and take the `nearest_rotation` of its 3x3 block")
    }
}

/// A number to print, and its most significant digits.
struct Rounded(f64, usize);

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = StackString::<32>::of(format_args!("{:.*e}", self.1 - 1, self.0));
        // `Debug` uses an exponent for extreme values, where `Display` would print every zero.
        let short =
            StackString::<32>::of(format_args!("{:?}", digits.as_str().parse().unwrap_or(self.0)));
        f.write_str(short.as_str().trim_end_matches(".0"))
    }
}
