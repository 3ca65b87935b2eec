//! A debug build has the largest frames, and must still fit a spawned thread.

use super::*;
use crate::support::for_every_scalar;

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
