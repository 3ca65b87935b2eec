//! Where rays meet planes, spheres, boxes and triangles.

use glam::DMat3;
use laymat::{Error, Plane, Ray, Real, Vector3};

use crate::support::beside_glam::{bound, for_both_floats, scales, theirs};
use crate::support::{assert_within, check, eps, float, for_every_scalar, vector};

for_every_scalar!(
    an_aimed_ray_hits_at_the_distance_of_the_textbook,
    the_distance_is_the_least_that_is_not_negative,
    a_span_is_the_part_of_the_ray_in_the_box,
    a_shape_is_met_across_the_whole_range,
    no_ray_slips_through_a_mesh,
    a_ray_that_grazes_a_sphere_from_its_surface_stays_on_it,
    a_ray_in_the_plane_of_a_triangle_meets_nothing_beside_it,
    a_speck_beside_the_ray_is_not_met,
    what_is_no_shape_is_never_met,
    the_constructors_normalise_or_refuse,
);
for_both_floats!(the_scale_does_not_matter, what_is_not_finite_is_never_met);

fn ray<T: Real>(origin: [f64; 3], direction: [f64; 3]) -> Ray<T> {
    Ray { origin: vector(origin), direction: vector(direction) }
}

/// The distances to the plane `z = 1`, to the unit sphere, to the box round that, and to a triangle
/// in the plane with a corner at `(-1, -1)`; all of them `size` times as large.
fn cast<T: Real>(ray: Ray<T>, size: T) -> [Option<f64>; 4] {
    let corners = [[-1.0, -1.0, 1.0], [3.0, -1.0, 1.0], [-1.0, 3.0, 1.0]];
    [
        ray.intersect_plane(Plane { normal: Vector3::unit(2), offset: -size }),
        ray.intersect_sphere(Vector3::zeros(), size),
        ray.intersect_box(Vector3::splat(-size), Vector3::splat(size)),
        ray.intersect_triangle(corners.map(|corner| vector(corner) * size)),
    ]
    .map(|distance| distance.map(float))
}

fn an_aimed_ray_hits_at_the_distance_of_the_textbook<T: Real>() {
    check(100, |source| {
        // The squares of these distances are far beyond `I16F16`.
        let (origin, center) = (source.vector::<T, 3>(3000.0), source.vector::<T, 3>(3000.0));
        let ray = Ray::new(origin, center - origin).unwrap();
        let (o, d, c) = (theirs(origin), theirs(ray.direction), theirs(center));
        let reach = o.distance(c);
        let close = bound::<T>(16.0, 6000.0, 0.6);

        let middle = (c - o).dot(d) / d.dot(d);
        let half_chord = ((1.0 - (o + d * middle).distance_squared(c)) / d.dot(d)).sqrt();
        assert_within!(
            [ray.intersect_sphere(center, T::one()).unwrap()],
            [middle - half_chord],
            close
        );

        let (min, max) = (center - Vector3::splat(T::one()), center + Vector3::splat(T::one()));
        let entry = ((theirs(min) - o) / d).min((theirs(max) - o) / d).max_element();
        assert_within!([ray.intersect_box(min, max).unwrap()], [entry], close);

        let plane = Plane::from_point_normal(center, ray.direction + source.vector(0.3)).unwrap();
        let expected =
            -(theirs(plane.normal).dot(o) + float(plane.offset)) / theirs(plane.normal).dot(d);
        assert_within!([ray.intersect_plane(plane).unwrap()], [expected], close);
        assert!((expected - reach).abs() < 1.0);

        let (x, y) = plane.normal.orthonormal_pair().unwrap();
        let corners = [center + x, center + y, center - x - y];
        let [a, b, c] = corners.map(theirs);
        let expected = (DMat3::from_cols(d, a - b, a - c).inverse() * (a - o)).x;
        assert_within!([ray.intersect_triangle(corners).unwrap()], [expected], close);

        let aside = Ray {
            origin: origin + ray.direction.orthonormal_pair().unwrap().0 * T::lit(2.0),
            ..ray
        };
        for miss in [aside, Ray { direction: -ray.direction, ..ray }] {
            let hits = [
                miss.intersect_sphere(center, T::one()),
                miss.intersect_box(min, max),
                miss.intersect_triangle(corners),
            ];
            assert_eq!(hits, [None; 3]);
        }
    });
}

