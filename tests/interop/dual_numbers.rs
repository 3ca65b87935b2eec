//! Derivatives pass through the algorithms: autodiff's dual numbers go in `AnyFloat`, and
//! num-dual's, which are no `num_traits::Float`, in a type of the user's own.

use laymat::{AnyFloat, Axes, Convention, Layout, LookAt, Matrix, Matrix3, Matrix4, Projection};
use laymat::{ColumnMajor, Quaternion, Real, RowMajor, Vector, Vector3, Viewport};

use crate::own_scalars::Tracked;
use crate::support::{assert_within, check, matrix, vector};

pub trait Dual: Real {
    /// The value that derivatives are taken with respect to.
    fn variable(value: f64) -> Self;
    fn slope(self) -> f64;
}

pub type Autodiff = AnyFloat<autodiff::F1>;

impl Dual for Autodiff {
    fn variable(value: f64) -> Self {
        Self(autodiff::F1::var(value))
    }

    fn slope(self) -> f64 {
        self.0.deriv()
    }
}

impl Dual for Tracked {
    fn variable(value: f64) -> Self {
        Self(num_dual::Dual64::new(value, 1.0))
    }

    fn slope(self) -> f64 {
        self.0.eps
    }
}

macro_rules! for_both_crates {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            use super::*;
            crate::support::cases!($law:
                autodiff_row_major<Autodiff, RowMajor>,
                autodiff_column_major<Autodiff, ColumnMajor>,
                num_dual_row_major<Tracked, RowMajor>);
        }
    )*};
}

for_both_crates!(
    a_pixel_is_differentiated_by_every_camera_parameter,
    an_orbit_turns_the_axes_at_its_own_rate,
    the_derivative_of_an_inverse_is_minus_x_da_x,
    a_zero_entry_keeps_its_derivative,
    a_solution_is_differentiated_through_each_solver,
    a_rotation_vector_is_differentiated_at_zero,
);

/// Where a point lands, given the eye, the target, up, the field of view and the near plane.
fn pixel<T: Real, L: Layout>(p: [T; 11]) -> Vector3<T> {
    let [eye, target, up] = [0, 3, 6].map(|first| Vector3::from_fn(|i| p[first + i]));
    let (aspect, far) = (T::lit(1.5), Some(T::lit(50.0)));
    let lens = Projection::Perspective { fov_y: p[9], aspect, near: p[10], far };
    let window = Viewport::from_size(T::lit(600.0), T::lit(400.0));
    let to_pixels = Matrix4::<T, L>::viewport(window, Convention::VULKAN).unwrap()
        * Matrix4::projection(lens, Convention::VULKAN).unwrap()
        * Matrix4::look_at(eye, target, up).unwrap();
    to_pixels.project_point(vector([0.4, -0.3, 0.2])).unwrap()
}

fn a_pixel_is_differentiated_by_every_camera_parameter<D: Dual, L: Layout>() {
    let ordinary = [3.0, 2.0, 4.0, 0.0, 0.5, 0.0, 0.0, 1.0, 0.0, 0.9, 0.5];
    // Up is 3° from the view direction here, so lookAt takes its careful path.
    let steep = [0.3, 6.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.9, 0.5];
    for (camera, i) in [ordinary, steep].into_iter().flat_map(|c| (0..11).map(move |i| (c, i))) {
        let mut duals = camera.map(D::lit);
        duals[i] = D::variable(camera[i]);
        let nudged = |step: f64| {
            let mut camera = camera;
            camera[i] += step;
            pixel::<f64, L>(camera)
        };
        // Central differences are off by about 1e-13 / step from rounding.
        let difference = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
        assert_within!(pixel::<D, L>(duals), nudged(0.0), 1e-10);
        assert_within!(pixel::<D, L>(duals).map(D::slope), difference, 1e-5);
    }
}

fn an_orbit_turns_the_axes_at_its_own_rate<D: Dual, L: Layout>() {
    // At the larger radius the squared distance overflows, and lookAt rescales.
    for radius in [5.0, 1e200] {
        let angle = D::variable(0.7);
        let eye = Vector3::new(angle.sin(), D::zero(), angle.cos()) * D::lit(radius);
        let pose = LookAt::new(eye, Vector3::zeros(), Vector3::unit(1)).pose(Axes::OpenGl).unwrap();
        let (sin, cos) = 0.7_f64.sin_cos();
        let rate: Matrix3<f64, L> = matrix([[-sin, 0.0, cos], [0.0; 3], [-cos, 0.0, -sin]]);
        assert_within!(pose.rotation::<L>().map(D::slope), rate, 1e-14);
    }
}

fn the_derivative_of_an_inverse_is_minus_x_da_x<D: Dual, L: Layout>() {
    check(20, |source| {
        let a: Matrix<f64, 4, 4, L> = source.conditioned(0.5, 2.0);
        let (da, x) = (source.matrix::<f64, 4, 4, L>(1.0), a.inverse().unwrap());
        let moving = a.map(D::lit) + da.map(D::lit) * D::variable(0.0);
        assert_within!(moving.inverse().unwrap().map(D::slope), -x * da * x, 1e-12);
        assert_within!([moving.determinant().slope()], [a.determinant() * (x * da).trace()], 1e-12);
    });
}

/// Dual numbers compare by value, so a shortcut for zeros would drop what rides on them.
fn a_zero_entry_keeps_its_derivative<D: Dual, L: Layout>() {
    for place in (0..25).map(|i| (i / 5, i % 5)) {
        let mut m = Matrix::<D, 5, 5, L>::identity();
        m[place] += D::variable(0.0);
        let rate =
            Matrix::<f64, 5, 5, L>::from_outer(Vector::unit(place.0), -Vector::unit(place.1));
        assert_eq!(m.inverse().unwrap().map(D::slope), rate);
        assert_eq!(m.determinant().slope(), -rate.trace());
        assert_eq!(m.cast::<D>().unwrap()[place].slope(), 1.0);
    }
}

fn a_solution_is_differentiated_through_each_solver<D: Dual, L: Layout>() {
    // The entries that move start at zero.
    let a: Matrix3<f64, L> = matrix([[4.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]]);
    let da: Matrix3<f64, L> = matrix([[0.0, 1.0, 2.0], [1.0, 0.0, 3.0], [2.0, 3.0, 0.0]]);
    let (moving, b) = (a.map(D::lit) + da.map(D::lit) * D::variable(0.0), vector([4.0, 2.0, 1.0]));
    // The solution is (1, 1, 1), and its derivative -A⁻¹·dA·x.
    for x in [moving.solve(b), moving.lu().unwrap().solve(b), moving.cholesky().unwrap().solve(b)] {
        assert_within!(x.unwrap().map(D::slope), [-0.75, -2.0, -5.0], 1e-14);
    }
}

/// Where pose optimisers linearise.
fn a_rotation_vector_is_differentiated_at_zero<D: Dual, L: Layout>() {
    let about_z = Vector3::new(D::zero(), D::zero(), D::variable(0.0));
    let turn = Matrix3::<D, L>::from(Quaternion::from_rotation_vector(about_z).unwrap());
    assert_eq!(turn.map(D::slope), matrix([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0; 3]]));
}
