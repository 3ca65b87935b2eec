use fixed::types::{I2F30, I4F4, I4F28, I64F64, U16F16};
use laymat::row_major::*;

fn main() {
    let _ = Matrix2::<I4F28>::identity().inverse();
    let _ = Matrix4::<I64F64>::identity(); //~ laymat does not support this fixed-point type & 16, 32 or 64 bits
    let _ = Vector3::<I2F30>::zeros(); //~ at least four integer bits & such as I16F16
    let _ = Matrix2::<I4F4>::zeros(); //~ does not support this fixed-point type
    let _ = Vector3::<U16F16>::zeros(); //~ choose a signed one
}