fn the_distance_is_the_least_that_is_not_negative<T: Real>() {
    let cast = |origin, direction| cast::<T>(ray(origin, direction), T::one());
    let (up, down, east) = ([0.0, 0.0, 1.0], [0.0, 0.0, -1.0], [1.0, 0.0, 0.0]);
    assert_eq!(cast([0.0, 0.0, 5.0], down), [Some(4.0); 4]);
    assert_eq!(cast([0.0, 0.0, 5.0], [0.0, 0.0, -8.0]), [Some(0.5); 4]);
    assert_eq!(cast([0.0, 0.0, 5.0], up), [None; 4]);
    assert_eq!(cast([0.0, 0.0, -5.0], up), [6.0, 4.0, 4.0, 6.0].map(Some));
    // From inside, and from the surface.
    assert_eq!(cast([0.0, 0.0, 0.25], up), [Some(0.75); 4]);
    assert_eq!(cast([0.0, 0.0, 0.25], down), [None, Some(1.25), Some(1.25), None]);
    for direction in [up, down] {
        assert_eq!(cast(up, direction).map(|t| t.map(f64::to_bits)), [Some(0); 4]);
    }
    // Along the surface, and touching an edge or a corner.
    assert_eq!(cast(up, east), [Some(0.0), Some(0.0), Some(0.0), None]);
    assert_eq!(cast([-3.0, 0.0, 1.0], east), [Some(0.0), Some(3.0), Some(2.0), None]);
    assert_eq!(cast([-1.0, -1.0, 5.0], down), [Some(4.0), None, Some(4.0), Some(4.0)]);
    assert_eq!(cast([1.0, 1.0, 5.0], down), [Some(4.0), None, Some(4.0), Some(4.0)]);
    assert_eq!(cast([1.0, 1.01, 5.0], down), [Some(4.0), None, None, None]);
    for origin in [[0.0; 3], up] {
        assert_eq!(cast(origin, [0.0; 3]), [None; 4]);
    }
}

fn a_span_is_the_part_of_the_ray_in_the_box<T: Real>() {
    check(300, |source| {
        // Small whole numbers meet edges and run along faces, and their distances are exact.
        let mut whole = |of: &[f64]| vector::<T, 3>([(); 3].map(|()| source.pick(of)));
        let (min, max) = (whole(&[-2.0, -1.0, 0.0]), whole(&[0.0, 1.0, 2.0]));
        let origin = whole(&[-3.0, -1.0, 0.0, 1.0, 3.0]);
        let ray = Ray { origin, direction: whole(&[-2.0, -1.0, 0.0, 1.0, 2.0]) };
        let is_inside = |&t: &T| ray.at(t).max(min).min(max) == ray.at(t);
        let mut inside = (0..12).map(|halves| T::lit(f64::from(halves) / 2.0)).filter(is_inside);
        let span = inside.next().map(|entry| (entry, inside.next_back().unwrap_or(entry)));
        assert_eq!(ray.box_span(min, max), span.filter(|_| ray.direction != Vector3::zeros()));
    });
    // An exit that does not fit is no miss, but such an entry is.
    let (crawling, top) = (ray::<T>([0.0; 3], [0.25, 0.0, 0.0]), Vector3::splat(T::largest()));
    assert_eq!(crawling.box_span(-top, top), Some((T::zero(), T::largest())));
    assert_eq!(crawling.box_span((-top).with_x(T::largest()), top), None);
    assert_eq!(crawling.box_span(top, -top), None);
}

