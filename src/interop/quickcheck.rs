//! Generators for property tests with quickcheck, each with shrinking.
//!
//! | To draw | Take an argument of type | It shrinks towards |
//! |---|---|---|
//! | any matrix or vector | [`Matrix`], [`Vector`] | zeros and small whole numbers |
//! | an invertible matrix | [`Invertible`] | the same, while it stays invertible |
//! | a rotation | [`Quaternion`], or [`Rotation`] for its matrix | one axis, then the identity |
//! | a pose | [`Rigid`], [`Rigid2`] | the identity |
//! | a node of a scene, with scales from 1/4 to 4 of either sign | [`Trs`] | the identity |
//! | a velocity | [`Twist`] | rest |
//!
//! Entries are finite, and no larger than the generator's size, which is 100 unless you set it.
//! Lower it where products would overflow a narrow scalar. Zeros, whole numbers and values below
//! one all come up often, as do half and quarter turns.
//!
//! ```
//! use laymat::RowMajor;
//! use laymat::arbitrary::Invertible;
//!
//! fn inverse_undoes(Invertible(m): Invertible<f64, 3, RowMajor>) -> bool {
//!     m.inverse().is_ok_and(|inverse| m.inverse_residual(&inverse) < 1e-9)
//! }
//!
//! quickcheck::quickcheck(inverse_undoes as fn(_) -> _);
//! ```

use std::boxed::Box;
use std::vec::Vec;

use quickcheck::{Arbitrary, Gen};

use crate::scalar::{Number, max};
use crate::{
    Layout, Matrix, Matrix3, Quaternion, Real, Rigid, Rigid2, RowMajor, Scalar, Trs, Twist, Vector,
};

/// An [`Invertible`] loses at most three digits, which leaves some in every built-in scalar.
const WORST_CONDITION: f64 = 1000.0;
/// At least every other draw is invertible, at sizes up to 12x12.
const DRAWS: usize = 100;
/// Rounding does not make a quaternion's component this large: as a share of one, and in `eps`.
const SIGNIFICANT: [f64; 2] = [1.0 / 64.0, 8.0];

/// A matrix whose [`inverse`](Matrix::inverse) is `Ok`, and whose
/// [`condition_number`](Matrix::condition_number) is at most 1000.
///
/// ```
/// use laymat::{ColumnMajor, arbitrary::Invertible};
/// use quickcheck::{Arbitrary, Gen};
///
/// let Invertible(m) = Invertible::<f32, 4, ColumnMajor>::arbitrary(&mut Gen::new(10));
/// assert!(m.inverse().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Invertible<T, const N: usize, L: Layout>(pub Matrix<T, N, N, L>);

/// A rotation matrix.
///
/// ```
/// use laymat::{ColumnMajor, arbitrary::Rotation};
/// use quickcheck::{Arbitrary, Gen};
///
/// let Rotation(m) = Rotation::<f64, ColumnMajor>::arbitrary(&mut Gen::new(10));
/// assert!((m.determinant() - 1.0).abs() < 1e-12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation<T, L: Layout>(pub Matrix3<T, L>);

impl<T: Scalar, const R: usize, const C: usize, L: Layout> Arbitrary for Matrix<T, R, C, L> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::from_fn(|_, _| scalar(g))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let matrix = *self;
        let places = (0..R).flat_map(|row| (0..C).map(move |column| (row, column)));
        Box::new(places.flat_map(move |place| {
            simpler_scalars(matrix[place]).into_iter().map(move |entry| {
                let mut simpler = matrix;
                simpler[place] = entry;
                simpler
            })
        }))
    }
}

impl<T: Scalar, const N: usize> Arbitrary for Vector<T, N> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::from_fn(|_| scalar(g))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let row = Matrix::<T, 1, N, RowMajor>::from_rows([self.to_array()]);
        Box::new(row.shrink().map(|simpler| simpler.row(0)))
    }
}

impl<T: Real, const N: usize, L: Layout> Invertible<T, N, L> {
    fn new(matrix: Matrix<T, N, N, L>) -> Option<Self> {
        let is_tame = matrix.condition_number().is_ok_and(|number| number <= WORST_CONDITION);
        (is_tame && matrix.inverse().is_ok()).then_some(Self(matrix))
    }
}

impl<T: Real, const N: usize, L: Layout> Arbitrary for Invertible<T, N, L> {
    fn arbitrary(g: &mut Gen) -> Self {
        (0..DRAWS).find_map(|_| Self::new(Matrix::arbitrary(g))).unwrap_or(Self(Matrix::identity()))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.0.shrink().filter_map(Self::new))
    }
}

