//! The two preludes, which differ only in the layout of their matrices.

macro_rules! prelude {
    ($(#[$docs:meta])* $module:ident, $layout:ident) => {
        $(#[$docs])*
        ///
        /// It holds the matrix types in this layout and the crate's other everyday types. It
        /// leaves out [`Real`](crate::Real), whose name num-traits uses too.
        ///
        /// ```
        #[doc = concat!("use laymat::", stringify!($module), "::*;")]
        ///
        /// let moved = Matrix4::from_translation(Vector3::new(1.0, 2.0, 3.0));
        /// assert_eq!(moved * moved.inverse()?, Matrix4::identity());
        /// # Ok::<(), Error>(())
        /// ```
        pub mod $module {
            #[doc(no_inline)]
            pub use crate::{
                AnyFloat, Axes, Camera, Cholesky, ColumnMajor, Convention, Depth, Error, EulerOrder,
                Frustum, Layout, LookAt, Lu, ParseError, Plane, Projection, Qr, Quaternion, Ray,
                Rigid, Rigid2, RowMajor, Scalar, Svd, SymmetricEigen, Trs, Twist, Vector, Vector2,
                Vector3, Vector4, Vector6, Viewport,
            };
            #[cfg(feature = "num-dual-016")]
            #[doc(no_inline)]
            pub use crate::AnyDual;

            /// A matrix of `R` rows and `C` columns in this layout.
            pub type Matrix<T, const R: usize, const C: usize> = crate::Matrix<T, R, C, $layout>;
            /// A 2x2 matrix in this layout.
            pub type Matrix2<T> = Matrix<T, 2, 2>;
            /// A 3x3 matrix in this layout.
            pub type Matrix3<T> = Matrix<T, 3, 3>;
            /// A 4x4 matrix in this layout.
            pub type Matrix4<T> = Matrix<T, 4, 4>;
            /// A 6x6 matrix in this layout.
            pub type Matrix6<T> = Matrix<T, 6, 6>;
        }
    };
}

prelude!(
    /// A prelude for matrices stored row by row, as C, numpy and OpenCV store them.
    row_major,
    RowMajor
);
prelude!(
    /// A prelude for matrices stored column by column, as OpenGL, glam and nalgebra store them.
    column_major,
    ColumnMajor
);
