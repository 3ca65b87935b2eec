//! The stack that a call takes is bounded, whichever path its data sends it down.

use std::hint::black_box;

use laymat::{Error, Matrix, Real, RowMajor, Vector};

use crate::support::for_every_scalar;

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

fn each_call_at_64x64_fits_a_thread_of_2_mib<T: Real>() {
    // A frame is the same for all data, so each input is the cheapest that reaches the deepest.
    let of_singular: [Call<T, 64>; 7] = [
        |a| a.inverse().is_err(),
        |a| a.determinant().is_zero(),
        |a| a.cholesky().is_err(),
        |a| a.condition_number().is_err(),
        |a| a.rank() == Ok(63),
        |a| a.least_squares(Vector::unit(2)).is_ok(),
        |a| a.pseudo_inverse().is_ok(),
    ];
    let of_overflowing: [Call<T, 64>; 5] = [
        |a| a.solve_matrix(&diagonal(T::largest())).is_err(),
        |a| a.solve_lower_triangular(huge()).is_err(),
        |a| {
            a.lu().is_ok_and(|lu| lu.u() == *a && lu.solve_matrix(&diagonal(T::largest())).is_err())
        },
        |a| {
            a.cholesky().is_ok_and(|factor| factor.l().is_finite() && factor.solve(huge()).is_err())
        },
        |a| {
            let updated = a.cholesky().and_then(|factor| factor.update(Vector::unit(2)));
            updated.is_ok_and(|factor| is_judged(&factor.inverse()))
        },
    ];
    let work = move || {
        let first = of_singular.map(|call| call(&singular()));
        (first, of_overflowing.map(|call| call(&diagonal(T::eps()))))
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), ([true; 7], [true; 5]));
}

for_every_scalar!(each_call_at_64x64_fits_a_thread_of_2_mib);

#[cfg(all(target_arch = "x86_64", target_os = "linux", not(debug_assertions), feature = "fixed"))]
mod in_a_release_build {
    use fixed::types::I16F16;
    use laymat::{Cholesky, Lu};

    use super::*;

    fn eliminations<T: Real, const N: usize>() -> [(&'static str, Call<T, N>); 5] {
        [
            ("solve", |a| is_judged(&a.solve(huge()))),
            ("inverse", |a| is_judged(&a.inverse())),
            ("determinant", |a| black_box(a.determinant()).is_finite()),
            ("lu", |a| is_judged(&a.lu().and_then(|lu| lu.solve(huge())))),
            ("cholesky", |a| is_judged(&a.cholesky().and_then(|factor| factor.solve(huge())))),
        ]
    }

    /// How far below its caller a call writes, found by painting the stack beforehand.
    #[inline(never)]
    #[allow(unsafe_code)]
    fn bytes_taken(call: &dyn Fn()) -> usize {
        const PAINT: u64 = 0xA5A5_5A5A_A5A5_5A5A;
        const WORDS: usize = 1 << 15;
        let top: *mut u64;
        // SAFETY: this only reads the stack pointer.
        unsafe { std::arch::asm!("mov {}, rsp", out(reg) top) };
        // SAFETY: a test's thread has 2 MiB, and nothing lives below a function that makes calls.
        (1..WORDS).for_each(|k| unsafe { top.wrapping_sub(k).write_volatile(PAINT) });
        black_box(call)();
        // SAFETY: as above.
        let is_used = |&k: &usize| unsafe { top.wrapping_sub(k).read_volatile() } != PAINT;
        8 * (1..WORDS).rev().find(is_used).unwrap()
    }

    /// The other decompositions. Equal values send fixed point on to its careful precision.
    fn decompositions<T: Real, const N: usize>() -> [(&'static str, Call<T, N>); 10] {
        [
            ("qr", |a| black_box(&a.qr()).is_ok()),
            ("rq", |a| black_box(&a.rq()).is_ok()),
            ("svd", |a| black_box(&a.svd()).is_ok()),
            ("polar", |a| black_box(&a.polar()).is_ok()),
            ("nearest_rotation", |a| black_box(&a.nearest_rotation()).is_ok()),
            ("symmetric_eigen", |a| black_box(&a.symmetric_eigen()).is_ok()),
            ("eigen", |a| black_box(&a.eigen()).is_ok()),
            ("schur", |a| black_box(&a.schur()).is_ok()),
            ("exp", |a| matches!(black_box(&a.exp()), Ok(_) | Err(Error::Overflow))),
            ("ldlt", |a| black_box(&a.ldlt()).is_ok()),
        ]
    }

    fn assert_fits<T: Real, const N: usize>(kib: usize) {
        let mut nearly_singular = Square::identity();
        nearly_singular.set_block(0, 0, &Square::<T, 2>::splat(T::one()));
        nearly_singular[(1, 1)] += T::lit(64.0) * T::eps();
        let inputs = [diagonal(T::lit(2000.0)), diagonal(T::eps()), singular(), nearly_singular];
        for (name, call) in eliminations::<T, N>().into_iter().chain(decompositions()) {
            let bytes = inputs.map(|a| bytes_taken(&|| assert!(call(black_box(&a)), "{name}")));
            println!("{name}, at most {kib} KiB: {bytes:?}");
            // A decomposition is kept by its caller while it solves, and so comes on top.
            let kept = match name {
                "lu" => size_of::<Lu<T, N, RowMajor>>(),
                "cholesky" => size_of::<Cholesky<T, N, RowMajor>>(),
                _ => 0,
            };
            assert!(bytes.iter().all(|&bytes| bytes <= (kib << 10) + kept), "{name}");
        }
    }

    #[test]
    fn f32_at_15x15_takes_at_most_12_kib() {
        assert_fits::<f32, 15>(12);
    }

    #[test]
    fn i16f16_at_6x6_takes_at_most_8_kib() {
        assert_fits::<I16F16, 6>(8);
    }

    #[test]
    fn i16f16_at_15x15_takes_at_most_48_kib() {
        assert_fits::<I16F16, 15>(48);
    }
}
