//! Varied inputs, the same on every run, and their conversion for each library.

use laymat::{ColumnMajor, Layout, Matrix, Real, Vector};

/// Inputs are made in this type and converted from it.
pub type Source<const R: usize, const C: usize> = Matrix<f64, R, C, ColumnMajor>;

/// Enough to defeat the branch predictor's memory of values, few enough for the first-level cache.
const BYTES_OF_INPUT: usize = 16 << 10;

/// A linear congruential generator.
pub struct Random(u64);

impl Random {
    /// In `-1..1`, and exact in every scalar that is timed.
    pub fn number(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 as i64 >> 47) as f64 / 65536.0
    }

    pub fn vector<const N: usize>(&mut self) -> Vector<f64, N> {
        Vector::from_fn(|_| self.number())
    }

    pub fn matrix<const R: usize, const C: usize>(&mut self) -> Source<R, C> {
        Matrix::from_fn(|_, _| self.number())
    }

    /// Dense, and conditioned well enough for all libraries to agree on its inverse.
    pub fn invertible<const N: usize>(&mut self) -> Source<N, N> {
        loop {
            let m = self.matrix();
            if m.condition_number().is_ok_and(|number| number < 30.0 * N as f64) {
                return m;
            }
        }
    }
}

pub fn exactly<S>(count: usize, mut make: impl FnMut(&mut Random) -> S) -> Vec<S> {
    let mut random = Random(1);
    (0..count).map(|_| make(&mut random)).collect()
}

pub fn some<S>(make: impl FnMut(&mut Random) -> S) -> Vec<S> {
    exactly((BYTES_OF_INPUT / size_of::<S>()).clamp(32, 128), make)
}

pub fn ours<T: Real, const R: usize, const C: usize, L: Layout>(
    m: &Source<R, C>,
) -> Matrix<T, R, C, L> {
    m.map(T::lit).to_layout()
}

pub fn array<T: Real, const N: usize>(v: &Vector<f64, N>) -> [T; N] {
    v.to_array().map(T::lit)
}

/// Every peer's vectors are made from arrays.
pub fn vector<T: Real, const N: usize, V: From<[T; N]>>(v: &Vector<f64, N>) -> V {
    array(v).into()
}

pub fn columns<T: Real, const R: usize, const C: usize>(m: &Source<R, C>) -> [[T; R]; C] {
    m.map(T::lit).to_columns()
}

pub fn theirs<T: Real, const R: usize, const C: usize>(
    m: &Source<R, C>,
) -> nalgebra::SMatrix<T, R, C> {
    columns(m).into()
}
