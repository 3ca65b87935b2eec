//! Seeded input for the tests of fixed point's integer kernels.

use core::fmt::Debug;
use core::marker::PhantomData;

use bnum::cast::As;
use fixed::types::I64F0;

use super::{Holder, Steps, Wide, Word};
use crate::scalar::{Portable, Precision};
use crate::{Error, Real, Vector3, Vector4};

/// Room for a product of three words.
pub(crate) type Exact = bnum::Int<56>;

pub(crate) fn exact<M: Word>(word: M) -> Exact {
    Into::<u128>::into(word).as_()
}

pub(crate) struct Samples {
    state: u64,
}

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(1, |text| text.parse().expect("a whole number"))
}

impl Samples {
    pub(crate) fn new() -> Self {
        Self { state: setting("LAYMAT_SEED") }
    }

    /// How many cases to run, given how many an ordinary run takes.
    pub(crate) fn count(&self, ordinary: u64) -> u64 {
        ordinary * setting("LAYMAT_EFFORT")
    }

    /// The high half of a linear congruential generator.
    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        self.state >> 32
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        ((self.next() * u64::from(limit)) >> 32) as u32
    }

    pub(crate) fn uniform<M: Word>(&mut self) -> M {
        (0..M::BITS / 32).fold(M::ZERO, |word, _| word << 32 | self.next().into())
    }

    /// Any word. Half of them begin or end in a run of equal bits, where carries go wrong.
    pub(crate) fn pattern<M: Word>(&mut self) -> M {
        let mut word = self.uniform::<M>();
        for _ in 0..self.below(4).saturating_sub(1) {
            let run = !M::ZERO >> self.below(M::BITS);
            word = [word & run, word & !run, word | run, word | !run][self.below(4) as usize];
        }
        word
    }

    /// A count of steps that fits `width` bits: an extreme, or of any magnitude alike.
    pub(crate) fn steps(&mut self, width: u32) -> i64 {
        let largest = i64::MAX >> (64 - width);
        match self.below(8) {
            0 => [largest, !largest, -largest, 0, 1, -1][self.below(6) as usize],
            _ => self.uniform::<u64>() as i64 >> (64 - width + self.below(width)),
        }
    }

    pub(crate) fn scalar<T: Steps>(&mut self) -> T {
        T::wrapping_from_steps(self.steps(T::WIDTH))
    }

    /// Three counts of steps that fit `width` bits.
    pub(crate) fn lengths(&mut self, width: u32) -> Vector3<I64F0> {
        Vector3::from_fn(|_| I64F0::from_bits(self.steps(width)))
    }

    /// The counts of steps that are nearest to some unit vector.
    pub(crate) fn direction(&mut self, fraction: u32) -> Vector3<I64F0> {
        let any = self.lengths(32).widen(AtFraction::<Wide>::new(0));
        any.normalize().unwrap_or(Vector3::unit(0)).round_to(AtFraction::new(fraction))
    }

    /// The counts of steps that are nearest to some unit quaternion.
    pub(crate) fn rotation(&mut self, fraction: u32) -> [i64; 4] {
        let any = Vector4::from_fn(|_| widened::<Wide>(self.steps(32), 0));
        // With no fraction, four halves must round away from zero.
        let unit = any.normalize().unwrap_or(Vector4::unit(3)) * (Wide::ONE + Wide::EPS.scaled(8));
        unit.to_array().map(|x| x.rounded(fraction).unwrap() as i64)
    }
}

/// Every fraction that a scalar of this width can have.
pub(crate) fn fractions(width: u32) -> impl Iterator<Item = u32> {
    0..=width - 4
}

/// Takes the samples, a width and a fraction.
type Law = fn(&mut Samples, u32, u32);

/// Runs a law many times for each format, in the word that the format works in.
pub(crate) fn at_every_fraction(in_64_bits: Law, in_128_bits: Law) {
    let mut samples = Samples::new();
    for (law, width) in [(in_64_bits, 16), (in_64_bits, 32), (in_128_bits, 64)] {
        for fraction in fractions(width) {
            (0..samples.count(30)).for_each(|_| law(&mut samples, width, fraction));
        }
    }
}

/// `steps / 2^fraction` in a working type.
pub(crate) fn widened<W: Holder>(steps: i64, fraction: u32) -> W {
    W::from_steps(Word::from_signed(steps), fraction)
}

/// Asserts that a count of steps is within 0.501 of what the careful precision gives.
#[track_caller]
pub(crate) fn assert_nearest(steps: i64, fraction: u32, truth: Wide, input: &dyn Debug) {
    let error = (widened::<Wide>(steps, 0) - truth.scaled(fraction as i32)).magnitude();
    assert!(error <= Wide::lit(0.501), "off by {error} steps at fraction {fraction}: {input:?}");
}

/// [`assert_nearest`] of a working value, once it is rounded.
#[track_caller]
pub(crate) fn assert_rounds_to<W: Holder>(value: W, fraction: u32, truth: Wide, input: &dyn Debug) {
    let steps = value.nearest_steps(fraction).expect("a value in range").low_64() as i64;
    assert_nearest(steps, fraction, truth, input);
}

/// A precision whose fraction is chosen at run time, so that one compiled test serves them all.
/// Its scalar holds the count of steps.
#[derive(Clone, Copy)]
pub(crate) struct AtFraction<W> {
    fraction: u32,
    /// Lengths count steps of `2^-length_fraction`.
    length_fraction: u32,
    work: PhantomData<W>,
}

impl<W> AtFraction<W> {
    pub(crate) const fn new(fraction: u32) -> Self {
        Self { fraction, length_fraction: fraction, work: PhantomData }
    }

    /// Takes lengths as the bounded precision of a scalar of this width does.
    pub(crate) fn of_width(self, width: u32) -> Self {
        Self { length_fraction: width, ..self }
    }
}

impl<W: Holder> Precision for AtFraction<W> {
    type Scalar = I64F0;
    type Work = W;
    type Lanes = Portable<I64F0>;
    type Careful = Self;

    const NEW: Self = Self::new(0);
    const IS_LOSSLESS: bool = false;

    fn widen(self, value: I64F0) -> W {
        widened(value.to_steps(), self.fraction)
    }

    fn narrow(self, value: W) -> Result<I64F0, Error> {
        value
            .nearest_steps(self.fraction)
            .map(|steps| I64F0::from_bits(steps.low_64() as i64))
            .ok_or(Error::Overflow)
    }

    fn round(self, value: W) -> I64F0 {
        self.narrow(value).unwrap()
    }

    fn widen_length(self, value: I64F0) -> W {
        Self::new(self.length_fraction).widen(value)
    }

    fn round_length(self, value: W) -> I64F0 {
        Self::new(self.length_fraction).round(value)
    }
}
