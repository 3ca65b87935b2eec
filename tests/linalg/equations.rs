//! Lyapunov and Riccati equations, and `discretize`.
//!
//! `f64` is judged by residuals and closed forms. Every other scalar must then give what `f64` gives
//! for the same entries, rounded.

use laymat::{AnyFloat, ColumnMajor, Error, Matrix, Real, RowMajor, Vector};

use crate::support::*;

type Table<T, const R: usize, const C: usize> = Matrix<T, R, C, RowMajor>;
type Square<T = f64> = Table<T, 4, 4>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Time {
    Continuous,
    Discrete,
}
use Time::{Continuous, Discrete};

/// Four states and two inputs. Smaller plants are padded with states that decay by themselves.
#[derive(Clone, Copy, Debug)]
struct Plant {
    time: Time,
    a: Square,
    b: Table<f64, 4, 2>,
    q: Square,
    r: Table<f64, 2, 2>,
}

fn diagonal(entries: [f64; 4]) -> Square {
    Matrix::from_diagonal(entries.into())
}

fn tall(first: [f64; 4]) -> Table<f64, 4, 2> {
    Matrix::from_columns([first, [0.0; 4]])
}

impl Plant {
    /// A plant of two states and one input.
    fn small(time: Time, a: [[f64; 2]; 2], [b, c]: [f64; 2], [q, s]: [f64; 2]) -> Self {
        let mut padded = diagonal([-0.5; 4]);
        padded.set_block(0, 0, &Matrix::from_rows(a));
        let (b, q) = (tall([b, c, 0.0, 0.0]), diagonal([q, s, 0.0, 0.0]));
        Self { time, a: padded, b, q, r: Matrix::identity() }
    }

    /// A dense plant that is unstable, and often has a singular `A` or `Q`. Every scalar holds it.
    fn random(source: &mut Source) -> Self {
        let coarse = |entry: f64| (entry * 16.0).round() / 16.0;
        let mut a: Square = source.matrix(1.0).map(coarse);
        if source.below(3) == 0 {
            a.set_row(3, a.row(0));
        }
        let mut c: Square = source.matrix(1.0).map(coarse);
        (source.below(5)..4).for_each(|k| c.set_column(k, Vector::zeros()));
        let s: Table<f64, 2, 2> = source.matrix(1.0).map(coarse);
        // A mode on the edge of stability must have a cost.
        let edge = if a.row(3) == a.row(0) { 0.125 } else { 0.0 };
        Self {
            time: source.pick(&[Continuous, Discrete]),
            a,
            b: source.matrix(2.0).map(coarse),
            q: c.mul_transpose(&c) + Square::identity() * edge,
            r: s.mul_transpose(&s) + Table::identity() * 0.25,
        }
    }

    /// The same plant, for the states `y` with `x = S·y`.
    fn in_states(&self, s: &Square) -> Self {
        let back = s.inverse().unwrap();
        Self { a: back * self.a * s, b: back * self.b, q: s.transpose().sandwich(&self.q), ..*self }
    }

    fn riccati<T: Real>(&self) -> Result<Square, Error> {
        let (a, q) = (self.a.map(T::lit), self.q.map(T::lit));
        let (b, r) = (self.b.map(T::lit), self.r.map(T::lit));
        let x = match self.time {
            Continuous => a.solve_riccati(&b, &q, &r),
            Discrete => a.solve_discrete_riccati(&b, &q, &r),
        };
        Ok(x?.map(float))
    }

    fn lyapunov<T: Real>(&self) -> Result<Square, Error> {
        let (a, q) = (self.a.map(T::lit), self.q.map(T::lit));
        let x = match self.time {
            Continuous => a.solve_lyapunov(&q),
            Discrete => a.solve_discrete_lyapunov(&q),
        };
        Ok(x?.map(float))
    }

