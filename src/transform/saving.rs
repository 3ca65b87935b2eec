//! What is saved must load, so a rotation that has drifted too far is renormalised on its way out.
//!
//! Saving asks only for a `Scalar`, which has no square root. So this is done in `f64`.

use crate::precision::is_fixed;
use crate::precision::tolerance::MATRIX_DRIFT;
use crate::scalar::largest_magnitude;
use crate::{Error, Matrix3, Quaternion, Rigid, RowMajor, Scalar, Vector3, Vector4};

/// A little under the loader's limit, as the loader measures in its own, perhaps coarser, scalar.
const MOST_DRIFT: f64 = 0.9 * MATRIX_DRIFT;

/// Fixed point never drifts: its products renormalise.
fn needs_mending<T: Scalar>(drift: f64) -> bool {
    !is_fixed::<T>() && drift > MOST_DRIFT
}

impl<T: Scalar> Quaternion<T> {
    /// The `x`, `y`, `z` and `w` to save.
    pub(crate) fn loadable(&self) -> [T; 4] {
        let own = Vector4::from(self.to_xyzw());
        let mended = |q: Vector4<f64>| {
            if needs_mending::<T>((q.length() - 1.0).abs()) {
                q.normalize()?.cast()
            } else {
                Ok(own)
            }
        };
        own.cast().and_then(mended).unwrap_or(own).to_array()
    }
}

impl<T: Scalar> Rigid<T> {
    /// The motion to save.
    pub(crate) fn loadable(&self) -> Self {
        let mended = |rotation: Matrix3<f64, RowMajor>| -> Result<Self, Error> {
            let excess = rotation.transpose() * rotation - Matrix3::identity();
            if !needs_mending::<T>(largest_magnitude(excess.as_slice())) {
                return Ok(*self);
            }
            let drifted =
                Rigid::from_basis(rotation.to_columns().map(Vector3::from), Vector3::zeros());
            let [x, y, z] = drifted.renormalize().basis();
            Ok(Self::from_basis([x.cast()?, y.cast()?, z.cast()?], self.translation()))
        };
        self.rotation().cast().and_then(mended).unwrap_or(*self)
    }
}
