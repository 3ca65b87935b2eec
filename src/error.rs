//! The one error type of the numerical operations.

use core::fmt;

/// Why an operation has no good answer.
///
/// ```
/// use laymat::row_major::*;
///
/// assert_eq!(Matrix2::<f32>::zeros().inverse(), Err(Error::Singular));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The matrix has no inverse, or is too close to having none for its scalar to tell.
    Singular,
    /// The input holds NaN or an infinity.
    NotFinite,
    /// The answer does not fit the scalar.
    Overflow,
    /// A direction was needed and the vector is zero.
    ZeroLength,
    /// A slice has the wrong number of elements.
    LengthMismatch {
        /// The length that the operation needs.
        expected: usize,
        /// The length that it was given.
        found: usize,
    },
    /// A camera's eye and target are the same point.
    EyeAtTarget,
    /// A camera's up is zero or parallel to its view direction.
    UpAlongView,
    /// No projection has these parameters.
    InvalidProjection,
    /// No viewport has these parameters.
    InvalidViewport,
    /// The point is behind the eye or level with it, so it has no place in the picture.
    BehindCamera,
    /// The matrix or quaternion scales, shears, mirrors or projects.
    NotRigid,
    /// The matrix is not a translation, rotation and scale: it shears or projects.
    NotTrs,
    /// The matrix differs from its transpose by more than rounding.
    NotSymmetric,
    /// The matrix has an eigenvalue that is negative or indistinguishable from zero.
    NotPositiveDefinite,
    /// An iteration reached its bound.
    NoConvergence,
    /// The point or pixel lies where a lens's model means nothing: past its fold, or on a hairline.
    OutsideLens,
    /// The matrix is not `[fx skew cx; 0 fy cy; 0 0 1]` with positive focal lengths.
    InvalidCameraMatrix,
    /// No supported model of distortion has these coefficients.
    InvalidDistortion,
    /// The answer is too small for the scalar: rounding it would lose a part that matters, such as a
    /// whole row of an inverse.
    Underflow,
    /// An array has the wrong number of rows or columns. A side beyond `u32` is given as
    /// `u32::MAX`, which keeps every `Result` of this crate small.
    ShapeMismatch {
        /// The rows and columns that the operation needs.
        expected: (u32, u32),
        /// The rows and columns that it was given.
        found: (u32, u32),
    },
    /// Rounding could change every digit of the answer.
    IllConditioned,
    /// A Riccati equation has no solution that makes the closed loop stable, or none was found.
    NoStabilizingSolution,
    /// The matrix has an entry above its diagonal, where a lower triangular one is needed.
    NotTriangular,
}

impl Error {
    /// `Ok` if a slice of `found` elements is as long as `expected`.
    #[inline]
    pub(crate) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::LengthMismatch { expected, found }) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LengthMismatch { expected, found } => {
                return write!(f, "the slice has {found} elements where {expected} are needed");
            }
            Self::ShapeMismatch { expected: (rows, columns), found: (r, c) } => {
                return write!(f, "the array is {r}x{c} where {rows}x{columns} is needed");
            }
            Self::Singular => "the matrix is singular at this scalar's precision",
            Self::NotFinite => "the input holds NaN or an infinity",
            Self::Overflow => "the result does not fit the scalar; use a wider one or other units",
            Self::Underflow => {
                "the result is too small for the scalar; use more fractional bits or other units"
            }
            Self::IllConditioned => {
                "the problem is too ill-conditioned for the scalar: rounding could change every \
                 digit of the answer; use a wider scalar or restate the problem"
            }
            Self::NoStabilizingSolution => {
                "no stabilising solution was found: an unstable mode is beyond the reach of the \
                 input, a mode on the edge of stability has no cost, or the plant is too \
                 ill-conditioned for the scalar"
            }
            Self::ZeroLength => "a vector of length zero has no direction",
            Self::EyeAtTarget => "the eye is at the target, so there is no direction to look in",
            Self::UpAlongView => {
                "up is zero or along the view direction; choose another, or call `with_fallback_up`"
            }
            Self::InvalidProjection => {
                "impossible projection: it needs 0 < near < far, a picture with a width and a \
                 height, positive focal lengths, and a field of view in radians, between 0 and pi"
            }
            Self::InvalidViewport => {
                "impossible viewport: it needs finite numbers, a positive width and height, and \
                 min_depth below max_depth"
            }
            Self::BehindCamera => "the point is not in front of the eye",
            Self::NotRigid => "not a rotation: it scales, shears, mirrors or projects",
            Self::NotTrs => "not a translation, rotation and scale: the matrix shears or projects",
            Self::NotSymmetric => {
                "the matrix is not symmetric; if it should be, pass its `symmetric_part()`"
            }
            Self::NotTriangular => {
                "the matrix is not lower triangular; if it is an upper factor, pass its `transpose()`"
            }
            Self::NotPositiveDefinite => "the matrix is not positive definite",
            Self::NoConvergence => "the iteration did not converge within its bound",
            Self::OutsideLens => "the point or pixel is outside the range of the lens's model",
            Self::InvalidCameraMatrix => {
                "not a camera matrix: it must be [fx skew cx; 0 fy cy; 0 0 1] with fx and fy \
                 positive; if cx and cy are in the last row, transpose it"
            }
            Self::InvalidDistortion => {
                "a distortion needs 4, 5 or 8 of OpenCV's coefficients, or 14 with a tilt below 90 \
                 degrees; the 9th to the 12th, for a thin prism, must be zero"
            }
        })
    }
}

impl core::error::Error for Error {}