    /// Asserts that the terms cancel up to rounding, and that the closed loop is stable.
    #[track_caller]
    fn assert_stabilized_by(&self, x: &Square) {
        let Self { a, b, q, r, .. } = *self;
        let pull = b.transpose_mul(x);
        let gain = match self.time {
            Continuous => r.solve_matrix(&pull).unwrap(),
            Discrete => (r + pull * b).solve_matrix(&(pull * a)).unwrap(),
        };
        let closed = a - b * gain;
        let reach = a.abs() + b.abs() * gain.abs();
        let (left, size) = match self.time {
            Continuous => (a.transpose_mul(x) + x * closed, x.abs() * reach),
            Discrete => (a.transpose_mul(x) * closed - x, reach.transpose().sandwich(&x.abs())),
        };
        let size = size.max_abs() + x.max_abs() * f64::from(self.time == Discrete) + q.max_abs();
        assert!((left + q).max_abs() <= 64.0 * f64::EPSILON * size, "{self:?}\n{}", left + q);
        assert_eq!(*x, x.transpose());
        for pole in closed.eigenvalues().unwrap() {
            let edge = if self.time == Discrete { pole.norm_sqr() - 1.0 } else { pole.re };
            assert!(edge < 0.0, "{self:?} has the pole {pole}");
        }
    }
}

/// Asserts that a result in `T` is that of `f64`, rounded; or `Overflow` if that does not fit.
#[track_caller]
fn assert_rounded<T: Real>(found: Result<Square, Error>, truth: &Square) {
    let size = truth.max_abs();
    if size > float(T::largest()) {
        return assert_eq!(found, Err(Error::Overflow));
    }
    let rounding = 0.501 * eps::<T>() * if is_fixed::<T>() { 1.0 } else { size };
    // The second term is the error of `f64` itself on these plants.
    assert_within!(found.unwrap(), truth, rounding + 1e-10 * size);
}

/// Asserts that each entry is right in the units of its two states.
#[track_caller]
fn assert_same_covariance(found: &Square, truth: &Square, share: f64) {
    let roots = truth.diagonal().map(|entry| entry.abs().sqrt());
    let allowed = (Square::from_outer(roots, roots) + truth.abs()) * share;
    let gaps = (found - truth).abs();
    assert!(gaps.iter().zip(allowed.iter()).all(|(gap, most)| gap <= most), "{found}\n{truth}");
}

fn units(source: &mut Source) -> Square {
    diagonal([(); 4].map(|()| 2_f64.powi(source.below(61) as i32 - 30)))
}

for_every_scalar!(
    each_scalar_rounds_the_solutions_of_f64,
    a_plant_that_cannot_be_stabilized_is_refused,
    a_lyapunov_equation_with_many_solutions_is_singular,
    integrators_discretize_to_powers_of_the_interval,
    bad_costs_are_named,
    entries_at_the_ends_of_the_range_give_a_result_or_an_error,
);

#[test]
fn riccati_solutions_stabilize_and_have_no_residual_in_any_units() {
    check(150, |source| {
        let (plant, d) = (Plant::random(source), units(source));
        let x = plant.riccati::<f64>().unwrap();
        plant.assert_stabilized_by(&x);
        let back = d.inverse().unwrap().sandwich(&plant.in_states(&d).riccati::<f64>().unwrap());
        assert_within!(back, x, 1e-9 * x.max_abs());
    });
}

#[test]
fn stiff_plants_and_extreme_costs_are_solved() {
    check(100, |source| {
        let mut plant = Plant::random(source);
        plant.q += Square::identity();
        if plant.time == Continuous && source.below(2) == 0 {
            let speeds = diagonal([(); 4].map(|()| source.magnitude(1e-4, 1e4)));
            (plant.a, plant.b) = (speeds * plant.a, speeds * plant.b);
        } else if plant.time == Continuous {
            plant.r *= source.magnitude(1e-8, 1e8);
        } else {
            plant.r *= source.magnitude(1e-20, 1e8);
        }
        plant.assert_stabilized_by(&plant.riccati::<f64>().unwrap());
    });
}

