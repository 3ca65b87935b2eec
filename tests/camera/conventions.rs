//! A convention changes the numbers, and never the picture.

use laymat::{Axes, Camera, Convention, Depth, Layout, Matrix4, Projection, Real, Rigid, Vector3};

use crate::model::{Model, exact_point, nearest_point};
use crate::scenes::*;
use crate::support::*;

for_every_scalar_in_one_layout!(the_matrices_take_a_point_where_similar_triangles_do);
for_every_scalar!(
    a_point_lands_on_the_same_spot_in_every_convention,
    a_pinhole_follows_opencv_with_half_a_pixel_added,
    a_pose_converts_to_the_pose_in_other_axes,
    swapped_edges_mirror_the_picture,
);

#[test]
fn the_named_conventions_are_those_of_the_table() {
    let fields = |c: Convention| (c.axes, c.depth, c.clip_y_down, c.window_y_down);
    assert_eq!(fields(Convention::OPENGL), (Axes::OpenGl, Depth::NegativeOneToOne, false, false));
    assert_eq!(fields(Convention::WEBGPU), (Axes::OpenGl, Depth::ZeroToOne, false, true));
    assert_eq!(fields(Convention::VULKAN), (Axes::OpenGl, Depth::ZeroToOne, true, true));
    assert_eq!(fields(Convention::DIRECT3D), (Axes::Direct3d, Depth::ZeroToOne, false, true));
}

/// The projection that shows the mirror image of what this one shows.
fn mirrored<T: Real>(mut projection: Projection<T>) -> Projection<T> {
    match &mut projection {
        Projection::Frustum { left, right, .. } | Projection::Orthographic { left, right, .. } => {
            (*left, *right) = (-*right, -*left);
        }
        Projection::Pinhole { cx, skew, width, .. } => {
            (*cx, *skew) = (*width - T::one() - *cx, -*skew);
        }
        _ => {}
    }
    projection
}

fn a_point_lands_on_the_same_spot_in_every_convention<T: Real>() {
    check(20, |source| {
        let (look_at, lens, unit) =
            (look_at(source, 10.0), projection::<T>(source), window(1.0, 1.0));
        let reference = Camera::new(look_at, lens, Convention::OPENGL).unwrap();
        let point = Model::new(&reference, unit).visible_point(source);
        let expected = reference.project(point, unit).unwrap();
        for convention in conventions() {
            let is_left_handed = convention.axes == Axes::Direct3d;
            let lens = if is_left_handed { mirrored(lens) } else { lens };
            let spot =
                Camera::new(look_at, lens, convention).unwrap().project(point, unit).unwrap();
            let turned =
                [is_left_handed, convention.window_y_down, convention.depth == Depth::OneToZero];
            let upright =
                Vector3::from_fn(|i| if turned[i] { T::one() - spot[i] } else { spot[i] });
            // A focal length of up to 20 pictures magnifies each rounding of a float.
            assert_within!(
                upright,
                expected,
                eps::<T>() * if is_fixed::<T>() { 1.0 } else { 40.0 }
            );
        }
    });
}

fn the_matrices_take_a_point_where_similar_triangles_do<T: Real, L: Layout>() {
    for convention in conventions() {
        check(8, move |source| {
            let (lens, viewport) = (projection::<T>(source), viewport(source));
            let camera = Camera::from_pose(Rigid::identity(), lens, convention).unwrap();
            let model = Model::new(&camera, viewport);
            let point = model.visible_point(source);

            let to_clip = Matrix4::<T, L>::projection(lens, convention).unwrap();
            let to_window = Matrix4::<T, L>::viewport(viewport, convention).unwrap();
            let found = to_window.transform_point(to_clip.project_point(point).unwrap());
            let truth: Vector3<f64> = nearest_point(&model.project(&exact_point(point)));
            // In fixed point an orthographic scale is rounded, and then multiplies up to 40.
            let steps = if is_fixed::<T>() && !model.is_perspective { 22.0 } else { 4.0 };
            let sizes = [viewport.width, viewport.height, viewport.max_depth + T::one()];
            for i in 0..3 {
                let error = (float(found[i]) - truth[i]).abs();
                assert!(error <= steps * eps::<T>() * float(sizes[i]), "{found:?} {truth:?}");
            }
        });
    }
}

fn a_pinhole_follows_opencv_with_half_a_pixel_added<T: Real>() {
    let [fx, fy, cx, cy, skew, width, height, near] =
        [600.0, 500.0, 250.0, 130.0, 8.0, 512.0, 256.0, 1.0].map(T::lit);
    let lens = Projection::Pinhole { fx, fy, cx, cy, skew, width, height, near, far: None };
    let convention = Convention::VULKAN.with_axes(Axes::OpenCv);
    let camera = Camera::from_pose(Rigid::identity(), lens, convention).unwrap();
    // u = (600·1 + 8·0.5) / 4 + 250 and v = 500·0.5 / 4 + 130.
    let spot = camera.project(vector([1.0, 0.5, 4.0]), window(512.0, 256.0));
    assert_eq!(spot, Ok(vector([401.5, 193.0, 0.75])));
}

fn a_pose_converts_to_the_pose_in_other_axes<T: Real>() {
    check(20, |source| {
        let look_at = look_at::<T>(source, 10.0);
        for from in AXES {
            for to in AXES {
                let converted = look_at.pose(from).unwrap().convert_axes(from, to);
                assert_eq!(converted, look_at.pose(to).unwrap());
            }
        }
    });
}

fn swapped_edges_mirror_the_picture<T: Real>() {
    let (point, window) = (vector([16.0, 8.0, 0.0]), window::<T>(64.0, 32.0));
    let spot = |edges| box_camera(edges).project(point, window).unwrap().truncate();
    assert_eq!(spot([0.0, 64.0, 0.0, 32.0, -1.0, 1.0]), vector([16.0, 8.0]));
    assert_eq!(spot([0.0, 64.0, 32.0, 0.0, -1.0, 1.0]), vector([16.0, 24.0]));
    assert_eq!(spot([64.0, 0.0, 0.0, 32.0, -1.0, 1.0]), vector([48.0, 8.0]));
}
