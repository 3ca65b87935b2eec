//! Eigenvectors from a Schur form.
//!
//! An eigenvector of `T` is zero below its eigenvalue's block. Above it, `(T - λ)·x = 0` is solved
//! from the bottom up, one block at a time. `D·Q·x` is then an eigenvector of the matrix.

use num_complex::Complex;

use super::Form;
use super::block::{eigenvalue, starts_pair};
use crate::kernels::arrays::from_fn;
use crate::scalar::scaling::{exponent, least_normal, shifted};
use crate::scalar::{Precision, Work, max};

impl<W: Work, const N: usize> Form<W, N, N> {
    /// Writes the vector of each diagonal entry.
    pub(super) fn find_vectors<P: Precision<Work = W>>(
        &self,
        p: P,
        vectors: &mut [[Complex<P::Scalar>; N]; N],
    ) {
        for k in 0..N {
            if k > 0 && starts_pair(&self.t, k - 1) {
                vectors[k] = vectors[k - 1].map(|entry| entry.conj());
                continue;
            }
            let vector = self.unit_vector(&self.triangular_vector(k));
            vectors[k] = vector.map(|entry| Complex::new(p.round(entry.re), p.round(entry.im)));
        }
    }

    /// The eigenvector of `T` for the block that starts at `k`. No component is much above one.
    fn triangular_vector(&self, k: usize) -> [Complex<W>; N] {
        let (t, value) = (&self.t, eigenvalue(&self.t, k));
        let (mut x, mut end) = ([Complex::default(); N], k + 1);
        x[k].re = W::one();
        if starts_pair(&self.t, k) {
            // Either row of the block gives the vector. The smaller entry may have underflowed.
            let (b, c) = (t[k][k + 1], t[k + 1][k]);
            let over = |entry: W| Complex::new(W::zero(), value.im / entry);
            (x[k], x[k + 1]) = if b.abs() < c.abs() { (over(c), x[k]) } else { (x[k], over(b)) };
            end = k + 2;
        }
        // A repeated value makes a pivot zero. Raising it to this changes `T` only by rounding.
        let least = max(W::eps() * size(value), least_normal());
        let entry = |i: usize, j| if i == j { -value + t[i][j] } else { Complex::from(t[i][j]) };
        let mut known = k;
        while known > 0 {
            let last = known - 1;
            let first = if last > 0 && starts_pair(&self.t, last - 1) { last - 1 } else { last };
            for i in first..known {
                x[i] = (known..end).fold(x[i], |sum, j| sum - x[j] * t[i][j]);
            }
            if first == last {
                divide(&mut x, last, entry(last, last), least);
            } else {
                // Eliminate within the block, with the larger entry of its first column as pivot.
                let (mut upper, mut lower) = (first, last);
                if size(entry(first, first)) < size(entry(last, first)) {
                    (upper, lower) = (last, first);
                    x.swap(first, last);
                }
                let factor = quotient(entry(lower, first), entry(upper, first));
                x[last] -= factor * x[first];
                divide(&mut x, last, entry(lower, last) - factor * entry(upper, last), least);
                x[first] -= entry(upper, last) * x[last];
                divide(&mut x, first, entry(upper, first), W::zero());
            }
            known = first;
        }
        x
    }

    /// `D·Q·x`, with length one and its largest component real and positive.
    fn unit_vector(&self, x: &[Complex<W>; N]) -> [Complex<W>; N] {
        let mut v = [Complex::<W>::default(); N];
        for k in 0..N {
            (0..N).for_each(|i| v[i] += x[k] * self.q[k][i]);
        }
        let exponents = (0..N).filter_map(|i| Some(exponent(size(v[i]))? + self.scales[i]));
        let top = exponents.max().unwrap_or(0);
        let v: [_; N] = from_fn(|i| times_power_of_two(v[i], self.scales[i] - top));
        let squares = v.map(|entry| entry.norm_sqr());
        let lead = (0..N).fold(0, |best, i| if squares[i] > squares[best] { i } else { best });
        let length = squares.into_iter().sum::<W>().sqrt();
        let phase = v[lead].conj() / squares[lead].sqrt();
        let mut v = v.map(|entry| entry * phase / length);
        v[lead].im = W::zero();
        v
    }
}

/// Divides `x[i]` by a pivot that is raised to `least`. Where the quotient would be above one, all
/// of `x` shrinks first, so that nothing can overflow.
fn divide<W: Work, const N: usize>(x: &mut [Complex<W>; N], i: usize, pivot: Complex<W>, least: W) {
    let pivot = if size(pivot) < least { Complex::from(least) } else { pivot };
    if let Some((above, below)) = exponent(size(x[i])).zip(exponent(size(pivot)))
        && above > below
    {
        *x = x.map(|entry| times_power_of_two(entry, below - above));
    }
    x[i] = quotient(x[i], pivot);
}

/// `a / b`, without the square of `b`, which could leave the range.
#[inline]
fn quotient<W: Work>(a: Complex<W>, b: Complex<W>) -> Complex<W> {
    (a / size(b)) / (b / size(b))
}

/// The modulus, within a factor of √2.
#[inline(always)]
fn size<W: Work>(z: Complex<W>) -> W {
    max(z.re.abs(), z.im.abs())
}

#[inline]
fn times_power_of_two<W: Work>(z: Complex<W>, shift: i32) -> Complex<W> {
    let [re, im] = shifted(&[z.re, z.im], shift);
    Complex::new(re, im)
}