#[test]
fn a_double_integrator_has_its_closed_form_at_any_gain() {
    for gain in [1e-12, 1e-3, 1.0, 1e6, 1e12] {
        let plant = Plant::small(Continuous, [[0.0, gain], [0.0, 0.0]], [0.0, 1.0], [1.0, 1.0]);
        let (x, root) = (plant.riccati::<f64>().unwrap(), (1.0 + 2.0 * gain).sqrt());
        let shares = Vector::from([x[(0, 0)] * gain / root, x[(0, 1)], x[(1, 1)] / root]);
        assert_within!(shares, Vector::from([1.0; 3]), 16.0 * f64::EPSILON);
    }
}

#[test]
fn an_unstable_mode_without_a_cost_is_mirrored_and_a_stable_one_left_alone() {
    for (time, x) in [(Continuous, 6.0), (Discrete, 8.0)] {
        let plant = Plant::small(time, [[3.0, 0.0], [0.0, -0.25]], [1.0, 1.0], [0.0, 0.0]);
        assert_within!(plant.riccati::<f64>().unwrap(), diagonal([x, 0.0, 0.0, 0.0]), 1e-14);
        let stable = Plant { a: diagonal([-0.5; 4]), ..plant };
        assert_eq!(stable.riccati::<f64>(), Ok(Square::zeros()));
    }
}

fn a_plant_that_cannot_be_stabilized_is_refused<T: Real>() {
    let plants = [
        // Beyond the input's reach: a growing mode, with a cost and without, and a steady one.
        Plant::small(Continuous, [[1.0, 0.0], [0.0, -1.0]], [0.0, 1.0], [1.0, 1.0]),
        Plant::small(Discrete, [[2.0, 0.0], [0.0, 0.5]], [0.0, 1.0], [0.0, 1.0]),
        Plant::small(Continuous, [[0.0, 1.0], [-1.0, 0.0]], [0.0, 0.0], [1.0, 1.0]),
        Plant::small(Discrete, [[1.0, 0.0], [0.0, 1.0]], [1.0, 1.0], [1.0, 1.0]),
        // Within its reach, but free: a position, and a swing.
        Plant::small(Continuous, [[0.0, 1.0], [0.0, 0.0]], [0.0, 1.0], [0.0, 1.0]),
        Plant::small(Discrete, [[1.0, 1.0], [0.0, 1.0]], [0.5, 1.0], [0.0, 1.0]),
        Plant::small(Continuous, [[0.0, 1.0], [-1.0, 0.0]], [0.0, 1.0], [0.0, 0.0]),
    ];
    // This mixes all states, and has whole numbers in its inverse too.
    let mixing = matrix([[1., 1., 0., 1.], [1., 2., 1., 1.], [0., 1., 2., 1.], [1., 1., 1., 3.]]);
    for plant in plants {
        assert_eq!(plant.riccati::<T>(), Err(Error::NoStabilizingSolution), "{plant:?}");
        let mixed = plant.in_states(&mixing);
        assert_eq!(mixed.riccati::<T>(), Err(Error::NoStabilizingSolution), "mixed {plant:?}");
    }
}

#[test]
fn a_free_mode_on_the_edge_is_refused_in_any_basis() {
    check(200, |source| {
        let mut whole = |most: usize| source.below(2 * most + 1) as f64 - most as f64;
        let lower = Square::from_fn(|i, j| if i > j { whole(2) } else { f64::from(i == j) });
        let upper = Square::from_fn(|i, j| if i < j { whole(1) } else { f64::from(i == j) });
        let mut a = Square::from_fn(|i, j| if i <= j { whole(8) / 4.0 } else { 0.0 });
        let c = Square::from_fn(|_, j| if j > 0 { whole(8) / 4.0 } else { 0.0 });
        let b = Table::from_fn(|_, _| whole(8) / 4.0);
        let (time, edge) = source.pick(&[(Continuous, 0.0), (Discrete, 1.0), (Discrete, -1.0)]);
        a[(0, 0)] = edge;
        let plant = Plant { time, a, b, q: c.transpose_mul(&c), r: Table::identity() };
        let plant = plant.in_states(&(lower * upper));
        assert_eq!(plant.riccati::<f64>(), Err(Error::NoStabilizingSolution), "{plant:?}");
    });
}

