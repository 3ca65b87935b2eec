//! The vector type.

mod arc;
mod arithmetic;
mod components;
mod constants;
mod geometry;
mod length;
mod parts;
mod remainders;
mod views;

use core::fmt;
use core::ops::{Index, IndexMut};

pub(crate) use arc::across_and_cosine;
pub(crate) use length::{at_unit_scale, length_of, rescaled};

use crate::kernels::arrays;
use crate::scalar::{Kind, Lanes, Precision, cast, narrow_all};
use crate::{Const, Error, Minus, Plus, Real, Scalar};

/// `N` scalars: a point, a direction, or a column to the right of a matrix.
///
/// A vector has no layout. In `m * v` it is a column, and in `v * m` a row. With up to four
/// components they can be named `.x`, `.y`, `.z` and `.w`.
///
/// There is no `v * w`, which could mean [`dot`](Self::dot) or
/// [`component_mul`](Self::component_mul).
///
/// ```
/// use laymat::Vector3;
///
/// let mut v = Vector3::new(3.0, 0.0, 0.0);
/// v.z = 4.0;
/// assert_eq!((v[2], v.length()), (4.0, 5.0));
/// ```
#[doc(alias("SVector", "vec"))]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
#[repr(transparent)]
pub struct Vector<T, const N: usize>([T; N]);

/// A vector of two components.
#[doc(alias("Vec2", "Point2"))]
pub type Vector2<T> = Vector<T, 2>;
/// A vector of three components.
#[doc(alias("Vec3", "Point3"))]
pub type Vector3<T> = Vector<T, 3>;
/// A vector of four components.
#[doc(alias = "Vec4")]
pub type Vector4<T> = Vector<T, 4>;
/// A vector of six components, such as a position and a velocity.
pub type Vector6<T> = Vector<T, 6>;

impl<T> Vector2<T> {
    /// The vector `(x, y)`.
    #[inline(always)]
    pub const fn new(x: T, y: T) -> Self {
        Self([x, y])
    }
}

impl<T> Vector3<T> {
    /// The vector `(x, y, z)`.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T) -> Self {
        Self([x, y, z])
    }
}

impl<T> Vector4<T> {
    /// The vector `(x, y, z, w)`.
    #[inline(always)]
    pub const fn new(x: T, y: T, z: T, w: T) -> Self {
        Self([x, y, z, w])
    }
}

impl<T> Vector6<T> {
    /// The vector with these six components.
    #[inline(always)]
    pub const fn new(a: T, b: T, c: T, d: T, e: T, f: T) -> Self {
        Self([a, b, c, d, e, f])
    }
}

/// # Building and reading
impl<T: Copy, const N: usize> Vector<T, N> {
    /// The vector with these components: `Vector::from`, for constants.
    #[inline(always)]
    pub const fn from_array(components: [T; N]) -> Self {
        Self(components)
    }

    /// The vector whose components are `component(index)`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Vector::from_fn(|i| 10 * i), Vector3::new(0, 10, 20));
    /// ```
    #[inline(always)]
    pub fn from_fn(component: impl FnMut(usize) -> T) -> Self {
        Self(arrays::from_fn(component))
    }

    /// The vector with these components.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] unless there are `N`.
    #[inline]
    pub fn from_slice(components: &[T]) -> Result<Self, Error> {
        Error::check_length(N, components.len())?;
        Ok(Self::from_fn(|i| components[i]))
    }

    /// The vector with every component equal to `value`.
    #[doc(alias = "repeat")]
    #[inline]
    pub const fn splat(value: T) -> Self {
        Self([value; N])
    }

    /// The components, as an array.
    #[inline(always)]
    pub const fn to_array(&self) -> [T; N] {
        self.0
    }

    /// The components, as a slice.
    #[inline(always)]
    pub const fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// The components, to change.
    #[inline(always)]
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.0
    }

    /// Applies a function to each component, in order.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Vector2::new(-1, 2).map(i32::abs), Vector2::new(1, 2));
    /// ```
    #[inline(always)]
    pub fn map<U: Copy>(&self, mut f: impl FnMut(T) -> U) -> Vector<U, N> {
        Vector(arrays::from_fn(
            #[inline(always)]
            |i| f(self.0[i]),
        ))
    }

    /// This vector with one more component at its end.
    ///
    /// ```
    /// # use laymat::{Vector3, Vector4};
    /// assert_eq!(Vector3::new(1, 2, 3).extend(1), Vector4::new(1, 2, 3, 1));
    /// ```
    #[doc(alias = "push")]
    #[inline]
    pub fn extend<const M: usize>(&self, last: T) -> Vector<T, M>
    where
        Const<N>: Plus<1, Output = Const<M>>,
    {
        Vector::from_fn(|i| if i < N { self.0[i] } else { last })
    }

    /// This vector without its last component.
    ///
    /// ```
    /// # use laymat::{Vector2, Vector3};
    /// assert_eq!(Vector3::new(1, 2, 3).truncate(), Vector2::new(1, 2));
    /// ```
    #[inline]
    pub fn truncate<const M: usize>(&self) -> Vector<T, M>
    where
        Const<N>: Minus<1, Output = Const<M>>,
    {
        Vector::from_fn(|i| self.0[i])
    }
}

