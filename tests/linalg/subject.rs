//! The calls under test, for one float and one size, behind an interface that names neither.

use laymat::{ColumnMajor, Error, Layout, Matrix, Real, RowMajor, Vector};

use crate::support::{eps, float};
use crate::table::{Table, map, table};

/// A call that takes a matrix and a column.
pub type Solver = fn(&Table, &Table) -> Result<Table, Error>;

/// What the laws need to know of a float.
#[derive(Clone, Copy, Debug)]
pub struct Float {
    pub eps: f64,
    pub largest: f64,
    pub round: fn(f64) -> f64,
}

impl Float {
    pub fn of<T: Real>() -> Self {
        Self { eps: eps::<T>(), largest: float(T::largest()), round: |x| float(T::lit(x)) }
    }

    pub fn rounded(&self, a: &Table) -> Table {
        map(a, |&entry| (self.round)(entry))
    }

    /// Whether a value of this size is far from underflow and from overflow.
    pub fn is_in_range(&self, size: f64) -> bool {
        size < self.largest / 4.0 && size * self.eps > 4.0 / self.largest
    }
}

/// The calls on a square matrix.
#[derive(Clone, Copy)]
pub struct Square {
    pub n: usize,
    pub float: Float,
    pub inverse: fn(&Table) -> Result<Table, Error>,
    pub determinant: fn(&Table) -> f64,
    /// It is NaN where `lu` refuses the matrix.
    pub lu_determinant: fn(&Table) -> f64,
    pub solve: Solver,
    pub lu_solve: Solver,
    pub cholesky_solve: Solver,
    pub cholesky_factor: fn(&Table) -> Result<Table, Error>,
}

impl Square {
    pub fn of<T: Real, const N: usize, L: Layout>() -> Self {
        Self {
            n: N,
            float: Float::of::<T>(),
            inverse: |a| from_table::<T, N, N, L>(a).inverse().map(to_table),
            determinant: |a| float(from_table::<T, N, N, L>(a).determinant()),
            lu_determinant: |a| {
                from_table::<T, N, N, L>(a).lu().map_or(f64::NAN, |lu| float(lu.determinant()))
            },
            solve: |a, b| from_table::<T, N, N, L>(a).solve(to_vector(b)).map(to_column),
            lu_solve: |a, b| from_table::<T, N, N, L>(a).lu()?.solve(to_vector(b)).map(to_column),
            cholesky_solve: |a, b| {
                from_table::<T, N, N, L>(a).cholesky()?.solve(to_vector(b)).map(to_column)
            },
            cholesky_factor: |a| Ok(to_table(from_table::<T, N, N, L>(a).cholesky()?.l())),
        }
    }

    /// Each size that has a formula of its own, and one that has none.
    pub fn all() -> [Self; 8] {
        [
            Self::of::<f32, 2, RowMajor>(),
            Self::of::<f32, 3, RowMajor>(),
            Self::of::<f32, 4, RowMajor>(),
            Self::of::<f32, 6, RowMajor>(),
            Self::of::<f64, 2, ColumnMajor>(),
            Self::of::<f64, 3, ColumnMajor>(),
            Self::of::<f64, 4, ColumnMajor>(),
            Self::of::<f64, 6, ColumnMajor>(),
        ]
    }
}

/// `least_squares` of one shape.
#[derive(Clone, Copy)]
pub struct Fit {
    pub rows: usize,
    pub columns: usize,
    pub float: Float,
    pub solve: Solver,
}

impl Fit {
    pub fn of<T: Real, const R: usize, const C: usize>() -> Self {
        let solve: Solver =
            |a, b| from_table::<T, R, C, RowMajor>(a).least_squares(to_vector(b)).map(to_column);
        Self { rows: R, columns: C, float: Float::of::<T>(), solve }
    }

    pub fn all() -> [Self; 4] {
        [
            Self::of::<f32, 5, 2>(),
            Self::of::<f32, 6, 4>(),
            Self::of::<f64, 5, 2>(),
            Self::of::<f64, 6, 4>(),
        ]
    }
}

pub fn from_table<T: Real, const R: usize, const C: usize, L: Layout>(
    a: &Table,
) -> Matrix<T, R, C, L> {
    Matrix::from_fn(|i, j| T::lit(a[i][j]))
}

pub fn to_table<T: Real, const R: usize, const C: usize, L: Layout>(
    a: Matrix<T, R, C, L>,
) -> Table {
    table(R, C, |i, j| float(a[(i, j)]))
}

fn to_vector<T: Real, const N: usize>(column: &Table) -> Vector<T, N> {
    Vector::from_fn(|i| T::lit(column[i][0]))
}

fn to_column<T: Real, const N: usize>(v: Vector<T, N>) -> Table {
    table(N, 1, |i, _| float(v[i]))
}
