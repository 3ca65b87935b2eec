//! Francis' double-shift QR iteration, which takes a Hessenberg matrix to real Schur form.
//!
//! For a shift `s` near an eigenvalue, the first column of `(T - s)·(T - s̄)` is real and has three
//! entries. Reflecting it onto the first axis puts a bulge below the subdiagonal, and further
//! reflections chase that down and out. Each such step shrinks one of the last two subdiagonal
//! entries quadratically. When one is negligible, the block below it is finished.

use num_complex::Complex;

use super::Form;
use super::block::Block;
use crate::Error;
use crate::kernels::arrays::from_fn;
use crate::kernels::householder::Mirror;
use crate::scalar::scaling::least_normal;
use crate::scalar::{Work, largest_magnitude};

/// A block takes about four steps. A defective one converges only linearly, and takes about as many
/// steps as the working type has bits.
const MOST_STEPS_PER_BLOCK: usize = 1000;

/// After this many steps without success, one takes an exceptional shift. That breaks the symmetry
/// of matrices such as cyclic permutations, which the usual shift leaves as they are.
const STEPS_BETWEEN_EXCEPTIONAL_SHIFTS: usize = 10;

/// After this many, an entry is negligible beside the whole matrix and not only its neighbours.
const PATIENT_STEPS: usize = 30;

impl<W: Work, const N: usize, const V: usize> Form<W, N, V> {
    pub(super) fn iterate(&mut self) -> Result<(), Error> {
        let mut end = N;
        while end > 1 {
            let first = self.converge(end - 1)?;
            if first + 2 == end {
                self.standardize(first);
            }
            end = first;
        }
        Ok(())
    }

    /// Iterates until a block of one or two rows ends at `last`, and returns where it starts.
    #[inline]
    fn converge(&mut self, last: usize) -> Result<usize, Error> {
        let (mut first, mut floor) = (0, least_normal::<W>());
        for step in 1..=MOST_STEPS_PER_BLOCK {
            if let Some(k) = (first + 1..last + 1).rfind(|&k| self.is_negligible(k, floor)) {
                (first, self.t[k][k - 1]) = (k, W::zero());
            }
            if last - first < 2 {
                return Ok(first);
            }
            if step == PATIENT_STEPS {
                // Without `Q`, entries outside these rows and columns are out of date.
                let rows = self.t[first..=last].iter();
                let sizes = rows.map(|row| largest_magnitude(&row[first..=last]));
                floor += W::eps() * sizes.fold(W::zero(), crate::scalar::max);
            }
            let shift = if step % STEPS_BETWEEN_EXCEPTIONAL_SHIFTS == 0 {
                // Exceptional shifts come from the bottom and from the top in turn.
                let k =
                    if step / STEPS_BETWEEN_EXCEPTIONAL_SHIFTS % 2 == 1 { last } else { first + 2 };
                let size = self.t[k][k - 1].abs() + self.t[k - 1][k - 2].abs();
                Complex::new(self.t[k][k] + W::lit(0.75) * size, W::lit(0.625) * size)
            } else {
                Block::at(&self.t, last - 1).nearer_value()
            };
            self.step(shift, first, last);
        }
        Err(Error::NoConvergence)
    }

    /// Whether the subdiagonal entry of row `k` is rounding beside its neighbours, and dropping it
    /// moves the eigenvalue below it by no more than rounding (Ahues and Tisseur's test).
    #[inline(always)]
    fn is_negligible(&self, k: usize, floor: W) -> bool {
        let (a, d, below) = (self.t[k - 1][k - 1], self.t[k][k], self.t[k][k - 1].abs());
        below <= floor
            || below <= W::eps() * (a.abs() + d.abs())
                && below * self.t[k - 1][k].abs() <= W::eps() * (d * (a - d)).abs()
    }

    /// One step on rows and columns `first..=last`, of which there are at least three.
    #[inline]
    fn step(&mut self, shift: Complex<W>, first: usize, last: usize) {
        let at = |i: usize, j: usize| self.t[first + i][first + j];
        let offset = at(0, 0) - shift.re;
        // Only the column's direction matters. Dividing by a size keeps its products in range.
        let size = offset.abs() + shift.im.abs() + at(1, 0).abs();
        let over_size = W::divider(size);
        let below = over_size(at(1, 0));
        let mut column = [
            offset * over_size(offset) + shift.im * over_size(shift.im) + at(0, 1) * below,
            below * (offset + (at(1, 1) - shift.re)),
            below * at(2, 1),
        ];
        for k in first..last - 1 {
            if k > first {
                column = from_fn(|i| self.t[k + i][k - 1]);
            }
            self.chase(column, k, first, last);
        }
        self.chase([self.t[last - 1][last - 2], self.t[last][last - 2]], last - 1, first, last);
    }

    /// Reflects rows and columns `k..k + M` so that `column` goes onto its first axis.
    #[inline(always)]
    fn chase<const M: usize>(&mut self, column: [W; M], k: usize, first: usize, last: usize) {
        let Some((mirror, image)) = Mirror::onto_axis(0, column) else { return };
        let rows: &mut [_; M] = window(&mut self.t, k);
        mirror.reflect_across(rows, k);
        if k > first {
            (0..M).for_each(|i| rows[i][k - 1] = if i == 0 { image } else { W::zero() });
        }
        mirror.reflect_across(window(&mut self.q, k), 0);
        let top = if V > 0 { 0 } else { first };
        for row in &mut self.t[top..(k + M).min(last) + 1] {
            mirror.reflect(window(row, k));
        }
    }
}

#[inline(always)]
fn window<A, const M: usize>(items: &mut [A], start: usize) -> &mut [A; M] {
    items[start..].first_chunk_mut().expect("the bulge lies within the matrix")
}
