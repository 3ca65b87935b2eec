//! The entries of a matrix that matter most, whatever the units of its rows and columns.
//!
//! Choose one entry in each row and column so that their product is the largest possible: an
//! assignment problem on the exponents. Its dual solution scales those entries into `1..2` and
//! all others below 2, however the matrix was scaled before. Equilibrating rows and then columns
//! has no such guarantee, and can cost half the digits of an `f64`.

use num_traits::Signed;

use super::{Pivoting, Rows};
use crate::scalar::Field;
use crate::scalar::scaling::{Scaling, exponent};

/// A row for each column, and the scaling under which those entries are the largest.
pub(super) struct Assignment<const N: usize> {
    owners: [Option<usize>; N],
    pub(super) scaling: Scaling<N>,
}

/// The binary exponent of an entry, unless that is zero.
type Exponents<'a> = &'a dyn Fn(usize, usize) -> Option<i32>;

impl<const N: usize> Assignment<N> {
    /// Assigns the rows and columns from `first` on. `None` if zeros alone make them singular.
    pub(super) fn of(first: usize, exponents: Exponents<'_>) -> Option<Self> {
        let mut assignment = Self { owners: [None; N], scaling: Scaling::NONE };
        for row in first..N {
            assignment.add(row, first, exponents)?;
        }
        Some(assignment)
    }

    /// One step of the Hungarian method: gives `start` a column along the cheapest path of
    /// reassignments. No scaled exponent rises above zero, and the assigned ones stay at zero.
    fn add(&mut self, start: usize, first: usize, exponents: Exponents<'_>) -> Option<()> {
        let Self { owners, scaling: Scaling { rows, columns } } = self;
        // For each column: the least slack by which the search reaches it, and from which column.
        let mut slack: [Option<(i32, Option<usize>)>; N] = [None; N];
        let mut visited = [false; N];
        let (mut row, mut last) = (start, None);
        // Each round visits a new column.
        loop {
            for j in (first..N).filter(|&j| !visited[j]) {
                let offer = exponents(row, j).map(|own| -(own + rows[row] + columns[j]));
                if let Some(gap) = offer
                    && slack[j].is_none_or(|(least, _)| gap < least)
                {
                    slack[j] = Some((gap, last));
                }
            }
            let open = (first..N).filter(|&j| !visited[j]);
            // Among equals a free column is best, since it ends the search.
            let (gap, _, next) =
                open.filter_map(|j| Some((slack[j]?.0, owners[j].is_some(), j))).min()?;
            rows[start] += gap;
            for j in first..N {
                match (owners[j], &mut slack[j]) {
                    (Some(owner), _) if visited[j] => {
                        rows[owner] += gap;
                        columns[j] -= gap;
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
}

/// Pivots on the largest entry of an assignment of what remains.
///
/// Under that assignment's scaling this is complete pivoting, so entries do not keep doubling as
/// they can when only rows are swapped. Unlike complete pivoting it never mixes equations that
/// zeros keep apart, so the rounding of a large unknown does not land on a small one.
pub(super) struct ByAssignment<const N: usize> {
    /// Column `j` of the factors is column `columns[j]` of the matrix.
    pub(super) columns: [usize; N],
    /// How many times two columns were swapped.
    pub(super) swaps: usize,
}

impl<const N: usize> Pivoting<N> for ByAssignment<N> {
    fn choose<F: Field>(&mut self, rows: &mut Rows<F, N>, k: usize) -> usize {
        let assignment = Assignment::<N>::of(k, &|i, j| exponent(rows[i][j].to_word()));
        // With no assignment the matrix is singular. Any entry may then be the pivot, so that the
        // zeros come last, and the pivots' product has the derivative of a dual number's determinant.
        let is_allowed = |&(i, j): &(usize, usize)| {
            assignment.as_ref().is_none_or(|found| found.owners[j] == Some(i))
        };
        let size = |(i, j): (usize, usize)| rows[i][j].to_word().abs();
        let places = (k..N).flat_map(|j| (k..N).map(move |i| (i, j))).filter(is_allowed);
        let best = places.reduce(|best, place| if size(place) > size(best) { place } else { best });
        let (row, column) = best.unwrap_or((k, k));
        rows.iter_mut().for_each(|row| row.swap(k, column));
        self.columns.swap(k, column);
        self.swaps += usize::from(column != k);
        row
    }
}
