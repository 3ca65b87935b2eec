//! One 4x4 matrix applied to a slice of points or vectors.

use super::Kernels;
use super::arrays::Stored;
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
    pub(crate) fn one_by_one(self, columns: &[[T; 4]; 4]) {
        let (kernels, matrix) = (super::of::<T>(), Stored { arrays: columns, are_rows: false });
        match self {
            Self::Points(input, output) => {
                for (point, result) in input.iter().zip(output) {
                    *result = kernels.affine(matrix, *point, true);
                }
            }
            Self::PointsInPlace(points) => {
                for point in points {
                    *point = kernels.affine(matrix, *point, true);
                }
            }
            Self::Vectors(input, output) => {
                for (vector, result) in input.iter().zip(output) {
                    [*result] = kernels.multiply_columns(columns, &[*vector]);
                }
            }
        }
    }
}
