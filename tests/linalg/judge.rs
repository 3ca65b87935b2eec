//! The promises of the manual, each as a score: the error over its bound. Above one it is broken.
//!
//! Input that a promise does not cover, such as an answer near the ends of the range, has no score.

use laymat::Error;
use num_traits::Signed;

use crate::subject::{Fit, Square};
use crate::support::exact::{self, Exact, error, nearest};
use crate::table::{
    Table, exact_product, largest, magnitudes, map, norm, product, spectral_radius, table,
    to_exact, to_nearest, transposed,
};

/// What exact arithmetic says of a square matrix that is not singular.
pub struct Truth {
    pub determinant: Exact,
    pub inverse: Table<Exact>,
    /// `|A⁻¹|`.
    sizes: Table,
    /// `|A⁻¹||A|`.
    growth: Table,
}

impl Truth {
    pub fn of(a: &Table) -> Option<Self> {
        let (determinant, inverse) = exact::invert(to_exact(a));
        let sizes = magnitudes(&to_nearest(inverse.as_ref()?));
        Some(Self {
            determinant,
            inverse: inverse?,
            growth: product(&sizes, &magnitudes(a)),
            sizes,
        })
    }

    /// `n·ρ·eps`.
    pub fn nearness_to_singular(&self, eps: f64) -> f64 {
        self.sizes.len() as f64 * spectral_radius(&self.growth) * eps
    }
}

/// The largest error of an entry.
pub fn worst_error(found: &Table, truth: &Table<Exact>) -> f64 {
    let pairs = found.iter().flatten().zip(truth.iter().flatten());
    pairs.map(|(&found, truth)| error(found, truth)).fold(0.0, f64::max)
}

/// A matrix is accepted up to `n·ρ·eps = 1/4`, and refused from 2 on.
pub fn verdict(subject: &Square, a: &Table, is_refused: bool) -> f64 {
    let nearness =
        Truth::of(a).map_or(f64::INFINITY, |t| t.nearness_to_singular(subject.float.eps));
    if is_refused { 0.25 / nearness } else { nearness / 2.0 }
}

/// The multiple of `eps·W` that no entry of an inverse is off by.
pub fn inverse_bound(subject: &Square) -> f64 {
    if subject.n <= 4 { 256.0 } else { 4.0 }
}

pub fn inverse(subject: &Square, a: &Table) -> Option<f64> {
    let truth = Truth::of(a)?;
    let w = largest(&product(&truth.growth, &truth.sizes));
    let bound = inverse_bound(subject) * subject.float.eps * w;
    score((subject.inverse)(a), |x| worst_error(&x, &truth.inverse) / bound)
        .filter(|_| subject.float.is_in_range(w))
}

/// The score of a result. Whether to refuse a matrix is judged by [`verdict`], and no other error is right.
fn score(result: Result<Table, Error>, of_answer: impl Fn(Table) -> f64) -> Option<f64> {
    match result {
        Ok(answer) => Some(of_answer(answer)),
        Err(Error::Singular | Error::NotPositiveDefinite) => None,
        Err(_) => Some(f64::INFINITY),
    }
}

/// Each entry is within `8·n·eps` times the largest of `|A⁻¹|·(|A||x| + |b|)`.
pub fn solution(subject: &Square, a: &Table, b: &Table) -> Option<f64> {
    let truth = Truth::of(a)?;
    let x = exact_product(&truth.inverse, &to_exact(b));
    let of_a = product(&truth.growth, &magnitudes(&to_nearest(&x)));
    let of_b = product(&truth.sizes, &magnitudes(b));
    let reach = largest(&table(subject.n, 1, |i, _| of_a[i][0] + of_b[i][0]));
    let bound = 8.0 * subject.n as f64 * subject.float.eps * reach;
    score((subject.solve)(a, b), |found| worst_error(&found, &x) / bound)
        .filter(|_| subject.float.is_in_range(reach))
}

/// With `D = diag(√aᵢᵢ)`, the error of `D·x` is within `4·n·eps·κ(D⁻¹AD⁻¹)·‖D·x‖`.
pub fn cholesky_solution(subject: &Square, a: &Table, b: &Table) -> Option<f64> {
    let (n, truth) = (subject.n, Truth::of(a)?);
    let (x, unit) = (exact_product(&truth.inverse, &to_exact(b)), |i: usize| a[i][i].sqrt());
    let scaled = table(n, n, |i, j| a[i][j] / (unit(i) * unit(j)));
    let inverse = table(n, n, |i, j| nearest(&truth.inverse[i][j]) * unit(i) * unit(j));
    let length = |entry: &dyn Fn(usize) -> f64| norm(&table(n, 1, |i, _| entry(i) * unit(i)));
    let reach =
        spectral_radius(&scaled) * spectral_radius(&inverse) * length(&|i| nearest(&x[i][0]));
    let bound = 4.0 * n as f64 * subject.float.eps * reach;
    score((subject.cholesky_solve)(a, b), |found| length(&|i| error(found[i][0], &x[i][0])) / bound)
        .filter(|_| (0..n).all(|i| subject.float.is_in_range(reach / unit(i))))
}

