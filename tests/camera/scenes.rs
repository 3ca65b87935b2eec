//! Cameras to test with: drawn at random, or with numbers that every scalar holds exactly.

use laymat::{Axes, Camera, Convention, Depth, LookAt, Projection, Real, Rigid, Vector3, Viewport};

use crate::support::{Source, eps, is_fixed, vector};

pub const AXES: [Axes; 3] = [Axes::OpenGl, Axes::Direct3d, Axes::OpenCv];
const DEPTHS: [Depth; 3] = [Depth::NegativeOneToOne, Depth::ZeroToOne, Depth::OneToZero];

/// All 36.
pub fn conventions() -> Vec<Convention> {
    let nth = |n: usize| {
        let convention = Convention::OPENGL.with_axes(AXES[n % 3]).with_depth(DEPTHS[n / 3 % 3]);
        convention.with_clip_y_down(n / 9 % 2 == 1).with_window_y_down(n / 18 == 1)
    };
    (0..36).map(nth).collect()
}

/// Any kind, with `near` from 0.1 to 2 and `far` from 40 to 1000. A perspective spans at most 90°
/// either way, and the line of sight passes through the picture.
pub fn projection<T: Real>(source: &mut Source) -> Projection<T> {
    let (near, far) = (source.magnitude(0.1, 2.0), T::lit(source.magnitude(40.0, 1000.0)));
    let (kind, optional_far) = (source.below(4), source.pick(&[Some(far), None]));
    let mut draw = |low, high| T::lit(source.between(low, high));
    let reach = if kind == 1 { near } else { 20.0 };
    let [left, right, bottom, top] = [-reach, reach, -reach, reach].map(|x| draw(0.2 * x, x));
    let near = T::lit(near);
    match kind {
        0 => {
            let (fov_y, aspect) = (draw(0.1, 1.0), draw(0.5, 1.8));
            Projection::Perspective { fov_y, aspect, near, far: optional_far }
        }
        1 => Projection::Frustum { left, right, bottom, top, near, far: optional_far },
        2 => Projection::Orthographic { left, right, bottom, top, near, far },
        _ => Projection::Pinhole {
            fx: draw(400.0, 2000.0),
            fy: draw(400.0, 2000.0),
            cx: draw(280.0, 360.0),
            cy: draw(200.0, 280.0),
            skew: draw(-20.0, 20.0),
            width: T::lit(640.0),
            height: T::lit(480.0),
            near,
            far: optional_far,
        },
    }
}

pub fn viewport<T: Real>(source: &mut Source) -> Viewport<T> {
    let [min_depth, max_depth] = source.pick(&[[0.0, 1.0], [0.0, 255.0], [0.25, 0.75]]).map(T::lit);
    let [x, y] = [(); 2].map(|()| source.scalar(100.0));
    let [width, height] = [(); 2].map(|()| T::lit(source.between(300.0, 4000.0)));
    Viewport { x, y, width, height, min_depth, max_depth }
}

/// An eye up to `reach` from the origin along each axis.
pub fn look_at<T: Real>(source: &mut Source, reach: f64) -> LookAt<T> {
    let eye = source.vector(reach);
    LookAt::new(eye, eye + source.vector(100.0), source.vector(1.0))
}

/// Half of these are as far from the origin as the scalar allows while it still resolves `near`.
pub fn camera<T: Real>(source: &mut Source) -> Camera<T> {
    let far_out = if is_fixed::<T>() { 1e-2 } else { 1e-3 } / eps::<T>();
    let (reach, convention) = (source.pick(&[10.0, far_out]), source.pick(&conventions()));
    Camera::new(look_at(source, reach), projection(source), convention).unwrap()
}

/// From the origin down -z, through the square from -1 to 1 at a distance of 1.
pub fn square_camera<T: Real>(far: Option<f64>, convention: Convention) -> Camera<T> {
    let [left, right, bottom, top, near] = [-1.0, 1.0, -1.0, 1.0, 1.0].map(T::lit);
    let lens = Projection::Frustum { left, right, bottom, top, near, far: far.map(T::lit) };
    Camera::new(down_negative_z(), lens, convention).unwrap()
}

/// From the origin down -z, in OpenGL's convention.
pub fn box_camera<T: Real>(edges: [f64; 6]) -> Camera<T> {
    Camera::from_pose(Rigid::identity(), orthographic(edges), Convention::OPENGL).unwrap()
}

pub fn down_negative_z<T: Real>() -> LookAt<T> {
    LookAt::new(Vector3::zeros(), vector([0.0, 0.0, -1.0]), Vector3::unit(1))
}

pub fn orthographic<T: Real>(edges: [f64; 6]) -> Projection<T> {
    let [left, right, bottom, top, near, far] = edges.map(T::lit);
    Projection::Orthographic { left, right, bottom, top, near, far }
}

pub fn perspective<T: Real>(parameters: [f64; 4]) -> Projection<T> {
    let [fov_y, aspect, near, far] = parameters.map(T::lit);
    Projection::Perspective { fov_y, aspect, near, far: Some(far) }
}

pub fn window<T: Real>(width: f64, height: f64) -> Viewport<T> {
    Viewport::from_size(T::lit(width), T::lit(height))
}
