//! Cuts triangles to what the camera sees, by Sutherland and Hodgman's method.
//!
//! It works before the division by `w`, where what lies behind the eye is just one more outside.

use laymat::{Vector2, Vector3, Vector4};

/// A point is inside when its dot product with each is not negative: `0 <= z <= w`, `|x| <= w`
/// and `|y| <= w`.
const PLANES: [Vector4<f64>; 6] = [
    Vector4::new(0.0, 0.0, 1.0, 0.0),
    Vector4::new(0.0, 0.0, -1.0, 1.0),
    Vector4::new(1.0, 0.0, 0.0, 1.0),
    Vector4::new(-1.0, 0.0, 0.0, 1.0),
    Vector4::new(0.0, 1.0, 0.0, 1.0),
    Vector4::new(0.0, -1.0, 0.0, 1.0),
];

/// A corner in clip space.
#[derive(Clone, Copy)]
pub struct Corner {
    point: Vector4<f64>,
    uv: Vector2<f64>,
}

impl Corner {
    pub fn new(point: Vector4<f64>, uv: Vector2<f64>) -> Self {
        Self { point, uv }
    }
}

/// A corner after the division.
#[derive(Clone, Copy)]
pub struct Projected {
    pub point: Vector3<f64>,
    /// `(u, v, 1) / w`, which varies linearly across the picture as `u` and `v` do not.
    pub uv_over_w: Vector3<f64>,
}

/// The visible part of a triangle, as a convex polygon with no coordinate beyond ±1.
pub fn to_device(triangle: [Corner; 3]) -> Vec<Projected> {
    let mut polygon = PLANES.iter().fold(triangle.to_vec(), cut);
    // Rounding can leave a corner a hair outside, or at the eye itself.
    polygon.retain(|corner| corner.point.w > 0.0 && corner.point.is_finite());
    let divide = |Corner { point, uv }| Projected {
        point: point.truncate().map(|coordinate| (coordinate / point.w).clamp(-1.0, 1.0)),
        uv_over_w: uv.extend(1.0) / point.w,
    };
    polygon.into_iter().map(divide).collect()
}

fn cut(polygon: Vec<Corner>, plane: &Vector4<f64>) -> Vec<Corner> {
    let height = |corner: &Corner| plane.dot(corner.point);
    let is_inside = |corner: &Corner| height(corner) >= 0.0;
    if polygon.iter().all(is_inside) {
        return polygon;
    }
    // Always from the inside out, so that two triangles cut their common edge at one point.
    let crossing = |inside: &Corner, outside: &Corner| {
        let share = height(inside) / (height(inside) - height(outside));
        Corner::new(inside.point.lerp(outside.point, share), inside.uv.lerp(outside.uv, share))
    };
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        match (is_inside(from), is_inside(to)) {
            (true, true) => kept.push(*from),
            (true, false) => kept.extend([*from, crossing(from, to)]),
            (false, true) => kept.push(crossing(to, from)),
            (false, false) => {}
        }
    }
    kept
}
