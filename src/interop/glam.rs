//! glam. Its affine types are matrices without their last row, and it has no rigid type.

use super::convert;
use crate::{ColumnMajor, Layout, Matrix, Quaternion, Rigid, Vector};

macro_rules! vectors {
    ($($scalar:ty: $($size:literal $theirs:ident)*),*) => {$($(
        convert!([] |v: glam::$theirs| -> Vector<$scalar, $size> { v.to_array().into() });
        convert!([] |v: Vector<$scalar, $size>| -> glam::$theirs { v.to_array().into() });
    )*)*};
}

vectors!(
    f32: 2 Vec2 3 Vec3 3 Vec3A 4 Vec4,
    f64: 2 DVec2 3 DVec3 4 DVec4,
    i32: 2 IVec2 3 IVec3 4 IVec4,
    u32: 2 UVec2 3 UVec3 4 UVec4
);

macro_rules! matrices {
    ($($scalar:ty: $($r:literal $c:literal $theirs:ident)*),*) => {$($(
        convert!([L: Layout] |m: glam::$theirs| -> Matrix<$scalar, $r, $c, L> {
            Self::from_columns(m.to_cols_array_2d())
        });
        convert!([L: Layout] |m: Matrix<$scalar, $r, $c, L>| -> glam::$theirs {
            Self::from_cols_array_2d(&m.to_columns())
        });
    )*)*};
}

matrices!(
    f32: 2 2 Mat2 3 3 Mat3 3 3 Mat3A 4 4 Mat4 2 3 Affine2 3 4 Affine3 3 4 Affine3A,
    f64: 2 2 DMat2 3 3 DMat3 4 4 DMat4 2 3 DAffine2 3 4 DAffine3
);

macro_rules! quaternions {
    ($($scalar:ty: $theirs:ident),*) => {$(
        convert!([] |q: Quaternion<$scalar>| -> glam::$theirs { Self::from_array(q.to_xyzw()) });
        convert!(
            /// Takes a quaternion of unit length.
            [] try |q: glam::$theirs| -> Quaternion<$scalar> { Self::from_saved(q.to_array()) }
        );
    )*};
}

quaternions!(f32: Quat, f64: DQuat);

macro_rules! rigid_motions {
    ($($scalar:ty: $($rows:literal $theirs:ident)*),*) => {$($(
        convert!([] |rigid: Rigid<$scalar>| -> glam::$theirs {
            Matrix::<$scalar, $rows, 4, ColumnMajor>::from(rigid).into()
        });
        convert!(
            /// Takes a transform that only rotates and translates.
            [] try |m: glam::$theirs| -> Rigid<$scalar> {
                Matrix::<$scalar, $rows, 4, ColumnMajor>::from(m).try_into()
            }
        );
    )*)*};
}

rigid_motions!(f32: 4 Mat4 3 Affine3 3 Affine3A, f64: 4 DMat4 3 DAffine3);
