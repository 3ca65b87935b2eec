use laymat::row_major::*;

fn main() {
    let wide = Matrix::<f32, 2, 3>::zeros();
    let _ = wide * wide.transpose();
    let _ = wide * wide; //~ cannot multiply `Matrix<f32, 2, 3, RowMajor>` by `Matrix<f32, 2, 3, RowMajor>`
    let _ = wide + wide.transpose(); //~ cannot add `Matrix<f32, 3, 2, RowMajor>` to `Matrix<f32, 2, 3, RowMajor>`
    let _ = wide * Vector2::new(1.0, 2.0); //~ cannot multiply & by `Vector<{float}, 2>`
    let _ = Vector3::<f32>::zeros().dot(Vector2::zeros()); //~ expected `3`, found `2`
    let _ = wide.hstack(&wide.transpose()); //~ expected `2`, found `3`
    let _ = Matrix4::<f32>::identity() * Vector3::new(1.0, 2.0, 3.0); //~ cannot multiply `Matrix<f32, 4, 4, RowMajor>` & by `Vector<{float}, 3>`
}
