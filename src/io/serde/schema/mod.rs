//! JSON Schemas of the file forms, for editors.
//!
//! They check keys, shapes and ranges. What a string holds and whether a matrix is a rotation are
//! beyond a schema, and left to the loader.

extern crate alloc;

mod data_form;
mod pose;
mod vision;

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use self::data_form::all_of;
pub(super) use self::pose::listed_pose;
use self::pose::{any_pose, planar};
use super::convention::{AXES, CONVENTIONS, DEPTHS};
use super::matrix_map::{COMPONENTS, diagonal_length, named_components};
use super::scalar::Value;
use crate::frames::{Frame, Offset, Point, Pose};
use crate::io::format::number::has_fractions;
use crate::io::format::{Shape, Wanted, scalar_type};
use crate::scalar::Kind;
use crate::vision::{Distortion, Lens};
use crate::{
    Axes, Camera, Convention, Depth, Layout, LookAt, Matrix, Projection, Quaternion, Real, Rigid,
    Rigid2, Scalar, Trs, Twist, Vector, Vector3, Viewport,
};

const DECIMAL: &str = r"[-+−–]?([0-9]+\.?[0-9]*|\.[0-9]+)([eEdD][-+−–]?[0-9]+)?";
const INFINITY: &str = r"\.?[iI][nN][fF]([iI][nN][iI][tT][yY])?";
const NAN: &str = r"\.?[nN][aA][nN]";

fn string_of(pattern: &str) -> Schema {
    json_schema!({ "type": "string", "pattern": format!(r"^\s*({pattern})\s*$") })
}

/// Tells the scalars' schemas apart.
fn scalar_name<T: Scalar>() -> String {
    match Kind::of::<T>() {
        Kind::Other if has_fractions::<T>() => "real".into(),
        Kind::Other => "whole".into(),
        kind => format!("{}", scalar_type(kind)),
    }
}

fn scalar<T: Scalar>() -> Schema {
    let power = |exponent: u32| libm::scalbn(1.0, exponent as i32);
    let signed = |exponent| Some((-power(exponent), power(exponent)));
    // The least value, and the first that is too large.
    let range = match Kind::of::<T>() {
        Kind::F32 => signed(128),
        Kind::Integer { signed: true, bits } => signed(bits - 1),
        Kind::Integer { signed: false, bits } => Some((0.0, power(bits))),
        Kind::Fixed { bits, fraction } => signed(bits - fraction - 1),
        Kind::F64 | Kind::Other => None,
    };
    let mut number =
        json_schema!({ "type": if has_fractions::<T>() { "number" } else { "integer" } });
    if let Some((least, beyond)) = range {
        number.insert("minimum".into(), least.into());
        number.insert("exclusiveMaximum".into(), beyond.into());
    }
    let text = match T::from_f64(f64::INFINITY) {
        Some(_) => string_of(&format!("{DECIMAL}|[-+−–]?({INFINITY}|{NAN})")),
        None => string_of(DECIMAL),
    };
    any_of([number, text])
}

fn any_of(forms: impl IntoIterator<Item = Schema>) -> Schema {
    let mut forms = Vec::from_iter(forms);
    // The two shapes that are wanted are often the same.
    forms.dedup();
    json_schema!({ "anyOf": forms })
}

pub(super) fn or_null(form: Schema) -> Schema {
    any_of([form, json_schema!({ "type": "null" })])
}

fn list(length: usize, item: &Schema) -> Schema {
    json_schema!({ "type": "array", "items": item, "minItems": length, "maxItems": length })
}

fn text() -> Schema {
    json_schema!({ "type": "string", "description": "The numbers as text, such as \"1 2; 3 4\"." })
}

/// A map with all of the `required` keys, any of the `optional` ones, and no others.
fn object(required: &[(&str, &Schema)], optional: &[(&str, &Schema)]) -> Schema {
    let mut properties = Schema::default();
    for &(key, schema) in required.iter().chain(optional) {
        properties.insert(key.into(), schema.clone().into());
    }
    let required: Vec<_> = required.iter().map(|&(key, _)| key).collect();
    json_schema!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

/// Each key with the same schema.
fn all<'a>(keys: &[&'a str], schema: &'a Schema) -> Vec<(&'a str, &'a Schema)> {
    keys.iter().map(|&key| (key, schema)).collect()
}

