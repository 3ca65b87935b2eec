//! The tolerances: what each is for, and where its value comes from.
//!
//! [`Precision::tolerance`] gives one's value for a scalar.

mod camera;
mod elimination;
mod equations;
mod geometry;
mod spectra;

pub(crate) use camera::*;
pub(crate) use elimination::*;
pub(crate) use equations::*;
pub(crate) use geometry::*;
pub(crate) use spectra::*;

use super::{Precision, is_fixed};

/// An allowance for rounding, and perhaps for more.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// The allowance in floating point, in units of `eps`.
    pub(crate) in_eps: f64,
    /// The allowance in fixed point, in steps.
    pub(crate) in_steps: f64,
    /// An allowance that holds however fine the scalar is.
    pub(crate) at_least: Option<f64>,
}

impl Tolerance {
    /// How many roundings of the scalar it allows.
    #[inline(always)]
    pub(crate) fn roundings<P: Precision>(self, p: P) -> P::Work {
        p.lit(if const { is_fixed::<P::Scalar>() } { self.in_steps } else { self.in_eps })
    }
}

const fn rounding(in_eps: f64, in_steps: f64) -> Tolerance {
    Tolerance { in_eps, in_steps, at_least: None }
}

/// Fixed point neglects an error this many bits below a step, and so rounds within 0.501 of one.
pub(crate) const GUARD_BITS: u32 = 10;
