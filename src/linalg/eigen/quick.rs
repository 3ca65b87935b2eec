//! The eigenvalues of a small fixed-point matrix in 64 bits, where they must round as in 128.
//!
//! The computed values `λ` are exact for a matrix that is off by some `E`. For a true value `μ`, the
//! product of all `|μ - λ|` is a determinant, and at most `‖E‖·(2·‖A‖)^(N-1)`. And `μ` is no nearer
//! to any `λ` than half the gap from that to the nearest. So the gaps bound the error.

use num_complex::Complex;

use super::Form;
use crate::kernels::arrays::from_fn;
use crate::kernels::vectors::{count, dot};
use crate::scalar::{Precision, Work, max, tolerance};

/// The bound grows by a factor with each row, and beyond this size it is too often missed.
pub(super) const LARGEST_SIZE: usize = 7;

/// The sorted values. `None` leaves them to the careful precision.
#[inline(never)]
pub(super) fn eigenvalues<W: Work, P: Precision<Work = W>, const N: usize>(
    p: P,
    rows: &[[P::Scalar; N]; N],
) -> Option<[Complex<P::Scalar>; N]> {
    // Only the careful precision passes an error of a whole step.
    if p.suffices(p.step()) {
        return None;
    }
    let mut form = Form::<W, N, 0>::zeros();
    form.balance(p, rows, true);
    let norm = form.t.iter().map(|row| dot(row, row)).sum::<W>().sqrt();
    form.make_triangular::<P>().ok()?;

    let values: [Complex<W>; N] = from_fn(|k| form.value(k));
    let rounding = W::lit(tolerance::SCHUR_IN_WORKING_EPS) * W::eps() * count(N) * norm;
    let bound = (1..N).fold(rounding, |bound, _| bound * W::lit(4.0) * norm);
    for (k, value) in values.iter().enumerate() {
        let gap = |j: usize| max((value.re - values[j].re).abs(), (value.im - values[j].im).abs());
        let error = bound / (0..N).filter(|&j| j != k).fold(W::one(), |gaps, j| gaps * gap(j));
        for part in [value.re, value.im] {
            let ends =
                [part - error, part + error].map(|end| W::times_power_of_two(end, -form.shift));
            if p.narrow(ends[0]).ok()? != p.narrow(ends[1]).ok()? {
                return None;
            }
        }
    }
    Some(form.sorted_values(p).ok()?.0)
}

#[cfg(all(test, feature = "fixed"))]
mod tests {
    use fixed::types::{I4F28, I8F8, I16F16, I32F0};

    use super::*;
    use crate::fixed::samples::Samples;
    use crate::fixed::{InSoft, InWide, Steps};

    /// Whether the quick precision gives values, which must then be the careful one's.
    fn is_given<T: Steps, const N: usize>(steps: [[i64; N]; N]) -> bool {
        let rows = steps.map(|row| row.map(T::wrapping_from_steps));
        let Some(ours) = eigenvalues(InSoft::<T>::NEW, &rows) else { return false };
        let mut form = Form::<_, N, 0>::zeros();
        form.reduce(InWide::NEW, &rows, true).unwrap();
        assert_eq!(ours, form.sorted_values(InWide::<T>::NEW).unwrap().0, "{steps:?}");
        true
    }

    /// A Jordan block under whole shears, with one entry moved by a step or not at all.
    fn nearly_defective<const N: usize>(samples: &mut Samples, width: u32) -> [[i64; N]; N] {
        let (value, link) = (samples.steps(width - 10), samples.steps(width - 10));
        let mut a: [[i64; N]; N] =
            from_fn(|i| from_fn(|j| i64::from(i == j) * value + i64::from(i + 1 == j) * link));
        for _ in 0..2 * N {
            let i = samples.below(N as u32) as usize;
            let j = (i + 1 + samples.below(N as u32 - 1) as usize) % N;
            a[i] = from_fn(|k| a[i][k] + a[j][k]);
            a.iter_mut().for_each(|row| row[j] -= row[i]);
        }
        a[N - 1][0] += i64::from(samples.below(2));
        a
    }

    fn agrees<T: Steps>() {
        assert!(!is_given::<T, 4>([[0; 4]; 4]));
        assert!(!is_given::<T, 4>(from_fn(|i| from_fn(|j| i64::from(i <= j)))));
        let mut samples = Samples::new();
        for _ in 0..samples.count(60) {
            is_given::<T, 4>(from_fn(|_| from_fn(|_| samples.steps(T::WIDTH))));
            is_given::<T, 4>(nearly_defective(&mut samples, T::WIDTH));
        }
    }

    #[test]
    fn the_values_that_are_given_are_the_careful_ones() {
        agrees::<I8F8>();
        agrees::<I32F0>();
        agrees::<I4F28>();
    }

    #[test]
    fn most_dense_matrices_of_the_largest_size_are_given() {
        let mut samples = Samples::new();
        let mut dense = || from_fn(|_| from_fn(|_| samples.uniform::<u64>() as i64 >> 47));
        let given = (0..20).filter(|_| is_given::<I16F16, LARGEST_SIZE>(dense())).count();
        assert!(given >= 18, "{given}");
    }
}
