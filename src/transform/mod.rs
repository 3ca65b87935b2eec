//! Rotations, rigid motions and affine matrices.

mod affine;
mod batch;
pub(crate) mod drift;
mod homography;
mod nearest_trs;
mod planar;
mod projective;
mod quaternion;
mod rigid;
mod top_rows;
mod trs;
mod twist;

pub use quaternion::{EulerOrder, Quaternion};
pub use rigid::Rigid;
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
