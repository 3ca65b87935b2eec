//! Float products too large for the registers, computed a tile at a time.
//!
//! A tile is a few registers' worth of rows of a few columns. Its sums stay in registers from the
//! first term to the last. Where a size is no multiple of the tile's, the last tile overlaps the
//! one before it: that repeats a little work and gives the same bits, where a remainder would take
//! narrow instructions for every entry.

use crate::Scalar;
use crate::float::simd::Registers;
use crate::kernels::product::Weights;
use crate::scalar::Lanes;

/// The factors of a product, and the registers to multiply them in. The left one is given as columns,
/// which must be at least a register high. If `LOWER`, tiles above the diagonal are left out.
pub(super) struct Tiles<
    'a,
    T,
    S,
    B,
    const LOWER: bool,
    const R: usize,
    const K: usize,
    const C: usize,
> {
    pub(super) simd: S,
    pub(super) a: &'a [[T; R]; K],
    pub(super) b: B,
}

impl<T, S, B, const LOWER: bool, const R: usize, const K: usize, const C: usize>
    Tiles<'_, T, S, B, LOWER, R, K, C>
where
    T: Scalar,
    S: Registers<T>,
    B: Weights<T, K, C>,
{
    /// How many registers cover a column.
    const HEIGHT: usize = R.div_ceil(S::WIDTH);

    #[inline(always)]
    pub(super) fn product(&self) -> [[T; R]; C] {
        let mut result = [[T::zero(); R]; C];
        // Of sixteen registers, up to nine hold sums and the others their terms.
        if const { C == 1 } {
            self.cover::<4, 1>(&mut result);
        } else if const { C == 2 } {
            self.cover::<4, 2>(&mut result);
        } else if const { (!C.is_multiple_of(3) && C != 5) || (LOWER && C > 9) } {
            self.cover::<2, 4>(&mut result);
        } else if const { LOWER || Self::HEIGHT == 4 } {
            // Two tiles of two registers keep the adders busier than one of three and one of one.
            self.cover::<2, 3>(&mut result);
        } else {
            self.cover::<3, 3>(&mut result);
        }
        result
    }

    /// Covers the product with tiles of `J` columns that are `G` registers high, or lower at the bottom.
    #[inline(always)]
    fn cover<const G: usize, const J: usize>(&self, result: &mut [[T; R]; C]) {
        for strip in 0..C.div_ceil(J) {
            let left = (strip * J).min(C - J);
            // Columns that the strip before has done need nothing more.
            let first = if LOWER { strip * J / S::WIDTH } else { 0 };
            let (whole, rest) = ((Self::HEIGHT - first) / G, (Self::HEIGHT - first) % G);
            for index in 0..whole {
                self.tile::<G, J>(first + index * G, left, result);
            }
            if const { LOWER || Self::HEIGHT % G == 1 } && rest == 1 {
                self.tile::<1, J>(Self::HEIGHT - 1, left, result);
            } else if const { Self::HEIGHT % G == 2 } {
                self.tile::<2, J>(Self::HEIGHT - 2, left, result);
            } else if const { Self::HEIGHT % G == 3 } {
                self.tile::<3, J>(Self::HEIGHT - 3, left, result);
            }
        }
    }

    /// Computes `G` registers of `J` columns, from the register `first` of the column `left` on.
    #[inline(always)]
    fn tile<const G: usize, const J: usize>(
        &self,
        first: usize,
        left: usize,
        result: &mut [[T; R]; C],
    ) {
        let Self { simd, a, b } = *self;
        let top = |g: usize| ((first + g) * S::WIDTH).min(R - S::WIDTH);
        let mut sums = [[simd.load(&a[0]); G]; J];
        for j in 0..J {
            for g in 0..G {
                sums[j][g] = simd.times(simd.load(&a[0][top(g)..]), b.entry(0, left + j));
            }
        }
        for k in 1..K {
            for j in 0..J {
                for g in 0..G {
                    let term = simd.times(simd.load(&a[k][top(g)..]), b.entry(k, left + j));
                    sums[j][g] = simd.add(sums[j][g], term);
                }
            }
        }
        for j in 0..J {
            for g in 0..G {
                simd.store(sums[j][g], &mut result[left + j][top(g)..]);
            }
        }
    }
}

/// A matrix of at least four rows and columns, given as rows, times a vector. Each 4x4 block of
/// terms is transposed, so that four rows are summed side by side, each in its own order.
#[inline(always)]
pub(super) fn rows_times_vector<V: Lanes, const R: usize, const C: usize>(
    rows: &[[V::Scalar; C]; R],
    vector: &[V::Scalar; C],
) -> [V::Scalar; R] {
    let mut result = [num_traits::zero(); R];
    for block in 0..R.div_ceil(4) {
        let top = (4 * block).min(R - 4);
        let terms = |left: usize| {
            let row = |i: usize| V::load(&rows[top + i][left..]) * V::load(&vector[left..]);
            V::transposed([row(0), row(1), row(2), row(3)])
        };
        let [a, b, c, d] = terms(0);
        let mut sum = a + b + c + d;
        for left in (4..C - 3).step_by(4) {
            let [a, b, c, d] = terms(left);
            sum = sum + a + b + c + d;
        }
        let last = terms(C - 4);
        for k in 4 - C % 4..4 {
            sum = sum + last[k];
        }
        result[top..][..4].copy_from_slice(&sum.to_array());
    }
    result
}
