//! The operations and their targets.

mod batches;
mod four_by_four;
mod larger;
mod motion;
mod three_by_three;

pub use four_by_four::single::product as single_product;

use crate::Spec;

/// Our contender in each layout, from an expression that names the layout `L`.
macro_rules! both_layouts {
    (|$layout:ident, $name:ident| $contender:expr) => {
        vec![
            {
                type $layout = laymat::ColumnMajor;
                let $name = "laymat column-major";
                $contender
            },
            {
                type $layout = laymat::RowMajor;
                let $name = "laymat row-major";
                $contender
            },
        ]
    };
}
use both_layouts;

/// Every row of the table that is timed within one process.
#[rustfmt::skip]
pub fn all() -> Vec<Spec> {
    use four_by_four::{double, single};
    let row = |name, targets, build| Spec { name, targets, build };
    vec![
        row("batch of 4,096 points, f32", [0.6; 2], batches::single::points),
        row("batch of 4,096 4-vectors, f32", [0.6; 2], batches::single::vectors),
        row("batch of 4,096 points, f64", [0.7; 2], batches::double::points),
        row("batch of 4,096 4-vectors, f64", [0.7; 2], batches::double::vectors),
        row("batch of 4 million points, f32", [1.1; 2], batches::against_copy::<4_000_000>),
        row("batch of 40 million points, f32", [1.1; 2], batches::against_copy::<40_000_000>),
        row("4x4 product, f32", [1.05; 2], single::product),
        row("4x4 product, f64", [1.05; 2], double::product),
        row("4x4 product, I16F16", [1.0; 2], four_by_four::fixed_product),
        row("4x4 times a vector, f32", [1.25, 1.75], single::times_vector),
        row("4x4 times a vector, f64", [1.1; 2], double::times_vector),
        row("4x4 inverse, f32", [1.0; 2], single::inverse),
        row("4x4 inverse, f64", [1.0; 2], double::inverse),
        row("4x4 determinant, f32", [1.0, 1.2], single::determinant),
        row("4x4 determinant, f64", [1.0, 1.2], double::determinant),
        row("lookAt, f32", [0.85; 2], single::look_at),
        row("lookAt, f64", [1.0; 2], double::look_at),
        row("3x3 product, f32", [1.15; 2], three_by_three::product),
        row("3x3 inverse, f32", [1.15; 2], three_by_three::inverse),
        row("quaternion product, f32", [1.15; 2], motion::quaternion_product),
        row("quaternion times a vector, f32", [1.15; 2], motion::quaternion_rotation),
        row("Rigid product, f32", [1.15; 2], motion::rigid_product),
        row("Rigid inverse, f32", [1.15; 2], motion::rigid_inverse),
        row("Camera::project, f32", [1.15; 2], motion::project),
        row("6x6 product, f64", [1.0; 2], larger::product::<6>),
        row("12x12 product, f64", [0.6; 2], larger::product::<12>),
        row("6x6 LU solve, f64", [0.8; 2], larger::six::lu_solve),
        row("12x12 LU solve, f64", [0.8; 2], larger::twelve::lu_solve),
        row("6x6 Cholesky, f64", [0.6; 2], larger::six::cholesky),
        row("12x12 Cholesky, f64", [0.8; 2], larger::twelve::cholesky),
        row("3x3 SVD, f32", [0.7; 2], larger::single::svd),
        row("3x3 SVD, f64", [0.7; 2], larger::double::svd),
        row("3x3 symmetric eigen, f32", [0.7; 2], larger::single::symmetric_eigen),
        row("3x3 symmetric eigen, f64", [0.7; 2], larger::double::symmetric_eigen),
    ]
}
