//! The order in which a matrix lies in memory.

use core::fmt::Debug;
use core::hash::Hash;

mod private {
    pub trait Sealed {}
    impl Sealed for super::RowMajor {}
    impl Sealed for super::ColumnMajor {}
}

/// [`RowMajor`] or [`ColumnMajor`].
///
/// Layout is memory, never meaning: indexing, arithmetic, printing and saved files are the same
/// in both, bit for bit. It shows only in [`as_slice`](crate::Matrix::as_slice).
///
/// ```
/// use laymat::{ColumnMajor, Matrix2, RowMajor};
///
/// let rows = Matrix2::<i32, RowMajor>::from_rows([[1, 2], [3, 4]]);
/// let columns = rows.to_layout::<ColumnMajor>();
/// assert_eq!(rows[(0, 1)], columns[(0, 1)]);
/// assert_eq!(rows.as_slice(), [1, 2, 3, 4]);
/// assert_eq!(columns.as_slice(), [1, 3, 2, 4]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a matrix layout",
    label = "expected `RowMajor` or `ColumnMajor`",
    note = "in generic code, add the bound `L: laymat::Layout`"
)]
pub trait Layout:
    private::Sealed + Copy + Debug + Default + Eq + Hash + Send + Sync + 'static
{
    /// The other layout.
    type Flipped: Layout<Flipped = Self>;

    /// Whether this is [`RowMajor`]: the `transpose` flag of `glUniformMatrix4fv`.
    const IS_ROW_MAJOR: bool;
}

/// Row after row, as C, numpy and OpenCV store matrices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RowMajor;

/// Column after column, as OpenGL, Eigen, glam and nalgebra store matrices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ColumnMajor;

impl Layout for RowMajor {
    type Flipped = ColumnMajor;
    const IS_ROW_MAJOR: bool = true;
}

impl Layout for ColumnMajor {
    type Flipped = RowMajor;
    const IS_ROW_MAJOR: bool = false;
}
