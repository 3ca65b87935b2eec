//! Poses, points and offsets that carry their coordinate frames in their types.
//!
//! A pose and its inverse are both a [`Rigid`](crate::Rigid), so one used the wrong way round
//! compiles, and lands metres off. With these wrappers it does not compile. They have the size and
//! the speed of what they wrap.
//!
//! ```
//! use laymat::frames::{Point, Pose};
//! use laymat::{Rigid, Vector3};
//!
//! laymat::frame!(pub World = "world");
//! laymat::frame!(pub Body = "body");
//!
//! let world_from_body = Pose::<f64, World, Body>::new(Rigid::from_translation(Vector3::unit(0)));
//! let nose = Point::<f64, Body>::new(Vector3::new(2.0, 0.0, 0.0));
//!
//! let seen: Point<f64, World> = world_from_body * nose;
//! assert_eq!(seen.coordinates(), Vector3::new(3.0, 0.0, 0.0));
//! assert_eq!(world_from_body.inverse() * seen, nose);
//! ```

mod points;
mod pose;

pub use points::{Offset, Point};
pub use pose::Pose;

/// A type that stands for a coordinate frame. [`frame!`](crate::frame) declares one.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a coordinate frame",
    note = "declare one with `laymat::frame!(pub World = \"world\");`"
)]
pub trait Frame: 'static {
    /// What files and `Debug` call the frame.
    const NAME: &'static str;
}

/// Declares a type that stands for a coordinate [`Frame`](crate::frames::Frame), with the name that
/// files call it by.
///
/// ```
/// use laymat::frames::Frame;
///
/// laymat::frame!(pub World = "world");
/// laymat::frame! {
///     /// The left camera: x right, y down, z ahead.
///     Left = "cam0";
///     Right = "cam1";
/// }
/// assert_eq!([World::NAME, Left::NAME, Right::NAME], ["world", "cam0", "cam1"]);
/// ```
#[macro_export]
macro_rules! frame {
    ($($(#[$attribute:meta])* $visibility:vis $frame:ident = $name:literal);+ $(;)?) => {$(
        $(#[$attribute])*
        #[doc = ""]
        #[doc = ::core::concat!("The coordinate frame `", $name, "`.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $visibility struct $frame;

        impl $crate::frames::Frame for $frame {
            const NAME: &'static str = $name;
        }
    )+};
}

/// Stamps out what a derive would, without asking it of the frames.
macro_rules! like_its_contents {
    ($wrapper:ident<T, $($frame:ident),*>.$field:ident: $contents:ty) => {
        impl<T: Copy, $($frame),*> Clone for $wrapper<T, $($frame),*> {
            #[inline]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T: Copy, $($frame),*> Copy for $wrapper<T, $($frame),*> {}

        impl<T: PartialEq, $($frame),*> PartialEq for $wrapper<T, $($frame),*> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.$field == other.$field
            }
        }

        impl<T: Eq, $($frame),*> Eq for $wrapper<T, $($frame),*> {}

        impl<T, $($frame),*> core::hash::Hash for $wrapper<T, $($frame),*>
        where
            $contents: core::hash::Hash,
        {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                self.$field.hash(state);
            }
        }

        impl<T: core::fmt::Debug, $($frame: Frame),*> core::fmt::Debug for $wrapper<T, $($frame),*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_tuple(stringify!($wrapper))$(.field(&$frame::NAME))*.field(&self.$field).finish()
            }
        }
    };
}
use like_its_contents;
