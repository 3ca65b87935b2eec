//! Floating-point inverses and determinants up to 4x4, by cofactors.
//!
//! Cofactors are fast, and accurate as long as the determinant is not what remains of a large
//! cancellation. The permanent of `|A|` adds up the same terms without their signs, so its ratio
//! to `|det|` measures that cancellation, whatever the scale of each row and column.
//!
//! For 4x4, the indices `(i^1, i, i^3, i^2)` are an even permutation for every `i`. So lane `i`
//! computes the cofactor of row `i^1` from two XOR shuffles of each column, with no signs.

use num_traits::One;

use crate::kernels::arrays::{Stored, reshape};
use crate::scalar::lanes::{XOR_1, XOR_2, XOR_3, order};
use crate::scalar::{Lanes, Real, tolerance};

/// These rotate a 3-vector, and repeat the new third lane in the fourth.
const YZX: i32 = order(1, 2, 0, 0);
const ZXY: i32 = order(2, 0, 1, 1);

/// Where cofactors can be trusted.
#[derive(Clone, Copy)]
pub(crate) struct Guard {
    /// Up to this, no product of four entries overflows.
    largest_entry: f64,
    /// From this up, what underflowed on the way is below the determinant's rounding error.
    least_determinant: f64,
    /// The least ratio of the determinant to one lane's share of the permanent. There are four shares.
    least_ratio: f64,
}

/// The largest ratio of the permanent to the terms of the determinant's expansion along a column.
/// Those terms come to at most `ρ·|det|`, and rounding costs at most `1.75·eps` of the permanent
/// and `2·eps` of the terms. So the relative error of the determinant is below `8·n·ρ·eps`.
const CANCELLATION_IN_MINORS: f64 = 16.0;

impl Guard {
    pub(crate) const F32: Self = Self::new(f32::MAX_EXP - 1, tolerance::COFACTOR_CANCELLATION);
    pub(crate) const F64: Self = Self::new(f64::MAX_EXP - 1, tolerance::COFACTOR_CANCELLATION);

    /// For a type whose largest value has this exponent. It admits this ratio of permanent to determinant.
    #[inline]
    pub(crate) const fn new(top_exponent: i32, cancellation: f64) -> Self {
        // An entry of the inverse is three entries over the determinant, which makes five such factors.
        let reach = if top_exponent < f64::MAX_EXP { top_exponent } else { f64::MAX_EXP } / 5;
        let largest_entry = f64::from_bits(((1023 + reach) as u64) << 52);
        let least_determinant = 1.0 / (largest_entry * largest_entry);
        Self { largest_entry, least_determinant, least_ratio: 4.0 / cancellation }
    }

    /// Whether to keep an inverse. The lanes of `entries` hold the largest magnitudes, those of
    /// `share` add up to at least the permanent, and each of `det` is the determinant, in which
    /// any NaN shows.
    #[inline(always)]
    fn admits<V: Lanes>(self, entries: V, share: V, det: V) -> bool {
        let least = (share * splat(self.least_ratio)).max(splat(self.least_determinant));
        least.all_at_most(det.abs()) & entries.all_at_most(splat(self.largest_entry))
    }
}

#[inline(always)]
fn splat<V: Lanes>(value: f64) -> V {
    V::splat(Real::lit(value))
}

/// The inverse in the matrix's own order, if it is at most 4x4 and the guard admits it.
#[inline(always)]
pub(crate) fn inverse<V: Lanes, const N: usize>(
    matrix: Stored<'_, V::Scalar, N>,
    guard: Guard,
) -> Option<[[V::Scalar; N]; N]> {
    Some(match N {
        1 => *reshape(&inverse_1::<V>(matrix.arrays[0][0], guard)?),
        2 => *reshape(&inverse_2::<V>(matrix.sized(), guard)?),
        3 => *reshape(&inverse_3::<V>(matrix.sized(), guard)?),
        4 => *reshape(&inverse_4::<V>(matrix.sized(), guard)?),
        _ => return None,
    })
}

