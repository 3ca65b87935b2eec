//! Up to 64x64, each decomposition fits the 2 MiB that a spawned thread has by default. The matrix
//! equations do so up to 16x16.

#![cfg(feature = "fixed")]

use fixed::types::I32F32;
use laymat::{LeastSquares, RowMajor};

use crate::inputs::Square;

/// This scalar has the largest working type.
type Large = Square<I32F32, 64>;

#[test]
fn the_widest_scalar_fits_a_thread() {
    let calls: [fn(&Large) -> bool; 14] = [
        |a| a.svd().is_ok(),
        |a| a.singular_values().is_ok(),
        |a| a.polar().is_ok(),
        |a| a.nearest_rotation().is_ok(),
        |a| a.qr().is_ok_and(|qr| qr.solve(a.column(0)).is_ok()),
        |a| a.rq().is_ok(),
        |a| a.symmetric_eigen().is_ok(),
        |a| a.eigenvalues().is_ok(),
        |a| a.eigen().is_ok(),
        |a| a.schur().is_ok(),
        |a| a.exp().is_ok(),
        |a| a.ldlt().is_ok_and(|ldlt| ldlt.solve(ldlt.root().column(0)).is_ok()),
        |a| rows(a).covariance::<RowMajor>().is_ok(),
        |a| rows(a).null_vector().is_ok(),
    ];
    // Equal values send the decompositions on to their careful precision.
    let work = move || calls.map(|call| call(&(Large::identity() * I32F32::from_num(0.5))));
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), [true; 14]);
}

#[test]
fn so_does_a_riccati_equation_which_calls_the_lyapunov_solver() {
    let one = Square::<I32F32, 16>::identity();
    let work = move || (-one).solve_riccati(&one, &one, &one).is_ok();
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap();
    assert!(thread.join().unwrap());
}

fn rows(a: &Large) -> LeastSquares<I32F32, 64> {
    (0..64).map(|i| (a.row(i), I32F32::ONE)).collect()
}
