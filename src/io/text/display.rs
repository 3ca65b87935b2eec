//! Printing.

use core::fmt::{self, Display, Write};

use crate::{Layout, Matrix, Quaternion, Rigid, Scalar, Vector};

/// Prints one row a line, with the columns aligned. A width, precision or sign applies to each
/// entry. Without a precision, `str::parse` reads the same matrix back.
///
/// ```
/// # use laymat::column_major::*;
/// let m = Matrix::from_rows([[1.0, -2.5], [30.0, 4.0]]);
/// assert_eq!(format!("{m}"), "[[ 1, -2.5],\n [30,    4]]");
/// assert_eq!(format!("{m:5.1}"), "[[  1.0,  -2.5],\n [ 30.0,   4.0]]");
/// ```
impl<T: Display, const R: usize, const C: usize, L: Layout> Display for Matrix<T, R, C, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: [usize; C] = core::array::from_fn(|column| {
            (0..R).map(|row| width(&self[(row, column)], f)).max().unwrap_or(0)
        });
        write_list(f, R, ",\n ", |row, f| {
            write_list(f, C, ", ", |column, f| {
                let entry = &self[(row, column)];
                (width(entry, f)..widths[column]).try_for_each(|_| f.write_char(' '))?;
                entry.fmt(f)
            })
        })
    }
}

/// Prints `[1, 2, 3]`. A width, precision or sign applies to each component.
///
/// ```
/// assert_eq!(format!("{:+.1}", laymat::Vector2::new(1.0, -0.5)), "[+1.0, -0.5]");
/// ```
impl<T: Display, const N: usize> Display for Vector<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_list(f, N, ", ", |index, f| self[index].fmt(f))
    }
}

/// Prints the three rows of `[R | t]`, as a matrix does.
///
/// ```
/// # use laymat::row_major::*;
/// let moved = Rigid::from_translation(Vector3::new(7.0, 8.0, 9.0));
/// assert_eq!(moved.to_string(), "[[1, 0, 0, 7],\n [0, 1, 0, 8],\n [0, 0, 1, 9]]");
/// ```
impl<T: Display> Display for Rigid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries().fmt(f)
    }
}

/// Prints each component by name, since a bare list would not say where `w` is.
///
/// ```
/// let still = laymat::Quaternion::<f32>::identity();
/// assert_eq!(format!("{still:.1}"), "{x: 0.0, y: 0.0, z: 0.0, w: 1.0}");
/// ```
impl<T: Scalar> Display for Quaternion<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (before, component) in ["{x: ", ", y: ", ", z: ", ", w: "].iter().zip(self.to_xyzw()) {
            f.write_str(before)?;
            Display::fmt(&component, f)?;
        }
        f.write_str("}")
    }
}

/// Writes `length` entries in brackets, with a separator between them.
pub(crate) fn write_list(
    f: &mut fmt::Formatter<'_>,
    length: usize,
    separator: &str,
    entry: impl Fn(usize, &mut fmt::Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    f.write_str("[")?;
    for index in 0..length {
        f.write_str(if index == 0 { "" } else { separator })?;
        entry(index, f)?;
    }
    f.write_str("]")
}

/// The characters that a value takes under the options of `f`.
fn width(value: &dyn Display, f: &fmt::Formatter<'_>) -> usize {
    struct Counter(usize);

    impl Write for Counter {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }

    let mut counter = Counter(0);
    // A value that fails here fails again when it is printed.
    let _ = match (f.sign_plus(), f.precision()) {
        (false, None) => write!(counter, "{value}"),
        (true, None) => write!(counter, "{value:+}"),
        (false, Some(digits)) => write!(counter, "{value:.digits$}"),
        (true, Some(digits)) => write!(counter, "{value:+.digits$}"),
    };
    counter.0.max(f.width().unwrap_or(0))
}
