//! A camera in exact arithmetic, by similar triangles and with no projection matrix.

use laymat::{Axes, Camera, Depth, Matrix3, Projection, Real, RowMajor, Vector3, Viewport};
use num_traits::{One, Zero};

use crate::support::exact::{Exact, exact, invert, nearest, rows};
use crate::support::{Source, float};

pub type Point = [Exact; 3];

pub fn exact_point<T: Real>(point: Vector3<T>) -> Point {
    point.to_array().map(exact)
}

pub fn nearest_point<T: Real>(point: &Point) -> Vector3<T> {
    Vector3::from_fn(|i| T::lit(nearest(&point[i])))
}

pub struct Model {
    /// The directions right, up and ahead.
    frame: Vec<Vec<Exact>>,
    eye: Point,
    /// The picture's edges, on the plane at a distance of one.
    left: Exact,
    bottom: Exact,
    width: Exact,
    height: Exact,
    /// How far those edges move to the right for each unit up.
    slant: Exact,
    near: Exact,
    far: Option<Exact>,
    pub is_perspective: bool,
    /// The window point of the bottom left near corner, and the way to the opposite one.
    start: Point,
    extent: Point,
}

impl Model {
    pub fn new<T: Real>(camera: &Camera<T>, viewport: Viewport<T>) -> Self {
        let (convention, projection) = (camera.convention(), camera.projection());
        let mut frame = rows(&camera.pose().rotation::<RowMajor>().transpose());
        let reversed = match convention.axes {
            Axes::OpenGl => Some(2),
            Axes::OpenCv => Some(1),
            Axes::Direct3d => None,
        };
        if let Some(axis) = reversed {
            frame[axis] = frame[axis].iter().map(|entry| -entry).collect();
        }

        let (near, half) = (exact(projection.near()), exact(0.5));
        let mut slant = Exact::zero();
        let [left, right, bottom, top] = match projection {
            Projection::Perspective { fov_y, aspect, .. } => {
                let top = exact((float(fov_y) / 2.0).tan());
                [-&top * exact(aspect), &top * exact(aspect), -&top, top]
            }
            Projection::Frustum { left, right, bottom, top, .. } => {
                [left, right, bottom, top].map(|edge| exact(edge) / &near)
            }
            Projection::Orthographic { left, right, bottom, top, .. } => {
                [left, right, bottom, top].map(exact)
            }
            Projection::Pinhole { fx, fy, cx, cy, skew, width, height, .. } => {
                slant = exact(skew) / exact(fx);
                let x = |u: Exact| (u - &half - exact(cx)) / exact(fx);
                let y = |v: Exact| -(v - &half - exact(cy)) / exact(fy);
                [x(Exact::zero()), x(exact(width)), y(exact(height)), y(Exact::zero())]
            }
            _ => unreachable!(),
        };

        let mut start = [viewport.x, viewport.y, viewport.min_depth].map(exact);
        let depth = exact(viewport.max_depth) - &start[2];
        let mut extent = [exact(viewport.width), exact(viewport.height), depth];
        for (i, turned) in
            [(1, convention.window_y_down), (2, convention.depth == Depth::OneToZero)]
        {
            if turned {
                (start[i], extent[i]) = (&start[i] + &extent[i], -&extent[i]);
            }
        }
        Self {
            frame,
            eye: exact_point(camera.pose().translation()),
            width: right - &left,
            height: top - &bottom,
            left,
            bottom,
            slant,
            near,
            far: projection.far().map(exact),
            is_perspective: !matches!(projection, Projection::Orthographic { .. }),
            start,
            extent,
        }
    }

    /// How far a point is to the right of the eye, above it and ahead of it.
    pub fn local(&self, point: &Point) -> Point {
        [0, 1, 2].map(|i| (0..3).map(|k| &self.frame[i][k] * (&point[k] - &self.eye[k])).sum())
    }

    pub fn project(&self, point: &Point) -> Point {
        let [x, y, distance] = self.local(point);
        let (x, y) = (x / self.spread(&distance), y / self.spread(&distance));
        let [at_near, at_far] = self.depth_ends();
        let unit = [
            (x - &self.slant * &y - &self.left) / &self.width,
            (y - &self.bottom) / &self.height,
            (self.linear_in_depth(&distance) - &at_near) / (at_far - at_near),
        ];
        [0, 1, 2].map(|i| &self.start[i] + &self.extent[i] * &unit[i])
    }

    pub fn unproject(&self, window: &Point) -> Point {
        let [across, up, depth] =
            [0, 1, 2].map(|i| (&window[i] - &self.start[i]) / &self.extent[i]);
        let [at_near, at_far] = self.depth_ends();
        self.point_at(across, up, self.linear_in_depth(&(&at_near + depth * (at_far - &at_near))))
    }

    /// The point at shares of the picture's width and height, and at a distance.
    pub fn point_at(&self, across: Exact, up: Exact, distance: Exact) -> Point {
        let y = &self.bottom + up * &self.height;
        let x = &self.left + across * &self.width + &self.slant * &y;
        let local = [x * self.spread(&distance), y * self.spread(&distance), distance];
        let back = invert(self.frame.clone()).1.unwrap();
        [0, 1, 2].map(|i| (0..3).map(|k| &back[i][k] * &local[k]).sum::<Exact>() + &self.eye[i])
    }

    /// Close to [`point_at`](Self::point_at), and far quicker.
    pub fn rough_point<T: Real>(&self, across: f64, up: f64, distance: f64) -> Vector3<T> {
        let spread = if self.is_perspective { distance } else { 1.0 };
        let y = nearest(&self.bottom) + up * nearest(&self.height);
        let x = nearest(&self.left) + across * nearest(&self.width) + nearest(&self.slant) * y;
        let axes = Matrix3::<f64, RowMajor>::from_fn(|i, k| nearest(&self.frame[k][i]));
        let offset = axes * Vector3::new(x * spread, y * spread, distance);
        (nearest_point::<f64>(&self.eye) + offset).map(T::lit)
    }

    /// A point in the picture, from 2 to 40 ahead.
    pub fn visible_point<T: Real>(&self, source: &mut Source) -> Vector3<T> {
        let [across, up] = [(); 2].map(|()| source.between(0.0, 1.0));
        self.rough_point(across, up, source.magnitude(2.0, 40.0))
    }

    /// The least and most pixels for each unit of the world, across or up, at a distance.
    pub fn magnifications(&self, distance: &Exact) -> [f64; 2] {
        let [x, y] = [(0, &self.width), (1, &self.height)]
            .map(|(i, size)| nearest(&(&self.extent[i] / size / self.spread(distance))).abs());
        [x.min(y), x.max(y)]
    }

    fn spread(&self, distance: &Exact) -> Exact {
        if self.is_perspective { distance.clone() } else { Exact::one() }
    }

    /// Depth is linear in the distance, or in perspective in its reciprocal.
    fn linear_in_depth(&self, distance: &Exact) -> Exact {
        if self.is_perspective { distance.recip() } else { distance.clone() }
    }

    fn depth_ends(&self) -> [Exact; 2] {
        let at_far = self.far.as_ref().map_or(Exact::zero(), |far| self.linear_in_depth(far));
        [self.linear_in_depth(&self.near), at_far]
    }
}
