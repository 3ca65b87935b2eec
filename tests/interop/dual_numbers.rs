//! Derivatives pass through the algorithms: autodiff's dual numbers go in `AnyFloat`, and
//! num-dual's, which are no `num_traits::Float`, in `AnyDual`.

use laymat::Real;
use laymat::row_major::*;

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

#[cfg(feature = "num-dual-016")]
pub type NumDual = laymat::AnyDual<num_dual::Dual64>;

#[cfg(feature = "num-dual-016")]
impl Dual for NumDual {
    fn variable(value: f64) -> Self {
        Self(num_dual::Dual64::new(value, 1.0))
    }

    fn slope(self) -> f64 {
        self.0.eps
    }
}

/// Runs each law, a `fn<D: Dual>()`, with the dual numbers of both crates.
macro_rules! for_both_crates {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            crate::support::cases!($law: autodiff<crate::dual_numbers::Autodiff>);
            #[cfg(feature = "num-dual-016")]
            crate::support::cases!($law: num_dual<crate::dual_numbers::NumDual>);
        }
    )*};
}
pub(crate) use for_both_crates;

for_both_crates!(
    a_pixel_is_differentiated_by_every_camera_parameter,
    an_orbit_turns_the_axes_at_its_own_rate,
    the_derivative_of_an_inverse_is_minus_x_da_x,
    a_zero_entry_keeps_its_derivative,
    a_solution_is_differentiated_through_each_solver,
    a_rotation_vector_is_differentiated_at_zero,
    a_planar_pose_is_differentiated_at_every_special_angle,
    a_fit_is_differentiated_also_where_singular_values_are_equal,
);

/// Where a point lands, given the eye, the target, up, the field of view and the near plane.
fn pixel<T: Real>(p: [T; 11]) -> Vector3<T> {
    let [eye, target, up] = [0, 3, 6].map(|first| Vector3::from_fn(|i| p[first + i]));
    let (aspect, far) = (T::lit(1.5), Some(T::lit(50.0)));
    let lens = Projection::Perspective { fov_y: p[9], aspect, near: p[10], far };
    let window = Viewport::from_size(T::lit(600.0), T::lit(400.0));
    let to_pixels = Matrix4::<T>::viewport(window, Convention::VULKAN).unwrap()
        * Matrix4::projection(lens, Convention::VULKAN).unwrap()
        * Matrix4::look_at(eye, target, up).unwrap();
    to_pixels.project_point(vector([0.4, -0.3, 0.2])).unwrap()
}

fn a_pixel_is_differentiated_by_every_camera_parameter<D: Dual>() {
    let ordinary = [3.0, 2.0, 4.0, 0.0, 0.5, 0.0, 0.0, 1.0, 0.0, 0.9, 0.5];
    // Up is 3° from the view direction here, so lookAt takes its careful path.
    let steep = [0.3, 6.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.9, 0.5];
    for (camera, i) in [ordinary, steep].into_iter().flat_map(|c| (0..11).map(move |i| (c, i))) {
        let mut duals = camera.map(D::lit);
        duals[i] = D::variable(camera[i]);
        let nudged = |step: f64| {
            let mut camera = camera;
            camera[i] += step;
            pixel::<f64>(camera)
        };
        // Central differences are off by about 1e-13 / step from rounding.
        let difference = (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
        assert_within!(pixel::<D>(duals), nudged(0.0), 1e-10);
        assert_within!(pixel::<D>(duals).map(D::slope), difference, 1e-5);
    }
}

fn an_orbit_turns_the_axes_at_its_own_rate<D: Dual>() {
    // At the larger radius the squared distance overflows, and lookAt rescales.
    for radius in [5.0, 1e200] {
        let angle = D::variable(0.7);
        let eye = Vector3::new(angle.sin(), D::zero(), angle.cos()) * D::lit(radius);
        let pose = LookAt::new(eye, Vector3::zeros(), Vector3::unit(1)).pose(Axes::OpenGl).unwrap();
        let (sin, cos) = 0.7_f64.sin_cos();
        let rate: Matrix3<f64> = matrix([[-sin, 0.0, cos], [0.0; 3], [-cos, 0.0, -sin]]);
        assert_within!(pose.rotation::<RowMajor>().map(D::slope), rate, 1e-14);
    }
}

fn the_derivative_of_an_inverse_is_minus_x_da_x<D: Dual>() {
    check(20, |source| {
        let a: Matrix<f64, 4, 4> = source.conditioned(0.5, 2.0);
        let (da, x) = (source.matrix::<f64, 4, 4, RowMajor>(1.0), a.inverse().unwrap());
        let moving = a.map(D::lit) + da.map(D::lit) * D::variable(0.0);
        assert_within!(moving.inverse().unwrap().map(D::slope), -x * da * x, 1e-12);
        assert_within!([moving.determinant().slope()], [a.determinant() * (x * da).trace()], 1e-12);
    });
}

/// Dual numbers compare by value, so a shortcut for zeros would drop what rides on them.
fn a_zero_entry_keeps_its_derivative<D: Dual>() {
    for place in (0..25).map(|i| (i / 5, i % 5)) {
        let mut m = Matrix::<D, 5, 5>::identity();
        m[place] += D::variable(0.0);
        let rate = Matrix::<f64, 5, 5>::from_outer(Vector::unit(place.0), -Vector::unit(place.1));
        assert_eq!(m.inverse().unwrap().map(D::slope), rate);
        assert_eq!(m.determinant().slope(), -rate.trace());
        assert_eq!(m.cast::<D>().unwrap()[place].slope(), 1.0);
    }
}

fn a_solution_is_differentiated_through_each_solver<D: Dual>() {
    // The entries that move start at zero.
    let a: Matrix3<f64> = matrix([[4.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 1.0]]);
    let da: Matrix3<f64> = matrix([[0.0, 1.0, 2.0], [1.0, 0.0, 3.0], [2.0, 3.0, 0.0]]);
    let (moving, b) = (a.map(D::lit) + da.map(D::lit) * D::variable(0.0), vector([4.0, 2.0, 1.0]));
    // The solution is (1, 1, 1), and its derivative -A⁻¹·dA·x.
    for x in [moving.solve(b), moving.lu().unwrap().solve(b), moving.cholesky().unwrap().solve(b)] {
        assert_within!(x.unwrap().map(D::slope), [-0.75, -2.0, -5.0], 1e-14);
    }
}

/// Where pose optimisers linearise.
fn a_rotation_vector_is_differentiated_at_zero<D: Dual>() {
    let about_z = Vector3::new(D::zero(), D::zero(), D::variable(0.0));
    let turn = Matrix3::<D>::from(Quaternion::from_rotation_vector(about_z).unwrap());
    assert_eq!(turn.map(D::slope), matrix([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0; 3]]));
}

