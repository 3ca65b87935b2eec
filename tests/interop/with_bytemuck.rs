#![cfg(feature = "bytemuck")]

use bytemuck::{Zeroable, cast, cast_slice, cast_slice_mut};
use laymat::{AnyFloat, ColumnMajor, Layout, Matrix, Matrix3, RowMajor, Vector2, Vector3};

use crate::{for_both_layouts, numbered};

for_both_layouts!(matrices_have_no_padding_and_zero_bytes_are_zeros);

fn matrices_have_no_padding_and_zero_bytes_are_zeros<L: Layout>() {
    let matrices = [Matrix3::<f32, L>::zeroed(); 5];
    assert_eq!(matrices[0], Matrix3::zeros());
    assert_eq!(cast_slice::<_, u8>(&matrices), [0; 5 * 9 * 4]);
}

#[test]
fn the_bytes_of_a_matrix_are_in_storage_order() {
    let by_rows: [f32; 6] = cast(numbered::<f32, 2, 3, RowMajor>());
    let by_columns: [f32; 6] = cast(numbered::<f32, 2, 3, ColumnMajor>());
    assert_eq!(by_rows, [1.0, 2.0, 3.0, 11.0, 12.0, 13.0]);
    assert_eq!(by_columns, [1.0, 11.0, 2.0, 12.0, 3.0, 13.0]);
    assert_eq!(cast::<_, Matrix<f32, 2, 3, RowMajor>>(by_rows), numbered());
}

#[test]
fn a_flat_buffer_is_a_batch_of_points_in_place() {
    let mut buffer = [0.0_f32, 0.0, 0.0, 1.0, 2.0, 3.0];
    let moved = laymat::row_major::Matrix4::from_translation(Vector3::new(10.0_f32, 20.0, 30.0));
    moved.transform_points_in_place(cast_slice_mut(&mut buffer));
    assert_eq!(buffer, [10.0, 20.0, 30.0, 11.0, 22.0, 33.0]);
}

#[test]
fn the_bytes_of_a_quaternion_have_the_real_part_last() {
    let rotations = [laymat::Quaternion::from_xyzw(0.0_f32, 0.6, 0.0, 0.8).unwrap(); 2];
    assert_eq!(cast_slice::<_, [f32; 4]>(&rotations), [[0.0, 0.6, 0.0, 0.8]; 2]);
}

#[test]
fn a_wrapped_float_has_the_bytes_of_the_float() {
    assert_eq!(cast::<_, [f32; 2]>(Vector2::new(AnyFloat(1.0_f32), AnyFloat(2.0))), [1.0, 2.0]);
}

#[cfg(feature = "fixed")]
#[test]
fn fixed_point_is_its_steps() {
    let v = crate::support::vector::<fixed::types::I16F16, 2>([1.0, -0.5]);
    assert_eq!(cast::<_, [i32; 2]>(v), [0x10000, -0x8000]);
}
