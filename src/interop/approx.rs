//! approx 0.5 and 0.7, entry by entry.
//!
//! approx knows only the primitive scalars. So the absolute and relative tests are made here, by
//! its rules, and need no bound but `T: Real`. A quaternion matches its negative, which is the
//! same rotation.

use num_traits::Signed;

use crate::scalar::{Precision, max, precision};
#[cfg(feature = "approx-07")]
use crate::scalar::{Work, Working, scaling::top_exponent};
use crate::{
    ColumnMajor, Layout, Matrix, Matrix3, Matrix4, Quaternion, Real, Rigid, Rigid2, Trs, Twist,
    Vector,
};

/// A value that is compared by its scalars.
trait Entries<T> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool;
}

impl<T: Real> Entries<T> for [T] {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        self.iter().zip(other).all(|(&a, &b)| are_close(a, b))
    }
}

impl<T: Real, const R: usize, const C: usize, L: Layout> Entries<T> for Matrix<T, R, C, L> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        self.as_slice().all_pairs(other.as_slice(), are_close)
    }
}

impl<T: Real, const N: usize> Entries<T> for Vector<T, N> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        self.as_slice().all_pairs(other.as_slice(), are_close)
    }
}

impl<T: Real> Entries<T> for Quaternion<T> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        let (ours, theirs) = (self.to_xyzw(), other.to_xyzw());
        [theirs, theirs.map(T::neg)].iter().any(|theirs| ours.all_pairs(theirs, &are_close))
    }
}

impl<T: Real> Entries<T> for Rigid<T> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        Matrix4::<T, ColumnMajor>::from(*self).all_pairs(&(*other).into(), are_close)
    }
}

impl<T: Real> Entries<T> for Rigid2<T> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        Matrix3::<T, ColumnMajor>::from(*self).all_pairs(&(*other).into(), are_close)
    }
}

impl<T: Real> Entries<T> for Trs<T> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        self.translation.all_pairs(&other.translation, &are_close)
            && self.rotation.all_pairs(&other.rotation, &are_close)
            && self.scale.all_pairs(&other.scale, &are_close)
    }
}

impl<T: Real> Entries<T> for Twist<T> {
    fn all_pairs(&self, other: &Self, are_close: impl Fn(T, T) -> bool) -> bool {
        self.to_vector().all_pairs(&other.to_vector(), are_close)
    }
}

fn is_within<T: Real>(a: T, b: T, epsilon: T) -> bool {
    let p = precision::<T>();
    Signed::abs(&(p.widen(a) - p.widen(b))) <= p.widen(epsilon)
}

fn is_relatively_close<T: Real>(a: T, b: T, epsilon: T, share: T) -> bool {
    let (p, are_finite) = (precision::<T>(), a.is_finite() && b.is_finite());
    let [gap, x, y] = [p.widen(a) - p.widen(b), p.widen(a), p.widen(b)].map(|x| Signed::abs(&x));
    a == b || are_finite && (gap <= p.widen(epsilon) || gap <= max(x, y) * p.widen(share))
}

/// Implements one version's traits for a type, by its [`Entries`].
macro_rules! comparisons {
    ($approx:ident, { $($only_in_this_version:item)? }, [$($generics:tt)*] $type:ty) => {
        impl<T: Real, $($generics)*> $approx::AbsDiffEq for $type {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::eps()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                self.all_pairs(other, |a, b| is_within(a, b, epsilon))
            }
        }

        impl<T: Real, $($generics)*> $approx::RelativeEq for $type {
            $($only_in_this_version)?

            fn default_max_relative() -> T {
                T::eps()
            }

            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                self.all_pairs(other, |a, b| is_relatively_close(a, b, epsilon, max_relative))
            }
        }

        impl<T: Real + $approx::UlpsEq<Epsilon = T>, $($generics)*> $approx::UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: T, max_ulps: u32) -> bool {
                self.all_pairs(other, |a, b| a.ulps_eq(&b, epsilon, max_ulps))
            }
        }
    };
}

/// Implements the traits of each version that is turned on, for each type.
macro_rules! for_both_versions {
    ($($generics:tt $type:ty),*) => {$(
        #[cfg(feature = "approx-05")]
        comparisons!(approx_05, {}, $generics $type);
        #[cfg(feature = "approx-07")]
        comparisons!(approx, {
            /// The smallest normal float, or one fixed-point step.
            fn default_relative_epsilon() -> T {
                let p = precision::<T>();
                let lowest = 1 - top_exponent::<Working<T>>();
                p.round(max(Work::times_power_of_two(p.lit(1.0), lowest), p.step()))
            }
        }, $generics $type);
    )*};
}

for_both_versions!(
    [const R: usize, const C: usize, L: Layout] Matrix<T, R, C, L>,
    [const N: usize] Vector<T, N>,
    [] Quaternion<T>,
    [] Rigid<T>,
    [] Rigid2<T>,
    [] Trs<T>,
    [] Twist<T>
);
