use laymat::row_major::*;

fn main() {
    let wide = Matrix::<f32, 2, 3>::identity();
    let _ = wide.transpose().qr();
    let _ = wide.qr(); //~ at least as many rows as columns & `transpose().qr()`
}