fn bad_costs_are_named<T: Real>() {
    let plant = Plant::small(Discrete, [[1.0, 1.0], [0.0, 1.0]], [0.5, 1.0], [1.0, 1.0]);
    let mut lopsided = plant;
    lopsided.q[(0, 1)] = 1.0;
    assert_eq!(lopsided.riccati::<T>(), Err(Error::NotSymmetric));
    assert_eq!(Plant { q: -plant.q, ..plant }.riccati::<T>(), Err(Error::NotPositiveDefinite));
    assert_eq!(Plant { r: plant.r * 0.0, ..plant }.riccati::<T>(), Err(Error::NotPositiveDefinite));
    let noise = plant.a.map(T::lit).discretize_noise(&lopsided.q.map(T::lit), T::one());
    assert_eq!(noise, Err(Error::NotSymmetric));
    if !is_fixed::<T>() {
        let unknown = Plant { a: plant.a * f64::NAN, ..plant };
        assert_eq!([unknown.riccati::<T>(), unknown.lyapunov::<T>()], [Err(Error::NotFinite); 2]);
    }
}

/// Zeros make divisors vanish, and the largest scalar makes sums overflow. Nothing may panic.
fn entries_at_the_ends_of_the_range_give_a_result_or_an_error<T: Real>() {
    check(12, |source| {
        let top = float(T::largest()).min(1e60);
        let pool = [(); 3].map(|()| source.pick(&[0.0, 0.0, 1.0, -1.0, eps::<T>(), top, -top]));
        let (a, b) =
            (Square::from_fn(|_, _| source.pick(&pool)), [(); 4].map(|()| source.pick(&pool)));
        let plant = Plant { a, b: tall(b), q: diagonal(b).abs(), ..Plant::random(source) };
        let noise = a.map(T::lit).discretize_noise(&plant.q.map(T::lit), T::one());
        for result in [plant.riccati::<T>(), plant.lyapunov::<T>(), noise.map(|x| x.map(float))] {
            match result {
                Ok(x) => assert!(x.is_finite() && x == x.transpose(), "{plant:?}"),
                Err(error) => assert_ne!(error, Error::NotFinite, "{plant:?}"),
            }
        }
    });
}

#[test]
fn lyapunov_solutions_have_no_residual_in_any_units() {
    check(150, |source| {
        let (a, q, d): (Square, Square, _) =
            (source.matrix(1.0), source.matrix(1.0), units(source));
        let plant = Plant { a, q, ..Plant::random(source) };
        let x = plant.lyapunov::<f64>().unwrap();
        let left = match plant.time {
            Continuous => a * x + x.mul_transpose(&a),
            Discrete => a * x * a.transpose() - x,
        };
        assert_within!(left, -q, 32.0 * f64::EPSILON * (1.0 + x.max_abs()));
        let back = d.inverse().unwrap();
        let y = Plant { a: d * a * back, q: d * q * d, ..plant }.lyapunov::<f64>().unwrap();
        assert_within!(back * y * back, x, 1e-10 * x.max_abs());
    });
}

#[test]
fn a_stiff_decay_settles_at_the_variance_of_each_mode() {
    let rates = [1e20, 1.0, 1e-20, 3.0];
    let x = diagonal(rates.map(|rate| -rate)).solve_lyapunov(&Square::identity()).unwrap();
    assert_same_covariance(&x, &diagonal(rates.map(|rate| 0.5 / rate)), 2.0 * f64::EPSILON);
}

