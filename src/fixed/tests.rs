//! The working types against exact integers and `f64`, and the smaller against the larger.

use num_traits::{FromPrimitive, Num, Signed, ToPrimitive};

use super::samples::{Exact, Samples, assert_nearest, exact, fractions, widened};
use super::taylor::Terms;
use super::trigonometry::{angle_of_steps, wave_of_steps};
use super::*;
use crate::scalar::{Floating, Work, series};

macro_rules! in_both_words {
    ($($law:ident),*) => {$(
        mod $law {
            #[test]
            fn in_64_bits() {
                super::$law::<u64>();
            }

            #[test]
            fn in_128_bits() {
                super::$law::<u128>();
            }
        }
    )*};
}

/// A value with any mantissa, and an exponent from 0 to 39.
fn any<M: Word>(samples: &mut Samples) -> Soft<M> {
    let scale = samples.below(40) as i32 + 1 - M::BITS as i32;
    Soft::new(samples.below(2) == 0, samples.pattern::<M>() | M::TOP, scale)
}

/// `value·2^fraction`, which must be a whole number.
fn counted<M: Word>(value: Soft<M>, fraction: u32) -> Exact {
    let shift = value.exponent() + 1 - M::BITS as i32 + fraction as i32;
    let size = exact(value.mantissa()).unbounded_shl(shift.max(0) as u32);
    let size = size.unbounded_shr((-shift).max(0) as u32);
    if value.is_below_zero() { -size } else { size }
}

fn arithmetic_errs_only_in_the_last_places<M: Word>() {
    let (mut samples, bits) = (Samples::new(), M::BITS);
    let is_near =
        |ours: Exact, truth: Exact, size: Exact| (ours - truth).abs() <= size.abs() >> (bits - 4);
    for _ in 0..samples.count(1000) {
        let [a, b, c, d] = [(); 4].map(|()| any::<M>(&mut samples));
        let [x, y, z, w] = [a, b, c, d].map(|value| counted(value, bits));
        assert!(is_near(counted(a + b, bits), x + y, x.abs() + y.abs()), "{a:?} {b:?}");
        assert!(is_near(counted(a - b, bits), x - y, x.abs() + y.abs()), "{a:?} {b:?}");
        assert!(is_near(counted(a * b, 2 * bits), x * y, x * y), "{a:?} {b:?}");
        let quotient = counted(a / b, bits + 40);
        assert!(is_near(quotient * y, x << (bits + 40), quotient * y), "{a:?} {b:?}");
        let root = counted(a.magnitude().square_root(), bits);
        assert!(is_near(root * root, x.abs() << bits, x << bits), "{a:?}");
        let sum = counted(Soft::sum_of_products(&[a, c, a], &[b, d, d], 2), 2 * bits);
        let size = (x * y).abs() + (z * w).abs() + (x * w).abs();
        assert!(is_near(sum, x * y + z * w - x * w, size), "{a:?} {b:?} {c:?} {d:?}");
        assert_eq!(a.partial_cmp(&b), x.partial_cmp(&y));
        assert_eq!((a <= b, a >= b, a.le(&a), a * Soft::ONE), (x <= y, x >= y, true, a));
    }
}

fn arithmetic_that_is_exact_in_f64_agrees_with_it<M: Word>() {
    const VALUES: [f64; 9] = [-1e9, -7.0, -1.5, -0.375, 0.0, 0.25, 1.0, 3.0, 65535.0];
    let soft = Soft::<M>::lit;
    for a in VALUES {
        for b in VALUES {
            assert_eq!(soft(a) + soft(b), soft(a + b));
            assert_eq!(soft(a) - soft(b), soft(a - b));
            assert_eq!(soft(a) * soft(b), soft(a * b));
            assert_eq!(
                Soft::sum_of_products(&[soft(a), soft(b)], &[soft(b), soft(1.0)], 1),
                soft(a * b - b)
            );
            assert!(b == 0.0 || soft(a * b) / soft(b) == soft(a));
            assert_eq!(soft(a).partial_cmp(&soft(b)), a.partial_cmp(&b));
        }
        assert_eq!(soft(a * a).square_root(), soft(a.abs()));
    }
    assert_eq!(soft(-3e-320).nearest_f64(), -3e-320);
}

fn what_has_no_finite_answer_is_nan_and_stays_so<M: Word>() {
    let (nan, one, zero, largest) = (Soft::<M>::NAN, Soft::ONE, Soft::ZERO, Soft::LARGEST);
    let results = [
        one / zero,
        (-one).square_root(),
        Soft::lit(f64::INFINITY),
        largest * -largest,
        one.scaled(i32::MAX),
        nan + one,
        -one - nan,
        zero * nan,
        nan * zero,
        nan * nan,
        nan / one,
        zero / nan,
        nan.scaled(-1),
        nan.square_root(),
        nan.sin(),
        largest.cos(),
        one.atan2(nan),
        Soft::sum_of_products(&[zero, one], &[nan, one], 2),
        Soft::sum_of_products(&[largest], &[largest], 0),
    ];
    for result in results {
        assert!(result.nearest_f64().is_nan() && result.rounded(0).is_none() && result.ne(&result));
        assert_eq!((result.partial_cmp(&one), one.partial_cmp(&result)), (None, None));
        assert!(!result.le(&one) && !result.ge(&one));
    }
    let least = one / largest;
    assert!(least > zero);
    assert_eq!([least.scaled(-1), least * -least, least / largest, zero * largest], [zero; 4]);
}

