//! Prints the worst errors found, in the units of the bounds in docs/decompositions.md.
//!
//! `cargo run --release --example accuracy --features fixed`

#[path = "../../tests/support/mod.rs"]
mod support;
#[path = "../../tests/linalg/survey/mod.rs"]
mod survey;

use fixed::types::{I16F16, I32F32};
use survey::{Errors, Method, survey};

/// Matrices of each kind at each size up to 12x12, and at 32x32.
const ROUNDS: (u64, u64) = (200, 5);

fn main() {
    println!("| Decomposition | Error | `f32` | `f64` | `I16F16` | `I32F32` |");
    println!("|---|---|---|---|---|---|");
    let methods = [
        (Method::Lu, "lu"),
        (Method::Cholesky, "cholesky"),
        (Method::Qr, "qr"),
        (Method::Eigen, "symmetric_eigen"),
        (Method::Svd, "svd"),
    ];
    for (method, name) in methods {
        let scalars = [survey::<f32>, survey::<f64>, survey::<I16F16>, survey::<I32F32>];
        let errors = scalars.map(|survey| survey(method, ROUNDS.0, ROUNDS.1));
        let row = |what: &str, error: fn(Errors) -> f64| {
            let cells = errors.map(|errors| format!("{:.2}", error(errors)));
            println!("| `{name}` | {what} | {} |", cells.join(" | "));
        };
        row("product", |errors| errors.product);
        match method {
            Method::Lu | Method::Cholesky => row("residual", |errors| errors.residual),
            _ => row("orthogonality", |errors| errors.orthogonality),
        }
    }
}
