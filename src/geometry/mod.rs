//! Rotations, rigid motions, twists and their frames; transforms as matrices; rays and planes.

pub(crate) mod drift;
mod fit;
pub mod frames;
mod intersection;
mod plane;
mod quaternion;
mod ray;
mod rigid;
mod rigid2;
mod transform;
mod trs;
mod twist;

pub use plane::Plane;
pub use quaternion::{EulerOrder, Quaternion};
pub use ray::Ray;
pub use rigid::Rigid;
pub use rigid2::Rigid2;
pub use trs::Trs;
pub use twist::Twist;

/// Stamps out `One` and `Product` from a type's `identity` and `*`.
macro_rules! product_of_iterators {
    ($type:ident) => {
        impl<T: Real> num_traits::One for $type<T> {
            #[inline]
            fn one() -> Self {
                Self::identity()
            }
        }

        /// Multiplies from left to right, so the last factor is the first applied to a vector.
        impl<T: Real> core::iter::Product for $type<T> {
            fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
                factors.reduce(Mul::mul).unwrap_or_default()
            }
        }

        impl<'a, T: Real> core::iter::Product<&'a Self> for $type<T> {
            fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
                factors.copied().product()
            }
        }
    };
}
use product_of_iterators;
