//! What shape a reader wants, and whether what it found will do.
//!
//! Readers put numbers into a slice in the order that they come, and count any that do not fit.
//! Only then is the shape judged, so that a message can give the whole of it.

use core::fmt;

use super::Problem;
use crate::{Layout, Matrix, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
}

impl Shape {
    pub(crate) const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.columns, self.rows)
    }

    /// The number of entries, if a `usize` holds it.
    pub(crate) fn count(self) -> Option<usize> {
        self.rows.checked_mul(self.columns)
    }

    /// Whether this is one row or one column, whose entries both orders list alike.
    pub(crate) fn is_line(self) -> bool {
        self.rows.min(self.columns) <= 1
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The order of a list of entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Rows,
    Columns,
    Diagonal,
}

impl Order {
    /// Columns for rows, and rows for columns.
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Rows { Self::Columns } else { Self::Rows }
    }
}

/// The kind and shape of the value that is being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Matrix(Shape),
    /// One column or one row.
    Vector(usize),
    /// One column or one row, of any length up to this.
    Line(usize),
    /// 4x4, or its upper three rows.
    Pose,
    /// 3x3, in a place where a file may have a quaternion instead.
    Rotation,
    /// A vector of three, or one number for all of them.
    Scale,
    /// 3x3, or a line: of its nine entries in either order, or of four or more parameters.
    CameraMatrix,
}

impl Wanted {
    /// The shapes that will do. The first is the one that is written. For a [`Self::Line`] they are
    /// the longest.
    pub(crate) fn shapes(self) -> [Shape; 2] {
        match self {
            Self::Matrix(shape) => [shape; 2],
            Self::Vector(length) | Self::Line(length) => {
                [Shape::new(length, 1), Shape::new(1, length)]
            }
            Self::Pose => [Shape::new(4, 4), Shape::new(3, 4)],
            Self::Scale => Self::Vector(3).shapes(),
            Self::Rotation | Self::CameraMatrix => [Shape::new(3, 3); 2],
        }
    }

    pub(crate) fn accepts(self, shape: Shape) -> bool {
        match (self, shape.rows, shape.columns) {
            (Self::Line(most), 1, length) | (Self::Line(most), length, 1) => length <= most,
            // OpenCV writes an empty list as 0x0.
            (Self::Line(_), 0, 0) | (Self::Scale, 1, 1) => true,
            (Self::CameraMatrix, 1, 4..=9) | (Self::CameraMatrix, 4..=9, 1) => true,
            _ => self.shapes().contains(&shape),
        }
    }

    /// Judges a table of rows, or of columns: `written` has the number of lines and their length.
    pub(crate) fn table(self, written: Shape, order: Order) -> Result<Found, Problem> {
        let shape = if order == Order::Columns { written.transposed() } else { written };
        if self.accepts(shape) {
            Ok(Found { shape, order })
        } else {
            Err(Problem::Shape(shape, self))
        }
    }

    /// Judges a flat list, whose order may not be known.
    pub(crate) fn list(self, count: usize, order: Option<Order>) -> Result<Found, Problem> {
        let mut shapes = core::iter::once(Shape::new(count, 1)).chain(self.shapes());
        let shape = shapes.find(|&shape| shape.count() == Some(count) && self.accepts(shape));
        let shape = shape.ok_or(Problem::Count(count, self))?;
        let order = order.or(shape.is_line().then_some(Order::Rows));
        Ok(Found { shape, order: order.ok_or(Problem::Unordered(count))? })
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matrix(shape) => write!(f, "a {shape} matrix"),
            Self::Scale => f.write_str("one number or a vector of 3"),
            Self::Vector(length) => write!(f, "a vector of {length}"),
            Self::Line(most) => write!(f, "a list of up to {most} numbers"),
            Self::Pose => f.write_str("a 4x4 or 3x4 pose"),
            Self::Rotation => f.write_str("a 3x3 rotation"),
            Self::CameraMatrix => f.write_str("a 3x3 camera matrix or [fx, fy, cx, cy]"),
        }
    }
}

/// How a field's attribute says that its matrix is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The default. It writes rows, and reads every form that states its own order.
    Rows,
    Columns,
    Flat(Order),
}

impl Form {
    /// The order of the entries, and for nested lists their number and length.
    pub(crate) fn lists(self, wanted: Wanted) -> (Order, Option<Shape>) {
        let shape = wanted.shapes()[0];
        let is_vector = matches!(wanted, Wanted::Vector(_) | Wanted::Line(_) | Wanted::Scale);
        match self {
            Self::Rows if is_vector => (Order::Rows, None),
            Self::Rows => (Order::Rows, Some(shape)),
            Self::Columns => (Order::Columns, Some(shape.transposed())),
            Self::Flat(order) => (order, None),
        }
    }
}

/// How the numbers that were read make a matrix.
#[derive(Clone, Copy)]
pub struct Found {
    pub(crate) shape: Shape,
    pub(crate) order: Order,
}

impl Found {
    /// The matrix. Rows that were not found are the identity's, as the last of a 3x4 pose is.
    pub(crate) fn arrange<T: Scalar, const R: usize, const C: usize, L: Layout>(
        self,
        numbers: &[T],
    ) -> Matrix<T, R, C, L> {
        Matrix::from_fn(|row, column| match self.order {
            Order::Rows if row < self.shape.rows => numbers[row * self.shape.columns + column],
            Order::Columns if row < self.shape.rows => numbers[column * self.shape.rows + row],
            _ if row != column => T::zero(),
            Order::Diagonal => numbers[row],
            _ => T::one(),
        })
    }
}
