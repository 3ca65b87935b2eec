//! [`Rigid`]: a rotation and a translation.

mod inverse;

use core::fmt;

use crate::{Layout, Matrix3, Matrix4, RowMajor, Scalar, Vector3};

/// A rotation followed by a translation: a pose, or the view that undoes one.
#[doc(alias("Isometry3", "SE3", "Pose"))]
#[derive(Clone, Copy)]
pub struct Rigid<T> {
    /// The three axes and the translation, each padded to four lanes. The padding means nothing.
    columns: [[T; 4]; 4],
}

impl<T: Scalar> Rigid<T> {
    /// The caller vouches that the first three columns are a rotation.
    #[inline(always)]
    pub(crate) fn from_padded_columns(columns: [[T; 4]; 4]) -> Self {
        Self { columns }
    }

    /// The rotation, as a matrix whose columns are the rotated axes.
    #[inline]
    pub fn rotation<L: Layout>(&self) -> Matrix3<T, L> {
        Matrix3::from_fn(|row, column| self.columns[column][row])
    }

    /// The translation: where the origin goes.
    #[inline]
    pub fn translation(&self) -> Vector3<T> {
        Vector3::from_fn(|row| self.columns[3][row])
    }
}

impl<T: Scalar> PartialEq for Rigid<T> {
    fn eq(&self, other: &Self) -> bool {
        Matrix4::<T, RowMajor>::from(*self) == Matrix4::from(*other)
    }
}

impl<T: Scalar> fmt::Debug for Rigid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rigid")
            .field("rotation", &self.rotation::<RowMajor>())
            .field("translation", &self.translation())
            .finish()
    }
}