/// The determinant up to 4x4, by Laplace's expansion along the first column, and whether the guard
/// admits it.
#[inline(always)]
pub(crate) fn determinant<V: Lanes, const N: usize>(
    matrix: Stored<'_, V::Scalar, N>,
    guard: Guard,
) -> (V::Scalar, bool) {
    // The terms are the column's entries times their cofactors, and the permanents are the same with
    // the magnitudes of all products. The entries multiply the minors, and so their underflow too.
    let (determinant, terms, permanents, entries) = if const { N == 4 } {
        let [a, b, c, d] = columns_4::<V>(matrix.sized());
        let (a, minors) = (a.shuffle::<XOR_1>(), Minors::of(c, d));
        let terms = a * minors.cofactors(b);
        (sum_4(terms).to_array()[0], terms, a.abs() * minors.permanents(b), a.abs().max(b.abs()))
    } else if const { N == 3 } {
        let [a, b, c] = columns_3::<V>(matrix.sized());
        let a = a.shuffle::<ZXY>();
        let terms = a * cross_as_zxy(b, c);
        (sum_3(terms), terms, a.abs() * permanents_as_zxy(b, c), a.abs())
    } else {
        // A smaller matrix is the corner of a 2x2 identity.
        let (flat, mut corner) = (matrix.arrays.as_flattened(), [V::Scalar::one(); 4]);
        corner[1..3].fill(num_traits::zero());
        corner.iter_mut().zip(flat).for_each(|(to, &from)| *to = from);
        let entries = V::new(corner);
        let terms = entries * entries.shuffle::<XOR_3>();
        let [ad, bc, ..] = terms.to_array();
        (ad - bc, terms, terms.abs(), entries.abs())
    };
    let total = |lanes: V| if N == 3 { sum_3(lanes) } else { sum_4(lanes).to_array()[0] };
    let slack = total(terms.abs() * splat(CANCELLATION_IN_MINORS) - permanents);
    // NaN fails the first test. Whatever overflows has a large entry, or makes the slack NaN.
    let admitted = slack >= Real::lit(guard.least_determinant);
    (determinant, admitted & entries.all_at_most(splat(guard.largest_entry)))
}

#[inline(always)]
fn inverse_1<V: Lanes>(entry: V::Scalar, guard: Guard) -> Option<[[V::Scalar; 1]; 1]> {
    let size = V::splat(entry).abs();
    guard.admits(size, splat(0.0), size).then(|| [[V::Scalar::one() / entry]])
}

/// The formula is the same for rows and for columns.
#[inline(always)]
fn inverse_2<V: Lanes>(
    matrix: Stored<'_, V::Scalar, 2>,
    guard: Guard,
) -> Option<[[V::Scalar; 2]; 2]> {
    let entries = V::load(matrix.arrays.as_flattened());
    let products = entries * entries.shuffle::<XOR_3>();
    let [ad, bc, ..] = products.spread();
    let [a, b, c, d] = entries.to_array();
    let admitted = guard.admits(entries.abs(), products.abs(), ad - bc);
    admitted.then(|| *reshape(&[(V::new([d, -b, -c, a]) / (ad - bc)).to_array()]))
}

#[inline(always)]
fn inverse_3<V: Lanes>(
    matrix: Stored<'_, V::Scalar, 3>,
    guard: Guard,
) -> Option<[[V::Scalar; 3]; 3]> {
    let [a, b, c] = columns_3::<V>(matrix);
    let [x, y, z] = [cross_as_zxy(b, c), cross_as_zxy(c, a), cross_as_zxy(a, b)];
    let a_as_zxy = a.shuffle::<ZXY>();
    let det = V::splat(sum_3(a_as_zxy * x));

    let pairs = permanents_as_zxy(b, c);
    let sizes = a_as_zxy.abs();
    if !guard.admits(sizes.max(b.abs()).max(c.abs()), sizes * pairs, det) {
        return None;
    }

    // These are the rows of the adjugate, each as (z, x, y).
    let ([xz, xx, xy, _], [yz, yx, yy, _], [zz, zx, zy, _]) =
        (x.to_array(), y.to_array(), z.to_array());
    let (first, second) = if matrix.are_rows {
        (V::new([xx, xy, xz, yx]), V::new([yy, yz, zx, zy]))
    } else {
        (V::new([xx, yx, zx, xy]), V::new([yy, zy, xz, yz]))
    };
    let scale = splat::<V>(1.0) / det;
    Some(V::to_nine(first * scale, second * scale, zz * scale.to_array()[0]))
}

