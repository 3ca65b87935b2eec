//! A projective map, kept with all its digits for many fixed-point inputs.

/// `(x, y, z) ↦ a·x + b·y + c·z + d`, in integers that a public struct can name.
///
/// The four coefficients share one exponent, and each has two digits of nearly half a word. So a
/// value is two exact sums of products, and nothing is normalised on the way.
#[derive(Clone, Copy)]
#[cfg(feature = "fixed")]
pub(crate) struct KeptRow {
    pub(crate) high: [i64; 4],
    pub(crate) low: [i64; 4],
    /// The last coefficient multiplies this count of steps. It is the power of two that brings `d`
    /// nearest to the others in size, so that none loses digits to it.
    pub(crate) unit: i64,
    /// The power of two that one unit of a low digit stands for, times one step.
    pub(crate) exponent: i32,
}

/// The rows of a 4x4 matrix, of which the last is positive for a point that may be projected.
/// Without fixed point it takes no room.
#[derive(Clone, Copy)]
pub struct KeptMap {
    #[cfg(feature = "fixed")]
    pub(crate) rows: [KeptRow; 4],
    /// Whether the other three rows are divided by the last.
    #[cfg(feature = "fixed")]
    pub(crate) divides: bool,
}
