//! A quaternion as four numbers.

use num_traits::{ConstOne, ConstZero};

use super::Quaternion;
use crate::{Error, Real, Scalar, Vector4};

impl<T: Copy + ConstZero + ConstOne> Quaternion<T> {
    /// [`identity`](Self::identity) as a constant, for scalars with num-traits' `ConstZero` and
    /// `ConstOne`.
    ///
    /// ```
    /// # use laymat::Quaternion;
    /// const AT_REST: [Quaternion<f32>; 4] = [Quaternion::IDENTITY; 4];
    /// assert_eq!(AT_REST[0].w(), 1.0);
    /// ```
    pub const IDENTITY: Self = Self { xyzw: Vector4::W };
}

/// Stamps out the getter of each component.
macro_rules! getters {
    ($($name:ident $index:literal $meaning:literal $value:literal),*) => {$(
        #[doc = $meaning]
        ///
        /// ```
        /// let q = laymat::Quaternion::from_xyzw_unchecked(0.1, 0.3, -0.3, 0.9);
        #[doc = concat!("assert_eq!(q.", stringify!($name), "(), ", $value, ");")]
        /// ```
        #[inline(always)]
        pub const fn $name(&self) -> T {
            self.xyzw.to_array()[$index]
        }
    )*};
}

/// # Components
impl<T: Copy> Quaternion<T> {
    /// The quaternion with exactly these bits, for constants. The caller vouches that its length is
    /// one to within rounding: with any other, what the methods return is unspecified.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// const HALF_TURN: Quaternion<f32> = Quaternion::from_xyzw_unchecked(0.0, 0.0, 1.0, 0.0);
    /// assert_eq!(HALF_TURN * Vector3::X, -Vector3::X);
    /// ```
    #[doc(alias("new_unchecked", "from_array"))]
    #[inline(always)]
    pub const fn from_xyzw_unchecked(x: T, y: T, z: T, w: T) -> Self {
        Self { xyzw: Vector4::from_array([x, y, z, w]) }
    }

    getters!(
        x 0 "The imaginary part along the x axis." "0.1",
        y 1 "The imaginary part along the y axis." "0.3",
        z 2 "The imaginary part along the z axis." "-0.3",
        w 3 "The real part: the cosine of half the angle." "0.9"
    );
}

impl<T: Scalar> Quaternion<T> {
    /// The dot product of the components: the cosine of half the angle between the rotations, or
    /// its negative.
    ///
    /// ```
    /// # use laymat::Quaternion;
    /// let q = Quaternion::<f32>::IDENTITY;
    /// assert_eq!(q.dot(-q), -1.0);
    /// ```
    #[inline(always)]
    pub fn dot(&self, other: Self) -> T {
        self.xyzw.dot(other.xyzw)
    }
}

impl<T: Real> Quaternion<T> {
    /// [`from_xyzw`](Self::from_xyzw) with the real part first, as Eigen, GLM and nalgebra take it.
    ///
    /// # Errors
    /// [`Error::ZeroLength`] if all four are zero, [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// assert_eq!(Quaternion::from_wxyz(2.0, 0.0, 0.0, 0.0)?, Quaternion::IDENTITY);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn from_wxyz(w: T, x: T, y: T, z: T) -> Result<Self, Error> {
        Self::from_xyzw(x, y, z, w)
    }

    /// Whether no component is NaN or infinite.
    ///
    /// ```
    /// assert!(!laymat::Quaternion::from_rotation_x(f32::NAN).is_finite());
    /// ```
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.xyzw.is_finite()
    }
}
