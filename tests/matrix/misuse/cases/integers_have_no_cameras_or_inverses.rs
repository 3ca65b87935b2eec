use laymat::row_major::*;

fn main() {
    let (eye, target, up) = (Vector3::new(0_i32, 0, 5), Vector3::zeros(), Vector3::unit(1));
    let _ = Matrix4::from_translation(eye + target + up).determinant();
    let _ = Matrix4::look_at(eye, target, up); //~ `i32` is not a `Real` & `.cast::<f64>()?`
    let _ = LookAt::new(eye, target, up).view(Axes::OpenGl); //~ `i32` is not a `Real`
    let _ = Matrix2::<i32>::identity().inverse(); //~ needs a scalar with fractions
    let _ = eye.normalize(); //~ `i32` is not a `Real`
}
