//! Householder reflections, which clear all of a vector beyond one axis.

use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{fits_a_register, interleaved_dot, subtract, weighted_sum};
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
    pub(crate) fn onto_axis(axis: usize, line: [W; N]) -> Option<(Self, W)> {
        let mut line: [W; N] = from_fn(|i| if i < axis { W::zero() } else { line[i] });
        let (mut square, mut shift) = (interleaved_dot(&line, &line), 0);
        if !Work::is_safe_square(square) {
            shift = -exponent(largest_magnitude(&line))?;
            line = shifted(&line, shift);
            square = interleaved_dot(&line, &line);
        }
        let length = square.sqrt();
        let image = if line[axis] < W::zero() { length } else { -length };
        let lead = line[axis] - image;
        let mut normal = line;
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
        subtract(line, interleaved_dot(&self.normal, line) * self.weight, &self.normal);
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
}
