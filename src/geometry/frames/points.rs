//! [`Point`] and [`Offset`]: a place, and the way from one place to another.

use core::marker::PhantomData;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Frame, like_its_contents};
use crate::matrix::operator_macros::operator;
use crate::{Error, Real, Scalar, Vector3};

/// A place, in the coordinates of the frame `F`. A [`Pose`](super::Pose) rotates and translates it.
///
/// Two points have a difference, which is an [`Offset`], but no sum.
///
/// ```
/// # use laymat::{Vector3, frames::Point};
/// laymat::frame!(World = "world");
/// let [a, b] = [Vector3::new(1, 1, 0), Vector3::new(5, 1, 0)].map(Point::<i32, World>::new);
/// assert_eq!((a + (b - a) / 2).coordinates(), Vector3::new(3, 1, 0));
/// ```
#[doc(alias("Point3", "position"))]
#[repr(transparent)]
pub struct Point<T, F> {
    coordinates: Vector3<T>,
    frame: PhantomData<fn() -> F>,
}

/// A displacement, direction, velocity or force, along the axes of the frame `F`. A
/// [`Pose`](super::Pose) only rotates it.
///
/// ```
/// # use laymat::{Vector3, frames::Offset};
/// laymat::frame!(World = "world");
/// let gravity = Offset::<f64, World>::new(Vector3::new(0.0, 0.0, -9.81));
/// assert_eq!((gravity * 2.0).length(), 19.62);
/// ```
#[doc(alias("direction", "displacement"))]
#[repr(transparent)]
pub struct Offset<T, F> {
    coordinates: Vector3<T>,
    frame: PhantomData<fn() -> F>,
}

/// Stamps out what points and offsets share.
macro_rules! coordinates_in_a_frame {
    ($wrapper:ident) => {
        like_its_contents!($wrapper<T, F>.coordinates: Vector3<T>);

        impl<T: Scalar, F: Frame> $wrapper<T, F> {
            /// Declares that these coordinates are in the frame `F`.
            #[inline(always)]
            pub const fn new(coordinates: Vector3<T>) -> Self {
                Self { coordinates, frame: PhantomData }
            }

            /// The coordinates, without their frame.
            #[inline(always)]
            pub const fn coordinates(&self) -> Vector3<T> {
                self.coordinates
            }

            /// The nearest coordinates in another scalar.
            ///
            /// # Errors
            /// Those of [`Vector::cast`](crate::Vector::cast).
            pub fn cast<U: Scalar>(&self) -> Result<$wrapper<U, F>, Error> {
                self.coordinates.cast().map($wrapper::new)
            }
        }

        /// All three coordinates are zero.
        impl<T: Scalar, F: Frame> Default for $wrapper<T, F> {
            #[inline]
            fn default() -> Self {
                Self::new(Vector3::zeros())
            }
        }

        operator!(impl[T: Scalar, F: Frame] Add::add(a: $wrapper<T, F>, b: Offset<T, F>) -> $wrapper<T, F> {
            $wrapper::new(a.coordinates + b.coordinates)
        });
        operator!(impl[T: Scalar, F: Frame] Sub::sub(a: $wrapper<T, F>, b: Offset<T, F>) -> $wrapper<T, F> {
            $wrapper::new(a.coordinates - b.coordinates)
        });
        operator!(impl[T: Scalar, F: Frame] AddAssign::add_assign($wrapper<T, F>, Offset<T, F>) by +);
        operator!(impl[T: Scalar, F: Frame] SubAssign::sub_assign($wrapper<T, F>, Offset<T, F>) by -);
    };
}

coordinates_in_a_frame!(Point);
coordinates_in_a_frame!(Offset);

impl<T: Scalar, F: Frame> Point<T, F> {
    /// The origin of the frame.
    #[inline]
    pub fn origin() -> Self {
        Self::default()
    }
}

impl<T: Real, F: Frame> Point<T, F> {
    /// The distance to another point.
    #[inline]
    pub fn distance(&self, other: Self) -> T {
        self.coordinates.distance(other.coordinates)
    }

    /// The point a share `t` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(&self, other: Self, t: T) -> Self {
        Self::new(self.coordinates.lerp(other.coordinates, t))
    }
}

impl<T: Scalar, F: Frame> Offset<T, F> {
    /// The offset that leads nowhere.
    #[inline]
    pub fn zeros() -> Self {
        Self::default()
    }

    /// The dot product.
    #[inline]
    pub fn dot(&self, other: Self) -> T {
        self.coordinates.dot(other.coordinates)
    }

    /// The cross product, by the right-hand rule.
    #[inline]
    #[must_use]
    pub fn cross(&self, other: Self) -> Self {
        Self::new(self.coordinates.cross(other.coordinates))
    }
}

impl<T: Real, F: Frame> Offset<T, F> {
    /// The Euclidean length.
    #[inline]
    pub fn length(&self) -> T {
        self.coordinates.length()
    }

    /// The offset of length one in the same direction.
    ///
    /// # Errors
    /// Those of [`Vector::normalize`](crate::Vector::normalize).
    #[inline]
    pub fn normalize(&self) -> Result<Self, Error> {
        self.coordinates.normalize().map(Self::new)
    }
}

impl<T: Scalar + Neg<Output = T>, F: Frame> Neg for Offset<T, F> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.coordinates)
    }
}

operator!(impl[T: Scalar, F: Frame] Sub::sub(a: Point<T, F>, b: Point<T, F>) -> Offset<T, F> {
    Offset::new(a.coordinates - b.coordinates)
});
operator!(impl[T: Scalar, F: Frame] Mul::mul(a: Offset<T, F>, t: T) -> Offset<T, F> {
    Offset::new(a.coordinates * *t)
});
operator!(impl[T: Scalar, F: Frame] Div::div(a: Offset<T, F>, t: T) -> Offset<T, F> {
    Offset::new(a.coordinates / *t)
});
operator!(impl[T: Scalar, F: Frame] MulAssign::mul_assign(Offset<T, F>, T) by *);
operator!(impl[T: Scalar, F: Frame] DivAssign::div_assign(Offset<T, F>, T) by /);
