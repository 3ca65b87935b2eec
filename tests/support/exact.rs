//! Exact rational arithmetic, to measure errors against.

use laymat::{Layout, Matrix, Real};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

pub type Exact = BigRational;

/// The value of a finite scalar, including the digits that an `f64` has no room for.
pub fn exact<T: Real>(value: T) -> Exact {
    let head = value.to_f64().unwrap();
    // The `f64` nearest to a value at the top of the range may lie just beyond it.
    let head = if T::from_f64(head).is_some() { head } else { head.next_down() };
    let rest = (value - T::lit(head)).to_f64().unwrap();
    Exact::from_float(head).unwrap() + Exact::from_float(rest).unwrap()
}

pub fn nearest(value: &Exact) -> f64 {
    value.to_f64().unwrap()
}

/// How far a scalar is from an exact value.
pub fn error<T: Real>(value: T, truth: &Exact) -> f64 {
    nearest(&(exact(value) - truth)).abs()
}

pub fn rows<T: Real, const R: usize, const C: usize, L: Layout>(
    m: &Matrix<T, R, C, L>,
) -> Vec<Vec<Exact>> {
    m.to_rows().iter().map(|row| row.iter().map(|&entry| exact(entry)).collect()).collect()
}

/// The determinant, and the inverse unless that is zero, by Gauss-Jordan elimination.
pub fn invert(mut a: Vec<Vec<Exact>>) -> (Exact, Option<Vec<Vec<Exact>>>) {
    let n = a.len();
    for (i, row) in a.iter_mut().enumerate() {
        row.extend((0..n).map(|j| if i == j { Exact::one() } else { Exact::zero() }));
    }
    let mut determinant = Exact::one();
    for k in 0..n {
        let Some(found) = (k..n).find(|&i| !a[i][k].is_zero()) else {
            return (Exact::zero(), None);
        };
        a.swap(k, found);
        determinant *= if found == k { a[k][k].clone() } else { -&a[k][k] };
        let pivot: Vec<Exact> = a[k].iter().map(|entry| entry / &a[k][k]).collect();
        for row in &mut a {
            let factor = row[k].clone();
            row.iter_mut().zip(&pivot).for_each(|(entry, p)| *entry -= &factor * p);
        }
        a[k] = pivot;
    }
    (determinant, Some(a.into_iter().map(|row| row[n..].to_vec()).collect()))
}
