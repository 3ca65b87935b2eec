//! The choices on which graphics and vision libraries differ.

use crate::scalar::Work;
use crate::{Real, Vector3};

/// Which way a camera's own axes point.
///
/// ```text
///    OpenGl           Direct3d          OpenCv
///      y                y  z               z
///      |                | /               /
///      +-- x            +-- x            +-- x       the camera looks into the page
///     /                                  |
///    z                                   y
/// ```
///
/// ```
/// # use laymat::row_major::*;
/// let ahead = Vector3::new(0.0, 0.0, 2.0);
/// let camera = LookAt::new(Vector3::zeros(), ahead, Vector3::unit(1));
/// assert_eq!(camera.view(Axes::OpenGl)?.transform_point(ahead).z, -2.0);
/// assert_eq!(camera.view(Axes::OpenCv)?.transform_point(ahead).z, 2.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axes {
    /// x right, y up, looking down -z.
    OpenGl,
    /// x right, y up, looking down +z, in a left-handed world.
    Direct3d,
    /// x right, y down, looking down +z.
    OpenCv,
}

/// The depths that a projection gives to the near and the far plane.
///
/// ```
/// # use laymat::row_major::*;
/// let lens = Projection::Perspective { fov_y: 1.0, aspect: 1.0, near: 1.0, far: Some(3.0) };
/// let reversed = Matrix4::projection(lens, Convention::WEBGPU.with_depth(Depth::OneToZero))?;
/// assert_eq!(reversed.project_point(Vector3::new(0.0, 0.0, -2.0))?.z, 0.25);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Depth {
    /// Near is -1 and far is 1, as in OpenGL.
    NegativeOneToOne,
    /// Near is 0 and far is 1, as in Vulkan, WebGPU and Direct3D.
    ZeroToOne,
    /// Near is 1 and far is 0. In floating point this keeps distant depths apart.
    #[doc(alias("reverse_z", "reversed_z"))]
    OneToZero,
}

/// Everything that a graphics interface assumes about a camera.
///
/// Start from a constant, and change it with the `with_` methods.
///
/// | Constant | `axes` | `depth` | Clip y | Window y |
/// |---|---|---|---|---|
/// | [`OPENGL`](Self::OPENGL) | `OpenGl` | -1 to 1 | up | up |
/// | [`WEBGPU`](Self::WEBGPU) | `OpenGl` | 0 to 1 | up | down |
/// | [`VULKAN`](Self::VULKAN) | `OpenGl` | 0 to 1 | down | down |
/// | [`DIRECT3D`](Self::DIRECT3D) | `Direct3d` | 0 to 1 | up | down |
///
/// ```
/// # use laymat::row_major::*;
/// const VISION: Convention = Convention::VULKAN.with_axes(Axes::OpenCv);
/// assert!(VISION.window_y_down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Convention {
    /// The axes of camera space.
    pub axes: Axes,
    /// The depth range after the division by w.
    pub depth: Depth,
    /// Whether y in clip space grows towards the bottom of the picture.
    pub clip_y_down: bool,
    /// Whether y in the window grows towards the bottom of the picture.
    pub window_y_down: bool,
}

impl Convention {
    /// OpenGL and WebGL.
    pub const OPENGL: Self = Self {
        axes: Axes::OpenGl,
        depth: Depth::NegativeOneToOne,
        clip_y_down: false,
        window_y_down: false,
    };
    /// WebGPU, with a right-handed world.
    #[doc(alias = "wgpu")]
    pub const WEBGPU: Self = Self::OPENGL.with_depth(Depth::ZeroToOne).with_window_y_down(true);
    /// Vulkan, with a right-handed world and a viewport of positive height.
    pub const VULKAN: Self = Self::WEBGPU.with_clip_y_down(true);
    /// Direct3D, with a left-handed world.
    #[doc(alias = "DirectX")]
    pub const DIRECT3D: Self = Self::WEBGPU.with_axes(Axes::Direct3d);
    /// OpenCV's camera axes and pixels, with y down throughout. Depth runs from 0 to 1.
    pub const OPENCV: Self = Self::VULKAN.with_axes(Axes::OpenCv);

    /// This convention with other camera axes.
    #[must_use]
    pub const fn with_axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// This convention with another depth range.
    #[must_use]
    pub const fn with_depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    /// This convention with y in clip space pointing down, or up.
    #[must_use]
    pub const fn with_clip_y_down(self, clip_y_down: bool) -> Self {
        Self { clip_y_down, ..self }
    }

    /// This convention with y in the window pointing down, or up.
    #[must_use]
    pub const fn with_window_y_down(self, window_y_down: bool) -> Self {
        Self { window_y_down, ..self }
    }
}

impl Axes {
    /// Whether x, y and z point against the picture's right, its up and the line of sight.
    #[inline]
    pub(super) const fn reversals(self) -> [bool; 3] {
        [false, matches!(self, Self::OpenCv), matches!(self, Self::OpenGl)]
    }
}

impl Depth {
    /// The depths of the near and the far plane.
    #[inline]
    pub(super) const fn ends(self) -> [f64; 2] {
        match self {
            Self::NegativeOneToOne => [-1.0, 1.0],
            Self::ZeroToOne => [0.0, 1.0],
            Self::OneToZero => [1.0, 0.0],
        }
    }
}

/// `-value` if `negate`. Zero stays positive, so that matrices print without `-0`.
#[inline]
pub(super) fn negated_if<T: Real>(negate: bool, value: T) -> T {
    if negate { T::zero() - value } else { value }
}

/// The direction that the camera looks in, in camera space.
pub(super) fn line_of_sight<W: Work>(axes: Axes) -> Vector3<W> {
    Vector3::new(W::zero(), W::zero(), negated_if(axes.reversals()[2], W::one()))
}
