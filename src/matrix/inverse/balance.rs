//! Scaling rows and columns by powers of two, so that pivoting sees their true importance.
//!
//! Choose one entry in each row and column so that their product is the largest possible: an
//! assignment problem on the exponents. Its dual solution scales those entries into `1..2` and
//! all others below 2, however the matrix was scaled before. Equilibrating rows and then columns
//! has no such guarantee, and can cost half the digits of an `f64`.

use crate::precision::Work;
use crate::{Matrix, RowMajor};

/// Entry `(i, j)` is to be multiplied by `2^(rows[i] + columns[j])`.
pub(super) struct Balance<const N: usize> {
    rows: [i32; N],
    columns: [i32; N],
}

impl<const N: usize> Balance<N> {
    /// `None` if the zeros alone make the matrix singular.
    pub(super) fn of<W: Work>(a: &Matrix<W, N, N, RowMajor>) -> Option<Self> {
        let costs = a.map(|x| (x.abs() > W::zero()).then(|| -W::binary_exponent(x))).to_rows();
        let mut balance = Self { rows: [0; N], columns: [0; N] };
        let mut owners = [None; N];
        for row in 0..N {
            balance.assign(row, &costs, &mut owners)?;
        }
        Some(balance)
    }

    /// One step of the Hungarian method: gives `start` a column along the cheapest path of
    /// reassignments, and keeps `rows[i] + columns[j] <= costs[i][j]`, with equality on the
    /// entries assigned.
    fn assign(
        &mut self,
        start: usize,
        costs: &[[Option<i32>; N]; N],
        owners: &mut [Option<usize>; N],
    ) -> Option<()> {
        // For each column: the least slack by which the search reaches it, and from which column.
        let mut slack: [Option<(i32, Option<usize>)>; N] = [None; N];
        let mut visited = [false; N];
        let (mut row, mut last) = (start, None);
        // Each round visits a new column.
        loop {
            for j in (0..N).filter(|&j| !visited[j]) {
                let offer =
                    costs[row][j].map(|cost| (cost - self.rows[row] - self.columns[j], last));
                slack[j] = slack[j].into_iter().chain(offer).min_by_key(|&(gap, _)| gap);
            }
            let open = (0..N).filter(|&j| !visited[j]);
            let (gap, next) = open.filter_map(|j| Some((slack[j]?.0, j))).min()?;
            self.rows[start] += gap;
            for j in 0..N {
                match (owners[j], &mut slack[j]) {
                    (Some(owner), _) if visited[j] => {
                        self.rows[owner] += gap;
                        self.columns[j] -= gap;
                    }
                    (_, Some((remaining, _))) => *remaining -= gap,
                    (_, None) => {}
                }
            }
            (visited[next], last) = (true, Some(next));
            match owners[next] {
                Some(owner) => row = owner,
                None => break,
            }
        }
        while let Some(column) = last {
            last = slack[column]?.1;
            owners[column] = last.map_or(Some(start), |previous| owners[previous]);
        }
        Some(())
    }

    /// The balanced matrix.
    pub(super) fn apply<W: Work>(
        &self,
        a: &Matrix<W, N, N, RowMajor>,
    ) -> Matrix<W, N, N, RowMajor> {
        Matrix::from_fn(|i, j| W::times_power_of_two(a[(i, j)], self.rows[i] + self.columns[j]))
    }

    /// The inverse of the original matrix, from that of the balanced one.
    pub(super) fn undo_on_inverse<W: Work>(
        &self,
        x: &Matrix<W, N, N, RowMajor>,
    ) -> Matrix<W, N, N, RowMajor> {
        Matrix::from_fn(|i, j| W::times_power_of_two(x[(i, j)], self.columns[i] + self.rows[j]))
    }
}
