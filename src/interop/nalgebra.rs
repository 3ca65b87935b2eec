//! nalgebra, at any static size. Only data moves, so fixed point converts too.

use nalgebra::{
    ArrayStorage, Const, Isometry3, IsometryMatrix3, Point, RawStorage, Rotation, SMatrix, SVector,
    UnitQuaternion,
};

use super::convert;
use crate::{
    ColumnMajor, Layout, Matrix, Matrix3, Quaternion, Real, Rigid, Scalar, Vector, Vector3,
};

convert!(
    /// Takes a matrix or a view whose size is static.
    [T: Scalar, const R: usize, const C: usize, L: Layout, S: RawStorage<T, Const<R>, Const<C>>]
    |m: nalgebra::Matrix<T, Const<R>, Const<C>, S>| -> Matrix<T, R, C, L> {
        Self::from_fn(|row, column| m[(row, column)])
    }
);
convert!(
    [T: Scalar, const R: usize, const C: usize, L: Layout]
    |m: Matrix<T, R, C, L>| -> SMatrix<T, R, C> {
        Self::from_array_storage(ArrayStorage(m.to_columns()))
    }
);
convert!([T: Scalar, const N: usize, L: Layout] |r: Rotation<T, N>| -> Matrix<T, N, N, L> {
    r.into_inner().into()
});

convert!(
    /// Takes a column vector or a view of one.
    [T: Scalar, const N: usize, S: RawStorage<T, Const<N>>]
    |v: nalgebra::Vector<T, Const<N>, S>| -> Vector<T, N> { Self::from_fn(|row| v[(row, 0)]) }
);
convert!([T: Scalar, const N: usize] |v: Vector<T, N>| -> SVector<T, N> {
    Self::from_array_storage(ArrayStorage([v.to_array()]))
});
convert!([T: Scalar, const N: usize] |p: Point<T, N>| -> Vector<T, N> { p.coords.into() });
convert!([T: Scalar, const N: usize] |v: Vector<T, N>| -> Point<T, N> {
    Self { coords: v.into() }
});

convert!([T: Real] |q: Quaternion<T>| -> UnitQuaternion<T> {
    Self::new_unchecked(nalgebra::Quaternion { coords: Vector::from(q.to_xyzw()).into() })
});
convert!(
    /// Takes a quaternion that is of unit length in fact, which `new_unchecked` does not ensure.
    [T: Real] try |q: UnitQuaternion<T>| -> Quaternion<T> {
        Self::from_saved(Vector::from(q.into_inner().coords).to_array())
    }
);

convert!([T: Real] |rigid: Rigid<T>| -> Isometry3<T> {
    let translation = SVector::from(rigid.translation()).into();
    Self { rotation: rigid.to_quaternion().into(), translation }
});
convert!(
    /// Takes an isometry whose quaternion is of unit length in fact.
    [T: Real] try |isometry: Isometry3<T>| -> Rigid<T> {
        let translation = Vector3::from(isometry.translation.vector);
        translation.check_finite()?;
        Ok(Self::new(isometry.rotation.try_into()?, translation))
    }
);
convert!([T: Real] |rigid: Rigid<T>| -> IsometryMatrix3<T> {
    let rotation = Rotation::from_matrix_unchecked(rigid.rotation::<ColumnMajor>().into());
    Self { rotation, translation: SVector::from(rigid.translation()).into() }
});
convert!(
    /// Takes an isometry whose matrix is a rotation in fact.
    [T: Real] try |isometry: IsometryMatrix3<T>| -> Rigid<T> {
        let rotation = Matrix3::<T, ColumnMajor>::from(isometry.rotation);
        Self::from_parts(&rotation, isometry.translation.vector.into())
    }
);
