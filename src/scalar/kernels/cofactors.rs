//! Floating-point inverses and determinants up to 4x4, by cofactors.
//!
//! Cofactors are fast, and accurate as long as the determinant is not what remains of a large
//! cancellation. The permanent of `|A|` adds up the same terms without their signs, so its ratio
//! to `|det|` measures that cancellation, whatever the scale of each row and column.
//!
//! For 4x4, the indices `(i, i^1, i^2, i^3)` are an even permutation for every `i`. So lane `i`
//! computes the cofactor of row `i` from the three XOR shuffles, and no signs are needed.

use num_traits::{One, Signed, Zero};

use crate::scalar::arrays::{Lines, reshape};
use crate::scalar::lanes::{Lanes, XOR_1, XOR_2, XOR_3, YZX, ZXY};
use crate::scalar::{Real, largest_magnitude};

/// Where cofactors can be trusted.
#[derive(Clone, Copy)]
pub(in crate::scalar) struct Guard<T> {
    /// Up to this, no product of four entries overflows.
    largest_entry: T,
    /// From this up, what underflowed on the way is below the determinant's rounding error.
    least_determinant: T,
}

/// The largest ratio of permanent to determinant. It admits rigid, TRS and perspective matrices,
/// and keeps each entry within `32·eps` of the largest entry of `|A⁻¹||A||A⁻¹|`.
const CANCELLATION: f64 = two_to_the(14);

