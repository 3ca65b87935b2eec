//! Householder reflections, which clear all of a vector beyond one axis.

use core::ops::Range;

use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{fits_a_register, weighted_sum};
use crate::scalar::scaling::{exponent, shifted};
use crate::scalar::{Work, largest_magnitude};

/// The reflection `I - weight·normal·normalᵀ`.
#[derive(Clone, Copy)]
pub(crate) struct Mirror<W, const N: usize> {
    /// It is zero before the axis, and one on it.
    pub(crate) normal: [W; N],
    pub(crate) weight: W,
    axis: usize,
}

impl<W: Work, const N: usize> Mirror<W, N> {
    /// The mirror that takes `line[axis..]` onto that axis, and the one entry that is then left.
    /// Its sign is the one that avoids cancellation. `None` if there are only zeros.
    #[inline(always)]
    pub(crate) fn onto_axis(axis: usize, mut line: [W; N]) -> Option<(Self, W)> {
        let (mut square, mut shift) = (square_from(axis, &line), 0);
        if !Work::is_safe_square(square) {
            (line, shift) = near_one(axis, line)?;
            square = square_from(axis, &line);
        }
        let length = square.sqrt();
        let image = if line[axis] < W::zero() { length } else { -length };
        let lead = line[axis] - image;
        let mut normal = [W::zero(); N];
        normal[axis] = W::one();
        let over_lead = W::divider(lead);
        for i in axis + 1..N {
            normal[i] = over_lead(line[i]);
        }
        let [image] = shifted(&[image], -shift);
        Some((Self { normal, weight: lead.abs() / length, axis }, image))
    }

    /// Reflects one vector.
    #[inline(always)]
    pub(crate) fn reflect(&self, line: &mut [W; N]) {
        let mut along = line[self.axis];
        for i in self.axis + 1..N {
            along += self.normal[i] * line[i];
        }
        along *= self.weight;
        line[self.axis] -= along;
        for i in self.axis + 1..N {
            line[i] -= along * self.normal[i];
        }
    }

    /// Reflects the vectors that run across the lines: the columns, if the lines are rows. The
    /// caller has no use for the first `unused` of them, which may or may not change.
    #[inline(always)]
    pub(crate) fn reflect_across<const M: usize>(&self, lines: &mut [[W; M]; N], unused: usize) {
        // In registers, a loop of constant length is quicker than a shorter one.
        let first = if const { fits_a_register::<W>() } { 0 } else { unused };
        let along = weighted_sum(&lines[self.axis..], &self.normal[self.axis..], first);
        for k in self.axis..N {
            let factor = self.weight * self.normal[k];
            for i in first..M {
                lines[k][i] -= factor * along[i];
            }
        }
    }

    /// [`reflect_across`](Self::reflect_across) of just these vectors, one at a time.
    #[inline(always)]
    pub(crate) fn reflect_across_part<const M: usize>(
        &self,
        lines: &mut [[W; M]; N],
        part: Range<usize>,
    ) {
        for j in part {
            let mut vector = from_fn(|i| lines[i][j]);
            self.reflect(&mut vector);
            (0..N).for_each(|i| lines[i][j] = vector[i]);
        }
    }
}

#[inline(always)]
fn square_from<W: Work, const N: usize>(axis: usize, line: &[W; N]) -> W {
    let mut square = line[axis] * line[axis];
    for i in axis + 1..N {
        square += line[i] * line[i];
    }
    square
}

/// The line times the power of two that brings `line[axis..]` near one, and that power.
#[cold]
fn near_one<W: Work, const N: usize>(axis: usize, line: [W; N]) -> Option<([W; N], i32)> {
    let shift = -exponent(largest_magnitude(&line[axis..]))?;
    Some((shifted(&line, shift), shift))
}