fn a_lyapunov_equation_with_many_solutions_is_singular<T: Real>() {
    let mixing = matrix([[1., 1., 0., 1.], [1., 2., 1., 1.], [0., 1., 2., 1.], [1., 1., 1., 3.]]);
    let small = |time, a| Plant::small(time, a, [0.0; 2], [0.0; 2]);
    let mut chain = small(Continuous, [[0.0, 1.0], [0.0, 0.0]]);
    chain.a.set_block(1, 2, &matrix([[1.0], [0.0]]));
    let plants = [
        small(Continuous, [[1.0, 0.0], [0.0, -1.0]]),
        small(Continuous, [[0.0, 2.0], [-1.0, 0.0]]),
        small(Discrete, [[4.0, 0.0], [0.0, 0.25]]),
        small(Discrete, [[0.0, 1.0], [-1.0, 0.0]]),
        chain,
    ];
    for plant in plants.into_iter().flat_map(|plant| [plant, plant.in_states(&mixing)]) {
        assert_eq!(plant.lyapunov::<T>(), Err(Error::Singular), "{plant:?}");
    }
    if !is_fixed::<T>() {
        let (sine, cosine) = 0.3_f64.sin_cos();
        let turn = small(Discrete, [[cosine, -sine], [sine, cosine]]);
        assert_eq!(turn.lyapunov::<T>(), Err(Error::Singular));
    }
}

/// `A` has one eigenvalue, just left of zero, in a dense Jordan block. Fixed point has the digits to
/// be the judge.
#[cfg(feature = "fixed")]
#[test]
fn a_nearly_singular_lyapunov_equation_is_right_or_refused() {
    check(120, |source| {
        let (s, decay): (Square, _) = (source.conditioned(0.2, 2.0), source.magnitude(1e-3, 0.1));
        let above = |i: usize, j: usize| if i < j { source.between(-1.0, 1.0) } else { 0.0 };
        let a = s * (Square::from_fn(above) - Square::identity() * decay) * s.inverse().unwrap();
        let a = a.map(|entry| float(fixed::types::I32F32::from_num(entry)));
        let q = diagonal([2_f64.powi(-20); 4]);
        let plant = Plant { time: Continuous, a, q, ..Plant::random(source) };
        match (plant.lyapunov::<f64>(), plant.lyapunov::<fixed::types::I32F32>()) {
            (Ok(x), Ok(truth)) => assert_within!(x, truth, 0.05 * truth.max_abs()),
            (Err(error), _) => assert!(error == Error::Singular && decay < 0.05, "{plant:?}"),
            (Ok(x), Err(error)) => assert!(error == Error::Overflow && x.max_abs() > 1e9),
        }
    });
}

fn each_scalar_rounds_the_solutions_of_f64<T: Real>() {
    check(12, |source| {
        let plant = Plant::random(source);
        assert_rounded::<T>(plant.riccati::<T>(), &plant.riccati::<f64>().unwrap());
        let shift = if plant.time == Discrete { 0.0 } else { 1.0 };
        let stable = Plant { a: plant.a / 4.0 - Square::identity() * shift, ..plant };
        assert_rounded::<T>(stable.lyapunov::<T>(), &stable.lyapunov::<f64>().unwrap());
        let noise = plant.a.map(T::lit).discretize_noise(&plant.q.map(T::lit), T::lit(1.5));
        let truth = plant.a.discretize_noise(&plant.q, 1.5).unwrap();
        assert_rounded::<T>(noise.map(|noise| noise.map(float)), &truth);
    });
}

fn integrators_discretize_to_powers_of_the_interval<T: Real>() {
    let a = Square::<T>::from_fn(|i, j| if j == i + 1 { T::one() } else { T::zero() });
    let factorials = [6.0, 2.0, 1.0, 1.0];
    for dt in [0.0, 0.125, 3.0, -2.0_f64] {
        let integral = |power: usize| dt.powi(power as i32 + 1) / (power + 1) as f64;
        let (flow, input) =
            a.discretize(&diagonal([0., 0., 0., 1.]).map(T::lit), T::lit(dt)).unwrap();
        assert_rounded::<T>(Ok(flow.map(float)), &(a.map(float) * dt).exp().unwrap());
        let pushed = |i, j| if j == 3 { integral(3 - i) / factorials[i] } else { 0.0 };
        assert_rounded::<T>(Ok(input.map(float)), &Square::from_fn(pushed));
        let noise = a.discretize_noise(&diagonal([0., 0., 0., 1.]).map(T::lit), T::lit(dt));
        let truth = Square::from_fn(|i, j| integral(6 - i - j) / (factorials[i] * factorials[j]));
        assert_rounded::<T>(noise.map(|noise| noise.map(float)), &truth);
    }
}

