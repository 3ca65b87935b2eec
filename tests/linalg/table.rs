//! Matrices whose size is not in their type, so that the laws are compiled only once.

use num_bigint::BigInt;

use crate::support::exact::{Exact, exact, nearest};

/// A matrix, as its rows.
pub type Table<T = f64> = Vec<Vec<T>>;

pub fn table<T>(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Table<T> {
    (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect()).collect()
}

pub fn map<A, B>(a: &Table<A>, f: impl Fn(&A) -> B) -> Table<B> {
    a.iter().map(|row| row.iter().map(&f).collect()).collect()
}

pub fn transposed<T: Clone>(a: &Table<T>) -> Table<T> {
    table(a[0].len(), a.len(), |i, j| a[j][i].clone())
}

pub fn product(a: &Table, b: &Table) -> Table {
    table(a.len(), b[0].len(), |i, j| (0..b.len()).map(|k| a[i][k] * b[k][j]).sum())
}

/// The product, whose entries are not in lowest terms: reducing them would take most of the time.
pub fn exact_product(a: &Table<Exact>, b: &Table<Exact>) -> Table<Exact> {
    let add = |(numerator, denominator), (x, y): (&Exact, &Exact)| {
        let (top, bottom) = (x.numer() * y.numer(), x.denom() * y.denom());
        (numerator * &bottom + top * &denominator, denominator * bottom)
    };
    table(a.len(), b[0].len(), |i, j| {
        let terms = (0..b.len()).map(|k| (&a[i][k], &b[k][j]));
        let (numerator, denominator) = terms.fold((BigInt::from(0), BigInt::from(1)), add);
        Exact::new_raw(numerator, denominator)
    })
}

pub fn to_exact(a: &Table) -> Table<Exact> {
    map(a, |&entry| exact(entry))
}

pub fn to_nearest(a: &Table<Exact>) -> Table {
    map(a, nearest)
}

pub fn magnitudes(a: &Table) -> Table {
    map(a, |entry| entry.abs())
}

pub fn largest(a: &Table) -> f64 {
    a.iter().flatten().fold(0.0, |most, entry| entry.abs().max(most))
}

/// The Frobenius norm.
pub fn norm(a: &Table) -> f64 {
    a.iter().flatten().map(|entry| entry * entry).sum::<f64>().sqrt()
}

/// The spectral radius of a matrix that is symmetric or has no negative entry, as the 65,536th root of
/// the size of that power. It is too high by under a percent.
pub fn spectral_radius(a: &Table) -> f64 {
    let (mut power, mut radius) = (a.clone(), 1.0);
    for squarings in 0..=16 {
        let size = largest(&power);
        radius *= size.powf(0.5_f64.powi(squarings));
        power = map(&power, |entry| entry / size);
        power = product(&power, &power);
    }
    radius
}
