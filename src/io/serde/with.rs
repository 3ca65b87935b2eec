//! Other people's formats, for `#[serde(with = "…")]`.
//!
//! A flat list does not say its order, so the field does. Each module reads and writes its form,
//! and has an `option` submodule for an `Option` of the same type. The four matrix forms take a
//! [`Matrix`](crate::Matrix), a [`Vector`](crate::Vector) (as one column), or a
//! [`Rigid`](crate::Rigid) (as 4x4, and read from 3x4 too). What takes a `Rigid` also takes a
//! [`Pose`](crate::frames::Pose).
//!
//! ```
//! use laymat::row_major::*;
//!
//! #[derive(serde::Deserialize)]
//! struct Node {
//!     #[serde(with = "laymat::with::flat_column_major")]
//!     shear: Matrix2<f32>,
//!     #[serde(default, with = "laymat::with::xyzw::option")]
//!     rotation: Option<Quaternion<f32>>,
//! }
//!
//! let node: Node = serde_json::from_str(r#"{"shear": [1, 0, 5, 1]}"#)?;
//! assert_eq!((node.shear[(0, 1)], node.rotation), (5.0, None));
//! # Ok::<(), serde_json::Error>(())
//! ```

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pose::{AnyPose, read_listed, write_listed};
use super::quaternion::ListOrder::{Wxyz, Xyzw};
use super::scalar::Value;
#[cfg(feature = "schemars")]
use super::schema;
use super::table::Table;
use super::write::Written;
use crate::io::format::{Form, Order};
use crate::{Quaternion, Real, Scalar};

/// Declares a module for `with`, and its `option`, from how to write, read and describe a value.
macro_rules! form {
    (
        $(#[$docs:meta])*
        $module:ident<$parameter:ident: $bound:ident> for $type:ty, as $example:ty = $json:literal {
            write($value:ident, $to:ident) => $write:expr,
            read($from:ident) => $read:expr,
            schema($generator:ident) => $schema:expr $(,)?
        }
    ) => {
        $(#[$docs])*
        ///
        /// ```
        /// # use laymat::row_major::*;
        /// #[derive(serde::Serialize, serde::Deserialize)]
        #[doc = concat!(
            "struct Field(#[serde(with = \"laymat::with::", stringify!($module), "\")] ",
            stringify!($example), ");"
        )]
        ///
        #[doc = concat!("let json = r#\"", $json, "\"#;")]
        /// assert_eq!(serde_json::to_string(&serde_json::from_str::<Field>(json)?)?, json);
        /// # Ok::<(), serde_json::Error>(())
        /// ```
        pub mod $module {
            use super::*;

            /// Writes the value in this form.
            pub fn serialize<$parameter: $bound, S: Serializer>(
                $value: &$type,
                $to: S,
            ) -> Result<S::Ok, S::Error> {
                $write
            }

            /// Reads a value from this form.
            pub fn deserialize<'de, $parameter: $bound, D: Deserializer<'de>>(
                $from: D,
            ) -> Result<$type, D::Error> {
                $read
            }

            /// Describes this form, for `#[schemars(schema_with = "…")]`.
            #[cfg(feature = "schemars")]
            pub fn schema<$parameter: $bound>(
                $generator: &mut schemars::SchemaGenerator,
            ) -> schemars::Schema {
                $schema
            }

            /// The same form for an `Option`. Add `#[serde(default)]` if the key may be missing.
            pub mod option {
                use super::*;

                struct Saved<'a, $parameter>(&'a $type);
                struct Loaded<$parameter>($type);

                impl<$parameter: $bound> Serialize for Saved<'_, $parameter> {
                    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                        super::serialize(self.0, to)
                    }
                }

                impl<'de, $parameter: $bound> Deserialize<'de> for Loaded<$parameter> {
                    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                        super::deserialize(from).map(Self)
                    }
                }

                /// Writes the value, if there is one, in this form.
                pub fn serialize<$parameter: $bound, S: Serializer>(
                    value: &Option<$type>,
                    serializer: S,
                ) -> Result<S::Ok, S::Error> {
                    value.as_ref().map(Saved).serialize(serializer)
                }

                /// Reads a value, if there is one, from this form.
                pub fn deserialize<'de, $parameter: $bound, D: Deserializer<'de>>(
                    deserializer: D,
                ) -> Result<Option<$type>, D::Error> {
                    Ok(Option::deserialize(deserializer)?.map(|Loaded(value)| value))
                }

                /// Describes this form or null, for `#[schemars(schema_with = "…")]`.
                #[cfg(feature = "schemars")]
                pub fn schema<$parameter: $bound>(
                    generator: &mut schemars::SchemaGenerator,
                ) -> schemars::Schema {
                    schema::or_null(super::schema::<$parameter>(generator))
                }
            }
        }
    };
}

