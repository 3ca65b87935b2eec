//! Factors multiply back and are orthogonal, at many sizes and every scale, alike in both layouts.

use laymat::Real;

use crate::support::{for_every_scalar, is_fixed};
use crate::survey::{Method, survey};

/// The bounds of the manual, in the units of `Errors`.
const IN_FLOATS: f64 = 4.0;
const IN_FIXED_POINT: f64 = 1.01;

fn assert_accurate<T: Real>(method: Method) {
    let errors = survey::<T>(method, 5, 1);
    let bound = if is_fixed::<T>() { IN_FIXED_POINT } else { IN_FLOATS };
    let all = [errors.product, errors.orthogonality, errors.residual];
    assert!(errors.product > 0.0 && all.iter().all(|&error| error <= bound), "{errors:?}");
}

fn lu_multiplies_back_and_solves<T: Real>() {
    assert_accurate::<T>(Method::Lu);
}

fn cholesky_multiplies_back_and_solves<T: Real>() {
    assert_accurate::<T>(Method::Cholesky);
}

fn qr_multiplies_back_and_is_orthogonal<T: Real>() {
    assert_accurate::<T>(Method::Qr);
}

fn eigen_multiplies_back_and_is_orthogonal<T: Real>() {
    assert_accurate::<T>(Method::Eigen);
}

fn svd_multiplies_back_and_is_orthogonal<T: Real>() {
    assert_accurate::<T>(Method::Svd);
}

for_every_scalar!(
    lu_multiplies_back_and_solves,
    cholesky_multiplies_back_and_solves,
    qr_multiplies_back_and_is_orthogonal,
    eigen_multiplies_back_and_is_orthogonal,
    svd_multiplies_back_and_is_orthogonal,
);