fn trigonometric_identities_hold_to_nearly_every_bit<M: Word>() {
    let close = |a: Soft<M>, b: Soft<M>| assert!((a - b).abs() < Soft::EPS.scaled(1), "{a} {b}");
    close((Soft::PI / Soft::lit(6.0)).sin(), Soft::lit(0.5));
    for steps in -402..=402 {
        let angle = widened::<Soft<M>>(steps, 7);
        let (sin, cos) = (angle.sin(), angle.cos());
        close(sin * sin + cos * cos, Soft::ONE);
        close(sin.atan2(cos), angle);
        assert!((sin.nearest_f64() - libm::sin(angle.nearest_f64())).abs() < 1e-15);
    }
    let tiny = Soft::<M>::PI.scaled(-200);
    assert_eq!((tiny.sin(), tiny.atan2(Soft::ONE)), (tiny, tiny));
}

fn exponentials_and_logarithms_agree_with_the_generic_series<M: Word>() {
    let mut samples = Samples::new();
    let close = |a: Soft<M>, b: Soft<M>, size: Soft<M>| {
        assert!((a - b).abs() <= size * Soft::EPS.scaled(3), "{a} {b}")
    };
    for _ in 0..samples.count(200) {
        let x = any::<M>(&mut samples).scaled(-34);
        let power = series::exponential(x);
        close(Soft::exponential(x), power, power * (x.abs() + Soft::ONE));
        close(Soft::logarithm(power), series::logarithm(power), x.abs());
    }
    let (zero, one, largest) = (Soft::<M>::ZERO, Soft::ONE, Soft::LARGEST);
    assert_eq!([zero, -largest, largest].map(Soft::exponential), [one, zero, largest]);
    assert_eq!([one, zero].map(Soft::logarithm), [zero, -largest]);
}

/// The generic algorithms may use any of these, so each must mean what it means for `f64`.
fn the_numeric_traits_agree_with_f64<M: Word>() {
    fn law<W: Work>() {
        let same = |ours: W, float: f64| assert_eq!(ours.to_f64(), Some(float));
        for a in [-3.5, -0.25, 0.0, 3.0, 2.75] {
            let ours = W::from_f64(a).unwrap();
            same(ours % W::lit(2.0), a % 2.0);
            same(ours / W::lit(0.5), a / 0.5);
            same(ours.signum(), a.signum());
            same(ours.abs_sub(&W::one()), (a - 1.0).max(0.0));
            same([ours, ours, W::default()].into_iter().sum(), a + a);
            assert_eq!((ours.is_positive(), ours.is_negative()), (a > 0.0, a < 0.0));
            assert_eq!((ours.to_i64(), ours.to_u64()), (a.to_i64(), a.to_u64()));
            assert_eq!(std::format!("{ours:.3}"), std::format!("{a:.3}"));
        }
    }
    law::<Soft<M>>();
    law::<Bounded<M>>();
    assert_eq!(Soft::<M>::from_str_radix("-ff", 16).unwrap().to_i64(), Some(-255));
    assert_eq!(Soft::<M>::from_u64(u64::MAX - 1).unwrap().to_u64(), Some(u64::MAX - 1));
    assert_eq!(Soft::<M>::from_i64(i64::MIN).unwrap().to_i64(), Some(i64::MIN));
}

fn bounded_arithmetic_is_as_near_as_stated<M: Word>() {
    let mut samples = Samples::new();
    let wide = |x: Bounded<M>| {
        Wide::new(x.0.is_negative(), x.0.magnitude().into(), -(Bounded::<M>::FRACTION as i32))
    };
    let close = |ours: Bounded<M>, truth: Wide, bits: u32| {
        let error = (wide(ours) - truth).abs();
        assert!(error <= Wide::ONE.scaled(-(bits as i32)), "{ours} for {truth}");
    };
    // A product is within 128 units, and the rest within a share of results that are below four.
    let (of_products, of_others) = (Bounded::<M>::FRACTION - 7, M::BITS / 2 + 7);
    for _ in 0..samples.count(2000) {
        let [a, b] = [(); 2].map(|()| Bounded(samples.pattern::<M>().signed_shr(2)));
        close(a * b, wide(a) * wide(b), of_products);
        let size = a.abs();
        close(size.sqrt(), wide(size).sqrt(), of_others);
        // This is at any distance from one, and so on both sides of the limit of the series.
        let divisor =
            Bounded::power_of_two(0) + Bounded(b.0.signed_shr(2 + samples.below(M::BITS / 2)));
        close(divisor.divider()(a), wide(a) / wide(divisor), of_others);
        if size >= Bounded::least_safe_square() {
            let part = size.sqrt() * Bounded(b.0.signed_shr(1));
            close(size.root_divider()(part), wide(part) / wide(size).sqrt(), of_others);
        }
    }
}