impl<T: Scalar, const N: usize> Vector<T, N> {
    /// The vector of zeros.
    #[inline]
    pub fn zeros() -> Self {
        const { Kind::assert_supported::<T>() };
        Self::splat(T::zero())
    }

    /// The unit vector along one axis: `unit(1)` is +y.
    ///
    /// # Panics
    /// If `axis` is not below `N`.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Vector3::unit(1), Vector3::new(0, 1, 0));
    /// ```
    #[doc(alias("ith", "x_axis", "y_axis", "z_axis"))]
    #[inline]
    #[track_caller]
    pub fn unit(axis: usize) -> Self {
        let mut unit = Self::zeros();
        unit[axis] = T::one();
        unit
    }

    /// The same vector in another scalar, each component rounded to the nearest value. So a cast to
    /// an integer rounds, with halves away from zero, where `as` and glam's `as_ivec3` truncate.
    /// For the cell of a grid, call [`floor`](Self::floor) first.
    ///
    /// # Errors
    /// [`Error::Overflow`] if one does not fit, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::{Error, Vector2};
    /// assert_eq!(Vector2::new(1, 2).cast::<f32>()?, Vector2::new(1.0, 2.0));
    /// assert_eq!(Vector2::new(1.7, -0.5).cast::<i32>()?, Vector2::new(2, -1));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn cast<U: Scalar>(&self) -> Result<Vector<U, N>, Error> {
        let mut result = Vector::zeros();
        for i in 0..N {
            result[i] = cast(self.0[i])?;
        }
        Ok(result)
    }
}

impl<T: Real, const N: usize> Vector<T, N> {
    /// Whether no component is NaN or infinite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        if const { N == 3 || N == 4 } {
            let lanes = [self.0[0], self.0[1], self.0[2], self.0[N - 1]];
            return <T::Precision as Precision>::Lanes::new(lanes).is_finite();
        }
        // Testing them all is quicker than a branch for each.
        self.0.iter().fold(true, |all, component| all & component.is_finite())
    }

    /// A copy to hand to a cold function. It is made component by component, since the compiler
    /// would skip a plain copy, pass the original's address, and so keep the original in memory.
    #[inline(always)]
    pub(crate) fn detached(&self) -> Self {
        self.map(|component| component)
    }

    /// The check that every fallible operation makes of its input.
    #[inline]
    pub(crate) fn check_finite(&self) -> Result<(), Error> {
        if self.is_finite() { Ok(()) } else { Err(Error::NotFinite) }
    }

    /// [`Precision::widen`] of each component.
    #[inline(always)]
    pub(crate) fn widen<P: Precision<Scalar = T>>(&self, p: P) -> Vector<P::Work, N> {
        Vector(p.widen_all(&[self.0])[0])
    }

    /// [`Precision::narrow`] of each component.
    #[inline]
    pub(crate) fn narrow<P: Precision<Work = T>>(
        &self,
        p: P,
    ) -> Result<Vector<P::Scalar, N>, Error> {
        narrow_all(p, &[self.0], || self.is_finite()).map(|[components]| Vector(components))
    }

    /// [`Precision::round`] of each component.
    #[inline(always)]
    pub(crate) fn round_to<P: Precision<Work = T>>(&self, p: P) -> Vector<P::Scalar, N> {
        Vector(p.round_all(&[self.0])[0])
    }
}

impl<T: Scalar, const N: usize> Default for Vector<T, N> {
    #[inline]
    fn default() -> Self {
        Self::zeros()
    }
}

impl<T, const N: usize> From<[T; N]> for Vector<T, N> {
    #[inline(always)]
    fn from(components: [T; N]) -> Self {
        Self(components)
    }
}

impl<T, const N: usize> From<Vector<T, N>> for [T; N] {
    #[inline(always)]
    fn from(vector: Vector<T, N>) -> Self {
        vector.0
    }
}

impl<T, const N: usize> Index<usize> for Vector<T, N> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, index: usize) -> &T {
        &self.0[index]
    }
}

impl<T, const N: usize> IndexMut<usize> for Vector<T, N> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[index]
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for Vector<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
