//! Exact rational arithmetic, to measure errors against.

use laymat::{Layout, Matrix, Real};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Float, One, Signed, ToPrimitive, Zero};

pub type Exact = BigRational;

/// The value of a finite scalar, including the digits that an `f64` has no room for.
pub fn exact<T: Real>(value: T) -> Exact {
    let head = value.to_f64().unwrap();
    // The `f64` nearest to a value at the top of the range may lie just beyond it.
    let head = if T::from_f64(head).is_some() { head } else { head.next_down() };
    let rest = (value - T::lit(head)).to_f64().unwrap();
    if rest == 0.0 { of_float(head) } else { of_float(head) + of_float(rest) }
}

/// `Exact::from_float`, without its search for a common divisor.
fn of_float(value: f64) -> Exact {
    assert!(value.is_finite(), "{value} has no exact value");
    let (mantissa, exponent, sign) = value.integer_decode();
    if mantissa == 0 {
        return Exact::zero();
    }
    let odd = BigInt::from(mantissa >> mantissa.trailing_zeros()) * sign;
    let exponent = i32::from(exponent) + mantissa.trailing_zeros() as i32;
    Exact::new_raw(odd << exponent.max(0), BigInt::one() << (-exponent).max(0))
}

pub fn nearest(value: &Exact) -> f64 {
    value.to_f64().unwrap()
}

/// How far a scalar is from an exact value.
pub fn error<T: Real>(value: T, truth: &Exact) -> f64 {
    distance(&exact(value), truth)
}

fn distance(a: &Exact, b: &Exact) -> f64 {
    let difference = a.numer() * b.denom() - b.numer() * a.denom();
    nearest(&Exact::new_raw(difference, a.denom() * b.denom())).abs()
}

pub fn rows<T: Real, const R: usize, const C: usize, L: Layout>(
    m: &Matrix<T, R, C, L>,
) -> Vec<Vec<Exact>> {
    m.to_rows().iter().map(|row| row.iter().map(|&entry| exact(entry)).collect()).collect()
}

/// The determinant, and the inverse unless that is zero. The inverse is not in lowest terms.
///
/// This is Bareiss's form of Gauss-Jordan elimination. It works in integers, and so avoids the
/// greatest common divisors on which fractions spend nearly all their time.
pub fn invert(a: Vec<Vec<Exact>>) -> (Exact, Option<Vec<Vec<Exact>>>) {
    let n = a.len();
    // Each row of `[A | I]` is multiplied by a common denominator, which leaves the inverse alone.
    let mut scale = BigInt::one();
    let mut rows: Vec<Vec<BigInt>> = Vec::new();
    for (i, row) in a.iter().enumerate() {
        let largest = row.iter().map(Exact::denom).max().unwrap().clone();
        let common = row.iter().map(Exact::denom).fold(largest, |common, denominator| {
            if (&common % denominator).is_zero() { common } else { common * denominator }
        });
        let left = row.iter().map(|entry| entry.numer() * (&common / entry.denom()));
        rows.push(left.chain((0..n).map(|j| &common * u8::from(i == j))).collect());
        scale *= common;
    }

    let mut last_pivot = BigInt::one();
    for k in 0..n {
        let Some(found) = (k..n).find(|&i| !rows[i][k].is_zero()) else {
            return (Exact::zero(), None);
        };
        if found != k {
            rows.swap(k, found);
            scale = -scale;
        }
        let pivot = rows[k].clone();
        for i in (0..n).filter(|&i| i != k) {
            let factor = rows[i][k].clone();
            for j in k..2 * n {
                rows[i][j] = (&rows[i][j] * &pivot[k] - &factor * &pivot[j]) / &last_pivot;
            }
        }
        last_pivot = pivot[k].clone();
    }
    let over_pivot = |entry| Exact::new_raw(entry * last_pivot.signum(), last_pivot.abs());
    let inverse = rows.iter().map(|row| row[n..].iter().map(over_pivot).collect()).collect();
    (Exact::new(last_pivot, scale), Some(inverse))
}
