//! Viewport matrices, and the viewports that every operation refuses.

use laymat::{Convention, Error, Layout, Matrix4, Real, RowMajor, Vector2, Viewport};

use crate::scenes::{square_camera, window};
use crate::support::*;

for_every_scalar_in_one_layout!(the_corners_of_clip_space_land_on_the_corners_of_the_viewport);
for_every_scalar!(
    an_impossible_viewport_is_refused_everywhere,
    a_viewport_beyond_the_range_is_an_overflow
);

fn viewport<T: Real>(numbers: [f64; 6]) -> Viewport<T> {
    let [x, y, width, height, min_depth, max_depth] = numbers.map(T::lit);
    Viewport { x, y, width, height, min_depth, max_depth }
}

#[test]
fn the_constructors_use_the_whole_depth_range() {
    assert_eq!(Viewport::<f32>::new(1.0, 2.0, 3.0, 4.0), viewport([1.0, 2.0, 3.0, 4.0, 0.0, 1.0]));
    assert_eq!(Viewport::<f32>::from_size(3.0, 4.0), viewport([0.0, 0.0, 3.0, 4.0, 0.0, 1.0]));
}

fn the_corners_of_clip_space_land_on_the_corners_of_the_viewport<T: Real, L: Layout>() {
    let corners = |convention, near| {
        let m =
            Matrix4::<T, L>::viewport(viewport([10.0, 20.0, 640.0, 480.0, 3.0, 255.0]), convention);
        [[-1.0, -1.0, near], [1.0; 3]].map(|corner| m.unwrap().transform_point(vector(corner)))
    };
    let kept = [[10.0, 20.0, 3.0], [650.0, 500.0, 255.0]].map(vector);
    let flipped = [[10.0, 500.0, 3.0], [650.0, 20.0, 255.0]].map(vector);
    assert_eq!(corners(Convention::OPENGL, -1.0), kept);
    assert_eq!(corners(Convention::VULKAN, 0.0), kept);
    assert_eq!(corners(Convention::WEBGPU, 0.0), flipped);
    assert_eq!(corners(Convention::OPENGL.with_clip_y_down(true), -1.0), flipped);
}

fn an_impossible_viewport_is_refused_everywhere<T: Real>() {
    let camera = square_camera::<T>(Some(9.0), Convention::WEBGPU);
    let mut spoilt = vec![(2, 0.0), (2, -8.0), (3, 0.0), (3, -8.0), (4, 1.0), (5, -1.0)];
    if !is_fixed::<T>() {
        let not_finite = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
        spoilt.extend((0..6).flat_map(|i| not_finite.map(|value| (i, value))));
    }
    for (i, value) in spoilt {
        let mut numbers = [0.0, 0.0, 8.0, 8.0, 0.0, 1.0];
        numbers[i] = value;
        let bad = viewport(numbers);
        let errors = [
            Matrix4::<T, RowMajor>::viewport(bad, Convention::WEBGPU).err(),
            // This point lands on the corner, so every size is multiplied by zero.
            camera.project(vector([-1.0, 1.0, -1.0]), bad).err(),
            camera.project(vector([0.0, 0.0, -2.0]), bad).err(),
            camera.unproject(vector([4.0, 4.0, 0.5]), bad).err(),
            camera.ray(Vector2::zeros(), bad).err(),
        ];
        assert_eq!(errors, [Some(Error::InvalidViewport); 5], "{bad:?}");
    }
}

fn a_viewport_beyond_the_range_is_an_overflow<T: Real>() {
    let largest = T::largest();
    let far_right = Viewport { x: largest, width: largest, ..window(8.0, 8.0) };
    assert_eq!(
        Matrix4::<T, RowMajor>::viewport(far_right, Convention::OPENGL),
        Err(Error::Overflow)
    );

    let deep = Viewport { min_depth: -largest, max_depth: largest, ..window(8.0, 8.0) };
    assert_eq!(Matrix4::<T, RowMajor>::viewport(deep, Convention::VULKAN), Err(Error::Overflow));
    // Fixed point measures that range at double width.
    let middle = square_camera(None, Convention::OPENGL).unproject(vector([4.0, 4.0, 0.0]), deep);
    assert_eq!(
        middle,
        if is_fixed::<T>() { Ok(vector([0.0, 0.0, -2.0])) } else { Err(Error::Overflow) }
    );
}
