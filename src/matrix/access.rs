//! Reading and changing entries, rows, columns and blocks.

use core::fmt;
use core::ops::{Index, IndexMut};

use super::{Layout, Matrix};
use crate::Vector;

/// # Entries and blocks
impl<T, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The entry `m[(row, column)]`, or `None` where indexing would panic.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!((m.get(1, 0), m.get(0, 2)), (Some(&3), None));
    /// ```
    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> Option<&T> {
        self.as_slice().get(Self::offset(row, column)?)
    }

    /// The entry to change, or `None` where indexing would panic.
    #[inline(always)]
    pub fn get_mut(&mut self, row: usize, column: usize) -> Option<&mut T> {
        self.as_mut_slice().get_mut(Self::offset(row, column)?)
    }

    #[inline(always)]
    #[track_caller]
    fn offset_or_panic(row: usize, column: usize) -> usize {
        match Self::offset(row, column) {
            Some(offset) => offset,
            None => panic!("a {R}x{C} matrix has no entry at row {row}, column {column}"),
        }
    }

    #[inline(always)]
    #[track_caller]
    fn assert_holds_block(row: usize, column: usize, rows: usize, columns: usize) {
        assert!(
            row.saturating_add(rows) <= R && column.saturating_add(columns) <= C,
            "a {R}x{C} matrix has no {rows}x{columns} block at row {row}, column {column}"
        );
    }
}

impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// A copy of one row.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(m.row(1), Vector2::new(3, 4));
    /// ```
    #[inline]
    #[track_caller]
    pub fn row(&self, row: usize) -> Vector<T, C> {
        self.block::<1, C>(row, 0).to_rows()[0].into()
    }

    /// A copy of one column.
    ///
    /// # Panics
    /// If there is no such column.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(m.column(1), Vector2::new(2, 4));
    /// ```
    #[doc(alias = "col")]
    #[inline]
    #[track_caller]
    pub fn column(&self, column: usize) -> Vector<T, R> {
        self.block::<R, 1>(0, column).to_columns()[0].into()
    }

    /// Overwrites one row.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// m.set_row(0, Vector2::new(7, 8));
    /// assert_eq!(m.to_rows(), [[7, 8], [3, 4]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn set_row(&mut self, row: usize, entries: Vector<T, C>) {
        self.set_block(row, 0, &Matrix::from_rows([entries.to_array()]));
    }

    /// Overwrites one column.
    ///
    /// # Panics
    /// If there is no such column.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// m.set_column(0, Vector2::new(7, 8));
    /// assert_eq!(m.to_rows(), [[7, 2], [8, 4]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn set_column(&mut self, column: usize, entries: Vector<T, R>) {
        self.set_block(0, column, &Matrix::from_columns([entries.to_array()]));
    }

    /// A copy of the `R2` x `C2` block whose top left entry is at `(row, column)`.
    ///
    /// # Panics
    /// If the block reaches outside the matrix.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(m.block::<2, 2>(0, 1).to_rows(), [[2, 3], [5, 6]]);
    /// ```
    #[doc(alias("fixed_view", "from_mat4"))]
    #[inline]
    #[track_caller]
    pub fn block<const R2: usize, const C2: usize>(
        &self,
        row: usize,
        column: usize,
    ) -> Matrix<T, R2, C2, L> {
        Self::assert_holds_block(row, column, R2, C2);
        Matrix::from_fn(|i, j| self[(row + i, column + j)])
    }

    /// Overwrites the block whose top left entry is at `(row, column)`.
    ///
    /// # Panics
    /// If the block reaches outside the matrix, which is then unchanged.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::<i32, 2, 3>::zeros();
    /// m.set_block(0, 1, &Matrix2::identity());
    /// assert_eq!(m.to_rows(), [[0, 1, 0], [0, 0, 1]]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn set_block<const R2: usize, const C2: usize>(
        &mut self,
        row: usize,
        column: usize,
        block: &Matrix<T, R2, C2, L>,
    ) {
        Self::assert_holds_block(row, column, R2, C2);
        for i in 0..R2 {
            for j in 0..C2 {
                self[(row + i, column + j)] = block[(i, j)];
            }
        }
    }
}

impl<T: Copy, const N: usize, L: Layout> Matrix<T, N, N, L> {
    /// The diagonal of a square matrix.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// assert_eq!(m.diagonal(), Vector2::new(1, 4));
    /// ```
    #[inline]
    pub fn diagonal(&self) -> Vector<T, N> {
        Vector::from_fn(|i| self[(i, i)])
    }
}

/// `m[(row, column)]`, counted from zero. It panics outside the matrix.
impl<T, const R: usize, const C: usize, L: Layout> Index<(usize, usize)> for Matrix<T, R, C, L> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.as_slice()[Self::offset_or_panic(row, column)]
    }
}

impl<T, const R: usize, const C: usize, L: Layout> IndexMut<(usize, usize)> for Matrix<T, R, C, L> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.as_mut_slice()[Self::offset_or_panic(row, column)]
    }
}

/// Prints the rows, as `[[1, 2], [3, 4]]`; `{:#?}` puts each on a line of its own.
impl<T: fmt::Debug, const R: usize, const C: usize, L: Layout> fmt::Debug for Matrix<T, R, C, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let between_rows = if f.alternate() { ",\n " } else { ", " };
        f.write_str("[")?;
        for row in 0..R {
            write!(f, "{}[", if row == 0 { "" } else { between_rows })?;
            for column in 0..C {
                f.write_str(if column == 0 { "" } else { ", " })?;
                self[(row, column)].fmt(f)?;
            }
            f.write_str("]")?;
        }
        f.write_str("]")
    }
}