#[test]
fn the_integrals_of_discretize_have_their_derivatives_in_any_units() {
    check(40, |source| {
        let (Plant { a, q, .. }, dt) = (Plant::random(source), source.magnitude(1e-3, 4.0));
        let (flow, input) = a.discretize(&q, dt).unwrap();
        let noise = a.discretize_noise(&q, dt).unwrap();
        let allowed = 256.0 * f64::EPSILON * flow.norm().powi(2).max(1.0) * q.max_abs();
        assert_within!(a * input, flow * q - q, allowed);
        assert_within!(a * noise + noise.mul_transpose(&a), flow.sandwich(&q) - q, allowed);
        assert_eq!(noise, noise.transpose());
        let d = units(source);
        let back = d.inverse().unwrap();
        let scaled = (d * a * back).discretize_noise(&d.sandwich(&q), dt).unwrap();
        assert_within!(back.sandwich(&scaled), noise, allowed * dt);
    });
}

#[test]
fn a_stiff_decay_discretizes_without_overflow() {
    let rates = [1e20, 1e4, 1.0, 1e-20];
    let a = diagonal(rates.map(|rate| -rate));
    let integral = |rate: f64| -(-2.0 * rate).exp_m1() / rate;
    let (_, input) = a.discretize(&Square::identity(), 2.0).unwrap();
    assert_same_covariance(&input, &diagonal(rates.map(integral)), 32.0 * f64::EPSILON);
    let noise = a.discretize_noise(&Square::identity(), 2.0).unwrap();
    let truth = diagonal(rates.map(|rate| integral(2.0 * rate)));
    assert_same_covariance(&noise, &truth, 32.0 * f64::EPSILON);
    assert_eq!((-a).discretize_noise(&Square::identity(), 2.0), Err(Error::Overflow));
}

#[test]
fn the_noise_of_a_dense_jordan_block_is_right_or_refused() {
    let there = Square::from_fn(|i, j| f64::from(i >= j));
    let back = there.inverse().unwrap();
    for link in [3.0, 30.0, 100.0, 300.0, 1000.0, 3000.0] {
        // In the triangle nothing cancels.
        let chain = Square::from_fn(|i, j| link * f64::from(j == i + 1)) - Square::identity();
        let truth = chain.discretize_noise(&back.mul_transpose(&back), 1.0).unwrap();
        let truth = there.sandwich(&truth);
        match (there * chain * back).discretize_noise(&Square::identity(), 1.0) {
            Ok(noise) => assert_within!(noise, truth, 0.01 * truth.max_abs()),
            Err(error) => assert!(error == Error::IllConditioned && link > 30.0, "{link}"),
        }
    }
}

#[test]
fn an_input_that_is_held_for_whole_periods_of_a_swing_leaves_no_trace() {
    let a = Plant::small(Continuous, [[0.0, 1e6], [-1e-6, 0.0]], [0.0; 2], [0.0; 2]).a;
    let (_, input) =
        a.discretize(&diagonal([0., 1., 0., 0.]), 8.0 * std::f64::consts::TAU).unwrap();
    assert!(input.max_abs() < 1e6 * 256.0 * f64::EPSILON, "{input}");
}

#[test]
fn a_state_that_dies_within_a_step_does_not_disturb_the_others() {
    check(60, |source| {
        let mut plant = Plant { time: Discrete, ..Plant::random(source) };
        plant.q += Square::identity();
        plant.a *= diagonal([source.magnitude(1e-200, 1e-10), 1e-100, 0.25, 0.25]);
        plant.assert_stabilized_by(&plant.riccati::<f64>().unwrap());
        for a in [plant.a, plant.a.transpose()] {
            let x = a.solve_discrete_lyapunov(&plant.q).unwrap();
            assert_within!(a.sandwich(&x) + plant.q, x, 16.0 * f64::EPSILON * x.max_abs());
        }
    });
}