/// The cross product, as `(z, x, y)`.
#[inline(always)]
fn cross_as_zxy<V: Lanes>(a: V, b: V) -> V {
    a * b.shuffle::<YZX>() - a.shuffle::<YZX>() * b
}

/// [`cross_as_zxy`] with the magnitudes of its products added.
#[inline(always)]
fn permanents_as_zxy<V: Lanes>(a: V, b: V) -> V {
    (a * b.shuffle::<YZX>()).abs() + (a.shuffle::<YZX>() * b).abs()
}

#[inline(always)]
fn inverse_4<V: Lanes>(
    matrix: Stored<'_, V::Scalar, 4>,
    guard: Guard,
) -> Option<[[V::Scalar; 4]; 4]> {
    let [a, b, c, d] = columns_4::<V>(matrix);
    let right = Minors::of(c, d);
    let first = right.cofactors(b);
    let partners = a.shuffle::<XOR_1>();
    let det = sum_4(partners * first);

    let largest = partners.abs().max(b.abs()).max(c.abs().max(d.abs()));
    if !guard.admits(largest, partners.abs() * right.permanents(b), det) {
        return None;
    }

    // Every other line of cofactors comes from an odd permutation of the columns.
    let even = splat::<V>(1.0) / det;
    let (left, odd) = (Minors::of(a, b), -even);
    let rows =
        [first * even, right.cofactors(a) * odd, left.cofactors(d) * even, left.cofactors(c) * odd];
    // Lane `i` holds the cofactor of row `i^1`, so the transpose has its lines swapped in pairs.
    let [b, a, d, c] = V::transposed(rows);
    let [a, b, c, d] = if matrix.are_rows { rows } else { [a, b, c, d] };
    Some([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
}

/// The 2x2 minors of two columns, as the pairs of products that they are differences of.
struct Minors<V>([[V; 2]; 3]);

impl<V: Lanes> Minors<V> {
    /// A column's entries in the three rows that remain for each lane.
    #[inline(always)]
    fn remaining(column: V) -> [V; 3] {
        [column, column.shuffle::<XOR_3>(), column.shuffle::<XOR_2>()]
    }

    #[inline(always)]
    fn of(c: V, d: V) -> Self {
        let (c, d) = (Self::remaining(c), Self::remaining(d));
        Self([[c[1] * d[2], c[2] * d[1]], [c[2] * d[0], c[0] * d[2]], [c[0] * d[1], c[1] * d[0]]])
    }

    /// In lane `i`, the cofactor of `a[i^1]` in the matrix of columns `a`, `b`, `c`, `d`.
    #[inline(always)]
    fn cofactors(&self, b: V) -> V {
        let (b, [p, q, r]) = (Self::remaining(b), self.0);
        b[0] * (p[0] - p[1]) + b[1] * (q[0] - q[1]) + b[2] * (r[0] - r[1])
    }

    /// The same sums with every term taken as positive.
    #[inline(always)]
    fn permanents(&self, b: V) -> V {
        let (b, [p, q, r]) = (Self::remaining(b), self.0);
        let sum = |[x, y]: [V; 2]| x.abs() + y.abs();
        b[0].abs() * sum(p) + b[1].abs() * sum(q) + b[2].abs() * sum(r)
    }
}

/// The fourth lanes repeat the third in either layout, so that the guard decides alike in both.
#[inline(always)]
fn columns_3<V: Lanes>(matrix: Stored<'_, V::Scalar, 3>) -> [V; 3] {
    const XZWW: i32 = order(0, 2, 3, 3);
    let [first, second, last] = V::from_nine(matrix.arrays);
    if matrix.are_rows {
        [
            first.mix::<{ order(0, 3, 2, 2) }>(second),
            first.mix::<{ order(1, 1, 0, 3) }>(second).shuffle::<XZWW>(),
            first.mix::<{ order(2, 2, 1, 1) }>(second).mix::<XZWW>(last),
        ]
    } else {
        let [x, y, z] = V::from_triples(matrix.arrays);
        [x.shuffle::<{ order(0, 1, 2, 2) }>(), y, z]
    }
}

/// Rows are swapped in pairs on the way, which undoes the swap in the cofactors' lanes. Every
/// formula here treats the lanes alike, so that changes no bit.
#[inline(always)]
fn columns_4<V: Lanes>(matrix: Stored<'_, V::Scalar, 4>) -> [V; 4] {
    let [a, b, c, d] = *matrix.arrays;
    let [a, b, c, d] = [V::new(a), V::new(b), V::new(c), V::new(d)];
    if matrix.are_rows { V::transposed([b, a, d, c]) } else { [a, b, c, d] }
}

#[inline(always)]
fn sum_3<V: Lanes>(lanes: V) -> V::Scalar {
    let [x, y, z] = lanes.to_xyz();
    x + y + z
}

/// The sum of the lanes, in each of them.
#[inline(always)]
fn sum_4<V: Lanes>(lanes: V) -> V {
    let pairs = lanes + lanes.shuffle::<XOR_2>();
    pairs + pairs.shuffle::<XOR_1>()
}

#[cfg(test)]
mod tests {
    use quickcheck::{Arbitrary, Gen};

    use super::*;
    use crate::float::simd::{F32x4, F64x4};
    use crate::scalar::Portable;

    /// Entries span enough binades for the guard to admit some matrices and refuse others.
    fn matches_portable<V: Lanes, const N: usize>(guard: Guard) {
        let mut random = Gen::from_size_and_seed(100, 1);
        let mut admitted = 0;
        for case in 0..600 {
            let mut entry = |_| {
                let exponent = i32::from(u8::arbitrary(&mut random)) % (1 + case / 2) - case / 4;
                V::Scalar::lit(libm::scalbn(
                    f64::from(i16::arbitrary(&mut random)) / 999.0,
                    exponent,
                ))
            };
            let lines = core::array::from_fn(|_| core::array::from_fn(&mut entry));
            let matrix = Stored::<_, N> { arrays: &lines, are_rows: case % 2 == 0 };
            let native = (inverse::<V, N>(matrix, guard), determinant::<V, N>(matrix, guard));
            let portable = (
                inverse::<Portable<_>, N>(matrix, guard),
                determinant::<Portable<_>, N>(matrix, guard),
            );
            assert_eq!(std::format!("{native:?}"), std::format!("{portable:?}"), "{lines:?}");
            admitted += usize::from(native.0.is_some());
        }
        assert!(admitted > 50, "only {admitted} matrices were inverted");
    }

    #[test]
    fn simd_gives_the_bits_of_the_portable_lanes() {
        matches_portable::<F32x4, 2>(Guard::F32);
        matches_portable::<F32x4, 3>(Guard::F32);
        matches_portable::<F32x4, 4>(Guard::F32);
        matches_portable::<F64x4, 2>(Guard::F64);
        matches_portable::<F64x4, 3>(Guard::F64);
        matches_portable::<F64x4, 4>(Guard::F64);
    }

    /// Elimination would give a right answer too, at fifty times the cost.
    #[test]
    fn the_guard_admits_graphics_matrices() {
        let rigid = [
            [0.6, -0.8, 0.0, 1e3],
            [0.8, 0.6, 0.0, -1e3],
            [0.0, 0.0, 1.0, 1e3],
            [0.0, 0.0, 0.0, 1.0],
        ];
        let perspective = [
            [1.3, 0.0, 0.0, 0.0],
            [0.0, 1.7, 0.0, 0.0],
            [0.0, 0.0, -1.0, -0.002],
            [0.0, 0.0, -1.0, 0.0],
        ];
        for lines in [&rigid, &perspective] {
            let matrix = Stored { arrays: lines, are_rows: true };
            assert!(inverse::<F32x4, 4>(matrix, Guard::F32).is_some());
            let lines = &lines.map(|row| row.map(f64::from));
            assert!(
                inverse::<F64x4, 4>(Stored { arrays: lines, are_rows: true }, Guard::F64).is_some()
            );
        }
    }
}
