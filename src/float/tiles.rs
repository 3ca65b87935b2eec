//! Float products too large for the registers, computed a tile at a time.
//!
//! A tile is a few registers' worth of rows of a few columns. Its sums stay in registers from the
//! first term to the last. Where a size is no multiple of the tile's, the last tile overlaps the
//! one before it: that repeats a little work and gives the same bits, where a remainder would take
//! narrow instructions for every entry.

use crate::Scalar;
use crate::float::simd::Registers;
use crate::scalar::Lanes;

/// The product of two matrices given as columns, which must be at least a register high.
#[inline(always)]
pub(super) fn product<
    T: Scalar,
    S: Registers<T>,
    const R: usize,
    const K: usize,
    const C: usize,
>(
    simd: S,
    a: &[[T; R]; K],
    b: &[[T; K]; C],
) -> [[T; R]; C] {
    let tiles = Tiles { simd, a };
    // Of sixteen registers, up to nine hold sums and the others their terms.
    if const { C == 1 } {
        tiles.cover::<4, 1, C>(b)
    } else if const { C == 2 } {
        tiles.cover::<4, 2, C>(b)
    } else if const { C.is_multiple_of(3) || C == 5 } {
        tiles.cover::<3, 3, C>(b)
    } else {
        tiles.cover::<2, 4, C>(b)
    }
}

/// The left factor of a product, and the registers to multiply it in.
struct Tiles<'a, T, S, const R: usize, const K: usize> {
    simd: S,
    a: &'a [[T; R]; K],
}

impl<T: Scalar, S: Registers<T>, const R: usize, const K: usize> Tiles<'_, T, S, R, K> {
    /// How many registers cover a column.
    const HEIGHT: usize = R.div_ceil(S::WIDTH);

    /// Covers the product with tiles of `J` columns that are `G` registers high, or lower at the
    /// bottom.
    #[inline(always)]
    fn cover<const G: usize, const J: usize, const C: usize>(
        &self,
        b: &[[T; K]; C],
    ) -> [[T; R]; C] {
        let mut result = [[T::zero(); R]; C];
        for strip in 0..C.div_ceil(J) {
            let first = (strip * J).min(C - J);
            if let Some(weights) = b[first..].first_chunk()
                && let Some(columns) = result[first..].first_chunk_mut()
            {
                self.strip::<G, J>(weights, columns);
            }
        }
        result
    }

    #[inline(always)]
    fn strip<const G: usize, const J: usize>(
        &self,
        weights: &[[T; K]; J],
        columns: &mut [[T; R]; J],
    ) {
        // Two tiles of two registers keep the adders busier than one of three and one of one.
        if const { G == 3 && Self::HEIGHT == 4 } {
            self.tile::<2, J>(0, weights, columns);
            return self.tile::<2, J>(2, weights, columns);
        }
        for index in 0..Self::HEIGHT / G {
            self.tile::<G, J>(index * G, weights, columns);
        }
        if const { Self::HEIGHT % G == 1 } {
            self.tile::<1, J>(Self::HEIGHT - 1, weights, columns);
        } else if const { Self::HEIGHT % G == 2 } {
            self.tile::<2, J>(Self::HEIGHT - 2, weights, columns);
        } else if const { Self::HEIGHT % G == 3 } {
            self.tile::<3, J>(Self::HEIGHT - 3, weights, columns);
        }
    }

    /// Computes `G` registers of `J` columns, starting at the register `first` of each.
    #[inline(always)]
    fn tile<const G: usize, const J: usize>(
        &self,
        first: usize,
        weights: &[[T; K]; J],
        columns: &mut [[T; R]; J],
    ) {
        let Self { simd, a } = *self;
        let top = |g: usize| ((first + g) * S::WIDTH).min(R - S::WIDTH);
        let mut sums = [[simd.load(&a[0]); G]; J];
        for j in 0..J {
            for g in 0..G {
                sums[j][g] = simd.times(simd.load(&a[0][top(g)..]), weights[j][0]);
            }
        }
        for k in 1..K {
            for j in 0..J {
                for g in 0..G {
                    let term = simd.times(simd.load(&a[k][top(g)..]), weights[j][k]);
                    sums[j][g] = simd.add(sums[j][g], term);
                }
            }
        }
        for j in 0..J {
            for g in 0..G {
                simd.store(sums[j][g], &mut columns[j][top(g)..]);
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
