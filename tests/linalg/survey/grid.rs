//! Matrices of run-time size with 106-bit entries, so that measuring adds no error of its own.

use laymat::{Layout, Matrix, Real, Vector};

/// The unevaluated sum of two floats.
type Pair = (f64, f64);

fn add((a, a_rest): Pair, (b, b_rest): Pair) -> Pair {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b) + a_rest + b_rest)
}

fn multiply((a, a_rest): Pair, (b, b_rest): Pair) -> Pair {
    (a * b, a.mul_add(b, -a * b) + a * b_rest + a_rest * b)
}

#[derive(Clone, Debug)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    entries: Vec<Pair>,
}

impl Grid {
    fn build(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> Pair) -> Self {
        let entries = (0..rows * columns).map(|k| entry(k / columns, k % columns)).collect();
        Self { rows, columns, entries }
    }

    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        Self::build(rows, columns, |i, j| (entry(i, j), 0.0))
    }

    pub fn identity(size: usize) -> Self {
        Self::from_fn(size, size, |i, j| f64::from(i == j))
    }

    fn from_rows<T: Real>(rows: usize, columns: usize, entries: &[T]) -> Self {
        Self::build(rows, columns, |i, j| {
            let entry = entries[i * columns + j];
            let head = entry.to_f64().unwrap();
            assert!(head.is_finite(), "an `Ok` holds {entry}");
            (head, (entry - T::lit(head)).to_f64().unwrap())
        })
    }

    pub fn of<T: Real, const R: usize, const C: usize, L: Layout>(m: Matrix<T, R, C, L>) -> Self {
        Self::from_rows(R, C, m.to_rows().as_flattened())
    }

    pub fn of_vector<T: Real, const N: usize>(v: Vector<T, N>) -> Self {
        Self::from_rows(N, 1, v.as_slice())
    }

    pub fn to_scalars<T: Real>(&self) -> Vec<T> {
        self.entries.iter().map(|&(head, rest)| T::lit(head + rest)).collect()
    }

    /// Equal only for the same entries, bit for bit.
    pub fn bits(&self) -> Vec<[u64; 2]> {
        self.entries.iter().map(|&(head, rest)| [head.to_bits(), rest.to_bits()]).collect()
    }

    fn pair(&self, i: usize, j: usize) -> Pair {
        self.entries[i * self.columns + j]
    }

    pub fn at(&self, i: usize, j: usize) -> f64 {
        self.pair(i, j).0 + self.pair(i, j).1
    }

    pub fn all(&self, holds: impl Fn(usize, usize, f64) -> bool) -> bool {
        (0..self.rows).all(|i| (0..self.columns).all(|j| holds(i, j, self.at(i, j))))
    }

    pub fn map(&self, mut f: impl FnMut(usize, usize, f64) -> f64) -> Self {
        Self::from_fn(self.rows, self.columns, |i, j| f(i, j, self.at(i, j)))
    }

    pub fn transpose(&self) -> Self {
        Self::build(self.columns, self.rows, |i, j| self.pair(j, i))
    }

    pub fn first_columns(&self, count: usize) -> Self {
        Self::build(self.rows, count, |i, j| self.pair(i, j))
    }

    pub fn times(&self, other: &Self) -> Self {
        assert_eq!(self.columns, other.rows);
        Self::build(self.rows, other.columns, |i, j| {
            let products = (0..self.columns).map(|k| multiply(self.pair(i, k), other.pair(k, j)));
            let (head, rest) = products.fold((0.0, 0.0), add);
            // Keep the second float below the rounding of the first, or repeated products drift.
            add((head, 0.0), (rest, 0.0))
        })
    }

    /// `self·diag(values)`.
    pub fn times_diagonal(&self, values: &Self) -> Self {
        Self::build(self.rows, self.columns, |i, j| multiply(self.pair(i, j), values.pair(j, 0)))
    }

    /// `self·2^exponent`.
    pub fn shifted(&self, exponent: i32) -> Self {
        Self::build(self.rows, self.columns, |i, j| {
            let (head, rest) = self.pair(i, j);
            (libm::scalbn(head, exponent), libm::scalbn(rest, exponent))
        })
    }

    pub fn largest(&self) -> f64 {
        self.entries.iter().map(|&(head, rest)| (head + rest).abs()).fold(0.0, f64::max)
    }

    /// The even power of two that brings the largest entry near one.
    pub fn shift_to_one(&self) -> i32 {
        if self.largest() == 0.0 { 0 } else { -libm::ilogb(self.largest()) / 2 * 2 }
    }

    pub fn norm(&self) -> f64 {
        self.entries.iter().fold(0.0, |norm: f64, &(head, rest)| norm.hypot(head + rest))
    }

    /// The largest difference between entries.
    pub fn gap(&self, other: &Self) -> f64 {
        assert_eq!((self.rows, self.columns), (other.rows, other.columns));
        let negative = |(head, rest): Pair| (-head, -rest);
        let difference = |i, j| add(self.pair(i, j), negative(other.pair(i, j)));
        let difference = Self::build(self.rows, self.columns, difference);
        assert!(difference.all(|_, _, entry| entry.is_finite()));
        difference.largest()
    }
}
