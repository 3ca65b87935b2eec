//! encase: vectors and matrices as WGSL lays them out, which is by padded columns.
//!
//! A row-major matrix is written as its column-major twin, so the shader computes the same
//! `m * v` from either.

use encase::internal::{BufferMut, BufferRef, CreateFrom, ReadFrom, Reader, WriteInto, Writer};
use encase::matrix::{AsMutMatrixParts, AsRefMatrixParts, FromMatrixParts, MatrixScalar};
use encase::private::Metadata;
use encase::vector::{AsMutVectorParts, AsRefVectorParts, VectorScalar};
use encase::{ShaderSize, ShaderType};

use crate::{ColumnMajor, Matrix, RowMajor, Vector};

impl<T: VectorScalar + Copy, const N: usize> AsRefVectorParts<T, N> for Vector<T, N> {
    fn as_ref_parts(&self) -> &[T; N] {
        self.as_ref()
    }
}

impl<T: VectorScalar + Copy, const N: usize> AsMutVectorParts<T, N> for Vector<T, N> {
    fn as_mut_parts(&mut self) -> &mut [T; N] {
        self.as_mut()
    }
}

encase::impl_vector!(2, Vector<T, 2>; using From);
encase::impl_vector!(3, Vector<T, 3>; using From);
encase::impl_vector!(4, Vector<T, 4>; using From);

type Columns<T, const R: usize, const C: usize> = Matrix<T, R, C, ColumnMajor>;

impl<T: MatrixScalar, const R: usize, const C: usize> AsRefMatrixParts<T, C, R>
    for Columns<T, R, C>
{
    fn as_ref_parts(&self) -> &[[T; R]; C] {
        self.as_slice().as_chunks().0.try_into().expect("a matrix holds C columns of R")
    }
}

impl<T: MatrixScalar, const R: usize, const C: usize> AsMutMatrixParts<T, C, R>
    for Columns<T, R, C>
{
    fn as_mut_parts(&mut self) -> &mut [[T; R]; C] {
        self.as_mut_slice().as_chunks_mut().0.try_into().expect("a matrix holds C columns of R")
    }
}

impl<T: MatrixScalar + Copy, const R: usize, const C: usize> FromMatrixParts<T, C, R>
    for Columns<T, R, C>
{
    fn from_parts(columns: [[T; R]; C]) -> Self {
        Self::from_columns(columns)
    }
}

macro_rules! shapes {
    ($($r:literal $c:literal),*) => {$(encase::impl_matrix!($c, $r, Columns<T, $r, $c>);)*};
}

shapes!(2 2, 2 3, 2 4, 3 2, 3 3, 3 4, 4 2, 4 3, 4 4);

// `impl_matrix!` cannot serve here. It lends the columns by reference, and lets arrays of matrices
// be copied as plain bytes, which would transpose these.
impl<T, const R: usize, const C: usize> ShaderType for Matrix<T, R, C, RowMajor>
where
    Columns<T, R, C>: ShaderType,
{
    type ExtraMetadata = <Columns<T, R, C> as ShaderType>::ExtraMetadata;
    const METADATA: Metadata<Self::ExtraMetadata> = Columns::<T, R, C>::METADATA.no_pod();
}

impl<T, const R: usize, const C: usize> ShaderSize for Matrix<T, R, C, RowMajor> where
    Columns<T, R, C>: ShaderSize
{
}

impl<T: Copy, const R: usize, const C: usize> WriteInto for Matrix<T, R, C, RowMajor>
where
    Columns<T, R, C>: WriteInto,
{
    fn write_into<B: BufferMut>(&self, writer: &mut Writer<B>) {
        self.to_layout::<ColumnMajor>().write_into(writer);
    }
}

impl<T: Copy, const R: usize, const C: usize> CreateFrom for Matrix<T, R, C, RowMajor>
where
    Columns<T, R, C>: CreateFrom,
{
    fn create_from<B: BufferRef>(reader: &mut Reader<B>) -> Self {
        Columns::<T, R, C>::create_from(reader).to_layout()
    }
}

impl<T, const R: usize, const C: usize> ReadFrom for Matrix<T, R, C, RowMajor>
where
    Self: CreateFrom,
{
    fn read_from<B: BufferRef>(&mut self, reader: &mut Reader<B>) {
        *self = Self::create_from(reader);
    }
}