/// The offsets of these shapes from the origin of the ray do not fit.
fn a_shape_is_met_across_the_whole_range<T: Real>() {
    let unit = 2_f64.powi(float(T::largest() / T::lit(24.0)).log2() as i32);
    let at = |x: f64, y: f64, z: f64| vector::<T, 3>([x * unit, y * unit, z * unit]);
    let ray = Ray { origin: at(-24.0, 0.0, 0.0), direction: vector([4.0, 0.0, 0.0]) };
    let (min, max) = (at(16.0, -1.0, -1.0), at(24.0, 1.0, 1.0));
    let hits = [
        ray.intersect_plane(Plane { normal: Vector3::unit(0), offset: -min.x }),
        ray.intersect_sphere(at(20.0, 0.0, 0.0), T::lit(4.0 * unit)),
        ray.intersect_box(min, max),
        ray.intersect_triangle([min, at(16.0, 3.0, -1.0), at(16.0, -1.0, 3.0)]),
    ];
    assert_eq!(hits, [Some(T::lit(10.0 * unit)); 4]);
    assert_eq!(ray.box_span(min, max), Some((T::lit(10.0 * unit), T::lit(12.0 * unit))));
}

fn no_ray_slips_through_a_mesh<T: Real>() {
    check(200, |source| {
        let hub = source.vector::<T, 3>(1.0);
        let rim = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]]
            .map(|[x, y]| hub + vector([x, y, 0.0]) + source.vector(0.2));
        let origin = vector([0.0, 0.0, 30.0]) + source.vector(9.0);
        // At the shared corner, and at a point of a shared edge.
        for target in [hub, hub.lerp(rim[0], T::lit(source.between(0.0, 0.9)))] {
            let ray = Ray { origin, direction: target - origin };
            assert!(
                (0..4).any(|i| ray.intersect_triangle([hub, rim[i], rim[(i + 1) % 4]]).is_some())
            );
        }
    });
}

fn a_ray_that_grazes_a_sphere_from_its_surface_stays_on_it<T: Real>() {
    check(1000, |source| {
        let origin = source.vector::<T, 3>(1.0);
        let (ray, radius) =
            (Ray { origin, direction: origin.orthonormal_pair().unwrap().0 }, origin.length());
        if let Some(distance) = ray.intersect_sphere(Vector3::zeros(), radius) {
            let reached = theirs(ray.at(distance)).length();
            assert_within!([reached], [radius], bound::<T>(8.0, float(radius), 2.0));
        }
    });
}

fn a_ray_in_the_plane_of_a_triangle_meets_nothing_beside_it<T: Real>() {
    check(2000, |source| {
        // Every point is exactly in the plane `x + y + z = 0`, and their products are rounded.
        let [origin, direction, a, b, c] = [(); 5].map(|()| {
            let point = source.vector::<T, 3>(1.0) + Vector3::splat(T::lit(6.0));
            let [x, y, _] = (point - Vector3::splat(T::lit(6.0))).to_array();
            Vector3::new(x, y, -x - y)
        });
        let ray = Ray { origin, direction };
        if let Some(distance) = ray.intersect_triangle([a, b, c]) {
            let point = theirs(origin) + theirs(direction) * float(distance);
            let [a, b, c] = [a, b, c].map(|corner| theirs(corner) - point);
            let areas = [a.cross(b).z, b.cross(c).z, c.cross(a).z];
            let outside = areas.map(f64::abs).iter().sum::<f64>() - areas.iter().sum::<f64>().abs();
            assert!(outside <= bound::<T>(64.0, 4.0, 8.0), "{outside:e} {ray:?}");
        }
    });
}

/// Its areas are nothing but rounding, whichever side of the ray it is on.
fn a_speck_beside_the_ray_is_not_met<T: Real>() {
    check(2000, |source| {
        let centre = source.vector::<T, 3>(1.0).with_z(T::one());
        let corners = [(); 3].map(|()| centre + source.vector(2.0 * eps::<T>()));
        if centre.xy().length() > T::lit(0.01) {
            assert_eq!(ray([0.0; 3], [0.0, 0.0, 1.0]).intersect_triangle(corners), None);
        }
    });
}

