//! What fixed point promises beyond the laws that it shares with floats.

use fixed::traits::Fixed;
use fixed::types::{I4F12, I4F28, I4F60, I8F8, I16F16, I32F0, I32F32, I48F16};
use laymat::{Axes, Error, LookAt, Matrix, Matrix2, Real, RowMajor, Vector, Vector2};
use num_traits::{One, Signed, Zero};

use crate::support::exact::{self, Exact, exact};
use crate::support::{Source, assert_within, cases, check, eps, float, vector};

/// Any value of the type, with every magnitude as likely as any other.
fn any<T: Real + Fixed>(source: &mut Source) -> T {
    let width = (T::INT_NBITS + T::FRAC_NBITS) as usize;
    let steps = source.bits() as i64 >> (64 - width + source.below(width));
    T::from_bits(T::Bits::try_from(steps).ok().unwrap())
}

/// The sine and cosine of a large angle, whose two parts `f64` holds exactly.
fn sine_and_cosine<T: Real>(angle: T) -> (f64, f64) {
    let head = float(angle);
    let tail = exact::nearest(&(exact(angle) - exact(head)));
    (
        head.sin() * tail.cos() + head.cos() * tail.sin(),
        head.cos() * tail.cos() - head.sin() * tail.sin(),
    )
}

fn functions_are_within_a_step_over_the_whole_range<T: Real + Fixed>() {
    fn law<T: Real>(x: T, y: T) {
        // `f64` is the reference, and has an error of its own.
        let bound = eps::<T>() + 4.0 * f64::EPSILON;
        let close =
            |ours: T, truth: f64| assert!((float(ours) - truth).abs() <= bound, "at {x}, {y}");
        let (sine, cosine) = sine_and_cosine(x);
        close(x.sin(), sine);
        close(x.cos(), cosine);
        close(y.atan2(x), float(y).atan2(float(x)));
        let clamped = exact(x).clamp(-Exact::one(), Exact::one());
        let height = exact::nearest(&(Exact::one() - &clamped * &clamped)).sqrt();
        close(x.acos(), height.atan2(exact::nearest(&clamped)));

        let (root, half) = (exact(x.sqrt()), exact(eps::<T>() / 2.0));
        let square = exact(x).max(Exact::zero());
        assert!(
            (&root + &half).pow(2) >= square && (root - half).max(Exact::zero()).pow(2) <= square
        );
    }
    check(300, |source| law::<T>(any(source), any(source)));
    let special = [T::MIN, T::MAX, T::DELTA, T::ZERO, T::one(), -T::one(), T::one() - T::DELTA];
    special.iter().for_each(|&x| special.iter().for_each(|&y| law(x, y)));
}

fn small_inverses_are_exact_to_half_a_step<T: Real + Fixed>() {
    fn law<T: Real + Fixed, const N: usize>() {
        check(40, |source| {
            let mut m = Matrix::<T, N, N, RowMajor>::from_fn(|_, _| any(source));
            if source.below(4) == 0 {
                m = m.map(|_| source.pick(&[T::MIN, T::MAX, T::MAX - T::DELTA, T::DELTA, T::ZERO]));
            }
            let half = exact(eps::<T>() / 2.0);
            let fits = |x: &Exact| *x > exact(T::MIN) - &half && *x < exact(T::MAX) + &half;
            let vanishes = |x: &Vec<Vec<Exact>>, k: usize| {
                let is_lost = |x: &Exact| *x < half && -x < half;
                x[k].iter().all(is_lost) || x.iter().all(|row| is_lost(&row[k]))
            };
            match exact::invert(exact::rows(&m)).1 {
                None => assert_eq!(m.inverse(), Err(Error::Singular)),
                Some(truth) if !truth.iter().flatten().all(fits) => {
                    assert_eq!(m.inverse(), Err(Error::Overflow), "{m:?}");
                }
                Some(truth) if (0..N).any(|k| vanishes(&truth, k)) => {
                    assert_eq!(m.inverse(), Err(Error::Underflow), "{m:?}");
                }
                Some(truth) => {
                    let ours = m.inverse().unwrap();
                    for (&ours, truth) in ours.as_slice().iter().zip(truth.iter().flatten()) {
                        assert!(exact::error(ours, truth) <= 0.5 * eps::<T>(), "{m:?}");
                    }
                }
            }
        });
    }
    law::<T, 1>();
    law::<T, 2>();
    law::<T, 3>();
    law::<T, 4>();
}

