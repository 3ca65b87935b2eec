//! Exact determinants and cofactors of fixed-point matrices up to 4x4.
//!
//! The stored values are integers times a common step, so a minor is an integer too. Only the
//! final quotient of cofactor and determinant is rounded. This is the careful path, which has room
//! for any entries; [`short_minors`](super::short_minors) serves nearly all, and is tested against it.

use bnum::cast::As;

use crate::Error;
use crate::fixed::Wide;

/// A 4x4 determinant of 64-bit entries needs 257 bits.
type Exact = bnum::Int<40>;

/// A square matrix as counts of steps.
pub(super) struct Counts {
    entries: [[i64; 4]; 4],
    size: usize,
    fraction: u32,
}

impl Counts {
    /// `None` beyond 4x4.
    pub(super) fn new<T: Copy, const N: usize>(
        matrix: &[[T; N]; N],
        steps: impl Fn(T) -> i64,
        fraction: u32,
    ) -> Option<Self> {
        let mut entries = [[0; 4]; 4];
        for (line, source) in entries.get_mut(..N)?.iter_mut().zip(matrix) {
            line[..N].copy_from_slice(&source.map(&steps));
        }
        Some(Self { entries, size: N, fraction })
    }

    pub(super) fn determinant(&self) -> Wide {
        let all = &[0, 1, 2, 3][..self.size];
        self.value_of_minor(all, all)
    }

    /// The inverse, in the top left corner.
    pub(super) fn inverse(&self) -> Result<[[Wide; 4]; 4], Error> {
        let det = self.determinant();
        if det == Wide::ZERO {
            return Err(Error::Singular);
        }
        let mut inverse = [[Wide::ZERO; 4]; 4];
        let rest = self.size.saturating_sub(1);
        for i in 0..self.size {
            for j in 0..self.size {
                let minor = self.value_of_minor(&WITHOUT[i][..rest], &WITHOUT[j][..rest]);
                inverse[j][i] = if (i + j) % 2 == 0 { minor } else { -minor } / det;
            }
        }
        Ok(inverse)
    }

    /// The minor's leading 128 bits, which are zero only if it is.
    fn value_of_minor(&self, rows: &[usize], columns: &[usize]) -> Wide {
        let minor = self.minor(rows, columns);
        let magnitude = minor.unsigned_abs();
        let dropped = (Exact::BITS - magnitude.leading_zeros()).saturating_sub(u128::BITS);
        let scale = dropped as i32 - rows.len() as i32 * self.fraction as i32;
        Wide::new(minor.is_negative(), (magnitude >> dropped).as_(), scale)
    }

    /// Laplace's expansion along the first of `rows`.
    fn minor(&self, rows: &[usize], columns: &[usize]) -> Exact {
        let entry = |i: usize, j: usize| i128::from(self.entries[rows[i]][columns[j]]);
        match rows.len() {
            0 => 1.as_(),
            1 => entry(0, 0).as_(),
            // At most 2^127 - 2^63.
            2 => (entry(0, 0) * entry(1, 1) - entry(0, 1) * entry(1, 0)).as_(),
            size => (0..size).fold(0.as_(), |sum: Exact, j| {
                let others = WITHOUT[j].map(|k| columns[k % size]);
                let factor = if j % 2 == 0 { entry(0, j) } else { -entry(0, j) };
                sum + factor.as_::<Exact>() * self.minor(&rows[1..], &others[..size - 1])
            }),
        }
    }
}

/// The indices that remain when one is struck out.
const WITHOUT: [[usize; 3]; 4] = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]];
