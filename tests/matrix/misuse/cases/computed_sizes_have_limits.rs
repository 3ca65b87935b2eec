use laymat::row_major::*;

fn main() {
    let _ = Vector::<f32, 127>::zeros().extend(1.0);
    let _ = Vector::<f32, 128>::zeros().extend(1.0); //~ sizes go up to 128 & `set_block`
    let _ = Vector::<f32, 0>::zeros().truncate(); //~ `Const<0>` - 1 cannot be worked out
    let _: Vector2<f32> = Vector3::zeros().extend(1.0); //~ expected `2`, found `4`
}
