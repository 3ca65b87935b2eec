//! The stack that a call takes is bounded, whichever path its data sends it down.

use std::hint::black_box;

use laymat::{Error, Matrix, Real, RowMajor, Vector};

use crate::support::{float, for_every_scalar};

type Square<T, const N: usize> = Matrix<T, N, N, RowMajor>;

/// A call, and whether it got as far as it should.
type Call<T, const N: usize> = fn(&Square<T, N>) -> bool;

/// Each of these takes the careful path for a singular matrix.
fn eliminations<T: Real, const N: usize>() -> [(&'static str, Call<T, N>); 5] {
    fn is_judged<R>(result: &Result<R, Error>) -> bool {
        matches!(black_box(result), Ok(_) | Err(Error::Singular | Error::NotPositiveDefinite))
    }
    [
        ("solve", |a| is_judged(&a.solve(a.column(0)))),
        ("inverse", |a| is_judged(&a.inverse())),
        ("determinant", |a| black_box(a.determinant()).is_finite()),
        ("lu", |a| is_judged(&a.lu().and_then(|lu| lu.solve(a.column(0))))),
        ("cholesky", |a| is_judged(&a.cholesky().and_then(|factor| factor.solve(a.column(0))))),
    ]
}

/// The identity, but that its first two rows differ by `gap`.
fn nearly_singular<T: Real, const N: usize>(gap: f64) -> Square<T, N> {
    let mut a = Square::identity();
    (a[(0, 1)], a[(1, 0)], a[(1, 1)]) = (T::one(), T::one(), T::lit(1.0 + gap));
    a
}

fn each_call_at_64x64_fits_a_thread_of_2_mib<T: Real>() {
    // The frames are the same for all data, so the input is the cheapest that reaches the deepest.
    let others: [Call<T, 64>; 7] = [
        |a| a.solve_matrix(a).is_err(),
        |a| a.condition_number().is_err(),
        |a| !a.is_inverse_of(a),
        |a| a.rank() == Ok(63),
        |a| a.least_squares(Vector::unit(2)).is_ok(),
        |a| a.pseudo_inverse().is_ok(),
        |a| (*a - Square::identity()).solve_lower_triangular(Vector::unit(0)).is_err(),
    ];
    let of_factors: [Call<T, 64>; 2] = [
        |a| a.lu().is_ok_and(|lu| lu.u()[(1, 1)] > T::zero() && lu.solve_matrix(a).is_ok()),
        |a| {
            let updated = a.cholesky().and_then(|factor| factor.update(Vector::unit(2)));
            updated.is_ok_and(|factor| factor.l().is_finite() && factor.inverse().is_ok())
        },
    ];
    let work = move || {
        let calls = eliminations().map(|(_, call)| call).into_iter().chain(others);
        let mut outcomes: Vec<bool> = calls.map(|call| call(&nearly_singular(0.0))).collect();
        outcomes.extend(of_factors.map(|call| call(&nearly_singular(float(T::eps().sqrt())))));
        outcomes
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap();
    assert_eq!(thread.join().unwrap(), [true; 14]);
}

for_every_scalar!(each_call_at_64x64_fits_a_thread_of_2_mib);

#[cfg(all(target_arch = "x86_64", target_os = "linux", not(debug_assertions), feature = "fixed"))]
mod in_a_release_build {
    use fixed::types::I16F16;

    use super::*;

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
        let mut scaled = Square::<T, N>::identity();
        scaled[(0, 0)] = T::lit(2000.0);
        let inputs = [scaled, nearly_singular(0.0), nearly_singular(64.0 * float(T::eps()))];
        let calls = eliminations::<T, N>().into_iter().chain(decompositions());
        let peaks = Vec::from_iter(calls.map(|(name, call)| {
            (name, inputs.map(|a| bytes_taken(&|| assert!(call(black_box(&a))))))
        }));
        println!("{N}x{N} {}: {peaks:?}", std::any::type_name::<T>().split('<').next().unwrap());
        assert!(peaks.iter().all(|(_, bytes)| bytes.iter().all(|&bytes| bytes <= kib << 10)));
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
