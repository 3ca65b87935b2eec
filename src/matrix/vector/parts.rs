//! Taking vectors apart and putting them together.

use super::{Vector, Vector2, Vector3, Vector4};
use crate::kernels::arrays::for_each_index;
use crate::{Const, Plus};

/// # Parts
impl<T: Copy, const N: usize> Vector<T, N> {
    /// A copy of the `M` components from `start` on.
    ///
    /// # Panics
    /// If they reach past the end.
    ///
    /// ```
    /// # use laymat::{Vector3, Vector6};
    /// let state = Vector6::from([1, 2, 3, 4, 5, 6]);
    /// assert_eq!(state.segment::<3>(3), Vector3::new(4, 5, 6));
    /// ```
    #[doc(alias("fixed_rows", "head", "tail"))]
    #[inline(always)]
    #[track_caller]
    pub fn segment<const M: usize>(&self, start: usize) -> Vector<T, M> {
        Self::assert_holds_segment(start, M);
        Vector::from_fn(|i| self.0[start + i])
    }

    /// Overwrites the components from `start` on.
    ///
    /// # Panics
    /// If they reach past the end. The vector is then unchanged.
    ///
    /// ```
    /// # use laymat::{Vector2, Vector4};
    /// let mut v = Vector4::zeros();
    /// v.set_segment(1, Vector2::new(7, 8));
    /// assert_eq!(v, Vector4::new(0, 7, 8, 0));
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn set_segment<const M: usize>(&mut self, start: usize, segment: Vector<T, M>) {
        Self::assert_holds_segment(start, M);
        for_each_index!(i in M => self.0[start + i] = segment.0[i]);
    }

    /// This vector followed by another. The size of the result is inferred, up to 128.
    ///
    /// ```
    /// # use laymat::{Vector2, Vector4};
    /// assert_eq!(Vector2::new(1, 2).concat(Vector2::new(3, 4)), Vector4::new(1, 2, 3, 4));
    /// ```
    #[doc(alias("concatenate", "stack"))]
    #[inline(always)]
    pub fn concat<const M: usize, const SUM: usize>(&self, tail: Vector<T, M>) -> Vector<T, SUM>
    where
        Const<N>: Plus<M, Output = Const<SUM>>,
    {
        Vector::from_fn(|i| if i < N { self.0[i] } else { tail.0[i - N] })
    }

    #[inline(always)]
    #[track_caller]
    fn assert_holds_segment(start: usize, count: usize) {
        assert!(
            start <= N && count <= N - start,
            "a vector of {N} components has no segment of {count} from index {start}"
        );
    }
}

/// Stamps out, for one size, the methods and conversions that name its components.
macro_rules! by_name {
    (
        $vector:ident $example:literal: $($name:ident $scalar:ident $with:ident $replaced:literal),*;
        $($part:ident -> $smaller:ident($($taken:ident),*) $picked:literal),*
    ) => {
        impl<T: Copy> $vector<T> {
            $(
                #[doc = concat!("This vector with another `", stringify!($name), "`.")]
                ///
                /// ```
                #[doc = concat!(
                    "assert_eq!(laymat::", stringify!($vector), "::new", $example, ".",
                    stringify!($with), "(0).to_array(), ", $replaced, ");"
                )]
                /// ```
                #[inline(always)]
                pub fn $with(&self, $name: T) -> Self {
                    let mut result = *self;
                    result.$name = $name;
                    result
                }
            )*
            $(
                #[doc = concat!("The vector `(", stringify!($($taken),*), ")`.")]
                ///
                /// ```
                #[doc = concat!(
                    "assert_eq!(laymat::", stringify!($vector), "::new", $example, ".",
                    stringify!($part), "().to_array(), ", $picked, ");"
                )]
                /// ```
                #[inline(always)]
                pub fn $part(&self) -> $smaller<T> {
                    $smaller::new($(self.$taken),*)
                }
            )*
        }

        impl<T> From<($($scalar),*)> for $vector<T> {
            #[inline(always)]
            fn from(components: ($($scalar),*)) -> Self {
                Self(components.into())
            }
        }

        impl<T> From<$vector<T>> for ($($scalar),*) {
            #[inline(always)]
            fn from(vector: $vector<T>) -> Self {
                vector.0.into()
            }
        }
    };
}

by_name!(Vector2 "(1, 2)": x T with_x "[0, 2]", y T with_y "[1, 0]";);
by_name!(
    Vector3 "(1, 2, 3)": x T with_x "[0, 2, 3]", y T with_y "[1, 0, 3]", z T with_z "[1, 2, 0]";
    xy -> Vector2(x, y) "[1, 2]", xz -> Vector2(x, z) "[1, 3]", yz -> Vector2(y, z) "[2, 3]"
);
by_name!(
    Vector4 "(1, 2, 3, 4)": x T with_x "[0, 2, 3, 4]", y T with_y "[1, 0, 3, 4]",
        z T with_z "[1, 2, 0, 4]", w T with_w "[1, 2, 3, 0]";
    xy -> Vector2(x, y) "[1, 2]", xz -> Vector2(x, z) "[1, 3]", yz -> Vector2(y, z) "[2, 3]",
    xyz -> Vector3(x, y, z) "[1, 2, 3]"
);

/// Stamps out `AsRef` and `AsMut` for one view of the components.
macro_rules! lend_as {
    ($($view:ty),*) => {$(
        impl<T, const N: usize> AsRef<$view> for Vector<T, N> {
            #[inline(always)]
            fn as_ref(&self) -> &$view {
                &self.0
            }
        }

        impl<T, const N: usize> AsMut<$view> for Vector<T, N> {
            #[inline(always)]
            fn as_mut(&mut self) -> &mut $view {
                &mut self.0
            }
        }
    )*};
}

lend_as!([T], [T; N]);