fn bounded_arithmetic_is_checked_in_a_debug_build<M: Word>() {
    let operations: [fn(Bounded<M>) -> Bounded<M>; 5] = [
        |x| x + x,
        |x| -x - x,
        |x| x * Bounded::lit(2.0),
        |x| x / Bounded::lit(0.5),
        |x| widened(2 * x.to_i64().unwrap(), 0),
    ];
    for operation in operations {
        let panics = |x| std::panic::catch_unwind(|| operation(Bounded::lit(x))).is_err();
        assert_eq!([panics(3.9), panics(4.1)], [false, cfg!(debug_assertions)]);
    }
}

in_both_words!(
    bounded_arithmetic_is_checked_in_a_debug_build,
    bounded_arithmetic_is_as_near_as_stated,
    arithmetic_errs_only_in_the_last_places,
    arithmetic_that_is_exact_in_f64_agrees_with_it,
    what_has_no_finite_answer_is_nan_and_stays_so,
    trigonometric_identities_hold_to_nearly_every_bit,
    exponentials_and_logarithms_agree_with_the_generic_series,
    the_numeric_traits_agree_with_f64
);

/// The functions of one argument, in the word and with the terms that a scalar would take.
fn check_functions<M: Word>(steps: i64, fraction: u32) {
    let (word, wide) = (M::from_signed(steps), widened::<Wide>(steps, fraction));
    let terms = Terms::for_fraction(fraction);
    let check = |ours: M, truth| assert_nearest(ours.low_64() as i64, fraction, truth, &steps);
    check(wave_of_steps(Wave::Sine, word, fraction, terms).to_steps(fraction), wide.sin());
    check(wave_of_steps(Wave::Cosine, word, fraction, terms).to_steps(fraction), wide.cos());
    if wide.abs() <= Soft::ONE {
        check(functions::arccosine(word, fraction, terms), wide.acos());
    }
}

#[test]
fn functions_agree_with_the_careful_path_at_every_fraction() {
    fn law<M: Word>(width: u32) {
        let mut samples = Samples::new();
        for fraction in fractions(width) {
            for _ in 0..samples.count(50) {
                let (x, y) = (samples.steps(width), samples.steps(width));
                check_functions::<M>(x, fraction);
                check_functions::<M>(samples.uniform::<u64>() as i64 >> (63 - fraction), fraction);
                let terms = Terms::for_fraction(fraction);
                let angle = angle_of_steps(M::from_signed(x), M::from_signed(y), terms);
                let truth = widened::<Wide>(y, fraction).atan2(widened(x, fraction));
                assert_nearest(angle.to_steps(fraction).low_64() as i64, fraction, truth, &(x, y));
            }
        }
    }
    law::<u64>(16);
    law::<u64>(32);
    law::<u128>(64);
}

/// An optimised or a long run takes all thirteen fractions, and any other only the finest.
#[test]
fn functions_agree_with_the_careful_path_on_every_16_bit_input() {
    let takes_all = !cfg!(debug_assertions) || Samples::new().count(1) > 1;
    for fraction in fractions(16).filter(|&fraction| takes_all || fraction == 12) {
        (i16::MIN..=i16::MAX).for_each(|steps| check_functions::<u64>(steps.into(), fraction));
    }
}

#[test]
fn the_root_of_every_16_bit_input_is_the_nearest_step() {
    for square in
        fractions(16).flat_map(|fraction| (0..1 << 15).map(move |steps| steps << fraction))
    {
        let square: u64 = square;
        assert_eq!(root::nearest_root(square), (4 * square).isqrt().div_ceil(2));
    }
}

#[test]
fn a_constant_is_what_the_fixed_crate_makes_of_it() {
    fn law<T: Steps + fixed::traits::Fixed>() {
        let mut samples = Samples::new();
        for _ in 0..samples.count(3000) {
            let steps = samples.pattern::<u64>() as i64 >> samples.below(64);
            let value =
                libm::scalbn(steps as f64, -((T::FRACTION + samples.below(8).pow(2)) as i32));
            assert_eq!(<T as Real>::lit(value), T::saturating_from_num(value), "{value:e}");
        }
    }
    law::<fixed::types::I4F12>();
    law::<fixed::types::I32F0>();
    law::<fixed::types::I16F16>();
    law::<fixed::types::I4F60>();
    law::<fixed::types::I64F0>();
}

#[test]
fn the_working_types_are_small() {
    assert_eq!((size_of::<Soft<u64>>(), size_of::<Wide>()), (16, 24));
}
