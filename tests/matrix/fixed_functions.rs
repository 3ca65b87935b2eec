//! `Elementary` in fixed point, over the whole range, against integers with 192 fractional bits.

use fixed::traits::Fixed;
use fixed::types::{I4F12, I4F28, I4F60, I8F8, I16F16, I32F0, I32F32, I48F16, I64F0};
use laymat::Real;
use laymat::math::Elementary;
use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use crate::support::{Source, cases, check};

mod every_function_is_within_a_step {
    use super::*;
    cases!(every_function_is_within_a_step:
    i4f12<I4F12>, i8f8<I8F8>, i4f28<I4F28>, i16f16<I16F16>, i32f0<I32F0>,
    i4f60<I4F60>, i32f32<I32F32>, i48f16<I48F16>, i64f0<I64F0>);
}

fn every_function_is_within_a_step<T: Real + Fixed>() {
    fn steps<T: Fixed>(x: T) -> i64 {
        x.to_bits().try_into().ok().unwrap()
    }
    fn results<T: Real + Fixed>(x: i64, y: i64, n: i32) -> [i64; 11] {
        let [x, y] = [x, y].map(|steps| T::from_bits(steps.try_into().ok().unwrap()));
        use Elementary as E;
        [
            E::exp(&x),
            E::ln(&x),
            E::powi(&x, n),
            E::powf(&x, y),
            E::asin(&x),
            E::hypot(&x, y),
            E::floor(&x),
            E::ceil(&x),
            E::round(&x),
            E::to_radians(&x),
            E::to_degrees(&x),
        ]
        .map(steps)
    }
    let format = Format { fraction: T::FRAC_NBITS, max: steps(T::MAX) };
    check(120, move |source| format.judge(source, results::<T>));
}

/// The fractional bits of the reference.
const POINT: u32 = 192;

#[derive(Clone, Copy)]
struct Format {
    fraction: u32,
    max: i64,
}

impl Format {
    fn step(self) -> f64 {
        0.5_f64.powi(self.fraction as i32)
    }

    fn steps_of(self, value: f64) -> i64 {
        ((value / self.step()) as i64).clamp(-self.max - 1, self.max)
    }

    /// Of any size, or at an end of the range, or next to one or to the largest exponent of `e`.
    fn draw(self, source: &mut Source) -> i64 {
        let any = (source.bits() as i64 >> (self.max.leading_zeros() - 1)) >> source.below(63);
        let top = (self.max as f64 * self.step()).ln();
        match source.below(8) {
            0 => source.pick(&[0, 1, -1, self.max, -self.max - 1]),
            1 | 2 => (1 << self.fraction) + any / 16,
            3 => self.steps_of(top + source.between(-3.0, 0.1)),
            _ => any,
        }
    }

    fn judge(self, source: &mut Source, results: fn(i64, i64, i32) -> [i64; 11]) {
        let x = self.draw(source);
        // Half of the exponents are aimed at the top of the range, where a step is least forgiving.
        let reach = (self.max as f64 * self.step()).ln() / (x as f64 * self.step()).abs().ln();
        let aimed = reach * source.between(0.8, 1.0);
        let (y, n) = match source.below(2) {
            0 => (self.steps_of(aimed), aimed as i32),
            _ => (self.draw(source), source.bits() as i32 >> source.below(32)),
        };
        let names = "exp ln powi powf asin hypot floor ceil round to_radians to_degrees";
        let truths = reference(&self.widen(x), &self.widen(y), n);
        for ((result, truth), name) in
            results(x, y, n).into_iter().zip(truths).zip(names.split(' '))
        {
            let truth = truth.clamp(self.widen(-self.max - 1), self.widen(self.max));
            let error = float(&(self.widen(result) - truth)).abs() / self.step();
            assert!(error <= 0.51, "{name} of {x} and {y} steps, or {n}, is {error} steps off");
        }
    }

    fn widen(self, steps: i64) -> BigInt {
        BigInt::from(steps) << (POINT - self.fraction)
    }
}

fn reference(x: &BigInt, y: &BigInt, n: i32) -> [BigInt; 11] {
    let floor = |x: &BigInt| x >> POINT << POINT;
    let half_turn = asin(&(whole(1) / 2)) * 6;
    [
        exp(x),
        if x.is_positive() { ln(x) } else { -beyond() },
        power(x, &whole(n.into())),
        power(x, y),
        if x.abs() < whole(1) { asin(x) } else { &half_turn / 2 * x.signum() },
        (x * x + y * y).sqrt(),
        floor(x),
        -floor(&-x),
        floor(&(x.abs() + whole(1) / 2)) * x.signum(),
        times(x, &half_turn) / 180,
        (x << POINT) * 180 / half_turn,
    ]
}

fn whole(n: i64) -> BigInt {
    BigInt::from(n) << POINT
}

fn beyond() -> BigInt {
    whole(1) << 70
}

fn float(x: &BigInt) -> f64 {
    x.to_f64().unwrap() * 0.5_f64.powi(POINT as i32)
}

fn near(x: f64) -> BigInt {
    BigInt::from_f64(x * 2_f64.powi(POINT as i32)).unwrap()
}

fn times(a: &BigInt, b: &BigInt) -> BigInt {
    (a * b) >> POINT
}

/// `xⁿ / n!` for each `n`, as long as that is not negligible.
fn terms(x: &BigInt) -> impl Iterator<Item = BigInt> {
    let terms = (1..).scan(whole(1), move |term, n: u32| {
        let next = times(term, x) / n;
        Some(std::mem::replace(term, next))
    });
    terms.take_while(|term| term.bits() > 2)
}

fn exp(x: &BigInt) -> BigInt {
    if x.abs() > whole(50) {
        return if x.is_positive() { beyond() } else { BigInt::zero() };
    }
    (0..10).fold(terms(&(x >> 10)).sum(), |root, _| times(&root, &root))
}

/// Two steps of Newton's method from the value in `f64`.
fn ln(x: &BigInt) -> BigInt {
    (0..2).fold(near(float(x).ln()), |y, _| (x << POINT) / exp(&y) + y - whole(1))
}

fn asin(x: &BigInt) -> BigInt {
    let cos = ((whole(1) - x) * (whole(1) + x)).sqrt();
    // The sine of the error of the guess is `x·cos(guess) - cos·sin(guess)`, and equals that error.
    let guess = near(float(x).atan2(float(&cos)));
    let signed =
        |(n, term): (usize, BigInt)| times(&term, [x, &cos][n % 2]) * [1, -1, -1, 1][n % 4];
    terms(&guess).enumerate().map(signed).sum::<BigInt>() + &guess
}

fn power(x: &BigInt, y: &BigInt) -> BigInt {
    if x.is_zero() {
        return [beyond(), whole(1), BigInt::zero()][(y.signum().to_i8().unwrap() + 1) as usize]
            .clone();
    }
    let size = exp(&times(y, &ln(&x.abs())));
    match x.is_negative() {
        true if !(y % whole(1)).is_zero() => BigInt::zero(),
        true if !(y % whole(2)).is_zero() => -size,
        _ => size,
    }
}