impl<T: Real> Arbitrary for Quaternion<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        // Components of -1, 0 and 1 make the half and quarter turns, where formulas change branch.
        let shape = pick::<fn(f64) -> f64, 4>(g, &[libm::round, f64::from, f64::from, f64::from]);
        let [x, y, z, w] = [(); 4].map(|()| T::lit(shape(within_one(g))));
        Self::from_xyzw(x, y, z, w).unwrap_or_else(|_| Self::identity())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let least = max(T::lit(SIGNIFICANT[0]), T::lit(SIGNIFICANT[1] * to_f64(T::eps())));
        let kept = self.to_xyzw().map(|part| if part.abs() < least { T::zero() } else { part });
        // Each has fewer significant components than this one, so shrinking comes to an end.
        let flatter = (0..4).filter(move |&i| !kept[i].is_zero()).filter_map(move |i| {
            let [x, y, z, w] = core::array::from_fn(|j| if j == i { T::zero() } else { kept[j] });
            Self::from_xyzw(x, y, z, w).ok()
        });
        let is_identity = self.to_xyzw()[..3].iter().all(T::is_zero);
        Box::new((!is_identity).then(Self::identity).into_iter().chain(flatter))
    }
}

impl<T: Real, L: Layout> Arbitrary for Rotation<T, L> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self(Quaternion::arbitrary(g).into())
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let rotation = Quaternion::from_matrix(&self.0).into_iter();
        Box::new(rotation.flat_map(|q| q.shrink()).map(|simpler| Self(simpler.into())))
    }
}

impl<T: Real> Arbitrary for Rigid<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::new(Quaternion::arbitrary(g), Vector::arbitrary(g))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let parts = (self.to_quaternion(), self.translation());
        Box::new(parts.shrink().map(|(rotation, translation)| Self::new(rotation, translation)))
    }
}

impl<T: Real> Arbitrary for Rigid2<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        let (quarter_turns, translation) = (2.0 * within_one(g), Vector::arbitrary(g));
        let shape = pick::<fn(f64) -> f64, 4>(g, &[libm::round, f64::from, f64::from, f64::from]);
        Self::new(T::lit(shape(quarter_turns) * core::f64::consts::FRAC_PI_2), translation)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let pose = *self;
        let unturned = Some(Self::from_translation(pose.translation())).filter(|&it| it != pose);
        let nearer = pose.translation().shrink().map(move |simpler| pose.with_translation(simpler));
        Box::new(unturned.into_iter().chain(nearer))
    }
}

impl<T: Real> Arbitrary for Trs<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        // Scales stay away from zero, so that the matrix of every draw splits into its parts again.
        let mut factor =
            || T::lit(libm::exp2(2.0 * within_one(g)) * pick(g, &[1.0, 1.0, 1.0, -1.0]));
        let scales =
            [Vector::splat(T::one()), Vector::splat(factor()), Vector::from_fn(|_| factor())];
        Self::new(Vector::arbitrary(g), Quaternion::arbitrary(g), pick(g, &scales))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let trs = *self;
        let unscaled = (0..3).filter(move |&i| trs.scale[i] != T::one()).map(move |i| {
            let mut simpler = trs;
            simpler.scale[i] = T::one();
            simpler
        });
        let poses = (trs.translation, trs.rotation).shrink();
        Box::new(unscaled.chain(poses.map(move |(t, rotation)| Self::new(t, rotation, trs.scale))))
    }
}

impl<T: Scalar> Arbitrary for Twist<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self::from_vector(Vector::arbitrary(g))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(self.to_vector().shrink().map(Self::from_vector))
    }
}

fn pick<A: Copy, const N: usize>(g: &mut Gen, options: &[A; N]) -> A {
    *g.choose(options).expect("there are options")
}

/// A value in `-1..=1`. quickcheck's own floats are mostly huge, and never lie in between.
fn within_one(g: &mut Gen) -> f64 {
    i64::arbitrary(g) as f64 / i64::MAX as f64
}

fn scalar<T: Scalar>(g: &mut Gen) -> T {
    let (size, share) = (g.size() as f64, within_one(g));
    let small = size.min(1.0) * share;
    let value = pick(g, &[0.0, libm::trunc(size * share), small, size * share, size * share]);
    // An unsigned or narrow scalar gets the nearest thing that it can hold.
    [value, -value, small].into_iter().find_map(from_f64).unwrap_or_else(T::zero)
}

/// Whole numbers that are nearer to zero, or as near and positive.
fn simpler_scalars<T: Scalar>(scalar: T) -> Vec<T> {
    let value = to_f64(scalar);
    let whole = libm::trunc(value);
    let is_simpler = |other: &f64| other.abs() < value.abs() || (value < 0.0 && *other == -value);
    let candidates = [0.0, libm::trunc(value / 2.0), whole - value.signum(), whole, whole.abs()];
    let mut simpler: Vec<T> =
        candidates.into_iter().filter(is_simpler).filter_map(from_f64).collect();
    simpler.retain(|other| *other != scalar);
    simpler.dedup();
    simpler
}

fn to_f64<T: Scalar>(value: T) -> f64 {
    Number::of(value).to_f64()
}

fn from_f64<T: Scalar>(value: f64) -> Option<T> {
    Number::to_scalar::<T>(Number::Float(value))
}
