//! Constructors.

use core::ops::Neg;

use num_traits::{ConstOne, ConstZero};

use super::{Layout, Matrix, Matrix3};
use crate::kernels::arrays::reshape;
use crate::scalar::Kind;
use crate::scalar::checked::neg;
use crate::{Error, Scalar, Vector, Vector3};

/// # Building
impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The matrix whose entries are `entry(row, column)`, called row by row in either layout.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// let m = Matrix::from_fn(|row, column| 10 * row + column);
    /// assert_eq!(m.to_rows(), [[0, 1, 2], [10, 11, 12]]);
    /// ```
    #[inline(always)]
    pub fn from_fn(mut entry: impl FnMut(usize, usize) -> T) -> Self {
        if const { R == 0 || C == 0 } {
            return Self::from_storage(*reshape::<T, 0, 0, R, C>(&[]));
        }
        // The compiler unrolls these loops, but often leaves nested `array::from_fn`s as calls.
        let mut matrix = Self::splat(entry(0, 0));
        for column in 1..C {
            matrix[(0, column)] = entry(0, column);
        }
        for row in 1..R {
            for column in 0..C {
                matrix[(row, column)] = entry(row, column);
            }
        }
        matrix
    }

    /// The matrix with every entry equal to `value`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::splat(7).to_rows(), [[7, 7]]);
    /// ```
    #[doc(alias("repeat", "from_element", "Constant", "full"))]
    #[inline(always)]
    pub const fn splat(value: T) -> Self {
        Self::from_storage([[value; R]; C])
    }

    /// The matrix with these vectors as its rows.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_row_vectors([Vector2::new(1, 2), Vector2::new(3, 4)]);
    /// assert_eq!(m.to_rows(), [[1, 2], [3, 4]]);
    /// ```
    #[inline(always)]
    pub const fn from_row_vectors(rows: [Vector<T, C>; R]) -> Self {
        Self::from_rows(*Vector::as_nested(&rows))
    }

    /// The matrix with these vectors as its columns.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_column_vectors([Vector2::new(1, 2), Vector2::new(3, 4)]);
    /// assert_eq!(m.to_rows(), [[1, 3], [2, 4]]);
    /// ```
    #[doc(alias("from_cols", "column_stack"))]
    #[inline(always)]
    pub const fn from_column_vectors(columns: [Vector<T, R>; C]) -> Self {
        Self::from_columns(*Vector::as_nested(&columns))
    }

    /// Reads a flat list that holds one row after another.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless it has `R * C` entries.
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// assert_eq!(Matrix2::from_row_major_slice(&[1, 2, 3, 4])?.to_rows(), [[1, 2], [3, 4]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "from_row_slice")]
    #[inline]
    pub fn from_row_major_slice(entries: &[T]) -> Result<Self, Error> {
        Error::check_length(R * C, entries.len())?;
        Ok(Self::from_fn(|row, column| entries[row * C + column]))
    }

    /// Reads a flat list that holds one column after another.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless it has `R * C` entries.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix2::from_column_major_slice(&[1, 2, 3, 4])?.to_rows(), [[1, 3], [2, 4]]);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("from_column_slice", "from_cols_slice", "from_cols_array", "make_mat4"))]
    #[inline]
    pub fn from_column_major_slice(entries: &[T]) -> Result<Self, Error> {
        Matrix::<T, C, R, L::Flipped>::from_row_major_slice(entries).map(|m| m.transpose_flipped())
    }
}

impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The matrix of zeros.
    #[inline]
    pub fn zeros() -> Self {
        const { Kind::assert_supported::<T>() };
        Self::from_storage([[T::zero(); R]; C])
    }

    /// Ones on the diagonal and zeros elsewhere. It need not be square.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::<i32, 2, 3>::identity().to_rows(), [[1, 0, 0], [0, 1, 0]]);
    /// ```
    #[doc(alias = "eye")]
    #[inline]
    pub fn identity() -> Self {
        // `zeros` asks this too, but the compiler names only the first caller in its error.
        const { Kind::assert_supported::<T>() };
        let mut identity = Self::zeros();
        for i in 0..R.min(C) {
            identity[(i, i)] = T::one();
        }
        identity
    }

    /// The outer product `v·wᵀ`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_outer(Vector2::new(1, 2), Vector3::new(1, 10, 100));
    /// assert_eq!(m.to_rows(), [[1, 10, 100], [2, 20, 200]]);
    /// ```
    #[doc(alias = "outerProduct")]
    #[inline]
    pub fn from_outer(v: Vector<T, R>, w: Vector<T, C>) -> Self {
        Matrix::from_columns([v.to_array()]) * Matrix::from_rows([w.to_array()])
    }
}

impl<T: Scalar, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The square matrix with this diagonal, and zeros elsewhere.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_diagonal(Vector2::new(2, 3)).to_rows(), [[2, 0], [0, 3]]);
    /// ```
    #[inline]
    pub fn from_diagonal(diagonal: Vector<T, N>) -> Self {
        Self::from_fn(|row, column| if row == column { diagonal[row] } else { T::zero() })
    }
}

impl<T: Scalar + Neg<Output = T>, L: Layout> Matrix3<T, L> {
    /// The skew-symmetric matrix that takes any `w` to `v.cross(w)`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let (v, w) = (Vector3::new(1, 2, 3), Vector3::new(4, 5, 6));
    /// assert_eq!(Matrix3::from_cross(v) * w, v.cross(w));
    /// ```
    #[doc(alias("cross_matrix", "skew", "hat", "matrixCross3", "asSkewSymmetric"))]
    #[inline(always)]
    pub fn from_cross(v: Vector3<T>) -> Self {
        let ([x, y, z], zero) = (v.to_array(), T::zero());
        Self::from_rows([[zero, neg(z), y], [z, zero, neg(x)], [neg(y), x, zero]])
    }
}

/// # Constants
///
/// They exist for scalars with num-traits' `ConstZero` and `ConstOne`, as the built-in ones have.
/// With a generic `T`, call [`zeros`](Self::zeros) and [`identity`](Self::identity).
///
/// ```
/// # use laymat::row_major::*;
/// static BONES: [Matrix4<f32>; 64] = [Matrix4::IDENTITY; 64];
/// assert_eq!(BONES[0] - BONES[1], Matrix4::ZERO);
/// ```
impl<T: Copy + ConstZero, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// Every entry is zero.
    pub const ZERO: Self = Self::splat(T::ZERO);
}

impl<T: Copy + ConstZero + ConstOne, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// Ones on the diagonal and zeros elsewhere. It need not be square.
    pub const IDENTITY: Self = {
        let (mut rows, mut i) = ([[T::ZERO; C]; R], 0);
        while i < R && i < C {
            rows[i][i] = T::ONE;
            i += 1;
        }
        Self::from_rows(rows)
    };
}

/// The matrix of zeros, as the default of a number is zero.
impl<T: Scalar, const R: usize, const C: usize, L: Layout> Default for Matrix<T, R, C, L> {
    #[inline]
    fn default() -> Self {
        Self::zeros()
    }
}