pub(super) fn flat<T: Scalar>(wanted: Wanted, generator: &mut SchemaGenerator) -> Schema {
    let number = generator.subschema_for::<Value<T>>();
    let lists = wanted.shapes().map(|shape| list(shape.rows * shape.columns, &number));
    any_of(lists.into_iter().chain([text()]))
}

/// Lists of lists of these shapes, and a flat list where that can mean only one thing.
fn nested(shapes: [Shape; 2], number: &Schema) -> impl Iterator<Item = Schema> {
    let lines = shapes.into_iter().filter(|shape| shape.is_line());
    let lines = lines.map(|shape| list(shape.rows * shape.columns, number));
    lines.chain(shapes.map(|shape| list(shape.rows, &list(shape.columns, number))))
}

pub(super) fn columns<T: Scalar>(wanted: Wanted, generator: &mut SchemaGenerator) -> Schema {
    any_of(nested(wanted.shapes().map(Shape::transposed), &generator.subschema_for::<Value<T>>()))
}

/// A row or column of up to `most` numbers. The keys of a map are left to the loader.
fn line(most: usize, number: &Schema) -> Schema {
    let up_to = |item: &Schema| json_schema!({ "type": "array", "items": item, "maxItems": most });
    let map = json_schema!({ "type": "object" });
    any_of([up_to(number), up_to(&list(1, number)), list(1, &up_to(number)), map, text()])
}

pub(super) fn any_form<T: Scalar>(wanted: Wanted, generator: &mut SchemaGenerator) -> Schema {
    let number = generator.subschema_for::<Value<T>>();
    if let Wanted::Line(most) = wanted {
        return line(most, &number);
    }
    let flat_list = flat::<T>(wanted, generator);
    let mut forms: Vec<_> = nested(wanted.shapes(), &number).collect();
    if let length @ 1.. = named_components(wanted) {
        forms.push(object(&all(&COMPONENTS[..length], &number), &[]));
    }
    forms.extend(["row_major", "column_major"].map(|key| object(&[(key, &flat_list)], &[])));
    if let Some(length) = diagonal_length(wanted) {
        forms.push(object(&[("diagonal", &flat::<T>(Wanted::Vector(length), generator))], &[]));
    }
    forms.extend(wanted.shapes().map(|shape| data_form::schema(shape, wanted, &number)));
    any_of(forms.into_iter().chain([text()]))
}

fn projection<T: Scalar>(generator: &mut SchemaGenerator) -> Schema {
    let number = generator.subschema_for::<Value<T>>();
    let far = or_null(any_of([number.clone(), string_of(&format!(r"\+?{INFINITY}"))]));
    let far = ("far", &far);
    let radians = json_schema!({ "allOf": [number], "maximum": core::f64::consts::PI });
    let degrees =
        json_schema!({ "type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 180 });
    let degrees = any_of([degrees, string_of(DECIMAL)]);
    let perspective = |fov| object(&[fov, ("aspect", &number), ("near", &number)], &[far]);
    let sides = all(&["left", "right", "bottom", "top", "near", "far"], &number);
    let pinhole = all(&["fx", "fy", "cx", "cy", "width", "height", "near"], &number);
    let kinds = [
        (
            "perspective",
            any_of([("fov_y", &radians), ("fov_y_degrees", &degrees)].map(perspective)),
        ),
        ("frustum", object(&sides[..5], &[far])),
        ("orthographic", object(&sides, &[])),
        ("pinhole", object(&pinhole, &[("skew", &number), far])),
    ];
    any_of(kinds.map(|(kind, fields)| object(&[(kind, &fields)], &[])))
}

fn convention(generator: &mut SchemaGenerator) -> Schema {
    let flag = json_schema!({ "enum": [false, true, "false", "true"] });
    let (axes, depth) = (generator.subschema_for::<Axes>(), generator.subschema_for::<Depth>());
    let fields =
        [("axes", &axes), ("depth", &depth), ("clip_y_down", &flag), ("window_y_down", &flag)];
    any_of([json_schema!({ "enum": CONVENTIONS.names }), object(&fields, &[])])
}

fn camera<T: Real>(generator: &mut SchemaGenerator) -> Schema {
    let projection = generator.subschema_for::<Projection<T>>();
    let convention = generator.subschema_for::<Convention>();
    let look_at = generator.subschema_for::<LookAt<T>>();
    let pose = generator.subschema_for::<Rigid<T>>();
    let placed =
        |place| object(&[place, ("projection", &projection), ("convention", &convention)], &[]);
    any_of([("look_at", &look_at), ("pose", &pose)].map(placed))
}

macro_rules! schemas {
    ($([$($generics:tt)*] $type:ty, $name:expr, $about:literal, |$generator:pat_param| $schema:expr;)*) => {$(
        impl<$($generics)*> JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn schema_id() -> Cow<'static, str> {
                format!("laymat::{}", Self::schema_name()).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                let mut schema = $schema;
                schema.insert("description".into(), $about.into());
                schema
            }
        }
    )*};
}

