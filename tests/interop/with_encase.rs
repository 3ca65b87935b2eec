#![cfg(feature = "encase-013")]

use encase::internal::{CreateFrom, ReadFrom, WriteInto};
use encase::{ShaderType, StorageBuffer, UniformBuffer};
use laymat::{ColumnMajor, Matrix3, Matrix4, RowMajor, Vector2, Vector3, Vector4};

use crate::numbered;

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word)).collect()
}

/// What a shader is given for a value. Both ways of reading it back must give the value.
fn written<V>(value: V) -> Vec<f32>
where
    V: ShaderType + WriteInto + ReadFrom + CreateFrom + Default + PartialEq + std::fmt::Debug,
{
    let (mut buffer, mut read) = (StorageBuffer::new(Vec::<u8>::new()), V::default());
    buffer.write(&value).unwrap();
    buffer.read(&mut read).unwrap();
    assert_eq!(read, value);
    assert_eq!(buffer.create::<V>().unwrap(), value);
    floats(buffer.as_ref())
}

macro_rules! in_layout {
    ($module:ident, $layout:ty) => {
        mod $module {
            use super::*;

            #[test]
            fn each_column_of_a_3x3_is_padded_to_four() {
                let columns = [[1., 11., 21., 0.], [2., 12., 22., 0.], [3., 13., 23., 0.]];
                assert_eq!(written(numbered::<f32, 3, 3, $layout>()), columns.as_flattened());
            }

            #[test]
            fn every_shape_has_the_size_that_wgsl_gives_it() {
                assert_eq!(written(numbered::<f32, 2, 3, $layout>()), [1., 11., 2., 12., 3., 13.]);
                let sizes = [
                    written(numbered::<f32, 2, 2, $layout>()),
                    written(numbered::<f32, 2, 4, $layout>()),
                    written(numbered::<f32, 3, 2, $layout>()),
                    written(numbered::<f32, 3, 4, $layout>()),
                    written(numbered::<f32, 4, 2, $layout>()),
                    written(numbered::<f32, 4, 3, $layout>()),
                    written(numbered::<f32, 4, 4, $layout>()),
                ];
                assert_eq!(sizes.map(|floats| 4 * floats.len()), [16, 32, 32, 64, 32, 48, 64]);
            }

            /// encase copies an array's memory whole where its elements allow that.
            #[test]
            fn arrays_of_matrices_are_written_by_columns_too() {
                let m = numbered::<f32, 4, 4, $layout>();
                let columns = [m.to_columns(), (-m).to_columns()];
                assert_eq!(written([m, -m]), columns.as_flattened().as_flattened());
                assert_eq!(written(vec![m, -m]), columns.as_flattened().as_flattened());
            }

            #[test]
            fn a_derived_uniform_has_the_offsets_of_its_wgsl_struct() {
                #[derive(ShaderType)]
                struct Uniforms {
                    time: f32,
                    normal: Matrix3<f32, $layout>,
                    eye: Vector3<f32>,
                    exposure: f32,
                    view: Matrix4<f32, $layout>,
                }
                let (normal, view, eye) = (numbered(), numbered(), Vector3::new(5.0, 6.0, 7.0));
                let mut buffer = UniformBuffer::new(Vec::<u8>::new());
                buffer.write(&Uniforms { time: 9.0, normal, eye, exposure: 8.0, view }).unwrap();
                let floats = floats(buffer.as_ref());
                assert_eq!(floats[..9], [9., 0., 0., 0., 1., 11., 21., 0., 2.]);
                assert_eq!(floats[16..20], [5., 6., 7., 8.]);
                assert_eq!(floats[20..], *view.to_columns().as_flattened());
            }
        }
    };
}

in_layout!(row_major, RowMajor);
in_layout!(column_major, ColumnMajor);

#[test]
fn vectors_are_aligned_as_wgsl_aligns_them() {
    assert_eq!(written(Vector2::new(1.0_f32, 2.0)), [1.0, 2.0]);
    assert_eq!(written(Vector4::new(1.0_f32, 2.0, 3.0, 4.0)), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(written([Vector3::new(1.0_f32, 2.0, 3.0); 2]), [1., 2., 3., 0., 1., 2., 3., 0.]);
    assert_eq!(written(Vector2::new(7_u32, 8)), [7, 8].map(f32::from_bits));
}