fn what_is_no_shape_is_never_met<T: Real>() {
    let (ray, one) = (ray::<T>([0.0, 0.0, -5.0], [0.0, 0.0, 1.0]), Vector3::splat(T::one()));
    let hits = [
        ray.intersect_sphere(Vector3::zeros(), -T::one()),
        ray.intersect_box(one, -one),
        ray.intersect_box(-one.with_z(-T::one()), one.with_z(-T::one())),
        ray.intersect_triangle([-one, Vector3::zeros(), one]),
        ray.intersect_plane(Plane { normal: Vector3::zeros(), offset: T::zero() }),
    ];
    assert_eq!(hits, [None; 5]);
    let crawling = Ray { direction: ray.direction * T::eps(), ..ray };
    assert_eq!(
        crawling.intersect_plane(Plane { normal: ray.direction, offset: -T::largest() }),
        None
    );
}

fn the_constructors_normalise_or_refuse<T: Real>() {
    let (point, zero, top) =
        (vector::<T, 3>([1.0, 2.0, 3.0]), Vector3::zeros(), Vector3::splat(T::largest()));
    let (long, down) = (vector([0.0, -300.0, 0.0]), -Vector3::unit(1));
    assert_eq!(Ray::new(point, long), Ok(Ray { origin: point, direction: down }));
    assert_eq!(Plane::from_point_normal(point, long), Ok(Plane { normal: down, offset: point.y }));
    assert_eq!(Ray::new(point, zero), Err(Error::ZeroLength));
    assert_eq!(Plane::from_point_normal(point, zero), Err(Error::ZeroLength));
    assert_eq!(Plane::from_point_normal(top, top), Err(Error::Overflow));
}

fn the_scale_does_not_matter<T: Real>() {
    let ray = ray::<T>([0.3, -0.2, 5.0], [-0.1, 0.05, -1.0]);
    let hits = cast(ray, T::one()).map(Option::unwrap);
    for s in scales::<T>() {
        let larger = Ray { origin: ray.origin * s, ..ray };
        assert_eq!(cast(larger, s), hits.map(|t| Some(t * float(s))));
        assert_eq!(cast(Ray { direction: ray.direction * s, ..larger }, s), hits.map(Some));
        // The normal's length cancels, though its products with the direction leave the range.
        let plane = Plane { normal: Vector3::unit(2) * s, offset: -s };
        let quicker = Ray { direction: ray.direction * s, ..ray };
        assert_eq!(quicker.intersect_plane(plane).map(float), Some(hits[0] / float(s)));
    }
    // A ray that rises by less than any normal number, for each unit that it runs.
    let (long, short) = (scales::<T>().last().unwrap(), scales::<T>().next().unwrap());
    let ground = Plane { normal: Vector3::unit(1), offset: T::zero() };
    let origin = -ground.normal;
    let grazing = Ray { origin, direction: Vector3::new(long, short, T::zero()) };
    assert_eq!(grazing.intersect_plane(ground), Some(long));
    let direction = Vector3::new(T::one(), short * T::lit(1.0 / 4096.0), T::zero());
    let near = Ray { origin: origin * short, direction };
    assert_eq!(near.intersect_plane(ground), Some(T::lit(4096.0)));
}

fn what_is_not_finite_is_never_met<T: Real>() {
    let good = ray::<T>([0.0, 0.0, 5.0], [0.0, 0.0, -1.0]);
    for (i, bad) in (0..3).flat_map(|i| [f64::NAN, f64::INFINITY].map(|x| (i, T::lit(x)))) {
        let (mut from_nowhere, mut to_nowhere) = (good, good);
        (from_nowhere.origin[i], to_nowhere.direction[i]) = (bad, -bad);
        for ray in [from_nowhere, to_nowhere] {
            assert_eq!(cast(ray, T::one()), [None; 4], "{ray:?}");
            assert_eq!(ray.box_span(-good.origin, good.origin), None);
            assert_eq!(Ray::new(ray.origin, ray.direction), Err(Error::NotFinite));
            assert_eq!(Plane::from_point_normal(ray.origin, ray.direction), Err(Error::NotFinite));
        }
    }
    assert_eq!(cast(good, T::lit(f64::NAN)), [None; 4]);
    let everything = Vector3::splat(T::lit(f64::INFINITY));
    assert_eq!(good.intersect_box(-everything, everything.with_z(T::one())), Some(T::lit(4.0)));
    assert_eq!(good.intersect_box(-everything, everything), None);
    assert_eq!(good.box_span(-everything, everything), Some((T::zero(), T::largest())));
}