fn named<T: Scalar>(name: impl core::fmt::Display) -> String {
    format!("{name}_{}", scalar_name::<T>())
}

schemas! {
    [T: Scalar] Value<T>, named::<T>("Scalar"), "A number, or its digits in a string.",
        |_| scalar::<T>();
    [T: Scalar, const R: usize, const C: usize, L: Layout] Matrix<T, R, C, L>,
        named::<T>(format_args!("Matrix{R}x{C}")), "A matrix, as its rows or with its order named.",
        |generator| any_form::<T>(Wanted::Matrix(Shape::new(R, C)), generator);
    [T: Scalar, const N: usize] Vector<T, N>, named::<T>(format_args!("Vector{N}")), "A vector.",
        |generator| any_form::<T>(Wanted::Vector(N), generator);
    [T: Real] Quaternion<T>, named::<T>("Quaternion"), "A rotation, as a quaternion of length 1.",
        |generator| object(&all(COMPONENTS, &generator.subschema_for::<Value<T>>()), &[]);
    [T: Real] Rigid<T>, named::<T>("Rigid"), "A rotation and a translation, or their matrix.",
        |generator| any_pose::<Self>(generator);
    [T: Real] Trs<T>, named::<T>("Trs"), "A translation, a rotation and a scale, or their matrix.",
        |generator| any_pose::<Self>(generator);
    [T: Real] Rigid2<T>, named::<T>("Rigid2"), "A rotation and a translation of the plane.",
        |generator| planar::<T>(generator);
    [T: Real, To: Frame, From: Frame] Pose<T, To, From>,
        named::<T>(format_args!("Pose_to_{}_from_{}", To::NAME, From::NAME)),
        "A rigid motion that takes coordinates in the frame `from` to the frame `to`.",
        |generator| any_pose::<Self>(generator);
    [T: Scalar, F: Frame] Point<T, F>, named::<T>("Point"), "The coordinates of a point.",
        |generator| all_of([generator.subschema_for::<Vector3<T>>()]);
    [T: Scalar, F: Frame] Offset<T, F>, named::<T>("Offset"), "The coordinates of an offset.",
        |generator| all_of([generator.subschema_for::<Vector3<T>>()]);
    [T: Scalar] Twist<T>, named::<T>("Twist"), "A linear and an angular velocity.",
        |generator| object(&all(&["linear", "angular"], &generator.subschema_for::<Vector3<T>>()), &[]);
    [T: Scalar] LookAt<T>, named::<T>("LookAt"), "Where a camera stands and what it looks at.",
        |generator| {
            object(&all(&["eye", "target", "up"], &generator.subschema_for::<Vector3<T>>()), &[])
        };
    [T: Scalar] Viewport<T>, named::<T>("Viewport"), "A rectangle of the window, and its depths.",
        |generator| {
            let keys = ["x", "y", "width", "height", "min_depth", "max_depth"];
            object(&all(&keys, &generator.subschema_for::<Value<T>>()), &[])
        };
    [T: Scalar] Projection<T>, named::<T>("Projection"), "A projection. No `far` means infinite.",
        |generator| projection::<T>(generator);
    [T: Real] Camera<T>, named::<T>("Camera"), "A camera's place, projection and convention.",
        |generator| camera::<T>(generator);
    [T: Real] Distortion<T>, named::<T>("Distortion"), "A model of distortion and its coefficients.",
        |generator| vision::distortion::<T>(generator);
    [T: Real] Lens<T>, named::<T>("Lens"), "A camera matrix and a distortion, or a calibration file.",
        |generator| vision::lens::<T>(generator);
    [] Convention, "Convention", "A graphics interface's axes, depth range and y directions.",
        |generator| convention(generator);
    [] Axes, "Axes", "Which way a camera's own axes point.",
        |_| json_schema!({ "enum": AXES.names });
    [] Depth, "Depth", "The depths of the near and the far plane.",
        |_| json_schema!({ "enum": DEPTHS.names });
}
