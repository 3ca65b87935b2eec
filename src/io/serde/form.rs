//! The ways in which a matrix can be laid out as lists.

use crate::io::format::{Order, Shape, Wanted};

/// How a field's attribute says that its matrix is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The default. It writes rows, and reads every form that states its own order.
    Rows,
    Columns,
    Flat(Order),
}

impl Form {
    /// The order of the entries, and for nested lists their number and length.
    pub(super) fn lists(self, wanted: Wanted) -> (Order, Option<Shape>) {
        let shape = wanted.shapes()[0];
        match self {
            Self::Rows if matches!(wanted, Wanted::Vector(_) | Wanted::Line(_)) => {
                (Order::Rows, None)
            }
            Self::Rows => (Order::Rows, Some(shape)),
            Self::Columns => (Order::Columns, Some(shape.transposed())),
            Self::Flat(order) => (order, None),
        }
    }
}
