//! Runs a decomposition on hard matrices of many sizes, checks the form of its factors, and
//! measures their errors. The tests bound these errors, and the `accuracy` example prints them.

#![allow(dead_code)]

pub mod format;
pub mod grid;
mod inputs;
mod subjects;

use std::cell::Cell;
use std::rc::Rc;

use format::Format;
pub use grid::Grid;
use inputs::{Input, inputs};
use laymat::{Error, Real};
use subjects::{Subject, subjects};

use crate::support::check;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Lu,
    Cholesky,
    Qr,
    Eigen,
    Svd,
}

/// The largest entry of each error. `n` is the longer side, `‖·‖` the Frobenius norm, and `least`
/// the least positive value of the scalar.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errors {
    /// Of the product of the factors, in units of `n·(eps·‖A‖ + least)`.
    pub product: f64,
    /// Of `QᵀQ - I`, in units of `n·eps`.
    pub orthogonality: f64,
    /// Of `Ax - b`, in units of `n·‖A‖·(eps·‖x‖ + least)`, or in fixed point `n·‖A‖` steps.
    pub residual: f64,
}

/// The worst errors over `rounds` matrices of each kind and size, but `large_rounds` at 32x32.
pub fn survey<T: Real>(method: Method, rounds: u64, large_rounds: u64) -> Errors {
    run(subjects::<T>(), Format::of::<T>(), method, [rounds, large_rounds])
}

fn run(subjects: Vec<Subject>, format: Format, method: Method, rounds: [u64; 2]) -> Errors {
    let worst = Rc::new(Cell::new(Errors::default()));
    for subject in subjects.into_iter().filter(|subject| subject.method == method) {
        let worst = Rc::clone(&worst);
        check(rounds[usize::from(subject.rows > 12)], move |source| {
            for input in inputs(source, format, method, (subject.rows, subject.columns)) {
                let (old, new) = (worst.get(), measure(&subject, format, &input));
                worst.set(Errors {
                    product: old.product.max(new.product),
                    orthogonality: old.orthogonality.max(new.orthogonality),
                    residual: old.residual.max(new.residual),
                });
            }
        });
    }
    worst.get()
}

fn measure(subject: &Subject, format: Format, input: &Input) -> Errors {
    let refusal = match subject.method {
        Method::Lu => Some(Error::Singular),
        Method::Cholesky => Some(Error::NotPositiveDefinite),
        _ => None,
    };
    let results = match subject.call(&input.a, &input.b) {
        Err(error) if Some(error) == refusal && input.regular != Some(true) => {
            return Errors::default();
        }
        Ok(results) if refusal.is_none() || input.regular != Some(false) => results,
        outcome => panic!("{:?} gave {outcome:?} for {input:?}", subject.method),
    };

    // Measured near one, where nothing overflows.
    let shift = input.a.shift_to_one();
    let (a, n) = (input.a.shifted(shift), subject.rows.max(subject.columns) as f64);
    let (product, orthonormal, solution) = multiply_back(subject.method, &results, shift);
    assert!(solution.is_some() || refusal.is_none() || input.regular.is_none(), "{input:?}");

    let departure = |q: &Grid| q.transpose().times(q).gap(&Grid::identity(q.columns));
    let residual = |x: &Grid| {
        let relative = if format.is_fixed { 0.0 } else { format.eps * x.norm() };
        a.times(x).gap(&input.b.shifted(shift)) / (n * a.norm() * (relative + format.least))
    };
    Errors {
        product: product.gap(&a) / n / (format.eps * a.norm() + libm::scalbn(format.least, shift)),
        orthogonality: orthonormal.iter().map(departure).fold(0.0, f64::max) / (n * format.eps),
        residual: solution.map_or(0.0, residual),
    }
}

/// Checks the form of the factors. Returns their product times `2^shift`, those that should be
/// orthonormal, and the solution if there is one.
fn multiply_back(method: Method, results: &[Grid], shift: i32) -> (Grid, Vec<Grid>, Option<&Grid>) {
    let lower = |m: &Grid| m.all(|i, j, x| if i == j { x >= 0.0 } else { j < i || x == 0.0 });
    match (method, results) {
        (Method::Lu, [p, l, u, x @ ..]) => {
            assert!(lower(l) && l.all(|i, j, x| x.abs() <= 1.0 && (i != j || x == 1.0)), "{l:?}");
            assert!(u.all(|i, j, x| j >= i || x == 0.0), "{u:?}");
            (p.transpose().times(l).times(&u.shifted(shift)), vec![p.clone()], x.first())
        }
        (Method::Cholesky, [l, x @ ..]) => {
            assert!(lower(l), "{l:?}");
            let l = l.shifted(shift / 2);
            (l.times(&l.transpose()), vec![], x.first())
        }
        (Method::Qr, [q, r]) => {
            assert!(lower(&r.transpose()), "{r:?}");
            (q.times(&r.shifted(shift)), vec![q.clone()], None)
        }
        (Method::Eigen, [values, v]) => {
            assert!(values.all(|k, _, x| k == 0 || values.at(k - 1, 0) <= x), "{values:?}");
            (v.times_diagonal(&values.shifted(shift)).times(&v.transpose()), vec![v.clone()], None)
        }
        (Method::Svd, [u, values, v]) => {
            let count = u.rows.min(u.columns);
            assert!(values.all(|k, _, x| k == 0 || values.at(k - 1, 0) >= x), "{values:?}");
            assert!(
                values.all(|k, _, x| if k < count { x >= 0.0 } else { x == 0.0 }),
                "{values:?}"
            );
            assert!(u.all(|_, k, x| k < count || x == 0.0), "{u:?}");
            let product = u.times_diagonal(&values.shifted(shift)).times(&v.transpose());
            (product, vec![u.first_columns(count), v.clone()], None)
        }
        _ => unreachable!("each subject returns the results of its method"),
    }
}
