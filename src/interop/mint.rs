//! mint. Each of its matrices, by rows or by columns, converts to and from either layout.

use mint::IntoMint;

use super::convert;
use crate::{ColumnMajor, Layout, Matrix, Quaternion, Real, RowMajor, Vector};

macro_rules! vectors {
    ($($size:literal $theirs:ident),*) => {$(
        convert!([T] |v: mint::$theirs<T>| -> Vector<T, $size> { <[T; $size]>::from(v).into() });
        convert!([T] |v: Vector<T, $size>| -> mint::$theirs<T> { <[T; $size]>::from(v).into() });
    )*};
}

vectors!(2 Vector2, 3 Vector3, 4 Vector4, 2 Point2, 3 Point3);

impl<T> IntoMint for Vector<T, 2> {
    type MintType = mint::Vector2<T>;
}

impl<T> IntoMint for Vector<T, 3> {
    type MintType = mint::Vector3<T>;
}

impl<T> IntoMint for Vector<T, 4> {
    type MintType = mint::Vector4<T>;
}

macro_rules! matrices {
    ($($r:literal $c:literal $rows:ident $columns:ident),*) => {$(
        matrices!(@one $r $c $rows RowMajor from_rows to_rows);
        matrices!(@one $r $c $columns ColumnMajor from_columns to_columns);
    )*};
    (@one $r:literal $c:literal $theirs:ident $layout:ident $from:ident $to:ident) => {
        convert!([T: Copy, L: Layout] |m: mint::$theirs<T>| -> Matrix<T, $r, $c, L> {
            Self::$from(m.into())
        });
        convert!([T: Copy, L: Layout] |m: Matrix<T, $r, $c, L>| -> mint::$theirs<T> {
            m.$to().into()
        });

        impl<T: Copy> IntoMint for Matrix<T, $r, $c, $layout> {
            type MintType = mint::$theirs<T>;
        }
    };
}

matrices!(
    2 2 RowMatrix2 ColumnMatrix2,
    2 3 RowMatrix2x3 ColumnMatrix2x3,
    2 4 RowMatrix2x4 ColumnMatrix2x4,
    3 2 RowMatrix3x2 ColumnMatrix3x2,
    3 3 RowMatrix3 ColumnMatrix3,
    3 4 RowMatrix3x4 ColumnMatrix3x4,
    4 2 RowMatrix4x2 ColumnMatrix4x2,
    4 3 RowMatrix4x3 ColumnMatrix4x3,
    4 4 RowMatrix4 ColumnMatrix4
);

convert!([T: Real] |q: Quaternion<T>| -> mint::Quaternion<T> { q.to_xyzw().into() });
convert!(
    /// Takes a quaternion of unit length.
    [T: Real] try |q: mint::Quaternion<T>| -> Quaternion<T> { Self::from_saved(q.into()) }
);

impl<T: Real> IntoMint for Quaternion<T> {
    type MintType = mint::Quaternion<T>;
}
