//! The stack that a call takes is bounded, whichever path its data sends it down.

#![cfg(any(debug_assertions, all(target_arch = "x86_64", target_os = "linux", feature = "fixed")))]

#[path = "../support/mod.rs"]
mod support;

#[cfg(debug_assertions)]
mod in_a_debug_build;
#[cfg(not(debug_assertions))]
mod in_a_release_build;

use std::hint::black_box;

use laymat::{Error, Matrix, Real, RowMajor, Vector};

type Square<T, const N: usize> = Matrix<T, N, N, RowMajor>;

/// A call, and whether it got as far as it should.
type Call<T, const N: usize> = fn(&Square<T, N>) -> bool;

fn is_judged<R>(result: &Result<R, Error>) -> bool {
    use Error::{NotPositiveDefinite, Overflow, Singular};
    matches!(black_box(result), Ok(_) | Err(Singular | NotPositiveDefinite | Overflow))
}

/// A right-hand side whose solution overflows for [`diagonal`] of `eps`. Only the careful path may
/// say so, and it gets there after all its other work.
fn huge<T: Real, const N: usize>() -> Vector<T, N> {
    Vector::unit(0) * T::largest()
}

/// The identity, but for its first entry.
fn diagonal<T: Real, const N: usize>(first: T) -> Square<T, N> {
    let mut a = Square::identity();
    a[(0, 0)] = first;
    a
}

/// The identity, but for a corner of rank two.
fn singular<T: Real, const N: usize>() -> Square<T, N> {
    let (u, v) = ([3.0, 7.0, 11.0], [5.0, -2.0, 13.0]);
    let mut a = Square::identity();
    a.set_block(0, 0, &Square::<T, 3>::from_fn(|i, j| T::lit(u[i] * u[j] + v[i] * v[j])));
    a
}
