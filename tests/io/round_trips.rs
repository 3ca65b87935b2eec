//! What is saved loads again, bit for bit.

use laymat::{AnyFloat, ColumnMajor, Layout, Matrix, Real, RowMajor, Scalar, Vector};

use crate::formats::{Format, READABLE, assert_round_trips};
use crate::support::{Source, bits, check, for_every_scalar_in_one_layout, matrix};

/// Any value of the scalar, often an extreme one.
fn any<T: Real>(source: &mut Source) -> T {
    let (largest, eps) = (T::largest(), T::eps());
    match source.below(6) {
        0 => source.pick(&[largest, -largest - eps, largest - eps, eps, -eps, T::one()]),
        1 => T::lit(source.pick(&[
            -0.0,
            5e-324,
            1e-45,
            7.038531e-26,
            f64::NAN,
            f64::INFINITY,
            -f64::INFINITY,
        ])),
        2 => T::lit(f64::from_bits(source.bits())),
        3 => T::lit(f32::from_bits(source.bits() as u32).into()),
        // The sum fills more bits than an `f64` has.
        _ => {
            let limit = source.magnitude(1e-3, 1e9).min(largest.to_f64().unwrap() / 2.0);
            source.scalar::<T>(limit) + source.scalar(1e-3)
        }
    }
}

fn display_then_parse_is_exact<T: Real, L: Layout>() {
    check(200, |source| {
        let m = Matrix::<T, 2, 3, L>::from_fn(|_, _| any(source));
        assert_eq!(bits::<T, 2, 3, L>(&m.to_string().parse().unwrap()), bits(&m));
        let row: Vector<T, 3> = m.row(0).to_string().parse().unwrap();
        assert_eq!(format!("{row:?}"), format!("{:?}", m.row(0)));
    });
}

fn every_format_is_exact<T: Real, L: Layout>() {
    check(100, |source| assert_round_trips(&Matrix::<T, 2, 3, L>::from_fn(|_, _| any(source))));
}

fn both_layouts_write_the_same_bytes<T: Real, L: Layout>() {
    check(20, |source| {
        let m = Matrix::<T, 2, 3, L>::from_fn(|_, _| any(source));
        let flipped = m.to_layout::<L::Flipped>();
        assert_eq!(serde_json::to_vec(&m).unwrap(), serde_json::to_vec(&flipped).unwrap());
        assert_eq!(postcard::to_stdvec(&m), postcard::to_stdvec(&flipped));
    });
}

fn a_file_loads_into_other_scalars_at_its_true_value<T: Real, L: Layout>() {
    let rows = [[0.125, -30000.25, 0.0], [1.0, 0.75, 640.0]];
    for format in READABLE {
        let saved = format.save(&matrix::<T, 2, 3, L>(rows));
        assert_eq!(format.load(saved), Ok(matrix::<f64, 2, 3, ColumnMajor>(rows)));
        let saved = format.save(&matrix::<f32, 2, 3, RowMajor>(rows));
        assert_eq!(format.load(saved), Ok(matrix::<T, 2, 3, L>(rows)));
    }
}

for_every_scalar_in_one_layout!(
    display_then_parse_is_exact,
    every_format_is_exact,
    both_layouts_write_the_same_bytes,
    a_file_loads_into_other_scalars_at_its_true_value
);

/// JSON and postcard alone, to keep the build short.
#[track_caller]
fn assert_survive<T: Scalar>(values: [T; 2]) {
    let v = Vector::from(values);
    assert_eq!(
        serde_json::from_str::<Vector<T, 2>>(&serde_json::to_string(&v).unwrap()).unwrap(),
        v
    );
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&v).unwrap()), Ok(v));
    assert_eq!(v.to_string().parse(), Ok(v));
}

#[test]
fn integers_survive_and_are_compact_as_themselves() {
    macro_rules! integers {
        ($($type:ty),*) => {$(
            let ends = [<$type>::MIN, <$type>::MAX];
            assert_survive(ends);
            assert_eq!(postcard::to_stdvec(&Vector::from(ends)), postcard::to_stdvec(&ends));
        )*};
    }
    integers!(i8, i16, i32, i64, i128, u8, u16, u32, u64, u128, usize);
    assert_round_trips(&Vector::from([u64::MAX, i64::MAX as u64]));
}

#[test]
fn other_scalars_survive() {
    assert_survive([half::f16::MAX, half::f16::from_bits(1)].map(AnyFloat));
    assert_survive([1e30, -0.1].map(AnyFloat::<f64>));
    #[cfg(feature = "fixed")]
    check(500, |source| {
        use fixed::types::{I4F12, I4F28, I4F60, I64F0};
        let steps = [(); 2].map(|()| source.bits() as i64 >> source.below(64) << source.below(40));
        assert_survive(steps.map(I4F60::from_bits));
        assert_survive(steps.map(I64F0::from_bits));
        assert_survive(steps.map(|steps| I4F28::from_bits(steps as i32)));
        assert_survive(steps.map(|steps| I4F12::from_bits(steps as i16)));
    });
}

#[test]
fn a_compact_format_gets_the_rows_and_nothing_else() {
    let rows = [[1.5_f32, 2.0, 3.0], [4.0, 5.0, 6.0]];
    let bytes = Format::Postcard.save(&Matrix::<_, 2, 3, ColumnMajor>::from_rows(rows));
    assert_eq!(bytes, postcard::to_stdvec(&rows).unwrap());
    assert!(Format::Postcard.load::<Matrix<f32, 2, 3, RowMajor>>(&bytes[..23]).is_err());
    #[cfg(feature = "fixed")]
    assert_eq!(
        postcard::to_stdvec(&Vector::from([fixed::types::I16F16::from_bits(-77)])),
        postcard::to_stdvec(&-77_i32)
    );
}

#[test]
fn shapes_with_no_entries_survive() {
    assert_eq!(crate::formats::from_json("[]"), Ok(Matrix::<f32, 0, 2, RowMajor>::zeros()));
    assert_eq!(crate::formats::from_json("[[], []]"), Ok(Matrix::<f32, 2, 0, RowMajor>::zeros()));
}
