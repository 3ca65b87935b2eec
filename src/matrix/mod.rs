//! The matrix type: how it is stored, and the few functions that know.

mod access;
mod build;
mod checked;
mod convert;
mod dimension;
mod entries;
mod layout;
mod measures;
pub(crate) mod operator_macros;
mod operators;
mod parts_mut;
mod power;
mod shapes;
pub(crate) mod vector;

use core::marker::PhantomData;

pub use dimension::{Const, Minus, Plus, Times};
pub use layout::{ColumnMajor, Layout, RowMajor};

use crate::kernels::arrays::{Stored, reshape, transposed};

/// A matrix of `R` rows and `C` columns of `T`, stored in the layout `L`.
///
/// Vectors are columns: a transform is applied as `m * v`, and keeps its translation in the last
/// column. That holds in both layouts, which differ in memory only. A matrix is exactly `R * C`
/// scalars, with no padding.
///
/// Operators take one layout on both sides; to mix them, write `a * b.to_layout()`. Code that
/// needs only one layout imports [`row_major`](crate::row_major) or
/// [`column_major`](crate::column_major), where `L` is filled in.
///
/// ```
/// use laymat::{Layout, Matrix, Real, RowMajor, Vector2, Vector3};
///
/// fn drop_z<T: Real, L: Layout>() -> Matrix<T, 2, 3, L> {
///     Matrix::from_fn(|row, column| if row == column { T::one() } else { T::zero() })
/// }
///
/// assert_eq!(drop_z::<f32, RowMajor>() * Vector3::new(1.0, 2.0, 3.0), Vector2::new(1.0, 2.0));
/// ```
#[doc(alias("SMatrix", "mat"))]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
#[repr(transparent)]
pub struct Matrix<T, const R: usize, const C: usize, L> {
    /// A flat buffer. Its nesting is that of the columns only when `L` is `ColumnMajor`.
    storage: [[T; R]; C],
    layout: PhantomData<L>,
}

/// A 2x2 matrix.
#[doc(alias("Mat2", "mat2"))]
pub type Matrix2<T, L> = Matrix<T, 2, 2, L>;
/// A 3x3 matrix.
#[doc(alias("Mat3", "mat3"))]
pub type Matrix3<T, L> = Matrix<T, 3, 3, L>;
/// A 4x4 matrix.
#[doc(alias("Mat4", "mat4"))]
pub type Matrix4<T, L> = Matrix<T, 4, 4, L>;
/// A 6x6 matrix, such as the covariance of a pose.
pub type Matrix6<T, L> = Matrix<T, 6, 6, L>;

/// # Rows, columns and memory
impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The matrix with these rows: as it is written on paper, in either layout.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// const SHEAR: Matrix2<i32> = Matrix2::from_rows([[1, 5], [0, 1]]);
    /// assert_eq!(SHEAR[(0, 1)], 5);
    /// ```
    #[inline]
    pub const fn from_rows(rows: [[T; C]; R]) -> Self {
        Self::from_storage(if L::IS_ROW_MAJOR { *reshape(&rows) } else { transposed(&rows) })
    }

    /// The matrix with these columns.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_columns([[1, 2], [3, 4]]).to_rows(), [[1, 3], [2, 4]]);
    /// ```
    #[doc(alias("from_cols", "from_cols_array_2d"))]
    #[inline]
    pub const fn from_columns(columns: [[T; R]; C]) -> Self {
        Self::from_storage(if L::IS_ROW_MAJOR { *reshape(&transposed(&columns)) } else { columns })
    }

    /// The rows, as arrays.
    #[inline]
    pub const fn to_rows(&self) -> [[T; C]; R] {
        if L::IS_ROW_MAJOR { *reshape(&self.storage) } else { transposed(&self.storage) }
    }

    /// The columns, as arrays.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(m.to_columns(), [[1, 3], [2, 4]]);
    /// ```
    #[doc(alias = "to_cols_array_2d")]
    #[inline]
    pub const fn to_columns(&self) -> [[T; R]; C] {
        if L::IS_ROW_MAJOR { transposed(reshape(&self.storage)) } else { self.storage }
    }

    #[inline(always)]
    pub(crate) const fn from_storage(storage: [[T; R]; C]) -> Self {
        Self { storage, layout: PhantomData }
    }
}

impl<T, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The entries in storage order: the one place where the layout shows.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// assert_eq!(Matrix::from_rows([[1, 2], [3, 4]]).as_slice(), [1, 3, 2, 4]);
    /// ```
    #[doc(alias = "value_ptr")]
    #[inline(always)]
    pub const fn as_slice(&self) -> &[T] {
        self.storage.as_flattened()
    }

    /// The entries in storage order, to change.
    #[inline(always)]
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self.storage.as_flattened_mut()
    }

    /// Where an entry lies in [`as_slice`](Self::as_slice), if the matrix has it.
    #[inline(always)]
    const fn offset(row: usize, column: usize) -> Option<usize> {
        match L::IS_ROW_MAJOR {
            _ if row >= R || column >= C => None,
            true => Some(row * C + column),
            false => Some(column * R + row),
        }
    }
}

impl<T, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The storage, as the kernels take it.
    #[inline(always)]
    pub(crate) const fn stored(&self) -> Stored<'_, T, N> {
        Stored { arrays: &self.storage, are_rows: L::IS_ROW_MAJOR }
    }
}
