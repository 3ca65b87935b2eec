//! laymat beside other crates: their types, their traits and their scalars.

#[path = "../support/mod.rs"]
mod support;

mod dual_numbers;
mod half_floats;
mod own_functions;
mod own_scalars;
mod with_approx;
mod with_approx_05;
mod with_bytemuck;
mod with_encase;
mod with_glam;
mod with_mint;
mod with_nalgebra;
mod with_ndarray;
mod with_num_dual;
mod with_quickcheck;

use laymat::{Layout, Matrix, Real};

/// A matrix whose entries say where they are: 1, 2, 3 in the first row, 11, 12, 13 in the next.
#[allow(dead_code, reason = "only tests behind features use it")]
fn numbered<T: Real, const R: usize, const C: usize, L: Layout>() -> Matrix<T, R, C, L> {
    Matrix::from_fn(|row, column| T::lit((10 * row + column + 1) as f64))
}

/// Runs each law, a `fn<L: Layout>()`, in both layouts.
macro_rules! for_both_layouts {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            $crate::support::cases!($law:
                row_major<laymat::RowMajor>, column_major<laymat::ColumnMajor>);
        }
    )*};
}
use for_both_layouts;
