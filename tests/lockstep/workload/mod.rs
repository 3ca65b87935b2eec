//! Every operation in every scalar, on seeded input, boiled down to one hash.
//!
//! It uses neither `std` nor an allocator, so that CI can build it for other targets as well.
//! Each file adds methods to `Run` for one area, and `Run::everything` calls them.

mod batches;
mod cameras;
mod everyday;
mod files;
mod linear_algebra;
mod matrices;
mod scenes;
mod transforms;
mod vision;

use core::fmt::{Debug, Write};

use fixed::types::{I8F8, I16F16, I32F32};
use laymat::{Layout, Matrix, Real, Vector};

const ROUNDS: usize = 12;

/// The hash of all results in one layout. No layout, platform or feature may change it.
pub fn hash<L: Layout>() -> u64 {
    let mut run = Run { random: 1, hash: 0xCBF2_9CE4_8422_2325 };
    for _ in 0..ROUNDS {
        run.everything::<f32, L>();
        run.everything::<f64, L>();
        run.everything::<I16F16, L>();
        run.everything::<I32F32, L>();
        run.functions::<I8F8>();
        run.integers::<L>();
        run.extremes::<f32, L>(1e-38);
        run.extremes::<f64, L>(1e-308);
    }
    run.hash
}

struct Run {
    random: u64,
    hash: u64,
}

/// FNV-1a. Results are hashed as their `Debug` text, which keeps every bit but a NaN's payload.
impl Write for Run {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        for byte in text.bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
        Ok(())
    }
}

impl Run {
    fn note(&mut self, result: impl Debug) {
        write!(self, "{result:?}").unwrap();
    }

    /// Draws a number in `-2..2`.
    fn number<T: Real>(&mut self) -> T {
        self.random =
            self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        T::lit((self.random as i64 >> 11) as f64 / (1_u64 << 51) as f64)
    }

    fn vector<T: Real, const N: usize>(&mut self) -> Vector<T, N> {
        Vector::from_fn(|_| self.number())
    }

    fn matrix<T: Real, const R: usize, const C: usize, L: Layout>(&mut self) -> Matrix<T, R, C, L> {
        Matrix::from_fn(|_, _| self.number())
    }

    fn everything<T: Real, L: Layout>(&mut self) {
        self.functions::<T>();
        self.square::<T, 2, L>();
        self.square::<T, 3, L>();
        self.square::<T, 4, L>();
        self.square::<T, 8, L>();
        self.decompositions::<T, 3, 3, L>();
        self.decompositions::<T, 6, 4, L>();
        self.linear_algebra::<T, L>();
        self.equations::<T, L>();
        self.batches::<T, L>();
        self.decomposition_batches::<T, L>();
        self.everyday::<T, L>();
        self.transforms::<T, L>();
        self.scenes::<T, L>();
        self.cameras::<T, L>();
        self.vision::<T>();
        self.files::<T, L>();
    }
}
