//! The bounds that docs/conventions.md states for `project`, `unproject` and `ray`.

use laymat::{Camera, Convention, Depth, LookAt, Real, Vector3, Viewport};

use crate::model::{Model, Point, exact_point, nearest_point};
use crate::scenes::{camera, perspective, viewport, window};
use crate::support::exact::{error, nearest};
use crate::support::{
    Source, assert_within, check, eps, float, for_every_scalar, is_fixed, vector,
};

for_every_scalar!(
    project_is_within_its_bound_of_exact,
    unproject_is_within_its_bound_of_exact,
    unproject_undoes_project_as_far_as_depth_resolves,
    a_ray_passes_through_what_lands_on_its_pixel,
    moving_a_scene_far_from_the_origin_changes_no_pixel,
);

/// The multiple of `eps` in every floating-point bound.
const FACTOR: f64 = 8.0;

struct Case<T: Real> {
    camera: Camera<T>,
    viewport: Viewport<T>,
    model: Model,
    point: Vector3<T>,
    /// The point's distance from the eye, and along the line of sight.
    range: f64,
    ahead: f64,
    /// The least and most pixels for each unit of the world, at the point.
    magnification: [f64; 2],
    /// The largest coordinate of the viewport.
    window_size: f64,
}

impl<T: Real> Case<T> {
    fn draw(source: &mut Source) -> Self {
        let (camera, viewport) = (camera::<T>(source), viewport::<T>(source));
        let model = Model::new(&camera, viewport);
        let point = model.visible_point(source);
        let local = model.local(&exact_point(point));
        let Viewport { x, y, width, height, .. } = viewport;
        Self {
            range: nearest_point::<f64>(&local).length(),
            ahead: nearest(&local[2]),
            magnification: model.magnifications(&local[2]),
            window_size: float(x.abs() + width).max(float(y.abs() + height)),
            camera,
            viewport,
            model,
            point,
        }
    }

    /// What one rounding of each input amounts to in the world, in units of `eps`.
    fn world_scale(&self) -> f64 {
        float(self.point.length()) + self.range + self.window_size / self.magnification[0]
    }
}

fn bound<T: Real>(scale: f64) -> f64 {
    if is_fixed::<T>() { eps::<T>() } else { FACTOR * eps::<T>() * scale }
}

#[track_caller]
fn assert_near<T: Real>(found: Vector3<T>, truth: &Point, bounds: [f64; 3]) {
    for i in 0..3 {
        let (error, bound) = (error(found[i], &truth[i]), bounds[i]);
        assert!(error <= bound, "component {i} of {found:?} is off by {error:e}, beyond {bound:e}");
    }
}

fn project_is_within_its_bound_of_exact<T: Real>() {
    check(100, |source| {
        let case = Case::<T>::draw(source);
        let pixels = bound::<T>(case.window_size + case.magnification[1] * case.range);
        let depth = bound::<T>(float(case.viewport.max_depth));
        let found = case.camera.project(case.point, case.viewport).unwrap();
        assert_near(found, &case.model.project(&exact_point(case.point)), [pixels, pixels, depth]);
    });
}

fn unproject_is_within_its_bound_of_exact<T: Real>() {
    check(100, |source| {
        let case = Case::<T>::draw(source);
        let spot: Vector3<T> = nearest_point(&case.model.project(&exact_point(case.point)));
        let found = case.camera.unproject(spot, case.viewport).unwrap();
        let truth = case.model.unproject(&exact_point(spot));
        assert_near(found, &truth, [bound::<T>(case.world_scale()); 3]);
    });
}

fn unproject_undoes_project_as_far_as_depth_resolves<T: Real>() {
    check(100, |source| {
        let case = Case::<T>::draw(source);
        let viewport = Viewport { min_depth: T::zero(), max_depth: T::one(), ..case.viewport };
        let projection = case.camera.projection();
        let is_reversed = case.camera.convention().depth == Depth::OneToZero;
        // How far the point moves for each unit of depth.
        let stretch = match projection.far() {
            Some(far) if !case.model.is_perspective => float(far - projection.near()),
            _ if is_reversed && !is_fixed::<T>() => case.range,
            _ => case.range * case.ahead / float(projection.near()),
        };
        let allowed = if is_fixed::<T>() {
            eps::<T>() * (1.0 + stretch)
        } else {
            bound::<T>(case.world_scale() + stretch)
        };
        let spot = case.camera.project(case.point, viewport).unwrap();
        assert_within!(case.camera.unproject(spot, viewport).unwrap(), case.point, allowed);
    });
}

fn a_ray_passes_through_what_lands_on_its_pixel<T: Real>() {
    check(100, |source| {
        let case = Case::<T>::draw(source);
        let pixel = case.camera.project(case.point, case.viewport).unwrap().truncate();
        let ray = case.camera.ray(pixel, case.viewport).unwrap();
        assert!((float(ray.direction.length()) - 1.0).abs() <= 2.0 * eps::<T>());

        let along = if case.model.is_perspective {
            assert_eq!(ray.origin, case.camera.pose().translation());
            case.point.distance(ray.origin)
        } else {
            let near = float(case.camera.projection().near());
            let ahead = nearest(&case.model.local(&exact_point(ray.origin))[2]);
            assert!((ahead - near).abs() <= bound::<T>(case.world_scale()));
            (case.point - ray.origin).length()
        };
        let allowed = if is_fixed::<T>() {
            eps::<T>() * (2.0 + case.range)
        } else {
            bound::<T>(case.world_scale())
        };
        assert_within!(ray.at(along), case.point, allowed);
    });
}

fn moving_a_scene_far_from_the_origin_changes_no_pixel<T: Real>() {
    let picture = |shift: Vector3<T>| {
        let look_at = LookAt::new(shift + vector([3.0, 4.0, 5.0]), shift, Vector3::unit(1));
        let lens = perspective([1.5, 1.5, 0.125, 100.0]);
        let camera = Camera::new(look_at, lens, Convention::VULKAN).unwrap();
        camera.project(shift + vector([1.0, -0.5, 2.0]), window(3840.0, 2160.0)).unwrap()
    };
    let far = if is_fixed::<T>() { 12_000.0 } else { 4_000_000.0 };
    assert_eq!(picture(vector([far, -far, far])), picture(Vector3::zeros()));
}
