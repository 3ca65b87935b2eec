use laymat::row_major::*;

fn main() {
    let (single, double) = (Matrix3::<f32>::identity(), Matrix3::<f64>::identity());
    let _ = single * double.cast::<f32>().unwrap();
    let _ = single * double; //~ cannot multiply `Matrix<f32, & by `Matrix<f64,
    let _ = single * Vector3::<f64>::zeros(); //~ cannot multiply `Matrix<f32, & by `Vector<f64,
    let _ = single * 2; //~ cannot multiply `Matrix<f32, & by `{integer}`
    let _ = Matrix2::<bool>::identity(); //~ `bool: Scalar`
}
