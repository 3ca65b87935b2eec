//! Changing a block, a row, a column or a segment in place.

use core::ops::{Deref, DerefMut};

use super::{Layout, Matrix};
use crate::Vector;

/// A copy of a part, which is written back when it is dropped. A reference would not do, since the
/// entries of a block do not lie side by side.
struct Guard<Part, F: FnMut(&Part)> {
    part: Part,
    write_back: F,
}

impl<Part, F: FnMut(&Part)> Deref for Guard<Part, F> {
    type Target = Part;

    #[inline(always)]
    fn deref(&self) -> &Part {
        &self.part
    }
}

impl<Part, F: FnMut(&Part)> DerefMut for Guard<Part, F> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Part {
        &mut self.part
    }
}

impl<Part, F: FnMut(&Part)> Drop for Guard<Part, F> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.write_back)(&self.part);
    }
}

/// # Changing a part in place
///
/// Each gives a guard that derefs to a copy of the part, and writes it back when it is dropped.
impl<T: Copy, const R: usize, const C: usize, L: Layout> Matrix<T, R, C, L> {
    /// The `R2` x `C2` block whose top left entry is at `(row, column)`, to change.
    ///
    /// The guard borrows the whole matrix, so read any other part of it into a variable first.
    ///
    /// # Panics
    /// If the block reaches outside the matrix.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2, 10, 20], [3, 4, 30, 40]]);
    /// let right = m.block::<2, 2>(0, 2);
    /// *m.block_mut::<2, 2>(0, 0) += right;
    /// assert_eq!(m.to_rows(), [[11, 22, 10, 20], [33, 44, 30, 40]]);
    /// ```
    #[doc(alias("fixed_view_mut", "view_mut"))]
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn block_mut<const R2: usize, const C2: usize>(
        &mut self,
        row: usize,
        column: usize,
    ) -> impl DerefMut<Target = Matrix<T, R2, C2, L>> {
        let part = self.block(row, column);
        Guard { part, write_back: move |part| self.set_block(row, column, part) }
    }

    /// One row, to change.
    ///
    /// # Panics
    /// If there is no such row.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// let first = m.row(0);
    /// *m.row_mut(1) -= first * 3;
    /// assert_eq!(m.to_rows(), [[1, 2], [0, -2]]);
    /// ```
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn row_mut(&mut self, row: usize) -> impl DerefMut<Target = Vector<T, C>> {
        Guard { part: self.row(row), write_back: move |part| self.set_row(row, *part) }
    }

    /// One column, to change.
    ///
    /// # Panics
    /// If there is no such column.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let mut m = Matrix::from_rows([[1, 2], [3, 4]]);
    /// *m.column_mut(1) *= 10;
    /// assert_eq!(m.to_rows(), [[1, 20], [3, 40]]);
    /// ```
    #[doc(alias = "col_mut")]
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn column_mut(&mut self, column: usize) -> impl DerefMut<Target = Vector<T, R>> {
        Guard { part: self.column(column), write_back: move |part| self.set_column(column, *part) }
    }
}

impl<T: Copy, const N: usize> Vector<T, N> {
    /// The `M` components from `start` on, to change: a guard that derefs to a copy of them, and
    /// writes it back when it is dropped. It borrows the whole vector, so read any other part first.
    ///
    /// # Panics
    /// If they reach past the end.
    ///
    /// ```
    /// # use laymat::Vector4;
    /// let mut state = Vector4::new(0.0, 10.0, 2.0, -4.0);
    /// let velocity = state.segment::<2>(2);
    /// *state.segment_mut::<2>(0) += velocity * 0.5;
    /// assert_eq!(state, Vector4::new(1.0, 8.0, 2.0, -4.0));
    /// ```
    #[doc(alias = "fixed_rows_mut")]
    #[inline]
    #[track_caller]
    #[must_use]
    pub fn segment_mut<const M: usize>(
        &mut self,
        start: usize,
    ) -> impl DerefMut<Target = Vector<T, M>> {
        Guard { part: self.segment(start), write_back: move |part| self.set_segment(start, *part) }
    }
}
