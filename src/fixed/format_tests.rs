//! The public functions of every format of 16 and 32 bits, against the careful precision.
//!
//! The 64-bit formats run most of these in that precision anyway, so two of them stand for all.

use fixed::types::extra::*;
use fixed::{FixedI16, FixedI32, FixedI64};
use num_traits::Signed;

use super::samples::{Samples, assert_nearest, widened};
use super::{Bounded, FixedIn, Steps, Wide, Word};
use crate::kernels::sum_of_products;
use crate::math::Elementary;
use crate::scalar::{Floating, Precision};
use crate::{Real, Vector4};

/// A format, with its type hidden so that the test is compiled once.
struct Format {
    width: u32,
    fraction: u32,
    /// The counts of steps of what [`careful_results`] lists.
    results: fn(i64, i64) -> [i64; 6],
    /// `x·y - z·z`, checked and unchecked, if it fits.
    sums: fn([i64; 3]) -> Option<[i64; 2]>,
    /// In the bounded precision, a quaternion's squared length.
    square: fn([i64; 4]) -> Wide,
}

impl Format {
    fn of<T: Steps>() -> Self {
        let results = |x, y| {
            let (x, y) = (T::wrapping_from_steps(x), T::wrapping_from_steps(y));
            let (base, sine) = (x.max(T::zero()), x.clamp(-T::one(), T::one()));
            [x.tan(), x.exp(), base.ln(), sine.asin(), base.powf(y), x.hypot(y)].map(T::to_steps)
        };
        let sums = |steps: [i64; 3]| {
            let [x, y, z] = steps.map(T::wrapping_from_steps);
            let checked = crate::kernels::checked_sum_of_products(&[x, z], &[y, z], 1)?;
            Some([checked, sum_of_products(&[x, z], &[y, z], 1)].map(T::to_steps))
        };
        let square = |q: [i64; 4]| {
            let q = q.map(T::wrapping_from_steps);
            let square = FixedIn::<T, Bounded<T::Word>>::NEW.dot(&q, &q).0;
            Wide::new(square.is_negative(), square.into(), -(Bounded::<T::Word>::FRACTION as i32))
        };
        Self { width: T::WIDTH, fraction: T::FRACTION, results, sums, square }
    }

    /// The nearest value within the format's range.
    fn saturated(&self, value: Wide) -> Wide {
        let largest = i64::MAX >> (64 - self.width);
        value.clamp(widened(!largest, self.fraction), widened(largest, self.fraction))
    }

    fn check_functions(&self, x: i64, y: i64) {
        let truths = careful_results(widened(x, self.fraction), widened(y, self.fraction));
        for (index, (ours, truth)) in (self.results)(x, y).into_iter().zip(truths).enumerate() {
            assert_nearest(ours, self.fraction, self.saturated(truth), &(self.width, index, x, y));
        }
    }

    fn check_square(&self, q: [i64; 4]) {
        let unit = Vector4::from(q).map(|steps| widened::<Wide>(steps, self.fraction));
        assert!(((self.square)(q) - unit.dot(unit)).abs() <= Wide::EPS, "{q:?}");
    }

    fn check_sum(&self, steps: [i64; 3]) {
        let [x, y, z] = steps.map(|steps| widened::<Wide>(steps, self.fraction));
        let truth = x * y - z * z;
        match (self.sums)(steps) {
            Some(sums) => {
                sums.iter().for_each(|&sum| assert_nearest(sum, self.fraction, truth, &steps))
            }
            None => {
                let excess = (truth - self.saturated(truth)).abs();
                assert!(excess >= widened(1, self.fraction + 1), "{steps:?}");
            }
        }
    }
}

fn careful_results(x: Wide, y: Wide) -> [Wide; 6] {
    let (base, sine) = (x.max(Wide::ZERO), x.clamp(-Wide::ONE, Wide::ONE));
    let (power, length) = (Floating::power(base, y), (x * x + y * y).sqrt());
    [x.tan(), Wide::exponential(x), Wide::logarithm(base), Wide::arcsine(sine), power, length]
}

macro_rules! formats {
    ($fixed:ident: $($fraction:ident)*) => {
        [$(Format::of::<$fixed<$fraction>>()),*]
    };
}

fn formats_of_16_bits() -> [Format; 13] {
    formats!(FixedI16: U0 U1 U2 U3 U4 U5 U6 U7 U8 U9 U10 U11 U12)
}

#[test]
fn every_format_agrees_with_the_careful_path() {
    let of_32_bits = formats!(FixedI32: U0 U1 U2 U3 U4 U5 U6 U7 U8 U9 U10 U11 U12 U13 U14
        U15 U16 U17 U18 U19 U20 U21 U22 U23 U24 U25 U26 U27 U28);
    let mut samples = Samples::new();
    for format in formats_of_16_bits().iter().chain(&of_32_bits).chain(&formats!(FixedI64: U0 U60))
    {
        for _ in 0..samples.count(60) {
            let steps = [(); 3].map(|()| samples.steps(format.width));
            format.check_functions(steps[0], steps[1]);
            format.check_sum(steps);
            format.check_square(samples.rotation(format.fraction));
        }
    }
}

/// A long run takes every input, and an ordinary one a few hundred of each format.
#[test]
fn inputs_across_each_16_bit_range_agree_with_the_careful_path() {
    let mut samples = Samples::new();
    for format in formats_of_16_bits() {
        let stride = if samples.count(1) > 1 { 1 } else { 257 };
        for x in (i16::MIN..=i16::MAX).step_by(stride) {
            format.check_functions(x.into(), samples.steps(16));
        }
    }
}
