//! The translation, rotation and scale nearest to a matrix that shears or flattens.
//!
//! With the columns `mᵢ` of the matrix and the axes `rᵢ` of a rotation, the best scales are
//! `rᵢ·mᵢ`, and the squared error is `Σ|mᵢ|² - Σ(rᵢ·mᵢ)²`. For a turn in the plane of two axes, the
//! angle that makes this least has a closed form. Such turns are repeated until none helps.

use super::trs::ScaledAxes;
use crate::geometry::drift::{Basis, is_affine};
use crate::math::Elementary;
use crate::matrix::vector::across_and_cosine;
use crate::scalar::{Precision, Work, precision, tolerance};
use crate::{Error, Layout, Matrix4, Quaternion, Real, Scalar, Vector3, Vector4};

/// A sweep shrinks the distance to the best rotation by a factor that grows with the shear. Only
/// where the error hardly depends on the rotation does it take this many.
const MOST_SWEEPS: usize = 100;

impl<T: Scalar, L: Layout> Matrix4<T, L> {
    /// As [`to_trs`](Self::to_trs), and the same wherever that succeeds, but it also takes a matrix
    /// that shears or has a scale of zero, as products of glTF nodes and hidden bones do.
    ///
    /// No small change to the result brings [`from_trs`](Self::from_trs) of it nearer to this
    /// matrix, by the sum of the squared differences. Where scales of zero leave the rotation open,
    /// it keeps near the world's axes.
    ///
    /// # Errors
    /// [`Error::NotTrs`] if it projects, [`Error::Overflow`] if a scale does not fit,
    /// [`Error::NotFinite`] for NaN or infinity.
    ///
    /// ```
    /// # use laymat::row_major::*;
    /// let flat = Vector3::new(2.0, 0.0, 3.0);
    /// let (_, rotation, scale) = Matrix4::from_scale(flat).nearest_trs()?;
    /// assert_eq!((rotation, scale), (Quaternion::IDENTITY, flat));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("to_scale_rotation_translation", "computeRotationScaling"))]
    #[allow(clippy::type_complexity, reason = "a name for the tuple would hide what it holds")]
    pub fn nearest_trs(&self) -> Result<(Vector3<T>, Quaternion<T>, Vector3<T>), Error>
    where
        T: Real,
    {
        match self.to_trs() {
            Err(Error::NotTrs | Error::Singular) if is_affine(self.row(3).as_slice()) => {}
            exact => return exact,
        }
        let p = precision::<T>();
        let (axes, scale) = fit([0, 1, 2].map(|i| self.column(i).xyz().widen(p)), p.eps());
        let scale = scale.narrow(p)?;
        Ok((self.translation(), Quaternion::from_basis(p, axes), scale))
    }
}

/// The axes and scales. It stops once no turn passes a small part of `eps`.
fn fit<W: Work>(columns: Basis<W>, eps: W) -> ScaledAxes<W> {
    let negligible = (eps / W::lit(64.0)).max(W::eps());
    let mut axes = gram_schmidt(columns);
    for _ in 0..MOST_SWEEPS {
        let mut largest = W::zero();
        for (i, j) in [(0, 1), (1, 2), (2, 0)] {
            let angle = best_turn([axes[i], axes[j]], [columns[i], columns[j]]);
            let (sin, cos) = angle.sin_cos();
            (axes[i], axes[j]) = (axes[i] * cos + axes[j] * sin, axes[j] * cos - axes[i] * sin);
            largest = largest.max(angle.abs());
        }
        if largest <= negligible {
            break;
        }
    }
    // The turns have left some rounding in the axes.
    let mut axes = gram_schmidt(axes);
    let mut scale = Vector3::from_fn(|i| axes[i].dot(columns[i]));
    // Reversing two axes is a rotation. It moves a mirror into x, or into a scale of zero.
    let mirror = (0..3).find(|&i| scale[i].is_zero()).unwrap_or(0);
    for i in (0..3).filter(|&i| i != mirror) {
        if scale[i] < W::zero() {
            for k in [i, mirror] {
                (axes[k], scale[k]) = (-axes[k], W::zero() - scale[k]);
            }
        }
    }
    (axes, scale)
}

/// Gram–Schmidt with pivoting, for columns of any lengths and rank: the rotation that follows the
/// longest column exactly, and the next as well as it can.
pub(super) fn gram_schmidt<W: Work>(columns: Basis<W>) -> Basis<W> {
    let first = Vector3::from(columns.map(|column| column.length())).max_position();
    let lead = columns[first].normalize().unwrap_or(Vector3::unit(first));
    let across = |v: Vector3<W>| {
        let across = across_and_cosine(lead, v.normalize().ok()?).0;
        let is_noise = across.length() <= W::lit(tolerance::PARALLEL_IN_WORKING_EPS) * W::eps();
        if is_noise { None } else { across.normalize().ok() }
    };
    let (a, b) = ((first + 1) % 3, (first + 2) % 3);
    let (a, b) = if lead.cross(columns[a]).length() < lead.cross(columns[b]).length() {
        (b, a)
    } else {
        (a, b)
    };
    // If no column leaves the line of the first, one of two world axes does.
    let (second, follower) = [(a, columns[a]), (a, Vector3::unit(a))]
        .into_iter()
        .find_map(|(index, candidate)| Some((index, across(candidate)?)))
        .unwrap_or((b, Vector3::unit(b)));

    let (mut axes, third) = ([lead; 3], 3 - first - second);
    axes[second] = follower;
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);
    axes
}

/// The angle from the first axis towards the second that fits both best to their columns.
fn best_turn<W: Work>([r, s]: [Vector3<W>; 2], [m, n]: [Vector3<W>; 2]) -> W {
    // The angle does not depend on the scale, and squares of the unit vector stay in range.
    let [a, b, c, d] =
        Vector4::new(r.dot(m), s.dot(m), r.dot(n), s.dot(n)).normalize_or_zero().to_array();
    // The sum to be made greatest is `(a·cos + b·sin)² + (d·cos - c·sin)²`.
    let (sine, cosine) = ((a * b - c * d) * W::lit(2.0), (a * a + d * d) - (b * b + c * c));
    if sine.is_zero() && cosine.is_zero() { W::zero() } else { sine.atan2(cosine) * W::lit(0.5) }
}