fn sums_of_products_are_rounded_once_whatever_their_terms<T: Real + Fixed>() {
    check(200, |source| {
        let is_extreme = source.below(2) == 0;
        let [a, b] = [(); 2].map(|()| {
            Vector::<T, 5>::from_fn(|_| {
                if is_extreme {
                    source.pick(&[T::MIN, T::MIN, T::MAX, T::ZERO])
                } else {
                    any(source)
                }
            })
        });
        let truth: Exact = (0..5).map(|k| exact(a[k]) * exact(b[k])).sum();
        let row = Matrix::<T, 1, 5, RowMajor>::from_rows([a.to_array()]);
        match row.checked_mul(&Matrix::from_columns([b.to_array()])) {
            Some(product) => {
                assert_eq!(product[(0, 0)], a.dot(b));
                assert!(exact::error(a.dot(b), &truth) <= 0.5 * eps::<T>());
            }
            None => assert!(truth.abs() > exact(T::MAX)),
        }
    });
}

fn look_at_works_with_four_integer_bits<T: Real + Fixed>() {
    let up = vector([1.0, 1.0, 0.0]);
    let camera = LookAt::<T>::new(vector([0.0, 0.0, 7.0]), vector([0.0, 0.0, -7.0]), up);
    assert_within!(camera.view(Axes::OpenGl).unwrap().translation(), -camera.eye, 0.0);
    assert_eq!(camera.with_fallback_up(), camera);
}

fn a_scaled_entry_is_cut_toward_zero<T: Real + Fixed>() {
    check(200, |source| {
        let (v, t) = (source.vector::<T, 2>(2.5), source.scalar::<T>(2.5));
        let scaled = v * t;
        for i in 0..2 {
            let truth = exact(v[i]) * exact(t);
            let cut = (&truth - exact(scaled[i])) * truth.signum();
            assert!(!cut.is_negative() && cut < exact(T::DELTA), "{v:?} * {t}");
        }
        assert_eq!(v.component_mul(Vector2::splat(t)), scaled);
        assert_eq!((Matrix2::<T, RowMajor>::from_diagonal(v) * t).diagonal(), scaled);
    });
}

macro_rules! for_many_fractions {
    ($($law:ident),*) => {$(
        mod $law {
            use super::*;
            cases!($law: i4f12<I4F12>, i8f8<I8F8>, i4f28<I4F28>, i16f16<I16F16>, i32f0<I32F0>,
                i4f60<I4F60>, i32f32<I32F32>, i48f16<I48F16>);
        }
    )*};
}

for_many_fractions!(
    functions_are_within_a_step_over_the_whole_range,
    a_scaled_entry_is_cut_toward_zero,
    sums_of_products_are_rounded_once_whatever_their_terms
);

mod small_inverses_are_exact_to_half_a_step {
    use super::*;
    cases!(small_inverses_are_exact_to_half_a_step:
        i4f12<I4F12>, i4f28<I4F28>, i16f16<I16F16>, i32f0<I32F0>, i4f60<I4F60>, i32f32<I32F32>);
}

mod look_at_works_with_four_integer_bits {
    use super::*;
    cases!(look_at_works_with_four_integer_bits: i4f12<I4F12>, i4f28<I4F28>, i4f60<I4F60>);
}

#[test]
fn a_dot_product_does_not_overflow_on_the_way() {
    assert_eq!(vector::<I16F16, 2>([200.0, 200.0]).dot(vector([200.0, -199.0])), 200);
}

#[test]
fn a_view_may_reach_the_lowest_value() {
    let eye = laymat::Vector3::new(I16F16::ZERO, I16F16::ZERO, I16F16::MIN);
    let view = |target| LookAt::new(eye, target, Vector::unit(1)).view(Axes::Direct3d);
    assert_eq!(view(Vector::zeros()), Err(Error::Overflow));
    let sideways = LookAt::new(eye, eye + Vector::unit(0), -Vector::unit(2));
    assert_eq!(sideways.view(Axes::OpenGl).unwrap().translation().y, I16F16::MIN);
}

#[test]
fn ties_round_away_from_zero() {
    let half = vector::<I16F16, 1>([0.5]);
    assert_eq!(half.dot([I16F16::DELTA].into()), I16F16::DELTA);
    assert_eq!(half.dot([-I16F16::DELTA].into()), -I16F16::DELTA);
}

#[test]
fn constants_and_tangents_saturate() {
    assert_eq!(
        [f64::NAN, -1e9, f64::INFINITY].map(<I16F16 as Real>::lit),
        [I16F16::ZERO, I16F16::MIN, I16F16::MAX]
    );
    let past_the_pole = I16F16::from_num(std::f64::consts::FRAC_PI_2);
    assert_eq!((past_the_pole.tan(), (-past_the_pole).tan()), (I16F16::MIN, I16F16::MAX));
}

#[test]
fn damping_brings_both_signs_to_rest() {
    let mut velocity = vector::<I16F16, 2>([5.0, -5.0]);
    for _ in 0..3000 {
        velocity *= I16F16::from_num(0.995);
        assert_eq!(velocity.x, -velocity.y);
    }
    assert_eq!(velocity, Vector2::zeros());
}
