//! A scalar described at run time, so that what judges its results need not be generic.

use laymat::Real;

use super::grid::Grid;
use crate::support::{eps, float, is_fixed};

/// What a scalar can hold.
#[derive(Clone, Copy)]
pub struct Format {
    pub eps: f64,
    /// The least positive value.
    pub least: f64,
    pub largest: f64,
    pub is_fixed: bool,
    pub nearest: fn(f64) -> f64,
}

impl Format {
    pub fn of<T: Real>() -> Self {
        let nearest = |x| float(T::lit(x));
        let powers = (-1074..0).map(|exponent| libm::scalbn(1.0, exponent));
        let least = powers.into_iter().find(|&x| nearest(x) == x).unwrap();
        let (eps, largest, is_fixed) = (eps::<T>(), float(T::largest()), is_fixed::<T>());
        Self { eps, least, largest, is_fixed, nearest }
    }

    pub fn round(&self, grid: &Grid) -> Grid {
        grid.map(|_, _, entry| (self.nearest)(entry))
    }
}