/// Asserts that the slopes of a function at a point are its central differences in `f64`.
fn assert_differentiates<D: Dual>(at: f64, dual: fn(D) -> Vec<D>, plain: fn(f64) -> Vec<f64>) {
    let slopes: Vec<f64> = dual(D::variable(at)).into_iter().map(D::slope).collect();
    let (above, below) = (plain(at + 1e-6), plain(at - 1e-6));
    let differences: Vec<f64> = above.iter().zip(below).map(|(a, b)| (a - b) / 2e-6).collect();
    assert_within!(slopes, differences, 1e-8);
}

fn planar_results<T: Real>(angle: T) -> Vec<T> {
    let twist = Vector3::new(T::one() + angle, T::lit(2.0), angle);
    let (pose, other) = (Rigid2::exp(twist).unwrap(), Rigid2::new(angle, vector([1.0, 0.5])));
    let sheared = Matrix2::from_rows([[T::one(), T::zero()], [angle * T::lit(1e-3), T::one()]]);
    let matrices = [
        (pose * other.inverse() * pose).into(),
        Rigid2::identity().interpolate(pose, T::lit(0.3)).into(),
        Rigid2::try_from(sheared.to_homogeneous::<3>()).unwrap().into(),
        Matrix3::from_diagonal(other.log()) * pose.angle(),
        Matrix3::se2_right_jacobian(twist).unwrap(),
        Matrix3::se2_right_jacobian_inverse(twist).unwrap(),
    ];
    matrices.iter().flat_map(|m| m.as_slice()).copied().collect()
}

fn a_planar_pose_is_differentiated_at_every_special_angle<D: Dual>() {
    for angle in [0.0, 1.0, -0.4, std::f64::consts::FRAC_PI_2] {
        assert_differentiates::<D>(angle, planar_results, planar_results);
    }
}

/// The fits of a turned octahedron, square and triangle, one corner of which moves with `t`.
fn fitted<T: Real>(t: T) -> Vec<T> {
    let corners = [0, 1, 2].map(Vector3::<T>::unit).map(|axis| [axis, -axis]).concat();
    let turn = Quaternion::from_rotation_vector(vector([0.3, -0.7, 1.1])).unwrap();
    let matrices = [6, 4, 3].map(|count| {
        let from = &corners[..count];
        let mut to: Vec<_> = from.iter().map(|&corner| turn * corner).collect();
        to[0] += vector([1.0, 2.0, 3.0]) * t;
        [Matrix4::from(Rigid::fit(from, &to).unwrap()), Trs::fit(from, &to).unwrap().into()]
    });
    matrices.iter().flatten().flat_map(|m| m.as_slice()).copied().collect()
}

fn a_fit_is_differentiated_also_where_singular_values_are_equal<D: Dual>() {
    for t in [0.0, 0.1] {
        assert_differentiates::<D>(t, fitted, fitted);
    }
}
