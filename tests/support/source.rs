//! Seeded input for quickcheck. Its own floats never fall between 0 and 1, so these are ours.

use laymat::{Layout, Matrix, Real, Vector};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

/// Checks a law, which draws its input and asserts, on `cases` inputs. They are the same on every
/// run; `LAYMAT_SEED` picks others, and `LAYMAT_EFFORT` multiplies their number.
pub fn check(cases: u64, law: impl Fn(&mut Source) + 'static) {
    run(cases, Law(Box::new(law)));
}

/// The part of `check` that need not be compiled again for each law.
fn run(cases: u64, law: Law) {
    let cases = cases * effort();
    let generator = Gen::from_size_and_seed(100, setting("LAYMAT_SEED"));
    QuickCheck::new().rng(generator).tests(cases).max_tests(cases).quickcheck(law);
}

/// How many times longer than in CI the tests are to run.
pub fn effort() -> u64 {
    setting("LAYMAT_EFFORT")
}

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(1, |value| value.parse().expect(name))
}

struct Law(Box<dyn Fn(&mut Source)>);

impl Testable for Law {
    fn result(&self, generator: &mut Gen) -> TestResult {
        (self.0)(&mut Source(generator));
        TestResult::passed()
    }
}

/// Where a law draws its input from.
pub struct Source<'a>(&'a mut Gen);

impl Source<'_> {
    /// Uniform bits: quickcheck's own integers favour a few special values.
    pub fn bits(&mut self) -> u64 {
        loop {
            let bits = u64::arbitrary(self.0);
            if bits > 1 && bits < u64::MAX {
                return bits;
            }
        }
    }

    /// Uniform in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count as u64) as usize
    }

    pub fn pick<A: Copy>(&mut self, options: &[A]) -> A {
        options[self.below(options.len())]
    }

    /// Uniform in `low..high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Uniform in the logarithm, in `low..high`.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Uniform in `-limit..limit`.
    pub fn scalar<T: Real>(&mut self, limit: f64) -> T {
        T::lit(limit * self.between(-1.0, 1.0))
    }

    pub fn vector<T: Real, const N: usize>(&mut self, limit: f64) -> Vector<T, N> {
        Vector::from_fn(|_| self.scalar(limit))
    }

    pub fn matrix<T: Real, const R: usize, const C: usize, L: Layout>(
        &mut self,
        limit: f64,
    ) -> Matrix<T, R, C, L> {
        Matrix::from_fn(|_, _| self.scalar(limit))
    }

    /// An orthogonal matrix, as a product of reflections. It is a rotation if `N` is even, and
    /// its negative is one if `N` is odd.
    pub fn orthogonal<const N: usize, L: Layout>(&mut self) -> Matrix<f64, N, N, L> {
        let reflection = |_| {
            let v: Vector<f64, N> = self.vector(1.0);
            Matrix::identity() - Matrix::from_outer(v, v) * (2.0 / v.dot(v))
        };
        (0..N).map(reflection).product()
    }

    /// A dense matrix whose singular values lie in `low..high`.
    pub fn conditioned<T: Real, const N: usize, L: Layout>(
        &mut self,
        low: f64,
        high: f64,
    ) -> Matrix<T, N, N, L> {
        let values = Matrix::from_diagonal(Vector::from_fn(|_| self.magnitude(low, high)));
        (self.orthogonal::<N, L>() * values * self.orthogonal::<N, L>()).map(T::lit)
    }
}