const fn two_to_the(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

impl Guard<f32> {
    pub(in crate::scalar) const F32: Self =
        Self { largest_entry: two_to_the(26) as f32, least_determinant: two_to_the(-40) as f32 };
}

impl Guard<f64> {
    pub(in crate::scalar) const F64: Self =
        Self { largest_entry: two_to_the(200), least_determinant: two_to_the(-400) };
}

impl<T: Real> Guard<T> {
    /// Whether to keep the result. `entries` holds the largest magnitudes; NaN shows in `det`.
    #[inline(always)]
    fn admits<V: Lanes<Scalar = T>>(self, entries: V, permanent: T, det: T) -> bool {
        let size = det.abs();
        entries.all_at_most(V::splat(self.largest_entry))
            & (size >= self.least_determinant)
            & (permanent <= size * T::lit(CANCELLATION))
    }
}

/// The inverse in the matrix's own order, if the guard admits it.
#[inline(always)]
pub(in crate::scalar) fn inverse<V: Lanes, const N: usize>(
    matrix: Lines<'_, V::Scalar, N>,
    guard: Guard<V::Scalar>,
) -> Option<[[V::Scalar; N]; N]> {
    Some(match N {
        2 => *reshape(&inverse_2::<V>(matrix.sized(), guard)?),
        3 => *reshape(&inverse_3::<V>(matrix.sized(), guard)?),
        4 => *reshape(&inverse_4::<V>(matrix.sized(), guard)?),
        _ => return None,
    })
}

/// The determinant, up to 4x4.
#[inline(always)]
pub(super) fn determinant<V: Lanes, const N: usize>(
    matrix: Lines<'_, V::Scalar, N>,
) -> Option<V::Scalar> {
    let m = matrix.lines;
    Some(match N {
        0 => V::Scalar::one(),
        1 => m[0][0],
        2 => m[0][0] * m[1][1] - m[0][1] * m[1][0],
        3 => {
            let [a, b, c] = columns_3::<V>(matrix.sized());
            sum_3(a * b.cross(c))
        }
        4 => {
            let [a, b, c, d] = columns_4::<V>(matrix.sized());
            sum_4(a * Minors::of(c, d).cofactors(b))
        }
        _ => return None,
    })
}

/// The formula is the same for rows and for columns.
#[inline(always)]
fn inverse_2<V: Lanes>(
    matrix: Lines<'_, V::Scalar, 2>,
    guard: Guard<V::Scalar>,
) -> Option<[[V::Scalar; 2]; 2]> {
    let [[a, b], [c, d]] = *matrix.lines;
    let det = a * d - b * c;
    let largest = V::splat(largest_magnitude(&[a, b, c, d]));
    let admitted = guard.admits(largest, (a * d).abs() + (b * c).abs(), det);
    admitted.then(|| *reshape(&[(V::new([d, -b, -c, a]) / V::splat(det)).to_array()]))
}

#[inline(always)]
fn inverse_3<V: Lanes>(
    matrix: Lines<'_, V::Scalar, 3>,
    guard: Guard<V::Scalar>,
) -> Option<[[V::Scalar; 3]; 3]> {
    let [a, b, c] = columns_3::<V>(matrix);
    let cofactors = [b.cross(c), c.cross(a), a.cross(b)];
    let det = sum_3(a * cofactors[0]);

    let [a, b, c] = [a.abs(), b.abs(), c.abs()];
    let pairs = b * c.shuffle::<YZX>() + b.shuffle::<YZX>() * c;
    if !guard.admits(a.max(b).max(c), sum_3(a.shuffle::<ZXY>() * pairs), det) {
        return None;
    }

    let scale = V::splat(V::Scalar::one() / det);
    let [x, y, z] = [cofactors[0] * scale, cofactors[1] * scale, cofactors[2] * scale];
    let [x, y, z, _] = if matrix.are_rows { [x, y, z, z] } else { V::transposed([x, y, z, z]) };
    Some([x.to_xyz(), y.to_xyz(), z.to_xyz()])
}

#[inline(always)]
fn inverse_4<V: Lanes>(
    matrix: Lines<'_, V::Scalar, 4>,
    guard: Guard<V::Scalar>,
) -> Option<[[V::Scalar; 4]; 4]> {
    let [a, b, c, d] = columns_4::<V>(matrix);
    let (left, right) = (Minors::of(a, b), Minors::of(c, d));
    let cofactors = [right.cofactors(b), right.cofactors(a), left.cofactors(d), left.cofactors(c)];
    let det = sum_4(a * cofactors[0]);

    let largest = a.abs().max(b.abs()).max(c.abs().max(d.abs()));
    if !guard.admits(largest, left.permanent(&right), det) {
        return None;
    }

    // Every other line of cofactors comes from an odd permutation of the columns.
    let even = V::splat(V::Scalar::one() / det);
    let odd = -even;
    let rows = [cofactors[0] * even, cofactors[1] * odd, cofactors[2] * even, cofactors[3] * odd];
    let [a, b, c, d] = if matrix.are_rows { rows } else { V::transposed(rows) };
    Some([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
}

/// The 2x2 minors of two columns `c` and `d`, as the products that they are differences of.
struct Minors<V>([V; 3]);

impl<V: Lanes> Minors<V> {
    /// Lane `i` of product `k` is `c[p]·d[q]`, where `(i^k, p, q)` is a rotation of
    /// `(i^1, i^2, i^3)`. Lane `i^k` then holds `c[q]·d[p]`.
    #[inline(always)]
    fn of(c: V, d: V) -> Self {
        Self([
            c.shuffle::<XOR_2>() * d.shuffle::<XOR_3>(),
            c.shuffle::<XOR_3>() * d.shuffle::<XOR_1>(),
            c.shuffle::<XOR_1>() * d.shuffle::<XOR_2>(),
        ])
    }

    /// In lane `i`, the cofactor of `a[i]` in the matrix of columns `a`, `b`, `c`, `d`.
    #[inline(always)]
    fn cofactors(&self, b: V) -> V {
        let [p, q, r] = self.0;
        b.shuffle::<XOR_1>() * (p - p.shuffle::<XOR_1>())
            + b.shuffle::<XOR_2>() * (q - q.shuffle::<XOR_2>())
            + b.shuffle::<XOR_3>() * (r - r.shuffle::<XOR_3>())
    }

    /// The permanent of `|A|`: each product meets the two that use the other two rows.
    #[inline(always)]
    fn permanent(&self, other: &Self) -> V::Scalar {
        let [p, q, r] = [other.0[0].abs(), other.0[1].abs(), other.0[2].abs()];
        sum_4(
            self.0[0].abs() * (p + p.shuffle::<XOR_1>()).shuffle::<XOR_2>()
                + self.0[1].abs() * (q + q.shuffle::<XOR_2>()).shuffle::<XOR_3>()
                + self.0[2].abs() * (r + r.shuffle::<XOR_3>()).shuffle::<XOR_1>(),
        )
    }
}

#[inline(always)]
fn columns_3<V: Lanes>(matrix: Lines<'_, V::Scalar, 3>) -> [V; 3] {
    let [a, b, c] = matrix.to_columns();
    let zero = V::Scalar::zero();
    [a, b, c].map(|[x, y, z]| V::new([x, y, z, zero]))
}

#[inline(always)]
fn columns_4<V: Lanes>(matrix: Lines<'_, V::Scalar, 4>) -> [V; 4] {
    let [a, b, c, d] = *matrix.lines;
    let lines = [V::new(a), V::new(b), V::new(c), V::new(d)];
    if matrix.are_rows { V::transposed(lines) } else { lines }
}

#[inline(always)]
fn sum_3<V: Lanes>(lanes: V) -> V::Scalar {
    let [x, y, z] = lanes.to_xyz();
    x + y + z
}

#[inline(always)]
fn sum_4<V: Lanes>(lanes: V) -> V::Scalar {
    let pairs = lanes + lanes.shuffle::<XOR_2>();
    (pairs + pairs.shuffle::<XOR_1>()).to_array()[0]
}
