//! The calls under test, behind function pointers, so that only they are compiled for each size.

use laymat::{ColumnMajor, Error, Layout, Matrix, Real, RowMajor, Vector};

use super::{Grid, Method};

pub type Outcome = Result<Vec<Grid>, Error>;
type Call = fn(&Grid, &Grid) -> Outcome;

/// One method, at one size and in one scalar.
pub struct Subject {
    pub method: Method,
    pub rows: usize,
    pub columns: usize,
    /// The call in one layout, and in the other if this shape compares them.
    layouts: (Call, Option<Call>),
}

impl Subject {
    /// The results for a matrix and a right-hand side, which must be the same in both layouts.
    pub fn call(&self, a: &Grid, b: &Grid) -> Outcome {
        let first = self.layouts.0(a, b);
        let bits = |outcome: &Outcome| {
            outcome.clone().map(|grids| grids.iter().map(Grid::bits).collect::<Vec<_>>())
        };
        if let Some(other) = self.layouts.1 {
            assert_eq!(bits(&first), bits(&other(a, b)), "the layouts disagree on {a:?}");
        }
        first
    }
}

/// Whether to survey this shape in `T`. The `accuracy` example takes them all. Each is slow to
/// compile, so the tests share out among the scalars those at which some algorithm changes: the
/// closed formulas end at 4, registers hold 4 entries or a multiple, and unrolling ends at 12. They
/// compare the layouts where there are three rows.
const fn is_surveyed<T>(rows: usize, columns: usize) -> bool {
    let shared_out = match size_of::<T>() {
        4 => matches!((rows, columns), (1, 1) | (4, 4) | (5, 5) | (32, 32) | (2, 3) | (7, 12)),
        _ => matches!((rows, columns), (2, 2) | (12, 12) | (3, 2) | (12, 7) | (1, 12)),
    };
    !cfg!(test) || shared_out || (rows == 3 && columns == 3)
}

/// Every method from 1x1 to 12x12, tall and wide, and at 32x32.
pub fn subjects<T: Real>() -> Vec<Subject> {
    let mut all = Vec::new();
    macro_rules! add {
        ($method:ident, $call:ident: $([$rows:literal $($columns:literal)?])*) => {$(
            if const { is_surveyed::<T>($rows, *[$rows, $($columns)?].last().unwrap()) } {
                all.push(Subject {
                    method: Method::$method,
                    rows: $rows,
                    columns: *[$rows, $($columns)?].last().unwrap(),
                    layouts: (
                        $call::<T, $rows, $($columns,)? RowMajor>,
                        if const { $rows == 3 || !cfg!(test) } {
                            Some($call::<T, $rows, $($columns,)? ColumnMajor>)
                        } else {
                            None
                        },
                    ),
                });
            }
        )*};
    }
    macro_rules! squares {
        ($($size:literal)*) => {
            add!(Lu, lu: $([$size])*);
            add!(Cholesky, cholesky: $([$size])*);
            add!(Eigen, eigen: $([$size])*);
            add!(Qr, qr: $([$size $size])*);
            add!(Svd, svd: $([$size $size])*);
        };
    }
    squares!(1 2 3 4 5 6 7 8 9 10 11 12 32);
    add!(Qr, qr: [3 2] [12 1] [12 7]);
    add!(Svd, svd: [3 2] [12 1] [12 7] [2 3] [1 12] [7 12]);
    all
}

fn matrix<T: Real, const R: usize, const C: usize, L: Layout>(a: &Grid) -> Matrix<T, R, C, L> {
    Matrix::from_row_major_slice(&a.to_scalars()).unwrap()
}

fn vector<T: Real, const N: usize>(b: &Grid) -> Vector<T, N> {
    Vector::from_slice(&b.to_scalars()).unwrap()
}

/// `P`, `L`, `U`, and the solution if it fits.
fn lu<T: Real, const N: usize, L: Layout>(a: &Grid, b: &Grid) -> Outcome {
    let lu = matrix::<T, N, N, L>(a).lu()?;
    let mut results = vec![Grid::of(lu.p()), Grid::of(lu.l()), Grid::of(lu.u())];
    results.extend(lu.solve(vector(b)).ok().map(Grid::of_vector));
    Ok(results)
}

/// `L`, and the solution if it fits.
fn cholesky<T: Real, const N: usize, L: Layout>(a: &Grid, b: &Grid) -> Outcome {
    let cholesky = matrix::<T, N, N, L>(a).cholesky()?;
    let mut results = vec![Grid::of(cholesky.l())];
    results.extend(cholesky.solve(vector(b)).ok().map(Grid::of_vector));
    Ok(results)
}

fn eigen<T: Real, const N: usize, L: Layout>(a: &Grid, _: &Grid) -> Outcome {
    let eigen = matrix::<T, N, N, L>(a).symmetric_eigen()?;
    Ok(vec![Grid::of_vector(eigen.values), Grid::of(eigen.vectors)])
}

fn qr<T: Real, const R: usize, const C: usize, L: Layout>(a: &Grid, _: &Grid) -> Outcome {
    let qr = matrix::<T, R, C, L>(a).qr()?;
    Ok(vec![Grid::of(qr.q()), Grid::of(qr.r())])
}

fn svd<T: Real, const R: usize, const C: usize, L: Layout>(a: &Grid, _: &Grid) -> Outcome {
    let svd = matrix::<T, R, C, L>(a).svd()?;
    Ok(vec![Grid::of(svd.u), Grid::of_vector(svd.singular_values), Grid::of(svd.v)])
}
