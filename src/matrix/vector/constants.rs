//! Vectors that can be named in a `const`.

use num_traits::{ConstOne, ConstZero};

use super::Vector;

/// # Constants
///
/// They exist for scalars with num-traits' `ConstZero` and `ConstOne`, as the built-in ones have.
/// With a generic `T`, call [`zeros`](Self::zeros) and [`unit`](Self::unit).
///
/// ```
/// # use laymat::Vector3;
/// const UP: Vector3<f32> = Vector3::Y;
/// assert_eq!(Vector3::X + UP + Vector3::Z, Vector3::ONE);
/// ```
///
/// An axis that the vector lacks does not compile:
///
/// ```compile_fail
/// let _ = laymat::Vector2::<f32>::Z;
/// ```
impl<T: Copy + ConstZero, const N: usize> Vector<T, N> {
    /// Every component is zero.
    pub const ZERO: Self = Self::splat(T::ZERO);
}

impl<T: Copy + ConstZero + ConstOne, const N: usize> Vector<T, N> {
    /// Every component is one.
    pub const ONE: Self = Self::splat(T::ONE);
    /// The unit vector along the first axis.
    #[doc(alias = "UnitX")]
    pub const X: Self = Self::axis(0);
    /// The unit vector along the second axis.
    #[doc(alias = "UnitY")]
    pub const Y: Self = Self::axis(1);
    /// The unit vector along the third axis.
    #[doc(alias = "UnitZ")]
    pub const Z: Self = Self::axis(2);
    /// The unit vector along the fourth axis.
    #[doc(alias = "UnitW")]
    pub const W: Self = Self::axis(3);

    const fn axis(index: usize) -> Self {
        assert!(index < N, "the vector has too few components for this axis");
        let mut unit = Self::ZERO;
        unit.0[index] = T::ONE;
        unit
    }
}
