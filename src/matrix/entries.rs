//! Operations that treat each entry by itself, or only move entries about.

use num_traits::Signed;

use super::{Layout, Matrix};
use crate::scalar::checked::{abs, scaled};
use crate::{Scalar, Vector};

/// # Entry by entry
impl<T, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The entries, row by row in either layout. For the order in memory, see
    /// [`as_slice`](Self::as_slice).
    ///
    /// ```
    /// # use laymat::column_major::*;
    /// assert!(Matrix::from_rows([[1, 2], [3, 4]]).iter().eq(&[1, 2, 3, 4]));
    /// ```
    #[doc(alias = "flat")]
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> + DoubleEndedIterator + Clone {
        let entries = self.as_slice();
        (0..R * C).map(move |k| &entries[if L::IS_ROW_MAJOR { k } else { k % C * R + k / C }])
    }
}

impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// Applies a function to each entry and its counterpart, row by row in either layout.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let larger = Matrix::from_rows([[1, 5]]).zip_map(&Matrix::from_rows([[3, 2]]), i32::max);
    /// assert_eq!(larger.to_rows(), [[3, 5]]);
    /// ```
    #[doc(alias = "binaryExpr")]
    #[inline]
    pub fn zip_map<U: Copy, V: Copy>(
        &self,
        other: &Matrix<U, R, C, L>,
        mut f: impl FnMut(T, U) -> V,
    ) -> Matrix<V, R, C, L> {
        Matrix::from_fn(|row, column| f(self[(row, column)], other[(row, column)]))
    }

    /// Exchanges two rows.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// m.swap_rows(0, 1);
    /// assert_eq!(m.to_rows(), [[3, 4], [1, 2]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn swap_rows(&mut self, a: usize, b: usize) {
        let (first, second) = (self.row(a), self.row(b));
        self.set_row(a, second);
        self.set_row(b, first);
    }

    /// Exchanges two columns.
    ///
    /// # Panics
    /// If there is no such column.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// m.swap_columns(0, 1);
    /// assert_eq!(m.to_rows(), [[2, 1], [4, 3]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn swap_columns(&mut self, a: usize, b: usize) {
        let (first, second) = (self.column(a), self.column(b));
        self.set_column(a, second);
        self.set_column(b, first);
    }
}

impl<T: Copy, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// Overwrites the diagonal of a square matrix.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// m.set_diagonal(Vector2::new(7, 8));
    /// assert_eq!(m.to_rows(), [[7, 2], [3, 8]]);
    /// ```
    #[doc(alias = "fill_diagonal")]
    #[inline]
    pub fn set_diagonal(&mut self, diagonal: Vector<T, N>) {
        for i in 0..N {
            self.storage[i][i] = diagonal[i];
        }
    }
}

impl<T: Scalar, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The product of each entry with its counterpart, rounded as in `m * t`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(m.component_mul(&m).to_rows(), [[1, 4], [9, 16]]);
    /// ```
    #[doc(alias("hadamard", "cwiseProduct", "matrixCompMult"))]
    #[inline(always)]
    pub fn component_mul(&self, other: &Self) -> Self {
        self.zip_with(other, scaled)
    }

    /// The absolute value of each entry.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1, -2]]).abs().to_rows(), [[1, 2]]);
    /// ```
    #[doc(alias = "cwiseAbs")]
    #[inline(always)]
    pub fn abs(&self) -> Self
    where
        T: Signed,
    {
        self.zip_with(self, |x, _| abs(x))
    }

    /// The largest absolute value of an entry, or NaN if an entry is NaN.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1, -7], [3, 4]]).max_abs(), 7);
    /// ```
    #[doc(alias = "amax")]
    #[inline]
    pub fn max_abs(&self) -> T
    where
        T: Signed + PartialOrd,
    {
        // The order of the entries does not matter here, so the storage is read as it lies.
        Vector::<T, C>::from_fn(|j| Vector::from(self.storage[j]).max_abs()).max_element()
    }

    /// The diagonal and what lies below it, with zeros above.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1, 2], [3, 4]]).lower_triangle().to_rows(), [[1, 0], [3, 4]]);
    /// ```
    #[doc(alias("tril", "triangularView"))]
    #[inline]
    pub fn lower_triangle(&self) -> Self {
        Self::from_fn(|row, column| if column <= row { self[(row, column)] } else { T::zero() })
    }

    /// The diagonal and what lies above it, with zeros below.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Matrix::from_rows([[1, 2], [3, 4]]).upper_triangle().to_rows(), [[1, 2], [0, 4]]);
    /// ```
    #[doc(alias = "triu")]
    #[inline]
    pub fn upper_triangle(&self) -> Self {
        self.transpose_flipped().lower_triangle().transpose_flipped()
    }
}
