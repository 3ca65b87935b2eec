//! What the tests share: the scalars and layouts to run a law for, seeded input, and measures.

#![allow(dead_code, unused_imports, unused_macros)]

pub mod beside_glam;
pub mod exact;
mod source;

use laymat::{Layout, Matrix, Real, Vector};
pub use source::{Source, check, effort};

/// Runs each law, a `fn<T: Real, L: Layout>()`, for every scalar and layout.
macro_rules! for_every_scalar_and_layout {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            use laymat::{ColumnMajor, RowMajor};
            $crate::support::cases!($law:
                f32_row_major<f32, RowMajor>, f32_column_major<f32, ColumnMajor>,
                f64_row_major<f64, RowMajor>, f64_column_major<f64, ColumnMajor>);
            #[cfg(feature = "fixed")]
            $crate::support::cases!($law:
                i16f16_row_major<fixed::types::I16F16, RowMajor>,
                i16f16_column_major<fixed::types::I16F16, ColumnMajor>,
                i32f32_row_major<fixed::types::I32F32, RowMajor>,
                i32f32_column_major<fixed::types::I32F32, ColumnMajor>);
        }
    )*};
}

/// Runs each law, a `fn<T: Real>()` that has no layout or compares the two, for every scalar.
macro_rules! for_every_scalar {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            $crate::support::cases!($law: in_f32<f32>, in_f64<f64>);
            #[cfg(feature = "fixed")]
            $crate::support::cases!($law:
                in_i16f16<fixed::types::I16F16>, in_i32f32<fixed::types::I32F32>);
        }
    )*};
}

/// Runs each law, a `fn<T: Real, L: Layout>()`, for every scalar in one layout, and so for each
/// layout in a float and in fixed point. It halves the cost of a law that is slow to compile.
macro_rules! for_every_scalar_in_one_layout {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            use laymat::{ColumnMajor, RowMajor};
            $crate::support::cases!($law:
                f32_row_major<f32, RowMajor>, f64_column_major<f64, ColumnMajor>);
            #[cfg(feature = "fixed")]
            $crate::support::cases!($law:
                i16f16_column_major<fixed::types::I16F16, ColumnMajor>,
                i32f32_row_major<fixed::types::I32F32, RowMajor>);
        }
    )*};
}

/// Runs each law, a `fn<T: Real, L: Layout>()` that only moves entries about, once in each layout.
macro_rules! for_each_layout {
    ($($law:ident),* $(,)?) => {$(
        mod $law {
            $crate::support::cases!($law:
                row_major<f32, laymat::RowMajor>, column_major<f32, laymat::ColumnMajor>);
        }
    )*};
}

/// One `#[test]` for each instance of a law, which lives in the parent module.
macro_rules! cases {
    ($law:ident: $($name:ident<$($argument:ty),*>),* $(,)?) => {$(
        #[test]
        fn $name() {
            super::$law::<$($argument),*>();
        }
    )*};
}

pub(crate) use {
    cases, for_each_layout, for_every_scalar, for_every_scalar_and_layout,
    for_every_scalar_in_one_layout,
};

/// The nearest `f64`.
pub fn float<T: Real>(value: T) -> f64 {
    value.to_f64().unwrap()
}

/// `T::eps()` as an `f64`.
pub fn eps<T: Real>() -> f64 {
    float(T::eps())
}

/// Whether `T` counts steps, so that its errors are absolute and not relative.
pub fn is_fixed<T: Real>() -> bool {
    T::lit(eps::<T>() / 4.0).is_zero()
}

/// The matrix nearest to these rows.
pub fn matrix<T: Real, const R: usize, const C: usize, L: Layout>(
    rows: [[f64; C]; R],
) -> Matrix<T, R, C, L> {
    Matrix::from_fn(|row, column| T::lit(rows[row][column]))
}

/// The vector nearest to these components.
pub fn vector<T: Real, const N: usize>(components: [f64; N]) -> Vector<T, N> {
    Vector::from(components.map(T::lit))
}

/// Entries in reading order, as text that differs whenever their bits do (NaN aside).
pub fn bits<T: Real, const R: usize, const C: usize, L: Layout>(m: &Matrix<T, R, C, L>) -> String {
    format!("{:?}", m.to_rows())
}

/// The largest absolute difference between entries, or infinity if one is NaN.
pub fn gap<T: Real, U: Real>(a: &[T], b: &[U]) -> f64 {
    assert_eq!(a.len(), b.len());
    let gaps = a.iter().zip(b).map(|(&a, &b)| (float(a) - float(b)).abs());
    gaps.map(|gap| if gap.is_nan() { f64::INFINITY } else { gap }).fold(0.0, f64::max)
}

/// Asserts that two matrices or vectors, of any scalars but one layout, are within a bound.
macro_rules! assert_within {
    ($a:expr, $b:expr, $bound:expr $(,)?) => {{
        let (a, b, bound): (_, _, f64) = (&$a, &$b, $bound);
        let gap = $crate::support::gap(a.as_slice(), b.as_slice());
        assert!(gap <= bound, "off by {gap:e}, beyond {bound:e}:\n{a:?}\n{b:?}");
    }};
}

pub(crate) use assert_within;
