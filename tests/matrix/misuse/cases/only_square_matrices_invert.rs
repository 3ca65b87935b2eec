use laymat::row_major::*;

fn main() {
    let wide = Matrix::<f32, 2, 3>::identity();
    let _ = (wide * wide.transpose()).inverse();
    let _ = wide.inverse(); //~ no method named `inverse` & `Matrix<f32, 2, 3, RowMajor>` & pseudo_inverse
    let _ = wide.determinant(); //~ no method named `determinant` & `Matrix<T, N, N, L>`
}