form! {
    /// A flat list, one column after another: glTF, three.js, Open3D, glam and nalgebra.
    flat_column_major<M: Table> for M, as Matrix2<i32> = "[1,0,5,1]" {
        write(value, serializer) => value.write(Form::Flat(Order::Columns), serializer),
        read(deserializer) => M::read(Form::Flat(Order::Columns), deserializer),
        schema(generator) => schema::flat::<M::Entry>(M::WANTED, generator),
    }
}

form! {
    /// A flat list, one row after another: ROS messages, KITTI and numpy's `ravel`.
    flat_row_major<M: Table> for M, as Matrix2<i32> = "[1,5,0,1]" {
        write(value, serializer) => value.write(Form::Flat(Order::Rows), serializer),
        read(deserializer) => M::read(Form::Flat(Order::Rows), deserializer),
        schema(generator) => schema::flat::<M::Entry>(M::WANTED, generator),
    }
}

form! {
    /// A list of columns, as glam's `to_cols_array_2d` and shaders have them.
    columns<M: Table> for M, as Matrix<i32, 2, 3> = "[[1,0],[0,1],[5,7]]" {
        write(value, serializer) => value.write(Form::Columns, serializer),
        read(deserializer) => M::read(Form::Columns, deserializer),
        schema(generator) => schema::columns::<M::Entry>(M::WANTED, generator),
    }
}

form! {
    /// `{rows, cols, dt, data}`, as OpenCV and ROS write it. Reading needs no attribute, and this
    /// one reads the other matrix forms too. OpenCV takes no string for a number, so cast fixed
    /// point to `f64` first if it may have 2^48 steps or more.
    opencv<M: Table> for M, as Vector2<f32> = r#"{"rows":2,"cols":1,"dt":"f","data":[1.5,2.0]}"# {
        write(value, serializer) => value.with_rows(|rows| {
            Written { wanted: M::WANTED, form: Form::Rows, rows }.write_opencv(serializer)
        }),
        read(deserializer) => M::read(Form::Rows, deserializer),
        schema(generator) => schema::any_form::<M::Entry>(M::WANTED, generator),
    }
}

form! {
    /// A quaternion as `[x, y, z, w]`: glTF, ROS, SciPy, glam and nalgebra.
    xyzw<T: Real> for Quaternion<T>, as Quaternion<f32> = "[0.0,0.0,0.0,1.0]" {
        write(value, serializer) => Xyzw.list(value).serialize(serializer),
        read(deserializer) => Xyzw.read(deserializer),
        schema(generator) => schema::flat::<T>(crate::Vector4::<T>::WANTED, generator),
    }
}

form! {
    /// A quaternion as `[w, x, y, z]`: COLMAP, MuJoCo and Blender.
    wxyz<T: Real> for Quaternion<T>, as Quaternion<f32> = "[1.0,0.0,0.0,0.0]" {
        write(value, serializer) => Wxyz.list(value).serialize(serializer),
        read(deserializer) => Wxyz.read(deserializer),
        schema(generator) => schema::flat::<T>(crate::Vector4::<T>::WANTED, generator),
    }
}

form! {
    /// A pose as `{rotation: [x, y, z, w], translation}`: nalgebra's `Isometry3`. It reads
    /// `{position, orientation}` too. With `flatten`, the map may have other keys.
    ///
    /// A `Rigid` needs both parts, and refuses a `scale` that is not 1. It holds a matrix, so on its
    /// way through a quaternion it keeps its value within rounding, but not its bits.
    ///
    /// A [`Trs`](crate::Trs) is read as a glTF node, and keeps its bits. A missing part is the
    /// identity, other keys are skipped, and `matrix`, as flat columns, may stand in place of all three.
    pose_xyzw<P: AnyPose> for P,
    as Rigid<f32> = r#"{"rotation":[0.0,0.0,0.0,1.0],"translation":[1.0,2.0,3.0]}"# {
        write(value, serializer) => write_listed(value, Xyzw, serializer),
        read(deserializer) => read_listed(Xyzw, deserializer),
        schema(generator) => schema::listed_pose::<P>(generator),
    }
}

form! {
    /// A pose as `{rotation: [w, x, y, z], translation}`: nuScenes. It reads
    /// `{position, orientation}` too. All else is as for [`pose_xyzw`].
    pose_wxyz<P: AnyPose> for P,
    as Rigid<f32> = r#"{"rotation":[1.0,0.0,0.0,0.0],"translation":[1.0,2.0,3.0]}"# {
        write(value, serializer) => write_listed(value, Wxyz, serializer),
        read(deserializer) => read_listed(Wxyz, deserializer),
        schema(generator) => schema::listed_pose::<P>(generator),
    }
}

form! {
    /// A lone scalar, written as the entries of a matrix are. It needs no bound but `T: Scalar`,
    /// and gives fixed point a form that any other scalar loads.
    scalar<T: Scalar> for T, as f64 = r#""inf""# {
        write(value, serializer) => Value(*value).serialize(serializer),
        read(deserializer) => Value::deserialize(deserializer).map(|value| value.0),
        schema(generator) => generator.subschema_for::<Value<T>>(),
    }
}
