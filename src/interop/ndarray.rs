//! ndarray, for code that also has large or run-time sizes.

use ndarray::{
    Array1, Array2, ArrayBase, ArrayRef1, ArrayRef2, ArrayView2, ArrayViewMut2, Data, Ix1, Ix2,
    Shape, ShapeBuilder,
};

use crate::{Error, Layout, Matrix, Vector};

const WHOLE_SLICE: &str = "a matrix has as many entries as its shape";

/// The shape and order of a matrix's memory.
fn shape<const R: usize, const C: usize, L: Layout>() -> Shape<Ix2> {
    (R, C).set_f(!L::IS_ROW_MAJOR)
}

/// Lends the matrix without a copy: in C order if it is row-major, and otherwise in Fortran order.
///
/// ```
/// # use laymat::column_major::*;
/// let m = Matrix::from_rows([[1, 2, 3], [4, 5, 6]]);
/// let view = ndarray::ArrayView2::from(&m);
/// assert_eq!((view[[0, 2]], view.as_ptr()), (3, m.as_slice().as_ptr()));
/// ```
impl<'a, T, const R: usize, const C: usize, L: Layout> From<&'a Matrix<T, R, C, L>>
    for ArrayView2<'a, T>
{
    #[inline]
    fn from(matrix: &'a Matrix<T, R, C, L>) -> Self {
        Self::from_shape(shape::<R, C, L>(), matrix.as_slice()).expect(WHOLE_SLICE)
    }
}

/// Lends the matrix to be changed, without a copy.
impl<'a, T, const R: usize, const C: usize, L: Layout> From<&'a mut Matrix<T, R, C, L>>
    for ArrayViewMut2<'a, T>
{
    #[inline]
    fn from(matrix: &'a mut Matrix<T, R, C, L>) -> Self {
        Self::from_shape(shape::<R, C, L>(), matrix.as_mut_slice()).expect(WHOLE_SLICE)
    }
}

/// Copies the matrix to the heap, in its own order.
impl<T: Copy, const R: usize, const C: usize, L: Layout> From<Matrix<T, R, C, L>> for Array2<T> {
    fn from(matrix: Matrix<T, R, C, L>) -> Self {
        ArrayView2::from(&matrix).to_owned()
    }
}

/// Copies the vector to the heap. `ArrayView1::from(&vector)` lends it instead.
impl<T: Copy, const N: usize> From<Vector<T, N>> for Array1<T> {
    fn from(vector: Vector<T, N>) -> Self {
        Self::from_iter(vector)
    }
}

/// Takes each entry by its row and column, whatever the array's strides.
///
/// # Errors
/// [`Error::ShapeMismatch`] unless the array has `R` rows and `C` columns.
///
/// ```
/// # use laymat::row_major::*;
/// let array = ndarray::array![[1, 2, 3], [4, 5, 6]];
/// assert_eq!(Matrix::try_from(array.t())?.to_rows(), [[1, 4], [2, 5], [3, 6]]);
/// let error = Matrix3::try_from(&array).unwrap_err();
/// assert_eq!(error.to_string(), "the array is 2x3 where 3x3 is needed");
/// # Ok::<(), Error>(())
/// ```
impl<T: Copy, const R: usize, const C: usize, L: Layout> TryFrom<&ArrayRef2<T>>
    for Matrix<T, R, C, L>
{
    type Error = Error;

    fn try_from(array: &ArrayRef2<T>) -> Result<Self, Error> {
        if array.dim() == (R, C) {
            return Ok(Self::from_fn(|row, column| array[[row, column]]));
        }
        let side = |length| u32::try_from(length).unwrap_or(u32::MAX);
        let found = (side(array.nrows()), side(array.ncols()));
        Err(Error::ShapeMismatch { expected: (side(R), side(C)), found })
    }
}

/// Takes each component by its index, whatever the array's stride.
///
/// # Errors
/// [`Error::LengthMismatch`] unless there are `N`.
impl<T: Copy, const N: usize> TryFrom<&ArrayRef1<T>> for Vector<T, N> {
    type Error = Error;

    fn try_from(array: &ArrayRef1<T>) -> Result<Self, Error> {
        Error::check_length(N, array.len())?;
        Ok(Self::from_fn(|i| array[i]))
    }
}

/// Passes owned arrays and views, and references to them, on to the conversion from `ArrayRef`.
macro_rules! from_any_array {
    ($target:ty, $dimension:ty, [$($generics:tt)*]) => {
        from_any_array!(@one $target, ArrayBase<S, $dimension>, $dimension, [$($generics)*]);
        from_any_array!(@one $target, &ArrayBase<S, $dimension>, $dimension, [$($generics)*]);
    };
    (@one $target:ty, $array:ty, $dimension:ty, [$($generics:tt)*]) => {
        /// Converts as from an `ArrayRef`.
        impl<T: Copy, S: Data<Elem = T>, $($generics)*> TryFrom<$array> for $target {
            type Error = Error;

            #[inline]
            fn try_from(array: $array) -> Result<Self, Error> {
                let array: &ndarray::ArrayRef<T, $dimension> = &array;
                Self::try_from(array)
            }
        }
    };
}

from_any_array!(Matrix<T, R, C, L>, Ix2, [const R: usize, const C: usize, L: Layout]);
from_any_array!(Vector<T, N>, Ix1, [const N: usize]);
