//! The bounds of the manual, which hold at `opt-level = 3`.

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
    // Powers that cancel send the exponential of fixed point on to the Schur form.
    let mut far_from_normal = Square::<T, N>::identity();
    let block = [[999.0, 1000.0], [-1000.0, -1001.0]];
    far_from_normal.set_block(0, 0, &Square::from_rows(block).map(T::lit));
    let bytes = bytes_taken(&|| assert!(black_box(&black_box(&far_from_normal).exp()).is_ok()));
    println!("exp far from normal, at most {kib} KiB: {bytes}");
    assert!(bytes <= kib << 10);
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