/// By Sylvester's criterion.
pub fn is_positive_definite(a: &Table) -> bool {
    let minor = |size| exact::invert(to_exact(&table(size, size, |i, j| a[i][j]))).0;
    (1..=a.len()).all(|size| minor(size).is_positive())
}

pub fn cholesky_verdict(subject: &Square, a: &Table) -> Option<f64> {
    let is_refused = (subject.cholesky_factor)(a).is_err();
    match is_positive_definite(a) {
        true => Some(verdict(subject, a, is_refused)),
        false => (!is_refused).then_some(f64::INFINITY),
    }
}

/// Each entry of `L·Lᵀ` is within `2·n·eps·√(aᵢᵢ·aⱼⱼ)` of that of `A`.
pub fn cholesky_factor(subject: &Square, a: &Table) -> Option<f64> {
    score((subject.cholesky_factor)(a), |l| {
        let (n, square) = (subject.n, exact_product(&to_exact(&l), &to_exact(&transposed(&l))));
        let errors = table(n, n, |i, j| error(a[i][j], &square[i][j]) / (a[i][i] * a[j][j]).sqrt());
        largest(&errors) / (2.0 * n as f64 * subject.float.eps)
    })
}

/// What was `found` is within `8·n·ρ·eps` of the determinant while that is below one, and so has its sign.
pub fn determinant(subject: &Square, a: &Table, found: f64) -> Option<f64> {
    let truth = Truth::of(a)?;
    let (share, size) =
        (8.0 * truth.nearness_to_singular(subject.float.eps), nearest(&truth.determinant).abs());
    (share < 1.0 && subject.float.is_in_range(size)).then(|| match found.is_finite() {
        true => error(found, &truth.determinant) / (share * size),
        false => f64::INFINITY,
    })
}

/// The best `x` and `(AᵀA)⁻¹`, if the columns are independent.
pub fn exact_fit(a: &Table, b: &Table) -> Option<(Table<Exact>, Table<Exact>)> {
    let rows = to_exact(&transposed(a));
    let gram = map(&exact_product(&rows, &to_exact(a)), Exact::reduced);
    let covariance = exact::invert(gram).1?;
    Some((exact_product(&covariance, &exact_product(&rows, &to_exact(b))), covariance))
}

/// With the columns scaled to length one, `x` is within `m·eps·κ·(‖b‖ + ‖x‖ + κ·‖Ax - b‖)`, where
/// `m` is the number of rows and `κ = ‖A⁺‖`, as long as `16·m·eps·κ <= 1`.
pub fn fit(subject: &Fit, a: &Table, b: &Table) -> Option<f64> {
    let (x, covariance) = exact_fit(a, b)?;
    let (m, n, eps) = (subject.rows, subject.columns, subject.float.eps);
    let columns: Vec<Table> = transposed(a).into_iter().map(|column| vec![column]).collect();
    let lengths: Vec<f64> = columns.iter().map(norm).collect();
    let scaled = |entry: &dyn Fn(usize) -> f64| norm(&table(n, 1, |j, _| entry(j) * lengths[j]));
    let kappa = scaled(&|j| nearest(&covariance[j][j]).sqrt());
    let fitted = exact_product(&to_exact(a), &x);
    let residual = norm(&table(m, 1, |i, _| error(b[i][0], &fitted[i][0])));
    let share = m as f64 * eps * kappa;
    let reach = norm(b) + scaled(&|j| nearest(&x[j][0])) + kappa * residual;

    let noise = (4.0 * eps * largest(a)).min(eps.sqrt());
    let is_covered = 16.0 * share <= 1.0
        && columns.iter().all(|column| largest(column) >= noise)
        && lengths.iter().all(|length| subject.float.is_in_range(kappa * reach / length));
    is_covered.then(|| match (subject.solve)(a, b) {
        Ok(found) => scaled(&|j| error(found[j][0], &x[j][0])) / (share * reach),
        Err(_) => f64::INFINITY,
    })
}
