//! The choices on which graphics and vision libraries differ.

/// Which way a camera's own axes point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axes {
    /// x right, y up, looking down -z.
    OpenGl,
    /// x right, y up, looking down +z, in a left-handed world.
    Direct3d,
    /// x right, y down, looking down +z.
    OpenCv,
}
