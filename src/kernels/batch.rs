//! One 4x4 matrix applied to a slice of points or vectors.

use super::Kernels;
use crate::Scalar;

/// The work of one batch call. Input and output are equally long.
pub enum Batch<'a, T> {
    Points(&'a [[T; 3]], &'a mut [[T; 3]]),
    PointsInPlace(&'a mut [[T; 3]]),
    Vectors(&'a [[T; 4]], &'a mut [[T; 4]]),
}

impl<T: Scalar> Batch<'_, T> {
    /// Does the work in a loop over single points, as any scalar can.
    #[inline]
    pub(super) fn one_by_one(self, columns: &[[T; 4]; 4]) {
        match self {
            Self::Points(input, output) => {
                for (point, result) in input.iter().zip(output) {
                    *result = affine(columns, *point, T::one());
                }
            }
            Self::PointsInPlace(points) => {
                for point in points {
                    *point = affine(columns, *point, T::one());
                }
            }
            Self::Vectors(input, output) => {
                for (vector, result) in input.iter().zip(output) {
                    [*result] = super::of::<T>().multiply_columns(columns, &[*vector]);
                }
            }
        }
    }
}

/// The top three rows of a matrix times `(x, y, z, w)`. The fourth is left out, as it might
/// overflow an integer to no purpose.
#[inline(always)]
pub(crate) fn affine<T: Scalar>(columns: &[[T; 4]; 4], [x, y, z]: [T; 3], w: T) -> [T; 3] {
    let top = |[x, y, z, _]: [T; 4]| [x, y, z];
    let top_rows = [top(columns[0]), top(columns[1]), top(columns[2]), top(columns[3])];
    super::of::<T>().multiply_columns(&top_rows, &[[x, y, z, w]])[0]
}
