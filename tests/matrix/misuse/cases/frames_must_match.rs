use laymat::frames::{Offset, Point, Pose};

laymat::frame!(World = "world"; Body = "body"; Eye = "eye");

fn main() {
    let (a, b) = (Pose::<f64, World, Body>::identity(), Pose::<f64, Body, Eye>::identity());
    let c = Pose::<f64, Eye, Body>::identity();
    let (p, q) = (Point::<f64, Body>::origin(), Point::<f64, World>::origin());
    let v = Offset::<f64, World>::zeros();
    let _ = (a * b, a * c.inverse(), a * p - q, q + v);

    // A product in the wrong order, and a missing inverse.
    let _ = b * a; //~ cannot multiply `Pose<f64, Body, Eye>` by `Pose<f64, World, Body>`
    let _ = a * c; //~ cannot multiply `Pose<f64, World, Body>` by `Pose<f64, Eye, Body>`
    let _: Pose<f64, Body, World> = a; //~ expected `Pose<f64, Body, World>` & found `Pose<f64, World, Body>`

    // A point or an offset in the wrong frame.
    let _ = a * q; //~ cannot multiply `Pose<f64, World, Body>` by `Point<f64, World>`
    let _ = a * v; //~ cannot multiply `Pose<f64, World, Body>` by `Offset<f64, World>`
    let _ = q - p; //~ cannot subtract `Point<f64, Body>` from `Point<f64, World>`
    let _ = p + v; //~ cannot add `Offset<f64, World>` to `Point<f64, Body>`

    // Points have no sum, in one frame or in two.
    let _ = q + q; //~ cannot add `Point<f64, World>` to `Point<f64, World>`
    let _ = q + p; //~ cannot add `Point<f64, Body>` to `Point<f64, World>`
}