#[test]
fn both_layouts_give_the_same_bits() {
    check(3, |source| {
        let Plant { a, b, q, r, .. } = Plant::random(source);
        let (by_columns, cost) = (a.to_layout::<ColumnMajor>(), q.to_layout());
        let x = by_columns.solve_riccati(&b.to_layout(), &cost, &r.to_layout());
        assert_eq!(bits(&x.unwrap()), bits(&a.solve_riccati(&b, &q, &r).unwrap()));
        let x = by_columns.solve_discrete_lyapunov(&cost);
        assert_eq!(x.map(|x| bits(&x)), a.solve_discrete_lyapunov(&q).map(|x| bits(&x)));
        let (_, input) = by_columns.discretize(&b.to_layout::<ColumnMajor>(), 0.5).unwrap();
        assert_eq!(bits(&input), bits(&a.discretize(&b, 0.5).unwrap().1));
    });
}

/// Equal eigenvalues and exact zeros are where the Schur form has no derivative.
#[test]
fn derivatives_match_finite_differences_at_a_multiple_of_the_identity() {
    fn results<T: Real>(t: T) -> [Table<T, 2, 2>; 4] {
        let a = matrix([[-0.5, 0.0], [0.0, -0.5]]) + matrix([[1.0, 2.0], [-3.0, 0.5]]) * t;
        let (q, one) = (matrix([[1.0, 0.0], [0.0, 0.0]]), Table::identity());
        let x = a.solve_riccati(&one, &q, &one);
        [x, a.solve_lyapunov(&q), a.solve_discrete_lyapunov(&q), a.discretize_noise(&q, T::one())]
            .map(Result::unwrap)
    }
    let duals = results(AnyFloat(autodiff::F1::var(0.0)));
    let (ahead, behind) = (results(1e-6), results(-1e-6));
    for k in 0..4 {
        assert_within!(duals[k].map(|entry| entry.0.deriv()), (ahead[k] - behind[k]) / 2e-6, 1e-8);
    }
}

/// A root of zero, which has no derivative, is taken at a double pole and for a state with no input
/// or no cost.
#[cfg(feature = "num-dual-016")]
#[test]
fn derivatives_match_finite_differences_at_a_double_pole_and_a_free_state() {
    fn results<T: Real>(pole: f64, t: T) -> [Table<T, 2, 2>; 4] {
        let change = matrix([[1.0, 2.0], [-3.0, 0.5]]) * t;
        let damped = matrix([[0.0, 1.0], [-pole * pole, -2.0 * pole]]) + change;
        let chain = matrix([[-pole, 1.0], [0.0, -pole]]) + change;
        let lag = matrix([[-8.0, 1.0], [0.0, -pole]]) + change;
        let (b, q) = (matrix([[0.0, 0.0], [0.0, 1.0]]), matrix([[1.0, 0.0], [0.0, 0.0]]));
        let x = lag.solve_riccati(&b, &q, &Table::identity());
        [x, damped.solve_lyapunov(&b), chain.solve_lyapunov(&b), chain.solve_discrete_lyapunov(&b)]
            .map(Result::unwrap)
    }
    for pole in (4..24).filter(|k| !(13..20).contains(k)).map(|k| f64::from(k) / 16.0) {
        let duals = results(pole, laymat::AnyDual(num_dual::Dual64::new(0.0, 1.0)));
        let (ahead, behind) = (results(pole, 1e-7), results(pole, -1e-7));
        for k in 0..4 {
            let slopes = (ahead[k] - behind[k]) / 2e-7;
            assert_within!(duals[k].map(|entry| entry.0.eps), slopes, 1e-7 * slopes.norm());
        }
    }
}
